"""A small kept dataset with backups, and looking inside them."""

from functools import partial

from kept_work import PASSPHRASE, spelt_out
from safecity.reports.dataset import Dataset, Edits
from safecity.workspace.storage import rows, stored_datasets, stored_models
from safecity.workspace.storage.backups import archives
from safecity.workspace.store import Workspace
from safecity.workspace.updates import history
from toys import table

SECRET = "the zebra driver followed me past the quay"
STORIES = [SECRET, "a man stared at me on the night bus", "he shouted at us outside the fish market"]


def working(*, locked=True):
    store = Workspace()
    store.lock.create(PASSPHRASE) if locked else store.lock.decline()
    store.keep("Ours", table(STORIES, place=["Xylo Lane", "Elm Park", "Oak Lane"]), Edits())
    return store


def reopened(passphrase=PASSPHRASE):
    store = Workspace()
    if store.lock.exists:
        store.lock.unlock(passphrase)
    return store


def rename_theme(store, name):
    store.edit(Dataset("Ours", "kept", None), "theme_names", {"bus": name})


def erase_secret(store, name="Ours"):
    store.change(name, partial(history.erased, ids=["r0"]))


def work_in(store):
    """Each dataset's stories, and her name for the one theme."""
    return {
        name: (store.open(name).reports["text"].tolist(), store.edits(store.open(name)).theme_names.get("bus"))
        for name in store.datasets()
    }


def in_backups(store, *folders):
    """All that the backups in the data folder and some others hold, as text."""
    found = []
    for backup in [*archives.local(store.lock.folder), *(each for at in folders for each in archives.in_folder(at))]:
        with backup.opened(store.lock.folder, store.lock.keys) as database, database.reading() as connection:
            for name in rows.dataset_names(connection):
                found += [
                    name,
                    spelt_out(stored_datasets.read_holdings(connection, name), rows.read_edits(connection, name)),
                ]
            found += stored_models.stamps(connection)
    return "\n".join(found)
