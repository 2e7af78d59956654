"""One promise, with what was reported before and since."""

import pandas as pd
import streamlit as st

from safecity.analysis.discoveries import FELL
from safecity.analysis.follow_up import wording
from safecity.analysis.follow_up.outcomes import PromiseOutcome, over_time
from safecity.analysis.follow_up.promises import PROMISES
from safecity.analysis.view import View
from safecity.exports.figure_style import ACCENT, INK, MUTED, Spec
from safecity.messages import msg, msg_as
from ui.components import charts, links, text
from ui.components.chart_language import label
from ui.follow_up import forms

_DAY = pd.Timedelta(days=1)
_FULL_HEIGHT: Spec = {"yref": "paper", "y0": 0, "y1": 1}
_OUTREACH_BAND = _FULL_HEIGHT | {
    "type": "rect",
    "fillcolor": "rgba(154, 160, 174, 0.22)",
    "line": {"width": 0},
    "layer": "below",
}
_EXPECTED: Spec = {
    "type": "scatter",
    "mode": "lines",
    "line": {"color": ACCENT, "dash": "dot", "width": 2},
    "hovertemplate": "%{customdata}: ≈ %{y:.1f}<extra></extra>",
}


def draw(view: View, key: str, outcome: PromiseOutcome, *, with_finding: bool) -> None:
    """Draw a promise, or while she changes it, its form."""
    name = wording.name_of(outcome.promise.where)
    with st.container(border=True):
        if forms.is_open(PROMISES, key):
            forms.promise(key, outcome.promise)
            return
        with st.container(gap=None):
            text.heading(name)
            text.small(wording.promised(outcome.promise))
        if with_finding:
            text.line(wording.finding(outcome))
        if outcome.verdict == FELL:
            text.notice(wording.FEWER_REPORTS)
        before, since = (view.table.loc[outcome.made(later=later)] for later in (False, True))
        if len(before) or len(since):
            facts, chart = st.columns([2, 3], gap="large")
            with facts:
                if outcome.has_both_periods:
                    headers, *rows = wording.figures(outcome)
                    text.table_of(headers, rows)
                text.facts([*wording.remarks(outcome), *wording.what_was_reported(before, since, view.categories)])
            with chart:
                _chart(outcome, key, name)
        else:
            text.facts(wording.remarks(outcome))
        with st.container(horizontal=True):
            if len(since):
                links.opener(
                    msg("Read the stories since"),
                    msg("{place}, since the promise", place=name),
                    lambda: since,
                    key,
                    unfiltered=True,
                )
            forms.opener(msg("Change or remove"), PROMISES, key)


def _chart(outcome: PromiseOutcome, key: str, name: str) -> None:
    stretches = over_time(outcome)
    since = pd.Timestamp(outcome.promise.since)
    lengths = stretches["last"] - stretches["first"] + _DAY
    dates = [label(wording.days(*each)) for each in stretches[["first", "last"]].to_numpy(object)]
    shared: Spec = {"x": stretches["first"] + lengths / 2, "customdata": dates}
    widths = 850 * lengths.dt.total_seconds()
    bars = shared | {"type": "bar", "width": widths, "hovertemplate": "%{customdata}: %{y}<extra></extra>"}
    traces = [bars | {"y": stretches["here"], "name": label(msg("Here")), "marker": {"color": INK}}]
    if outcome.drives:
        during = label(msg("Here, during your outreach"))
        traces.append(bars | {"y": stretches["set_aside"], "name": during, "marker": {"color": MUTED}})
    if outcome.scale > 0:
        expected = stretches["expected"].where(~outcome.sets_aside(stretches["first"], stretches["last"]))
        traces.append(shared | _EXPECTED | {"y": expected, "name": label(msg("If it had changed like other places"))})
    shapes = [_OUTREACH_BAND | {"x0": first, "x1": last + _DAY} for first, last in outcome.drives]
    shapes.append(_FULL_HEIGHT | {"type": "line", "x0": since, "x1": since, "line": {"color": MUTED, "width": 2}})
    mark = label(msg_as("noun, on a chart", "Promise"))
    note = {"text": f"<b>{mark}</b>", "x": since, "y": 1, "yref": "paper", "xanchor": "left", "showarrow": False}
    highest = max((stretches["here"] + stretches["set_aside"]).max(), stretches["expected"].fillna(0).max())
    counts = {"title": {"text": label(msg("Reports counted"))}, "range": [0, 1.2 * highest]}
    layout = {"xaxis": {"type": "date"}, "yaxis": counts | ({"dtick": 1} if highest < 6 else {}), "barmode": "stack"}
    figure = {"data": traces, "layout": layout | {"shapes": shapes, "annotations": [note], "showlegend": True}}
    numbers = stretches.astype({"first": "str", "last": "str"})
    title = msg("{name}: {value}", name=wording.UNIT, value=name)
    charts.show(figure, 250, title, numbers, finding=wording.finding(outcome), key=f"follow-up-{key}")
