"""Taking from a damaged store whatever can still be trusted, which is newer than any backup."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from safecity.workspace.storage import checksums, files, rows, stored_models
from safecity.workspace.storage.backups.erasures import erase_like
from safecity.workspace.storage.database import FORMAT_VERSION, Database, connected, format_of
from safecity.workspace.storage.rows import CORPUS_NAME, Connection, dataset_names
from safecity.workspace.storage.stored_datasets import read_holdings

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

    def read(reader: Callable[..., T], *arguments: Any) -> T | None:
        # After one bad page SQLCipher refuses every other, so each piece gets a connection of its own.
        # Damaged bytes can make a parser raise anything.
        with suppress(Exception), connected(damaged.path, damaged.key) as connection:
            return reader(connection, *arguments)
        return None

    def take(connection: Connection, name: str) -> bool:
        """Copy a readable dataset, or else its edits if the backup has the same reports. Tell whether either was."""
        if (edits := read(rows.read_edits, name)) is None:
            return False
        if read(read_holdings, name) and (own := read(rows.of_dataset, name)):
            rows.put_dataset(connection, name, own)
        elif (revision := read(rows.revision, name)) and revision == rows.revision(connection, name):
            rows.replace_edits(connection, name, edits)
        else:
            return False
        return True

    if files.absence(damaged.path) or read(format_of) != FORMAT_VERSION:
        return Salvage()
    # In an unencrypted file any value may be the changed one, so a backup is trusted before it.
    is_trusted = bool(damaged.key or not has_backup or read(checksums.holds))
    names = read(dataset_names)
    whole = []
    with target.writing() as connection:
        backed_up = dataset_names(connection)
        for name in backed_up if names is None or not is_trusted else names:
            if is_trusted and take(connection, name):
                whole.append(name)
            elif name in backed_up and (holdings := read(read_holdings, name)):
                erase_like(connection, name, holdings)
        if not is_trusted:
            return Salvage()
        for name in set(backed_up) - set(backed_up if names is None or not damaged.key else names):
            rows.drop_dataset(connection, name)
        for model in read(stored_models.stamps) or {}:
            if folder := read(stored_models.read, model):
                stored_models.write(connection, folder)
        rows.write_edits(connection, CORPUS_NAME, read(rows.read_edits) or {})
        rows.put_notes(connection, read(rows.notes) or {})
        is_complete = names is not None and set(whole) == set(dataset_names(connection))
    return Salvage(tuple(whole), tuple(set(names or ()) - {*whole, *backed_up}), is_complete)
