"""The Quit button of an app that has no terminal, and the cover over the pages of any app that has stopped."""

import os

import streamlit as st

from safecity.desktop import running
from safecity.hosting import DESKTOP_VARIABLE
from safecity.messages import msg
from ui import controls, state
from ui.components import text
from ui.components.custom import component
from ui.streamlit_words import NOT_RUNNING
from ui.translation import say

_OPEN_AGAIN = msg("You can close this tab. To use the app again, open it from its icon.")


def in_sidebar() -> None:
    """Draw the button, which asks before it stops the app."""
    if DESKTOP_VARIABLE not in os.environ:
        return
    # Translators: a button that closes the whole program.
    with st.sidebar, controls.panel(msg("Quit")):
        text.line(msg("Kept work is safe. A file or a draft that you have not kept will be lost."))
        controls.action(msg("Quit now"), running.ask_to_stop, type="primary")


def cover_when_stopped() -> None:
    """Have the browser cover the page while the app does not answer, since no lock can close then."""
    # A shared app has no lock, and its silence more likely means a poor network than a stop.
    if state.session().shared:
        return
    from_icon = DESKTOP_VARIABLE in os.environ
    data = {
        "hasQuit": from_icon and not running.is_wanted(),
        "title": say(msg("The app has stopped")),
        "advice": say(_OPEN_AGAIN if from_icon else NOT_RUNNING),
    }
    component("stopped")(key="stopped", data=data)
