"""Reading the history that format 2 stored. The dataset's next change writes it in the present form."""

from dataclasses import replace
from typing import Any

import pandas as pd

from safecity.reports.table import new_table
from safecity.workspace.updates.holdings import FATE, UPDATE, Fate, Holdings, Past, Update


def with_history_of_format_2(
    holdings: Holdings, updates: list[dict[str, Any]], earlier: pd.DataFrame, until: str
) -> Holdings:
    """Give a dataset its updates, each of which can be undone `until` a day. What they erased then stays erased."""
    traces = holdings.traces.assign(**{FATE: holdings.traces[FATE].replace("redacted", Fate.SUPERSEDED.value)})
    is_redacted = holdings.traces[FATE] == "redacted"
    traces = traces.assign(**{UPDATE: traces[UPDATE].mask(is_redacted, 0)})
    listed, past = [], []
    for number, each in enumerate(updates, 1):
        listed.append(
            Update(
                each["file"],
                each["digest"],
                each["day"],
                each["added"],
                each["changed"],
                each["erased"],
                each["waiting"],
            )
        )
        reports = new_table(earlier[earlier[UPDATE] == number].reindex(columns=each["columns_before"]))
        then = traces[traces[FATE].ne(Fate.SUPERSEDED) | traces[UPDATE].lt(number)]
        past.append(Past(number, until, reports, holdings.source_ids_by_id, then, reading=each["reading_before"]))
    return replace(holdings, traces=traces, updates=tuple(listed), past=tuple(past))
