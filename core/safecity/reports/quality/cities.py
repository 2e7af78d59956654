"""A city for each report that came without one, and one spelling for each label."""

import re
from collections.abc import Mapping
from itertools import chain

import numpy as np
import pandas as pd
import scipy

from safecity.geography import directions, gazetteer
from safecity.geography.distances import (
    POINT,
    as_points,
    in_space,
    km_north_and_east,
    located,
    nearest_value,
)
from safecity.geography.naming import numbered
from safecity.reports import columns as col
from safecity.reports.place_names import is_address, is_no_name, name_keys, usual_spelling
from safecity.reports.tallies import look_up

CITY_RADIUS_KM = 30
FORMER_LABEL = "Around "
"""Version 0.1 called a city with no name "Around <place or point>", and stored edits under that label."""
_SUBURB_KM = 10
_OF_THE_BEST_VOTE, _OF_ALL_VOTES = 0.6, 0.3
"""How widely a part of an address must be shared to name its group."""
_GROUPS_IN_A_REGION = 3
_VARIED_ADDRESSES = 5


def tidy_labels(labels: "pd.Series[str]") -> "pd.Series[str]":
    """Give one spelling to labels that differ only in case, accents or spacing, and none for "N/A" and its kin."""
    labels = labels.str.strip()
    labels = labels.mask(is_no_name(labels), "")
    return usual_spelling(labels, name_keys(labels))


def fill_cities(table: pd.DataFrame, place_ids: "pd.Series[int]", parts: pd.DataFrame) -> pd.DataFrame:
    """Give each point without a city the one it lies in, or else group it with its neighbours into a new one."""
    points = located(table[[*POINT, col.CITY]].assign(place_id=place_ids))
    unnamed = points[col.CITY] == ""
    if not unnamed.any():
        return table
    cities = table[col.CITY].copy()
    lies_in = nearest_value(points[unnamed], points[~unnamed], col.CITY, _SUBURB_KM)
    cities[lies_in.index] = lies_in
    rest = points[unnamed].drop(lies_in.index)
    if not rest.empty:
        rest = rest.assign(group=_group_nearby(rest))
        names = _named_by_addresses(rest, parts)
        middles = rest.groupby("group")[POINT].median().drop(names.index)
        known = points.assign(**{col.CITY: cities.mask(cities == "", look_up(rest["group"], names))})
        names = pd.concat([names, _named_by_gazetteer(middles, known.groupby(col.CITY)[POINT].median())])
        cities[rest.index] = look_up(rest["group"], names)
        cities = tidy_labels(cities)
    return table.assign(**{col.CITY: cities})


def inferred_cities(table: pd.DataFrame, given: "pd.Series[str]") -> pd.DataFrame:
    """Give the middle of each city that no report is `given` by its file, by name, busiest first."""
    labelled = table.loc[~is_no_name(given.str.strip()), col.CITY]
    rows = located(table.loc[~table[col.CITY].isin(labelled), [col.CITY, *POINT]])
    return rows.groupby(col.CITY)[POINT].median().loc[rows[col.CITY].value_counts().index]


def name_cities(table: pd.DataFrame, given: "pd.Series[str]", named: Mapping[str, list[float]]) -> pd.DataFrame:
    """Give inferred cities the user's names. They match by position, since new rows may change an inferred name."""
    if not named:
        return table
    hers = pd.DataFrame(list(named.values()), list(named), POINT, float)
    meant = nearest_value(hers, inferred_cities(table, given).reset_index(), col.CITY, CITY_RADIUS_KM)
    names = pd.Series(dict(zip(meant, meant.index, strict=True)), dtype="str")
    return table.assign(**{col.CITY: look_up(table[col.CITY], names).fillna(table[col.CITY])})


def city_once_labelled(label: str, table: pd.DataFrame) -> str:
    """Find the city that a `FORMER_LABEL` stood for, by the point or the place in it; a blank if there is none."""
    around = label.removeprefix(FORMER_LABEL)
    if point := re.fullmatch(r"(-?\d+\.\d), (-?\d+\.\d)", around):
        cities = nearest_value(as_points((float(point[1]), float(point[2]))), located(table), col.CITY, CITY_RADIUS_KM)
    else:
        cities = table.loc[table[col.PLACE].str.contains(around, case=False, regex=False), col.CITY].mode()
    return str(next(iter(cities), ""))


def _group_nearby(points: pd.DataFrame) -> "pd.Series[int]":
    """Group points into cities. The busiest square left gathers all within its reach, so that towns never chain."""
    square = points.groupby([points[col.LATITUDE].round(1), points[col.LONGITUDE].round(1)]).ngroup()
    middles = in_space(points.groupby(square)[POINT].mean())
    tree = scipy.spatial.KDTree(middles)
    groups = np.full(len(middles), -1)
    for busiest in square.value_counts().index:
        if groups[busiest] < 0:
            near = np.array(tree.query_ball_point(middles[busiest], CITY_RADIUS_KM))
            groups[near[groups[near] < 0]] = busiest
    return pd.Series(groups[square], index=points.index)


def _named_by_addresses(points: pd.DataFrame, parts: pd.DataFrame) -> "pd.Series[str]":
    """Name the groups whose places share a part."""
    # Each point has one vote, so that a busy district does not name its whole city.
    points = points.assign(vote=1 / points.groupby(POINT)["group"].transform("size"))
    said = points[["group", "place_id", "vote"]].merge(parts[~parts["generic"]])
    said = said[~is_address(said["text"])]
    votes = said.groupby(["group", "key"], as_index=False).agg(
        vote=("vote", "sum"), position=("position", "mean"), text=("text", "first"), venue=("venue", "first")
    )
    shared = votes[
        (votes["vote"] >= _OF_THE_BEST_VOTE * votes.groupby("group")["vote"].transform("max"))
        & (votes["vote"] >= _OF_ALL_VOTES * look_up(votes["group"], points.groupby("group")["vote"].sum()))
    ]
    # A state or country is shared by several groups. Of what is left, a varied group's narrowest part is its city;
    # a group of a few addresses shares its streets too, so there the widest part is the better guess.
    by_key = shared.groupby("key")["vote"]
    own = (by_key.transform("size") < _GROUPS_IN_A_REGION) | (shared["vote"] > by_key.transform("sum") / 2)
    shared = shared[own & (shared["position"] >= 0.5) & ~shared["venue"]]
    varied = look_up(shared["group"], said.groupby("group")["place_id"].nunique()) >= _VARIED_ADDRESSES
    order = shared["position"].where(varied, -shared["position"]).sort_values(kind="stable").index
    return shared.loc[order].drop_duplicates("group").set_index("group")["text"]


def _named_by_gazetteer(middles: pd.DataFrame, known: pd.DataFrame) -> "pd.Series[str]":
    """Name each group after its town. If a `known` city far away has that name, it gets a longer one."""
    lying = dict(zip(known.index.str.casefold(), in_space(known), strict=True))
    names = []
    towns = [gazetteer.city_at(*middle) for middle in middles.to_numpy()]
    offsets = km_north_and_east(middles, as_points(*((town.latitude, town.longitude) for town in towns)))
    for town, middle, (north, east) in zip(towns, in_space(middles), offsets, strict=True):
        way = str(directions.Way(town.name, directions.roughly(north, east)))
        near = np.hypot(north, east) <= CITY_RADIUS_KM
        for name in chain([town.name], numbered(town.full_name)) if near else numbered(way):
            if np.linalg.norm(middle - lying.setdefault(name.casefold(), middle)) <= 2 * CITY_RADIUS_KM:
                names.append(name)
                break
    return pd.Series(names, middles.index, "str")
