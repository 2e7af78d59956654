"""Training a model on a dataset of the workspace, with the user's corrections."""

import threading
from copy import copy

from safecity.errors import SafeCityError
from safecity.models.checkpoint import write_model
from safecity.models.folders import MemoryFolder
from safecity.models.registry import DEFAULT_MODEL
from safecity.models.training.new_model import new_model_folder
from safecity.progress import Progress, silent
from safecity.reports.dataset import Dataset
from safecity.reports.editing import apply_edits, as_they_stand
from safecity.workspace.jobs import Job
from safecity.workspace.own_models import check_name_is_free, store_model
from safecity.workspace.store import Workspace, is_stored


class TrainingRun:
    """One training of a model, in the background."""

    def __init__(self, store: Workspace, dataset: Dataset, trainer: str, name: str) -> None:
        self.name = name
        self.origin = dataset.origin
        self.stopping = threading.Event()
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


def train_on(store: Workspace, dataset: Dataset, trainer: str, name: str, progress: Progress = silent) -> list[str]:
    """Train a model, and give its notes. A run that fails, is stopped or outlives its dataset leaves nothing behind."""
    from safecity.models.trainers.any_model import TrainingPlan

    if not is_stored(dataset):
        raise SafeCityError("A model holds words of its stories, so keep the dataset on this computer first.")
    check_name_is_free(store, name)
    notes: list[str] = []
    reports = as_they_stand(apply_edits(dataset.reports, store.edits(dataset)))
    source = "corpus" if dataset.origin == "corpus" else dataset.name
    files = TrainingPlan(trainer, reports, source, note=notes.append).run(progress)
    check_name_is_free(store, name)
    if dataset.origin == "corpus":
        write_model(files, new_model_folder(name))
    elif store.lock.is_shut:
        raise SafeCityError("A passphrase was set meanwhile; train the model again, so that it is locked too.")
    elif dataset.name not in store.datasets():
        raise SafeCityError("The dataset was deleted meanwhile, so the model trained on it was deleted too.")
    else:
        store_model(store, MemoryFolder(name, files))
    return notes
