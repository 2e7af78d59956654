"""Choosing the brief's language, and adding one from a file."""

import streamlit as st

from safecity.sharing.catalogues import empty_catalogue
from safecity.sharing.choices import OWN_LANGUAGE, languages
from safecity.sharing.public.language import locale_of, read_catalogue
from ui import controls, failures, state
from ui.brief import saving
from ui.components import text


def choose() -> None:
    """Draw the choice. A language that she adds stays with the dataset."""
    edits = state.session().edits
    offered, slot = languages(edits), saving.choice("language", edits.brief_choices.get("language"))
    code = controls.select("Language", offered, slot, lambda code: offered[code].name, width=180)
    with st.popover("Add a language", type="tertiary"):
        text.small("Download the brief's words, translate them in a text editor or in Poedit, and load the file here.")
        if typed := controls.words("The language's code, such as sw or mr", controls.choice("new language")):
            with failures.explained():
                name = locale_of(typed).english_name
                st.download_button(
                    f"Download the words for {name}", lambda: empty_catalogue(typed), "brief.po", on_click="ignore"
                )
        controls.file("Load a translation", _add, type=["po"])
    if offered[code].is_model_translated:
        text.small("A language model made this translation. Have a speaker read the brief.")


def _add(content: bytes, _name: str) -> str:
    language = read_catalogue(content)
    state.session().edit(
        "brief_choices", {OWN_LANGUAGE + language.code: content.decode("utf-8-sig"), "language": language.code}
    )
    return f"The brief is now in {language.name}."
