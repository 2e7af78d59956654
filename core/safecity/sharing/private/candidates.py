"""The Map's places that a brief could show: the names that it may print for them, and where it may draw them.

A name is the user's own, one that she approved, or from the gazetteer or a street pack. Only reports that may count
towards a place have any say in its name or in where it is drawn: they are `public` here, each with its `person`.
"""

from collections.abc import Collection
from typing import NamedTuple

import pandas as pd

from safecity.analysis.places.atlas import Atlas
from safecity.analysis.places.cells import cells_of
from safecity.analysis.places.naming import agreeing
from safecity.analysis.places.place import Places
from safecity.corpus.sample_streets import invented_towns
from safecity.geography import gazetteer
from safecity.geography.directions import Way
from safecity.geography.distances import POINT, as_points, km_between
from safecity.geography.local_names import town_name
from safecity.geography.naming import landmarks_near, public_points, ways
from safecity.reports import columns as col
from safecity.reports.place_names import is_generic, name_keys
from safecity.reports.tallies import commonest
from safecity.sharing.summary import LANDMARK_METRES

RESOLUTION = 8
"""Cells about 900 m across. The next finer, 350 m, could point at one lane."""
_SAME_TOWN_KM = 5


class Named(NamedTuple):
    """A place's name. One such as "north of the station" also has its direction and origin, as `way`."""

    name: str
    way: Way | None = None


class PossiblePlace(NamedTuple):
    """A place of the Map that has the minimum of people, before any filter."""

    city: str
    on_the_map: str
    """Its name there, which may be no brief's to print."""
    typed: str
    """The reporters' words on which that name rests, if any."""
    givers: int
    """The people who gave those words, if they wait for approval."""
    names: list[Named]
    """What a brief may call it, best first. A place that has only a typed name has none."""
    cell: str = ""
    landmark: tuple[float, float] | None = None


def named_candidates(
    places: Places, public: pd.DataFrame, minimum: int, approved: Collection[str]
) -> dict[int, PossiblePlace]:
    """Give the places that have enough people, by label, with their names if those are hers or approved."""
    labels = places.among(public)
    labels = labels[~pd.DataFrame({"label": labels, "person": public["person"][labels.index]}).duplicated()]
    table = places.table.loc[labels.value_counts()[lambda people: people >= minimum].index]
    # "Bus stop" names no place, though it may describe one that the map locates.
    table = table[~is_generic(table["typed"]) | (table["own"] != "") | (places.grouping == "spots")]
    may_print = (table["own"] != "") | table["typed"].isin(list(approved))
    waiting = table["typed"][~may_print & (table["typed"] != "")]
    labels = labels[labels.isin(waiting.index)]
    givers = agreeing(public.loc[labels.index], labels, waiting).to_dict() if len(waiting) else {}
    return {
        label: PossiblePlace(city, name, typed, givers.get(label, 0), [Named(name)] * may)
        for label, city, name, typed, may in table[[col.CITY, "place", "typed"]].assign(may=may_print).itertuples()
    }


def spot_candidates(
    atlas: Atlas, public: pd.DataFrame, minimum: int, approved: Collection[str], is_invented: bool
) -> dict[int, PossiblePlace]:
    """Give the spots that have enough people, by label, each with a name, its cell and any landmark to draw it at."""
    places = atlas.spots
    if not (found := named_candidates(places, public, minimum, approved)):
        return {}
    labels = places.among(public)[lambda each: each.isin(list(found))]
    points = public.loc[labels.index, POINT]
    # A place that the user joined to another goes by that one's landmark.
    core = labels[~labels.index.isin(places.joined)]
    core = labels[labels.index.isin(core.index) | (labels.map(core.value_counts()).fillna(0) < minimum)]
    middles = points.loc[core.index].groupby(core).median().loc[list(found)]
    cells = commonest(pd.DataFrame({"label": labels, "cell": cells_of(points, RESOLUTION)}), "label", "cell")["cell"]
    landmarks = public_points(middles, atlas.streets, LANDMARK_METRES / 2000)
    drawn_at = dict(zip(landmarks.index, map(tuple, landmarks.to_numpy().tolist()), strict=True))

    table = places.table.loc[list(found)]
    may_print = pd.Series([bool(each.names) for each in found.values()], table.index)
    tells_the_way = (table["own"] != "") | ((table["place"] == table["typed"]) & ~is_generic(table["typed"]))
    origins = (
        points.groupby(labels).median().join(table["place"][may_print & tells_the_way].rename("name"), how="inner")
    )
    # Invented reports must not seem to be from near a real town.
    origins = pd.concat([origins, invented_towns()]) if is_invented else origins
    spots = table.assign(
        mostly_public=labels.value_counts()[table.index] > places.labels.value_counts()[table.index] / 2
    )
    names = _public_names(atlas, spots[~may_print], middles[~may_print], origins) if not may_print.all() else {}
    return {
        label: each._replace(names=each.names or names[label], cell=cells[label], landmark=drawn_at.get(label))
        for label, each in found.items()
    }


def _public_names(
    atlas: Atlas, spots: pd.DataFrame, middles: pd.DataFrame, origins: pd.DataFrame
) -> dict[int, list[Named]]:
    """List the landmarks near the `middles` of some spots, and then the ways to them, which may lead from `origins`.

    The Map's name comes first where it is a landmark's, a town's or a way that fits, and the spot is `mostly_public`.
    """
    on_the_map = set(zip(atlas.spots.table[col.CITY].tolist(), atlas.spots.table["place"].tolist(), strict=True))
    offered = [
        [*(Named(each.name) for each in near), *(Named(each.in_words, each) for each in rough_and_close)]
        for near, rough_and_close in zip(
            landmarks_near(middles, atlas.streets), ways(middles, atlas.streets, origins), strict=True
        )
    ]
    every_name = [*spots["place"], *(each.name for options in offered for each in options)]
    key_of = dict(zip(every_name, name_keys(pd.Series(every_name, dtype="str")).tolist(), strict=True))
    names = {}
    facts = spots[[col.CITY, "place", "mostly_public"]].itertuples()
    for (label, city, name, mostly_public), middle, options in zip(facts, middles.to_numpy(), offered, strict=True):
        same = [each for each in options if key_of[each.name] == key_of[name]]
        same = (same or [Named(town_name(name))] * _is_town_at(name, middle))[:1] if mostly_public else []
        # A landmark that names another of the Map's spots would mislead her.
        free = (each for each in options if each.way or each.name == name or (city, each.name) not in on_the_map)
        names[label] = [*(each if each.name == name else each._replace(name=name) for each in same), *free]
    return names


def _is_town_at(name: str, point: Collection[float]) -> bool:
    towns = [(town.latitude, town.longitude) for town in gazetteer.towns_called(name) if "," not in name]
    return bool(towns) and bool(
        (km_between(as_points(*towns), pd.DataFrame([point], None, POINT)) <= _SAME_TOWN_KM).any()
    )
