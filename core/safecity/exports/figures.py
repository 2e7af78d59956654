"""Figures of a model's scores, in the field's usual terms. Lines differ in dash and shape as well as in colour."""

from collections.abc import Mapping
from itertools import cycle
from typing import NamedTuple

import pandas as pd
import plotly.graph_objects as go

from safecity.analysis.diagnostics import curves
from safecity.analysis.diagnostics.study import FALSE_NEGATIVE, FALSE_POSITIVE
from safecity.errors import SafeCityError
from safecity.exports.figure_style import ACCENT, INK, MUTED, ON_PAPER, plain, shaded_counts
from safecity.phrases import shortened
from safecity.reports import columns as col

GUIDE = {"color": MUTED, "dash": "dot", "width": 1.5}
_STYLES = ((INK, "solid", "circle"), (ACCENT, "dash", "square"), ("#44AA99", "dashdot", "diamond"))
_MOST_AS_VECTORS = 5000
"""Beyond so many points, a browser needs WebGL."""


class Chart(NamedTuple):
    """A figure, its usual title, and the numbers that it shows."""

    figure: go.Figure
    title: str
    numbers: pd.DataFrame

    def for_paper(self, title: str | None = None) -> go.Figure:
        """Give the figure in the plain style, under its usual title or another; "" for none."""
        return self.figure.update_layout(template=ON_PAPER, title=plain(self.title if title is None else title))


def lines(series: Mapping[str, "pd.Series[float]"], mode: str = "lines") -> go.Figure:
    """Draw each of some shares against its index."""
    figure = go.Figure()
    for (name, curve), (colour, dash, shape) in zip(series.items(), cycle(_STYLES)):
        line = {"color": colour, "dash": dash}
        figure.add_scatter(x=curve.index, y=curve, name=plain(name), mode=mode, line=line, marker_symbol=shape)
    axis = {"showline": True, "ticks": "outside", "zeroline": False}
    return figure.update_layout(showlegend=True, xaxis=axis, yaxis=axis | {"range": [0, 1.02]})


def _square(figure: go.Figure, across: str, up: str) -> go.Figure:
    return figure.update_xaxes(title=across, range=[0, 1.01]).update_yaxes(title=up)


def _by_model(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["model"]).reset_index(level="model")


def thresholds(table: pd.DataFrame, about: str) -> Chart:
    """Draw precision, recall and F1 against the threshold, from `curves.trade_off`."""
    figure = lines({"F1": table["f1"], "Precision": table["precision"], "Recall": table["recall"]})
    _square(figure, "Decision threshold", "Score").update_layout(hovermode="x unified").update_yaxes(hoverformat=".2f")
    return Chart(figure, f"Scores by threshold: {about}", table.reset_index(names="threshold"))


def precision_recall(cases: Mapping[str, pd.DataFrame], about: str) -> Chart:
    """Draw each model's precision against its recall, with a dot at its own threshold. `cases` are by model."""
    if not (tags := next(iter(cases.values()))["tag"]).any():
        raise SafeCityError(f"No story here is tagged {about}, so there is no curve to draw.")
    series, tables = {}, {}
    for title, own in cases.items():
        tables[title], average = curves.precision_recall(own)
        curve = tables[title].set_index("recall")["precision"]
        series[f"{title} (AP = {average:.2f})"] = pd.concat([curve, pd.Series({0.0: curve.iloc[-1]})])
    # In steps, as average precision counts it: a slope between two thresholds would promise what none gives.
    figure = lines(series).update_traces(line_shape="hv")
    for table, (colour, _, shape) in zip(tables.values(), cycle(_STYLES)):
        own, marker = table[table["own"]], {"color": colour, "symbol": shape, "size": 11}
        figure.add_scatter(x=own["recall"], y=own["precision"], mode="markers", marker=marker, showlegend=False)
    figure.update_traces(hovertemplate="Recall %{x:.2f}, precision %{y:.2f}<extra></extra>")
    figure.add_hline(tags.mean(), line=GUIDE, annotation_text="Chance", annotation_position="bottom left")
    return Chart(_square(figure, "Recall", "Precision"), f"Precision-recall curve: {about}", _by_model(tables))


def calibration(cases: Mapping[str, pd.DataFrame], about: str) -> Chart:
    """Draw each model's probabilities against the share tagged yes."""
    tables = {title: curves.reliability(own) for title, own in cases.items()}
    figure = lines({title: bins.set_index("probability")["share"] for title, bins in tables.items()}, "lines+markers")
    for trace, bins in zip(figure.data, tables.values(), strict=True):
        whiskers = {"array": bins["high"] - bins["share"], "arrayminus": bins["share"] - bins["low"], "width": 0}
        trace.update(error_y=whiskers | {"color": trace.line.color, "thickness": 1.5}, customdata=bins["stories"])
    figure.update_traces(hovertemplate="Given %{x:.0%}: %{y:.0%} of %{customdata:,} are tagged yes<extra></extra>")
    figure.add_shape(type="line", x0=0, y0=0, x1=1, y1=1, line=GUIDE)
    _square(figure, "Mean predicted probability", "Fraction of positives")
    return Chart(figure, f"Calibration curve: {about}", _by_model(tables))


def confusion(counts: pd.DataFrame) -> Chart:
    """Draw the stories of each true label (rows) by the predicted one (columns)."""
    figure = go.Figure(shaded_counts(counts)).update_xaxes(title="Predicted label").update_yaxes(title="True label")
    return Chart(figure, "Confusion matrix", counts.reset_index(names="true label"))


def story_map(points: pd.DataFrame, *, any_label: bool) -> Chart:
    """Draw cases at their `x` and `y`, by their kind of error. Each point carries its report's position."""
    wrong = (
        {"Error": points["wrong"]}
        if any_label
        else {outcome.capitalize(): points["outcome"] == outcome for outcome in (FALSE_NEGATIVE, FALSE_POSITIVE)}
    )
    markers = [
        {"color": MUTED, "size": 6, "opacity": 0.45},
        {"color": ACCENT, "size": 8, "symbol": "x"},
        {"color": INK, "size": 8, "symbol": "diamond"},
    ]
    figure, trace = go.Figure(), go.Scatter if len(points) <= _MOST_AS_VECTORS else go.Scattergl
    for (name, flags), marker in zip({"Correct": ~points["wrong"], **wrong}.items(), markers, strict=False):
        own = points[flags]
        words = [plain(shortened(text, 90)) for text in own[col.TEXT]]
        data = {"customdata": [[position] for position in own.index], "hovertext": words, "hoverinfo": "text"}
        figure.add_trace(trace(x=own["x"], y=own["y"], name=name, mode="markers", marker=marker, **data))
    figure.update_xaxes(visible=False).update_yaxes(visible=False).update_layout(showlegend=True)
    return Chart(figure, "Stories by error (t-SNE)", points[[col.ID, "x", "y", "outcome", "wrong"]])
