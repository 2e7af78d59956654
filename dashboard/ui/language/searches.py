"""Saving a search as a category, and details in the stories that are worth one."""

from functools import partial

import pandas as pd
import streamlit as st

from safecity.analysis.language.details import Detail
from safecity.analysis.language.word_search import stories_found, words_found
from safecity.analysis.view import View
from safecity.models.readable import with_translations
from safecity.phrases import isolated
from safecity.reports import category_edits
from safecity.reports.categories import Category
from safecity.workspace import searches
from safecity.workspace.results import data, language
from ui import controls, state
from ui.components import text

HINT = (
    'Commas mean "or": bike, scooty. A word also finds longer ones that start with it; in quotes, "car", only itself.'
)
_NOT_SHOWN = "Many stories mention these, and no category shows them. Choose one to read, or to save as a category."
_WORDS_SHOWN = 12


def _look_at(detail: Detail) -> None:
    for name, value in {
        "search": detail.query,
        "search by": "words",
        ("search name", detail.query): detail.label,
    }.items():
        controls.choice(name).set(value)
    if state.session().page != "stories":
        st.switch_page("../pages/stories.py")


def _buttons(title: str, details: list[Detail]) -> None:
    if details:
        total = len(state.get(data.selected))
        text.small(title)
        with st.container(horizontal=True, gap="xsmall"):
            for each in details:
                label = f"{text.literal(isolated(each.label))}: {each.reports:,} ({each.reports / total:.0%})"
                controls.action(label, partial(_look_at, each), each.query)


def show_details() -> None:
    """Draw the listed details that many of the selected stories mention, if there are any."""
    if details := state.get(language.details):
        st.subheader("Details in the stories")
        _buttons(_NOT_SHOWN, details)


def suggest() -> None:
    """Draw those details and other common words, folded away."""
    is_open, fold = controls.fold("What do many stories mention?", controls.choice("suggested searches"))
    if is_open:
        with fold:
            details, words = state.get(language.details), state.get(language.common_words)
            _buttons(_NOT_SHOWN, details)
            _buttons("Common words that go with no one category:", words)
            if not (details or words):
                text.small("Nothing stands out that your categories do not show already.")


def _say_what_it_finds(view: View, query: str) -> None:
    vocabulary = state.get(language.vocabulary)
    rows = view.counted[stories_found(query, with_translations(view.counted), vocabulary)]
    words: pd.Series[int] = words_found(query, rows, vocabulary)
    rest = f", and {text.count(len(words) - _WORDS_SHOWN, 'other word')}" * (len(words) > _WORDS_SHOWN)
    through = f", by the words {text.listing(words[:_WORDS_SHOWN].rename(isolated))}{rest}" * bool(len(words))
    text.small(f"It finds {len(rows):,} of all {len(view.counted):,} stories{through}.")


def offer_to_save(view: View, query: str) -> None:
    """Draw the form that makes a category of a search by words."""
    if saved := [each.label for each in view.declared.values() if each.search == " ".join(query.split())]:
        text.small(f"This search is the category “{saved[0]}”. Change or remove it under Your data, Categories.")
        return

    def save(typed: dict[str, str]) -> str:
        searches.save(state.session(), view.declared, typed["label"], query)
        return "Saved. It is now counted on every page, and will find later reports too."

    suggested = controls.choice(("search name", query), "").value
    is_open, fold = controls.fold("Save this search as a category", controls.choice(("saving", query), bool(suggested)))
    if is_open:
        with fold:
            _say_what_it_finds(view, query)
            with (
                controls.form("save search", query, border=False) as form,
                st.container(horizontal=True, vertical_alignment="bottom"),
            ):
                form.field("label", st.text_input, "Name of the category", suggested)
                form.submit("Save as a category", save, type="primary")
            text.small(f"{HINT} Only the stories are searched, not the places. The name can appear in your brief.")


def manage(view: View, category: Category) -> None:
    """Draw the search behind a category, with the ways to change and remove it."""
    session, name, asked = state.session(), category.name, state.during_visit("removing", set[str])

    def change(typed: dict[str, str]) -> str:
        session.edit(*category_edits.set_search(name, typed["query"]))
        return "The search is changed. Your corrections of single reports stay."

    def remove() -> str:
        asked.clear()
        searches.remove(session, name)
        return f"“{category.label}” is removed."

    with (
        controls.form("search", name, category.search, border=False) as form,
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        form.field("query", st.text_input, "Found by your search for", category.search, help=HINT)
        form.submit("Change the search", change)
    _say_what_it_finds(view, category.search)
    controls.action("Remove this category", partial(asked.add, name), name, disabled=name in asked)
    if name in asked:
        text.notice("Remove it, with your corrections to it? The reports stay.", "problem")
        with st.container(horizontal=True):
            controls.action("Yes, remove it", remove, name, type="primary")
            controls.action("Cancel", asked.clear, name)
