"""Letting reports that are kept out of the places count: one by one, or a whole group after reading a few."""

from functools import partial

import pandas as pd
import streamlit as st

from safecity.analysis.view import View
from safecity.phrases import opening
from safecity.reports import columns as col
from safecity.sharing.cautions import REASON_NAMES, reviews_needed
from safecity.sharing.disclosure import Disclosure
from safecity.sharing.private import reviews
from safecity.sharing.private.held_back import Clearance
from ui import controls, state
from ui.components import cards, lists, text
from ui.own_data import keeping

_AT_A_TIME, _A_FEW = 10, 3
_ANSWERS = {True: "Neither: let it count", False: "Keep it out"}
_LISTS = {"waiting": "All that wait", "reviewed": "Those that I have reviewed"}


def ask(disclosure: Disclosure, view: View) -> None:
    """Where many reports count at no place, say so, with the quickest ways to settle it."""
    if sentence := reviews_needed(disclosure):
        with st.container(border=True):
            text.question(sentence)
            _clear_a_group(disclosure, view)


def the_rest(disclosure: Disclosure, view: View) -> None:
    """Draw the groups that she has cleared, and the choice of stories to review, folded away."""
    is_open, fold = controls.fold("Reports kept out of the places", controls.choice("kept out"))
    if not is_open:
        return
    session = state.session()
    with fold:
        text.small(f"{text.count(len(disclosure.waiting))} might concern a home or a relative, and count at no place.")
        if not reviews_needed(disclosure):
            _clear_a_group(disclosure, view)
        for key in session.edits.public_sources:
            undo = controls.Slot(("cleared", key), True, partial(_keep_out_again, key))
            label = f"From public places: {_described(Clearance.read(key), view)}"
            controls.toggle(label, undo, box=True, wrap=True)
        slot = controls.choice("reviewing")
        controls.select("Read stories, at the foot of the page", _LISTS, slot, _LISTS.__getitem__, optional=True)


def stories(disclosure: Disclosure) -> None:
    """Draw the list of stories that she chose beside the preview."""
    chosen, rows = controls.choice("reviewing").value, disclosure.rows
    if chosen in _LISTS:
        text.heading(f"Stories kept out of the places: {_LISTS[chosen].lower()}")
        _review(disclosure, disclosure.waiting if chosen == "waiting" else rows[rows[col.IN_PUBLIC].notna()])


def _keep_out_again(key: str, _is_ticked: bool) -> None:
    state.session().edit("public_sources", {key: None})


def _described(group: Clearance, view: View) -> str:
    if group.search:
        return f"all that mention “{group.search}”"
    if group.category:
        return f"all in the category “{view.declared.label(group.category)}”"
    return f"all with “{group.value}” under “{group.header}”" if group.header else "the whole dataset"


def _clear_a_group(disclosure: Disclosure, view: View) -> None:
    """Draw the choice of a group, a few of its stories, and the button that lets all of it count."""
    session, waiting = state.session(), reviews.clearable(disclosure.waiting, disclosure.kept_out)
    if waiting.empty:
        text.small("Each of these needs your own look. Read them under Reports kept out of the places.")
        return
    groups: dict[str, Clearance | pd.Index] = {
        opening(_described(each, view)): each for each in reviews.clearances(waiting, view.categories)
    }
    groups |= {f"All at {name}": at for name, at in reviews.by_place(waiting, disclosure.ground.atlas.places()).items()}
    typed, picked = controls.choice("clear by search"), controls.choice("clear a group")
    with st.container(horizontal=True):
        search = controls.words("Let all count that mention", typed, placeholder="metro, bus, station", width=260)
        name = controls.select("Or all of a group", groups, picked, optional=True, disabled=bool(search), width=320)
    if not (search or name):
        return
    group = Clearance(search=search) if search else groups[name]
    held = waiting[group.holds(waiting)] if isinstance(group, Clearance) else waiting.loc[group]
    if held.empty:
        text.line("None of the reports that wait is among those.")
        return

    def clear() -> str:
        if isinstance(group, Clearance):
            session.edit("public_sources", {group.key: True})
        else:
            session.edit("in_public", dict.fromkeys(held[col.ID], True))
        typed.set("")
        picked.set(None)
        return f"{text.count(len(held))} now count at their places."

    text.small("Read a few first. These are the ones most likely to be from a home.")
    cards.stories(reviews.most_doubtful(held, view), _A_FEW)
    later = "Your answer holds for later reports too. " * isinstance(group, Clearance)
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.action(f"They are from public places: let {text.count(len(held))} count", clear, search, name)
        text.small(f"{later}A story that the model reads as in a home still needs your own look.")


def _review(disclosure: Disclosure, listed: pd.DataFrame) -> None:
    """Draw some stories, a page at a time, for the user to answer."""
    session = state.session()
    given, unsaved = session.edits.in_public, session.desk.choices.setdefault("unsaved reviews", {})
    if listed.empty:
        text.line("No story is waiting for you.")
        return

    def save() -> str:
        session.edit("in_public", unsaved)
        saved = f"Saved {text.count(len(unsaved), 'answer')}."
        unsaved.clear()
        return saved

    text.line("Answer, on as many pages as you like, and then press Save. Each stays out until you let it count.")
    keeping.warn_if_unsaved()
    cursor = lists.Cursor("Reviews", listed, (controls.choice("reviewing").value, len(listed)), _AT_A_TIME)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        cursor.choose_page()
        controls.action("Save my answers", save, "above")
        text.small(f"Not saved yet: {text.count(len(unsaved), 'answer')}." if unsaved else "")
    for position, report in zip(cursor.page.index, cursor.page[col.ID], strict=True):
        story, answer = st.columns([3, 2], gap="large")
        with story:
            cards.stories(disclosure.rows.loc[[position]])
        with answer:
            why = REASON_NAMES.get(disclosure.kept_out[position])
            slot = controls.Slot(
                ("review", report), unsaved.get(report, given.get(report)), partial(unsaved.__setitem__, report)
            )
            controls.radio(
                "In a home, or by a relative?", _ANSWERS, slot, help=why and f"Kept out: {why}.", horizontal=True
            )
    controls.action("Save my answers", save, type="primary")
