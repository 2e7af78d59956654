"""What a brief says of a listed place beside its count: its period, and what and when is usual there.

All of it is in words. A second count of the same reports would add to what the first tells of any one of them.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from safecity.analysis.places.periods import newest_date, silent_since
from safecity.reports import columns as col
from safecity.reports.clock import DAYPARTS
from safecity.reports.private_incidents import PRIVATE_CLASSES
from safecity.sharing.private.noise import Flags, Tally
from safecity.sharing.private.places import FoundPlaces, Ground
from safecity.sharing.private.traits import Counted
from safecity.sharing.summary import CATEGORY, TIME, WEEKDAY, Group, Place, Trait, Usual

_STRETCH, _STARTS = 4, range(1, 24, 2)
"""Hours are given in fixed stretches, since one report can move the fullest stretch by an hour."""
_OF_A_HOME = (*PRIVATE_CLASSES.values(), "in_a_home", "partner", "neighbour", "child")
_OFTEN = 0.4
"""The share of a place's timed reports that a stretch must hold to be named."""


def with_facts(
    tally: Tally, ground: Ground, found: FoundPlaces, listed: list[Place], counted: list[Counted]
) -> list[Place]:
    """Add their facts to the listed places."""
    of_places = [each for each in counted if may_stand_at_a_place(each.figure.trait)]
    has_times = any(each.figure.trait.kind == TIME for each in counted)
    quiet, described = _quiet(tally, ground, found, listed), []
    for place in listed:
        here = found.at[place.key]
        common = [each for each in of_places if tally.shown(each.members & here)]
        described.append(
            replace(
                place,
                years=_years(tally, here),
                is_quiet=place.key in quiet,
                category=_usual_category(tally, here, common),
                # The hour of a workshop says nothing of when to patrol.
                time=_usual_time(tally, here) if has_times and place.group != Group.BURST else None,
                traits=tuple(each.figure.trait for each in common),
            )
        )
    return described


def may_stand_at_a_place(trait: Trait) -> bool:
    """Tell whether a trait may be said of a place. What could lead to someone's home never is."""
    return trait.kind not in (TIME, WEEKDAY) and trait.value not in _OF_A_HOME


def is_mostly(tally: Tally, members: Flags, here: Flags) -> bool:
    """Tell whether most reports at a place have a trait. Of a small place, that would say too much of each."""
    return tally.about(here) >= 2 * tally.minimum and tally.is_most(members, here)


def _years(tally: Tally, here: Flags) -> tuple[int, int] | None:
    """The earliest and latest dates are single reports', so one to three are left off each end."""
    dated = here & tally.rows[col.DATE].notna().to_numpy()
    if tally.size(dated) < tally.minimum:
        return None
    years = np.sort(tally.rows[col.DATE].dt.year.to_numpy()[dated])
    first, last = (min(1 + tally.draw(here, 3, end), (len(years) - 1) // 4) for end in ("first", "last"))
    return int(years[first]), int(years[-1 - last])


def _quiet(tally: Tally, ground: Ground, found: FoundPlaces, listed: list[Place]) -> set[str]:
    """List the places with few or no recent reports, whatever the filters.

    A place's newest report is left out half the time, or one report after a long silence would always show.
    """
    labels, keys = found.on_the_map.among(ground.public), []
    for place in listed:
        label = found.labels.get(place.key)
        own = tally.rows.index[found.at[place.key]] if label is None else labels.index[labels == label]
        newest_first = ground.public.loc[own, col.DAY].sort_values(ascending=False).index
        keys.append(pd.Series(place.key, newest_first[tally.draw(found.at[place.key], 2, "quiet") :]))
    if not keys:
        return set()
    silent = silent_since(ground.public[[col.DAY]], pd.concat(keys), newest_date(ground.atlas.counted))
    return set(silent.dropna().index)


def _usual_category(tally: Tally, here: Flags, common: list[Counted]) -> Usual | None:
    acts = [each for each in common if each.figure.trait.kind == CATEGORY and each.figure.is_leading]
    if not (acts := [each for each in acts if each.figure.is_act]):
        return None
    first = min(acts, key=lambda each: tally.rank(each.members & here))
    return Usual(first.figure.trait, is_mostly(tally, first.members, here), first.figure.is_predicted)


def _usual_time(tally: Tally, here: Flags) -> Usual | None:
    """Name the fullest stretch of the clock if it holds enough, or else the part of the day that holds most."""
    rows = tally.rows
    trusted, hours = here & ~rows[col.DOUBTED_TIME].to_numpy(), rows[col.HOUR].to_numpy(float, na_value=np.nan)
    # A doubted clock speaks for no hour but still counts, or the hours left would seem fuller than they are.
    timed = here & (rows[col.DAYPART].ne("") | rows[col.DOUBTED_TIME]).to_numpy()
    stretches = {start: trusted & ((hours - start) % 24 < _STRETCH) for start in _STARTS}
    start = min(stretches, key=lambda each: tally.rank(stretches[each]))
    fullest = stretches[start]
    if tally.shown(fullest) and tally.size(fullest) >= _OFTEN * tally.size(timed):
        return Usual(Trait(TIME, ""), is_mostly(tally, fullest, here), hours=(start, (start + _STRETCH) % 24))
    for daypart in DAYPARTS:
        if tally.is_most(members := trusted & (rows[col.DAYPART] == daypart).to_numpy(), timed):
            return Usual(Trait(TIME, daypart), is_mostly(tally, members, here))
    return None
