"""Dates on which nothing that is reported can have happened."""

from collections.abc import Iterator, Sequence

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.quality.check import Check, Suspicion, with_values
from safecity.reports.quality.doubts import CheckName, Doubt, rows_of
from safecity.reports.quality.rules import Certainty, Rule

FUTURE_DATE = Rule("future-date", Certainty.PROVEN, "The date is yet to come.")
BLANK_DATE = Rule(
    "blank-date", Certainty.PROVEN, "The date is one that programs write for no date, or is over a century ago."
)

_LIVING_MEMORY_YEARS = 100
_UNIX_ZERO = pd.Timestamp("1970-01-01")
_GRACE = pd.Timedelta(days=1)
"""The file may come from east of this computer."""


class ImpossibleDates(Check):
    name = CheckName.IMPOSSIBLE_DATES

    def find(self, table: pd.DataFrame) -> Iterator[Suspicion]:
        today, dates = pd.Timestamp.now().normalize(), table[col.DATE]
        yield Suspicion("future", table.index[dates > today + _GRACE], FUTURE_DATE, {"future": True})
        blank = (dates.dt.year < today.year - _LIVING_MEMORY_YEARS) | (dates == _UNIX_ZERO)
        yield Suspicion("past", table.index[blank], BLANK_DATE, {"future": False})

    def act(self, table: pd.DataFrame, upheld: Sequence[Doubt]) -> pd.DataFrame:
        # A date in the future is a slip of the hand; one in the far past is a blank, and so is its clock.
        blanks = rows_of(each for each in upheld if not each.facts["future"])
        return with_values(with_values(table, rows_of(upheld), {col.DATE: None}), blanks, {col.TIME: None})
