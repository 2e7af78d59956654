"""When reports happened: the grid and timeline, a slider for the map, and day beside night."""

import pandas as pd
import streamlit as st

from safecity.analysis import times
from safecity.analysis.places import cells
from safecity.analysis.places.hotspots import count_places, first_places
from safecity.analysis.places.place import Places
from safecity.analysis.places.wording import with_rank
from safecity.geography.bounds import Bounds
from safecity.messages import msg, msg_as, plural
from safecity.phrases import (
    clock,
    in_a_row,
    month_and_year,
    number,
    opening,
    report_count,
    sentences,
    weekday_name,
)
from safecity.reports import columns as col
from safecity.reports.clock import BANDS, DAY_STARTS, DAYPARTS, EVENING_STARTS, WEEKDAYS
from safecity.reports.display_names import TIME_NAMES
from safecity.reports.quality.wording import CAMPAIGN_DAYS
from safecity.reports.sources import TEXT
from ui import controls
from ui.components import charts, questions, text
from ui.places import layers, maps
from ui.translation import say

_STEPS = {
    "": msg("Map all times at once"),
    "M": msg("Step by month"),
    "Y": msg("Step by year"),
    "clock": msg("Step by time of day"),
}


def grid_and_timeline(rows: pd.DataFrame) -> None:
    """Draw when the reports happened, by weekday, hour and month."""
    # One workshop would otherwise make its weekday and hour look like the worst.
    campaign = rows[col.CAMPAIGN] & rows[col.DATE].notna()
    optional = 0 < campaign.sum() < rows[col.DATE].notna().sum()
    apart = optional and controls.toggle(
        plural(
            "Leave {count} report from campaign days out of the grid and hours",
            "Leave {count} reports from campaign days out of the grid and hours",
            campaign.sum(),
        ),
        controls.choice("without campaigns", True),
        help=CAMPAIGN_DAYS,
    )
    questions.about_hours(rows, "when")
    _grid_and_hours(rows[~campaign] if apart else rows)
    text.heading(msg("Month by month"))
    charts.timeline(rows, "when:timeline", 260)


def _grid_and_hours(rows: pd.DataFrame) -> None:
    column = times.finest_times(rows)
    grid = times.weekday_grid(rows, column)
    left, right = st.columns([3, 2], gap="large")
    with left:
        text.heading(msg("Weekday and time of day"))
        days = [say(weekday_name(WEEKDAYS.index(day), short=True)) for day in grid.columns]
        known = grid.set_axis(days, axis="columns").rename(index=lambda time: say(opening(TIME_NAMES[time])))
        if known.any(axis=None):
            charts.grid(known, "when:grid")
        text.small(
            # Translators: {reports} is such as "48 reports".
            msg(
                "In the grid: {number} of {reports}, with a trusted weekday and time.",
                number=grid.sum(axis=None),
                reports=report_count(len(rows)),
            )
        )
    with right:
        text.heading(msg("Hours"))
        charts.hours(rows, "when:hours")


def slider(rows: pd.DataFrame, in_focus: pd.DataFrame) -> tuple["pd.Series[str] | None", str | None]:
    """Draw a slider over the steps of the rows `in_focus`, and give each row's step and the chosen one."""
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        how = controls.select(
            msg("Step through"),
            _STEPS,
            controls.choice("step by"),
            _STEPS.__getitem__,
            label_visibility="collapsed",
            width=200,
        )
        if not how:
            return None, None
        if how == "clock":
            column = times.finest_times(in_focus)
            steps = rows[column]
            options = list(BANDS if column == col.BAND else DAYPARTS)
        else:
            periods = rows[col.DATE].dt.to_period(how)
            steps = periods.astype("str").fillna("")
            options = periods[in_focus.index].dropna().drop_duplicates().sort_values().astype("str").tolist()
        own = steps[in_focus.index]
        if len(options) < 2 or (own == "").all():
            text.small(msg("There are too few known dates or times to step through."))
            return None, None
        fullest = controls.choice(("step", how), own[own != ""].mode().iloc[0])
        step = controls.steps(
            msg_as("a month, year or time of day on a slider", "Step"),
            options,
            fullest,
            _step_in_words,
            label_visibility="collapsed",
        )
    text.small(
        # Translators: {step} is a month, a year or a time of day, and {reports} is such as "48 reports".
        msg(
            "The map shows {step}: {number} of {reports}. The list still ranks them all.",
            step=_step_in_words(step),
            number=(own == step).sum(),
            reports=report_count(len(own)),
        )
    )
    return steps, step


def _step_in_words(step: str) -> str:
    return TIME_NAMES.get(step) or (month_and_year(pd.Timestamp(step), short=True) if "-" in step else step)


def day_and_night(rows: pd.DataFrame, places: Places, area: Bounds | None) -> None:
    """Draw the day's map and places beside the night's."""
    unknown = int((rows[col.DAYPART] == "").sum())
    if unknown == len(rows):
        text.notice(msg("None of these reports has a time of day that can be trusted."))
        return
    told = int((rows[col.by(col.DAYPART)] == TEXT).sum())
    start, end = clock(60 * EVENING_STARTS), clock(60 * DAY_STARTS)
    from_text = msg("Times read from stories: {number}. Stories mention the night more than the day.", number=told)
    text.small(
        sentences(
            msg("Evening or night runs from {start} to {end}.", start=start, end=end),
            msg("Reports with no time of day: {number}.", number=unknown) if unknown else "",
            from_text if told else "",
        )
    )
    cameras = [maps.camera(f"daypart:{part}", area) for part in DAYPARTS] if area else []
    # One size of cell and one scale, so that the two maps can be compared however either is zoomed.
    resolution = cells.resolution_for(max((camera.zoom for camera in cameras), default=0))
    most = cells.fullest_cell(rows, resolution, rows[col.DAYPART])
    for side, (column, part) in enumerate(zip(st.columns(2, gap="medium"), DAYPARTS, strict=True)):
        own = rows[rows[col.DAYPART] == part]
        top = first_places(count_places(own, places), 5)
        with column:
            heading = in_a_row([opening(TIME_NAMES[part]), report_count(len(own))], ": ")
            text.heading(heading)
            if area:
                counts = cells.count_cells(own[cameras[side].bounds.widened().holds(own)], resolution)
                drawn = layers.hexagons(counts, most=most)
                maps.draw(f"daypart:{part}", area, drawn, layers.rank_marks(top), finding=heading)
                text.legend(msg("Reports in a hexagon:"), drawn.legend or {})
            if top:
                lines = [
                    (with_rank(each["rank"], each["shown"]), number(each["days"]), number(each["reports"]))
                    for each in top.values()
                ]
                text.table_of([msg("Place"), msg("Days"), msg("Reports")], lines)
