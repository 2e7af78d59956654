"""Project files: saving one, and restoring or merging one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import partial

import streamlit as st

from safecity.messages import msg
from safecity.phrases import in_quotes, report_count
from safecity.workspace import keeping
from safecity.workspace.project_file import SUFFIX, Project, read_project, write_project
from safecity.workspace.updates import merge_wording
from safecity.workspace.updates.wording import labelled
from ui import controls, state
from ui.components import lists, text
from ui.own_data import locking, updating

_MOST_CONFLICTS = 50


def save(name: str, close: Callable[[], None]) -> None:
    """Draw the way to save a kept dataset as a project file."""
    store = state.session().workspace
    made = state.during_visit("project files", dict[str, bytes])

    def make(given: dict[str, str]) -> None:
        made[name] = write_project(store, name, locking.new_passphrase(given))

    def finish() -> None:
        made.pop(name, None)
        close()

    if name in made:
        with st.container(horizontal=True):
            # The file's name is not encrypted, so it does not give the dataset's.
            file_name = f"project-{date.today()}{SUFFIX}"
            controls.download(msg("Download the project file"), made[name], file_name, type="primary")
            controls.action(msg("Done"), finish, name)
        return
    with controls.form("save project", name, border=False) as form:
        text.line(
            msg(
                "One encrypted file holds this dataset and your work on it. It has its own passphrase: your "
                "recovery key does not open it."
            )
        )
        locking.new_passphrase_fields(form, msg("Passphrase for this file"))
        with st.container(horizontal=True):
            form.submit(msg("Make the file"), make, type="primary")
            form.submit(msg("Cancel"), lambda _: finish())


@dataclass
class _Opening:
    content: bytes | None = None
    project: Project | None = None
    own_copy: str | None = None
    yielded: dict[tuple[str, str], bool] = field(default_factory=dict)

    def start(self, content: bytes | None = None, _: str = "") -> None:
        self.content, self.project, self.yielded = content, None, {}


def offer_to_open() -> None:
    """Draw the place to drop a project file, and what can be done with it."""
    session = state.session()
    opening = state.during_visit("opening", _Opening)

    def unlock(content: bytes, given: dict[str, str]) -> None:
        opening.project = read_project(content, given["passphrase"])
        opening.own_copy = keeping.own_copy(session, opening.project)

    if opening.content is None:
        controls.file(msg("Open a project file: your backup, or a colleague's"), opening.start)
        return
    with st.container(border=True):
        if opening.project:
            _restore_or_merge(opening, opening.project)
        else:
            with controls.form("open project", border=False, clear_on_submit=True) as form:
                form.field(
                    "passphrase", st.text_input, msg("Passphrase of the project file"), type="password", width=420
                )
                form.submit(msg("Open it"), partial(unlock, opening.content), type="primary")
        controls.action(msg("Close the project file"), opening.start, type="tertiary")


def _restore_or_merge(opening: _Opening, project: Project) -> None:
    session = state.session()

    def restore() -> str:
        keeping.keep_project(session, project)
        opening.start()
        return msg("Restored as “{name}”.", name=session.current.name)

    text.heading(labelled(in_quotes(project.name), report_count(len(project.holdings.shown))))
    if opening.own_copy and opening.own_copy in session.kept:
        _merge(opening, project, opening.own_copy)
        controls.action(msg("Or restore it as a separate dataset"), restore)
    else:
        locking.button_to_keep(msg("Restore it"), restore)


def _merge(opening: _Opening, project: Project, name: str) -> None:
    session = state.session()
    merge = keeping.preview_merge(session, name, project)

    def carry_out() -> str:
        keeping.merge(session, name, merge, [key for key, theirs in opening.yielded.items() if theirs])
        opening.start()
        return msg("Merged into “{name}”.", name=name)

    updating.show(merge_wording.preview(merge, name))
    for conflict in lists.paged(merge.conflicts, _MOST_CONFLICTS, "conflicts"):
        key = conflict[:2]
        subject, mine, theirs = merge_wording.conflict(merge, conflict)
        with st.container(border=True):
            slot = controls.Slot(key, opening.yielded.get(key, False), partial(opening.yielded.__setitem__, key))
            sides = {False: msg("Yours: {version}", version=mine), True: msg("Theirs: {version}", version=theirs)}
            controls.radio(subject, sides, slot)
    controls.action(msg("Merge it"), carry_out, merge.holdings.revision, type="primary")
