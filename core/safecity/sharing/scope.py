"""Which reports a brief covers and when they happened, said too coarsely to point at one of them."""

import calendar
from collections.abc import Collection
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import shapely

from safecity.analysis.filters import Filters
from safecity.errors import SafeCityError
from safecity.geography.areas import Area
from safecity.geography.distances import KM_A_DEGREE
from safecity.reports import columns as col
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.clock import WEEKDAYS
from safecity.reports.place_names import is_address
from safecity.sharing.summary import Period, Scope

_CITIES_NAMED = 3
_MINIMUMS_FOR_MONTHS = 4
_ONE_STRAY_IN = 50
_NARROWEST_KM = 0.5


def whole_months(filters: Filters) -> Filters:
    """Widen a filter's dates to their months, since a filter for one day would date every report in the brief."""
    since, until = filters.since, filters.until
    return replace(filters, since=since and since.replace(day=1), until=until and _month_end(until))


def _month_end(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


def nameable_cities(rows: pd.DataFrame, minimum: int) -> list[str]:
    """List the cities that have enough reports to be named, busiest first."""
    counts = rows.loc[rows[col.CITY] != "", col.CITY].value_counts()
    cities = pd.Series(counts.index[counts >= minimum], dtype="str")
    return cities[~is_address(cities)].tolist()


def check_area(area: Area) -> None:
    """Raise `SafeCityError` for an area so small that its brief would tie reports to a lane or a building."""
    km_a_degree = KM_A_DEGREE * np.array([np.cos(np.radians(area.outline.centroid.y)), 1])
    outline = shapely.transform(area.outline, lambda corners: corners * km_a_degree)
    if outline.buffer(-_NARROWEST_KM / 2).is_empty:
        raise SafeCityError("This area is under 500 m wide, so its brief could point at one lane; choose a wider one.")


def scope_of(rows: pd.DataFrame, filters: Filters, minimum: int, named: Collection[str], cities: list[str]) -> Scope:
    """Work out what may be said of the reports' ground, filters and period. `rows` has one report of each person.

    Only the `named` categories and the given `cities` may be spelled out.
    """
    cities = cities[:_CITIES_NAMED]
    # Saying "and elsewhere" for a stray report or two would tell that they exist.
    elsewhere = bool(cities and (~rows[col.CITY].isin([*cities, ""])).sum() >= minimum)
    # Themes are named from stories and a file's own columns may hold anything, so neither is ever spelled out.
    closed = {col.WEEKDAY: WEEKDAYS} | {name: each.classes for name, each in CIRCUMSTANCES.items()}
    columns = tuple(
        (name, tuple(filter(known.__contains__, filters.values_of(name)))) for name, known in closed.items()
    )
    narrower = any(name not in (*closed, col.CITY) for name, _ in filters.columns)
    narrower |= filters.ids is not None
    if not set(filters.categories) <= set(named):
        narrower, filters = True, replace(filters, categories=())
    spelled_out = replace(filters, columns=tuple(pair for pair in columns if pair[1]), ids=None, area=None)
    area = filters.area.name if filters.area else ""
    return Scope(tuple(cities), elsewhere, spelled_out, narrower, _period(rows, minimum), area)


def _period(rows: pd.DataFrame, minimum: int) -> Period | None:
    """The first and last dates are single reports', so neither month is used."""
    dates = rows[col.DATE].dropna().sort_values()
    if len(dates) < minimum:
        return None
    if len(dates) < _MINIMUMS_FOR_MONTHS * minimum:
        return Period(date(dates.iloc[0].year, 1, 1), date(dates.iloc[-1].year, 12, 31), in_months=False)
    first, last = (dates.iloc[at].date() for at in (max(minimum - 1, len(dates) // _ONE_STRAY_IN), -minimum))
    return Period(first.replace(day=1), _month_end(last), in_months=True)
