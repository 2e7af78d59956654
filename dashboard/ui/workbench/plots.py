"""Charts of scores. Models are told apart by line and shape as well as by colour."""

from collections.abc import Mapping
from itertools import cycle

import pandas as pd
import plotly.graph_objects as go

from safecity.analysis.diagnostics.curves import precision_recall, reliability
from safecity.explainers.faithfulness import RANDOM
from safecity.explainers.story import EXPLAINERS
from ui.components import charts

_STYLES = ((charts.INK, "solid", "circle"), (charts.ACCENT, "dash", "square"), ("#44AA99", "dashdot", "diamond"))
_GUIDE = {"color": charts.MUTED, "dash": "dot", "width": 1.5}


def _lines(curves: Mapping[str, "pd.Series[float]"], mode: str = "lines") -> go.Figure:
    figure = go.Figure()
    for (name, curve), (colour, dash, shape) in zip(curves.items(), cycle(_STYLES)):
        line = {"color": colour, "dash": dash}
        figure.add_scatter(x=curve.index, y=curve, name=charts.plain(name), mode=mode, line=line, marker_symbol=shape)
    return figure.update_layout(showlegend=True).update_yaxes(tickformat=".0%")


def _square(figure: go.Figure, across: str, up: str) -> go.Figure:
    figure.update_xaxes(title=across, range=[0, 1], tickformat=".0%")
    return figure.update_yaxes(title=up, range=[0, 1.02])


def _whiskers(table: pd.DataFrame, colour: str) -> dict[str, object]:
    above, below = table["high"] - table["share"], table["share"] - table["low"]
    return {"array": above, "arrayminus": below, "color": colour, "thickness": 1.5, "width": 0}


def _by_model(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["model"]).reset_index(level="model")


def trade_off(table: pd.DataFrame, about: str, own: float | None, moved: float) -> None:
    """Draw precision, recall and F1 against the threshold, and the model's `own` if it has one."""
    figure = _lines({"F1": table["f1"], "Precision": table["precision"], "Recall": table["recall"]})
    if own is not None:
        figure.add_vline(own, line=_GUIDE, annotation_text="the model's own", annotation_position="bottom right")
    if own is None or abs(moved - own) > 0.005:
        figure.add_vline(moved, line={"color": charts.MUTED, "width": 2})
    figure.update_layout(hovermode="x unified").update_yaxes(range=[0, 1.02])
    figure.update_xaxes(title="Threshold", range=[0, 1])
    charts.show(figure, 300, f"Scores by threshold: {about}", table.reset_index(names="threshold"))


def precision_against_recall(cases: Mapping[str, pd.DataFrame], about: str) -> None:
    """Draw each model's precision against its recall.

    `cases` are by model. A dot marks each model's own threshold.
    """
    curves, tables = {}, {}
    for title, own in cases.items():
        tables[title], average = precision_recall(own)
        curves[f"{title}: average precision {average:.0%}"] = tables[title].set_index("recall")["precision"]
    figure = _lines(curves)
    for own, (colour, _, shape) in zip(cases.values(), cycle(_STYLES)):
        recall, precision = own["said_yes"][own["tag"]].mean(), own["tag"][own["said_yes"]].mean()
        marker = {"color": colour, "symbol": shape, "size": 11}
        figure.add_scatter(x=[recall], y=[precision], mode="markers", marker=marker, showlegend=False)
    figure.update_traces(hovertemplate="Recall %{x:.0%}, precision %{y:.0%}<extra></extra>")
    figure.add_hline(
        next(iter(cases.values()))["tag"].mean(),
        line=_GUIDE,
        annotation_text="guessing",
        annotation_position="bottom left",
    )
    _square(figure, "Recall: tagged stories found", "Precision: yes answers that match the tag")
    charts.show(figure, 400, f"Precision and recall: {about}", _by_model(tables))


def calibration(cases: Mapping[str, pd.DataFrame], about: str) -> None:
    """Draw each model's probabilities against the share tagged yes."""
    tables = {title: reliability(own) for title, own in cases.items()}
    figure = _lines({title: bins.set_index("probability")["share"] for title, bins in tables.items()}, "lines+markers")
    for trace, bins in zip(figure.data, tables.values(), strict=True):
        trace.update(error_y=_whiskers(bins, trace.line.color), customdata=bins["stories"])
    figure.update_traces(hovertemplate="Given %{x:.0%}: %{y:.0%} of %{customdata:,} are tagged yes<extra></extra>")
    figure.add_shape(type="line", x0=0, y0=0, x1=1, y1=1, line=_GUIDE)
    charts.show(
        _square(figure, "Probability given", "Share tagged yes"), 400, f"Calibration: {about}", _by_model(tables)
    )


def intervals(table: pd.DataFrame, title: str) -> None:
    """Draw a dot for each row's `share`, with whiskers from `low` to `high`, and a cross for its `published` figure."""
    labels = [charts.plain(name) for name in table.index]
    figure = go.Figure()
    figure.add_scatter(
        x=table["share"], y=labels, name="Measured here", marker_color=charts.INK, error_x=_whiskers(table, charts.INK)
    )
    figure.add_scatter(x=table["published"], y=labels, name="Published", marker={"color": charts.ACCENT, "symbol": "x"})
    figure.update_traces(mode="markers", marker_size=9, hovertemplate="%{y}: %{x:.1%}<extra></extra>")
    figure.update_xaxes(title=title, tickformat=".1~%", showgrid=True)
    figure.update_yaxes(autorange="reversed", type="category")
    charts.show(figure, 100 + 26 * len(table), f"{title}, with 95% intervals", table.reset_index(names="model"))


def deletion(probability: float, falls: pd.DataFrame, key: str) -> None:
    """Draw how the probability falls as each explainer's top words are deleted."""
    left = probability - falls.reindex([0, *falls.index], fill_value=0)
    figure = _lines({EXPLAINERS[name].label: left[name] for name in left.columns if name != RANDOM}, "lines+markers")
    figure.add_scatter(x=left.index, y=left[RANDOM], name="Random words", mode="lines", line=_GUIDE)
    figure.update_layout(hovermode="x unified").update_yaxes(title="Probability", range=[0, 1.02])
    figure.update_xaxes(title="Top words deleted", tickvals=left.index)
    charts.show(figure, 300, "The probability as top words are deleted", left.reset_index(names="deleted"), key=key)
