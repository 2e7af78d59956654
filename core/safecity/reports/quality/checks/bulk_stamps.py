"""Batches of reports that were all given the moment of their entry."""

from collections.abc import Iterator

import pandas as pd

from safecity.geography.distances import POINT, km_between, located
from safecity.reports import columns as col
from safecity.reports.quality.doubts import Suspicion
from safecity.reports.quality.rules import CheckRule
from safecity.reports.quality.story_times import agreement, contradicted

_MIN_PER_STAMP = 15
_MAX_CODES, _ON_CODES = 6, 0.9
"""A batch may be stamped with a few times that stand for morning, noon and night, and then fill its day."""
_BEYOND_ANY_CROWD = 100
_ROUND_MINUTES = 15
_TIMES_THE_NEXT = 4
_ODDS_AGAINST_OTHER_DAYS = 20
_OTHER_CONTINENT_KM, _FROM_AFAR = 3000, 0.1
"""Further than one country's holiday reaches."""


def find(table: pd.DataFrame) -> Iterator[Suspicion]:
    """Suspect each day's reports that share one minute, or a few, unlike those of other days."""
    timed = table[[col.DATE, col.TIME, col.COUNTED, *POINT]].dropna(subset=[col.DATE, col.TIME])
    voters = timed[timed[col.COUNTED]]
    moments = voters.groupby([col.DATE, col.TIME]).size()
    overall = voters[col.TIME].value_counts()
    for day in moments[moments >= _MIN_PER_STAMP].index.unique(col.DATE):
        counts = moments.loc[day].sort_values(ascending=False)
        stamps = _codes(counts, overall) or _one_stamp(counts, overall)
        if not stamps:
            continue
        rows = timed[timed[col.DATE] == day]
        rows = rows[rows[col.TIME].isin(stamps)]
        if rule := _rule_for(table, rows, stamps):
            yield Suspicion(f"{day:%Y-%m-%d}", rows.index, rule, {"day": day, "times": sorted(stamps)})


def _rule_for(table: pd.DataFrame, rows: pd.DataFrame, stamps: list[int]) -> CheckRule | None:
    # The new year comes at the same clock time everywhere.
    if stamps != [0] and _on_other_continents(rows):
        return CheckRule.STAMP_ACROSS_CONTINENTS
    if contradicted(agreement(table, rows.index)):
        return CheckRule.STAMP_AGAINST_STORIES
    if len(stamps) == 1:
        return CheckRule.ODD_MINUTE if stamps[0] % _ROUND_MINUTES else CheckRule.ROUND_MINUTE
    return CheckRule.FEW_STAMPS if len(rows) >= _BEYOND_ANY_CROWD * len(stamps) else None


def _codes(counts: "pd.Series[int]", overall: "pd.Series[int]") -> list[int]:
    """Give the few times that fill a day, unless the file's other days use them too."""
    codes = counts[counts >= _MIN_PER_STAMP]
    fill_the_day = 1 < len(codes) <= _MAX_CODES and codes.sum() >= _ON_CODES * counts.sum()
    unusual = fill_the_day and overall[codes.index].sum() - codes.sum() < (overall.sum() - counts.sum()) / 2
    return list(codes.index) if unusual else []


def _one_stamp(counts: "pd.Series[int]", overall: "pd.Series[int]") -> list[int]:
    """Give the time that is far commoner on one day than on the others. `counts` is the day's, largest first."""
    time, here = counts.index[0], counts.iloc[0]
    if here < _TIMES_THE_NEXT * counts.iloc[1:2].sum():
        return []
    elsewhere = overall[time] - here
    other_days = overall.sum() - counts.sum()
    odds = (here + 1) / (counts.sum() - here + 1) / ((elsewhere + 1) / (other_days - elsewhere + 1))
    return [time] if odds >= _ODDS_AGAINST_OTHER_DAYS else []


def _on_other_continents(rows: pd.DataFrame) -> bool:
    points = located(rows)[POINT]
    if points.empty:
        return False
    return bool((km_between(points, points.median().to_frame().T) > _OTHER_CONTINENT_KM).mean() >= _FROM_AFAR)
