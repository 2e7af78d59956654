"""Reading and writing a dataset's reports, past and edits, in the workspace or a project file."""

import io
import json
import secrets
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from typing import Any

import pandas as pd

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.models.readable import with_translations
from safecity.models.scoring import story_hashes
from safecity.reports import columns as col
from safecity.reports.dataset import Edits, Entries, differing
from safecity.reports.editing import apply_edits
from safecity.reports.table import new_table
from safecity.workspace.storage import arrays
from safecity.workspace.storage.database import CORPUS_NAME, Connection
from safecity.workspace.storage.format_2 import with_history_of_format_2
from safecity.workspace.updates.holdings import Change, Holdings, Past, Update
from safecity.workspace.updates.reporter_hashes import no_hashes, of_reports

DATASET_TABLES = {"datasets": "name", "edits": "dataset", "results": "dataset", "parts": "dataset"}
"""Every table with rows of a dataset, and its first column, which names the dataset."""
REVISION = "SELECT content FROM parts WHERE dataset = ? AND part = 'revision'"
SERVER_LINK = "server link"
"""The part that holds a dataset's server and token. It is no part of its `Holdings`."""
_FIRST_DUE = "undo until"
OVERDUE = f"SELECT dataset FROM parts WHERE part = '{_FIRST_DUE}' AND content < ?"
"""The datasets that keep something for undoing beyond its last day."""
_TABLES_OF_A_PAST = ("reports", "source_ids", "traces")
_HASHES = "reporter_hashes"
GONE = msg("That dataset is no longer kept on this computer.")


def dataset_names(connection: Connection) -> list[str]:
    """List the kept datasets."""
    return [name for (name,) in connection.execute("SELECT name FROM datasets WHERE name != ?", (CORPUS_NAME,))]


def revision(connection: Connection, name: str) -> str | None:
    """Give the token that changes whenever a dataset's reports do; None if there is no such dataset."""
    return next((token for (token,) in connection.execute(REVISION, (name,))), None)


def read_holdings(connection: Connection, name: str) -> Holdings:
    """Read a dataset's reports and their past. Raises `SafeCityError` if it has gone or is damaged."""
    found = connection.execute("SELECT reports FROM datasets WHERE name = ?", (name,)).fetchall()
    if not found or name == CORPUS_NAME:
        raise SafeCityError(GONE)
    parts = dict(connection.execute("SELECT part, content FROM parts WHERE dataset = ?", (name,)))
    try:
        reports = new_table(_frame(found[0][0]))
        if "history" not in parts:
            return Holdings.of(reports, parts["revision"])
        history = json.loads(parts["history"])
        source_ids, traces = _frame(parts["source ids"]).iloc[:, 0], _frame(parts["traces"])
        holdings = Holdings(reports, source_ids, traces, reading=history["reading"], revision=parts["revision"])
        if "earlier" in parts:
            return with_history_of_format_2(holdings, history["updates"], _frame(parts["earlier"]), parts[_FIRST_DUE])
        return replace(
            holdings,
            updates=tuple(Update(**each) for each in history["updates"]),
            past=tuple(_read_past(parts, number, each) for number, each in enumerate(history["past"])),
            held=frozenset(history["held"]),
            reporter_hashes=_hashes(parts, _HASHES),
        )
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise SafeCityError(msg("That kept dataset is damaged. Restore a backup, or load its file again.")) from error


def read_all_holdings(connection: Connection) -> dict[str, Holdings]:
    """Read every dataset's reports and their past, by its name."""
    return {name: read_holdings(connection, name) for name in dataset_names(connection)}


def _frame(content: bytes) -> pd.DataFrame:
    return pd.read_parquet(io.BytesIO(content))


def _read_past(parts: Mapping[str, bytes], number: int, rest: dict[str, Any]) -> Past:
    reports, source_ids, traces = (_frame(parts[f"past {number} {name}"]) for name in _TABLES_OF_A_PAST)
    rest = rest | {_HASHES: _hashes(parts, f"past {number} {_HASHES}")}
    return Past(reports=new_table(reports), source_ids=source_ids.iloc[:, 0], traces=traces, **rest)


def _hashes(parts: Mapping[str, bytes], part: str) -> pd.DataFrame:
    return _frame(parts[part]) if part in parts else no_hashes()


def _parts_of_hashes(holdings: Holdings) -> dict[str, bytes]:
    """Give the reporters' hashes, for the reports that are kept or that an undoing could bring back."""
    ids = holdings.reports[col.ID]
    parts = {_HASHES: of_reports(holdings.reporter_hashes, ids)}
    for number, past in reversed(list(enumerate(holdings.past))):
        ids = pd.concat([ids, past.reports[col.ID]])
        parts[f"past {number} {_HASHES}"] = of_reports(past.reporter_hashes, ids)
    return {part: hashes.to_parquet() for part, hashes in parts.items() if len(hashes)}


def _is_encrypted(connection: Connection) -> bool:
    return connection.execute("PRAGMA cipher_salt").fetchone() is not None


def write_holdings(connection: Connection, name: str, holdings: Holdings) -> None:
    """Write a dataset's reports and their past, under a new revision."""
    connection.execute(
        "INSERT INTO datasets VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET size = ?2, reports = ?3",
        (name, len(holdings.shown), holdings.reports.to_parquet()),
    )
    history = {
        "updates": [asdict(each) for each in holdings.updates],
        "past": [
            {key: value for key, value in vars(past).items() if key not in (*_TABLES_OF_A_PAST, _HASHES)}
            for past in holdings.past
        ],
        "held": sorted(holdings.held),
        "reading": holdings.reading,
    }
    parts = {
        "revision": secrets.token_hex(16),
        "source ids": holdings.source_ids.to_frame("source_id").to_parquet(),
        "traces": holdings.traces.to_parquet(),
        "history": json.dumps(history),
        _FIRST_DUE: min((past.until for past in holdings.past), default=None),
    }
    for number, past in enumerate(holdings.past):
        tables = (past.reports, past.source_ids.to_frame("source_id"), past.traces)
        parts |= {
            f"past {number} {key}": each.to_parquet() for key, each in zip(_TABLES_OF_A_PAST, tables, strict=True)
        }
    if _is_encrypted(connection):
        parts |= _parts_of_hashes(holdings)
    outdated = f"part LIKE 'past %' OR part IN ('earlier', '{_HASHES}')"
    connection.execute(f"DELETE FROM parts WHERE dataset = ? AND ({outdated})", (name,))
    connection.executemany("INSERT OR REPLACE INTO parts VALUES (?, ?, ?)", [(name, *part) for part in parts.items()])


def change(connection: Connection, name: str, work: Callable[[Holdings, Entries], Change | None]) -> bool:
    """Change a dataset by `work`, which may give None for no change. Tell whether something has gone for good."""
    edits = read_edits(connection, name)
    if not (made := work(read_holdings(connection, name), edits)):
        return False
    write_holdings(connection, name, made.holdings)
    write_edits(
        connection, name, {field_name: dict.fromkeys(own) for field_name, own in differing(edits, made.edits).items()}
    )
    write_edits(connection, name, differing(made.edits, edits))
    if made.erases:
        standing = apply_edits(made.holdings.reports, Edits.of(made.edits))
        arrays.keep_only_stories(connection, name, story_hashes(with_translations(standing)))
    return made.erases


def read_edits(connection: Connection, name: str, *only: str) -> Entries:
    """Read a dataset's edits in every field, known to this version or not, or `only` in some."""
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
