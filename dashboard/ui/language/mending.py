"""Mending one report: changing what it says, leaving it out, or erasing it."""

from functools import partial

import pandas as pd
import streamlit as st

from safecity.analysis.view import View
from safecity.messages import Message, msg, msg_as, plural
from safecity.phrases import sentences
from safecity.reports import columns as col
from safecity.reports.mending import FIELDS, POINT, as_typed, read_changes
from safecity.workspace import keeping
from ui import controls, state
from ui.components import text

_HINTS = {col.DATE: "31/01/2025", col.TIME: "18:40", POINT: msg("19.086, 72.908, or a map link")}


def beside_the_source(view: View, position: int) -> None:
    """Set what the user has changed in a report beside what its source says."""
    hers = as_typed(view.edited.iloc[position])
    source = as_typed(view.as_read(view.table.index[[position]]).iloc[0])
    rows = [
        (label, hers[name] or msg("not known"), source[name] or msg("not given"))
        for name, label in FIELDS.items()
        if hers[name] != source[name]
    ]
    if rows:
        headers = msg("You changed"), msg_as("what she changed it to", "To"), msg("The source says")
        text.table_of(headers, rows)


def offer(view: View, position: int) -> None:
    """Draw the ways to mend a report, folded away. They act on its uncounted copies too."""
    is_open, fold = controls.fold(msg("Change, leave out or erase this report"), controls.choice("mending"))
    if not is_open:
        return
    session = state.session()
    report = view.table.iloc[position]
    ids = view.with_copies(position)
    asked = state.during_visit("erasing", set[str])

    def leave_out(is_out: bool) -> Message:
        session.edit("left_out", dict.fromkeys(ids, is_out or None))
        # The next story takes its place, and a second click must not fall on that one's button.
        controls.choice("mending").set(False)
        return msg("It is left out of every count. Find it under Show.") if is_out else msg("It counts again.")

    with fold:
        _change(report, ids)
        with st.container(horizontal=True):
            is_out = bool(report[col.LEFT_OUT])
            controls.action(
                msg("Count it again") if is_out else msg("Leave it out"), partial(leave_out, not is_out), ids[0]
            )
            if session.current.origin == "kept":
                controls.action(msg("Erase it"), partial(asked.add, ids[0]), ids[0], disabled=ids[0] in asked)
        if ids[0] in asked:
            _confirm_erasure(ids, asked)


def _change(report: pd.Series, ids: list[str]) -> None:
    session = state.session()
    shown = as_typed(report)
    mended = session.edits.mended.get(ids[0])

    def save(typed: dict[str, str]) -> Message:
        if not (changes := read_changes(shown, typed)):
            return msg("Nothing was changed.")
        session.edit_reports("mended", ids, changes)
        return msg("Your changes are used everywhere.")

    with controls.form("mend", ids[0], repr(shown), border=False) as form:
        form.field(col.TEXT, st.text_area, FIELDS[col.TEXT], shown[col.TEXT])
        for pair in ((col.DATE, col.TIME), (col.PLACE, POINT)):
            for column, name in zip(st.columns(2), pair, strict=True):
                with column:
                    form.field(name, st.text_input, FIELDS[name], shown[name], placeholder=_HINTS.get(name))
        text.small(msg("Empty a box if it is not known. Changing the place removes the old point from the map."))
        with st.container(horizontal=True):
            form.submit(msg("Save my changes"), save, type="primary")
            form.submit(
                msg("Use the source's again"), lambda _: session.edit_reports("mended", ids, None), disabled=not mended
            )


def _confirm_erasure(ids: list[str], asked: set[str]) -> None:
    def erase() -> Message:
        asked.clear()
        keeping.erase(state.session(), ids)
        return msg("The report is erased.")

    warning = msg(
        "Erase this report because its author asked? It leaves this computer's data folder for good, and will not "
        "return with a later export. Your spreadsheets and earlier project files still hold it."
    )
    copies = plural(
        "{count} identical report sent with it is erased too.",
        "{count} identical reports sent with it are erased too.",
        len(ids) - 1,
    )
    text.notice(sentences(warning, copies) if len(ids) > 1 else warning, "problem")
    with st.container(horizontal=True):
        controls.action(msg("Erase for good"), erase, ids[0], type="primary")
        controls.action(msg("Cancel"), asked.clear, "erase")
