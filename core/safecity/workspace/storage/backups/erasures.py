"""Carrying to a backup all that has left the store for good since it was made.

The store notes each such change in the transaction that makes it. A backup that lacks the latest note is behind, so
nothing is forgotten if the app is killed or a stick is away.
"""

import hashlib
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial

from safecity.workspace.storage import rows, stored_datasets, stored_models
from safecity.workspace.storage.database import Database
from safecity.workspace.storage.rows import Connection, dataset_names
from safecity.workspace.storage.stored_datasets import LAST_ERASURE, SERVER_LINK, note_erasure, read_holdings
from safecity.workspace.updates import older_copies
from safecity.workspace.updates.holdings import Holdings

LINEAGE = "line"
_DELETED = "deleted:"


@contextmanager
def erasing(store: Database, then: Callable[[], None] = lambda: None) -> Iterator[Connection]:
    """Open a store for one transaction. If that notes an erasure, scrub the file, and `then` go on."""
    with store.writing() as connection:
        before = rows.notes(connection).get(LAST_ERASURE)
        yield connection
        has_erased = rows.notes(connection).get(LAST_ERASURE) != before
    if has_erased:
        store.scrub()
        then()


def delete_dataset(connection: Connection, name: str) -> None:
    """Remove a dataset, and note that under a hash of its name. A later dataset may take that name."""
    rows.drop_dataset(connection, name)
    rows.put_notes(connection, {_deletion_key(name): secrets.token_hex(8)})
    note_erasure(connection)


def _deletion_key(name: str) -> str:
    return _DELETED + hashlib.sha256(name.encode()).hexdigest()[:16]


def carried(notes: dict[str, str]) -> dict[str, str]:
    """Pick the notes that must go wherever the datasets go."""
    return {key: value for key, value in notes.items() if key in (LAST_ERASURE, LINEAGE) or key.startswith(_DELETED)}


def erase_like(connection: Connection, name: str, other: Holdings) -> None:
    """Erase from a dataset each report that an `other` copy has erased."""
    stored_datasets.change(connection, name, partial(older_copies.with_erasures, other=other))


def learn_from(backup: Database, store: Database) -> None:
    """Erase from the store what a backup has erased."""
    with backup.reading() as old, erasing(store) as connection:
        for name in set(dataset_names(connection)).intersection(dataset_names(old)):
            erase_like(connection, name, read_holdings(old, name))


class Present:
    """The store as it stands, read only as far as a backup needs."""

    def __init__(self, store: Database, notes: dict[str, str], models: list[str]) -> None:
        self.store, self.notes = store, notes
        self.models = models
        """The stamps of its models."""
        self.erasure, self.line = notes.get(LAST_ERASURE, ""), notes.get(LINEAGE, "")

    @cached_property
    def _holdings(self) -> dict[str, Holdings]:
        with self.store.reading() as connection:
            return {name: read_holdings(connection, name) for name in dataset_names(connection)}

    def catch_up(self, backup: Database) -> None:
        """Take out of a backup of everything what has since been erased, made final or deleted."""
        tied = self.store.select("SELECT dataset FROM parts WHERE part = ?", SERVER_LINK)
        with backup.writing() as connection:
            known = rows.notes(connection)
            for name in dataset_names(connection):
                if (name,) not in tied:
                    connection.execute("DELETE FROM parts WHERE dataset = ? AND part = ?", (name, SERVER_LINK))
                if self.notes.get(key := _deletion_key(name)) not in (None, known.get(key)):
                    rows.drop_dataset(connection, name)
                elif known.get(LAST_ERASURE, "") == self.erasure:
                    continue
                elif name in self._holdings:
                    stored_datasets.change(connection, name, partial(older_copies.caught_up, now=self._holdings[name]))
                else:
                    self._erase_from(connection, name)
            # A model holds words of its stories, so one that she has deleted or trained again goes too.
            stamps = stored_models.stamps(connection)
            stored_models.drop(connection, *(model for model in stamps if stamps[model] not in self.models))

    def withdrawn_in(self, backup: Database) -> int:
        """Count the reports that a backup shows and that have since been withdrawn."""
        with backup.reading() as connection:
            names = self._holdings.keys() & dataset_names(connection)
            return sum(
                older_copies.withdrawn_since(read_holdings(connection, each), self._holdings[each]) for each in names
            )

    def erase_from(self, backup: Database) -> None:
        """Take out of a deleted dataset, or another computer's backup, each report that any dataset here has erased."""
        with backup.writing() as connection:
            for name in dataset_names(connection):
                self._erase_from(connection, name)

    def _erase_from(self, connection: Connection, name: str) -> None:
        count = "SELECT size FROM datasets WHERE name = ?"
        before = connection.execute(count, (name,)).fetchone()
        for holdings in self._holdings.values():
            erase_like(connection, name, holdings)
        if connection.execute(count, (name,)).fetchone() != before:
            stored_models.drop(connection, *stored_models.trained_on(connection, name))
