"""The colours of every chart, and the plain style of one that is saved for paper."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import pandas as pd

Spec = dict[str, Any]
"""A Plotly figure, or part of one, as JSON. Plotly's own objects check each value, which is slow."""
INK = "#6470B8"
MUTED = "#9AA0AE"
ACCENT = "#C2571A"
RAMP = ["#E3E1F1", "#BDB9DE", "#928CC6", "#655DA6", "#3B3277"]
_TEXT = "#22252E"
_AXIS = {"automargin": True, "gridcolor": "#E6E6EA", "zerolinecolor": MUTED, "ticklabelstandoff": 6, "linecolor": _TEXT}
ON_PAPER = {
    "layout": {
        "font": {"family": "Arial, Helvetica, sans-serif", "size": 13, "color": _TEXT},
        "xaxis": _AXIS | {"showgrid": False, "showline": False},
        "yaxis": _AXIS | {"showline": False, "title": {"standoff": 12}},
    }
}
"""A Plotly template."""
_MOST_AS_VECTORS = 5000
"""Beyond so many points, a browser needs WebGL."""


def plain(words: str) -> str:
    """Escape words for a Plotly label, in which some HTML is rendered."""
    return escape(words, quote=False)


def dots(points: pd.DataFrame, name: str, picked: Iterable[Any], hover: str | list[str], **marker: Any) -> Spec:
    """Draw points at their `x` and `y`. A click on one gives its item of `picked`. The words must be escaped.

    Points that are given an `opacity` keep it when others are picked; the rest then fade.
    """
    return {
        **at(points),
        "name": name,
        "mode": "markers",
        "marker": marker | {"line": {"width": 0}},
        "unselected": {"marker": {"opacity": marker.get("opacity", 0.3)}},
        "customdata": [[each] for each in picked],
        "hovertext": hover,
        "hoverinfo": "text",
    }


def at(points: pd.DataFrame) -> Spec:
    """Give a trace's `x` and `y`."""
    return {axis: points[axis].to_numpy(float).round(3).tolist() for axis in "xy"}


def scatter_plot(traces: list[Spec], annotations: Iterable[Spec] = (), span: Iterable[float] = ()) -> Spec:
    """Draw the traces of a t-SNE plot, over any `span` both ways. Its axes mean nothing, and are hidden."""
    drawn = "scatter" if sum(len(each["x"]) for each in traces) <= _MOST_AS_VECTORS else "scattergl"
    axis = {"visible": False} | ({"range": list(span)} if span else {})
    layout = {"xaxis": axis, "yaxis": axis, "annotations": list(annotations), "legend": {"itemsizing": "constant"}}
    return {"data": [{"type": drawn, **each} for each in traces], "layout": layout | {"showlegend": True}}


def shaded_counts(counts: pd.DataFrame, label: Callable[[str], str] = plain) -> Spec:
    """Draw a table of counts, shaded and written out. `label` makes each row's and column's name safe to draw."""
    heatmap = {
        "type": "heatmap",
        "z": counts.to_numpy().tolist(),
        "x": list(map(label, counts.columns)),
        "y": list(map(label, counts.index)),
        "zmin": 0,
        "zmax": counts.to_numpy().max(initial=1),
        "colorscale": [[step / 4, colour] for step, colour in enumerate(["#F4F3FA", *RAMP[1:]])],
        "showscale": False,
        "texttemplate": "%{z:,}",
        "hoverinfo": "skip",
        "xgap": 2,
        "ygap": 2,
    }
    rows = {"type": "category", "autorange": "reversed", "showgrid": False}
    return {"data": [heatmap], "layout": {"xaxis": {"type": "category"}, "yaxis": rows}}
