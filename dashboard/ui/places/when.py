"""When reports happened: the grid and timeline, a slider for the map, and day beside night."""

import pandas as pd
import streamlit as st

from safecity.analysis import times
from safecity.analysis.places import cells
from safecity.analysis.places.hotspots import count_places
from safecity.analysis.places.place import Places
from safecity.analysis.places.wording import with_rank
from safecity.geography.bounds import Bounds
from safecity.phrases import opening
from safecity.reports import columns as col
from safecity.reports.clock import BANDS, DAY_STARTS, DAYPARTS, EVENING_STARTS
from safecity.reports.display_names import TIME_NAMES
from safecity.reports.quality.wording import CAMPAIGN_DAYS
from safecity.reports.sources import TEXT
from ui import controls
from ui.components import charts, questions, text
from ui.places import layers, maps

_STEPS = {"": "Map all times at once", "M": "Step by month", "Y": "Step by year", "clock": "Step by time of day"}


def grid_and_timeline(rows: pd.DataFrame) -> None:
    """Draw when the reports happened, by weekday, hour and month."""
    # One workshop would otherwise make its weekday and hour look like the worst.
    campaign = rows[col.CAMPAIGN] & rows[col.DATE].notna()
    optional = 0 < campaign.sum() < rows[col.DATE].notna().sum()
    apart = optional and controls.toggle(
        f"Leave {campaign.sum():,} reports from campaign days out of the grid and hours",
        controls.choice("without campaigns", True),
        help=CAMPAIGN_DAYS,
    )
    questions.about_hours(rows, "when")
    _grid_and_hours(rows[~campaign] if apart else rows)
    text.heading("Month by month")
    charts.timeline(rows, "when:timeline", 260)


def _grid_and_hours(rows: pd.DataFrame) -> None:
    column = times.finest_times(rows)
    grid = times.weekday_grid(rows, column)
    left, right = st.columns([3, 2], gap="large")
    with left:
        text.heading("Weekday and time of day")
        undated = rows.loc[rows[col.WEEKDAY] == "", column].value_counts()
        untimed = rows.loc[rows[column] == "", col.WEEKDAY].value_counts()
        known = grid.rename(columns=lambda day: TIME_NAMES[day][:3], index=lambda time: opening(TIME_NAMES[time]))
        if known.any(axis=None):
            charts.grid(known, "when:grid")
        text.small(f"In the grid: {grid.sum(axis=None):,} of {text.count(len(rows))}, with a trusted weekday and time.")
        apart = {
            "With a time but no weekday": undated.reindex(grid.index).dropna(),
            "With a weekday but no time": untimed.reindex(grid.columns).dropna(),
        }
        for title, counts in apart.items():
            if len(counts):
                text.small(f"{title}: {text.listing(counts.astype(int).rename(TIME_NAMES))}.")
        if neither := undated.get("", 0):
            text.small(f"With neither a weekday nor a time: {neither:,}.")
    with right:
        text.heading("Hours")
        charts.hours(rows, "when:hours")


def slider(rows: pd.DataFrame, in_focus: pd.DataFrame) -> tuple["pd.Series[str] | None", str | None]:
    """Draw a slider over the steps of the rows `in_focus`, and give each row's step and the chosen one."""
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        how = controls.select(
            "Step through",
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
            steps, options = rows[column], list(BANDS if column == col.BAND else DAYPARTS)
        else:
            periods = rows[col.DATE].dt.to_period(how)
            steps = periods.astype("str").fillna("")
            options = periods[in_focus.index].dropna().drop_duplicates().sort_values().astype("str").tolist()
        own = steps[in_focus.index]
        if len(options) < 2 or (own == "").all():
            text.small("There are too few known dates or times to step through.")
            return None, None
        fullest = controls.choice(("step", how), own[own != ""].mode().iloc[0])
        step = controls.steps("Step", options, fullest, _step_in_words, label_visibility="collapsed")
    text.small(
        f"The map shows {_step_in_words(step)}: {(own == step).sum():,} of {text.count(len(own))}. "
        f"{(own == '').sum():,} are in no step. The list still ranks them all."
    )
    return steps, step


def _step_in_words(step: str) -> str:
    return TIME_NAMES.get(step, step)


def day_and_night(rows: pd.DataFrame, places: Places, area: Bounds | None) -> None:
    """Draw the day's map and places beside the night's."""
    unknown = int((rows[col.DAYPART] == "").sum())
    if unknown == len(rows):
        text.notice("None of these reports has a time of day that can be trusted.")
        return
    told = int((rows[col.by(col.DAYPART)] == TEXT).sum())
    from_text = f" For {told:,} it was read from the story, and stories mention the night more." if told else ""
    text.small(
        f"Evening or night runs from {EVENING_STARTS}:00 to {DAY_STARTS:02}:00. The time of day is unknown "
        f"for {text.count(unknown)}.{from_text}"
    )
    cameras = [maps.camera(f"daypart:{part}", area) for part in DAYPARTS] if area else []
    # One size of cell and one scale, so that the two maps can be compared however either is zoomed.
    resolution = cells.resolution_for(max((camera.zoom for camera in cameras), default=0))
    most = cells.fullest_cell(rows, resolution, rows[col.DAYPART])
    for number, (column, part) in enumerate(zip(st.columns(2, gap="medium"), DAYPARTS, strict=True)):
        own = rows[rows[col.DAYPART] == part]
        top = count_places(own, places).head(5)
        with column:
            text.heading(f"{opening(TIME_NAMES[part])}: {text.count(len(own))}")
            if area:
                counts = cells.count_cells(own[cameras[number].bounds.widened().holds(own)], resolution)
                drawn = layers.hexagons(counts, most=most)
                maps.draw(f"daypart:{part}", area, drawn, layers.rank_marks(top))
                text.legend("Reports in a hexagon:", drawn.legend or {})
            if len(top):
                names = list(map(with_rank, top["rank"], top["place"]))
                shown = pd.DataFrame({"Place": names, "Days": top["days"], "Reports": top["reports"]})
                text.table(shown)
