"""Which places one brief shows, in what order, and under which of their names."""

import hashlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd
import shapely

from safecity.analysis.places.place import Places
from safecity.analysis.shares import Flags
from safecity.geography.areas import Area
from safecity.geography.distances import POINT, circle, located, nearest_value
from safecity.geography.local_names import town_name
from safecity.geography.naming import numbered
from safecity.geography.streets.landmarks import names_of
from safecity.geography.streets.schema import NEIGHBOURHOOD
from safecity.messages import Message, without_controls
from safecity.reports import columns as col
from safecity.sharing.contents import MOST_PLACES, TypedName
from safecity.sharing.private.candidates import Named
from safecity.sharing.private.noise import Tally
from safecity.sharing.private.pool import Pool
from safecity.sharing.summary import Group, Place

MAX_SHOWN = 150
_ENOUGH_PLACES = 5
_BURST_DAYS = 2
_NEIGHBOURHOOD_KM = 1
_DAY_STEPS = (0, 20, 50, 100, 200, 500, 1000)
"""Days are given so coarsely that they are no second count of a place."""


class Site(NamedTuple):
    """A place with the reports behind it."""

    place: Place
    members: Flags
    label: int | None = None
    """Its label on the Map, unless it is a ward, a neighbourhood or a city."""


def find_sites(
    tally: Tally, pool: Pool, cities: Collection[str], wards: Iterable[Area]
) -> tuple[Places, list[Site], list[TypedName]]:
    """Choose a brief's places. Gives the Map's grouping, the sites in order, and the first ones' typed names.

    Where few reach the minimum, wards or neighbourhoods gather the rest. Failing all of those, the `cities` that may be
    named stand in.
    """
    several = cities if len(cities) > 1 else []
    is_public = tally.rows.index.isin(pool.public.index)
    for grouping in dict.fromkeys([pool.atlas.usual_grouping, "spots", "names"]):
        places = pool.atlas.places(grouping)
        sites, typed = _of_the_map(tally, pool, places, is_public, several)
        if sites or typed:
            break
    wider = list(_areas(tally, pool, wards, is_public, at_any(tally, sites))) if len(sites) < _ENOUGH_PLACES else []
    for city in several if not (sites or wider) else []:
        name = pool.atlas.edits.brief_names.get(f"city:{city}") or town_name(city)
        members = is_public & (tally.rows[col.CITY] == city).to_numpy()
        wider += _if_shown(tally, Place(f"city:{city}", _without_codes(name), 0), members)
    return places, sites + sorted(wider, key=lambda site: tally.rank(site.members)), typed


def at_any(tally: Tally, sites: Iterable[Site]) -> Flags:
    """Flag the reports at some sites."""
    return np.any([~tally.everyone, *(site.members for site in sites)], axis=0)


def in_ward(tally: Tally, ward: Area, members: Flags) -> list[Site]:
    """Count one of her areas as a place, if enough of some reports lie in it."""
    largest = max(shapely.get_parts(ward.outline), key=lambda part: part.area)
    corners = shapely.get_coordinates(largest.simplify(1e-4).exterior)[:, ::-1]
    place = _area("ward", ward.name, corners)
    return _if_shown(tally, place, np.asarray(ward.holds(tally.rows)) & members)


def _area(what: str, name: str, corners: np.ndarray) -> Place:
    return Place(_key(what, name), _without_codes(name), 0, Group.AREA, outline=tuple(map(tuple, corners.tolist())))


def _without_codes(name: str) -> str:
    """Remove control codes from a name. A clean message is kept, so that it is printed in the brief's language."""
    return name if isinstance(name, Message) and name == without_controls(name) else without_controls(name)


def _key(*names: str) -> str:
    return hashlib.sha256(repr(names).encode()).hexdigest()[:6]


def _if_shown(tally: Tally, place: Place, members: Flags) -> list[Site]:
    return [Site(replace(place, reports=reports), members)] if (reports := tally.shown(members)) else []


