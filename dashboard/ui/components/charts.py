"""Plotly charts in one style. Plotly renders some HTML in its labels, so text from a file is escaped first."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from plotly.io.json import to_json_plotly

from safecity.analysis import times
from safecity.analysis.wording import own_and_predicted
from safecity.explainers.display import AGAINST
from safecity.exports.figure_style import INK, MUTED, ON_PAPER, plain, shaded_counts
from safecity.messages import Message, msg, plural
from safecity.phrases import (
    clock,
    in_a_row,
    listed,
    listing,
    month_and_year,
    number,
    opening,
    report_count,
    sentences,
    shortened,
)
from safecity.reports import columns as col
from safecity.reports.clock import DAYPARTS
from safecity.reports.display_names import SOURCE_NAMES, TIME_NAMES
from safecity.reports.quality.wording import CAMPAIGN_DAYS
from safecity.reports.sources import MODEL, SEARCH, SOURCE, YOU
from ui import events, state
from ui.components import outputs, text
from ui.components.chart_language import from_the_start, label, locale_config, runs_backwards
from ui.components.custom import component
from ui.translation import say

_FEW_REPORTS = 6
_MONTHS_NAMED = 8
_LONGEST_LABEL = 42
_MOST_TIED = 3
_FILLS = {
    SOURCE: (msg("Solid: tagged in the source"), ""),
    YOU: (msg("Dotted: corrected by you"), "."),
    SEARCH: (msg("Striped: found by your search"), "|"),
    MODEL: (msg("Hatched: predicted by the model"), "/"),
}
_SAVED_WIDTH = 800
_SAVE_BUTTONS = (
    '<div><button aria-expanded="false"></button><span hidden><input dir="auto">'
    '<button value="svg">SVG</button><button value="png">PNG</button><button value="csv"></button></span></div>'
    "<p hidden></p>"
)
_REPORTS, _BY_WEEKDAY = msg("Reports"), msg("Reports by weekday and time of day")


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
    Words within the figure must have gone through `label`.
    """
    start = {"x": 1, "xanchor": "right"} if runs_backwards() else {"x": 0}
    figure.update_layout(
        height=height,
        margin={"l": 0, "r": 32 * zoom, "t": 8, "b": 4},  # room for the zoom buttons
        legend={"orientation": "h", "yanchor": "bottom", "y": 1, "title": None, "traceorder": "normal", **start},
        dragmode="lasso" if on_lasso else "pan" if zoom else False,
        modebar_orientation="v",
    )
    config = {
        "displayModeBar": zoom,
        "modeBarButtons": [["zoomIn2d", "zoomOut2d", "resetScale2d"]],
        "displaylogo": False,
        "showTips": False,
        **locale_config(),
    }
    with st.container(gap=None):
        spoken = sentences(msg("Chart: {title}.", title=title), finding)
        st.html(f'<p class="sc-unseen">{text.as_html(spoken)}</p>')
        on_select: Literal["rerun", "ignore"] = "rerun" if on_pick or on_lasso else "ignore"
        st.plotly_chart(
            figure, key=key, config=config, on_select=on_select, selection_mode="lasso" if on_lasso else "points"
        )
        _offer_to_save(figure, title, numbers, key)
    if key and on_pick:
        events.listen(key, lambda picked: None if picked is None else on_pick(picked), read=_first_picked)
    if key and on_lasso:
        events.listen(key, on_lasso, read=_picked)


