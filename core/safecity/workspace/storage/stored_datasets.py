"""Reading and writing a dataset's reports and their past, in the workspace, a backup or a project file."""

import io
import json
import secrets
from collections.abc import Callable
from dataclasses import asdict, replace

import pandas as pd

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.models.readable import with_translations
from safecity.models.scoring import story_hashes
from safecity.reports import columns as col
from safecity.reports.dataset import Edits, Entries
from safecity.reports.editing import apply_edits
from safecity.reports.table import new_table
from safecity.workspace.storage import arrays, rows
from safecity.workspace.storage.format_2 import with_history_of_format_2
from safecity.workspace.storage.rows import CORPUS_NAME, Connection
from safecity.workspace.updates.holdings import Change, Holdings, Past, Update
from safecity.workspace.updates.reporter_hashes import no_hashes

SERVER_LINK = "server link"
"""The part that holds a dataset's server and token. It is no part of its `Holdings`."""
LAST_ERASURE = "last erasure"
"""The note whose token changes whenever something leaves a file for good."""
_FIRST_DUE = "undo until"
OVERDUE = f"SELECT dataset FROM parts WHERE part = '{_FIRST_DUE}' AND content < ?"
"""The datasets that keep something for undoing beyond its last day."""
_HASHES = "reporter_hashes"
_TABLES_OF_A_PAST = ("reports", "source_ids", "traces", _HASHES)
GONE = msg("That dataset is no longer kept on this computer.")


def read_holdings(connection: Connection, name: str) -> Holdings:
    """Read a dataset's reports and their past. Raises `SafeCityError` if it has gone or is damaged."""
    found = connection.execute("SELECT reports FROM datasets WHERE name = ?", (name,)).fetchall()
    if not found or name == CORPUS_NAME:
        raise SafeCityError(GONE)
    parts = dict(connection.execute("SELECT part, content FROM parts WHERE dataset = ?", (name,)), reports=found[0][0])

    def table(part: str) -> pd.DataFrame:
        return no_hashes() if part.endswith(_HASHES) and part not in parts else pd.read_parquet(io.BytesIO(parts[part]))

    try:
        reports = new_table(table("reports"))
        if "history" not in parts:
            return Holdings.of(reports, parts["revision"])
        history, source_ids = json.loads(parts["history"]), table("source ids").iloc[:, 0]
        holdings = Holdings(
            reports, source_ids, table("traces"), reading=history["reading"], revision=parts["revision"]
        )
        if "earlier" in parts:
            return with_history_of_format_2(holdings, history["updates"], table("earlier"), parts[_FIRST_DUE])
        past = []
        for number, rest in enumerate(history["past"]):
            before, ids, traces, hashes = (table(f"past {number} {key}") for key in _TABLES_OF_A_PAST)
            tables = {"reports": new_table(before), "source_ids": ids.iloc[:, 0], "traces": traces, _HASHES: hashes}
            past.append(Past(**rest | tables))
        return replace(
            holdings,
            updates=tuple(Update(**each) for each in history["updates"]),
            past=tuple(past),
            held=frozenset(history["held"]),
            reporter_hashes=table(_HASHES),
        )
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise SafeCityError(msg("That kept dataset is damaged. Restore a backup, or load its file again.")) from error


def write_holdings(connection: Connection, name: str, holdings: Holdings) -> None:
    """Write a dataset's reports and their past, under a new revision."""
    connection.execute(
        "INSERT INTO datasets VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET size = ?2, reports = ?3",
        (name, len(holdings.shown), holdings.reports.to_parquet()),
    )
    history = {
        "updates": [asdict(each) for each in holdings.updates],
        "past": [
            {key: value for key, value in vars(past).items() if key not in _TABLES_OF_A_PAST} for past in holdings.past
        ],
        "held": sorted(holdings.held),
        "reading": holdings.reading,
    }
    tables = {"source ids": holdings.source_ids.to_frame("source_id"), "traces": holdings.traces}
    # Hashes stay for the reports that are kept or that an undoing could bring back, and only in an encrypted file.
    ids = holdings.reports[col.ID]
    hashes = {_HASHES: holdings.reporter_hashes[holdings.reporter_hashes[col.ID].isin(ids)]}
    for number, past in reversed(list(enumerate(holdings.past))):
        ids = pd.concat([ids, past.reports[col.ID]])
        hashes[f"past {number} {_HASHES}"] = past.reporter_hashes[past.reporter_hashes[col.ID].isin(ids)]
        own = {"reports": past.reports, "source_ids": past.source_ids.to_frame("source_id"), "traces": past.traces}
        tables |= {f"past {number} {key}": table for key, table in own.items()}
    if connection.execute("PRAGMA cipher_salt").fetchone():
        tables |= {part: table.reset_index(drop=True) for part, table in hashes.items() if len(table)}
    parts = {
        "revision": secrets.token_hex(16),
        "history": json.dumps(history),
        _FIRST_DUE: min((past.until for past in holdings.past), default=None),
        **{part: table.to_parquet() for part, table in tables.items()},
    }
    outdated = f"part LIKE 'past %' OR part IN ('earlier', '{_HASHES}')"
    connection.execute(f"DELETE FROM parts WHERE dataset = ? AND ({outdated})", (name,))
    rows.put(connection, "parts", [(name, *part) for part in parts.items()])


def change(connection: Connection, name: str, work: Callable[[Holdings, Entries], Change | None]) -> None:
    """Change a dataset by `work`, which may give None for no change."""
    if made := work(read_holdings(connection, name), rows.read_edits(connection, name)):
        write_holdings(connection, name, made.holdings)
        rows.replace_edits(connection, name, made.edits)
        if made.erases:
            standing = apply_edits(made.holdings.reports, Edits.of(made.edits))
            arrays.keep_only_stories(connection, name, story_hashes(with_translations(standing)))
            note_erasure(connection)


def note_erasure(connection: Connection) -> None:
    """Note that something is leaving the file for good. Every backup that lacks the new token is then behind."""
    rows.put_notes(connection, {LAST_ERASURE: secrets.token_hex(8)})
