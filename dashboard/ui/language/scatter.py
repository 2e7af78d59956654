"""The two t-SNE plots: words, and stories by theme."""

from collections.abc import Callable, Sequence
from itertools import cycle

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import shapely

from safecity.analysis.language.themes import Theme
from safecity.exports.figure_style import ACCENT, MUTED, plain
from safecity.messages import Message, msg
from safecity.models.base import Floats
from safecity.phrases import listed, report_count, shortened
from ui import state
from ui.components import chart_language, charts
from ui.translation import say

HEIGHT = 580
_SHAPES = ("circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "x", "star", "pentagon", "hourglass")
_RING = {"size": 20, "symbol": "circle-open", "color": ACCENT, "line": {"width": 1.5}}
_NAME_OF_RING = {
    "font": {"size": 14, "color": "#22252E"},
    "bgcolor": "white",
    "arrowcolor": ACCENT,
    "arrowwidth": 1,
    "arrowhead": 0,
    "standoff": 10,
}
_NO_CATEGORY = msg("No clear category")
_LETTER, _LINE = 0.0078, 0.034
"""About how much of a plot's width a letter takes on a laptop, and of its height a line."""
_LONGEST_NAME, _HEART = 38, 0.6


def words(
    table: pd.DataFrame, chosen: Sequence[str], neighbours: Sequence[str], on_pick: Callable[[str], str | None]
) -> None:
    """Draw the word plot. `table` has `x`, `y`, `category` and `stories` for each word."""
    styles = {"": (_NO_CATEGORY, MUTED, "circle")} | {
        name: (plain(category.label), category.colour, shape)
        for (name, category), shape in zip(state.categories().items(), cycle(_SHAPES))
    }
    marked = [*chosen, *neighbours]
    by_worth = table.assign(leans=table["category"] != "").sort_values(["leans", "stories"], ascending=False).index
    written = _spaced(table, list(dict.fromkeys([*marked, *by_worth])))
    sizes = 6 + 9 * np.sqrt(table["stories"] / table["stories"].max())
    figure = go.Figure()
    for category, (name, colour, shape) in styles.items():
        if len(group := table[table["category"] == category]):
            figure.add_scatter(
                x=group["x"],
                y=group["y"],
                customdata=[[word, stories] for word, stories in group["stories"].items()],
                name=name,
                mode="markers",
                marker={
                    "color": colour,
                    "symbol": shape,
                    "size": sizes[group.index] * (1 if category else 0.6),
                    "opacity": 0.9 if category else 0.5,
                    "line": {"width": 0},
                },
                unselected={"marker": {"opacity": 0.9 if category else 0.5}},
                hovertemplate="%{customdata[0]}: %{customdata[1]:,} reports",
            )
    rings, labels = table.loc[marked], table.loc[[word for word in written if word not in marked]]
    figure.add_scatter(
        x=labels["x"],
        y=labels["y"],
        text=labels.index,
        textfont={"size": np.where(labels["category"] != "", 14, 12)},
        mode="text",
        textposition="top center",
        hoverinfo="skip",
        showlegend=False,
    )
    figure.add_scatter(x=rings["x"], y=rings["y"], mode="markers", marker=_RING, name="Nearest", hoverinfo="skip")
    # Near words lie within each other's rings, so their names stand in a column beside them.
    left = bool(marked) and rings["x"].mean() > table["x"].median()
    for row, (word, point) in enumerate(rings.sort_values("y", ascending=False).iterrows()):
        figure.add_annotation(
            text=f"<b>{plain(str(word))}</b>",
            x=point["x"],
            y=point["y"],
            ax=-70 if left else 70,
            ay=22 * (row - (len(rings) - 1) / 2),
            xanchor="right" if left else "left",
            **_NAME_OF_RING,
        )
    figure.update_layout(legend_itemsizing="constant")
    finding = f"Nearest to {listed(chosen)}: {listed(neighbours)}." if chosen else ""
    title, numbers = "Words that the model treats alike (t-SNE)", table.reset_index(names="word")
    charts.show(
        charts.bare(figure), HEIGHT + 80, title, numbers, finding=finding, key="word plot", on_pick=on_pick, zoom=True
    )


def _spaced(table: pd.DataFrame, wanted: Sequence[str]) -> list[str]:
    """The words that can be written out without covering an earlier one."""
    at, widths = _scaled(table).loc[list(wanted)].to_numpy(), np.array([_LETTER * (len(word) + 1) for word in wanted])
    kept: list[int] = []
    for number, point in enumerate(at):
        if not _covers(point, widths[number], at[kept], widths[kept], _LINE):
            kept.append(number)
    return [wanted[number] for number in kept]


def _scaled(table: pd.DataFrame) -> pd.DataFrame:
    points = table[["x", "y"]]
    return (points - points.min()) / (points.max() - points.min())


def _covers(point: Floats, width: float, others: Floats, widths: Floats, line: float) -> bool:
    gaps = np.abs(others - point)
    return bool(((gaps[:, 0] < (width + widths) / 2) & (gaps[:, 1] < line)).any())


def themes(
    layout: pd.DataFrame,
    found: Sequence[Theme],
    names: Sequence[str],
    categories: Sequence[str],
    chosen: int | None,
    on_pick: Callable[[int], str | None],
    finding: Message,
) -> None:
    """Draw the stories, each theme under its name and in the colour of one of `categories`."""
    layout, described = _scaled(layout), state.categories()
    size = float(np.clip(170 / np.sqrt(len(layout)), 8, 15))
    outlines, traces, labels, drawn, in_key = [], [], [], [], set()
    for number, (theme, name, category) in enumerate(zip(found, names, categories, strict=True)):
        if (points := layout[layout.index.isin(theme.rows)]).empty:
            continue
        colour = described[category].colour if category else MUTED
        opacity = 0.75 if chosen is None and not theme.is_rest else 1 if number == chosen else 0.25
        traces.append(
            go.Scatter(
                x=points["x"],
                y=points["y"],
                customdata=[[number]] * len(points),
                mode="markers",
                marker={"color": colour, "size": size, "opacity": opacity, "line": {"width": 0}},
                unselected={"marker": {"opacity": opacity}},
                hovertext=chart_language.label(
                    msg("{name}: {reports}", name=name, reports=report_count(len(theme.rows)))
                ),
                hoverinfo="text",
                name=chart_language.label(described.label(category) if category else _NO_CATEGORY),
                legendgroup=category or "-",
                showlegend=category not in in_key,
            )
        )
        in_key.add(category)
        drawn.append(points.assign(theme=number + 1, name=say(name)))
        if theme.is_rest:
            continue
        if number == chosen or not theme.repeats_a_category:  # those lie all over the plot
            outlines.append(_outline(points, colour, 0.3 if number == chosen else 0.13))
        # Half a part could say the opposite: in Hindi, "not" comes near the end.
        label = say(shortened(name, _LONGEST_NAME, " · "))
        labels.append((number != chosen, label, colour, points.median().to_numpy()))
    figure = go.Figure([*outlines, *traces], {"annotations": _placed(sorted(labels, key=lambda label: label[0]))})
    figure.update_xaxes(range=[-0.06, 1.06]).update_yaxes(range=[-0.06, 1.06])
    title = msg("Stories by theme (t-SNE)")
    charts.show(
        charts.bare(figure),
        HEIGHT,
        title,
        pd.concat(drawn),
        finding=finding,
        key="theme plot",
        on_pick=on_pick,
        zoom=True,
    )


def _outline(points: pd.DataFrame, colour: str, opacity: float) -> go.Scatter:
    """A wash behind the heart of a theme. Its strays would stretch it over the others."""
    distances = np.hypot(*(points - points.median()).to_numpy().T)
    heart = points[distances <= np.quantile(distances, _HEART)]
    x, y = shapely.get_coordinates(shapely.MultiPoint(heart.to_numpy()).convex_hull.buffer(0.03, 5)).round(3).T
    return go.Scatter(
        x=x, y=y, mode="none", fill="toself", fillcolor=colour, opacity=opacity, hoverinfo="skip", showlegend=False
    )


def _placed(labels: Sequence[tuple[bool, str, str, Floats]]) -> list[dict[str, object]]:
    """Each name as near to its theme's middle as it can stand without covering an earlier one."""
    at, widths, line = np.empty((0, 2)), np.empty(0), 1.55 * _LINE
    annotations: list[dict[str, object]] = []
    for is_other, name, colour, (x, y) in labels:
        width = 1.15 * _LETTER * (len(name) + 2)
        x = np.clip(x, width / 2 - 0.05, 1.05 - width / 2)
        tries = (np.array([x, y + step * line / 2]) for step in (0, 1, -1, 2, -2, 3, -3, 4, -4))
        point = next((each for each in tries if not _covers(each, width, at, widths, line)), np.array([x, y]))
        at, widths = np.vstack([at, point]), np.append(widths, width)
        annotations.append(
            {
                "x": point[0],
                "y": point[1],
                "text": chart_language.label(name) if is_other else f"<b>{chart_language.label(name)}</b>",
                "showarrow": False,
                "font": {"size": 13, "color": "#22252E"},
                "bgcolor": "rgba(255,255,255,0.88)",
                "bordercolor": colour,
                "borderwidth": 1 if is_other else 3,
                "borderpad": 2,
            }
        )
    return annotations
