"""Carrying to a backup all that has left the store for good since it was made.

The store notes each such change in the transaction that makes it. A backup that lacks the latest note is behind, so
nothing is forgotten if the app is killed or a stick is away.
"""

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, partial

import pandas as pd

from safecity.workspace.storage import rows, stored_datasets, stored_models
from safecity.workspace.storage.database import Connection, Database
from safecity.workspace.storage.stored_datasets import dataset_names, read_all_holdings, read_holdings
from safecity.workspace.updates import older_copies
from safecity.workspace.updates.holdings import Holdings

LAST_ERASURE, LINEAGE, DELETED = "last erasure", "line", "deleted:"
Records = dict[str, pd.DataFrame]
"""Each dataset's record of erasures, which holds only hashes."""


def note_erasure(connection: Connection) -> None:
    """Note that something is leaving the store for good."""
    rows.put_notes(connection, {LAST_ERASURE: secrets.token_hex(8)})


def note_deletion(connection: Connection, name: str) -> None:
    """Note that a dataset is being deleted, without its name. A later dataset may take that name."""
    rows.put_notes(connection, {_deletion_key(name): secrets.token_hex(8)})
    note_erasure(connection)


def _deletion_key(name: str) -> str:
    return DELETED + hashlib.sha256(name.encode()).hexdigest()[:16]


def carried(notes: dict[str, str]) -> dict[str, str]:
    """Pick the notes that must go wherever the datasets go."""
    return {key: value for key, value in notes.items() if key in (LAST_ERASURE, LINEAGE) or key.startswith(DELETED)}


def records_in(database: Database) -> Records:
    """Read the records of erasures of a store or a backup."""
    with database.reading() as connection:
        return {name: older_copies.erasures(each) for name, each in read_all_holdings(connection).items()}


def apply_records(database: Database, records: Records) -> None:
    """Erase from a store what another copy of it has erased."""
    erased = False
    with database.writing() as connection:
        for name in set(dataset_names(connection)) & records.keys():
            erased |= bool(
                stored_datasets.change(connection, name, partial(older_copies.with_erasures, record=records[name]))
            )
        if erased:
            note_erasure(connection)
    if erased:
        database.scrub()


@dataclass(frozen=True)
class Present:
    """The store as it stands, read only as far as a backup needs."""

    store: Database
    notes: dict[str, str]
    models: Collection[str]
    """The stamps of its models."""

    @cached_property
    def holdings(self) -> dict[str, Holdings]:
        """Every dataset."""
        with self.store.reading() as connection:
            return read_all_holdings(connection)

    def catch_up(self, backup: Database) -> None:
        """Take out of a backup of everything what has since been erased, made final or deleted."""
        with backup.writing() as connection:
            known = rows.of_notes(connection)
            for name in dataset_names(connection):
                if self.notes.get(key := _deletion_key(name)) not in (None, known.get(key)):
                    rows.drop_dataset(connection, name)
                elif known.get(LAST_ERASURE) == self.notes.get(LAST_ERASURE):
                    continue
                elif name in self.holdings:
                    stored_datasets.change(connection, name, partial(older_copies.caught_up, now=self.holdings[name]))
                else:
                    self._erase_from(connection, name)
            tied = self.store.select("SELECT dataset FROM parts WHERE part = ?", stored_datasets.SERVER_LINK)
            for name in set(dataset_names(connection)) - {name for (name,) in tied}:
                connection.execute(
                    "DELETE FROM parts WHERE dataset = ? AND part = ?", (name, stored_datasets.SERVER_LINK)
                )
            # A model holds words of its stories, so one that she has deleted or trained again goes too.
            for model, stamp in stored_models.stamps(connection).items():
                if stamp not in self.models:
                    stored_models.drop(connection, model)

    def withdrawn_in(self, backup: Database) -> int:
        """Count the reports that a backup shows and that have since been withdrawn."""
        with backup.reading() as connection:
            names = set(dataset_names(connection)) & self.holdings.keys()
            return sum(
                older_copies.withdrawn_since(read_holdings(connection, each), self.holdings[each]) for each in names
            )

    def erase_from(self, backup: Database) -> None:
        """Take out of a deleted dataset, or another computer's backup, each report that any dataset here has erased."""
        with backup.writing() as connection:
            for name in dataset_names(connection):
                self._erase_from(connection, name)

    def _erase_from(self, connection: Connection, name: str) -> None:
        count = "SELECT size FROM datasets WHERE name = ?"
        before = connection.execute(count, (name,)).fetchone()
        for holdings in self.holdings.values():
            stored_datasets.change(
                connection, name, partial(older_copies.with_erasures, record=older_copies.erasures(holdings))
            )
        if connection.execute(count, (name,)).fetchone() != before:
            stored_models.drop(connection, *stored_models.trained_on(connection, name))
