"""The controls of the selection that all pages share: the city or area, the filters, and any focus on some reports."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from safecity.analysis.filters import Filters, unknown_in_words
from safecity.analysis.view import View
from safecity.geography.local_names import town_name
from safecity.messages import msg, msg_as
from safecity.phrases import opening, report_count, sentences
from safecity.reports import columns as col
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.clock import BANDS, DAYPARTS, WEEKDAYS
from safecity.reports.display_names import TIME_NAMES, answer_name
from safecity.workspace.results import data, places
from ui import controls, state
from ui.components import text


def choose(view: View) -> Filters:
    """Draw the selection in the sidebar, and give what narrows this page. Call it once a page."""
    session = state.session()
    options = state.get(data.options)
    selection = session.selection
    filters = selection.filters
    with st.sidebar:
        choose_ground(msg("City or area") if session.edits.areas else msg("City"))
        text.subtitle(msg("Filters"))
        if focus := selection.focus:
            text.notice(
                msg("Other pages show only: {selection}", selection=focus.name)
                if focus.page == session.page
                else msg("Only: {selection}", selection=focus.name)
            )
            controls.action(msg("Show all reports again"), unfocus)
        _several(msg("Category"), view.categories, _field("categories", tuple), view.declared.marked)
        _several(
            msg("Time of day"), [*DAYPARTS, *BANDS], _field("times", tuple), lambda time: opening(TIME_NAMES[time])
        )
        with controls.section(msg("Dates and circumstances")):
            _several(msg("Weekday"), WEEKDAYS, _column(col.WEEKDAY), TIME_NAMES.__getitem__)
            if len(dates := view.table[col.DATE].dropna()):
                years = dates.min().date().replace(month=1, day=1), dates.max().date().replace(month=12, day=31)
                controls.day(msg_as("the first date", "From"), _field("since"), *years)
                controls.day(msg_as("the last date", "Until"), _field("until"), *years)
            for name in filter(options.__contains__, CIRCUMSTANCES):
                _several(CIRCUMSTANCES[name].label, options[name], _column(name), answer_name)
            for name in col.extra.names(options):
                _several(name, options[col.extra(name)], _column(col.extra(name)))
        if filters != Filters() or focus:
            controls.action(msg("Clear filters"), lambda: session.select(session.selection.cleared()))
    return selection.filters_on(session.page)


def choose_ground(label: str, **more: Any) -> None:
    """Draw the one choice of a city or of one of the user's own areas, where there is a choice."""
    session = state.session()
    cities = state.get(data.options)[col.CITY]
    city, chosen = session.selection.city, session.selection.area
    # An area's option is a tuple, since it may have a city's name.
    areas = {(area.name,): area for area in filter(None, (chosen, *state.get(places.own_areas)))}

    def look_at(option: Any) -> None:
        session.select(session.selection.looking_at(areas.get(option, option)))

    def in_words(option: Any) -> str:
        if option in areas:
            return msg("{area} (my area)", area=option[0])
        if option:
            return town_name(option)
        return msg("All cities") if len(cities) > 1 else msg("Everywhere")

    if len(cities) > 1 or city or areas:
        slot = controls.Slot(label, (chosen.name,) if chosen else city, look_at)
        controls.select(label, dict.fromkeys(["", *cities, city, *areas]), slot, in_words, **more)


def _field(name: str, convert: Callable[[Any], Any] = lambda value: value) -> controls.Slot[Any]:
    value = getattr(state.session().selection.filters, name)
    return controls.Slot(("filter", name), value, lambda new: _change(lambda now: replace(now, **{name: convert(new)})))


def _column(name: str) -> controls.Slot[Any]:
    values = state.session().selection.filters.values_of(name)
    return controls.Slot(("column", name), values, lambda new: _change(lambda now: now.narrowed(name, tuple(new))))


def _change(change: Callable[[Filters], Filters]) -> None:
    session = state.session()
    session.select(replace(session.selection, filters=change(session.selection.filters)))


def _several(label: str, options: Iterable[str], slot: controls.Slot[Any], show: controls.Show = str) -> None:
    # A value that no report has any more still narrows the pages, so it stays in sight.
    controls.several(
        label,
        dict.fromkeys([*options, *slot.value]),
        slot,
        show,
        placeholder=msg_as("a filter with nothing chosen", "All"),
    )


def focus_on(name: str, rows: pd.DataFrame, page: str = "") -> None:
    """Narrow the other pages to some reports that this page, or the one named, has found."""
    session = state.session()
    session.select(session.selection.focused(name, frozenset(rows[col.ID]), page or session.page))


def unfocus() -> None:
    """Show all reports again."""
    session = state.session()
    session.select(replace(session.selection, focus=None))


def rows(view: View, chosen: Filters | None = None) -> pd.DataFrame:
    """Give the counted reports that are selected, and say so. With none left, the page ends here and says why."""
    chosen = chosen or choose(view)
    session = state.session()
    passing = state.get(data.selected, filters=chosen)
    if chosen != Filters():
        selection = session.selection
        reports = report_count(len(view.counted))
        ground = selection.area.name if selection.area else town_name(selection.city)
        state.note_ground(ground)
        focus = selection.focus_on(session.page)
        said = [
            ground and msg("Looking at {place}.", place=ground),
            msg("The filters in the sidebar leave {number} of {reports}.", number=len(passing), reports=reports)
            if chosen.anywhere() != Filters()
            else msg("It has {number} of {reports}.", number=len(passing), reports=reports),
            msg("Only: {selection}.", selection=focus.name) if focus else "",
            unknown_in_words(state.get(data.unknown, filters=chosen)),
        ]
        text.small(sentences(*said))
    if passing.empty:
        text.notice(
            msg("No report passes these filters.") if len(view.counted) else msg("This dataset has no reports.")
        )
        st.stop()
    return passing


def mention_focus() -> None:
    """Warn a page whose result would mislead if the user forgot what it is narrowed to."""
    session = state.session()
    if focus := session.selection.focus_on(session.page):
        with st.container(horizontal=True, vertical_alignment="center"):
            text.notice(msg("This covers only your selection: {selection}.", selection=focus.name), "problem")
            controls.action(msg("Cover all reports"), unfocus)
