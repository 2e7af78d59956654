"""Which of the Map's places a brief may show, under what name, and where.

Only reports that may count towards a place have any say in its name or in where it is drawn.
"""

import hashlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import shapely

from safecity.analysis.places.atlas import Atlas
from safecity.analysis.places.cells import cells_of
from safecity.analysis.places.naming import agreeing
from safecity.analysis.places.place import Places
from safecity.analysis.shares import Flags
from safecity.geography.areas import Area
from safecity.geography.distances import POINT, circle, located, nearest_value
from safecity.geography.local_names import town_name
from safecity.geography.naming import public_points
from safecity.geography.streets.landmarks import names_of
from safecity.geography.streets.schema import NEIGHBOURHOOD
from safecity.messages import Message, without_controls
from safecity.reports import columns as col
from safecity.reports.place_names import is_generic
from safecity.reports.tallies import commonest
from safecity.sharing.contents import MOST_PLACES
from safecity.sharing.private.names import Named, TypedName, is_hers, origins_among, spot_names
from safecity.sharing.private.noise import Tally
from safecity.sharing.public.map import LANDMARK_METRES
from safecity.sharing.summary import Group, Place

RESOLUTION = 8
"""Cells about 900 m across. The next finer, 350 m, could point at one lane."""
MAX_SHOWN = 150
_ENOUGH_PLACES = 5
_BURST_DAYS = 2
_NEIGHBOURHOOD_KM = 1
_DAY_STEPS = (0, 20, 50, 100, 200, 500, 1000)
"""Days are given so coarsely that they are no second count of a place."""


@dataclass(frozen=True, eq=False)
class PlacePool:
    """What a brief's places are chosen from."""

    atlas: Atlas
    public: pd.DataFrame
    """All of the dataset's reports that may count towards a place."""
    rows: pd.DataFrame
    """Those of them that the brief covers."""
    people: "pd.Series[int]"
    wards: Sequence[Area]
    approved: Collection[str]


@dataclass(frozen=True, eq=False)
class FoundPlaces:
    """The places of a brief, in order, with what lies behind them."""

    places: list[Place]
    on_the_map: Places
    public_labels: "pd.Series[int]"
    """The label there of each covered report that may count towards a place, shown or not."""
    at: dict[str, Flags] = field(default_factory=dict)
    """By key, the covered reports at each."""
    labels: dict[str, int] = field(default_factory=dict)
    """By key, the label in `on_the_map` of each that has one."""
    unapproved: list[TypedName] = field(default_factory=list)
    """The typed names under which the Map has the first of them."""

    def at_any(self, places: Sequence[Place], tally: Tally) -> Flags:
        """Flag the reports at some of the places."""
        return np.any([~tally.everyone, *(self.at[place.key] for place in places)], axis=0)


def find_places(tally: Tally, pool: PlacePool, cities: Collection[str]) -> FoundPlaces:
    """Choose a brief's places. `cities` are those that may be named.

    Where few reach the minimum, wards or neighbourhoods gather the rest. Failing all of those, cities stand in.
    """
    atlas, several = pool.atlas, cities if len(cities) > 1 else []
    for grouping in dict.fromkeys([atlas.usual_grouping, "spots", "names"]):
        found = _of_the_map(tally, pool, atlas.places(grouping), several)
        if found.places or found.unapproved:
            break
    groups = list(_areas(tally, pool, found)) if len(found.places) < _ENOUGH_PLACES else []
    if not (found.places or groups):
        public = tally.among(pool.rows.index)
        for city in several:
            members = public & (tally.rows[col.CITY] == city).to_numpy()
            name = atlas.edits.brief_names.get(f"city:{city}") or town_name(city)
            groups += _counted(tally, Place(f"city:{city}", _printable(name), 0), members)
    groups.sort(key=lambda pair: tally.rank(pair[1]))
    at = found.at | {place.key: members for place, members in groups}
    return replace(found, places=[*found.places, *(place for place, _ in groups)], at=at)


