"""Renaming a place, and joining several into one."""

import pandas as pd
import streamlit as st

from safecity.analysis.filters import MAX_OPTIONS
from safecity.analysis.places import own_edits
from safecity.analysis.places.place import Places
from safecity.messages import Message, msg
from safecity.reports.place_names import is_address
from ui import controls, state
from ui.components import text


def rename(places: Places, label: int) -> None:
    """Draw the form that gives a place the user's own name, on every page."""
    own, anchor = places.table["own"][label], places.table["anchor"][label]
    with (
        controls.form("rename", anchor, own, border=False) as form,
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        form.field(
            "name",
            st.text_input,
            msg("Your name for it (blank for the usual one)"),
            own,
            max_chars=own_edits.MAX_NAME_LETTERS,
        )
        form.submit(msg("Rename"), lambda typed: _save(own_edits.renaming(places, label, typed["name"])))
    warn_of_address(own)


def warn_of_address(name: str) -> None:
    """Say so if a name of hers, which a brief would print, looks like a home's."""
    if is_address(pd.Series([name])).any():
        text.notice(msg("This name may point to a house or building. Name a street or landmark instead."), "problem")


def join(places: Places, label: int) -> None:
    """Draw the way to make other places part of this one, and to undo that."""
    near = own_edits.joinable(places, label).head(MAX_OPTIONS)
    anchor = places.table["anchor"][label]

    def described(other: int) -> str:
        name = places.name(other)
        return (
            name
            if pd.isna(near[other])
            else msg("{place} ({distance} km away)", place=name, distance=round(near[other], 1))
        )

    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(near):
            slot = controls.choice(("to join", places.grouping, anchor))
            options = near.index.tolist()
            others = controls.several(
                msg("These are part of it"), options, slot, described, placeholder=msg("Choose places")
            )

            def join_them() -> Message:
                _save(own_edits.joining(places, label, *others))
                slot.set(None)
                return msg("The places are now one.")

            controls.action(msg("Join them"), join_them, anchor, *others, disabled=not others)
        else:
            text.small(msg("No other place is near enough to join."))
        if undoing := own_edits.parting(places, label):
            controls.action(msg("Undo my joins"), lambda: _save(undoing), anchor)


def _save(changes: own_edits.Changes) -> None:
    for field, entries in changes.items():
        state.session().edit(field, entries)
