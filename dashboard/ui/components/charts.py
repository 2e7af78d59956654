"""Plotly charts in one style. Plotly renders some HTML in its labels, so text from a file is escaped first."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any, Literal

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from plotly.io.json import to_json_plotly

from safecity.analysis import times
from safecity.analysis.wording import own_and_predicted
from safecity.explainers.display import AGAINST
from safecity.exports.figure_style import ACCENT as ACCENT
from safecity.exports.figure_style import INK, MUTED, ON_PAPER, plain, shaded_counts
from safecity.exports.figure_style import RAMP as RAMP
from safecity.phrases import shortened
from safecity.reports import columns as col
from safecity.reports.clock import DAYPARTS
from safecity.reports.display_names import SOURCE_NAMES, TIME_NAMES
from safecity.reports.quality.wording import CAMPAIGN_DAYS
from safecity.reports.sources import MODEL, SEARCH, SOURCE, YOU
from ui import events, state
from ui.components import outputs, text
from ui.components.custom import component
from ui.translation import say

_FEW_REPORTS = 6
_MONTHS_NAMED = 8
_LONGEST_LABEL = 42
_FILLS = {SOURCE: ("Solid", ""), YOU: ("Dotted", "."), SEARCH: ("Striped", "|"), MODEL: ("Hatched", "/")}
_SAVED_WIDTH = 800
_SAVE_BUTTONS = (
    '<div><button aria-expanded="false">Save</button><span hidden title="Small counts are not withheld, as they are in '
    'the brief."><input aria-label="Title of the picture" placeholder="No title">'
    '<button value="svg">SVG</button><button value="png">PNG</button>'
    '<button value="csv">Numbers as CSV</button></span></div>'
)


def show(
    figure: go.Figure,
    height: int,
    title: str,
    numbers: pd.DataFrame,
    *,
    finding: str = "",
    key: str | None = None,
    on_pick: Callable[[Any], str | None] | None = None,
    on_lasso: Callable[[tuple[Any, ...]], str | None] | None = None,
    zoom: bool = False,
) -> None:
    """Draw a figure in the app's style, with a way to save it.

    The saved picture is headed by the `title`, unless she changes it. `numbers` are what it shows, in a table without
    an index. `on_pick` gets the first custom datum of a clicked point, and `on_lasso` those of points drawn round.
    A screen reader gets the `finding`, a sentence, in place of the picture. It and the title are translated here.
    """
    figure.update_layout(
        height=height,
        margin={"l": 0, "r": 32 * zoom, "t": 8, "b": 4},  # room for the zoom buttons
        legend={"orientation": "h", "yanchor": "bottom", "y": 1, "x": 0, "title": None, "traceorder": "normal"},
        dragmode="lasso" if on_lasso else "pan" if zoom else False,
        modebar_orientation="v",
    )
    config = {
        "displayModeBar": zoom,
        "modeBarButtons": [["zoomIn2d", "zoomOut2d", "resetScale2d"]],
        "displaylogo": False,
    }
    with st.container(gap=None):
        st.html(f'<p class="sc-unseen">{escape(say(finding or title))}</p>')
        on_select: Literal["rerun", "ignore"] = "rerun" if on_pick or on_lasso else "ignore"
        st.plotly_chart(
            figure, key=key, config=config, on_select=on_select, selection_mode="lasso" if on_lasso else "points"
        )
        _offer_to_save(figure, say(title), numbers, key)
    if key and on_pick:
        events.listen(key, lambda picked: None if picked is None else on_pick(picked), read=_first_picked)
    if key and on_lasso:
        events.listen(key, on_lasso, read=_picked)


def _offer_to_save(figure: go.Figure, title: str, numbers: pd.DataFrame, key: str | None) -> None:
    """The picture is for paper, whatever the theme. The browser makes it, so no file passes through the server."""
    picture = figure.to_plotly_json()
    picture["layout"] |= {
        "template": ON_PAPER,
        "title": {
            "text": plain(title),
            "x": 0.02,
            "y": 1,
            "yanchor": "top",
            "pad": {"t": 18, "b": 12},
            "automargin": True,
        },
        "width": _SAVED_WIDTH,
        "height": figure.layout.height + 130,
        "margin": {"l": 24, "r": 24, "t": 16, "b": 64},
    }
    data = {
        "title": title,
        "name": outputs.file_name(title),
        "figure": to_json_plotly(picture),
        "csv": outputs.numbers_as_csv(numbers),
    }
    component("save", _SAVE_BUTTONS)(key=key and f"save-{zlib.crc32(key.encode())}", data=data)


def _picked(chart: Any) -> tuple[Any, ...]:
    return tuple(point["customdata"][0] for point in chart["selection"]["points"] if "customdata" in point)


def _first_picked(chart: Any) -> Any:
    return next(iter(_picked(chart)), None)


def bare(figure: go.Figure) -> go.Figure:
    """Hide the axes of a t-SNE plot, whose numbers mean nothing."""
    return figure.update_xaxes(visible=False).update_yaxes(visible=False)


def categories(counts: pd.DataFrame, key: str | None = None) -> None:
    """Draw a bar a category from `overview.category_counts`, with those that are only the model's under a heading."""
    if counts.empty:
        return
    described = [state.categories()[category] for category in counts.index]
    labels, hers = [each.label for each in described], sum(not each.is_apart for each in described)
    # The heading takes a row of its own.
    rows = [at + 1.4 * each.is_apart for at, each in enumerate(described)]
    figure, fills = go.Figure(), []
    for source, (fill, shape) in _FILLS.items():
        if counts[source].any():
            marker = {"color": [each.colour for each in described], "pattern": {"shape": shape, "solidity": 0.45}}
            hover = f"%{{customdata}}: %{{x:,}} {SOURCE_NAMES[source]}<extra></extra>"
            figure.add_bar(
                x=counts[source], y=rows, customdata=list(map(plain, labels)), marker=marker, hovertemplate=hover
            )
            fills.append(f"{fill}: {SOURCE_NAMES[source]}")
    figure.update_traces(orientation="h", width=0.8)
    totals = [f" {each}" for each in own_and_predicted(counts).values()]
    figure.add_scatter(
        x=counts["reports"], y=rows, text=totals, mode="text", textposition="middle right", hoverinfo="skip"
    )
    if hers < len(described):
        heading = "<b>The model's reading</b> (not your tags)"
        figure.add_annotation(text=heading, x=1, xref="paper", y=hers + 0.45, showarrow=False, xanchor="right")
        figure.add_hline(hers - 0.15, line={"color": MUTED, "width": 1})
    # Colour tells the category, so the key to the fills is in words.
    key_to_fills = {"text": "<br>".join(fills), "font_size": 12, "standoff": 6}
    room = 1.08 + 0.025 * max(map(len, totals))
    figure.update_xaxes(range=[0, room * max(counts["reports"].max(), 1)], title=key_to_fills)
    figure.update_xaxes(showticklabels=False, showgrid=False, zeroline=False)
    figure.update_yaxes(tickvals=rows, ticktext=list(map(_axis_label, labels)), range=[rows[-1] + 0.6, -0.6])
    figure.update_yaxes(showgrid=False, zeroline=False)
    numbers = counts.rename(columns=SOURCE_NAMES).set_axis(pd.Index(labels, name="category")).reset_index()
    height = 30 + 16 * len(fills) + round(27 * (rows[-1] + 1))
    show(figure.update_layout(barmode="stack", showlegend=False), height, "Reports by category", numbers, key=key)