def in_ward(tally: Tally, pool: PlacePool, ward: Area, members: Flags | bool = True) -> list[tuple[Place, Flags]]:
    """Count one of her areas as a place, if enough of some reports lie in it."""
    inside = tally.among(pool.rows.index[ward.holds(pool.rows)]) & members
    largest = max(shapely.get_parts(ward.outline), key=lambda part: part.area)
    corners = shapely.get_coordinates(largest.simplify(1e-4).exterior)[:, ::-1]
    outline = tuple(map(tuple, corners.tolist()))
    return _counted(
        tally, Place(_key("ward", ward.name), without_controls(ward.name), 0, Group.AREA, outline=outline), inside
    )


def _printable(name: str) -> str:
    """Remove control codes from a name. A clean message is kept, so that it is printed in the brief's language."""
    return name if isinstance(name, Message) and name == without_controls(name) else without_controls(name)


def _key(*names: str) -> str:
    return hashlib.sha256(repr(names).encode()).hexdigest()[:6]


def _counted(tally: Tally, place: Place, members: Flags) -> list[tuple[Place, Flags]]:
    return [(replace(place, reports=reports), members)] if (reports := tally.shown(members)) else []


def _with_enough(pool: PlacePool, labels: "pd.Series[int]", minimum: int) -> pd.Index:
    """List the places that have the minimum of people, largest first."""
    people = pool.people[labels.index].groupby(labels).nunique().sort_values(ascending=False)
    return people.index[people >= minimum]


def _of_the_map(tally: Tally, pool: PlacePool, places: Places, cities: Collection[str]) -> FoundPlaces:
    labels = places.among(pool.rows)
    table = places.table.loc[_with_enough(pool, labels, tally.minimum)]
    # "Bus stop" names no place, though it may describe one that the map locates.
    table = table[~is_generic(table["typed"]) | (table["own"] != "") | (places.grouping == "spots")].head(2 * MAX_SHOWN)
    codes = labels.reindex(tally.rows.index).to_numpy(float)
    days = tally.rows[col.DAY].to_numpy("datetime64[D]")
    at = {label: members for label in table.index if tally.shown(members := codes == label)}
    bursts = {label: _is_burst(tally, members, days) for label, members in at.items()}
    table = table.loc[sorted(at, key=lambda label: (bursts[label], tally.rank(at[label])))[:MAX_SHOWN]]
    if table.empty:
        return FoundPlaces([], places, labels)

    names, drawn = _names_and_shapes(pool, places, table, tally.minimum)
    found = FoundPlaces([], places, labels, unapproved=_typed_names(pool, places, table.head(MOST_PLACES), names))
    for label, city, map_name in zip(table.index, table[col.CITY], table["place"], strict=True):
        if not names[label].name:
            continue
        key, members, (name, way) = _key(city, map_name), at[label], names[label]
        cell, landmark = drawn.get(label, ("", None))
        separate = len(np.unique(days[members & ~np.isnat(days)])) - tally.draw(members, 5, "days")
        place = Place(
            key,
            _printable(name),
            tally.about(members),
            Group.BURST if bursts[label] else Group.STEADY,
            without_controls(city) * (city in cities),
            way and way._replace(origin=_printable(way.origin)),
            cell,
            landmark,
            days_at_least=max(step for step in _DAY_STEPS if step <= max(min(separate, tally.about(members)), 0)),
        )
        found.places.append(place)
        found.at[key], found.labels[key] = members, label
    return found


def _is_burst(tally: Tally, members: Flags, days: np.ndarray) -> bool:
    distinct, sizes = np.unique(days[members & ~np.isnat(days)], return_counts=True)
    busiest = members & np.isin(days, distinct[np.argsort(-sizes, kind="stable")[:_BURST_DAYS]])
    return bool(tally.shown(busiest)) and 2 * tally.size(busiest) > tally.size(members)


