"""Letting reports that are kept out of the places count: one by one, or for a whole place or source."""

from functools import partial

import pandas as pd
import streamlit as st

from safecity.reports import columns as col
from safecity.sharing import reviews
from safecity.sharing.cautions import REASON_NAMES, reviews_needed
from safecity.sharing.disclosure import Disclosure
from ui import controls, state
from ui.components import cards, lists, text
from ui.own_data import keeping

_AT_A_TIME = 10
_ANSWERS = {True: "Neither: let it count", False: "Keep it out"}
_LISTS = {
    "deciding": "Those that change the order",
    "waiting": "All that wait",
    "reviewed": "Those that I have reviewed",
}


def ask(disclosure: Disclosure) -> None:
    """Where reviews would change the list, say so, with the quickest ways to settle it."""
    if not (sentence := reviews_needed(disclosure)):
        return
    with st.container(border=True):
        text.question(sentence)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if len(disclosure.deciding):
                label = f"Review {text.count(len(disclosure.deciding))}"
                controls.action(label, partial(controls.choice("reviewing").set, "deciding"))
            _sources(disclosure, "above")
        if controls.choice("reviewing").value == "deciding":
            _review(disclosure, disclosure.deciding)


def the_rest(disclosure: Disclosure) -> None:
    """Draw the answers for whole sources and places, and the choice of stories to review, folded away."""
    is_open, fold = controls.fold("Reports kept out of the places", controls.choice("kept out"))
    if not is_open:
        return
    with fold:
        text.small(f"{text.count(len(disclosure.waiting))} might concern a home or a relative, and count at no place.")
        _sources(disclosure, "beside")
        places = reviews.by_place(disclosure.waiting, disclosure.kept_out, disclosure.ground.atlas.places())
        if places:

            def vouch(name: str | None) -> None:
                state.session().edit("in_public", dict.fromkeys(places.get(name or "", ()), True))

            titles = {name: f"{name} ({len(ids):,})" for name, ids in places.items()}
            slot = controls.Slot[str | None]("public place", None, vouch)
            controls.select(
                "Every report at this place is from a public place", titles, slot, titles.__getitem__, optional=True
            )
        slot = controls.choice("reviewing")
        controls.select(
            "Read stories, at the foot of the page", list(_LISTS)[1:], slot, _LISTS.__getitem__, optional=True
        )


def stories(disclosure: Disclosure) -> None:
    """Draw the list of stories that she chose beside the preview."""
    chosen, rows = controls.choice("reviewing").value, disclosure.rows
    if chosen in ("waiting", "reviewed"):
        text.heading(f"Stories kept out of the places: {_LISTS[chosen].lower()}")
        _review(disclosure, disclosure.waiting if chosen == "waiting" else rows[rows[col.IN_PUBLIC].notna()])


def _sources(disclosure: Disclosure, where: str) -> None:
    session = state.session()
    given = session.edits.public_sources
    offered = reviews.sources(disclosure.rows, given)

    def save(keys: list[str]) -> None:
        session.edit("public_sources", {key: key in keys or None for key in {*given, *keys}})

    controls.several(
        "Or choose a source that takes only reports from public places",
        offered,
        controls.Slot(("public sources", where), list(given), save),
        offered.__getitem__,
        placeholder="Choose a source",
        help="It holds for later reports too. A story that the model reads as in a home still needs your own look.",
    )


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
