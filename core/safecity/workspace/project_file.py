"""A project file: one dataset with all the work on it, as an SQLCipher database under a passphrase of its own."""

from contextlib import suppress
from dataclasses import dataclass

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.models.folders import MemoryFolder
from safecity.reports.dataset import Entries
from safecity.workspace.own_models import models_trained_on
from safecity.workspace.storage import keys, rows, stored_models
from safecity.workspace.storage.database import PAGE_BYTES, temporary
from safecity.workspace.storage.files import FileFault
from safecity.workspace.storage.stored_datasets import read_holdings, write_holdings
from safecity.workspace.store import Workspace
from safecity.workspace.updates.history import made_final
from safecity.workspace.updates.holdings import Holdings

SUFFIX = ".safecity"


@dataclass(frozen=True, eq=False)
class Project:
    """What a project file holds. Cached results are left out, since they can be worked out again."""

    name: str
    holdings: Holdings
    edits: Entries
    models: list[MemoryFolder]


def write_project(store: Workspace, name: str, passphrase: str) -> bytes:
    """Give the project file of a kept dataset. Nothing that is kept only for undoing goes into it."""
    keys.check_passphrase(passphrase)
    final = made_final(store.holdings(name), store.entries(name))
    with temporary(keys.passphrase_key(passphrase)) as file:
        with file.writing() as connection:
            write_holdings(connection, name, final.holdings)
            rows.write_edits(connection, name, final.edits)
            for checkpoint in models_trained_on(store, name):
                stored_models.write(connection, MemoryFolder.copy_of(checkpoint.folder))
        return file.path.read_bytes()


def read_project(content: bytes, passphrase: str) -> Project:
    """Open a project file. Raises `WrongPassphrase`, or `SafeCityError` if it is none or is damaged."""
    if not content or len(content) % PAGE_BYTES or content.startswith(b"SQLite"):
        raise SafeCityError(msg("This file is incomplete, or is not a project file. Copy or download it again."))
    if not passphrase.strip():
        raise keys.WrongPassphrase(msg("Type the passphrase that this file was saved with."))
    with temporary(keys.passphrase_key(passphrase), content) as file:
        with suppress(FileFault, ValueError), file.reading() as connection:
            (name,) = rows.dataset_names(connection)
            models = [stored_models.read(connection, each) for each in stored_models.stamps(connection)]
            return Project(name, read_holdings(connection, name), rows.read_edits(connection, name), models)
        if not (fitting := file.pages_that_fit()):
            raise keys.WrongPassphrase(msg("That passphrase is wrong. Type the one that this file was saved with."))
    if fitting * PAGE_BYTES == len(content):
        raise SafeCityError(msg("This project file is incomplete. Copy or download it again."))
    raise SafeCityError(msg("This project file is damaged. Copy or save it again."))
