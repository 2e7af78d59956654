"""Taking from a damaged store whatever can still be trusted, which is newer than any backup."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import pandas as pd

from safecity.workspace.storage import checksums, files, rows, stored_datasets, stored_models
from safecity.workspace.storage.database import FORMAT_VERSION, Connection, Database, connected, format_of
from safecity.workspace.storage.stored_datasets import dataset_names, read_edits, read_holdings
from safecity.workspace.updates import older_copies

T = TypeVar("T")


@dataclass(frozen=True)
class Salvage:
    """What a damaged store gave."""

    datasets: tuple[str, ...] = ()
    """Those that are as they last stood."""
    lost: tuple[str, ...] = ()
    """Those that neither it nor the backup could give."""
    is_complete: bool = False
    """Whether no work had to come from the backup."""


def take_what_is_whole(damaged: Database, target: Database, *, has_backup: bool) -> Salvage:
    """Lay a store's readable datasets, models and notes over `target`, which is empty or holds a backup."""

    def read(reader: Callable[[Connection], T]) -> T | None:
        # After one bad page SQLCipher refuses every other, so each piece gets a connection of its own.
        # Damaged bytes can make a parser raise anything.
        with suppress(Exception), connected(damaged.path, damaged.key) as connection:
            return reader(connection)
        return None

    if files.absence(damaged.path) or read(format_of) != FORMAT_VERSION:
        return Salvage()
    # In an unencrypted file any value may be the changed one, so a backup is trusted before it.
    is_trusted = bool(damaged.key or not has_backup or read(checksums.holds))
    names, whole = read(dataset_names), []
    with target.writing() as connection:
        backed_up = dataset_names(connection)
        for name in backed_up if names is None or not is_trusted else names:
            if is_trusted and _take_dataset(read, connection, name):
                whole.append(name)
            elif name in backed_up and (record := read(partial(_erasures, name=name))) is not None:
                stored_datasets.change(connection, name, partial(older_copies.with_erasures, record=record))
        if not is_trusted:
            return Salvage()
        for name in set(backed_up) - set(backed_up if names is None or not damaged.key else names):
            rows.drop_dataset(connection, name)
        for model in read(stored_models.stamps) or {}:
            if folder := read(partial(stored_models.read, name=model)):
                stored_models.write(connection, folder)
        rows.put(connection, "edits", read(rows.of_edits) or [])
        rows.put_notes(connection, read(rows.of_notes) or {})
        is_complete = names is not None and set(whole) == set(dataset_names(connection))
    return Salvage(tuple(whole), tuple(set(names or ()) - {*whole, *backed_up}), is_complete)


def _take_dataset(read: Callable, target: Connection, name: str) -> bool:
    """Copy a readable dataset, or else its edits if the backup has the same reports. Tell whether either was."""
    if own := read(partial(_checked_rows, name=name)):
        rows.put_dataset(target, name, own)
        return True
    revision, edits = read(partial(stored_datasets.revision, name=name)), read(partial(rows.of_edits, name=name))
    if revision and revision == stored_datasets.revision(target, name) and edits is not None:
        rows.put_edits(target, edits, name)
        return True
    return False


def _checked_rows(connection: Connection, name: str) -> rows.DatasetRows:
    read_holdings(connection, name)
    read_edits(connection, name)
    return rows.of_dataset(connection, name)


def _erasures(connection: Connection, name: str) -> pd.DataFrame:
    return older_copies.erasures(read_holdings(connection, name))
