"""The boxes for one report, whether she types it or takes it from a chat."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from safecity.drafting.particulars import Particulars
from safecity.intake.chat_words import without_contacts
from safecity.intake.entry import Entry
from safecity.intake.xlsform import askable
from safecity.messages import Message, msg
from safecity.reports import columns as col
from safecity.reports.reading.values.points import Point
from safecity.workspace import collecting
from safecity.workspace.results import data
from ui import controls, state
from ui.components import links, point_picker, text
from ui.drafting import particulars

_MOST_VALUES = 50


def field(entry: Entry, name: str) -> controls.Slot[Any]:
    """Give one of an entry's fields as a control takes it."""
    return controls.Slot((entry.id, name), getattr(entry, name), partial(setattr, entry, name))


def ask(entry: Entry, read: Callable[[str], Particulars], shared_points: Sequence[Point] = ()) -> Any:
    """Draw the boxes, with what `read` finds in the story. Give the container in which more can be asked."""
    from ui.places import maps, streets  # folium is slow to import

    left, right = st.columns(2, gap="large")
    with left:
        story = controls.words(msg("What happened (optional)"), field(entry, "story"), long=True, height=140)
        if without_contacts(story) != story:
            text.small(msg("Phone numbers and email addresses are taken out when the report is saved."))
        mentioned = read(story) if story else Particulars()
        _ask_categories(entry)
        particulars.ask_day(field(entry, "day"), mentioned.days)
        particulars.ask_clock(field(entry, "clock"), mentioned.clocks)
        _ask_columns(entry)
    with right:
        particulars.ask_place(field(entry, "place"), mentioned.places)
        streets.follow()
        key = "inbox" if entry.messages else "by hand"
        area = point_picker.ask(key, field(entry, "point"), state.get(data.edited)[::-1], shared=shared_points)
        if area != maps.WORLD:
            streets.offer_for_map(key, area)
    return left


def _ask_categories(entry: Entry) -> None:
    offered = askable(state.get(data.tagging).categories())
    controls.several(
        msg("Categories"),
        dict.fromkeys([*offered, *entry.categories]),
        field(entry, "categories"),
        lambda name: offered[name].label if name in offered else name,
        accept_new_options=True,
        placeholder=msg("Choose, or type one of your own"),
    )


def _ask_columns(entry: Entry) -> None:
    reports = state.get(data.edited)
    for header in dict.fromkeys([*col.extra.names(reports), *entry.columns]):
        used = reports.reindex(columns=[col.extra(header)]).iloc[:, 0].value_counts().index[:_MOST_VALUES]
        value = entry.columns.get(header)
        slot = controls.Slot((entry.id, "column", header), value, partial(entry.columns.__setitem__, header))
        options = dict.fromkeys(filter(None, [*used, value]))
        controls.select(header, options, slot, optional=True, accept_new_options=True)
    new = controls.Slot((entry.id, "new column"), "", entry.add_column)
    controls.words(msg("Add a column of your own"), new, placeholder=msg("Such as Bus route, or Police told"))


def add(entry: Entry) -> Message:
    """Add a report to the open dataset, and remember it so that it can be taken back."""
    session = state.session()
    collecting.add(session.workspace, session.current.name, entry)
    controls.choice("last entry").set(entry)
    return msg("The report is added and saved.")


def offer_to_take_back(restore: Callable[[Entry], object], *, from_chat: bool) -> None:
    """Draw a button that takes out the report last added, and gives it to `restore` to be changed."""
    session = state.session()
    last = controls.choice("last entry")

    def take_back() -> Message:
        collecting.take_back(session.workspace, session.current.name, last.value)
        restore(last.value)
        last.set(None)
        return msg("The report is out of the dataset, and back in the boxes.")

    is_there = last.value and state.get(data.edited)[col.ID].eq(last.value.id).any()
    if is_there and bool(last.value.messages) == from_chat:
        controls.action(msg("Take back the last one"), take_back, last.value.id, type="tertiary")
        links.to_page(msg("See the reports on the map"), "map")
