"""Typing in a report that someone told her."""

from datetime import date

import streamlit as st

from safecity.drafting.particulars import Particulars, read_particulars
from safecity.intake.entry import Entry
from safecity.languages import identify
from safecity.messages import Message, msg
from safecity.phrases import shortened
from safecity.reports import columns as col
from safecity.workspace.results import data
from safecity.workspace.updates.wording import in_a_line
from ui import controls, state
from ui.collecting import entry_fields

_EARLIER_OFFERED = 200


def enter() -> None:
    """Draw the boxes for the next report."""
    slot = controls.choice("entry")
    entry = slot.value or Entry()
    slot.set(entry)

    def add() -> Message:
        said = entry_fields.add(entry)
        slot.set(None)
        return said

    with entry_fields.ask(entry, _read):
        _ask_who_told(entry)
        with st.container(horizontal=True, vertical_alignment="center"):
            controls.action(msg("Add this report"), add, entry.id, type="primary")
            # What she has typed since would be lost.
            if entry == Entry(entry.id):
                entry_fields.offer_to_take_back(slot.set, from_chat=False)


def _read(story: str) -> Particulars:
    return read_particulars(story, date.today(), identify(story))


def _ask_who_told(entry: Entry) -> None:
    session = state.session()
    if session.workspace.lock.exists:
        hint = msg("It is not kept. It only lets the app count one person once.")
        controls.words(
            msg("Who told you: a name or a phone number (optional)"), entry_fields.field(entry, "teller"), help=hint
        )
    if (earlier := state.get(data.edited)[::-1][:_EARLIER_OFFERED]).empty:
        return
    label = msg("The same person told you these earlier reports")
    # Wording them all takes longer than drawing the rest of the page.
    is_open, fold = controls.fold(label, controls.choice(("same person", entry.id), bool(entry.same_person_as)))
    if is_open:
        lines = {report[col.ID]: shortened(in_a_line(report), 100) for _, report in earlier.iterrows()}
        with fold:
            slot = entry_fields.field(entry, "same_person_as")
            controls.several(label, lines, slot, lines.__getitem__, label_visibility="collapsed")
