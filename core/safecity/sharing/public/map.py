"""The geometry of the brief's map: the backdrop, cells, labels and a scale, in the units of its SVG."""

import math
from bisect import bisect
from itertools import pairwise, product
from typing import NamedTuple

import h3
import numpy as np
import shapely

from safecity.geography.distances import circle
from safecity.geography.streets.packs import Streets
from safecity.messages import Message, msg, without_controls
from safecity.sharing.public.backdrop import LETTER, Backdrop, BackdropName, Frame, draw_backdrop
from safecity.sharing.public.phrasing import only_if
from safecity.sharing.public.wording import Words
from safecity.sharing.summary import FROM_SAMPLE, LANDMARK_METRES, STEP, Place

SHADES = ("#DAD7EE", "#ADA7D8", "#7A72B8", "#3B3277")
_STEPS = (3, 6, 12)
"""Where each darker shade starts, in multiples of the minimum."""
_SAME_MAP_KM = 40
_BACKDROP_NAMES = 28
_CORNERS = 28
_LETTER = 6.3
_LINE = 16
_MARGIN = 26
_LONGEST_NAME = 44
_LONGEST_LEAD = 60
"""A name further than this from its place is harder to follow than its number alone."""
_BLEED = 130
"""The backdrop goes on so far beyond the frame, to fill a box of any likely shape."""
_OFFSETS = np.array(
    sorted(product((0, 24, 60, 110), range(-7 * _LINE, 8 * _LINE, _LINE), (1, -1)), key=lambda at: at[0] + abs(at[1]))
)
"""Where a label may stand, nearest first: its gap from its place, its rise, and its side."""
Box = tuple[float, float, float, float]


class PlaceLabel(NamedTuple):
    """A listed place's number and name on the map."""

    rank: int
    name: str
    x: float
    y: float
    """Of the badge with its number."""
    side: int
    """1 where the name runs to the right of its badge, and -1 to the left."""
    tip: tuple[float, float]
    """Where its line ends: at the shape's side, since the place may lie anywhere inside."""


class Drawing(NamedTuple):
    """All that the template needs to draw the map."""

    backdrop: Backdrop
    shapes: list[tuple[str, str, bool, bool]]
    """Corners, shade, whether it is listed, and whether it is a ward or neighbourhood."""
    labels: list[PlaceLabel]
    scale: tuple[float, Message]
    key: list[tuple[str, str]]
    caption: list[str]
    size: tuple[int, int]


