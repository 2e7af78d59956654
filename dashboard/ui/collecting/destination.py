"""The kept dataset that collected reports go into, and starting an empty one."""

from functools import partial

import streamlit as st

from safecity.workspace import collecting
from safecity.workspace.selection import DatasetId
from safecity.workspace.storage.lock import Protection
from safecity.workspace.store import checked_name
from ui import controls, state
from ui.components import text
from ui.own_data import locking


def tab() -> controls.Slot[str]:
    """Give the open tab of Collect reports, which stays open when the dataset changes."""
    return controls.choice("collecting tab", every_dataset=True)


def settle() -> bool:
    """Say which dataset the reports go into, or ask for one. Tell whether the open one can take them."""
    session = state.session()
    if session.shared:
        text.notice("This app is in shared mode, so it keeps nothing. Collect reports on your own computer.")
        return False
    if session.protection in (Protection.LOCKED, None):
        text.line("First unlock your kept work.")
        return False
    if session.current.origin == "kept":
        with st.container(horizontal=True, vertical_alignment="center"):
            size = text.count(session.kept[session.current.name])
            text.line(f"Reports go into “{session.current.name}”, which has {size}.")
            is_open, panel = controls.popover("Start another dataset")
            if is_open.value:
                with panel:
                    _start()
        return True
    text.lead("First choose where the reports go. Each is saved as you add it.")
    if session.upload:
        st.page_link("../pages/your_data.py", label="To add to the file that is open, **keep it** under Your data")
    with st.container(horizontal=True):
        for name in session.kept:
            controls.action(f"Add to {name}", partial(session.open, DatasetId("kept", name)), name)
    _start()
    return False


def _start() -> None:
    session = state.session()
    typed = partial(controls.choice, "name of an empty dataset", "Our reports" * (not session.kept))
    asked = controls.choice("asked to start")

    def start() -> None:
        session.open(DatasetId("kept", collecting.start_empty(session.workspace, typed().value).name))

    controls.words("Name for a new dataset", typed(), width=420)
    if not session.workspace.awaits_passphrase:
        controls.action("Start an empty dataset", start, type="primary")
    elif asked.value:
        locking.choose_passphrase("First choose a passphrase for all that you keep", start)
    else:
        controls.action("Start an empty dataset", lambda: asked.set(checked_name(typed().value)), type="primary")
