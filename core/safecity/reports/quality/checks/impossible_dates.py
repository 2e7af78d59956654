"""Dates on which nothing that is reported can have happened."""

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.quality.doubts import CheckName, Suspicion, rows_of
from safecity.reports.quality.inspection import Inspection
from safecity.reports.quality.rules import CheckRule

_LIVING_MEMORY_YEARS = 100
_UNIX_ZERO = pd.Timestamp("1970-01-01")
_GRACE = pd.Timedelta(days=1)
"""The file may come from east of this computer."""


def check(inspection: Inspection) -> None:
    """Take away dates in the future, which are slips of the hand, and in the far past, which are blanks."""
    today = pd.Timestamp.now().normalize()
    dates = inspection.table[col.DATE]
    future = Suspicion("future", dates.index[dates > today + _GRACE], CheckRule.FUTURE_DATE)
    inspection.judge(CheckName.IMPOSSIBLE_DATES, [future])
    blank = dates.index[(dates.dt.year < today.year - _LIVING_MEMORY_YEARS) | (dates == _UNIX_ZERO)]
    upheld = inspection.judge(CheckName.IMPOSSIBLE_DATES, [Suspicion("past", blank, CheckRule.BLANK_DATE)])
    inspection.write(rows_of(upheld), {col.TIME: None})
