"""A category's shares beside those of the other categories, with their intervals."""

import pandas as pd
import plotly.graph_objects as go

from safecity.reports.display_names import value_in_words
from ui import state
from ui.components import charts


def differences(found: pd.DataFrame, category: str) -> None:
    """Draw the shares that set a category apart."""
    labels = [value_in_words(*pair).capitalize() for pair in zip(found["aspect"], found["value"], strict=True)]
    figure = go.Figure()
    sides = {
        "": (charts.plain(state.categories().label(category)), state.categories()[category].colour, "circle"),
        "other_": ("Other categories", charts.MUTED, "diamond-open"),
    }
    for side, (name, colour, symbol) in sides.items():
        share, low, high, total = (found[side + column] for column in ("share", "low", "high", "total"))
        if total.any():
            figure.add_scatter(
                x=share,
                y=labels,
                name=name,
                mode="markers",
                orientation="h",
                marker={"color": colour, "size": 9, "symbol": symbol},
                error_x={"array": high - share, "arrayminus": share - low, "width": 0, "color": colour},
                customdata=pd.concat([found[f"{side}count"], total, low, high], axis="columns"),
                hovertemplate="%{customdata[0]:,} of %{customdata[1]:,}: %{x:.0%}, could settle from "
                "%{customdata[2]:.0%} to %{customdata[3]:.0%}",
            )
    figure.update_layout(scattermode="group", scattergap=0.4, showlegend=True)
    figure.update_xaxes(tickformat=".0%", rangemode="tozero", showgrid=True)
    figure.update_yaxes(range=[len(labels) - 0.5, -0.5], type="category", showgrid=False)
    figures = [side + column for side in sides for column in ("count", "total", "share", "low", "high")]
    title = f"{state.categories().label(category)}: shares of reports, with 95% intervals"
    charts.show(figure, 75 + 32 * len(labels), title, found[["aspect", "value", *figures]], key="differences")
