"""Letting reports that are kept out of the places count: one by one, or a whole group after reading a few."""

from functools import partial

import pandas as pd
import streamlit as st

from safecity.analysis.view import View
from safecity.messages import Message, msg, plural
from safecity.reports import columns as col
from safecity.sharing.cautions import REASON_NAMES, at_no_place, reviews_needed
from safecity.sharing.disclosure import Disclosure
from safecity.sharing.private import reviews
from safecity.sharing.private.held_back import Clearance
from ui import controls, state
from ui.components import cards, lists, text
from ui.own_data import keeping

_AT_A_TIME, _A_FEW = 10, 3
_ANSWERS = {True: msg("Neither: let it count"), False: msg("Keep it out")}
_LISTS = {"waiting": msg("Stories waiting for your review"), "reviewed": msg("Stories that you have reviewed")}


def ask(disclosure: Disclosure, view: View) -> None:
    """Where many reports count at no place, say so, with the quickest ways to settle it."""
    if sentence := reviews_needed(disclosure):
        with st.container(border=True):
            text.question(sentence)
            _clear_a_group(disclosure, view)


def the_rest(disclosure: Disclosure, view: View) -> None:
    """Draw the groups that she has cleared, and the choice of stories to review, folded away."""
    is_open, fold = controls.fold(msg("Reports kept out of the places"), controls.choice("kept out"))
    if not is_open:
        return
    session = state.session()
    with fold:
        text.small(at_no_place(len(disclosure.waiting)))
        if not reviews_needed(disclosure):
            _clear_a_group(disclosure, view)
        for key in session.edits.public_sources:
            undo = controls.Slot(("cleared", key), True, partial(_keep_out_again, key))
            label = msg("From public places: {group}", group=_described(Clearance.read(key), view))
            controls.toggle(label, undo, box=True)
        slot = controls.choice("reviewing")
        controls.select(msg("Read stories, at the foot of the page"), _LISTS, slot, _LISTS.__getitem__, optional=True)


def stories(disclosure: Disclosure) -> None:
    """Draw the list of stories that she chose beside the preview."""
    chosen = controls.choice("reviewing").value
    rows = disclosure.rows
    if chosen in _LISTS:
        text.heading(_LISTS[chosen])
        _review(
            disclosure, rows.loc[disclosure.waiting.index] if chosen == "waiting" else rows[rows[col.IN_PUBLIC].notna()]
        )


def _keep_out_again(key: str, _is_ticked: bool) -> None:
    state.session().edit("public_sources", {key: None})


def _described(group: Clearance, view: View) -> Message:
    if group.search:
        return msg("All that mention “{words}”", words=group.search)
    if group.category:
        return msg("All in the category “{category}”", category=view.declared.label(group.category))
    if group.header:
        return msg("All with “{answer}” under “{column}”", answer=group.value, column=group.header)
    return msg("The whole dataset")


def _clear_a_group(disclosure: Disclosure, view: View) -> None:
    """Draw the choice of a group, a few of its stories, and the button that lets all of it count."""
    session = state.session()
    waiting = disclosure.rows.loc[reviews.clearable(disclosure.waiting)]
    if waiting.empty:
        text.small(msg("Read these one by one, under “Reports kept out of the places”."))
        return
    clearances = {each.key: each for each in reviews.clearances(waiting, view.categories)}
    places = reviews.by_place(waiting, disclosure.pool.atlas.places())
    groups: dict[str, Clearance | pd.Index] = {**places, **clearances}
    names = {key: _described(each, view) for key, each in clearances.items()}
    names |= {name: msg("All at {place}", place=name) for name in places}
    typed = controls.choice("clear by search")
    picked = controls.choice("clear a group")
    with st.container(horizontal=True):
        search = controls.words(
            msg("Words that show a public place"), typed, placeholder=msg("metro, bus, station"), width=260
        )
        name = controls.select(
            msg("Or all of a group"), names, picked, names.__getitem__, optional=True, disabled=bool(search), width=320
        )
    if not (search or name):
        return
    group = Clearance(search=search) if search else groups[name]
    held = waiting[group.holds(waiting)] if isinstance(group, Clearance) else waiting.loc[group]
    if held.empty:
        text.line(msg("No report that is kept out has these words. Empty the box to choose a group."))
        return

    def clear() -> str:
        if isinstance(group, Clearance):
            session.edit("public_sources", {group.key: True})
        else:
            session.edit("in_public", dict.fromkeys(held[col.ID], True))
        typed.set("")
        picked.set(None)
        return plural(
            "{count} report now counts at its place.", "{count} reports now count at their places.", len(held)
        )

    text.small(msg("Read these first. They are the most likely to be from a home."))
    cards.stories(reviews.most_doubtful(held, view), _A_FEW)
    label = plural(
        "It is from a public place: let {count} report count",
        "They are from public places: let {count} reports count",
        len(held),
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        controls.action(label, clear, search, name)
        if isinstance(group, Clearance):
            text.small(msg("This holds for later reports too, unless they are tagged or predicted as in a home."))


def _review(disclosure: Disclosure, listed: pd.DataFrame) -> None:
    """Draw some stories, a page at a time, for the user to answer."""
    session = state.session()
    given = session.edits.in_public
    unsaved = session.desk.choices.setdefault("unsaved reviews", {})
    if listed.empty:
        text.line(msg("No story is waiting for you."))
        return

    def save() -> str:
        session.edit("in_public", unsaved)
        saved = msg("Answers saved: {number}.", number=len(unsaved))
        unsaved.clear()
        return saved

    text.line(msg("Each stays out until you let it count and save."))
    keeping.warn_if_unsaved()
    cursor = lists.Cursor(msg("Stories"), listed, (controls.choice("reviewing").value, len(listed)), _AT_A_TIME)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        cursor.choose_page()
        controls.action(msg("Save my answers"), save, "above")
        text.small(msg("Answers not saved yet: {number}.", number=len(unsaved)) if unsaved else "")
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
                msg("In a home, or by a relative?"),
                _ANSWERS,
                slot,
                help=why and msg("Kept out: {reason}.", reason=why),
                horizontal=True,
            )
    controls.action(msg("Save my answers"), save, type="primary")
