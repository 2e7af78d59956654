"""Afternoons that read as the small hours, because a twelve-hour clock was written without its "pm"."""

from collections.abc import Iterator

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.quality.doubts import Suspicion
from safecity.reports.quality.rules import CheckRule
from safecity.reports.quality.story_times import agreement, borne_out, contradicted

_SMALL_HOURS = range(1, 5)
_LATE_HOURS = (21, 22, 23, 0)
_MORNING_HOURS = range(7, 13)
_AMBIGUOUS_HOURS = range(1, 7)
_MIN_REPORTS = 10
_FEW_PER_SMALL_HOUR = 0.15
"""Nightlife starts before 01:00 and has few mornings. A lost "pm" leaves mornings in place, or no late hours."""


def find(table: pd.DataFrame) -> Iterator[Suspicion]:
    """Suspect each city's early clocks, if it has no afternoons or its small hours are oddly busy."""
    hours = table[col.TIME].astype(float).mask(table[col.SAYS_AM].fillna(False)) // 60
    marks = {"small": _SMALL_HOURS, "late": _LATE_HOURS, "morning": _MORNING_HOURS}
    sums = pd.DataFrame({name: hours.isin(each) & table[col.COUNTED] for name, each in marks.items()})
    sums = sums.assign(pm=hours > 12).groupby(table[col.CITY]).sum()
    # With no clock past noon at all, a file has lost every "pm", and its evenings have become mornings.
    twelve_hour = (sums["pm"] == 0) & (sums["small"] > 0) & (sums["morning"] >= _MIN_REPORTS)
    odd = sums[twelve_hour | ((sums["small"] > sums["late"]) & (sums["small"] >= _MIN_REPORTS))]
    for city, small, late, morning, pm in odd.itertuples():
        in_city = hours[table[col.CITY] == city]
        last = _AMBIGUOUS_HOURS[-1] if pm else 11
        rows = in_city.index[in_city.between(_AMBIGUOUS_HOURS[0], last)]
        agrees = agreement(table, rows)
        nightlife = morning < _FEW_PER_SMALL_HOUR * small <= late and not twelve_hour[city]
        facts = {"cities": [city], "small": small, "late": late, "last": 60 * last + 59}
        if contradicted(agrees):
            yield Suspicion(city, rows, CheckRule.EARLY_AGAINST_STORIES, facts)
        elif not (nightlife or borne_out(agrees.sum(), len(agrees))):
            yield Suspicion(city, rows, CheckRule.BUSY_SMALL_HOURS if pm else CheckRule.NO_AFTERNOON, facts)
