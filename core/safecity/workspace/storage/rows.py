"""Copying a dataset, the models or the notes from one file to another, row by row and without parsing them."""

from typing import Any

from safecity.workspace.storage import checksums, stored_datasets
from safecity.workspace.storage.database import CORPUS_NAME, Connection

Rows = list[tuple[Any, ...]]
DatasetRows = dict[str, Rows]
"""By table, without the first column, which names the dataset."""


def of_dataset(connection: Connection, name: str, *, with_cache: bool = False) -> DatasetRows:
    """Read all the rows of a dataset."""
    return {
        table: [row[1:] for row in connection.execute(f"SELECT * FROM {table} WHERE {column} = ?", (name,))]
        for table, column in stored_datasets.DATASET_TABLES.items()
        if with_cache or table != checksums.CACHE
    }


def put_dataset(connection: Connection, name: str, rows: DatasetRows) -> None:
    """Write a dataset in place of any of that name."""
    drop_dataset(connection, name)
    for table, own in rows.items():
        put(connection, table, [(name, *row) for row in own])


def drop_dataset(connection: Connection, name: str) -> None:
    """Remove a dataset from every table."""
    connection.execute("DELETE FROM datasets WHERE name = ? AND name != ?", (name, CORPUS_NAME))


def of_edits(connection: Connection, name: str = CORPUS_NAME) -> Rows:
    """Read the edits of a dataset, or of the corpus."""
    return list(connection.execute("SELECT * FROM edits WHERE dataset = ?", (name,)))


def put_edits(connection: Connection, rows: Rows, name: str = CORPUS_NAME) -> None:
    """Write edits in place of all that a dataset, or the corpus, has."""
    connection.execute("DELETE FROM edits WHERE dataset = ?", (name,))
    put(connection, "edits", rows)


def of_notes(connection: Connection) -> dict[str, str]:
    """Read the notes that are not about the file itself."""
    return dict(connection.execute("SELECT key, value FROM notes WHERE key != ?", (checksums.NOTE,)))


def put_notes(connection: Connection, notes: dict[str, str]) -> None:
    """Set some notes."""
    put(connection, "notes", list(notes.items()))


def replace_notes(connection: Connection, notes: dict[str, str]) -> None:
    """Set some notes, and remove all others."""
    connection.execute("DELETE FROM notes WHERE key != ?", (checksums.NOTE,))
    put_notes(connection, notes)


def put(connection: Connection, table: str, rows: Rows) -> None:
    """Write rows, each in place of any with its key."""
    if rows:
        connection.executemany(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
