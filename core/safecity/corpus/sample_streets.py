"""Invented streets for the invented sample's two towns, to draw under its map. They are model-written.

They are never installed, so they name no place and lie under no other dataset.
`python -m safecity.corpus.sample_streets` writes their tiles afresh.
"""

import gzip
from collections.abc import Iterator
from typing import Any

import mapbox_vector_tile
import mercantile
import numpy as np
import pandas as pd
import shapely
from mercantile import Tile

from safecity.geography.bounds import Bounds
from safecity.geography.streets.packs import Pack, Streets, file_name
from safecity.messages import msg
from safecity.paths import asset

CREDIT = msg("Invented streets")
ZOOM = 8
"""So little is drawn that four tiles of one zoom hold it all."""
_PACK = Pack(asset("sample_streets"), "Port Sample", Bounds(15.3, 71.8, 17.9, 74.5), {ZOOM: [179, 115, 180, 116]}, 0)
_EXTENT = 2**16
_ORIGIN, _UNIT = np.array([73, 16]), 0.001
"""Points below are thousandths of a degree east and north of this longitude and latitude."""
_COAST = [(350, -900), (392, 440), (379, 500), (376, 524), (372, 543), (374, 555), (370, 578), (380, 620), (300, 2200)]
_RIVER = [(373, 536), (388, 533), (402, 540), (416, 545), (436, 549), (470, 570), (600, 640), (754, 684), (900, 700)]
_RAIL = [(384, 527), (398, 530), (413.6, 535), (429, 543), (460, 550), (600, 620), (748, 710), (900, 760)]
_BRANCH = [(384, 527), (394, 516), (410, 505.6), (430, 480), (460, 300)]
_ROADS = {
    "Sample Highway": ("primary", [(384, 526), (404, 522), (420, 521), (444, 521), (600, 590), (748, 700), (900, 730)]),
    "Eastern Bypass": ("primary", [(440, 400), (444, 521), (447, 541), (440, 566), (429, 572), (400, 600), (395, 700)]),
    "Depot Road": ("primary", [(400, 470), (397, 512), (395, 528), (390, 552), (388, 563), (396, 575), (400, 600)]),
    "Old Mill Road": ("secondary", [(410, 490), (410, 505.6), (414, 522), (413.6, 535), (421, 550), (429, 571)]),
    "Shore Road": ("secondary", [(384, 505), (383, 526), (376, 543), (377, 555), (375, 575), (396, 575)]),
    "Gulmohar Avenue": ("secondary", [(377, 555), (390, 552), (401, 553), (421, 550), (434, 543), (447, 541)]),
    "Bazaar Road": (
        "secondary",
        [(426, 505), (412, 514), (404, 522), (402, 538), (401, 553), (412, 566), (429, 571)],
    ),
    "Temple Road": ("secondary", [(397, 512), (410, 505.6), (426, 505), (421, 521), (426, 534), (434, 543)]),
    "Haat Road": ("secondary", [(744, 676), (744, 685), (742, 695), (748, 707), (756, 702), (754, 685), (744, 685)]),
}
_TOWNS = {"Port Sample": (408, 540, 44), "Exampur": (749, 696, 15)}
"""Each one's middle and reach."""
_PARKS = [(422, 553, 2.6), (396, 577, 2.2), (435, 530, 3.5), (409, 560, 2), (388, 513, 2.4), (751, 692, 1.6)]
_BLOCK = 2.6


def sample_streets() -> Streets:
    """Give the invented streets."""
    return Streets((_PACK,))


def invented_towns() -> pd.DataFrame:
    """Give the `name` and point of each town."""
    east, north = (_ORIGIN + np.array([*_TOWNS.values()])[:, :2] * _UNIT).T
    return pd.DataFrame({"latitude": north, "longitude": east, "name": list(_TOWNS)})


def _curve(points: Any) -> Any:
    from scipy.interpolate import PchipInterpolator

    steps = np.arange(len(points))
    return shapely.LineString(PchipInterpolator(steps, points)(np.linspace(0, steps[-1], 8 * steps[-1] + 1)))


def _lanes(east: float, north: float, reach: float) -> Any:
    """A bent grid with some sides missing, which thins out towards the edge of town."""
    random = np.random.default_rng(0)
    steps = np.arange(-reach, reach, _BLOCK)
    x, y = np.meshgrid(steps, steps)
    bent = np.stack([east + x + 2.5 * np.sin(y / 11), north + y + 2.5 * np.sin(x / 13)], axis=-1)
    corners = bent + random.normal(0, 0.25, bent.shape)
    across, along = (np.stack([each[:-1], each[1:]], axis=2) for each in (corners, corners.swapaxes(0, 1)))
    sides = np.concatenate([across.reshape(-1, 2, 2), along.reshape(-1, 2, 2)])
    away = np.hypot(*(sides[:, 0] - [east, north]).T) / reach
    return shapely.multilinestrings(sides[random.random(len(sides)) < 0.9 - away**8])


def _features() -> Iterator[tuple[str, dict[str, str], Any]]:
    """Yield each feature's layer, fields and shape."""
    sea = shapely.Polygon([*_curve(_COAST).coords, (-1500, 2200), (-1500, -900)])
    water = sea.union(_curve(_RIVER).buffer(0.45))
    parks = shapely.union_all([shapely.Point(x, y).buffer(reach, quad_segs=2) for x, y, reach in _PARKS])
    yield "water", {}, water
    yield "landcover", {"class": "grass"}, parks
    for name, (east, north, reach) in _TOWNS.items():
        yield (
            "transportation",
            {"class": "minor"},
            _lanes(east, north, reach).difference(water.union(parks).buffer(0.3)),
        )
        yield "place", {"class": "town", "name": name}, shapely.Point(east, north + reach / 2)
    for name, (kind, points) in _ROADS.items():
        yield "transportation", {"class": kind}, _curve(points)
        yield "transportation_name", {"class": kind, "name": name}, _curve(points)
    for line in (_RAIL, _BRANCH):
        yield "transportation", {"class": "rail"}, _curve(line)


def _in_metres(points: np.ndarray) -> np.ndarray:
    return np.array([mercantile.xy(*each) for each in _ORIGIN + points * _UNIT])


def tiles() -> dict[str, bytes]:
    """Draw the tiles, by the name of each one's file."""
    features = [(layer, fields, shapely.transform(shape, _in_metres)) for layer, fields, shape in _features()]
    left, top, right, bottom = _PACK.ranges[ZOOM]
    drawn = {}
    for tile in (Tile(x, y, ZOOM) for x in (left, right) for y in (top, bottom)):
        box = mercantile.xy_bounds(tile)
        layers = dict[str, list[Any]]()
        for layer, fields, shape in features:
            if not (part := shapely.clip_by_rect(shape, *box)).is_empty:
                layers.setdefault(layer, []).append({"geometry": part, "properties": fields})
        content = mapbox_vector_tile.encode(
            [{"name": name, "features": each} for name, each in layers.items()],
            default_options={"quantize_bounds": tuple(box), "extents": _EXTENT},
        )
        drawn[file_name(tile)] = gzip.compress(content, mtime=0)
    return drawn


if __name__ == "__main__":
    for file, packed in tiles().items():
        (_PACK.folder / file).write_bytes(packed)
