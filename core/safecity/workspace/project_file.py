"""A project file: one dataset with all the work on it, as an SQLCipher database under a passphrase of its own."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.models.folders import MemoryFolder
from safecity.reports.dataset import Entries
from safecity.workspace.own_models import models_trained_on
from safecity.workspace.storage import keys, stored_models
from safecity.workspace.storage.database import Database, Unreadable, connected
from safecity.workspace.storage.stored_datasets import (
    dataset_names,
    read_edits,
    read_holdings,
    write_edits,
    write_holdings,
)
from safecity.workspace.store import Workspace
from safecity.workspace.updates.history import made_final
from safecity.workspace.updates.holdings import Holdings

SUFFIX = ".safecity"
_CUT_SHORT = msg("This project file is incomplete. Copy or download it again.")
_DAMAGED = msg("This project file is damaged. Copy or save it again.")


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
    holdings = store.holdings(name)
    final = made_final(holdings, store.entries(holdings.as_dataset(name)))
    with _scratch(passphrase) as database:
        with database.writing() as connection:
            write_holdings(connection, name, final.holdings)
            write_edits(connection, name, final.edits)
            for checkpoint in models_trained_on(store, name):
                stored_models.write(connection, MemoryFolder.copy_of(checkpoint.folder))
        return database.path.read_bytes()


def read_project(content: bytes, passphrase: str) -> Project:
    """Open a project file. Raises `WrongPassphrase`, or `SafeCityError` if it is none or is damaged."""
    if not content or len(content) % keys.PAGE_BYTES or content.startswith(b"SQLite"):
        raise SafeCityError(msg("This file is incomplete, or is not a project file. Copy or download it again."))
    if not passphrase.strip():
        raise keys.WrongPassphrase(msg("Type the passphrase that this file was saved with."))
    with _scratch(passphrase) as database:
        database.path.write_bytes(content)
        try:
            with connected(database.path, database.key) as connection:
                connection.execute("PRAGMA user_version")
        except Unreadable as error:
            if (fitting := keys.pages_that_fit(database.path, keys.passphrase_key(passphrase))) > 0:
                raise SafeCityError(_CUT_SHORT if fitting * keys.PAGE_BYTES == len(content) else _DAMAGED) from error
            raise keys.WrongPassphrase(
                msg("That passphrase is wrong. Type the one that this file was saved with.")
            ) from error
        try:
            with database.reading() as connection:
                (name,) = dataset_names(connection)
                models = [stored_models.read(connection, each) for each in stored_models.stamps(connection)]
                return Project(
                    name,
                    read_holdings(connection, name),
                    read_edits(connection, name),
                    models,
                )
        except (Unreadable, ValueError) as error:
            raise SafeCityError(_DAMAGED) from error


@contextmanager
def _scratch(passphrase: str) -> Iterator[Database]:
    """Yield a temporary encrypted database, since SQLCipher works only on files."""
    with tempfile.TemporaryDirectory() as folder:
        yield Database(Path(folder) / f"project{SUFFIX}", keys.passphrase_key(passphrase))
