"""Recording, changing and removing promises and outreach drives."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import date
from typing import Any

import streamlit as st

from safecity.analysis.follow_up import wording
from safecity.analysis.follow_up.promises import DRIVES, MAX_LETTERS, PROMISES, Drive, Promise, Where, recording
from safecity.messages import Message, msg, msg_as
from safecity.workspace.results import follow_up
from ui import controls, state

_NEW = ""
_EARLIEST = date(2000, 1, 1)
_YEARS_AHEAD = 5
_WORDS = {
    PROMISES: (msg("Save the promise"), msg("Remove the promise"), msg("The promise is removed.")),
    # Translators: a drive is a time of outreach, such as a workshop or a campaign.
    DRIVES: (msg("Save the drive"), msg("Remove the drive"), msg("The drive is removed.")),
}


def _open_form(field: str) -> controls.Slot[str | None]:
    """The key of the record whose form is open, or `_NEW`."""
    return controls.choice(("follow-up form", field))


def is_open(field: str, key: str = _NEW) -> bool:
    """Tell whether she is changing a record, or with no key, adding one."""
    return _open_form(field).value == key


def opener(label: str, field: str, key: str = _NEW, **more: Any) -> None:
    """Draw the button that opens a form."""
    controls.action(label, lambda: _open_form(field).set(key), field, key, **more)


def promise(key: str = _NEW, saved: Promise | None = None) -> None:
    """Draw the form of a new promise, or of a saved one."""
    who, what = (saved.by, saved.what) if saved else ("", "")
    with _form(PROMISES, key) as form:
        left, right = st.columns([2, 3])
        with left:
            hint = msg("Such as the railway police")
            form.field("by", st.text_input, msg("Who promised"), who, MAX_LETTERS, placeholder=hint)
            _day(form, "since", msg("From when"), saved)
        with right:
            hint = msg("Such as an evening patrol")
            form.field("what", st.text_input, msg_as("was promised", "What"), what, MAX_LETTERS, placeholder=hint)
            places = _where(form, msg("Where"), saved)
        _buttons(form, PROMISES, key, Promise.typed, places)


def drive(key: str = _NEW, saved: Drive | None = None) -> None:
    """Draw the form of a new drive, or of a saved one."""
    with _form(DRIVES, key) as form:
        place, first, last = st.columns([2, 1, 1])
        with place:
            places = _where(form, msg("Where you asked people to report"), saved)
        with first:
            _day(form, "first", msg("First day"), saved)
        with last:
            _day(form, "last", msg("Last day"), saved)
        form.field("ongoing", st.checkbox, msg("It is still going on"), bool(saved and not saved.last))
        _buttons(form, DRIVES, key, Drive.typed, places)


def _form(field: str, key: str) -> AbstractContextManager[controls.Form]:
    recorded = getattr(state.session().edits, field)
    return controls.form(field, key, repr(recorded.get(key, list(recorded))), border=not key)


def _day(form: controls.Form, name: str, label: str, saved: Promise | Drive | None) -> None:
    latest = date(date.today().year + _YEARS_AHEAD, 12, 31)
    form.field(name, st.date_input, label, getattr(saved, name, None), _EARLIEST, latest, format="DD/MM/YYYY")


def _where(form: controls.Form, label: str, saved: Promise | Drive | None) -> dict[Message, Where]:
    offered = state.get(follow_up.offered, city=state.session().selection.city)
    places = {wording.option(each): each for each in (*offered, *([saved.where] if saved else []))}
    index = list(places).index(wording.option(saved.where)) if saved else None
    hint = msg("A place, one of your areas, or a city")
    form.field("where", st.selectbox, label, list(places), index, placeholder=hint)
    return places


def _buttons(form: controls.Form, field: str, key: str, make: Callable[..., Any], places: dict[Message, Where]) -> None:
    session = state.session()
    opened = _open_form(field)
    saving, removing, removed = _WORDS[field]

    def save(typed: dict[str, Any]) -> None:
        record = make(**typed | {"where": places.get(typed["where"])})
        session.edit(field, recording(record, getattr(session.edits, field), key))
        opened.set(None)

    def remove(_: dict[str, Any]) -> str:
        session.edit(field, {key: None})
        opened.set(None)
        return removed

    with st.container(horizontal=True):
        form.submit(saving, save, type="primary")
        if is_open(field, key):
            form.submit(msg("Cancel"), lambda _: opened.set(None))
        if key:
            form.submit(removing, remove)
