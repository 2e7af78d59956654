"""How far the model can be trusted in each of the dataset's languages, and the way to test it."""

from functools import partial

import pandas as pd
import streamlit as st

from safecity.analysis import trust
from safecity.analysis.trust_wording import heading, rare_languages, trust_sentences, trust_table
from safecity.analysis.view import View
from safecity.messages import msg
from safecity.reports import columns as col
from ui import controls
from ui.components import filters, links, text


def by_language(view: View) -> None:
    """Draw, folded away, what counts in each language, with a button where checking some stories could settle more."""
    if view.trust:
        with controls.section(msg("How far to trust the model")):
            _languages(view)


def _languages(view: View) -> None:
    common, rare = trust.common_and_rare(view.trust.values())
    for each in common:
        with st.container(horizontal=True, vertical_alignment="center"):
            text.line(trust_sentences(each, view.declared))
            if each.untested and len(_to_check(view, each.language)):
                label = msg("Check stories: {language}", language=heading(each.language))
                controls.action(label, partial(_open_list, each.language), each.language)
    if rare:
        text.small(rare_languages(rare))
    if tested := [each for each in common if each.overall.checked]:
        is_open, section = controls.fold(msg("Each category's test"), controls.choice("trust by category"))
        for each in tested if is_open else ():
            with section:
                text.question(heading(each.language))
                text.table(trust_table(each, view.declared))


def lists_to_check(view: View) -> dict[str, tuple[str, pd.DataFrame]]:
    """Give each language's reports to check, with a title, as parts of the Stories page. The open list stays."""
    return {
        _part(language): (msg("To check: {language}", language=heading(language)), _to_check(view, language))
        for language, each in view.trust.items()
        if each.untested or _is_open(language)
    }


def _to_check(view: View, language: str) -> pd.DataFrame:
    own = view.trust[language]
    return trust.to_check(view.counted, language, own.untested or list(own.categories))


def is_any_open() -> bool:
    """Tell whether she has chosen some language's list of reports to check."""
    return str(controls.choice("show").value).startswith(_part(""))


def is_checking(view: View, report: pd.Series) -> bool:
    """Tell whether she is going through the list that tests the model in a report's language."""
    own = view.trust.get(report[col.READ_IN])
    return bool(own and _is_open(own.language))


def beside_story(view: View, report: pd.Series) -> None:
    """Say how the model does in a report's language, if it only suggests there or she is checking that."""
    own = view.trust.get(report[col.READ_IN])
    if own and is_checking(view, report):
        text.notice(trust_sentences(own, view.declared))
    elif own and not own.all_count:
        text.small(trust_sentences(own, view.declared))


def _part(language: str) -> str:
    return f"check {language}"


def _is_open(language: str) -> bool:
    return bool(controls.choice("show").value == _part(language))


def _open_list(language: str) -> None:
    """Open a language's list with no search, focus or review queue, any of which would bias the test."""
    filters.unfocus()
    links.list_on_stories(_part(language))
