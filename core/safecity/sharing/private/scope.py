"""Which reports a brief covers and when they happened, said too coarsely to point at one of them."""

import calendar
from collections.abc import Mapping
from dataclasses import replace
from datetime import date

import numpy as np
import shapely

from safecity.analysis.filters import Filters
from safecity.errors import SafeCityError
from safecity.geography.areas import Area
from safecity.geography.distances import KM_A_DEGREE
from safecity.messages import msg, without_controls
from safecity.reports import columns as col
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.clock import WEEKDAYS
from safecity.sharing.contents import TypedName
from safecity.sharing.private.noise import Tally
from safecity.sharing.summary import CATEGORY, TIME, Period, Scope, Trait

_CITIES_NAMED = 3
_MOST_CITIES = 30
_MINIMUMS_FOR_MONTHS = 6
_ONE_STRAY_IN = 50
_NARROWEST_KM = 0.5


def whole_months(filters: Filters) -> Filters:
    """Widen a filter's dates to their months, since a filter for one day would date every report in the brief."""
    since, until = filters.since, filters.until
    return replace(filters, since=since and since.replace(day=1), until=until and _month_end(until))


def _month_end(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


def is_wide_enough(area: Area) -> bool:
    """Tell whether an area is too wide to tie its reports to a lane or a building."""
    km_a_degree = KM_A_DEGREE * np.array([np.cos(np.radians(area.outline.centroid.y)), 1])
    return (
        not shapely.transform(area.outline, lambda corners: corners * km_a_degree).buffer(-_NARROWEST_KM / 2).is_empty
    )


def check_area(area: Area) -> None:
    """Raise `SafeCityError` for an area that is too small for a brief."""
    if not is_wide_enough(area):
        raise SafeCityError(
            msg("This area is under 500 m wide, so its brief could point at one lane. Choose a wider one.")
        )


def named_cities(tally: Tally, is_public: Mapping[str, bool]) -> tuple[list[str], list[TypedName]]:
    """List the cities that may be named, largest first, and the large ones whose names wait for approval."""
    codes, names = tally.rows[col.CITY].factorize()
    members = {str(city): codes == at for at, city in enumerate(names.tolist()) if city in is_public}
    large = sorted((city for city in members if tally.shown(members[city])), key=lambda city: tally.rank(members[city]))
    waiting = [TypedName(city, "city", tally.size(members[city])) for city in large[:_CITIES_NAMED]]
    named = [city for city in large[:_MOST_CITIES] if is_public[city]]
    return named, [each for each in waiting if not is_public[each.name]]


def scope_of(tally: Tally, filters: Filters, cities: list[str], categories: Mapping[str, Trait]) -> Scope:
    """Work out what may be said of the reports' ground, filters and period.

    Only the given `cities` and `categories` may be spelled out.
    """
    cities = cities[:_CITIES_NAMED]
    # Themes are named from stories and a file's own columns may hold anything, so neither is ever spelled out.
    closed = {col.WEEKDAY: WEEKDAYS} | {name: each.classes for name, each in CIRCUMSTANCES.items()}
    limits = [
        [Trait(name, each) for each in filters.values_of(name) if each in known] for name, known in closed.items()
    ]
    may_name = set(filters.categories) <= set(categories)
    limits += [
        [categories[name] for name in filters.categories if may_name],
        [Trait(TIME, each) for each in filters.times],
    ]
    # "Other" tells a reader nothing.
    limits = [own for own in limits if all(each.value != "other" or each.aspect == CATEGORY for each in own)]
    has_others = any(name in CIRCUMSTANCES and "other" in values for name, values in filters.columns)
    has_others |= any(name not in (*closed, col.CITY) for name, _ in filters.columns) or filters.ids is not None
    return Scope(
        ground=tuple(map(without_controls, [filters.area.name] if filters.area else cities)),
        is_whole_ground=bool(filters.area or filters.values_of(col.CITY)),
        # Saying "and elsewhere" for a stray report or two would tell that they exist.
        elsewhere=bool(cities and not filters.area and tally.shown(~tally.rows[col.CITY].isin([*cities, ""]))),
        is_area=bool(filters.area),
        limits=tuple(map(tuple, filter(None, limits))),
        since=filters.since,
        until=filters.until,
        narrower=has_others or not may_name,
        period=_period(tally),
    )


def _period(tally: Tally) -> Period | None:
    """Give the period of most reports. A few are left off each end, so that neither end dates one report."""
    dated = tally.rows[col.DATE].notna()
    if not (about := tally.shown(dated)):
        return None
    dates = np.sort(tally.rows[col.DATE].to_numpy("datetime64[D]")[dated]).tolist()
    early, late = (tally.minimum - 1 + tally.draw(dated, 3, end) for end in ("first", "last"))
    most = (len(dates) - 1) // 4
    first = dates[min(max(early, len(dates) // _ONE_STRAY_IN), most)]
    last = dates[-1 - min(late, most)]
    if about < _MINIMUMS_FOR_MONTHS * tally.minimum:
        return Period(date(first.year, 1, 1), date(last.year, 12, 31), in_months=False)
    return Period(first.replace(day=1), _month_end(last), in_months=True)
