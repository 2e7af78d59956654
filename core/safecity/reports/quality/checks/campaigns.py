"""Days on which a city has far more reports than usual: a workshop, a drive, a festival or a batch."""

from collections.abc import Iterator
from typing import ClassVar

import pandas as pd
from scipy.special import pdtrc

from safecity.reports import columns as col
from safecity.reports.quality.check import Check, Suspicion, Values
from safecity.reports.quality.doubts import CheckName
from safecity.reports.quality.rules import Certainty, Rule
from safecity.reports.tallies import days_of

BUSY_DAY = Rule(
    "busy-day", Certainty.PROVEN, "The day has ten or more reports, and four times its city’s usual number."
)

_MIN_REPORTS = 10
_TIMES_USUAL = 4
_WINDOW_DAYS = 61
_FEW_DAYS = 5
_CHANCE = 1e-5


class Campaigns(Check):
    name = CheckName.CAMPAIGN
    if_upheld: ClassVar[Values] = {col.CAMPAIGN: True}

    def find(self, table: pd.DataFrame) -> Iterator[Suspicion]:
        dated = table[[col.CITY, col.DATE, col.COUNTED]].dropna(subset=col.DATE)
        days = dated[dated[col.COUNTED]].groupby([col.CITY, col.DATE]).size().reset_index(name="reports")
        days = days[days.groupby(col.CITY)["reports"].transform("max") >= _MIN_REPORTS].reset_index(drop=True)
        if days.empty:
            return
        by_city = days.groupby(col.CITY)["reports"]
        usual = by_city.rolling(_WINDOW_DAYS, center=True, min_periods=1).median().droplevel(col.CITY)
        # A city heard from on only a few days of a long file is usually silent.
        if (dated[col.DATE].max() - dated[col.DATE].min()).days > _WINDOW_DAYS:
            usual = usual.mask(by_city.transform("size") < _FEW_DAYS, 1)
        many = days["reports"] >= (_TIMES_USUAL * usual).clip(lower=_MIN_REPORTS)
        busy = days[many & (pdtrc(days["reports"] - 1, usual) < _CHANCE)]
        rows = dated.reset_index(names="row").merge(busy, on=[col.CITY, col.DATE])
        cities = busy.groupby(col.DATE)[col.CITY].agg(list)
        for day, members in days_of(rows.set_index("row")[col.DATE]):
            yield Suspicion(f"{day:%Y-%m-%d}", members, BUSY_DAY, {"day": day, "cities": cities[day]})
