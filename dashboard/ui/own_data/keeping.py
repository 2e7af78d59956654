"""What can become of an upload: a new kept dataset, an update of one, or nothing."""

from functools import partial
from pathlib import Path

import streamlit as st

from safecity.messages import msg
from safecity.workspace import keeping
from safecity.workspace.selection import DatasetId
from ui import controls, state
from ui.components import links, text
from ui.own_data import locking, updating
from ui.translation import say

_NOT_KEPT = msg("This file is not kept yet. It is lost, with your changes, when you close this tab.")


def warn_if_unsaved() -> None:
    """Say, before the user starts on her edits, that they will not last."""
    session = state.session()
    if session.storage:
        return
    if session.upload and not session.shared:
        text.notice(_NOT_KEPT)
        links.to_page(msg("Keep it on this computer, under Your data"), "your_data")
    else:
        text.small(msg("Changes that you make here last until you close this tab."))


def offer_to_keep() -> None:
    """Draw what can be done with the open upload, or what came of keeping it."""
    session = state.session()
    done = state.during_visit("kept", dict[DatasetId, str])
    if session.current in done:
        text.notice(done[session.current])
        links.to_page(msg("Next: see where and when, on the map"), "map")
    if not session.upload:
        updating.last_update(with_undo=True)
        return
    done.clear()
    with st.container(border=True):
        text.strong(_NOT_KEPT)
        if obstacle := keeping.obstacle(session):
            text.line(obstacle)
        elif not updating.offer():
            usual_name = Path(say(session.current.name)).stem
            locking.name_and_keep(msg("Keep on this computer"), usual_name, partial(_keep, done))
        controls.action(
            msg("Close it without keeping"), partial(session.close_upload, session.current.name), type="tertiary"
        )


def _keep(done: dict[DatasetId, str], name: str) -> None:
    keeping.keep(session := state.session(), name)
    done[session.current] = msg("Kept as “{name}”. Every change is now saved at once.", name=session.current.name)
