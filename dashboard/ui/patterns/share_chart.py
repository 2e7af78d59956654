"""A category's shares beside those of the other categories, with their intervals."""

import pandas as pd

from safecity.exports.figure_style import MUTED
from safecity.messages import msg
from safecity.phrases import could_settle, opening, percent
from safecity.reports.display_names import value_in_words
from ui import state
from ui.components import charts
from ui.components.chart_language import from_the_start, label

_FIGURES = ("count", "total", "share", "low", "high")


def differences(found: pd.DataFrame, category: str) -> None:
    """Draw the shares that set a category apart."""
    labels = [label(opening(value_in_words(*pair))) for pair in zip(found["aspect"], found["value"], strict=True)]
    traces, described = [], state.categories()[category]
    sides = {
        "": (described.label, described.colour, "circle"),
        "other_": (msg("Other categories"), MUTED, "diamond-open"),
    }
    for side, (name, colour, symbol) in sides.items():
        count, total, share, low, high = (found[side + column] for column in _FIGURES)
        if total.any():
            traces.append(
                {
                    "type": "scatter",
                    "x": share,
                    "y": labels,
                    "name": label(name),
                    "mode": "markers",
                    "orientation": "h",
                    "marker": {"color": colour, "size": 9, "symbol": symbol},
                    "error_x": {"array": high - share, "arrayminus": share - low, "width": 0, "color": colour},
                    "hovertext": list(map(_hover, count, total, low, high)),
                    "hoverinfo": "text+name",
                }
            )
    layout = {
        "xaxis": {"tickformat": ".0%", "rangemode": "tozero", "showgrid": True},
        "yaxis": {"range": [len(labels) - 0.5, -0.5], "type": "category", "showgrid": False},
        "scattermode": "group",
        "scattergap": 0.4,
        "showlegend": True,
    }
    figure = from_the_start({"data": traces, "layout": layout})
    numbers = found[["aspect", "value", *(side + column for side in sides for column in _FIGURES)]]
    title = msg("{category}: shares of reports, with 95% intervals", category=described.label)
    finding = msg("It shows the figures listed above.")
    charts.show(figure, 75 + 32 * len(labels), title, numbers, finding=finding, key="differences")


def _hover(part: int, whole: int, low: float, high: float) -> str:
    share = msg("{part} of {whole} ({percent})", part=part, whole=whole, percent=percent(part, whole))
    return f"{label(share)}<br>{label(could_settle(low, high))}"
