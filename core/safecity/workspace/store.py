"""Kept datasets, the user's edits, her models and cached results, in the data folder."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.models.base import Arrays
from safecity.models.folders import MemoryFolder
from safecity.reports.dataset import Dataset, Edits, Entries, written_over
from safecity.workspace.selection import SAMPLE, DatasetId
from safecity.workspace.storage import rows, stored_datasets, stored_models
from safecity.workspace.storage.arrays import LAST_OPENED, read_arrays, write_arrays
from safecity.workspace.storage.backups import erasures
from safecity.workspace.storage.database import Database
from safecity.workspace.storage.lock import Lock, Protection
from safecity.workspace.storage.rows import CORPUS_NAME, read_edits, write_edits
from safecity.workspace.updates import history
from safecity.workspace.updates.holdings import Change, Holdings, today
from safecity.workspace.updates.own_exports import EARLIER, NOTED_FIELDS, noting_earlier_answers

CHANGED_MEANWHILE = msg("The dataset has changed meanwhile, so nothing was done. Look at it again.")


def is_stored(dataset: Dataset) -> bool:
    """Tell whether a dataset's edits and results may be written to disk."""
    return dataset.origin in ("corpus", "kept")


class Workspace:
    """The data folder, as far as its `lock` lets one user in.

    Every change is one transaction: once a method returns, a crash cannot lose it.
    """

    def __init__(self, lock: Lock | None = None) -> None:
        self.lock = lock or Lock()

    @property
    def path(self) -> Path:
        """The file that holds kept datasets."""
        return self.lock.kept.path

    # Datasets

    def datasets(self) -> dict[str, int]:
        """Give the number of reports in each kept dataset. While they are locked there seem to be none."""
        return dict(self._visible("SELECT name, size FROM datasets WHERE name != ? ORDER BY name", CORPUS_NAME))

    def revision(self, name: str) -> str:
        """Give a token that changes whenever a kept dataset's reports do. Raises `SafeCityError` if it has gone."""
        if not (found := self.lock.kept.read(rows.revision, name)):
            raise SafeCityError(stored_datasets.GONE)
        return found

    def holdings(self, name: str) -> Holdings:
        """Read a kept dataset with its past. Raises `SafeCityError` if it has gone or is damaged."""
        if not (found := self.lock.kept.read(stored_datasets.read_holdings, name)):
            raise SafeCityError(stored_datasets.GONE)
        return found

    def open(self, name: str) -> Dataset:
        """Read a kept dataset's reports."""
        return self.holdings(name).as_dataset(name)

    @property
    def awaits_passphrase(self) -> bool:
        """Whether the user must set a passphrase, or decline one, before anything can be kept."""
        return self.lock.protection == Protection.UNDECIDED

    def _insist_on_a_choice(self) -> None:
        if self.awaits_passphrase:
            raise SafeCityError(msg("Before anything is kept, choose a passphrase for it, or decline one."))

    def keep(self, name: str, reports: pd.DataFrame | Holdings, edits: Edits | Entries) -> Dataset:
        """Store reports and their edits under a new name. Raises `SafeCityError` while it `awaits_passphrase`."""
        name = checked_name(name)
        self._insist_on_a_choice()
        with self.lock.kept.writing() as connection:
            if rows.revision(connection, name):
                raise SafeCityError(
                    msg("A dataset with this name is already kept. Choose another name, or update that one.")
                )
            holdings = reports if isinstance(reports, Holdings) else Holdings.of(reports)
            stored_datasets.write_holdings(connection, name, holdings)
            write_edits(connection, name, asdict(edits) if isinstance(edits, Edits) else edits)
        return self.open(name)

    def change(
        self, name: str, work: Callable[[Holdings, Entries], Change | None], seen: Holdings | None = None
    ) -> None:
        """Change a kept dataset by `work`, which gets it as it stands while no one else can write.

        Raises `SafeCityError` if its reports are no longer as she has `seen` them.
        """
        with self.lock.erasing() as connection:
            if seen and seen.revision != rows.revision(connection, name):
                raise SafeCityError(CHANGED_MEANWHILE)
            stored_datasets.change(connection, name, work)

    def expire(self) -> None:
        """Erase what was kept for undoing and has had its time. If the disk cannot be written, the next call does."""
        day = today().isoformat()
        with suppress(SafeCityError):
            for (name,) in self._visible(stored_datasets.OVERDUE, day):
                self.change(name, partial(history.made_final, before=day))

    def delete(self, name: str) -> None:
        """Erase a dataset with its edits, past and results, from the backups too."""
        with self.lock.erasing() as connection:
            erasures.delete_dataset(connection, name)

    def last_opened(self) -> tuple[DatasetId, str] | None:
        """Give the dataset and city that were last looked at, unless that dataset is locked or has been deleted."""
        query = "SELECT dataset, arrays FROM results WHERE key = ?"
        noted = [*self._visible(query, LAST_OPENED), *self.lock.plain.select(query, LAST_OPENED)]
        for name, content in noted:
            with suppress(ValueError):
                origin, city = json.loads(content)
                return DatasetId(origin, name), city
        return None

    def note_opened(self, which: DatasetId, city: str) -> None:
        """Remember a dataset and city for the next start. The note goes when the dataset does."""
        if which == SAMPLE and not self.lock.plain.path.exists():
            return
        own = self.lock.kept if which.origin == "kept" else self.lock.plain
        for database in {own, *(() if self.lock.is_shut else (self.lock.kept,))}:
            with database.writing() as connection:
                connection.execute("DELETE FROM results WHERE key = ?", (LAST_OPENED,))
                if database == own:
                    values = (which.name, LAST_OPENED, json.dumps([which.origin, city]))
                    connection.execute("INSERT INTO results VALUES (?, ?, 0, ?)", values)

    # Edits

    def entries(self, dataset: Dataset | str) -> Entries:
        """Read the edits of a stored dataset, or a kept one by name, with any that only a later version knows."""
        database, name = (self.lock.kept, dataset) if isinstance(dataset, str) else self.place_of(dataset)
        return database.read(read_edits, name) or {}

    def edits(self, dataset: Dataset) -> Edits:
        """Read a stored dataset's edits."""
        return Edits.of(self.entries(dataset))

    def edit(self, dataset: Dataset, field_name: str, changes: dict[str, Any]) -> None:
        """Set entries of one field of `Edits`, or remove those whose value is None."""
        database, name = self.place_of(dataset)
        with database.writing() as connection:
            if field_name in NOTED_FIELDS and dataset.origin == "kept":
                edits = read_edits(connection, name, field_name, EARLIER)
                write_edits(connection, name, noting_earlier_answers(edits, written_over(edits, {field_name: changes})))
            write_edits(connection, name, {field_name: changes})

    # Models behind the lock

    def locked_models(self) -> dict[str, str]:
        """Give each model's stamp, which changes when the model does. While they are locked there seem to be none."""
        return {} if self.lock.is_shut else self.lock.kept.read(stored_models.stamps) or {}

    def read_model(self, name: str) -> MemoryFolder:
        """Read a model's files into memory."""
        with self.lock.kept.reading() as connection:
            return stored_models.read(connection, name)

    def save_model(self, folder: MemoryFolder) -> None:
        """Store a model, in place of any of its name."""
        with self.lock.kept.writing() as connection:
            stored_models.write(connection, folder)

    def delete_model(self, name: str) -> None:
        """Erase a model."""
        with self.lock.kept.writing() as connection:
            stored_models.drop(connection, name)

    def _visible(self, query: str, *values: Any) -> list[Any]:
        return [] if self.lock.is_shut else self.lock.kept.select(query, *values)

    def place_of(self, dataset: Dataset) -> tuple[Database, str]:
        """Give the file that holds a dataset's edits and results, and its name there."""
        if not is_stored(dataset):
            raise ValueError("Only the corpus and kept datasets are stored.")
        return (self.lock.plain, CORPUS_NAME) if dataset.origin == "corpus" else (self.lock.kept, dataset.name)


def checked_name(name: str) -> str:
    """Give a new dataset's name without the spaces around it. Raises `SafeCityError` for one that is reserved."""
    if name.strip() in (CORPUS_NAME, "corpus"):  # a model's settings say "corpus" for the research corpus
        raise SafeCityError(msg("Give the dataset a name of its own."))
    return name.strip()


@dataclass(frozen=True)
class StoredResults:
    """One dataset's results in a workspace, as the cache reads and writes them."""

    store: Workspace
    dataset: Dataset

    def load(self, name: str) -> Arrays | None:
        """Give the arrays last saved under a name; damaged ones count as absent."""
        database, dataset = self.store.place_of(self.dataset)
        return database.read(read_arrays, dataset, name)

    def save(self, name: str, arrays: Arrays) -> None:
        """Save arrays, unless the reports have changed meanwhile: they might bring an erased story's words back."""
        database, dataset = self.store.place_of(self.dataset)
        with database.writing() as connection:
            if self.dataset.origin == "corpus" or rows.revision(connection, dataset) == self.dataset.revision:
                write_arrays(connection, dataset, name, arrays)
