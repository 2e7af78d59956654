"""The public landmarks of a pack, and the one that a local would call a spot after."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import scipy  # its parts are slow to import, and do so only when first used
from numpy.typing import NDArray

from safecity.geography.distances import POINT, in_space
from safecity.geography.local_names import as_name, map_name
from safecity.geography.public_names import is_public, is_public_town
from safecity.geography.streets.schema import LANDMARK_TYPES, NEIGHBOURHOOD, STATION, STOP, STREET
from safecity.geography.streets.tiles import VectorTile, to_degrees
from safecity.messages import Message, msg

COLUMNS = {"name": "str", "other_names": "str", "kind": "str", "by_language": "str", **dict.fromkeys(POINT, "float64")}
"""Of a table of landmarks. Other names are joined by line breaks, and those by language are JSON.
A street has a row about every 40 m."""
_STREET_STEP = 1e-6
"""That is 40 m at the equator, on a web map that is 1 wide."""
_MAX_STEPS = 100
_CROSSING_M = 35
_HEAD_START_M = 100
"""Added to every distance, so that the larger of two landmarks wins when both are close."""
_SAYS_WHAT_IT_IS = re.compile(
    r"(?i)\b(?:station|stn|termin\w+|junction|metro|stop|stand|stage|depot|ferry|jetty|pier|gare|estaci[oó]n|stazione)\b"
    "|bahnhof|स्टेशन|स्थानक|محطة|موقف"
)


class Landmark(NamedTuple):
    """A public landmark, as a spot would be called after it."""

    name: Message
    kind: str
    """A key of `schema.LANDMARK_TYPES`."""


def landmarks_in(tile: VectorTile) -> pd.DataFrame:
    """List the public landmarks of one tile."""
    described: list[tuple[str, str, str, str]] = []
    points, owners = [], []
    for kind, each in LANDMARK_TYPES.items():
        features = [found for found in tile.features(each.match, named=True) if _may_name(kind, found.names)]
        parts = [(found, part) for found in features for part in found.parts[: None if kind == STREET else 1]]
        # A junction is a point that has its road's class, and may be called after a house.
        parts = [(found, part) for found, part in parts if kind != STREET or len(part) > 1]
        if parts:
            corners = tile.on_map(each.match.layer, [corner for _, part in parts for corner in part])
            owner = np.repeat(np.arange(len(parts)), [len(part) for _, part in parts])
            corners, owner = _along(corners, owner) if kind == STREET else (corners, owner)
            points.append(corners)
            owners.append(len(described) + owner)
            described += [
                (found.names[0], "\n".join(found.names[1:]), kind, json.dumps(found.by_language, ensure_ascii=False))
                for found, _ in parts
            ]
    if not points:
        return no_landmarks()
    on_map, owner = np.concatenate(points), np.concatenate(owners)
    # Short stretches of one street meet end to end, and one point stands for those that lie together.
    alike = pd.factorize(np.array(["\n".join(each[:3]) for each in described], object))[0][owner]
    firsts = ~pd.DataFrame(np.column_stack([alike, on_map // (_STREET_STEP / 2)])).duplicated().to_numpy()
    columns = [*np.array(described, object)[owner[firsts]].T, *to_degrees(on_map[firsts]).T]
    return pd.DataFrame(dict(zip(COLUMNS, columns, strict=True)))


def no_landmarks() -> pd.DataFrame:
    """Give an empty table of landmarks."""
    return pd.DataFrame(columns=list(COLUMNS)).astype(COLUMNS)


def _may_name(kind: str, names: list[str]) -> bool:
    """Tell whether a landmark may name a spot. A station or a street always may, whatever it is called after."""
    return kind in (STATION, STREET) or all(map(is_public_town if kind == NEIGHBOURHOOD else is_public, names))


def _along(corners: NDArray[np.float64], lines: NDArray[np.intp]) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """Add points along the long sides of some lines. `lines` numbers the line of each corner."""
    sides = np.diff(corners, axis=0, append=corners[-1:]) * (np.diff(lines, append=-1) == 0)[:, None]
    steps = np.minimum(np.hypot(*sides.T) // _STREET_STEP + 1, _MAX_STEPS).astype(int)
    start = np.repeat(np.arange(len(corners)), steps)
    shares = (np.arange(len(start)) - (steps.cumsum() - steps)[start]) / steps[start]
    return corners[start] + shares[:, None] * sides[start], lines[start]


def full_name(name: str, kind: str) -> Message:
    """Say what a landmark is, unless its name does.

    >>> full_name("Dadar", "station"), full_name("Dadar Station", "station"), full_name("Rose Garden", "park")
    ('Dadar station', 'Dadar Station', 'Rose Garden')
    """
    with_its_kind = {
        STATION: lambda: msg("{name} station", name=name),
        "bus station": lambda: msg("{name} bus station", name=name),
        # Translators: the name of the place where a ferry stops.
        "ferry": lambda: msg("{name} ferry", name=name),
        # Translators: the name of a bus or tram stop.
        STOP: lambda: msg("{name} stop", name=name),
    }.get(kind, lambda: name)()
    return as_name(
        Message(lambda language: language(name if _SAYS_WHAT_IT_IS.search(language(name)) else with_its_kind))
    )


def names_of(landmarks: pd.DataFrame) -> pd.Series:
    """Give some landmarks' names as messages."""
    names = map(map_name, landmarks["name"], map(json.loads, landmarks["by_language"]))
    return pd.Series(list(names), landmarks.index, object)


def names_near(points: pd.DataFrame, landmarks: pd.DataFrame) -> list[list[Landmark]]:
    """List the names that a local could give each point, best first."""
    if landmarks.empty or points.empty:
        return [[] for _ in range(len(points))]
    spots = scipy.spatial.KDTree(in_space(points))
    found = []
    for kind, of_kind in landmarks.groupby("kind"):
        tree = scipy.spatial.KDTree(in_space(of_kind), balanced_tree=False)
        reach = LANDMARK_TYPES[str(kind)].reach_m
        pairs = spots.sparse_distance_matrix(tree, reach / 1000, output_type="ndarray")
        near = {"spot": pairs["i"], "name": of_kind["name"].array[pairs["j"]], "metres": 1000 * pairs["v"]}
        found.append(
            pd.DataFrame(near).assign(kind=kind, reach=reach, by_language=of_kind["by_language"].array[pairs["j"]])
        )
    pairs = pd.concat(found, ignore_index=True)
    # A neighbourhood is the last resort, however near its middle is.
    pairs["cost"] = (pairs["metres"] + _HEAD_START_M) / pairs["reach"] + 10 * (pairs["kind"] == NEIGHBOURHOOD)
    pairs = pairs.sort_values(["cost", "name"]).drop_duplicates(["spot", "name", "kind"])
    by_spot: list[list[Any]] = [[] for _ in range(len(points))]
    for spot, name, kind, metres in zip(pairs["spot"], names_of(pairs), pairs["kind"], pairs["metres"], strict=True):
        by_spot[spot].append((name, kind, metres))
    return [list(dict.fromkeys(_worded(each))) for each in by_spot]


def _worded(near: list[Any]) -> Iterator[Landmark]:
    crossing = [name for name, kind, metres in near if kind == STREET and metres <= _CROSSING_M][:2]
    for name, kind, _ in near:
        if len(crossing) == 2 and kind == STREET:
            street, other = sorted(crossing)
            yield Landmark(as_name(msg("Junction of {street} and {other}", street=street, other=other)), kind)
        yield Landmark(full_name(name, kind), kind)
