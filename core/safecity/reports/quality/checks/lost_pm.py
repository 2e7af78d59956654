"""Afternoons that read as the small hours, because a twelve-hour clock was written without its "pm"."""

from collections.abc import Iterator
from typing import ClassVar

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.quality.check import ClockCheck, Suspicion, Values
from safecity.reports.quality.doubts import CheckName
from safecity.reports.quality.rules import Certainty, Rule
from safecity.reports.quality.story_times import agreement, borne_out, contradicted

EARLY_AGAINST_STORIES = Rule("early-against-stories", Certainty.PROVEN, "Their stories name the afternoon or evening.")
NO_AFTERNOON = Rule("no-afternoon", Certainty.LIKELY_FAULTY, "No report of the city is timed after noon.")
BUSY_SMALL_HOURS = Rule(
    "busy-small-hours",
    Certainty.LIKELY_FAULTY,
    "The small hours are busier than the late evening, and the mornings do not look like nightlife’s.",
)

_SMALL_HOURS, _LATE_HOURS, _MORNING_HOURS = range(1, 5), (21, 22, 23, 0), range(7, 13)
_AMBIGUOUS_HOURS = range(1, 7)
_MIN_REPORTS = 10
_FEW_PER_SMALL_HOUR = 0.15
"""Nightlife starts before 01:00 and has few mornings. A lost "pm" leaves mornings in place, or no late hours."""


class LostPm(ClockCheck):
    name = CheckName.LOST_PM
    # They still count among a place's known times, or the hours that are left would seem fuller than they are.
    if_upheld: ClassVar[Values] = {col.TIME: None, col.DOUBTED_TIME: True}

    def find(self, table: pd.DataFrame) -> Iterator[Suspicion]:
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
            facts = {"area": city, "small": small, "late": late, "last_hour": last}
            if contradicted(agrees):
                yield Suspicion(city, rows, EARLY_AGAINST_STORIES, facts)
            elif not (nightlife or borne_out(agrees.sum(), len(agrees))):
                yield Suspicion(city, rows, BUSY_SMALL_HOURS if pm else NO_AFTERNOON, facts)
