"""Training a model on a dataset of the workspace, with the user's corrections."""

import shutil
import threading
from collections.abc import Callable
from copy import copy

from safecity.errors import SafeCityError
from safecity.models.folders import Folder, MemoryFolder
from safecity.models.registry import DEFAULT_MODEL, model_folders
from safecity.progress import Progress, silent
from safecity.reports.dataset import Dataset
from safecity.reports.editing import apply_edits, as_they_stand
from safecity.workspace.jobs import Job
from safecity.workspace.own_models import model_names
from safecity.workspace.store import Workspace, is_stored

_NAME_IS_TAKEN = "There is a model of that name already; choose another."


class TrainingRun:
    """One training of a model, in the background."""

    def __init__(self, store: Workspace, dataset: Dataset, trainer: str, name: str) -> None:
        self.name, self.origin, self.stopping = name, dataset.origin, threading.Event()
        # With a hold of its own on the key, it can save its model after she has pressed Lock.
        store = Workspace(copy(store.lock))

        def work(progress: Progress) -> list[str]:
            def advance(share: float) -> None:
                if self.stopping.is_set():
                    raise SafeCityError("Training was stopped, and nothing of it was kept.")
                progress(share)

            return train_on(store, dataset, trainer, name, advance)

        self.job = Job(work)


def trainers_for(dataset: Dataset) -> dict[str, str]:
    """Give the title of each trainer that can be trained on a dataset.

    The encoder is not offered for the corpus, where it would download its base model. A quick model has a page
    of its own.
    """
    from safecity.models.trainers.any_model import TRAINERS

    left_out = {"always-no", "quick", *([DEFAULT_MODEL] if dataset.origin == "corpus" else [])}
    return {trainer: title for trainer, title in TRAINERS.items() if trainer not in left_out}


def train_behind_lock(
    store: Workspace, name: str, train: Callable[..., object], *, replace: bool = False
) -> MemoryFolder:
    """Have `train` write a model to an `output` in memory, and store that. No part of it reaches the disk unlocked."""
    from safecity.models.training.new_model import check_model_name

    check_model_name(name)
    if name in (model_folders() if replace else model_names(store)):
        raise SafeCityError(_NAME_IS_TAKEN)
    train(output=(folder := MemoryFolder(name)))
    store.save_model(folder)
    return folder


def train_on(store: Workspace, dataset: Dataset, trainer: str, name: str, progress: Progress = silent) -> list[str]:
    """Train a model, and give its notes. A run that fails, is stopped or outlives its dataset leaves nothing behind."""
    from safecity.models.trainers.any_model import train_model
    from safecity.models.training.new_model import new_model_folder

    if not is_stored(dataset):
        raise SafeCityError("A model holds words of its stories, so keep the dataset on this computer first.")
    notes: list[str] = []

    def train(output: Folder | None) -> None:
        source = "corpus" if dataset.origin == "corpus" else dataset.name
        reports = as_they_stand(apply_edits(dataset.reports, store.edits(dataset)))
        train_model(trainer, reports, name, trained_on=source, output=output, progress=progress, note=notes.append)
        if dataset.origin == "kept" and store.lock.is_shut:
            raise SafeCityError("A passphrase was set meanwhile; train the model again, so that it is locked too.")
        if dataset.origin == "kept" and dataset.name not in store.datasets():
            raise SafeCityError("The dataset was deleted meanwhile, so the model trained on it was deleted too.")

    if dataset.origin == "kept" and store.lock.exists:
        train_behind_lock(store, name, train)
        return notes
    # An unfinished run of `safecity train` has a folder with files too, and is not ours to discard.
    if name in model_names(store) or any((folder := new_model_folder(name)).iterdir()):
        raise SafeCityError(_NAME_IS_TAKEN)
    try:
        train(None)
    except Exception:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return notes
