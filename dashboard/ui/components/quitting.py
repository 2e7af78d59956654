"""The Quit button, for an app that was started from its icon, and the page that stands once the app has stopped."""

import os

import streamlit as st

from safecity.desktop import running
from safecity.hosting import DESKTOP_VARIABLE
from safecity.messages import msg
from ui import controls
from ui.components import text
from ui.components.custom import component
from ui.translation import say


def in_sidebar() -> None:
    """Draw the button, which asks before it stops the app."""
    if DESKTOP_VARIABLE not in os.environ:
        return
    data = {
        "hasQuit": not running.is_wanted(),
        "title": say(msg("The app has stopped")),
        "advice": say(msg("You can close this tab. To use the app again, open it from its icon.")),
    }
    with st.sidebar:
        # Translators: a button that closes the whole program.
        with controls.panel(msg("Quit")):
            text.line(msg("Kept work is safe. A file or a draft that you have not kept will be lost."))
            controls.action(msg("Quit now"), running.ask_to_stop, type="primary")
        component("stopped")(data=data)