def _names_and_shapes(
    pool: PlacePool, places: Places, table: pd.DataFrame, minimum: int
) -> tuple[dict[int, Named], dict[int, tuple[str, tuple[float, float] | None]]]:
    """Name each place, with "" for one that has only a typed name. Give each spot its cell and its landmark."""
    everywhere, hers = places.among(pool.public), is_hers(table, pool.approved)
    names = {label: Named(name) for label, name in zip(table.index, table["place"].where(hers, ""), strict=True)}
    if places.grouping != "spots":
        return names, {}
    labels = everywhere[everywhere.isin(table.index)]
    members = pool.public.loc[labels.index]
    # A place that the user joined to another goes by that one's landmark.
    core = labels[~labels.index.isin(places.joined)]
    core = labels[labels.index.isin(core.index) | (labels.map(core.value_counts()).fillna(0) < minimum)]
    middles = members.loc[core.index, POINT].groupby(core).median().loc[table.index]
    if not hers.all():
        known = pool.public.loc[everywhere.index, POINT].groupby(everywhere).median()
        known = known.loc[_with_enough(pool, everywhere, minimum)].dropna()
        origins = origins_among(places.table[is_hers(places.table, pool.approved)], known)
        mostly_public = labels.value_counts()[table.index] > places.labels.value_counts()[table.index] / 2
        wanting = table.assign(mostly_public=mostly_public, listed=np.arange(len(table)) < MOST_PLACES)[~hers]
        names |= zip(wanting.index, spot_names(pool.atlas, wanting, middles[~hers], origins), strict=True)
    cells = commonest(pd.DataFrame({"label": labels, "cell": cells_of(members, RESOLUTION)}), "label", "cell")["cell"]
    landmarks = public_points(middles, pool.atlas.streets, LANDMARK_METRES / 2000)
    points = dict(zip(landmarks.index, map(tuple, landmarks.to_numpy().tolist()), strict=True))
    return names, {label: (cells[label], points.get(label)) for label in table.index}


def _typed_names(pool: PlacePool, places: Places, first: pd.DataFrame, names: dict[int, Named]) -> list[TypedName]:
    waiting = first[(first["typed"] != "") & (first["place"] != [names[label].name for label in first.index])]
    if waiting.empty:
        return []
    labels = places.among(pool.public)[lambda each: each.isin(waiting.index)]
    labels = labels[~pd.DataFrame({"label": labels, "person": pool.people[labels.index]}).duplicated()]
    givers = agreeing(pool.public.loc[labels.index], labels, waiting["typed"])
    typed = zip(waiting.index, waiting["typed"], strict=True)
    return [TypedName(name, "place", givers[label], names[label].name) for label, name in typed]


def _areas(tally: Tally, pool: PlacePool, found: FoundPlaces) -> Iterator[tuple[Place, Flags]]:
    """Gather the reports that are at no shown place into her wards, or else the street pack's neighbourhoods."""
    at_places = found.at_any(found.places, tally)
    left = ~at_places
    for ward in pool.wards:
        for place, members in in_ward(tally, pool, ward, left):
            left = left & ~members
            yield replace(place, is_remainder=bool(ward.holds(tally.rows[at_places]).any())), members
    points = located(pool.rows)
    landmarks = pool.atlas.streets.landmarks(points)
    middles = landmarks[landmarks["kind"] == NEIGHBOURHOOD].drop_duplicates("name")
    nearest = nearest_value(points, middles, "name", _NEIGHBOURHOOD_KM)
    middles = middles[middles["name"].isin(nearest)]
    for name, (latitude, longitude) in zip(names_of(middles), middles[POINT].to_numpy(), strict=True):
        inside = tally.among(nearest.index[nearest == name])
        corners = circle((latitude, longitude), _NEIGHBOURHOOD_KM, 24)
        place = Place(_key("neighbourhood", name), name, 0, Group.AREA, outline=tuple(map(tuple, corners.tolist())))
        yield from _counted(tally, replace(place, is_remainder=bool((inside & at_places).any())), inside & left)