def draw_map(words: Words, streets: Streets, size: tuple[int, int]) -> Drawing | None:
    """Lay out a map of this width and height, framed on the listed places near the first, if any has a shape."""
    language = words.language
    summary = words.summary
    width, height = size
    if not (framed := [_outline(place) for place in summary.listed if place.has_shape]):
        return None
    frame = _frame(framed, size)
    shapes = [
        (rank, each, frame.place(_outline(each))) for rank, each in enumerate(summary.places, 1) if each.has_shape
    ]
    seen = [shape for shape in shapes if ((shape[2] > 0) & (shape[2] < frame.size)).all()]
    steps = [step * STEP * -(-summary.minimum // STEP) for step in _STEPS]
    # Places that share a shape are drawn once, in the shade of the first. Areas lie under the rest.
    drawn = {
        place.landmark or place.cell or place.key: (
            " ".join(f"{x:.1f},{y:.1f}" for x, y in corners.tolist()),
            SHADES[bisect(steps, place.reports)],
            rank <= summary.listed_places,
            bool(place.outline),
        )
        for rank, place, corners in reversed(seen)
    }
    north_arrow, scale = (width - 40, 0, width, 52), (0, height - 30, 140, height)
    taken: list[Box] = [north_arrow, scale]
    listed = [shape for shape in seen if shape[0] <= summary.listed_places]
    named = [(rank, without_controls(language(words.name(place))), corners) for rank, place, corners in listed]
    labels = _labels(named, taken, size)
    backdrop = draw_backdrop(frame, streets, language, is_invented=FROM_SAMPLE in summary.origins)
    unsaid = [name for name in backdrop.names if not any(label.name.startswith(name.text) for label in labels)]
    ranges = [f"< {steps[0]}", *(f"{low}-{high - STEP}" for low, high in pairwise(steps)), f"{steps[-1]}+"]
    circles = msg("A circle shows roughly where a place lies, and is darker where more is reported.")
    caption = [
        only_if(any(shape[1].cell for shape in seen), circles),
        only_if(len(listed) < len(framed), msg("Some places lie off the map.")),
        msg("Unmarked places may be unsafe too."),
        backdrop.credit,
    ]
    return Drawing(
        backdrop._replace(names=_with_room(unsaid, taken, size)),
        list(drawn.values()),
        labels,
        _scale(frame.units_a_km),
        list(zip(SHADES, ranges, strict=True)),
        [sentence for sentence in caption if sentence],
        size,
    )


def _outline(place: Place) -> np.ndarray:
    """Give a place's corners: an area's own, else a circle round its landmark or between its cell's sides."""
    if place.outline:
        return np.array(place.outline)
    km = LANDMARK_METRES / 1000 if place.landmark else (2 * h3.cell_area(place.cell, "km^2") / 3**0.5) ** 0.5
    return circle(place.landmark or h3.cell_to_latlng(place.cell), km, _CORNERS)[:-1]


def _frame(outlines: list[np.ndarray], size: tuple[int, int]) -> Frame:
    in_km = Frame(outlines[0][0, 0], outlines[0][0, 1], 1, (0, 0))
    near = list(map(in_km.place, outlines))
    framed = np.concatenate([near[0], *(each for each in near if np.linalg.norm(each.mean(axis=0)) < _SAME_MAP_KM)])
    extent = np.maximum(np.ptp(framed, axis=0), min(2 * np.ptp(near[0], axis=0).max(), 2))
    east, north = (framed.min(axis=0) + framed.max(axis=0)) / 2 / in_km.units_a_degree
    units_a_km = float(((np.array(size) - 2 * _MARGIN) / extent).min())
    return Frame(in_km.latitude + north, in_km.longitude + east, units_a_km, size, _BLEED)


def _labels(shapes: list[tuple[int, str, np.ndarray]], taken: list[Box], size: tuple[int, int]) -> list[PlaceLabel]:
    """Put each place's label in the nearest free spot. Where its name has no room, its number stands alone."""
    covered: list[Box] = [(*corners.min(axis=0), *corners.max(axis=0)) for _, _, corners in shapes]
    middles = np.array([corners.mean(axis=0) for _, _, corners in shapes])
    labels = []
    for (rank, whole_name, corners), middle in zip(shapes, middles, strict=True):
        reach = np.ptp(corners[:, 0]) / 2
        others = shapely.points(middles[np.linalg.norm(middles - middle, axis=1) > reach + 2])
        for name in (whole_name if len(whole_name) <= _LONGEST_NAME else "", ""):
            offsets = _OFFSETS[np.abs(_OFFSETS[:, :2]).sum(axis=1) <= _LONGEST_LEAD] if name else _OFFSETS
            # Where large circles crowd the frame, a name may stand in its own.
            gaps, rises, sides = np.vstack([offsets, (-reach - 9, 0, 1)]).T
            near = middle[0] + sides * (reach + 2 + gaps)
            y = middle[1] + rises
            far = near + sides * (len(name) * _LETTER + 20)
            boxes = np.column_stack([np.minimum(near, far), y - _LINE / 2, np.maximum(near, far), y + _LINE / 2])
            # A label or its line that runs over another place might seem to name that one.
            lines = shapely.linestrings(np.stack(np.broadcast_arrays(*middle, near, y, far, y), 1).reshape(-1, 3, 2))
            crossed = (shapely.distance(lines[:, None], others) < 0.75 * _LINE).sum(axis=1)
            faults = _clashes(boxes, taken, size) + crossed
            best = np.argmin(20 * faults + _clashes(boxes, covered, size))
            if not faults[best]:
                break
        taken.append(tuple(boxes[best]))
        badge = np.array([near[best] + 7 * sides[best], y[best]])
        tip = middle + (badge - middle) * reach / max(math.dist(badge, middle), reach)
        labels.append(PlaceLabel(rank, name, badge[0], badge[1], int(sides[best]), tuple(tip)))
    return labels


def _with_room(names: list[BackdropName], taken: list[Box], size: tuple[int, int]) -> list[BackdropName]:
    """Select the backdrop's names that cover no label and no other name, each once."""
    chosen: dict[str, BackdropName] = {}
    for name in names:
        half = LETTER * len(name.text) / 2
        turn = math.radians(name.degrees)
        wide, tall = half * abs(math.cos(turn)) + 6, half * abs(math.sin(turn)) + 7
        box = (name.x - wide, name.y - tall, name.x + wide, name.y + tall)
        if len(chosen) < _BACKDROP_NAMES and name.text not in chosen and not _clashes(np.array([box]), taken, size)[0]:
            chosen[name.text] = name
            taken.append(box)
    return list(chosen.values())


def _clashes(boxes: np.ndarray, taken: list[Box], size: tuple[int, int]) -> np.ndarray:
    """Count the `taken` boxes that each box overlaps. To leave the map counts as many."""
    starts = boxes[:, None, :2]
    ends = boxes[:, None, 2:]
    others = np.array(taken).reshape(-1, 4)
    outside = ((starts < 2) | (ends > np.subtract(size, 2))).any(axis=(1, 2))
    return np.asarray(30 * outside + ((starts < others[:, 2:]) & (others[:, :2] < ends)).all(axis=2).sum(axis=1))


def _scale(units_a_km: float) -> tuple[float, Message]:
    """Give the length and the words of a scale of 1, 2 or 5 times a power of ten.

    >>> _scale(16), _scale(350)
    ((80.0, '5 km'), (70.0, '200 m'))
    """
    power = 10.0 ** math.floor(math.log10(most := 120 / units_a_km))
    km = max((step * power for step in (2, 5) if step * power <= most), default=power)
    words = msg("{distance} m", distance=round(1000 * km)) if km < 1 else msg("{distance} km", distance=km)
    return km * units_a_km, words
