"""The kept dataset that collected reports go into, and starting an empty one."""

from functools import partial

import streamlit as st

from safecity.messages import msg
from safecity.phrases import report_count
from safecity.workspace import collecting, keeping
from safecity.workspace.selection import DatasetId
from ui import controls, state
from ui.components import links, text
from ui.own_data import locking
from ui.translation import say


def tab() -> controls.Slot[str]:
    """Give the open tab of Collect reports, which stays open when the dataset changes."""
    return controls.choice("collecting tab", every_dataset=True)


def settle() -> bool:
    """Say which dataset the reports go into, or ask for one. Tell whether the open one can take them."""
    session = state.session()
    if obstacle := keeping.obstacle(session):
        text.line(obstacle)
        return False
    if session.current.origin == "kept":
        with st.container(horizontal=True, vertical_alignment="center"):
            size = report_count(session.kept[session.current.name])
            text.line(msg("Reports go into “{name}”, which has {reports}.", name=session.current.name, reports=size))
            is_open, panel = controls.popover(msg("Start another dataset"))
            if is_open.value:
                with panel:
                    _start()
        return True
    text.lead(msg("First choose where the reports go."))
    if session.upload:
        links.to_page(msg("To add to the file that is open, keep it under Your data"), "your_data")
    with st.container(horizontal=True):
        for name in session.kept:
            controls.action(msg("Add to {dataset}", dataset=name), partial(session.open, DatasetId("kept", name)), name)
    _start()
    return False


def _start() -> None:
    session = state.session()

    def start(name: str) -> None:
        session.open(DatasetId("kept", collecting.start_empty(session.workspace, name).name))

    locking.name_and_keep(msg("Start an empty dataset"), "" if session.kept else say(msg("Our reports")), start)