def _of_the_map(
    tally: Tally, pool: Pool, places: Places, is_public: Flags, cities: Collection[str]
) -> tuple[list[Site], list[TypedName]]:
    candidates = pool.spots if places.grouping == "spots" else pool.names
    labels = np.where(is_public, places.labels.reindex(tally.rows.index).to_numpy(float), np.nan)
    largest = [each for each in pd.Series(labels).value_counts().index.astype(int).tolist() if each in candidates]
    at = {label: members for label in largest[: 2 * MAX_SHOWN] if tally.shown(members := labels == label)}
    days = tally.rows[col.DAY].factorize(sort=True)[0]
    bursts = {label: _is_burst(tally, members, days) for label, members in at.items()}

    sites = list[Site]()
    typed = list[TypedName]()
    used = set[tuple[str, str]]()
    for rank, label in enumerate(sorted(at, key=lambda label: (bursts[label], tally.rank(at[label])))[:MAX_SHOWN]):
        own = candidates[label]
        members = at[label]
        again = (Named(name, last.way) for last in own.names[-1:] for name in numbered(last.name))
        name, way = next((each for each in chain(own.names, again) if (own.city, each.name) not in used), Named(""))
        used.add((own.city, name))
        if rank < MOST_PLACES and own.typed and own.on_the_map != name:
            typed.append(TypedName(own.typed, "place", own.givers, name))
        reports = tally.about(members)
        separate = min(len({*days[members].tolist()} - {-1}) - tally.draw(members, 5, "days"), reports)
        place = Place(
            _key(own.city, own.on_the_map),
            _without_codes(name),
            reports,
            Group.BURST if bursts[label] else Group.STEADY,
            without_controls(own.city) * (own.city in cities),
            way and way._replace(origin=_without_codes(way.origin)),
            own.cell,
            own.landmark,
            days_at_least=max(step for step in _DAY_STEPS if step <= max(separate, 0)),
        )
        if name:
            sites.append(Site(place, members, label))
    return sites, typed


def _is_burst(tally: Tally, members: Flags, days: np.ndarray) -> bool:
    """Tell whether most of a place's reports are from its two busiest days. `days` numbers them, with -1 for none."""
    distinct, sizes = np.unique(days[members & (days >= 0)], return_counts=True)
    busiest = members & (days == distinct[np.argsort(-sizes, kind="stable")[:_BURST_DAYS], None]).any(axis=0)
    return 2 * tally.size(busiest) > tally.size(members) and bool(tally.shown(busiest))


def _areas(tally: Tally, pool: Pool, wards: Iterable[Area], is_public: Flags, at_places: Flags) -> Iterator[Site]:
    """Gather the reports that are at no shown place into her wards, or else the street pack's neighbourhoods."""
    left = is_public & ~at_places
    for ward in wards:
        for place, members, _ in in_ward(tally, ward, left):
            left = left & ~members
            yield Site(replace(place, is_remainder=bool(ward.holds(tally.rows[at_places]).any())), members)
    if not pool.atlas.streets:
        return
    points = located(tally.rows.loc[is_public, POINT])
    landmarks = pool.atlas.streets.landmarks(points)
    middles = landmarks[landmarks["kind"] == NEIGHBOURHOOD].drop_duplicates("name")
    nearest = nearest_value(points, middles, "name", _NEIGHBOURHOOD_KM)
    middles = middles[middles["name"].isin(nearest)]
    for name, (latitude, longitude) in zip(names_of(middles), middles[POINT].to_numpy(), strict=True):
        inside = tally.rows.index.isin(nearest.index[nearest == name])
        place = _area("neighbourhood", name, circle((latitude, longitude), _NEIGHBOURHOOD_KM, 24))
        yield from _if_shown(tally, replace(place, is_remainder=bool((inside & at_places).any())), inside & left)