def _axis_label(words: str) -> str:
    return plain(shortened(words, _LONGEST_LABEL))


def bars(values: "pd.Series[int] | Mapping[str, int]", key: str | None = None, title: str = "Reports") -> None:
    """Draw a bar for each count."""
    if (counts := pd.Series(values)).empty:
        return
    labels = [_axis_label(str(name)) for name in counts.index]
    figure = go.Figure(go.Bar(x=counts, orientation="h", marker_color=INK, texttemplate="%{x:,}", hoverinfo="skip"))
    figure.update_xaxes(visible=False).update_yaxes(
        autorange="reversed", tickvals=[*range(len(counts))], ticktext=labels
    )
    show(figure, 20 + 28 * len(counts), title, counts.rename_axis("answer").reset_index(name="reports"), key=key)


def word_weights(pairs: Sequence[tuple[str, float]], category: str, axis: str, key: str) -> None:
    """Draw a bar for each word's weight."""
    words, weights = [plain(word) for word, _ in pairs], [weight for _, weight in pairs]
    colours = [state.categories()[category].colour if weight > 0 else AGAINST for weight in weights]
    figure = go.Figure(go.Bar(x=weights, y=words, orientation="h", marker_color=colours))
    figure.update_traces(hovertemplate="%{y}: %{x:+.3f}<extra></extra>").update_xaxes(zeroline=True, title=axis)
    figure.update_yaxes(autorange="reversed", type="category")
    title = f"The words that weigh most for {state.categories().in_words(category)}"
    show(figure, 80 + 24 * max(len(pairs), 2), title, pd.DataFrame(pairs, columns=["word", axis]), key=key)


