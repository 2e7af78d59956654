"""The geometry of the brief's map: the backdrop, cells, labels and a scale, in the units of its SVG."""

import math
from bisect import bisect
from dataclasses import dataclass, replace
from itertools import pairwise, product

import h3
import numpy as np

from safecity.geography.distances import POINT, as_points, circle, km_north_and_east
from safecity.geography.streets.packs import Streets
from safecity.messages import Message, msg, without_controls
from safecity.sharing.public.backdrop import LETTER, Backdrop, BackdropName, Frame, draw_backdrop
from safecity.sharing.public.phrasing import only_if
from safecity.sharing.public.wording import Words
from safecity.sharing.summary import FROM_SAMPLE, STEP, Place

LANDMARK_METRES = 500
"""How wide a place is drawn round its landmark."""
SHADES = ("#DAD7EE", "#ADA7D8", "#7A72B8", "#3B3277")
_STEPS = (3, 6, 12)
"""Where each darker shade starts, in multiples of the minimum."""
_SAME_MAP_KM = 40
_BACKDROP_NAMES, _CORNERS = 28, 28
_LETTER, _LINE, _MARGIN = 6.3, 16, 26
_LONGEST_NAME = 44
_LONGEST_LEAD = 60
"""A name further than this from its place is harder to follow than its number alone."""
_BLEED = 130
"""The backdrop goes on so far beyond the frame, to fill a box of any likely shape."""
Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class PlaceLabel:
    """A listed place's name on the map, and the shape that it points to."""

    rank: int
    name: str
    badge_x: float
    y: float
    side: int
    """1 where the name runs to the right of its badge, and -1 to the left."""
    cell_x: float
    cell_y: float
    reach: float
    """From the shape's middle to its nearest side."""

    @property
    def tip(self) -> tuple[float, float]:
        """Where its line ends: at the shape's side, since the place may lie anywhere inside."""
        across, down = self.badge_x - self.cell_x, self.y - self.cell_y
        share = self.reach / max(math.hypot(across, down), self.reach)
        return self.cell_x + share * across, self.cell_y + share * down


@dataclass(frozen=True)
class Drawing:
    """All that the template needs to draw the map."""

    backdrop: Backdrop
    shapes: list[tuple[str, str, bool, bool]]
    """Corners, shade, whether it is listed, and whether it is a ward or neighbourhood."""
    labels: list[PlaceLabel]
    meridians: list[tuple[float, str]]
    parallels: list[tuple[float, str]]
    scale: tuple[float, Message]
    key: list[tuple[str, str]]
    caption: list[str]
    size: tuple[int, int]


