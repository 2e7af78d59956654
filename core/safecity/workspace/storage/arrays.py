"""Cached results in the workspace's tables, as NumPy's `.npz` and never pickled."""

import io
import zipfile

import numpy as np
from numpy.typing import NDArray

from safecity.models.base import Arrays
from safecity.workspace.storage.rows import Connection

LAST_OPENED = "last opened"
"""The one row of `results` that holds no arrays."""
_PIECE = 64 * 2**20  # SQLite refuses a value over 1 GB
_STORY = "story"


def read_arrays(connection: Connection, name: str, key: str) -> Arrays | None:
    """Read a dataset's cached result; a damaged one counts as absent."""
    query = "SELECT arrays FROM results WHERE dataset = ? AND key = ? ORDER BY piece"
    content = b"".join(piece for (piece,) in connection.execute(query, (name, key)))
    try:
        return dict(np.load(io.BytesIO(content), allow_pickle=False))
    except (EOFError, ValueError, zipfile.BadZipFile):
        return None


def write_arrays(connection: Connection, name: str, key: str, arrays: Arrays | None) -> None:
    """Cache a result in place of any earlier one under its key, or with None only remove that."""
    connection.execute("DELETE FROM results WHERE dataset = ? AND key = ?", (name, key))
    if arrays is None:
        return
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    content = buffer.getbuffer()
    pieces = [(name, key, start, content[start : start + _PIECE]) for start in range(0, len(content), _PIECE)]
    connection.executemany("INSERT INTO results VALUES (?, ?, ?, ?)", pieces)


def keep_only_stories(connection: Connection, name: str, stories: NDArray[np.uint64]) -> None:
    """Remove all that was worked out from any other story than these, which are given by their hashes.

    Scores have a row for each story, so the others' stay, and the model need not read everything again.
    """
    query = "SELECT DISTINCT key FROM results WHERE dataset = ? AND key != ?"
    for (key,) in connection.execute(query, (name, LAST_OPENED)).fetchall():
        arrays = read_arrays(connection, name, key) or {}
        remaining = None
        if _STORY in arrays and (stays := np.isin(arrays[_STORY], stories)).any():
            remaining = {each: values[stays] for each, values in arrays.items() if values.shape[:1] == stays.shape}
        write_arrays(connection, name, key, remaining)
