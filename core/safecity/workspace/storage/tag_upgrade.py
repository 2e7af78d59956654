"""The part of an upgrade from format 2 that keeps the user's categories as she made them."""

import io
import json
from contextlib import suppress
from typing import Any

import pandas as pd

from safecity.errors import SafeCityError
from safecity.reports.dataset import Edits, Entries
from safecity.reports.table import new_table
from safecity.reports.tag_continuity import edits_for_earlier_reports


def keep_her_categories(connection: Any) -> None:
    """Add the edits of `edits_for_earlier_reports` to each dataset. A damaged one is told of when it is opened."""
    for name, content in connection.execute("SELECT name, reports FROM datasets WHERE reports IS NOT NULL").fetchall():
        with suppress(OSError, ValueError, SafeCityError):
            entries: Entries = {}
            for field_name, key, value in connection.execute(
                "SELECT kind, key, value FROM edits WHERE dataset = ?", (name,)
            ):
                entries.setdefault(field_name, {})[key] = json.loads(value)
            added = edits_for_earlier_reports(new_table(pd.read_parquet(io.BytesIO(content))), Edits.of(entries))
            connection.executemany(
                "INSERT OR REPLACE INTO edits (dataset, kind, key, value) VALUES (?, ?, ?, ?)",
                [
                    (name, field_name, key, json.dumps(value))
                    for field_name, own in added.items()
                    for key, value in own.items()
                ],
            )
