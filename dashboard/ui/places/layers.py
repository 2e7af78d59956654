"""What is drawn on a map: hexagons, dots, areas and labels."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple
from urllib.parse import quote

import h3
import numpy as np
import pandas as pd

from safecity.analysis.places.cells import PLACES_FROM
from safecity.analysis.places.hotspots import Ranked
from safecity.analysis.places.wording import day_count
from safecity.exports.figure_style import ACCENT, RAMP
from safecity.geography.local_names import town_name
from safecity.messages import Message, msg
from safecity.phrases import in_a_row, report_count, shortened
from ui.translation import say

MAX_NAMES = 40
MAX_NUMBERS = 400
_LONGEST_NAME = 35
SELECTED = {"color": ACCENT, "weight": 3.5, "opacity": 1}
_ON_DARK = ["#4A4680", "#6660A8", "#8A83CC", "#B3ADE8", "#DEDBFA"]
SHADES = [f"light-dark({light}, {dark})" for light, dark in zip(["#CFCBE9", *RAMP[1:]], _ON_DARK, strict=True)]
"""The more reports, the further from the ground's own colour."""
_EDGE = "light-dark(#fff, #15171d)"
_OPACITY = 0.68


class Drawn(NamedTuple):
    """What one drawing of the reports puts on a map."""

    shapes: Sequence[dict[str, Any]] = ()
    labels: Sequence["Label"] = ()
    dots: Sequence[dict[str, Any]] = ()
    legend: dict[str, str] | None = None


class Label(NamedTuple):
    """Text at a point on a map."""

    at: tuple[float, float]
    text: str
    classes: str
    """In map.css: name, name listed, rank, rank selected, town, on-strong or none."""
    amount: str = ""
    """Follows the rank in a place's marker."""


def shape(geometry: dict[str, Any], tooltip: str, **style: Any) -> dict[str, Any]:
    """Make a styled feature with a tooltip, which is encoded because Folium would read it as Jinja."""
    return {"type": "Feature", "geometry": geometry, "properties": {"tooltip": quote(say(tooltip)), "style": style}}


def hexagons(cells: pd.DataFrame, selected: str | None = None, most: int | None = None) -> Drawn:
    """Draw cells from `count_cells`. Maps that share `most` share their shades."""
    steps = _steps(most or int(cells["reports"].to_numpy().max(initial=1)))
    shapes = []
    numbers = []
    described = cache(tooltip)
    names: dict[str, Label] = {}
    for cell, reports, approximate, name in cells.itertuples():
        shade = bisect_right(steps, reports) - 1
        centre = h3.cell_to_latlng(cell)
        name = town_name(name) if h3.get_resolution(cell) < PLACES_FROM else name
        style = _shaded(shade) | ({"dashArray": "3"} if approximate == reports else {})
        shapes.append(shape(hexagon(cell), described(name, reports, approximate), **style))
        numbers.append(Label(centre, f"{reports}", "on-strong" if shade > 2 else ""))
        if name and name not in names and len(names) < MAX_NAMES:
            names[name] = Label(centre, shortened(name, _LONGEST_NAME), "name")
    if selected:
        shapes.append(outline(hexagon(selected)))
    return Drawn(shapes, [*names.values(), *numbers[:MAX_NUMBERS]], legend=_legend(steps))


def dots(pins: pd.DataFrame) -> Drawn:
    """Draw pins from `count_pins`, each as large as its reports are many."""
    drawn, numbers = [], []
    for *point, reports, approximate, name in pins.itertuples(index=False):
        style = {"radius": min(3.5 + 2 * reports**0.5, 22), "fillColor": SHADES[3], "fillOpacity": 0.85, "weight": 1}
        style |= (
            {"color": SHADES[4], "dashArray": "3", "fillOpacity": 0.4} if approximate == reports else {"color": _EDGE}
        )
        drawn.append({"at": point, "tooltip": quote(say(tooltip(name, reports, approximate))), "style": style})
        if reports > 1:
            numbers.append(Label((point[0], point[1]), f"{reports}", "on-strong"))
    return Drawn((), numbers[:MAX_NUMBERS], drawn)


def areas(outlines: Sequence[dict[str, Any]], counted: pd.DataFrame, selected: int | None) -> Drawn:
    """Draw the user's own areas. `counted` has their `place` and `reports`, by position in `outlines`.

    Its last rows lie on top.
    """
    steps = _steps(int(counted["reports"].to_numpy().max(initial=1)))
    shapes = []
    for label, name, reports in counted[["place", "reports"]].itertuples():
        style = _shaded(bisect_right(steps, reports) - 1) | {"weight": 1.5, "fillOpacity": 0.5 if reports else 0}
        shapes.append(shape(outlines[label], tooltip(name, reports, 0), **style))
    if selected is not None:
        shapes.append(outline(outlines[selected]))
    return Drawn(shapes, legend=_legend(steps))


def outline(geometry: dict[str, Any]) -> dict[str, Any]:
    """Draw the edge of what is selected."""
    return shape(geometry, "", fill=False, **SELECTED)


def tooltip(name: str, reports: int, approximate: int) -> Message:
    """Name a hexagon, dot or area, with its counts."""
    rough = msg("placed approximately: {number}", number=approximate) if approximate else ""
    return in_a_row([name, report_count(reports), rough], " · ")


def rank_marks(ranked: Mapping[int, Ranked], selected: int | None = None) -> list[Label]:
    """Give a marker with its rank and count, and then a name, for each place that has a point."""
    pins, names = [], []
    for label, place in ranked.items():
        if not np.isnan(at := (place["latitude"], place["longitude"])).any():
            amount = day_count(place["days"]) if place["days"] else report_count(place["reports"])
            pins.append(Label(at, str(place["rank"]), "rank selected" if label == selected else "rank", amount))
            names.append(Label(at, shortened(place["shown"], _LONGEST_NAME), "name listed"))
    return [*pins, *names]


def _shaded(shade: int) -> dict[str, Any]:
    return {"fillColor": SHADES[shade], "fillOpacity": _OPACITY, "color": SHADES[3], "weight": 0.7}


def _legend(steps: Sequence[int]) -> dict[str, str]:
    # A hyphen would join the two numbers into one that runs from left to right in any language.
    ranges = [in_a_row(dict.fromkeys([start, after - 1]), "\N{EN DASH}") for start, after in pairwise(steps)]
    seen = [f"color-mix(in srgb, {shade} {_OPACITY:.0%}, transparent)" for shade in SHADES]
    return dict(zip([*ranges, msg("{number} or more", number=steps[-1])], seen, strict=False))


def hexagon(cell: str) -> dict[str, Any]:
    """Give a cell's outline as GeoJSON."""
    corners = h3.cell_to_boundary(cell)
    west = corners[0][1]
    # Corners stay on one side of the date line, or the cell would stretch round the world.
    ring = [
        [round(west + (longitude - west + 180) % 360 - 180, 5), round(latitude, 5)] for latitude, longitude in corners
    ]
    return {"type": "Polygon", "coordinates": [[*ring, ring[0]]]}


def _steps(most: int) -> list[int]:
    """Where each shade starts: round numbers, spaced by ratio because a few cells hold most reports."""
    round_numbers = np.outer(10 ** np.arange(7), [1, 2, 3, 5]).ravel()
    wanted = np.geomspace(1, max(most, 2), len(RAMP) + 1)[:-1]
    return sorted({int(round_numbers[np.abs(np.log(round_numbers / step)).argmin()]) for step in wanted})
