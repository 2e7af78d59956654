"""Learning from the open dataset's tags, and where the model that comes of it is held.

That of a kept dataset is stored beside it, behind the lock if there is one. Any other stays in its tab's memory.
"""

from contextlib import suppress
from dataclasses import replace

import pandas as pd

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.models.checkpoint import Checkpoint, model_files, read_checkpoint
from safecity.models.folders import Files, MemoryFolder
from safecity.models.quick import is_from_another_encoder
from safecity.models.registry import shipped_encoder
from safecity.phrases import unused_name
from safecity.progress import Progress, silent
from safecity.reports import columns as col
from safecity.workspace.cache import Pending
from safecity.workspace.own_models import LEARNT, delete_models, model_names, store_model
from safecity.workspace.results import data
from safecity.workspace.session import Session

LEARNT_ALREADY = msg("The built-in model has learnt from these reports already; open a file of your own.")


def to_learn_from(session: Session) -> pd.DataFrame:
    """Give every report with the tags that can be learnt. One that she left out has none."""
    reports = session.get(data.edited)
    described = session.get(data.tagging).categories(col.tag.names(reports))
    tags = col.tag.each(
        name for name in col.tag.names(reports) if not (described[name].search or described[name].is_vague)
    )
    told = reports[[col.TEXT, col.TRANSLATION]]
    return told.join(reports[tags].mask(reports[col.LEFT_OUT], axis="index"))


def learn_from_tags(session: Session, progress: Progress = silent) -> None:
    """Learn the open dataset's categories, and use that model for it from now on, in place of any learnt before."""
    from safecity.models.quick.learning import learn, quick_files  # every page imports this module

    if session.current.origin == "corpus":
        raise SafeCityError(LEARNT_ALREADY)
    read = session.wait_for(data.reading, progress, reader=shipped_encoder())
    _hold(session, quick_files(*learn(to_learn_from(session), read, session.dataset.name, progress=progress)))


def renew(session: Session, progress: Progress = silent) -> None:
    """Learn again what was learnt on an earlier version's encoder, once the new one has read the stories.

    If that cannot be done, as when too few tags are left, the earlier model stays.
    """
    if not (session.learnt and is_from_another_encoder(session.learnt.settings)):
        return
    chosen = None if session.model_name == session.usual_model else session.model_name
    with suppress(Pending, SafeCityError):
        session.get(data.reading, reader=shipped_encoder())
        learn_from_tags(session, progress)
        session.use_model(chosen)


def has_new_tags(session: Session) -> bool:
    """Tell whether the tags, or their stories, have changed since the dataset's model was learnt."""
    from safecity.models.quick.learning import tags_digest

    return bool(session.learnt and session.learnt.settings.details["tags"] != tags_digest(to_learn_from(session)))


def forget(session: Session) -> None:
    """Erase what was learnt from the open dataset."""
    if session.learnt and session.current.origin == "kept":
        delete_models(session.workspace, [session.learnt])
    session.desk.learnt = None
    session.use_model(None)


def keep_learnt(session: Session, learnt: Checkpoint) -> None:
    """Store what was learnt from an upload or a project file that has become the open kept dataset."""
    from safecity.models.quick.learning import title_for

    settings = replace(learnt.settings, trained_on=session.current.name, title=title_for(session.current.name))
    _hold(session, model_files(settings, MemoryFolder.copy_of(learnt.folder).files))


def _hold(session: Session, files: Files) -> None:
    if session.current.origin == "kept":
        store = session.workspace
        # Another tab may have locked the work or deleted the dataset meanwhile.
        store.revision(session.current.name)
        session.refresh(session.page)
        name = session.learnt.name if session.learnt else unused_name(LEARNT, model_names(store), "{}-{}")
        store_model(store, MemoryFolder(name, files))
    else:
        others = [name for name, each in session.checkpoints.items() if each is not session.desk.learnt]
        session.desk.learnt = read_checkpoint(MemoryFolder(unused_name(LEARNT, others, "{}-{}"), files))
    session.use_model(None)
