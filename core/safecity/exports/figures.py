"""Figures of a model's scores, in the field's usual terms. Lines differ in dash and shape as well as in colour."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd
import plotly.graph_objects as go

from safecity.analysis.diagnostics import curves
from safecity.analysis.diagnostics.study import FALSE_NEGATIVE, FALSE_POSITIVE
from safecity.errors import SafeCityError
from safecity.explainers.faithfulness import RANDOM
from safecity.explainers.story import EXPLAINERS
from safecity.exports.figure_style import ACCENT, INK, MUTED, ON_PAPER, Spec, dots, plain, scatter_plot, shaded_counts
from safecity.phrases import shortened
from safecity.reports import columns as col

_GUIDE = {"color": MUTED, "dash": "dot", "width": 1.5}
_STYLES = ((INK, "solid", "circle"), (ACCENT, "dash", "square"), ("#44AA99", "dashdot", "diamond"))
_OUTCOME_MARKERS: tuple[Spec, ...] = (
    {"color": MUTED, "size": 6, "opacity": 0.45},
    {"color": ACCENT, "size": 8, "symbol": "x"},
    {"color": INK, "size": 8, "symbol": "diamond"},
)


class Chart(NamedTuple):
    """A figure, its height on a page, its usual title, and the numbers that it shows."""

    figure: Spec
    height: int
    title: str
    numbers: pd.DataFrame

    def for_paper(self, title: str | None = None) -> go.Figure:
        """Give the figure in the plain style, under its usual title or another; "" for none."""
        heading = plain(self.title if title is None else title)
        return go.Figure(self.figure).update_layout(template=ON_PAPER, title=heading)


def _line(number: int, name: str, x: Any, y: Any, mode: str = "lines", shape: str = "linear", **more: Any) -> Spec:
    """Draw a figure's first, second or third series."""
    colour, dash, symbol = _STYLES[number % len(_STYLES)]
    marker = {"color": colour, "symbol": symbol, "size": 11 if mode == "markers" else 6}
    style = {"mode": mode, "line": {"color": colour, "dash": dash, "shape": shape}, "marker": marker}
    return {"type": "scatter", "name": plain(name), "x": list(x), "y": list(y), **style, **more}


def _guide(start: tuple[float, float], end: tuple[float, float], words: str = "", line: Spec = _GUIDE) -> Spec:
    label = {"text": words, "textposition": "start", "textangle": 0, "xanchor": "left", "yanchor": "bottom"}
    return {"type": "line", "x0": start[0], "y0": start[1], "x1": end[0], "y1": end[1], "line": line, "label": label}


def _shares(traces: list[Spec], across: str, up: str, **layout: Any) -> Spec:
    """Put some series on axes that run from 0 to 1."""
    axis = {"showline": True, "ticks": "outside", "zeroline": False, "range": [0, 1.02], "hoverformat": ".2f"}
    axes = {"xaxis": axis | {"title": {"text": across}}, "yaxis": axis | {"title": {"text": up}}}
    return {"data": traces, "layout": axes | {"showlegend": True} | layout}


def _by_model(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["model"]).reset_index(level="model")


def thresholds(table: pd.DataFrame, about: str, own: float | None = None, tried: float | None = None) -> Chart:
    """Draw `curves.trade_off`, with a line at any threshold that is the model's `own` or is being `tried`."""
    measures = enumerate(("f1", "precision", "recall"))
    traces = [_line(number, name.capitalize(), table.index, table[name]) for number, name in measures]
    marks = {tried: ("", {"color": MUTED, "width": 2}), own: ("the model's own", _GUIDE)}
    shapes = [_guide((at, 0), (at, 1), *style) for at, style in marks.items() if at is not None]
    figure = _shares(traces, "Decision threshold", "Score", hovermode="x unified", shapes=shapes)
    return Chart(figure, 300, f"Scores by threshold: {about}", table.reset_index(names="threshold"))


