"""Reading and writing the rows of the workspace's tables, with no report parsed."""

import json
from collections.abc import Mapping
from typing import Any

from safecity.reports.dataset import Entries, differing
from safecity.workspace.storage import checksums

Connection = Any
Rows = list[tuple[Any, ...]]
DatasetRows = dict[str, Rows]
"""By table, without the first column, which names the dataset."""
CORPUS_NAME = ""
"""The name that holds the corpus's edits and results; no kept dataset can have it."""
_NAMED_BY = {"datasets": "name", "edits": "dataset", "results": "dataset", "parts": "dataset"}


def put(connection: Connection, table: str, rows: Rows) -> None:
    """Write rows, each in place of any with its key."""
    if rows:
        connection.executemany(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def dataset_names(connection: Connection) -> list[str]:
    """List the kept datasets."""
    return [name for (name,) in connection.execute("SELECT name FROM datasets WHERE name != ?", (CORPUS_NAME,))]


def revision(connection: Connection, name: str) -> str | None:
    """Give the token that changes whenever a dataset's reports do; None if there is no such dataset."""
    query = "SELECT content FROM parts WHERE dataset = ? AND part = 'revision'"
    return next((token for (token,) in connection.execute(query, (name,))), None)


def of_dataset(connection: Connection, name: str, *, with_cache: bool = False) -> DatasetRows:
    """Read all the rows of a dataset."""
    return {
        table: [row[1:] for row in connection.execute(f"SELECT * FROM {table} WHERE {column} = ?", (name,))]
        for table, column in _NAMED_BY.items()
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


def read_edits(connection: Connection, name: str = CORPUS_NAME, *only: str) -> Entries:
    """Read the edits of a dataset or the corpus in every field, known to this version or not, or `only` in some."""
    entries: Entries = {}
    among = f" AND kind IN ({', '.join('?' * len(only))})" if only else ""
    query = f"SELECT kind, key, value FROM edits WHERE dataset = ?{among}"
    for field_name, key, value in connection.execute(query, (name, *only)):
        entries.setdefault(field_name, {})[key] = json.loads(value)
    return entries


def write_edits(connection: Connection, name: str, entries: Mapping[str, Mapping[str, Any]]) -> None:
    """Set edits, or remove those whose value is None."""
    for field_name, changes in entries.items():
        for key, value in changes.items():
            connection.execute("DELETE FROM edits WHERE dataset = ? AND kind = ? AND key = ?", (name, field_name, key))
            if value is not None:
                connection.execute("INSERT INTO edits VALUES (?, ?, ?, ?)", (name, field_name, key, json.dumps(value)))


def replace_edits(connection: Connection, name: str, entries: Entries) -> None:
    """Make these the only edits of a dataset or the corpus. Those that are there already are not written again."""
    present = read_edits(connection, name)
    outdated = {field_name: dict.fromkeys(own) for field_name, own in differing(present, entries).items()}
    write_edits(connection, name, outdated)
    write_edits(connection, name, differing(entries, present))


def notes(connection: Connection) -> dict[str, str]:
    """Read the notes that are not about the file itself."""
    return dict(connection.execute("SELECT key, value FROM notes WHERE key != ?", (checksums.NOTE,)))


def put_notes(connection: Connection, given: dict[str, str]) -> None:
    """Set some notes."""
    put(connection, "notes", list(given.items()))
