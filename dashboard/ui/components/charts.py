"""The charts that several pages share. Plotly renders some HTML in its labels, so all words go through `label`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from safecity.analysis import times
from safecity.analysis.wording import own_and_predicted
from safecity.explainers.display import AGAINST
from safecity.exports.figure_style import INK, MUTED, Spec, plain, shaded_counts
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
from ui import state
from ui.components import text
from ui.components.chart_frame import show
from ui.components.chart_language import from_the_start, label, runs_backwards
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
_REPORTS = msg("Reports")
_BY_WEEKDAY = msg("Reports by weekday and time of day")


def categories(counts: pd.DataFrame, key: str | None = None) -> None:
    """Draw a bar a category from `overview.category_counts`, with those that are only the model's under a heading."""
    if counts.empty:
        return
    described = [state.categories()[category] for category in counts.index]
    labels = [each.label for each in described]
    hers = sum(not each.is_apart for each in described)
    # The heading takes a row of its own.
    rows = [at + 1.4 * each.is_apart for at, each in enumerate(described)]
    traces: list[Spec] = []
    given = [source for source in _FILLS if counts[source].any()]
    for source in given:
        pattern = {"shape": _FILLS[source][1], "solidity": 0.45}
        hovers = [
            _pair(name, listing({SOURCE_NAMES[source]: reports}))
            for name, reports in zip(labels, counts[source], strict=True)
        ]
        marker = {"color": [each.colour for each in described], "pattern": pattern}
        traces.append(_bars(counts[source], rows, hovers, orientation="h", width=0.8, marker=marker))
    totals = own_and_predicted(counts).values()
    beyond = "left" if runs_backwards() else "right"
    written = {"text": [f" {label(each)} " for each in totals], "textposition": f"middle {beyond}"}
    traces.append({"type": "scatter", "mode": "text", "x": counts["reports"], "y": rows, "hoverinfo": "skip"} | written)
    # Colour tells the category, so the key to the fills is in words.
    fills = {"text": "<br>".join(label(_FILLS[source][0]) for source in given), "font": {"size": 12}, "standoff": 6}
    ticks = {"tickvals": rows, "ticktext": list(map(_axis_label, labels)), "range": [rows[-1] + 0.6, -0.6]}
    layout = {
        "xaxis": {"title": fills, "showticklabels": False, "showgrid": False, "zeroline": False},
        "yaxis": ticks | {"showgrid": False, "zeroline": False},
        "barmode": "stack",
        "showlegend": False,
        **(_heading_above(hers, beyond) if hers < len(described) else {}),
    }
    room = 1.105 + 0.025 * max(map(len, totals))
    figure = from_the_start({"data": traces, "layout": layout}, (0, room * max(counts["reports"].max(), 1)))
    numbers = counts.rename(columns=SOURCE_NAMES).set_axis(pd.Index(labels, name="category")).reset_index()
    height = 30 + 16 * len(given) + round(27 * (rows[-1] + 1))
    finding = listing({state.categories().marked(str(name)): reports for name, reports in counts["reports"].items()})
    show(figure, height, msg("Reports by category"), numbers, finding=finding, key=key)


def _heading_above(row: int, side: str) -> Spec:
    words = label(msg("The model's reading (not your tags)"))
    heading = {"text": f"<b>{words}</b>", "y": row + 0.45, "showarrow": False}
    rule = {"type": "line", "x0": 0, "x1": 1, "y0": row - 0.15, "y1": row - 0.15, "line": {"color": MUTED, "width": 1}}
    return {
        "annotations": [heading | {"x": int(not runs_backwards()), "xref": "paper", "xanchor": side}],
        "shapes": [rule | {"xref": "x domain"}],
    }


def _bars(x: Iterable[Any], y: Iterable[Any], hovers: list[str] | None = None, **more: Any) -> Spec:
    hovering = {"hovertext": hovers, "hoverinfo": "text"} if hovers else {}
    return {"type": "bar", "x": list(x), "y": list(y), "marker": {"color": INK}, **hovering, **more}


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
    trace = _bars(counts.values(), range(len(counts)), orientation="h", text=written, hoverinfo="skip")
    names = {"autorange": "reversed", "tickvals": trace["y"], "ticktext": list(map(_axis_label, counts))}
    figure = {"data": [trace], "layout": {"xaxis": {"visible": False}, "yaxis": names}}
    numbers = pd.DataFrame(list(counts.items()), columns=["answer", "reports"])
    show(from_the_start(figure), 20 + 28 * len(counts), title, numbers, finding=listing(counts), key=key)


def word_weights(pairs: Sequence[tuple[str, float]], category: str, axis: str, key: str) -> None:
    """Draw a bar for each word's weight."""
    words = [plain(word) for word, _ in pairs]
    weights = [weight for _, weight in pairs]
    colours = [state.categories()[category].colour if weight > 0 else AGAINST for weight in weights]
    hover = "%{y}: %{x:+.3f}<extra></extra>"
    figure = {
        "data": [_bars(weights, words, orientation="h", marker={"color": colours}, hovertemplate=hover)],
        "layout": {
            "xaxis": {"zeroline": True, "title": {"text": label(axis)}},
            "yaxis": {"autorange": "reversed", "type": "category"},
        },
    }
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
    title = msg("Reports a month")
    totals = months.sum(axis="columns")
    firsts = pd.DatetimeIndex(months.index).strftime("%Y-%m-%d")
    style: Spec = {"hovertemplate": label("%{x|%b %Y}: %{y:,}"), "xperiod": "M1", "xperiodalignment": "middle"}
    if len(months) == 1:
        # With no neighbour to measure by, Plotly makes a bar a millisecond wide.
        style["width"] = pd.Timedelta(days=10).total_seconds() * 1000
    traces = [_bars(firsts, months["usual"], name=label(title), **style)]
    if months["campaign"].any():
        name = label(msg("From campaign days"))
        traces.append(_bars(firsts, months["campaign"], name=name, marker={"color": MUTED}, **style))
    span = [months.index[0], months.index[-1] + pd.offsets.MonthBegin()]
    across = {"type": "date", "range": span, "ticklabelmode": "period"}
    if len(months) <= _MONTHS_NAMED:
        # Left to itself, Plotly marks a short axis in days, or in microseconds.
        across |= {"dtick": "M1", "tickformat": "%b %Y"}
    # Left to itself, Plotly marks fifths of a report.
    up = {"tickformat": ",", **({"dtick": 1} if totals.max() < _FEW_REPORTS else {})}
    figure = {"data": traces, "layout": {"xaxis": across, "yaxis": up, "barmode": "stack", "showlegend": True}}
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
        axes = {"xaxis": {"dtick": 3, "ticksuffix": ":00"}, "yaxis": {"tickformat": ","}}
        figure = {"data": [_bars(counts.index, counts, hovers)], "layout": axes}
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
