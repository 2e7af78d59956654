"""Names for points that owe nothing to any report: a public landmark, else the way from a town or neighbourhood."""

from collections.abc import Iterator
from itertools import count

import numpy as np
import pandas as pd

from safecity.geography import gazetteer
from safecity.geography.directions import LARGE_CITY_PEOPLE, Way, closely, end_of, roughly
from safecity.geography.distances import POINT, km_between, km_north_and_east, nearest_value
from safecity.geography.local_names import town_name, with_note
from safecity.geography.streets.landmarks import Landmark, names_near, names_of
from safecity.geography.streets.packs import Streets
from safecity.geography.streets.schema import NEIGHBOURHOOD, STREET
from safecity.messages import Message

_RIVAL_KM = 10


def landmarks_near(points: pd.DataFrame, streets: Streets) -> list[list[Landmark]]:
    """List the public landmarks that could name each point, best first; none where no pack has its streets."""
    return names_near(points, streets.landmarks(points))


def descriptions(points: pd.DataFrame, streets: Streets) -> list[list[Message]]:
    """Give the `ways` to each point in words."""
    return [[way.in_words for way in pair] for pair in ways(points, streets)]


def ways(points: pd.DataFrame, streets: Streets, well_known: pd.DataFrame | None = None) -> list[list[Way]]:
    """Say where each point lies, roughly and then more closely.

    That is from the nearest town, neighbourhood or `well_known` place, which has a `name` and a point.
    """
    if points.empty:
        return []
    points = points[POINT].reset_index(drop=True)
    landmarks = streets.landmarks(points)
    towns = gazetteer.nearest_towns(points)
    origins = towns.assign(
        origin_type=np.where(towns.pop("population") >= LARGE_CITY_PEOPLE, "large city", "town"), name=town_names(towns)
    )
    neighbourhoods = landmarks[landmarks["kind"] == NEIGHBOURHOOD]
    for rivals, origin_type in ((neighbourhoods.assign(name=names_of(neighbourhoods)), "town"), (well_known, "spot")):
        if rivals is not None and len(rivals):
            rivals = rivals[["name", *POINT]].reset_index(drop=True).assign(origin_type=origin_type)
            nearest = nearest_value(points, rivals.assign(row=rivals.index), "row", _RIVAL_KM)
            rivals = rivals.loc[nearest.to_numpy(int)].set_axis(nearest.index).reindex(points.index)
            nearer = pd.Series(km_between(points, rivals) < km_between(points, origins))
            origins = pd.concat([origins[~nearer], rivals[nearer]]).sort_index()
    offsets = km_north_and_east(points, origins).tolist()
    found = []
    for offset, (name, origin_type, latitude, longitude) in zip(
        offsets, origins[["name", "origin_type", *POINT]].itertuples(index=False), strict=True
    ):
        # Her own name for a place suits her in any letters.
        end = None if origin_type == "spot" else end_of((latitude, longitude), *offset)
        found.append([Way(name, legs(*offset), origin_type, end) for legs in (roughly, closely)])
    return found


def town_names(towns: pd.DataFrame) -> pd.Series:
    """Give the names of some of the gazetteer's towns as messages."""
    points = map(tuple, towns[POINT].to_numpy().tolist())
    return pd.Series(list(map(town_name, towns["name"], points)), towns.index, object)


def public_points(points: pd.DataFrame, streets: Streets, reach_km: float) -> pd.DataFrame:
    """Move each point to the nearest public landmark within reach, such as a station; leave out those with none."""
    landmarks = streets.landmarks(points)
    landmarks = landmarks[~landmarks["kind"].isin([STREET, NEIGHBOURHOOD])].reset_index(drop=True)
    nearest = nearest_value(points, landmarks.assign(row=landmarks.index), "row", reach_km)
    return landmarks.loc[nearest.to_numpy(int), POINT].set_axis(nearest.index)


def numbered(name: str) -> Iterator[str]:
    """Yield a name, and then without end the same with a number, for when nothing better tells two places apart."""
    yield name
    yield from (with_note(name, str(number)) for number in count(2))
