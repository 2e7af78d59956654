"""Names that a brief may print: the user's own, those she approved, and those of the gazetteer or a street pack."""

from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

import pandas as pd

from safecity.analysis.places.atlas import Atlas
from safecity.geography import gazetteer
from safecity.geography.directions import Way
from safecity.geography.distances import POINT, as_points, km_between
from safecity.geography.local_names import town_name
from safecity.geography.naming import landmarks_near, numbered, ways
from safecity.reports import columns as col
from safecity.reports.place_names import is_generic, name_keys

_SAME_TOWN_KM = 5


class TypedName(NamedTuple):
    """A name that reporters may have typed, which waits for the user's approval."""

    name: str
    of: str
    """One of place, city, category and answer."""
    people: int
    """How many gave it."""
    instead: str = ""
    """What is printed meanwhile."""


class Named(NamedTuple):
    """A name, and the way that it tells if it tells one."""

    name: str
    way: Way | None = None


def is_public_city(city: str, atlas: Atlas, approved: Collection[str]) -> bool:
    """Tell whether a city's name is hers, approved, or a town's."""
    return city in approved or city in atlas.edits.city_names or bool(gazetteer.towns_called(city))


def is_hers(places: pd.DataFrame, approved: Collection[str]) -> "pd.Series[bool]":
    """Tell which of the Map's places bear a name that the user gave or approved."""
    return (places["own"] != "") | places["typed"].isin(list(approved))


def spot_names(atlas: Atlas, spots: pd.DataFrame, middles: pd.DataFrame, origins: pd.DataFrame) -> list[Named]:
    """Name spots that the user has not, from the `middles` of their public reports. Ways may lead from `origins`.

    The Map's name stands where it is a landmark's, a town's or a way that fits, and the spot is `mostly_public`.
    """
    on_the_map = set(zip(atlas.spots.table[col.CITY], atlas.spots.table["place"], strict=True))
    offered = [
        [*(Named(each.name) for each in near), Named(rough.in_words, rough), Named(close.in_words, close)]
        for near, (rough, close) in zip(
            landmarks_near(middles, atlas.streets), ways(middles, atlas.streets, origins), strict=True
        )
    ]
    every_name = [*spots["place"], *(each.name for options in offered for each in options)]
    key_of = dict(zip(every_name, name_keys(pd.Series(every_name, dtype="str")), strict=True))
    found, in_brief = [], set()
    facts = spots[[col.CITY, "place", "mostly_public", "listed"]].itertuples()
    for (label, city, name, mostly_public, listed), options in zip(facts, offered, strict=True):
        same, closest = [each for each in options if key_of[each.name] == key_of[name]], options[-1]
        is_town = mostly_public and not same and listed and _is_town_at(name, middles.loc[[label]])
        if mostly_public and (same or is_town) and (city, name) not in in_brief:
            known = same[0] if same else Named(town_name(name))
            found.append(known if known.name == name else known._replace(name=name))
        else:
            on_the_map.discard((city, name))
            # A landmark that names another of the Map's spots would mislead her. A way only has to be new in the brief.
            free = (each for each in options[:-1] if each.way or (city, each.name) not in on_the_map)
            others = chain(free, (Named(each, closest.way) for each in numbered(closest.name)))
            found.append(next(each for each in others if (city, each.name) not in in_brief))
        in_brief.add((city, found[-1].name))
    return found


def _is_town_at(name: str, point: pd.DataFrame) -> bool:
    towns = [(town.latitude, town.longitude) for town in gazetteer.towns_called(name) if "," not in name]
    return bool(towns) and bool((km_between(as_points(*towns), point) <= _SAME_TOWN_KM).any())


def origins_among(places: pd.DataFrame, middles: pd.DataFrame) -> pd.DataFrame:
    """Give the `name` and point of those of the user's places from which the way to others can be told."""
    tells = (places["own"] != "") | ((places["place"] == places["typed"]) & ~is_generic(places["typed"]))
    return middles[POINT].join(places.loc[tells, "place"].rename("name"), how="inner")
