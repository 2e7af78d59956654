"""Choosing the brief's language, and adding one from a file."""

from functools import lru_cache

import streamlit as st

from safecity.sharing.catalogues import empty_catalogue
from safecity.sharing.language import Language, locale_of, read_catalogue, shipped_codes, shipped_language
from ui import controls, failures, state
from ui.components import text

_OWN = "catalogue:"
_read = lru_cache(4)(read_catalogue)


def choose() -> Language:
    """Draw the choice, and give the language. One that she adds stays with the dataset."""
    session = state.session()
    choices = session.edits.brief_choices
    offered = {code: shipped_language(code) for code in shipped_codes()}
    offered |= {key.removeprefix(_OWN): _read(po.encode()) for key, po in choices.items() if key.startswith(_OWN)}
    slot = controls.Slot(
        "language", choices.get("language"), lambda code: session.edit("brief_choices", {"language": code})
    )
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
    return offered[code]


def _add(content: bytes, _name: str) -> str:
    language = read_catalogue(content)
    state.session().edit(
        "brief_choices", {_OWN + language.code: content.decode("utf-8-sig"), "language": language.code}
    )
    return f"The brief is now in {language.name}."
