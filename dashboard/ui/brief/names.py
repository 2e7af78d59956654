"""Approving the names that reporters typed, and giving a place the user's own."""

import pandas as pd
import streamlit as st

from safecity.analysis.places.own_edits import MAX_NAME_LETTERS
from safecity.analysis.places.wording import with_rank
from safecity.sharing.cautions import about_name
from safecity.sharing.disclosure import Disclosure
from safecity.sharing.public_names import look_public
from safecity.sharing.wording import Words
from ui import controls, state
from ui.components import text
from ui.own_data import keeping
from ui.places import mending


def ask(disclosure: Disclosure) -> None:
    """Draw the one step that approves the typed names which this brief needs, if she has not answered for them."""
    session = state.session()
    waiting = {each.name: each for each in disclosure.unapproved if each.name not in session.edits.approved_names}
    if not waiting:
        return
    with controls.form("approve", tuple(waiting)) as form:
        text.question("Reporters typed these names. Which may be printed?")
        text.small("Tick public places. Leave out a person's name, a home, or a shop that points to its owner.")
        ticks = look_public(list(waiting.values()), disclosure.summary.minimum)
        for (name, typed), is_ticked in zip(waiting.items(), ticks, strict=True):
            label = f"**{text.literal(name)}** :gray[{text.literal(about_name(typed))}]"
            form.field(name, st.checkbox, label, is_ticked)
        form.submit("Print the ticked names", lambda ticks: session.edit("approved_names", ticks), type="primary")


def change(disclosure: Disclosure) -> None:
    """Draw her answers on names, and the form that gives a place her own name."""
    is_open, fold = controls.fold("Names of places", controls.choice("names"))
    if not is_open:
        return
    session = state.session()
    with fold:
        if answered := sorted(session.edits.approved_names):
            slot = controls.Slot(
                "approved",
                [name for name in answered if session.edits.approved_names[name]],
                lambda names: session.edit("approved_names", {name: name in names for name in answered}),
            )
            controls.several("Typed names that may be printed", answered, slot)
        _rename(disclosure)


def _rename(disclosure: Disclosure) -> None:
    if not (disclosure.shown and (places := disclosure.summary.listed)):
        text.line("This brief names no place.")
        return
    keeping.warn_if_unsaved()
    session, words = state.session(), Words(disclosure.summary)
    ranks = {place.key: with_rank(rank, words.name(place)) for rank, place in enumerate(places, 1)}
    key = controls.select("Place to rename", ranks, controls.choice("place to rename"), ranks.__getitem__)
    if pd.notna(label := disclosure.shown.table["label"][key]):
        mending.rename(disclosure.shown.places, int(label))
        return
    own = session.edits.brief_names.get(key, "")
    with controls.form("rename", key, own, border=False) as form:
        form.field("name", st.text_input, "Your name for it (blank for the usual one)", own, max_chars=MAX_NAME_LETTERS)
        form.submit("Rename", lambda typed: session.edit("brief_names", {key: typed["name"].strip() or None}))
    mending.warn_of_address(own)
