"""The colours of every chart, and the plain style of one that is saved for paper."""

from collections.abc import Callable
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
        "yaxis": _AXIS | {"showline": False},
    }
}
"""A Plotly template."""


def plain(words: str) -> str:
    """Escape words for a Plotly label, in which some HTML is rendered."""
    return escape(words, quote=False)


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
