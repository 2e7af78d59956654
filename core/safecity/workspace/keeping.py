"""What a session does to kept datasets: keeping, updating, undoing, erasing, deleting, restoring and merging."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any

from safecity.errors import SafeCityError
from safecity.messages import NOTHING, Message, msg
from safecity.models.checkpoint import read_checkpoint
from safecity.phrases import unused_name
from safecity.reports import columns as col
from safecity.reports.dataset import Entries, renamed
from safecity.workspace import learning
from safecity.workspace.own_models import LEARNT, add_model, delete_models, is_learnt_from, models_trained_on
from safecity.workspace.project_file import Project
from safecity.workspace.results import updates
from safecity.workspace.selection import DatasetId
from safecity.workspace.session import KEEPS_NOTHING, Session
from safecity.workspace.storage import restoring
from safecity.workspace.storage.access import LOCKED
from safecity.workspace.storage.backups import tending
from safecity.workspace.storage.backups.archives import Backup, Reason
from safecity.workspace.storage.lock import Protection
from safecity.workspace.store import CHANGED_MEANWHILE, Workspace
from safecity.workspace.updates import changes, history
from safecity.workspace.updates.colleagues import Merge
from safecity.workspace.updates.holdings import Change, Holdings
from safecity.workspace.updates.plan import Plan
from safecity.workspace.updates.recall import shared_stories
from safecity.workspace.updates.withdrawn_copies import CopyAnswer
from safecity.workspace.uploads import Upload

UNREADABLE = msg("First fix the problem with your kept work.")
DRAFTS = DatasetId("upload", msg("My drafts"))


def obstacle(session: Session) -> Message:
    """Say why kept work is out of reach; nothing if it is not."""
    if session.shared:
        return KEEPS_NOTHING
    return {None: UNREADABLE, Protection.LOCKED: LOCKED}.get(session.protection, NOTHING)


def keep(session: Session, name: str) -> None:
    """Keep the open upload as a new dataset, and go on with that."""
    incoming = _upload(session).incoming
    learnt = session.learnt
    edits = renamed(asdict(session.edits), {report: report for report in incoming.reports[col.ID].tolist()})
    session.turn_upload_into(session.workspace.keep(name, changes.first_holdings(incoming), edits).name)
    if learnt:
        learning.keep_learnt(session, learnt)


def preview(
    session: Session,
    name: str,
    answers: Mapping[int, str],
    *,
    copy_answers: Mapping[str, CopyAnswer] = {},
    takes_older: bool = False,
) -> Plan:
    """Work out what the open upload would do to a kept dataset."""
    dataset: dict[str, Any] = {"holdings": session.holdings(name), "entries": session.workspace.entries(name)}
    return session.get(
        updates.update_plan,
        upload=_upload(session),
        answers=dict(answers),
        copy_answers=dict(copy_answers),
        takes_older=takes_older,
        **dataset,
    )


def update(session: Session, name: str, plan: Plan, *, final: bool = False) -> None:
    """Bring the open upload into a kept dataset as previewed, and go on with that."""
    carry_out(session.workspace, name, plan, asdict(session.edits), final=final)
    session.turn_upload_into(name)


def carry_out(store: Workspace, name: str, plan: Plan, brought: Entries, *, final: bool = False) -> None:
    """Write a planned update, with any edits `brought` along. Raises `SafeCityError` if the dataset has changed."""
    store.change(name, lambda _, edits: changes.updated(plan, edits, brought, final=final), plan.holdings)


def undo(session: Session, name: str, seen: Holdings) -> None:
    """Take back the last update or merge of a dataset, which must still be as she has `seen` it."""
    session.workspace.change(name, history.undone, seen)
    _reopen(session, name)


def make_final(session: Session, name: str, seen: Holdings) -> None:
    """Erase now all that a dataset keeps for undoing. It must still be as she has `seen` it."""
    session.workspace.change(name, history.made_final, seen)
    _reopen(session, name)


def erase(session: Session, ids: Collection[str]) -> None:
    """Erase reports of the open kept dataset for good. No later file brings them back, and no learning keeps them."""
    if session.current.origin != "kept":
        raise SafeCityError(msg("Only a report of a kept dataset can be erased. Leave this one out instead."))
    session.workspace.change(session.current.name, partial(history.erased, ids=ids))
    _learn_without_them(session)


def _learn_without_them(session: Session) -> None:
    _reopen(session, session.current.name)
    if session.learnt:
        learning.forget(session)
        # Too few tags may be left to learn from, which is no reason to call the erasure failed.
        with suppress(SafeCityError):
            learning.learn_from_tags(session)


def delete(session: Session, name: str, *, with_models: bool, for_good: bool = True) -> None:
    """Delete a kept dataset with what was learnt from its tags, and if she asks, other models trained on it.

    It leaves every backup. Unless it goes `for_good`, it gets one of its own, from which she can bring it back.
    """
    store = session.workspace
    if not for_good:
        store.revision(name)
        tending.keep_aside(store.lock, Reason.DELETED, only=name)
    delete_models(store, [each for each in models_trained_on(store, name) if with_models or is_learnt_from(each, name)])
    store.delete(name)
    _reopen(session, name)


def restore_backup(session: Session, backup: Backup | None, passphrase: str = "") -> restoring.Restored:
    """Go back to a backup, or with none mend what is missing or damaged, and go on with kept work."""
    restored = restoring.restore(session.workspace.lock, backup, passphrase)
    had = session.kept
    session.shelf.close_all_kept()
    session.refresh(session.page)
    if session.current.origin not in ("kept", "upload") and (new := [name for name in session.kept if name not in had]):
        session.open(DatasetId("kept", new[0]))
    return restored


def keep_project(session: Session, project: Project) -> None:
    """Keep a project file's dataset and models beside those that are here, and open it."""
    store = session.workspace
    kept = store.keep(unused_name(project.name, store.datasets()), project.holdings, project.edits)
    session.open(DatasetId("kept", kept.name))
    for model in project.models:
        if model.name.startswith(LEARNT) and is_learnt_from(learnt := read_checkpoint(model), project.name):
            learning.keep_learnt(session, learnt)
        else:
            add_model(store, model)


