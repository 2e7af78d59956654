"""What can become of an upload: a new kept dataset, an update of one, or nothing."""

from functools import partial
from pathlib import Path

import streamlit as st

from safecity.workspace import keeping
from safecity.workspace.selection import DatasetId
from safecity.workspace.storage.lock import Protection
from safecity.workspace.store import checked_name
from ui import controls, state
from ui.components import text
from ui.own_data import locking, updating


def warn_if_unsaved() -> None:
    """Say, before the user starts on her edits, that they will not last."""
    session = state.session()
    if session.storage:
        return
    if session.upload and not session.shared:
        text.notice("This file is in memory only. Your changes are lost when you close this tab, unless you keep it.")
        st.page_link("../pages/your_data.py", label="Keep it on this computer, under Your data")
    else:
        text.small("Changes that you make here last until you close this tab.")


def offer_to_keep() -> None:
    """Draw what can be done with the open upload, or what came of keeping it."""
    session = state.session()
    if done := state.during_visit("kept", dict[DatasetId, str]).get(session.current):
        text.notice(done)
        st.page_link("../pages/map.py", label="**Next: see where and when**, on the map")
    if not session.upload:
        updating.last_update(with_undo=True)
        return
    state.during_visit("kept", dict[DatasetId, str]).clear()
    with st.container(border=True):
        if session.kept:
            st.markdown("**This file is not kept yet.** Your kept work stays as it is until you choose below.")
        else:
            st.markdown("**This file is in memory only.** It is gone, with your corrections, when you close this tab.")
        if session.protection == Protection.LOCKED:
            text.line("To keep it, or to update a kept dataset with it, first unlock your kept work above.")
        elif session.store and not updating.offer():
            _keep_as_new()
        controls.action(
            "Close it without keeping", partial(session.close_upload, session.current.name), type="tertiary"
        )


def _keep_as_new() -> None:
    session, done = state.session(), state.during_visit("kept", dict[DatasetId, str])
    usual_name, asked = Path(session.current.name).stem, controls.choice("asked to keep")

    def name() -> str:
        return checked_name(controls.choice("name to keep", usual_name).value)

    def keep() -> None:
        keeping.keep(session, name())
        done[session.current] = f"Kept as “{session.current.name}”. From now on every change to it is saved at once."

    controls.words("Name for a new dataset", controls.choice("name to keep", usual_name), width=420)
    if session.protection != Protection.UNDECIDED or session.kept:
        controls.action("Keep on this computer", keep, type="primary")
    elif asked.value:
        locking.choose_passphrase("First choose a passphrase for all that you keep", keep)
    else:
        controls.action("Keep on this computer", lambda: asked.set(name()), type="primary")
