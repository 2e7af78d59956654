"""Charts of scores and of explanations."""

import pandas as pd
import plotly.graph_objects as go

from safecity.explainers.faithfulness import RANDOM
from safecity.explainers.story import EXPLAINERS
from safecity.exports import figures
from safecity.exports.figure_style import ACCENT, INK, MUTED, plain
from ui.components import charts


def show(chart: figures.Chart, height: int = 400, key: str | None = None) -> None:
    """Draw one of the library's figures."""
    charts.show(chart.figure, height, chart.title, chart.numbers, key=key)


def trade_off(table: pd.DataFrame, about: str, own: float | None, moved: float) -> None:
    """Draw precision, recall and F1 against the threshold, and the model's `own` if it has one."""
    chart = figures.thresholds(table, about)
    if own is not None:
        chart.figure.add_vline(
            own, line=figures.GUIDE, annotation_text="the model's own", annotation_position="bottom right"
        )
    if own is None or abs(moved - own) > 0.005:
        chart.figure.add_vline(moved, line={"color": MUTED, "width": 2})
    show(chart, 300)


def intervals(table: pd.DataFrame, title: str) -> None:
    """Draw a dot for each row's `share`, with whiskers from `low` to `high`, and a cross for its `published` figure."""
    labels = [plain(name) for name in table.index]
    figure = go.Figure()
    figure.add_scatter(
        x=table["share"],
        y=labels,
        name="Measured here",
        marker_color=INK,
        error_x=figures.whiskers(table, INK),
    )
    figure.add_scatter(x=table["published"], y=labels, name="Published", marker={"color": ACCENT, "symbol": "x"})
    figure.update_traces(mode="markers", marker_size=9, hovertemplate="%{y}: %{x:.1%}<extra></extra>")
    figure.update_xaxes(title=title, tickformat=".1~%", showgrid=True)
    figure.update_yaxes(autorange="reversed", type="category")
    charts.show(figure, 100 + 26 * len(table), f"{title}, with 95% intervals", table.reset_index(names="model"))


def deletion(probability: float, falls: pd.DataFrame, key: str) -> None:
    """Draw how the probability falls as each explainer's top words are deleted."""
    left = probability - falls.reindex([0, *falls.index], fill_value=0)
    figure = figures.lines(
        {EXPLAINERS[name].label: left[name] for name in left.columns if name != RANDOM}, "lines+markers"
    )
    figure.add_scatter(x=left.index, y=left[RANDOM], name="Random words", mode="lines", line=figures.GUIDE)
    figure.update_layout(hovermode="x unified").update_yaxes(title="Probability", range=[0, 1.02])
    figure.update_xaxes(title="Top words deleted", tickvals=left.index)
    charts.show(figure, 300, "The probability as top words are deleted", left.reset_index(names="deleted"), key=key)
