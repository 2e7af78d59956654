"""Backups: Home's reminder, her other folders, going back to one, and mending a store that is missing or damaged."""

from functools import partial
from pathlib import Path

import streamlit as st

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.phrases import isolated, report_count, sentences, unused_name
from safecity.workspace import keeping
from safecity.workspace.storage import restoring, wording
from safecity.workspace.storage.backups import archives, folders, tending
from safecity.workspace.storage.backups.archives import Backup
from safecity.workspace.storage.files import FileFault
from safecity.workspace.storage.lock import Protection
from safecity.workspace.updates.wording import labelled
from ui import controls, failures, state
from ui.components import links, text
from ui.translation import say

_PATH_HINT = msg("Such as {examples}", examples=folders.EXAMPLES)
_READABLE = msg("I understand that, with no passphrase, anyone who finds this copy can read the stories")


def remind() -> None:
    """Say if her work has no recent copy elsewhere, or if an erasure has yet to reach one."""
    session = state.session()
    if session.kept and not session.problem and (reminder := wording.reminder(session.workspace.lock.folder)):
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            text.line(reminder)
            controls.action(msg("Backups"), lambda: links.open_data_tab("backups"))


def point_to_restoring() -> None:
    """On a computer with no kept work, show someone who has lost her own where to get it back."""
    session = state.session()
    if session.store and session.protection == Protection.UNDECIDED and not (session.kept or session.problem):
        links.to_your_data(msg("Bring your work back from a stick"), "backups")


def tell_outcome() -> None:
    """Say what the last restore did, until she leaves the page."""
    page, sentence = _outcome().value
    if page != state.session().page:
        _outcome().set((None, ""))
    else:
        text.notice(sentence)


def _outcome() -> controls.Slot[tuple[str | None, str]]:
    return controls.choice("restored", (None, ""), every_dataset=True)


def _tell(sentence: str) -> None:
    _outcome().set((state.session().page, sentence))


def _restore(backup: Backup | None, given: dict[str, str]) -> str:
    restored = keeping.restore_backup(state.session(), backup, given.get("passphrase", ""))
    _tell(wording.outcome(restored))
    _looked_in().set(None)
    _chosen().set(None)
    return msg("Your work is restored.")


def offer_to_mend(fault: FileFault) -> None:
    """Say which file is missing or damaged, with one button that mends it."""
    session = state.session()
    lock = session.workspace.lock
    with st.container(border=True):
        text.notice(fault.sentence, "problem")
        named = archives.newest(_found()) if _looked_in().value else None
        newest = restoring.newest_beside(lock, named)
        text.line(wording.way_back(lock.folder, fault, newest))
        with controls.form("mend store", border=False, clear_on_submit=True) as form:
            if lock.is_shut:
                label = msg("Passphrase, or recovery key") if newest or not fault.is_of_key else msg("Recovery key")
                form.field("passphrase", st.text_input, label, type="password", width=420)
            chosen = newest if _looked_in().value else None
            if newest or not fault.is_of_key:
                form.submit(msg("Restore my work"), partial(_restore, chosen), type="primary")
            elif lock.is_shut:
                form.submit(msg("Unlock"), lambda given: lock.unlock(given["passphrase"]), type="primary")
        with controls.section(msg("Look in another folder, or start afresh"), expanded=not newest):
            _look_elsewhere()
            text.small(msg("If nothing can be restored, start again with no work. Your files are moved, not deleted."))
            controls.action(msg("Start afresh"), _start_afresh)


def _start_afresh() -> None:
    aside = restoring.start_afresh(state.session().workspace.lock)
    _tell(msg("Your earlier files are now in {folder}.", folder=aside))


def manage() -> None:
    """Draw where backups are kept, and the way to go back to one."""
    session = state.session()
    if obstacle := keeping.UNREADABLE if session.problem else keeping.obstacle(session):
        text.line(obstacle)
        return
    if session.kept or folders.named(session.workspace.lock.folder):
        _places()
    _go_back()


def _places() -> None:
    lock = state.session().workspace.lock
    home = lock.folder
    stopping = state.during_visit("stopping", set[str])

    def stop(path: str) -> str:
        stopping.clear()
        if tending.drop_folder(lock, path):
            return msg("Its backups are removed.")
        return msg("It is not plugged in, so its backups stay. What you erase later stays in them.")

    def back_up_now() -> str:
        tending.back_up(lock)
        return msg("Your work is backed up.")

    text.heading(msg("Where backups are kept"))
    with st.container(horizontal=True, vertical_alignment="center"):
        newest = archives.newest(archives.local(home))
        made = msg("Newest backup: {date}.", date=wording.when(newest.made)) if newest else msg("No backup yet.")
        text.line(wording.failure(home) or sentences(msg("Backups are made on this computer as you work."), made))
        controls.action(msg("Back up now"), back_up_now)
    for each in (named := folders.named(home)):
        with st.container(border=True):
            with st.container(horizontal=True, vertical_alignment="center"):
                with st.container(gap=None):
                    is_there = each.find(newest.owner if newest else "")
                    text.line(isolated(each.path) if is_there else msg("{folder} (not plugged in)", folder=each.path))
                    text.small(wording.standing(home, each))
                controls.action(msg("Stop using it"), partial(stopping.add, each.path), each.path)
            if each.path in stopping:
                text.line(msg("Its backups will be removed, or they would keep what you erase later."))
                with st.container(horizontal=True):
                    controls.action(msg("Remove them and stop"), partial(stop, each.path), each.path, type="primary")
                    controls.action(msg("Cancel"), stopping.clear, "stopping")
    with controls.section(msg("Add another folder")) if named else st.container(border=True):
        _add_folder()


