"""The situations that the model reads in the stories: opening their stories, and saving one as a category."""

from collections.abc import Mapping
from functools import partial

import pandas as pd
import streamlit as st

from safecity.analysis.language.situations import Situation, offered, wording
from safecity.analysis.language.situations.counting import situation_shares
from safecity.analysis.language.situations.what_next import what_next
from safecity.analysis.shares import Share
from safecity.analysis.view import View
from safecity.reports.categories import Category
from safecity.workspace import searches
from safecity.workspace.results import data, language
from ui import controls, state
from ui.components import filters, text

_NOT_SHOWN = "Many stories tell of these, and no category shows them. Choose one to read, or to save as a category."


def _open(key: str, rows: pd.DataFrame, share: Share) -> None:
    page = state.session().page
    # A page is never narrowed to what it found itself, and Stories must be.
    filters.focus_on(wording.as_selection(offered()[key]), rows[share.members], "home" if page == "stories" else page)
    controls.choice("search").set("")
    controls.choice("show").set("")
    controls.choice("review queue").set(False)
    if page != "stories":
        st.switch_page("../pages/stories.py")


def _buttons(shares: Mapping[str, Share], rows: pd.DataFrame) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        for key, share in shares.items():
            label = wording.with_count(offered()[key].label, share)
            controls.action(label, partial(_open, key, rows, share), key)


def details(heading: str = "") -> None:
    """Draw the situations that many of the selected stories tell of and no category shows, if there are any."""
    if shares := state.get(language.details):
        if heading:
            st.subheader(heading)
        text.small(_NOT_SHOWN)
        _buttons(shares, state.get(data.selected))
        text.small(f"{wording.out_of(next(iter(shares.values())))} {wording.READING}")


def choose_any() -> None:
    """Draw a list of every situation that any of the selected stories tells of."""
    rows, shares = state.get(data.selected), state.get(language.situation_shares)
    told = sorted((key for key, share in shares.items() if share.part), key=lambda key: offered()[key].label)
    controls.select(
        "Any situation that the model reads",
        told,
        controls.Slot("situation", None, lambda key: _open(key, rows, shares[key]) if key else None),
        lambda key: wording.with_count(offered()[key].label, shares[key]),
        optional=True,
        placeholder="Type or choose: a bus stop, a weapon, nobody helped…",
        width=460,
    )


def what_happened_next(rows: pd.DataFrame) -> None:
    """Draw what some reports' stories tell of what happened next."""
    told = what_next(situation_shares(state.get(data.situations), rows))
    text.line(wording.any_told(told.any_told))
    for key, share in told.balances.items():
        text.line(wording.balance(key, share))
    for part, shares in told.parts.items():
        text.heading(wording.PART_NAMES[part])
        _buttons(shares, rows)
    if told.parts:
        text.small(
            f"Choose one to read its stories, or to save it as a category. {wording.out_of(told.any_told)} "
            f"A story that does not say is not a no, so the true numbers are higher. {wording.READING}"
        )


def offer_to_save() -> None:
    """Where the page is narrowed to one situation's stories, draw the way to make a category of it."""
    session = state.session()
    focus = session.selection.focus_on(session.page)
    for situation in offered().values():
        if focus and focus.name == wording.as_selection(situation):
            _offer(state.get(data.view), situation)


def _offer(view: View, situation: Situation) -> None:
    if saved := [each.label for each in view.declared.values() if each.situation == situation.id]:
        text.small(f"These stories are in the category “{saved[0]}”. Rename or remove it under Your data, Categories.")
        return

    def save(typed: dict[str, str]) -> str:
        searches.save_situation(state.session(), view.declared, typed["label"], situation.id)
        return "Saved. It is now counted on every page and in the brief, and will find later reports too."

    with (
        controls.form("save situation", situation.id, border=False) as form,
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        form.field("label", st.text_input, "Name of the category", situation.label, width=360)
        form.submit("Save as a category", save, type="primary")
    text.small(f"{wording.READING} Once it is saved, you can untick any story that does not belong.")


def describe(category: Category) -> None:
    """Say what finds the stories of a category that was saved from a situation."""
    if situation := offered().get(category.situation):
        text.small(f"It holds the stories that tell of “{situation.label}”. {wording.READING}")