def draw_map(words: Words, streets: Streets, size: tuple[int, int]) -> Drawing | None:
    """Lay out a map of this width and height, framed on the listed places near the first, if any has a shape."""
    language, summary, (width, height) = words.language, words.summary, size
    ranked = [(rank, place) for rank, place in enumerate(summary.places, 1) if place.has_shape]
    if not (framed := [_outline(place) for rank, place in ranked if rank <= summary.listed_places]):
        return None
    frame = _frame(framed, size)
    shapes = [(rank, place, frame.place(_outline(place))) for rank, place in ranked]
    seen = [shape for shape in shapes if ((shape[2] > 0) & (shape[2] < frame.size)).all()]
    steps = [step * STEP * -(-summary.minimum // STEP) for step in _STEPS]
    # Places that share a shape are drawn once, in the shade of the first. Areas lie under the rest.
    drawn = {
        place.landmark or place.cell or place.key: (
            " ".join(f"{x:.1f},{y:.1f}" for x, y in corners),
            SHADES[bisect(steps, place.reports)],
            rank <= summary.listed_places,
            bool(place.outline),
        )
        for rank, place, corners in reversed(seen)
    }
    north_arrow, scale = (width - 40, 0, width, 52), (0, height - 30, 140, height)
    taken: list[Box] = [north_arrow, scale]
    listed = [shape for shape in seen if shape[0] <= summary.listed_places]
    labels = _labels(
        [(rank, without_controls(language(words.name(place))), corners) for rank, place, corners in listed], taken, size
    )
    # Invented reports must not seem to be from real streets.
    backdrop = Backdrop([], [], "") if FROM_SAMPLE in summary.origins else draw_backdrop(frame, streets, language)
    unsaid = [name for name in backdrop.names if not any(label.name.startswith(name.text) for label in labels)]
    km = _round_length(120 / frame.units_a_km)
    ranges = [f"< {steps[0]}", *(f"{low}-{high - STEP}" for low, high in pairwise(steps)), f"{steps[-1]}+"]
    circles = msg("A circle shows roughly where a place lies, and is darker where more is reported.")
    caption = [
        only_if(any(shape[1].cell for shape in seen), circles),
        only_if(len(listed) < len(framed), msg("Some places lie off the map.")),
        msg("Unmarked places may be unsafe too."),
        backdrop.credit,
    ]
    return Drawing(
        replace(backdrop, names=_with_room(unsaid, taken, size)),
        list(drawn.values()),
        labels,
        [] if backdrop.paths else _graticule(frame.longitude, frame.units_a_degree[0], width),
        [] if backdrop.paths else _graticule(frame.latitude, frame.units_a_degree[1], height),
        (km * frame.units_a_km, _distance(km * 1000)),
        list(zip(SHADES, ranges, strict=True)),
        [sentence for sentence in caption if sentence],
        size,
    )


def metres_across(cell: str) -> float:
    """Measure a cell between opposite sides."""
    return float((2 * h3.cell_area(cell, "m^2") / 3**0.5) ** 0.5)


def _outline(place: Place) -> np.ndarray:
    """Give a place's corners: an area's own, else a circle round its landmark or in its cell."""
    if place.outline:
        return np.array(place.outline)
    middle = place.landmark or h3.cell_to_latlng(place.cell)
    metres = LANDMARK_METRES if place.landmark else metres_across(place.cell)
    return circle(middle, metres / 1000, _CORNERS)[:-1]


def _frame(outlines: list[np.ndarray], size: tuple[int, int]) -> Frame:
    first = as_points(tuple(outlines[0][0]))
    near = [km_north_and_east(as_points(*map(tuple, outline)), first) for outline in outlines]
    framed = np.concatenate([near[0], *(each for each in near if np.linalg.norm(each.mean(axis=0)) < _SAME_MAP_KM)])
    extent = np.maximum(np.ptp(framed, axis=0), min(2 * np.ptp(near[0], axis=0).max(), 2))
    km_a_degree = km_north_and_east(first + 1, first)[0]
    latitude, longitude = first[POINT].to_numpy()[0] + (framed.min(axis=0) + framed.max(axis=0)) / 2 / km_a_degree
    units_a_km = float(((np.array(size[::-1]) - 2 * _MARGIN) / extent).min())
    return Frame(latitude, longitude, units_a_km, size, _BLEED)


def _labels(shapes: list[tuple[int, str, np.ndarray]], taken: list[Box], size: tuple[int, int]) -> list[PlaceLabel]:
    """Put each place's label in the nearest free spot. Where its name has no room, its number stands alone."""
    covered: list[Box] = [(*corners.min(axis=0), *corners.max(axis=0)) for _, _, corners in shapes]
    middles = np.array([corners.mean(axis=0) for _, _, corners in shapes])
    offsets = sorted(
        product((0, 24, 60, 110), range(-7, 8), (True, False)), key=lambda each: each[0] + abs(each[1]) * _LINE
    )
    labels = []
    for (rank, whole_name, corners), (x, y) in zip(shapes, middles, strict=True):
        reach = np.ptp(corners[:, 0]) / 2 + 2
        others = middles[np.linalg.norm(middles - (x, y), axis=1) > reach]
        for name in (whole_name * (len(whole_name) <= _LONGEST_NAME), ""):
            width = len(name) * _LETTER + 20
            spots = [
                (x + reach + gap if right else x - reach - gap - width, y + rise * _LINE)
                for gap, rise, right in offsets
                if not name or gap + abs(rise) * _LINE <= _LONGEST_LEAD
            ]
            # Where large circles crowd the frame, a name may stand in its own.
            spots.append((x - 7, y))
            boxes = [(left, level - _LINE / 2, left + width, level + _LINE / 2) for left, level in spots]
            faults = {box: _clashes(box, taken, size) + _crossings((x, y), box, others) for box in boxes}
            box = min(boxes, key=lambda box: 20 * faults[box] + _clashes(box, covered, size))
            if not faults[box]:
                break
        taken.append(box)
        badge, side = (box[0] + 7, 1) if box[2] > x else (box[2] - 7, -1)
        labels.append(PlaceLabel(rank, name, badge, box[1] + _LINE / 2, side, x, y, reach - 2))
    return labels


def _crossings(middle: tuple[float, float], box: Box, others: np.ndarray) -> int:
    """Count the other places that a label or its line runs over, and so might seem to name."""
    left, right = ((x, box[1] + _LINE / 2) for x in box[::2])
    nearer = left if box[2] > middle[0] else right
    path = np.concatenate([np.linspace(middle, nearer), np.linspace(left, right)])
    return int((np.linalg.norm(path[:, None] - others, axis=2) < _LINE * 0.75).any(axis=0).sum())


def _with_room(names: list[BackdropName], taken: list[Box], size: tuple[int, int]) -> list[BackdropName]:
    """Select the backdrop's names that cover no label and no other name, each once."""
    chosen: dict[str, BackdropName] = {}
    for name in names:
        half, turn = LETTER * len(name.text) / 2, math.radians(name.degrees)
        wide, tall = half * abs(math.cos(turn)) + 6, half * abs(math.sin(turn)) + 7
        box = (name.x - wide, name.y - tall, name.x + wide, name.y + tall)
        if len(chosen) < _BACKDROP_NAMES and name.text not in chosen and not _clashes(box, taken, size):
            chosen[name.text] = name
            taken.append(box)
    return list(chosen.values())


def _clashes(box: Box, taken: list[Box], size: tuple[int, int]) -> int:
    left, top, right, bottom = box
    outside = left < 44 or top < 16 or right > size[0] - 2 or bottom > size[1] - 2
    return 30 * outside + sum(left < c and a < right and top < d and b < bottom for a, b, c, d in taken)


def _graticule(centre: float, units_a_degree: float, length: int) -> list[tuple[float, str]]:
    """Give where each line lies, and its degrees. A minus for south or west needs no translation."""
    step, half = max(_round_length(180 / abs(units_a_degree)), 0.01), (length / 2 - 24) / abs(units_a_degree)
    lines = [
        step * number for number in range(math.ceil((centre - half) / step), math.floor((centre + half) / step) + 1)
    ]
    return [
        (length / 2 + (line - centre) * units_a_degree, f"{degrees:z.2f}°")
        for line in lines
        for degrees in [(line + 180) % 360 - 180]
    ]


def _round_length(most: float) -> float:
    """Round a length down to 1, 2 or 5 times a power of ten.

    >>> _round_length(7.3), _round_length(0.34)
    (5.0, 0.2)
    """
    power = 10.0 ** math.floor(math.log10(most))
    return max((step * power for step in (2, 5) if step * power <= most), default=power)


def _distance(metres: float) -> Message:
    if metres < 950:
        return msg("{distance} m", distance=int(round(metres, -2)))
    return msg("{distance} km", distance=round(metres / 1000, int(metres < 10_000)))
