"""What a brief says of a listed place beside its count: its period, and what and when is usual there.

All of it is in words. A second count of the same reports would add to what the first tells of any one of them.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.analysis.places.peaks import PEAK_HOURS, Peak, peaks_of
from safecity.analysis.places.periods import newest_date, silent_since
from safecity.analysis.places.place import Places
from safecity.analysis.shares import Flags
from safecity.reports import columns as col
from safecity.reports.clock import DAYPARTS
from safecity.reports.private_incidents import PRIVATE_CLASSES
from safecity.sharing.private.noise import Tally
from safecity.sharing.private.places import Site
from safecity.sharing.private.pool import Pool
from safecity.sharing.private.traits import Counted, leading_categories
from safecity.sharing.summary import TIME, WEEKDAY, Group, Trait, Usual

_STARTS = range(1, 24, 2)
"""Hours are given in fixed stretches, since one report can move the fullest stretch by an hour."""
_OF_A_HOME = (*PRIVATE_CLASSES.values(), "in_a_home", "partner", "neighbour", "child")
_MARGINS = 5
_LARGE = 6
"""In multiples of the minimum."""
_OFTEN = 0.4
"""The share of a place's reports that a stretch must hold to be named."""


def with_facts(tally: Tally, pool: Pool, places: Places, listed: list[Site], counted: list[Counted]) -> list[Site]:
    """Add their facts to the listed sites, which are among the Map's `places` or wider."""
    of_places = [each for each in counted if may_stand_at_a_place(each.figure.trait)]
    has_times = any(each.figure.trait.aspect == TIME for each in counted)
    rows = tally.rows
    doubted = tally.rows[col.DOUBTED_TIME].to_numpy()
    hours = np.where(doubted, np.nan, rows[col.HOUR].to_numpy(float, na_value=np.nan))
    dayparts = {each: (rows[col.DAYPART] == each).to_numpy() & ~doubted for each in DAYPARTS}
    years = rows[col.DATE].dt.year.to_numpy(float)
    quiet = _quiet(tally, pool, places, listed)

    def described(site: Site, peak: Peak) -> Site:
        place, here, _ = site
        common = [each for each in of_places if tally.shown(each.members & here)]
        place = replace(
            place,
            years=_years(tally, here, years),
            is_quiet=place.key in quiet,
            category=_usual_category(tally, here, common),
            # The hour of a workshop says nothing of when to patrol.
            time=_usual_time(tally, here, peak, hours, dayparts) if has_times and place.group != Group.BURST else None,
            traits=tuple(each.figure.trait for each in common),
        )
        return site._replace(place=place)

    return list(map(described, listed, peaks_of(rows, [here for _, here, _ in listed])))


def may_stand_at_a_place(trait: Trait) -> bool:
    """Tell whether a trait may be said of a place. What could lead to someone's home never is."""
    return trait.aspect not in (TIME, WEEKDAY) and {trait.value, trait.topic}.isdisjoint(_OF_A_HOME)


def is_mostly(tally: Tally, members: Flags, here: Flags) -> bool:
    """Tell whether most reports at a place have a trait, with a few to spare. How many is drawn by lot.

    Of a small place, it would say too much of each report.
    """
    part = members & here
    spare = tally.size(part) - tally.draw(part, _MARGINS, "margin")
    return tally.about(here) >= 2 * tally.minimum and 2 * spare > tally.size(here) and bool(tally.shown(part))


def _is_large(tally: Tally, here: Flags) -> bool:
    """Tell whether a place has enough reports to say "often" of it, so that one report seldom decides that."""
    return tally.about(here) >= _LARGE * tally.minimum


def _years(tally: Tally, here: Flags, every_year: NDArray[np.float64]) -> tuple[int, int] | None:
    """Give a place's first and last year, leaving up to three reports off each end so that neither dates one."""
    dated = here & ~np.isnan(every_year)
    if tally.size(dated) < tally.minimum:
        return None
    years = np.sort(every_year[dated])
    first, last = (min(1 + tally.draw(here, 3, end), (len(years) - 1) // 4) for end in ("first", "last"))
    return int(years[first]), int(years[-1 - last])


def _quiet(tally: Tally, pool: Pool, places: Places, listed: list[Site]) -> set[str]:
    """List the keys of the places with few or no recent reports, whatever the filters.

    A place's newest report is left out half the time, or one report after a long silence would always show.
    """
    days = pool.public[col.DAY].dropna().sort_values(ascending=False)
    labels = places.labels.reindex(days.index).to_numpy(float)
    positions = list[int]()
    keys = list[str]()
    for place, here, label in listed:
        is_there = days.index.isin(tally.rows.index[here]) if label is None else labels == label
        positions += (own := days.index[is_there][tally.draw(here, 2, "quiet") :].tolist())
        keys += [place.key] * len(own)
    if not keys:
        return set()
    return set(silent_since(days.to_frame(), pd.Series(keys, positions), newest_date(pool.rows)).dropna().index)


def _usual_category(tally: Tally, here: Flags, common: list[Counted]) -> Usual | None:
    acts = [each for each in leading_categories(common).values() if each.figure.is_act]
    most = [each for each in acts if is_mostly(tally, each.members, here)]
    if not (options := most or acts * _is_large(tally, here)):
        return None
    first = min(options, key=lambda each: tally.rank(each.members & here))
    return Usual(first.figure.trait, bool(most), first.figure.is_predicted)


def _usual_time(
    tally: Tally, here: Flags, peak: Peak, hours: NDArray[np.float64], dayparts: dict[str, Flags]
) -> Usual | None:
    """Name the Map's `peak`, rounded to a fixed stretch, if that holds enough; else its part of the day, if most."""
    if stretches := {at: here & ((hours - at) % 24 < PEAK_HOURS) for at in filter(peak.rounds_to, _STARTS)}:
        start = min(stretches, key=lambda each: tally.rank(stretches[each]))
        is_most = is_mostly(tally, stretches[start], here)
        if is_most or (_is_large(tally, here) and tally.about(stretches[start]) >= _OFTEN * tally.about(here)):
            return Usual(Trait(TIME, ""), is_most, hours=(start, (start + PEAK_HOURS) % 24))
    parts = filter(peak.fits, DAYPARTS)
    return next((Usual(Trait(TIME, each), True) for each in parts if is_mostly(tally, dayparts[each], here)), None)
