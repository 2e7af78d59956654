"""What can become of an upload: a new kept dataset, an update of one, or nothing."""

from functools import partial
from pathlib import Path

import streamlit as st

from safecity.messages import msg
from safecity.workspace import keeping
from safecity.workspace.selection import DatasetId
from safecity.workspace.storage.access import LOCKED
from safecity.workspace.storage.lock import Protection
from safecity.workspace.store import checked_name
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
    if done := state.during_visit("kept", dict[DatasetId, str]).get(session.current):
        text.notice(done)
        links.to_page(msg("Next: see where and when, on the map"), "map")
    if not session.upload:
        updating.last_update(with_undo=True)
        return
    state.during_visit("kept", dict[DatasetId, str]).clear()
    with st.container(border=True):
        text.strong(_NOT_KEPT)
        if session.protection == Protection.LOCKED:
            text.line(LOCKED)
        elif session.store and not updating.offer():
            _keep_as_new()
        controls.action(
            msg("Close it without keeping"), partial(session.close_upload, session.current.name), type="tertiary"
        )


def _keep_as_new() -> None:
    session, done = state.session(), state.during_visit("kept", dict[DatasetId, str])
    usual_name, asked = Path(say(session.current.name)).stem, controls.choice("asked to keep")

    def name() -> str:
        return checked_name(controls.choice("name to keep", usual_name).value)

    def keep() -> None:
        keeping.keep(session, name())
        done[session.current] = msg("Kept as “{name}”. Every change is now saved at once.", name=session.current.name)

    controls.words(msg("Name for a new dataset"), controls.choice("name to keep", usual_name), width=420)
    if session.protection != Protection.UNDECIDED or session.kept:
        controls.action(msg("Keep on this computer"), keep, type="primary")
    elif asked.value:
        locking.choose_passphrase(msg("First choose a passphrase for all that you keep"), keep)
    else:
        controls.action(msg("Keep on this computer"), lambda: asked.set(name()), type="primary")