def own_copy(session: Session, project: Project) -> str | None:
    """Name the kept dataset that a project file is a copy of, by shared stories or else by name."""
    kin = {
        name: (shared_stories(project.holdings, session.holdings(name)), name == project.name) for name in session.kept
    }
    return max((name for name in kin if any(kin[name])), key=kin.__getitem__, default=None)


def preview_merge(session: Session, name: str, project: Project) -> Merge:
    """Work out what a colleague's project file would do to a kept dataset."""
    return session.get(
        updates.merge, project=project, holdings=session.holdings(name), entries=session.workspace.entries(name)
    )


def merge(session: Session, name: str, seen: Merge, yielded: Collection[tuple[str, str]]) -> None:
    """Merge as previewed, taking the colleague's side in the conflicts `yielded`, and open the dataset."""

    def merged(_: Holdings, edits: Entries) -> Change:
        if edits != seen.edits:
            raise SafeCityError(CHANGED_MEANWHILE)
        return seen.change(yielded)

    session.workspace.change(name, merged, seen.holdings)
    session.open(DatasetId("kept", name))
    if seen.to_erase:
        _learn_without_them(session)


def draft_home(session: Session) -> DatasetId:
    """Say where a drafted report goes: where it went before, else the open dataset if it is hers, else `DRAFTS`."""
    if (earlier := session.notebook.added_to) and earlier in session.datasets:
        return DatasetId(*earlier)
    return session.current if session.current.origin in ("upload", "kept") else DRAFTS


def add_draft(session: Session) -> None:
    """Put the notebook's checked report into its home, in place of any earlier version of it."""
    which = draft_home(session)
    report = session.notebook.report()
    if which.origin == "kept":
        session.workspace.change(which.name, partial(changes.with_drafted, reports=report))
    else:
        upload = session.uploads.get(which.name) or Upload.of(which.name, report)
        session.uploads[which.name] = upload.with_drafted(report)
    session.notebook.note_added(which)
    session.refresh(session.page)


def _upload(session: Session) -> Upload:
    if not session.upload:
        raise SafeCityError(msg("No file is open. Load it again."))
    return session.upload


def _reopen(session: Session, name: str) -> None:
    session.shelf.close(session.workspace, name)
    session.refresh(session.page)
