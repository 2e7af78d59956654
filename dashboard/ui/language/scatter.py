"""The two t-SNE plots: words, and stories by theme."""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress, cycle, product
from typing import NamedTuple

import numpy as np
import pandas as pd
import shapely

from safecity.analysis.language.themes import Theme
from safecity.exports.figure_style import ACCENT, MUTED, Spec, at, dots, plain, scatter_plot
from safecity.messages import Message, msg
from safecity.models.base import Flags, Floats
from safecity.phrases import listed, report_count, shortened
from ui import state
from ui.components import charts
from ui.components.chart_language import label
from ui.translation import say

HEIGHT = 580
_SHAPES = ("circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "x", "star", "pentagon", "hourglass")
_RING = {"size": 20, "symbol": "circle-open", "color": ACCENT, "line": {"width": 1.5}}
_ARROW = {"arrowcolor": ACCENT, "arrowwidth": 1, "arrowhead": 0, "standoff": 10}
_NAME = {"font": {"size": 13, "color": "#22252E"}, "bgcolor": "rgba(255,255,255,0.88)"}
_SILENT = {"hoverinfo": "skip", "showlegend": False}
_NO_CATEGORY = msg("No clear category")
_LETTER, _LINE = 0.0078, 0.034
"""About how much of the word plot's width a letter takes on a laptop, and of its height a line."""
_LONGEST_NAME, _HEART = 38, 0.6
_SPAN = (-0.06, 1.06)
_PIXEL = (_SPAN[1] - _SPAN[0]) / 470
"""How much of the theme plot a pixel takes on a small laptop, either way. Names that fit there fit on any larger."""
_NAME_LETTER = 6.1 * _PIXEL
_NAME_FRAME = 14 * _PIXEL
_NAME_LINE = 25 * _PIXEL
_BOLD = 1.1
_NAME_MOVES = sorted(product((0, 0.25, -0.25), np.arange(-2, 2.1, 0.25)), key=lambda move: np.hypot(*move))
"""Where a name may stand, nearest first: aside in its own widths, and up in lines."""


class _Name(NamedTuple):
    words: str
    colour: str
    middle: Floats
    is_chosen: bool
    is_outlined: bool


def words(
    table: pd.DataFrame, chosen: Sequence[str], neighbours: Sequence[str], on_pick: Callable[[str], str | None]
) -> None:
    """Draw the word plot. `table` has `x`, `y`, `category` and `stories` for each word."""
    styles = {"": (_NO_CATEGORY, MUTED, "circle")} | {
        name: (plain(category.label), category.colour, shape)
        for (name, category), shape in zip(state.categories().items(), cycle(_SHAPES))
    }
    marked = [*chosen, *neighbours]
    sizes = 6 + 9 * np.sqrt(table["stories"] / table["stories"].max())
    traces = []
    for category, (name, colour, shape) in styles.items():
        if len(own := table[table["category"] == category]):
            hovers = [f"{plain(str(word))}: {stories:,} reports" for word, stories in own["stories"].items()]
            size, opacity = (sizes[own.index], 0.9) if category else (0.6 * sizes[own.index], 0.5)
            traces.append(
                dots(
                    own,
                    name,
                    own.index,
                    hovers,
                    color=colour,
                    symbol=shape,
                    size=size.round(1).tolist(),
                    opacity=opacity,
                )
            )
    by_worth = table.assign(leans=table["category"] != "").sort_values(["leans", "stories"], ascending=False)
    wanted = table.loc[list(dict.fromkeys([*marked, *by_worth.index]))]
    _, has_room = _placed(_scaled(wanted).to_numpy(), _LETTER * (wanted.index.str.len().to_numpy() + 1), _LINE)
    rings = table.loc[marked]
    written = wanted[has_room & ~wanted.index.isin(marked)]
    font = {"size": np.where(written["category"] != "", 14, 12).tolist()}
    names = {"text": written.index.tolist(), "textfont": font, "textposition": "top center"}
    traces.append({**at(written), **_SILENT, **names, "mode": "text"})
    traces.append({**at(rings), "mode": "markers", "marker": _RING, "name": "Nearest", "hoverinfo": "skip"})
    # Near words lie within each other's rings, so their names stand in a column beside them.
    is_right = rings["x"].mean() > table["x"].median()
    style = _NAME | _ARROW | ({"ax": -70, "xanchor": "right"} if is_right else {"ax": 70, "xanchor": "left"})
    arrows = [
        {"text": f"<b>{plain(word)}</b>", "x": x, "y": y, "ay": 22 * (row - (len(rings) - 1) / 2), **style}
        for row, (word, x, y) in enumerate(rings.sort_values("y", ascending=False)[["x", "y"]].itertuples())
    ]
    finding = f"Nearest to {listed(chosen)}: {listed(neighbours)}." if chosen else ""
    title = "Words that the model treats alike (t-SNE)"
    numbers = table.reset_index(names="word")
    figure = scatter_plot(traces, arrows)
    charts.show(figure, HEIGHT + 80, title, numbers, finding=finding, key="word plot", on_pick=on_pick, zoom=True)


def themes(
    layout: pd.DataFrame,
    found: Sequence[Theme],
    chosen: int | None,
    on_pick: Callable[[int], str | None],
    lead: Message,
) -> None:
    """Draw the stories, each theme under its title and in the colour of its category."""
    layout = _scaled(layout)
    described = state.categories()
    size = float(np.clip(170 / np.sqrt(len(layout)), 8, 15))
    numbers = np.zeros(len(layout), int)
    outlines = []
    traces = list[Spec]()
    names = list[_Name]()
    for number, theme in enumerate(found):
        if not (members := layout.index.isin(theme.rows)).any():
            continue
        numbers[members], points, is_chosen = number, layout[members], number == chosen
        colour = described[theme.category].colour if theme.category else MUTED
        without_category = theme.title if theme.is_rest else _NO_CATEGORY
        key = label(described.label(theme.category) if theme.category else without_category)
        hover = label(msg("{name}: {reports}", name=theme.title, reports=report_count(len(theme.rows))))
        opacity = 0.75 if chosen is None and not theme.is_rest else 1 if is_chosen else 0.25
        in_legend = {"legendgroup": key, "showlegend": all(each["name"] != key for each in traces)}
        trace = dots(points, key, [number] * len(points), hover, color=colour, size=size, opacity=opacity)
        traces.append(trace | in_legend)
        if theme.is_rest:
            continue
        if is_outlined := is_chosen or not theme.repeats_a_category:  # those lie all over the plot
            outlines.append(_outline(points.to_numpy(), colour, 0.3 if is_chosen else 0.13))
        # Half a part could say the opposite: in Hindi, "not" comes near the end.
        name = say(shortened(theme.title, _LONGEST_NAME, " · "))
        names.append(_Name(name, colour, np.median(points, axis=0), is_chosen, is_outlined))
    figure = scatter_plot([*outlines, *traces], _annotations(names), _SPAN)
    table = layout.assign(theme=numbers + 1, name=np.take([say(theme.title) for theme in found], numbers))
    title = msg("Stories by theme (t-SNE)")
    charts.show(figure, HEIGHT, title, table, finding=lead, key="theme plot", on_pick=on_pick, zoom=True)


def _outline(points: Floats, colour: str, opacity: float) -> Spec:
    """Draw a wash behind the heart of a theme. Its strays would stretch it over the others."""
    distances = np.hypot(*(points - np.median(points, axis=0)).T)
    heart = shapely.multipoints(points[distances <= np.quantile(distances, _HEART)])
    x, y = shapely.get_coordinates(heart.convex_hull.buffer(0.03, 5)).round(3).T.tolist()
    return {"x": x, "y": y, "mode": "none", "fill": "toself", "fillcolor": colour, "opacity": opacity, **_SILENT}


def _annotations(names: Sequence[_Name]) -> Iterator[Spec]:
    """Write each name near its theme's middle, or leave it out if there is no room.

    The chosen theme goes first, and then those with an outline, whose names belong to one spot.
    """
    names = sorted(names, key=lambda each: (not each.is_chosen, not each.is_outlined))
    widths = np.array(
        [(_NAME_LETTER * len(each.words) + _NAME_FRAME) * (_BOLD if each.is_chosen else 1) for each in names]
    )
    middles = np.reshape([each.middle for each in names], (-1, 2))
    places, has_room = _placed(middles, widths, _NAME_LINE, _NAME_MOVES, _SPAN)
    for name, (x, y) in compress(zip(names, places, strict=True), has_room):
        words = f"<b>{label(name.words)}</b>" if name.is_chosen else label(name.words)
        border = {"bordercolor": name.colour, "borderwidth": 3 if name.is_chosen else 1, "borderpad": 2}
        yield {"x": x, "y": y, "text": words, "showarrow": False, **_NAME, **border}


def _placed(
    points: Floats,
    widths: Floats,
    line: float,
    moves: Sequence[tuple[float, float]] = ((0, 0),),
    span: tuple[float, float] = (-np.inf, np.inf),
) -> tuple[Floats, Flags]:
    """Give each label the first of some moves that clears the earlier labels, and tell which found room.

    A move is in the label's widths and in lines, and stops at the edge of the plot's `span`.
    """
    points, has_room = points.copy(), np.zeros(len(points), bool)
    sizes = np.column_stack([widths, np.full(len(widths), line)])
    for number, size in enumerate(sizes):
        tried = (points[number] + size * moves).clip(span[0] + size / 2, span[1] - size / 2)
        collides = (np.abs(tried[:, None] - points[has_room]) < (size + sizes[has_room]) / 2).all(axis=2)
        if len(free := tried[~collides.any(axis=1)]):
            points[number] = free[0]
            has_room[number] = True
    return points, has_room


def _scaled(table: pd.DataFrame) -> pd.DataFrame:
    points = table[["x", "y"]]
    return (points - points.min()) / (points.max() - points.min())