def _add_folder() -> None:
    lock = state.session().workspace.lock

    def add(given: dict[str, str]) -> str:
        if not given["folder"]:
            raise SafeCityError(msg("First choose a stick, or type a folder's path."))
        added = tending.add_folder(lock, given["folder"], unencrypted=bool(given.get("readable")))
        return added.trouble or msg("Your work is backed up.")

    with controls.form("add folder", len(folders.named(lock.folder)), border=False) as form:
        text.line(msg("Keep a copy on a USB stick too. It is updated whenever you plug it in."))
        _folder_field(form, msg("Stick or folder for the copy"))
        if not lock.exists:
            form.field("readable", st.checkbox, _READABLE)
        form.submit(msg("Keep backups there"), add, type="primary")


def _folder_field(form: controls.Form, label: str) -> None:
    if drives := [str(each) for each in folders.drives()]:
        form.field("folder", st.selectbox, label, drives, accept_new_options=True, placeholder=_PATH_HINT, width=420)
    else:
        form.field("folder", st.text_input, label, placeholder=_PATH_HINT, width=420)


def _looked_in() -> controls.Slot[Path | None]:
    return controls.choice("folder of backups", every_dataset=True)


def _chosen() -> controls.Slot[Path | None]:
    return controls.choice("backup", every_dataset=True)


def _found() -> list[Backup]:
    """List the backups in the folder that she has named, while that is in reach, and else all others."""
    if (folder := _looked_in().value) and (found := archives.in_folder(folder)):
        return found
    _looked_in().set(None)
    return restoring.reachable(state.session().workspace.lock.folder)


def _look_elsewhere() -> None:
    def look(given: dict[str, str]) -> None:
        found = restoring.in_named_folder(given["folder"] or "")
        _looked_in().set(found[0].folder)
        _chosen().set(next((each.path for each in found if each.is_of_everything), None))

    with controls.form("look for backups", border=False) as form:
        _folder_field(form, msg("Stick or folder that holds backups"))
        form.submit(msg("Look there"), look)


def _go_back() -> None:
    lock = state.session().workspace.lock
    found = {each.path: each for each in _found()}
    text.heading(msg("Restore a backup"))
    if found:
        # Two backups of one minute would otherwise read alike.
        lines: dict[Path, str] = {}
        for path, each in found.items():
            lines[path] = unused_name(say(wording.line(lock.folder, each)), lines.values())
        if chosen := controls.select(msg("Backup"), found, _chosen(), lines.__getitem__, optional=True):
            with st.container(border=True), failures.explained():
                _offer(found[chosen])
    with controls.section(msg("Look in another folder"), expanded=not found):
        text.line(msg("On a new computer, you need only your USB stick and your passphrase or recovery key."))
        _look_elsewhere()


def _offer(backup: Backup) -> None:
    lock = state.session().workspace.lock
    is_locked = restoring.needs_passphrase(lock, backup)
    if not is_locked:
        held = state.during_visit((backup.path, backup.about and repr(backup.about)), partial(_held, backup))
        text.facts(held or [msg("It holds no dataset.")])
    if is_locked and lock.exists:
        text.line(msg("This backup has another passphrase. Its datasets will be added beside yours."))
    elif backup.is_of_everything and state.session().kept:
        text.line(
            msg(
                "These datasets go back to how they were then. Later edits and updates are taken out, and erased "
                "reports stay erased. You can undo this."
            )
        )
    with controls.form("restore", str(backup.path), border=False, clear_on_submit=True) as form:
        if is_locked:
            form.field("passphrase", st.text_input, msg("Its passphrase, or recovery key"), type="password", width=420)
        with st.container(horizontal=True):
            form.submit(msg("Restore it"), partial(_restore, backup), type="primary")
            if not (backup.is_of_everything or is_locked):
                form.submit(msg("Erase it for good"), lambda _: restoring.discard(lock, backup))


def _held(backup: Backup) -> list[str]:
    sizes = restoring.datasets_in(state.session().workspace.lock, backup)
    return [labelled(name, report_count(size)) for name, size in sizes.items()]
