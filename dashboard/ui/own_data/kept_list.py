"""The kept datasets, each with a way to back it up or delete it."""

from functools import partial

import streamlit as st

from safecity.workspace import keeping
from safecity.workspace.storage.lock import Protection
from safecity.workspace.trained import models_trained_on
from ui import controls, state
from ui.components import text
from ui.own_data import locking, projects


def kept_datasets() -> None:
    """List the kept datasets, and draw the ways to open a project file and to change the passphrase."""
    session = state.session()
    if not session.store:
        text.line("This app is in shared mode, so it neither keeps nor shows kept data.")
        return
    if session.protection == Protection.LOCKED:
        text.line("Unlock your kept work to see it here.")
        return
    text.small(f"Kept in {session.store.path}" if session.kept else "Nothing is kept on this computer yet.")
    deleting, saving = (state.during_visit(name, set[str]) for name in ("deleting", "saving"))
    for name, size in session.kept.items():
        with st.container(border=True):
            with st.container(horizontal=True, vertical_alignment="center"):
                text.line(f"{name}: {text.count(size)}")
                controls.action("Save a project file", partial(saving.add, name), name, disabled=name in saving)
                controls.action("Delete", partial(deleting.add, name), name, disabled=name in deleting)
            if name in saving:
                projects.save(name, partial(saving.discard, name))
            if name in deleting:
                _confirm_deletion(name, deleting)
    projects.offer_to_open()
    locking.settings()


def _confirm_deletion(name: str, asked: set[str]) -> None:
    session = state.session()
    trained = models_trained_on(session.workspace, name)

    def delete(answers: dict[str, bool], *, for_good: bool) -> str:
        # One question at a time: no other "Delete for good" may move up under the pointer.
        asked.clear()
        keeping.delete(session, name, with_models=answers.get("models", False), for_good=for_good)
        return f"Deleted “{name}”." if for_good else f"Deleted “{name}”. For 30 days it can be restored, under Backups."

    with controls.form("delete", name, border=False) as form:
        text.line(f"Delete “{name}” with all your work on it? Deleting it for good takes it out of every backup too.")
        if trained:
            label = f"Also delete the {text.count(len(trained), 'model')} trained on it, which may hold its words"
            form.field("models", st.checkbox, label, True)
        with st.container(horizontal=True):
            form.submit("Delete, and keep a backup for 30 days", partial(delete, for_good=False), type="primary")
            form.submit("Delete for good", partial(delete, for_good=True))
            form.submit("Cancel", lambda _: asked.discard(name))
