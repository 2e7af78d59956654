"""What format 2 stored in another way: her categories, and a dataset's history."""

import io
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pandas as pd

from safecity.errors import SafeCityError
from safecity.reports.dataset import Edits
from safecity.reports.table import new_table
from safecity.reports.tag_continuity import edits_for_earlier_reports
from safecity.workspace.storage.rows import Connection, read_edits, write_edits
from safecity.workspace.updates.holdings import FATE, UPDATE, Fate, Holdings, Past, Update


def keep_her_categories(connection: Connection) -> None:
    """Add the edits that keep each dataset's categories as she made them. A damaged one is told of when it opens."""
    for name, content in connection.execute("SELECT name, reports FROM datasets WHERE reports IS NOT NULL").fetchall():
        with suppress(OSError, ValueError, SafeCityError):
            reports = new_table(pd.read_parquet(io.BytesIO(content)))
            edits = Edits.of(read_edits(connection, name))
            write_edits(connection, name, edits_for_earlier_reports(reports, edits))


def with_history_of_format_2(
    holdings: Holdings, updates: list[dict[str, Any]], earlier: pd.DataFrame, until: str
) -> Holdings:
    """Give a dataset its updates, each of which can be undone `until` a day. What they erased then stays erased.

    The dataset's next change writes them in the present form.
    """
    traces = holdings.traces.assign(**{FATE: holdings.traces[FATE].replace("redacted", Fate.SUPERSEDED.value)})
    is_redacted = holdings.traces[FATE] == "redacted"
    traces = traces.assign(**{UPDATE: traces[UPDATE].mask(is_redacted, 0)})
    listed, past = [], []
    for number, each in enumerate(updates, 1):
        listed.append(
            Update(*(each[key] for key in ("file", "digest", "day", "added", "changed", "erased", "waiting")))
        )
        reports = new_table(earlier[earlier[UPDATE] == number].reindex(columns=each["columns_before"]))
        then = traces[traces[FATE].ne(Fate.SUPERSEDED) | traces[UPDATE].lt(number)]
        past.append(Past(number, until, reports, holdings.source_ids_by_id, then, reading=each["reading_before"]))
    return replace(holdings, traces=traces, updates=tuple(listed), past=tuple(past))