def grid(counts: pd.DataFrame, key: str | None = None, title: str = "Reports by weekday and time of day") -> None:
    """Draw a table of counts, shaded and written out."""
    show(shaded_counts(counts), 50 + 36 * len(counts), title, counts.reset_index(names=""), key=key)


def timeline(rows: pd.DataFrame, key: str | None = None, height: int = 300) -> None:
    """Draw dated reports month by month."""
    undated = int(rows[col.DATE].isna().sum())
    if undated < len(rows):
        strays = times.early_strays(rows)
        months = times.timeline(rows[~strays])
        figure = go.Figure(go.Bar(x=months.index, y=months["usual"], name="Reports a month", marker_color=INK))
        if months["campaign"].any():
            figure.add_bar(x=months.index, y=months["campaign"], name="From campaign days", marker_color=MUTED)
        figure.update_traces(hovertemplate="%{x|%b %Y}: %{y:,}", xperiod="M1", xperiodalignment="middle")
        span = [months.index[0], months.index[-1] + pd.offsets.MonthBegin()]
        figure.update_xaxes(type="date", range=span)
        if len(months) == 1:
            # With no neighbour to measure by, Plotly makes a bar a millisecond wide.
            figure.update_traces(width=pd.Timedelta(days=10).total_seconds() * 1000)
        if len(months) <= _MONTHS_NAMED:
            # Left to itself, Plotly marks a short axis in days, or in microseconds.
            figure.update_xaxes(dtick="M1", tickformat="%b %Y", ticklabelmode="period")
        if months.sum(axis="columns").max() < _FEW_REPORTS:
            # Left to itself, Plotly marks fifths of a report.
            figure.update_yaxes(dtick=1)
        numbers = months.rename(columns={"usual": "reports on other days", "campaign": "reports on campaign days"})
        numbers = numbers.rename(lambda month: f"{month:%Y-%m}").reset_index(names="month")
        show(figure.update_layout(barmode="stack", showlegend=True), height, "Reports a month", numbers, key=key)
        if strays.any():
            text.small(f"Not shown: {text.count(strays.sum())} dated long before the rest.")
        if months["campaign"].any():
            text.small(CAMPAIGN_DAYS)
    if undated:
        text.small(f"Not shown: {text.count(undated)} without a date that can be trusted.")


def hours(rows: pd.DataFrame, key: str | None = None) -> None:
    """Draw hours where most times come from clocks; otherwise day against night, which stories can tell."""
    if times.finest_times(rows) == col.BAND:
        counts = times.hour_counts(rows)
        figure = go.Figure(go.Bar(x=counts.index, y=counts, marker_color=INK))
        figure.update_traces(hovertemplate="From %{x}:00: %{y:,}<extra></extra>")
        numbers = counts.rename_axis("hour").reset_index(name="reports")
        show(figure.update_xaxes(dtick=3, ticksuffix=":00"), 170, "Reports by hour", numbers, key=key)
        doubted = int(rows.loc[rows[col.DOUBTED_TIME], col.HOUR].count())
        doubt = f" The time of {doubted:,} is in doubt." if doubted else ""
        text.small(f"Hours of the {text.count(int(counts.sum()))} with a clock time, out of {len(rows):,}.{doubt}")
    elif known := int((rows[col.DAYPART] != "").sum()):
        counts = rows[col.DAYPART].value_counts().reindex(DAYPARTS, fill_value=0)
        bars(counts.rename(TIME_NAMES), key, "Reports by time of day")
        text.small(
            f"Too few clock times can be trusted to show hours. The time of day is known for {known:,} of "
            f"{text.count(len(rows))}, mostly read from the text."
        )
    else:
        text.small("None of these reports has a time that can be trusted.")
