"""The situations that the model reads in the stories: opening their stories, and saving one as a category."""

from collections.abc import Callable, Mapping
from functools import partial

import pandas as pd
import streamlit as st

from safecity.analysis.shares import Share
from safecity.analysis.situations import Situation, offered, what_next, wording
from safecity.analysis.situations.counting import situation_shares
from safecity.analysis.view import View
from safecity.messages import Message, msg
from safecity.phrases import sentences
from safecity.reports.categories import Category
from safecity.workspace import searches
from safecity.workspace.results import data, language
from ui import controls, state
from ui.components import filters, links, text
from ui.translation import say

_CHOOSE = msg("Choose one to read its stories, or to save it as a category.")


def _open(key: str, rows: pd.DataFrame, share: Share) -> None:
    page = state.session().page
    # A page is never narrowed to what it found itself, and Stories must be.
    filters.focus_on(wording.as_selection(offered()[key]), rows[share.members], "home" if page == "stories" else page)
    links.list_on_stories()


def _buttons(shares: Mapping[str, Share], rows: pd.DataFrame) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for key, share in shares.items():
            label = wording.with_count(offered()[key].label, share)
            controls.action(label, partial(_open, key, rows, share), key)


def details() -> None:
    """Draw the situations that many of the selected stories tell of and no category shows."""
    if shares := state.get(language.details):
        text.small(sentences(msg("Many stories tell of these, and no category shows them."), _CHOOSE))
        _buttons(shares, state.get(data.selected))
        text.small(sentences(wording.out_of(next(iter(shares.values()))), wording.READING))
    else:
        text.line(msg("No other detail comes up in many of these stories."))


def choose_any() -> None:
    """Draw a list of every situation that any of the selected stories tells of."""
    rows, shares = state.get(data.selected), state.get(language.situation_shares)
    told = sorted((key for key, share in shares.items() if share.part), key=lambda key: say(offered()[key].label))
    controls.select(
        msg("Any situation that the model reads"),
        told,
        controls.Slot("situation", None, lambda key: _open(key, rows, shares[key]) if key else None),
        lambda key: wording.with_count(offered()[key].label, shares[key]),
        optional=True,
        width=460,
    )


def what_happened_next(rows: pd.DataFrame) -> None:
    """Draw what some reports' stories tell of what happened next."""
    shares = situation_shares(state.get(data.situations), rows)
    for line in what_next.in_short(shares):
        text.line(line)
    for part, told in (parts := what_next.by_part(shares)).items():
        text.heading(part)
        _buttons(told, rows)
    if parts:
        silence = msg("Many stories do not say, so the true numbers are higher.")
        text.small(sentences(_CHOOSE, wording.out_of(next(iter(shares.values()))), silence, wording.READING))


def offer_to_save() -> None:
    """Where the page is narrowed to one situation's stories, draw the way to make a category of it."""
    session = state.session()
    focus = session.selection.focus_on(session.page)
    for situation in offered().values():
        if focus and focus.name == wording.as_selection(situation):
            _offer(state.get(data.view), situation)


def saved_as(label: str) -> Message:
    """Say that a search or a situation is a category already."""
    return msg("This is the category “{category}”. Change or remove it under Your data, Categories.", category=label)


def ask_for_name(about: str, suggested: str, save: Callable[[str], object]) -> None:
    """Draw the form that saves a search or a situation as a category, under a name."""

    def submit(typed: dict[str, str]) -> Message:
        save(typed["label"])
        return msg("Saved. It is now counted on every page, and will find later reports too.")

    with controls.form("save", about, border=False) as form, st.container(horizontal=True, vertical_alignment="bottom"):
        form.field("label", st.text_input, msg("Name of the category"), suggested, width=360)
        form.submit(msg("Save as a category"), submit, type="primary")


def _offer(view: View, situation: Situation) -> None:
    if saved := [each.label for each in view.declared.values() if each.situation == situation.id]:
        text.small(saved_as(saved[0]))
        return
    suggested = say(situation.label)

    def save(name: str) -> None:
        # A name that she leaves as it was offered is kept in English, from which every language can say it.
        label = situation.label if name == suggested else name
        searches.save_situation(state.session(), view.declared, label, situation.id)

    ask_for_name(f"situation:{situation.id}", suggested, save)
    text.small(wording.READING)


def describe(category: Category) -> None:
    """Say what finds the stories of a category that was saved from a situation."""
    if situation := offered().get(category.situation):
        holds = msg("It holds the stories that tell of “{situation}”.", situation=situation.label)
        text.small(sentences(holds, wording.READING))
