"""Saving a search as a category, and what is worth searching for."""

from functools import partial

import pandas as pd
import streamlit as st

from safecity.analysis.situations import wording
from safecity.analysis.view import View
from safecity.analysis.word_search import stories_found, words_found
from safecity.messages import Message, msg
from safecity.models.readable import with_translations
from safecity.phrases import in_a_row, isolated, listing, opening, sentences
from safecity.reports import category_edits
from safecity.reports.categories import Category
from safecity.workspace import searches
from safecity.workspace.results import language
from ui import controls, state
from ui.components import text
from ui.language import situations

HINT = msg('A comma means "or": bike, scooty. A word also finds longer ones, unless it is in quotes: "car".')
_WORDS_SHOWN = 12


def _search_for(word: str) -> None:
    query = f'"{word}"'
    for name, value in {"search": query, "search by": "words", ("search name", query): opening(word)}.items():
        controls.choice(name).set(value)


def suggest() -> None:
    """Draw the situations and other words that many of the selected stories mention, folded away."""
    situations.offer_to_save()
    controls.folded(msg("What do many stories mention?"), _mentioned)


def _mentioned() -> None:
    situations.details()
    situations.choose_any()
    if words := state.get(language.common_words):
        text.small(sentences(msg("Other common words."), wording.out_of(next(iter(words.values())))))
        with st.container(horizontal=True, gap="xsmall"):
            for word, share in words.items():
                controls.action(wording.with_count(isolated(opening(word)), share), partial(_search_for, word), word)


def _say_what_it_finds(view: View, query: str) -> None:
    vocabulary = state.get(language.vocabulary)
    rows = view.counted[stories_found(query, with_translations(view.counted), vocabulary)]
    words: pd.Series[int] = words_found(query, rows, vocabulary)
    found = msg("It finds {found} of all {whole} stories.", found=len(rows), whole=len(view.counted))
    commonest = in_a_row([listing(words[:_WORDS_SHOWN]), "…" if len(words) > _WORDS_SHOWN else ""])
    text.small(sentences(found, msg("Words found: {words}", words=commonest)) if len(words) else found)


def offer_to_save(view: View, query: str) -> None:
    """Draw the form that makes a category of a search by words."""
    if saved := [each.label for each in view.declared.values() if each.search == " ".join(query.split())]:
        text.small(situations.saved_as(saved[0]))
        return
    suggested = controls.choice(("search name", query), "").value
    is_open, fold = controls.fold(
        msg("Save this search as a category"), controls.choice(("saving", query), bool(suggested))
    )
    if is_open:
        with fold:
            _say_what_it_finds(view, query)
            save = partial(searches.save, state.session(), view.declared, query=query)
            situations.ask_for_name(query, suggested, save)
            text.small(msg("Only the stories are searched, not the places. The name can appear in your brief."))


def manage(view: View, category: Category) -> None:
    """Draw the search or situation behind a category, with the ways to change and remove it."""
    session = state.session()
    name = category.name
    asked = state.during_visit("removing", set[str])

    def change(typed: dict[str, str]) -> Message:
        session.edit(*category_edits.set_search(name, typed["query"]))
        return msg("The search is changed. Your corrections of single reports stay.")

    def remove() -> Message:
        asked.clear()
        searches.remove(session, name)
        return msg("“{category}” is removed.", category=category.label)

    if category.situation:
        situations.describe(category)
    else:
        with (
            controls.form("search", name, category.search, border=False) as form,
            st.container(horizontal=True, vertical_alignment="bottom"),
        ):
            form.field("query", st.text_input, msg("Found by your search for"), category.search, help=HINT)
            form.submit(msg("Change the search"), change)
        _say_what_it_finds(view, category.search)
    controls.action(msg("Remove this category"), partial(asked.add, name), name, disabled=name in asked)
    if name in asked:
        text.notice(msg("Remove it, with your corrections to it? The reports stay."), "problem")
        with st.container(horizontal=True):
            controls.action(msg("Yes, remove it"), remove, name, type="primary")
            controls.action(msg("Cancel"), asked.clear, name)