def precision_recall(cases: Mapping[str, pd.DataFrame], about: str) -> Chart:
    """Draw each model's precision against its recall, with a dot at its own threshold. `cases` are by model."""
    if not (chance := next(iter(cases.values()))["tag"].mean()):
        raise SafeCityError(f"No story here is tagged {about}, so there is no curve to draw.")
    traces = []
    tables = {}
    hover = "Recall %{x:.2f}, precision %{y:.2f}<extra></extra>"
    for number, (title, own) in enumerate(cases.items()):
        curve, average = curves.precision_recall(own)
        tables[title], dot = curve, curve[curve["own"]]
        recall = [*curve["recall"], 0]
        precision = [*curve["precision"], curve["precision"].iloc[-1]]
        traces += [
            # In steps, as average precision counts it: a slope between two thresholds would promise what none gives.
            _line(number, f"{title} (AP = {average:.2f})", recall, precision, shape="hv", hovertemplate=hover),
            _line(number, title, dot["recall"], dot["precision"], "markers", hovertemplate=hover, showlegend=False),
        ]
    figure = _shares(traces, "Recall", "Precision", shapes=[_guide((0, chance), (1, chance), "Chance")])
    return Chart(figure, 400, f"Precision-recall curve: {about}", _by_model(tables))


def calibration(cases: Mapping[str, pd.DataFrame], about: str) -> Chart:
    """Draw each model's probabilities against the share tagged yes."""
    traces = []
    tables = {title: curves.reliability(own) for title, own in cases.items()}
    hover = "Given %{x:.0%}: %{y:.0%} of %{customdata:,} are tagged yes<extra></extra>"
    for number, (title, bins) in enumerate(tables.items()):
        trace = _line(number, title, bins["probability"], bins["share"], "lines+markers", hovertemplate=hover)
        whiskers = {"array": [*bins["high"] - bins["share"]], "arrayminus": [*bins["share"] - bins["low"]]}
        style = {"color": trace["line"]["color"], "thickness": 1.5, "width": 0}
        traces.append(trace | {"error_y": whiskers | style, "customdata": bins["stories"].tolist()})
    figure = _shares(traces, "Mean predicted probability", "Fraction of positives", shapes=[_guide((0, 0), (1, 1))])
    return Chart(figure, 400, f"Calibration curve: {about}", _by_model(tables))


def deletion(probability: float, falls: pd.DataFrame) -> Chart:
    """Draw how a probability falls as each explainer's top words are deleted."""
    left = probability - falls.reindex([0, *falls.index], fill_value=0)
    methods = enumerate(left.columns.drop(RANDOM))
    traces = [
        _line(number, EXPLAINERS[name].label, left.index, left[name], "lines+markers") for number, name in methods
    ]
    traces.append(_line(0, "Random words", left.index, left[RANDOM], line=_GUIDE))
    across = {"title": {"text": "Top words deleted"}, "tickvals": left.index.tolist()}
    figure = _shares(traces, "", "Probability", hovermode="x unified", xaxis=across)
    return Chart(figure, 300, "The probability as top words are deleted", left.reset_index(names="deleted"))


def confusion(counts: pd.DataFrame) -> Chart:
    """Draw the stories of each true label (rows) by the predicted one (columns)."""
    figure = shaded_counts(counts)
    for axis, title in (("xaxis", "Predicted label"), ("yaxis", "True label")):
        figure["layout"][axis]["title"] = {"text": title}
    return Chart(figure, 100 + 36 * len(counts), "Confusion matrix", counts.reset_index(names="true label"))


def story_map(points: pd.DataFrame, *, any_label: bool) -> Chart:
    """Draw cases at their `x` and `y`, by their kind of error. Each point carries its report's position."""
    errors = {outcome.capitalize(): points["outcome"] == outcome for outcome in (FALSE_NEGATIVE, FALSE_POSITIVE)}
    groups = {"Correct": ~points["wrong"]} | ({"Error": points["wrong"]} if any_label else errors)
    traces = []
    for (name, flags), marker in zip(groups.items(), _OUTCOME_MARKERS, strict=False):
        own = points[flags]
        traces.append(dots(own, name, own.index, [plain(shortened(text, 90)) for text in own[col.TEXT]], **marker))
    return Chart(scatter_plot(traces), 440, "Stories by error (t-SNE)", points[[col.ID, "x", "y", "outcome", "wrong"]])