def _offer_to_save(figure: go.Figure, title: str, numbers: pd.DataFrame, key: str | None) -> None:
    """The picture is for paper, whatever the theme. The browser makes it, so no file passes through the server."""
    picture = figure.to_plotly_json() | {"config": locale_config()}
    picture["layout"] |= {
        "template": ON_PAPER,
        "title": {
            "text": label(title),
            "x": 0.98 if runs_backwards() else 0.02,
            "xanchor": "right" if runs_backwards() else "left",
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
        "title": say(title),
        "name": outputs.file_name(say(title)),
        "figure": to_json_plotly(picture),
        "csv": outputs.numbers_as_csv(numbers),
        "backwards": runs_backwards(),
        "words": {
            "opener": say(msg("Save")),
            "spoken": say(msg("Save the chart: {title}", title=title)),
            "warning": say(msg("Small counts are not withheld, as they are in the brief.")),
            "title": say(msg("Title of the picture")),
            "csv": say(outputs.AS_CSV),
        },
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
            hovers = [
                _pair(name, listing({SOURCE_NAMES[source]: reports}))
                for name, reports in zip(labels, counts[source], strict=True)
            ]
            figure.add_bar(x=counts[source], y=rows, marker=marker, hovertext=hovers, hoverinfo="text")
            fills.append(label(fill))
    figure.update_traces(orientation="h", width=0.8)
    totals, beyond = own_and_predicted(counts).values(), "left" if runs_backwards() else "right"
    written = [f" {label(each)} " for each in totals]
    figure.add_scatter(
        x=counts["reports"], y=rows, text=written, mode="text", textposition=f"middle {beyond}", hoverinfo="skip"
    )
    if hers < len(described):
        heading = label(msg("The model's reading (not your tags)"))
        at_the_end = {"x": int(not runs_backwards()), "xref": "paper", "xanchor": beyond}
        figure.add_annotation(text=f"<b>{heading}</b>", y=hers + 0.45, showarrow=False, **at_the_end)
        figure.add_hline(hers - 0.15, line={"color": MUTED, "width": 1})
    # Colour tells the category, so the key to the fills is in words.
    figure.update_xaxes(title={"text": "<br>".join(fills), "font_size": 12, "standoff": 6})
    figure.update_xaxes(showticklabels=False, showgrid=False, zeroline=False)
    figure.update_yaxes(tickvals=rows, ticktext=list(map(_axis_label, labels)), range=[rows[-1] + 0.6, -0.6])
    figure.update_yaxes(showgrid=False, zeroline=False).update_layout(barmode="stack", showlegend=False)
    room = 1.105 + 0.025 * max(map(len, totals))
    from_the_start(figure, (0, room * max(counts["reports"].max(), 1)))
    numbers = counts.rename(columns=SOURCE_NAMES).set_axis(pd.Index(labels, name="category")).reset_index()
    height = 30 + 16 * len(fills) + round(27 * (rows[-1] + 1))
    finding = listing({state.categories().marked(str(name)): reports for name, reports in counts["reports"].items()})
    show(figure, height, msg("Reports by category"), numbers, finding=finding, key=key)


def _axis_label(words: str) -> str:
    return label(shortened(words, _LONGEST_LABEL) if len(say(words)) > _LONGEST_LABEL else words)


def _pair(name: str, value: object) -> str:
    return label(msg("{name}: {value}", name=name, value=value))


def _highest(counts: Mapping[Message, int]) -> Message:
    """Say where a chart peaks."""
    most = max(counts.values(), default=0)
    peaks = [name for name, reports in counts.items() if reports == most]
    if not most or len(peaks) > _MOST_TIED:
        return msg("There is no clear peak.")
    # Translators: {peaks} are the months, hours or cells of a table at which a chart is highest.
    return msg("Highest, with {reports}: {peaks}.", reports=report_count(most), peaks=listed(peaks))


def bars(values: "pd.Series[int] | Mapping[Any, int]", key: str | None = None, title: str = _REPORTS) -> None:
    """Draw a bar for each count. Names that are messages must come in a mapping, as a series makes them English."""
    if not (counts := {str(name): reports for name, reports in values.items()}):
        return
    written = [say(number(each)) for each in counts.values()]
    figure = go.Figure(go.Bar(x=[*counts.values()], orientation="h", marker_color=INK, text=written, hoverinfo="skip"))
    figure.update_xaxes(visible=False).update_yaxes(
        autorange="reversed", tickvals=[*range(len(counts))], ticktext=list(map(_axis_label, counts))
    )
    numbers = pd.DataFrame(list(counts.items()), columns=["answer", "reports"])
    show(from_the_start(figure), 20 + 28 * len(counts), title, numbers, finding=listing(counts), key=key)


def word_weights(pairs: Sequence[tuple[str, float]], category: str, axis: str, key: str) -> None:
    """Draw a bar for each word's weight."""
    words, weights = [plain(word) for word, _ in pairs], [weight for _, weight in pairs]
    colours = [state.categories()[category].colour if weight > 0 else AGAINST for weight in weights]
    figure = go.Figure(go.Bar(x=weights, y=words, orientation="h", marker_color=colours))
    figure.update_traces(hovertemplate="%{y}: %{x:+.3f}<extra></extra>").update_xaxes(zeroline=True, title=label(axis))
    figure.update_yaxes(autorange="reversed", type="category")
    title = msg("The words that weigh most for {category}", category=state.categories().in_words(category))
    numbers = pd.DataFrame(pairs, columns=["word", axis])
    show(figure, 80 + 24 * max(len(pairs), 2), title, numbers, finding=listing(dict(pairs)), key=key)


def grid(counts: pd.DataFrame, key: str | None = None, title: str = _BY_WEEKDAY) -> None:
    """Draw a table of counts, shaded and written out. Labels that are messages must be in indexes of objects."""
    figure = from_the_start(shaded_counts(counts, label))
    cells = {
        in_a_row([row, column], " · "): reports
        for row, line in zip(counts.index, counts.to_numpy(), strict=True)
        for column, reports in zip(counts.columns, line, strict=True)
    }
    show(figure, 50 + 36 * len(counts), title, counts.reset_index(names=""), finding=_highest(cells), key=key)


def timeline(rows: pd.DataFrame, key: str | None = None, height: int = 300) -> None:
    """Draw dated reports month by month."""
    if (undated := int(rows[col.DATE].isna().sum())) < len(rows):
        strays = times.early_strays(rows)
        months = times.timeline(rows[~strays])
        _months(months, key, height)
        if months["campaign"].any():
            text.small(CAMPAIGN_DAYS)
        if strays.any():
            text.small(
                plural(
                    "Not shown: {count} report dated long before the rest.",
                    "Not shown: {count} reports dated long before the rest.",
                    strays.sum(),
                )
            )
    if undated:
        text.small(
            plural(
                "Not shown: {count} report without a date that can be trusted.",
                "Not shown: {count} reports without a date that can be trusted.",
                undated,
            )
        )


def _months(months: pd.DataFrame, key: str | None, height: int) -> None:
    title, totals = msg("Reports a month"), months.sum(axis="columns")
    figure = go.Figure(go.Bar(x=months.index, y=months["usual"], name=label(title), marker_color=INK))
    if months["campaign"].any():
        figure.add_bar(x=months.index, y=months["campaign"], name=label(msg("From campaign days")), marker_color=MUTED)
    figure.update_traces(hovertemplate=label("%{x|%b %Y}: %{y:,}"), xperiod="M1", xperiodalignment="middle")
    figure.update_xaxes(type="date", range=[months.index[0], months.index[-1] + pd.offsets.MonthBegin()])
    if len(months) == 1:
        # With no neighbour to measure by, Plotly makes a bar a millisecond wide.
        figure.update_traces(width=pd.Timedelta(days=10).total_seconds() * 1000)
    if len(months) <= _MONTHS_NAMED:
        # Left to itself, Plotly marks a short axis in days, or in microseconds.
        figure.update_xaxes(dtick="M1", tickformat="%b %Y", ticklabelmode="period")
    if totals.max() < _FEW_REPORTS:
        # Left to itself, Plotly marks fifths of a report.
        figure.update_yaxes(dtick=1)
    figure.update_yaxes(tickformat=",").update_layout(barmode="stack", showlegend=True)
    numbers = months.rename(columns={"usual": "reports on other days", "campaign": "reports on campaign days"})
    numbers = numbers.rename(lambda month: f"{month:%Y-%m}").reset_index(names="month")
    finding = _highest(dict(zip(map(month_and_year, months.index), totals, strict=True)))
    show(figure, height, title, numbers, finding=finding, key=key)


def hours(rows: pd.DataFrame, key: str | None = None) -> None:
    """Draw hours where most times come from clocks; otherwise day against night, which stories can tell."""
    if times.finest_times(rows) == col.BAND:
        counts = times.hour_counts(rows)
        by_hour = {clock(60 * hour): reports for hour, reports in enumerate(counts)}
        hovers = [_pair(hour, report_count(reports)) for hour, reports in by_hour.items()]
        figure = go.Figure(go.Bar(x=counts.index, y=counts, marker_color=INK, hovertext=hovers, hoverinfo="text"))
        figure.update_xaxes(dtick=3, ticksuffix=":00").update_yaxes(tickformat=",")
        numbers = counts.rename_axis("hour").reset_index(name="reports")
        show(figure, 170, msg("Reports by hour"), numbers, finding=_highest(by_hour), key=key)
        timed = msg("Reports with a clock time: {part} of {whole}.", part=counts.sum(), whole=len(rows))
        doubted = rows.loc[rows[col.DOUBTED_TIME], col.HOUR].count()
        text.small(sentences(timed, msg("Times in doubt: {number}.", number=doubted) if doubted else ""))
    elif known := (rows[col.DAYPART] != "").sum():
        by_part = {opening(TIME_NAMES[part]): rows[col.DAYPART].eq(part).sum() for part in DAYPARTS}
        bars(by_part, key, msg("Reports by time of day"))
        text.small(
            msg(
                "Reports with a time of day, mostly read from the text: {part} of {whole}.", part=known, whole=len(rows)
            )
        )
    else:
        text.small(msg("None of these reports has a time that can be trusted."))
