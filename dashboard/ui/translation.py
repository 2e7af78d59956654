"""The language that this tab is drawn in."""

from contextvars import ContextVar

import streamlit as st

from safecity.messages import ENGLISH, Language

_of_this_run: ContextVar[Language | None] = ContextVar("language", default=None)


def use(chosen: Language) -> None:
    """Draw what follows in this language."""
    _of_this_run.set(chosen)
    # A fragment is drawn again by itself, on another thread.
    st.session_state["language"] = chosen


def language() -> Language:
    """Give the language in use. What runs after the page is drawn, such as a download, must be handed it."""
    found: Language = _of_this_run.get() or st.session_state.get("language", ENGLISH)
    return found


def say(words: str) -> str:
    """Translate a message. Any other text comes back as it is."""
    return language()(words)
