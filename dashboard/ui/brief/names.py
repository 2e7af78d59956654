"""Approving the words that someone typed, and giving a place the user's own."""

from functools import partial

import streamlit as st

from safecity.analysis.places.own_edits import MAX_NAME_LETTERS
from safecity.analysis.places.wording import with_rank
from safecity.messages import msg
from safecity.phrases import in_a_row
from safecity.sharing.cautions import about_name
from safecity.sharing.disclosure import Disclosure
from safecity.sharing.public.wording import Words
from ui import controls, state
from ui.components import text
from ui.own_data import keeping
from ui.places import mending


def ask(disclosure: Disclosure) -> None:
    """Draw the one list of the typed words that this brief could use, if she has not answered for them."""
    session = state.session()
    waiting = {each.name: each for each in disclosure.unapproved if each.name not in session.edits.approved_names}
    if not waiting:
        return
    approve = partial(session.edit, "approved_names")
    # It holds for these words alone, so that a later one never comes ticked.
    ticked = controls.choice(("all ticked", tuple(waiting)), 0)
    with controls.form("approve", tuple(waiting), ticked.value) as form:
        text.question(msg("Someone typed these words. Which may be printed?"))
        text.small(msg("Leave out a person's name, a home, or a shop or office that points to its owner."))
        for name, typed in waiting.items():
            form.field(name, st.checkbox, in_a_row([name, about_name(typed)], " · "), bool(ticked.value))
        with st.container(horizontal=True):
            form.submit(msg("Print only the ticked ones"), approve, type="primary")
            form.submit(msg("Tick them all"), lambda _: ticked.set(ticked.value + 1))


def change(disclosure: Disclosure) -> None:
    """Draw her answers on typed words, and the form that gives a place her own name."""
    is_open, fold = controls.fold(msg("Typed words, and names of places"), controls.choice("names"))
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
            controls.several(msg("Typed words that may be printed"), answered, slot)
        _rename(disclosure)


def _rename(disclosure: Disclosure) -> None:
    sites = {
        each.place.key: each for each in disclosure.sites[: disclosure.summary.listed_places] if not each.place.outline
    }
    if not sites:
        text.line(msg("This brief has no place to rename."))
        return
    keeping.warn_if_unsaved()
    session = state.session()
    words = Words(disclosure.summary)
    ranks = {key: with_rank(rank, words.name(sites[key].place)) for rank, key in enumerate(sites, 1)}
    key = controls.select(msg("Place to rename"), ranks, controls.choice("place to rename"), ranks.__getitem__)
    if disclosure.on_the_map and (label := sites[key].label) is not None:
        mending.rename(disclosure.on_the_map, label)
        return
    own = session.edits.brief_names.get(key, "")
    with controls.form("rename", key, own, border=False) as form:
        form.field("name", st.text_input, msg("Your name for it"), own, max_chars=MAX_NAME_LETTERS)
        form.submit(msg("Rename"), lambda typed: session.edit("brief_names", {key: typed["name"].strip() or None}))
    mending.warn_of_address(own)
