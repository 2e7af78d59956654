"""The kept datasets, each with a way to back it up or delete it."""

from functools import partial

import streamlit as st

from safecity.messages import msg, plural
from safecity.phrases import report_count, sentences
from safecity.workspace import keeping
from safecity.workspace.own_models import models_trained_on
from safecity.workspace.updates.wording import labelled
from ui import controls, state
from ui.components import text
from ui.own_data import locking, projects


def kept_datasets() -> None:
    """List the kept datasets, and draw the ways to open a project file and to change the passphrase."""
    session = state.session()
    if obstacle := keeping.obstacle(session):
        text.line(obstacle)
        return
    kept_in = msg("Kept in {file}", file=session.workspace.path)
    text.small(kept_in if session.kept else msg("Nothing is kept on this computer yet."))
    deleting, saving = (state.during_visit(name, set[str]) for name in ("deleting", "saving"))
    for name, size in session.kept.items():
        with st.container(border=True):
            with st.container(horizontal=True, vertical_alignment="center"):
                text.line(labelled(name, report_count(size)))
                controls.action(msg("Save a project file"), partial(saving.add, name), name, disabled=name in saving)
                controls.action(msg("Delete"), partial(deleting.add, name), name, disabled=name in deleting)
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
        way_back = "" if for_good else msg("For 30 days it can be restored, under Backups.")
        return sentences(msg("Deleted “{name}”.", name=name), way_back)

    with controls.form("delete", name, border=False) as form:
        text.line(
            msg(
                "Delete “{name}” with all your work on it? Deleting it for good takes it out of every backup too.",
                name=name,
            )
        )
        if trained:
            label = plural(
                "Also delete the {count} model trained on it, which may hold its words",
                "Also delete the {count} models trained on it, which may hold its words",
                len(trained),
            )
            form.field("models", st.checkbox, label, True)
        with st.container(horizontal=True):
            form.submit(msg("Delete, and keep a backup for 30 days"), partial(delete, for_good=False), type="primary")
            form.submit(msg("Delete for good"), partial(delete, for_good=True))
            form.submit(msg("Cancel"), lambda _: asked.discard(name))
