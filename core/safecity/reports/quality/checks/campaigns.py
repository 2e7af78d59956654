"""Days on which a city has far more reports than usual: a workshop, a drive, a festival or a batch."""

from collections.abc import Iterator

import pandas as pd
import scipy

from safecity.reports import columns as col
from safecity.reports.quality.doubts import Suspicion
from safecity.reports.quality.rules import CheckRule
from safecity.reports.tallies import days_of

_MIN_REPORTS = 10
_TIMES_USUAL = 4
_WINDOW_DAYS = 61
_FEW_DAYS = 5
_CHANCE = 1e-5


def find(table: pd.DataFrame) -> Iterator[Suspicion]:
    """Find each day on which some city has far more reports than on the days around it."""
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
    busy = days[many & (scipy.special.pdtrc(days["reports"] - 1, usual) < _CHANCE)]
    rows = dated.reset_index(names="row").merge(busy, on=[col.CITY, col.DATE])
    cities = busy.groupby(col.DATE)[col.CITY].agg(list)
    for day, members in days_of(rows.set_index("row")[col.DATE]):
        yield Suspicion(f"{day:%Y-%m-%d}", members, CheckRule.BUSY_DAY, {"day": day, "cities": cities[day]})
