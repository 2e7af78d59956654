"""What the user did since the last drawing, carried out before the next begins.

A page that reads a widget while it draws can act on the wrong thing, or not at all: by then the widget may stand for
another report, or be gone. So each widget leaves a listener that is bound to what it showed, and `receive` runs them.
"""

import secrets
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import streamlit as st

from safecity.messages import msg
from safecity.workspace.selection import DatasetId
from ui import failures, progress, state
from ui.components import text

Reaction = Callable[[Any], str | None]
"""Takes a widget's new value, and may give a sentence for the user."""
_MESSAGE_SECONDS = 6


@dataclass
class _Listener:
    heard: Any
    react: Reaction
    read: Callable[[Any], Any]
    is_action: bool
    dataset: DatasetId | None
    """The one that was open when it was drawn, unless it is for every dataset."""


def listen(
    key: str,
    react: Reaction,
    *,
    is_action: bool = False,
    every_dataset: bool = False,
    read: Callable[[Any], Any] = lambda value: value,
) -> None:
    """Call `react` once when the widget with this key changes. `read` picks out the part of its value that counts.

    Actions run after changes of value, so a click on Save sees what was typed just before it.
    """
    heard = None if is_action or key not in st.session_state else read(st.session_state[key])
    st.session_state.setdefault("listeners", {})[key] = _Listener(
        heard, react, read, is_action, None if every_dataset else state.session().current
    )


def new_key() -> str:
    """Give a key that no widget has had, for one that is to start afresh."""
    return secrets.token_hex(8)


def starting_at(key: str, value: Any) -> str:
    """Give a new widget its first value. A date or time box that has it as its default could never be emptied."""
    st.session_state.setdefault(key, value)
    return key


def value_of(key: str) -> Any:
    """Give what a widget holds, or None if it is not on screen."""
    return st.session_state.get(key)


def is_on_screen(key: str) -> bool:
    """Tell whether a widget was drawn last time."""
    return key in st.session_state


def collect() -> None:
    """Note what the user did. Call it first: her next click can end this run, and a new page drops the old widgets."""
    listeners: dict[str, _Listener] = st.session_state.setdefault("listeners", {})
    noted = st.session_state.setdefault("noted", deque())
    for key, listener in sorted(listeners.items(), key=lambda pair: pair[1].is_action):
        if not is_on_screen(key):
            del listeners[key]
        elif (value := listener.read(st.session_state[key])) != listener.heard and (value or not listener.is_action):
            listener.heard = value
            noted.append((listener, value))


def receive() -> None:
    """Carry out what was noted, each thing once, and show what came of it."""
    session = state.session()
    noted = st.session_state["noted"]
    place = st.empty()
    while noted:
        with place, progress.spinner(msg("Working")):
            listener, value = noted.popleft()
            if listener.dataset in (None, session.current):
                with state.acting(session):
                    _carry_out(listener.react, value)
    sentence, tone, said_at = st.session_state.get("message", ("", "note", 0))
    with place:
        if time.monotonic() - said_at < _MESSAGE_SECONDS:
            text.notice(sentence, tone, floating=True)
        else:
            st.empty()


def _carry_out(react: Reaction, value: Any) -> None:
    try:
        _say(react(value) or "", "note")
    except Exception as error:
        _say(failures.sentence_for(error), "problem")


def _say(sentence: str, tone: Literal["note", "problem"]) -> None:
    st.session_state["message"] = (sentence, tone, time.monotonic() if sentence else 0)
