"""Charts of scores and of explanations."""

import pandas as pd

from safecity.explainers.faithfulness import RANDOM
from safecity.explainers.story import EXPLAINERS
from safecity.exports import figures
from safecity.exports.figure_style import MUTED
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
