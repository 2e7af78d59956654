"""How far the model can be trusted in each of the dataset's languages, and the way to test it."""

from functools import partial

import pandas as pd
import streamlit as st

from safecity.analysis import trust
from safecity.analysis.trust_wording import agreement_sentence, heading, rare_languages
from safecity.analysis.view import View
from safecity.reports import columns as col
from ui import controls
from ui.components import filters, text


def by_language(view: View) -> None:
    """Draw a sentence for each language, with a button where checking some stories would settle it."""
    if not view.agreements:
        return
    st.subheader("How far to trust the model")
    common, rare = trust.common_and_rare(view.agreements.values())
    for agreement in common:
        with st.container(horizontal=True, vertical_alignment="center"):
            text.line(agreement_sentence(agreement))
            if agreement.needs_checks:
                language = agreement.language
                controls.action(f"Check stories: {heading(language)}", partial(_open_list, language), language)
    if rare:
        text.small(rare_languages(rare))


def lists_to_check(view: View) -> dict[str, tuple[str, pd.DataFrame]]:
    """Give each language's reports to check, with a title, as parts of the Stories page. The open list stays."""
    return {
        _part(language): (f"To check: {heading(language)}", trust.to_check(view.counted, language))
        for language, agreement in view.agreements.items()
        if agreement.needs_checks or _is_open(language)
    }


def beside_story(view: View, report: pd.Series) -> None:
    """Say how the model does in a report's language, if it only suggests there or she is checking that."""
    agreement = view.agreements.get(report[col.READ_IN])
    if agreement and _is_open(agreement.language):
        text.notice(f"{agreement_sentence(agreement)} Tick all that this story describes, and save.")
    elif agreement and not agreement.counts:
        text.small(agreement_sentence(agreement))


def _part(language: str) -> str:
    return f"check {language}"


def _is_open(language: str) -> bool:
    return bool(controls.choice("show").value == _part(language))


def _open_list(language: str) -> None:
    """A search or the review queue would pick stories of one kind, and so give a false figure."""
    filters.unfocus()
    for name, value in {"show": _part(language), "search": "", "review queue": False}.items():
        controls.choice(name).set(value)
    st.switch_page("../pages/stories.py")
