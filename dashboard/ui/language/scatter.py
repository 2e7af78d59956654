"""The two t-SNE plots: words, and stories by theme."""

from collections.abc import Callable, Sequence
from itertools import cycle

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from safecity.analysis.language.themes import Theme
from ui import state
from ui.components import charts, text

_SHAPES = ("circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "x", "star", "pentagon", "hourglass")
_RING = {"size": 14, "symbol": "circle-open", "color": charts.ACCENT, "line": {"width": 1}}


def words(
    table: pd.DataFrame, chosen: Sequence[str], neighbours: Sequence[str], on_pick: Callable[[str], str | None]
) -> None:
    """Draw the word plot. `table` has `x`, `y`, `category` and `stories` for each word."""
    figure = go.Figure()
    shrink = 0.6 if len(table) > 600 else 1
    styles = {"": ("No clear category", charts.MUTED, "circle")}
    styles |= {
        name: (charts.plain(category.label), category.colour, shape)
        for (name, category), shape in zip(state.categories().items(), cycle(_SHAPES))
    }
    for category, (name, colour, shape) in styles.items():
        group = table[table["category"] == category]
        marker = {
            "color": colour,
            "symbol": shape,
            "size": ((6 if category else 3) + np.log1p(group["stories"])) * shrink,
            "line": {"width": 0},
        }
        figure.add_scatter(
            x=group["x"],
            y=group["y"],
            customdata=[[word, stories] for word, stories in group["stories"].items()],
            name=name,
            mode="markers",
            marker=marker,
            opacity=0.9 if category else 0.35,
            unselected={"marker": {"opacity": 1}},
            hovertemplate="%{customdata[0]}: %{customdata[1]:,} reports",
        )
    marked = table.loc[[*chosen, *neighbours]]
    figure.add_scatter(x=marked["x"], y=marked["y"], mode="markers", marker=_RING, name="Nearest", hoverinfo="skip")
    written = _spaced(table, [*chosen, *neighbours, *table[table["category"] != ""].nlargest(150, "stories").index])
    figure.layout.annotations = [
        {"x": x, "y": y, "text": f"<b>{word}</b>" if word in marked.index else word, "showarrow": False, "yshift": 12}
        for word, x, y in table.loc[written, ["x", "y"]].itertuples()
    ]
    figure.update_layout(legend_itemsizing="constant")
    title, numbers = "Words that the model treats alike (t-SNE)", table.reset_index(names="word")
    charts.show(charts.bare(figure), 640, title, numbers, key="word plot", on_pick=on_pick, zoom=True)


def _spaced(table: pd.DataFrame, wanted: Sequence[str]) -> list[str]:
    """The words that can be written out without covering an earlier one."""
    points = table[["x", "y"]]
    scaled = (points - points.min()) / (points.max() - points.min()) / [0.1, 0.04]
    at = scaled.loc[list(wanted)].to_numpy()
    kept: list[int] = []
    for number, point in enumerate(at):
        if not (np.abs(at[kept] - point) < 1).all(axis=1).any():
            kept.append(number)
    return [wanted[number] for number in kept]


def themes(
    layout: pd.DataFrame,
    found: Sequence[Theme],
    names: Sequence[str],
    chosen: int,
    on_pick: Callable[[int], str | None],
) -> None:
    """Draw the stories, with the chosen theme's in colour."""
    figure, centres, drawn = go.Figure(), [], []
    for number, (theme, name) in enumerate(zip(found, names, strict=True)):
        points = layout[layout.index.isin(theme.rows)]
        if points.empty:
            continue
        hover = f"{number + 1}. {charts.plain(name)}: {text.count(len(theme.rows))}"
        colour, opacity = (charts.INK, 0.95) if number == chosen else (charts.MUTED, 0.35)
        figure.add_scatter(
            x=points["x"],
            y=points["y"],
            customdata=[[number]] * len(points),
            mode="markers",
            marker={"color": colour, "size": 6, "opacity": opacity},
            hovertext=hover,
        )
        drawn.append(points.assign(theme=number + 1, name=name))
        centres.append((*points.median(), number, hover))
    x, y, numbers, hovers = zip(*centres, strict=True)
    figure.add_scatter(
        x=x,
        y=y,
        customdata=[[number] for number in numbers],
        text=[number + 1 for number in numbers],
        hovertext=hovers,
        mode="markers+text",
        textfont={"color": "white"},
        marker={"size": 25, "color": [charts.ACCENT if number == chosen else "#4A4F5E" for number in numbers]},
    )
    charts.bare(figure).update_traces(hoverinfo="text").update_layout(showlegend=False)
    charts.show(figure, 440, "Stories by theme (t-SNE)", pd.concat(drawn), key="theme plot", on_pick=on_pick, zoom=True)
