"""The 00:00 that programs write when no time is given."""

from collections.abc import Iterator

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.quality.doubts import Suspicion
from safecity.reports.quality.rules import CheckRule
from safecity.reports.quality.story_times import agreement, borne_out, contradicted

_MIN_REPORTS = 5
_TIMES_THE_NEXT = 2
_ONE_NIGHT_DATES = 2
_LATE_HOURS = [60 * hour for hour in (20, 21, 22, 23, 1, 2, 3)]


def find(table: pd.DataFrame) -> Iterator[Suspicion]:
    """Suspect 00:00 if it is far commoner than any other time, on more than one night."""
    times = table.loc[table[col.COUNTED], col.TIME].value_counts()
    others = times.drop(0, errors="ignore")
    if times.get(0, 0) < max(_MIN_REPORTS, _TIMES_THE_NEXT * max(others, default=0)):
        return
    rows = table.loc[(table[col.TIME] == 0).fillna(False), [col.DATE]]
    if 1 <= rows[col.DATE].nunique() <= _ONE_NIGHT_DATES:
        return
    if rule := _rule_for(agreement(table, rows.index), others):
        yield Suspicion("all", rows.index, rule)


def _rule_for(agrees: "pd.Series[bool]", others: "pd.Series[int]") -> CheckRule | None:
    """`others` counts the reports at each time but 00:00."""
    if others.empty:
        return CheckRule.ONLY_MIDNIGHT
    if contradicted(agrees):
        return CheckRule.MIDNIGHT_AGAINST_STORIES
    if borne_out(agrees.sum(), len(agrees)):
        return None
    late = others[others.index.isin(_LATE_HOURS)].sum() > others.sum() / 2
    return CheckRule.MIDNIGHT_AMONG_LATE_HOURS if late else CheckRule.TOWERING_MIDNIGHT
