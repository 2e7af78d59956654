"""The backdrop of the brief's map, in the units of its SVG: streets from a pack, or else the names of towns."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from safecity.corpus import sample_streets
from safecity.geography import gazetteer
from safecity.geography.bounds import Bounds
from safecity.geography.distances import KM_A_DEGREE, POINT
from safecity.geography.local_names import is_legible, map_name
from safecity.geography.naming import town_names
from safecity.geography.streets import schema
from safecity.geography.streets.packs import Streets
from safecity.geography.streets.tiles import Feature, VectorTile, to_degrees
from safecity.messages import Language, without_controls

LETTER = 4.9
"""The width of a letter in a name on the backdrop."""
_STREETS_FROM_ZOOM = 12
_TOWNS = 12
_MAIN_STREETS = schema.Match("transportation_name", "class", ("motorway", "trunk", "primary", "secondary", "tertiary"))


class Frame(NamedTuple):
    """Which ground a drawing shows."""

    latitude: float
    longitude: float
    """Of its middle."""
    units_a_km: float
    size: tuple[int, int]
    bleed: int = 0
    """How far beyond each side the backdrop is drawn."""

    @property
    def units_a_degree(self) -> NDArray[np.float64]:
        """Of longitude, and of latitude, which is negative because north is up."""
        return self.units_a_km * KM_A_DEGREE * np.array([max(math.cos(math.radians(self.latitude)), 0.01), -1])

    @property
    def zoom(self) -> float:
        """The zoom of a web map of the same scale."""
        return math.log2(self.units_a_degree[0] * 360 / 256)

    @property
    def bounds(self) -> Bounds:
        """The ground within it."""
        wide, tall = np.abs((np.array(self.size) / 2 + self.bleed) / self.units_a_degree)
        return Bounds(self.latitude - tall, self.longitude - wide, self.latitude + tall, self.longitude + wide)

    def place(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """Turn latitudes and longitudes into units across and down."""
        offsets = np.column_stack([(points[:, 1] - self.longitude + 180) % 360 - 180, points[:, 0] - self.latitude])
        return offsets * self.units_a_degree + np.array(self.size) / 2


class BackdropName(NamedTuple):
    """A name that could stand on the backdrop."""

    text: str
    x: float
    y: float
    degrees: float = 0


class Backdrop(NamedTuple):
    """What lies under the reports."""

    paths: list[tuple[str, float, str]]
    """The ink, width and SVG path of some lines, or with no width, of areas."""
    names: list[BackdropName]
    """The most useful first."""
    credit: str


def draw_backdrop(frame: Frame, streets: Streets, language: Language, *, is_invented: bool) -> Backdrop:
    """Draw the streets in a frame, or without a pack, name its towns. Invented reports lie on invented streets."""
    top_zoom = schema.TOP_ZOOM
    credit = schema.CREDIT
    tiles = []
    if is_invented:
        streets = sample_streets.sample_streets()
        top_zoom = sample_streets.ZOOM
        credit = sample_streets.CREDIT
    if streets.cover(frame.latitude, frame.longitude):
        tiles = list(streets.tiles(frame.bounds, min(int(frame.zoom), top_zoom)).values())
    if not (tiles or is_invented):
        towns = gazetteer.towns_in(frame.bounds, _TOWNS).query("population > 0")
        points = frame.place(towns[POINT].to_numpy())
        names = [
            BackdropName(without_controls(language(name)), x, y)
            for name, (x, y) in zip(town_names(towns), points, strict=True)
        ]
        return Backdrop([], [name for name in names if is_legible(name.text, language)] or names, gazetteer.CREDIT)
    thinning = 0.75 * 1.35 ** min(frame.zoom - 14, 0)
    strokes = [each for each in schema.STROKES if each.from_zoom <= frame.zoom + 0.5]
    paths = [(each.ink, round(each.width * thinning, 2), _outline(frame, tiles, each)) for each in strokes]
    return Backdrop([path for path in paths if path[2]], list(_names(frame, tiles, language)), credit)


def _in_sight(
    frame: Frame, tiles: list[VectorTile], match: schema.Match, *, named: bool = False
) -> Iterator[tuple[Feature, NDArray[np.float64]]]:
    """Yield each part that may be in sight, with its feature."""
    for tile in tiles:
        if parts := [(feature, part) for feature in tile.features(match, named=named) for part in feature.parts]:
            corners = frame.place(to_degrees(tile.on_map(match.layer, [each for _, part in parts for each in part])))
            ends = np.cumsum([0, *(len(part) for _, part in parts)])
            seen = (np.maximum.reduceat(corners, ends[:-1]) > -frame.bleed) & (
                np.minimum.reduceat(corners, ends[:-1]) < np.add(frame.size, frame.bleed)
            )
            yield from ((parts[at][0], corners[ends[at] : ends[at + 1]]) for at in np.flatnonzero(seen.all(axis=1)))


def _outline(frame: Frame, tiles: list[VectorTile], stroke: schema.Stroke) -> str:
    """Write an SVG path, in fifths of a unit and in steps, which keeps the file small."""
    pieces = []
    for feature, part in _in_sight(frame, tiles, stroke.match):
        corners = np.rint(5 * part).astype(int)
        steps = corners[1:] - corners[:-1]
        if feature.is_area == (not stroke.width) and len(steps := steps[steps.any(axis=1)]):
            pieces.append(f"M{corners[0, 0]} {corners[0, 1]}l{' '.join(map(str, steps.ravel().tolist()))}")
    return "".join(pieces)


def _name(feature: Feature, language: Language) -> str:
    return without_controls(language(map_name(feature.names[0], feature.by_language)))


def _names(frame: Frame, tiles: list[VectorTile], language: Language) -> Iterator[BackdropName]:
    stations, neighbourhoods = (schema.LANDMARK_TYPES[each].match for each in (schema.STATION, schema.NEIGHBOURHOOD))
    for match in (stations, schema.CITIES, neighbourhoods):
        for feature, part in _in_sight(frame, tiles, match, named=True):
            yield BackdropName(_name(feature, language), *part[0])
    if frame.zoom >= _STREETS_FROM_ZOOM:
        yield from _street_names(frame, tiles, language)


def _street_names(frame: Frame, tiles: list[VectorTile], language: Language) -> list[BackdropName]:
    """Lay main streets' names along their straight stretches, the longest first."""
    lines: dict[str, list[shapely.LineString]] = {}
    for feature, part in _in_sight(frame, tiles, _MAIN_STREETS, named=True):
        if len(part) > 1:
            lines.setdefault(_name(feature, language), []).append(shapely.LineString(part))
    found = []
    for name, parts in lines.items():
        for line in shapely.get_parts(shapely.line_merge(shapely.MultiLineString(parts)).simplify(4)):
            corners = shapely.get_coordinates(line)
            for (x, y), (across, down) in zip((corners[1:] + corners[:-1]) / 2, np.diff(corners, axis=0), strict=True):
                if (length := math.hypot(across, down)) >= 0.7 * LETTER * len(name):
                    found.append(
                        (-length, BackdropName(name, x, y, (math.degrees(math.atan2(down, across)) + 90) % 180 - 90))
                    )
    return [name for _, name in sorted(found)]
