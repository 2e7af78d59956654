"""One promise, with what was reported before and since."""

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from safecity.analysis.discoveries import FELL
from safecity.analysis.follow_up import wording
from safecity.analysis.follow_up.outcomes import PromiseOutcome, over_time
from safecity.analysis.follow_up.promises import PROMISES
from safecity.analysis.view import View
from safecity.exports.figure_style import ACCENT, INK, MUTED
from safecity.messages import msg, msg_as
from ui.components import charts, links, text
from ui.components.chart_language import label
from ui.follow_up import forms

_DAY = pd.Timedelta(days=1)
_OUTREACH = "rgba(154, 160, 174, 0.22)"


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
    stretches, since = over_time(outcome), pd.Timestamp(outcome.promise.since)
    lengths = stretches["last"] - stretches["first"] + _DAY
    dates = [label(wording.days(*each)) for each in stretches[["first", "last"]].to_numpy(object)]
    shared = {"x": stretches["first"] + lengths / 2, "customdata": dates}
    bars = shared | {"width": 850 * lengths.dt.total_seconds(), "hovertemplate": "%{customdata}: %{y}<extra></extra>"}
    figure = go.Figure(go.Bar(y=stretches["here"], name=label(msg("Here")), marker_color=INK, **bars))
    if outcome.drives:
        figure.add_bar(
            y=stretches["set_aside"], name=label(msg("Here, during your outreach")), marker_color=MUTED, **bars
        )
    if outcome.scale > 0:
        figure.add_scatter(
            y=stretches["expected"].where(~outcome.sets_aside(stretches["first"], stretches["last"])),
            name=label(msg("If it had changed like other places")),
            mode="lines",
            line={"color": ACCENT, "dash": "dot", "width": 2},
            hovertemplate="%{customdata}: ≈ %{y:.1f}<extra></extra>",
            **shared,
        )
    for first, last in outcome.drives:
        figure.add_vrect(first, last + _DAY, fillcolor=_OUTREACH, line_width=0, layer="below")
    figure.add_vline(since, line={"color": MUTED, "width": 2})
    mark = label(msg_as("noun, on a chart", "Promise"))
    figure.add_annotation(text=f"<b>{mark}</b>", x=since, y=1, yref="paper", xanchor="left", showarrow=False)
    highest = max((stretches["here"] + stretches["set_aside"]).max(), stretches["expected"].fillna(0).max())
    figure.update_yaxes(
        title=label(msg("Days with reports")), range=[0, 1.2 * highest], dtick=1 if highest < 6 else None
    )
    figure.update_xaxes(type="date").update_layout(barmode="stack", showlegend=True)
    numbers = stretches.astype({"first": "str", "last": "str"})
    title = msg("{name}: {value}", name=msg("Days with reports"), value=name)
    charts.show(figure, 250, title, numbers, finding=wording.finding(outcome), key=f"follow-up-{key}")
