"""What all sessions of one app share: open datasets with their results, models' settings, and the training in hand."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from safecity.corpus.files import corpus_folder
from safecity.corpus.join import load_corpus
from safecity.corpus.joined_copy import load_through_copy
from safecity.corpus.sample import load_sample
from safecity.errors import SafeCityError
from safecity.models.checkpoint import SETTINGS, Checkpoint, read_checkpoint
from safecity.models.registry import DEFAULT_MODEL, model_folders, unload_models
from safecity.reports.dataset import Dataset
from safecity.workspace.cache import Cache, result
from safecity.workspace.selection import CORPUS, DatasetId
from safecity.workspace.store import Workspace
from safecity.workspace.training import TrainingRun
from safecity.workspace.updates.holdings import Holdings

OPEN_DATASETS = 4


@dataclass(frozen=True, eq=False)
class Opened:
    """A dataset with everything worked out from it, so that closing it frees all of that."""

    dataset: Dataset
    cache: Cache = field(default_factory=Cache)
    holdings: Holdings | None = None
    """For a kept dataset, its past too."""


@result(keep=2)
def _public(*, which: DatasetId, may_write: bool) -> Opened:
    return Opened(load_sample() if which != CORPUS else load_through_copy() if may_write else load_corpus())


@result(keep=OPEN_DATASETS)
def _kept(*, store: Workspace, name: str) -> Opened:
    holdings = store.holdings(name)
    return Opened(holdings.as_dataset(name), holdings=holdings)


@result(keep=32)
def _model_in(*, folder: Path) -> Checkpoint:
    return read_checkpoint(folder)


@result(keep=32)
def _locked_model(*, store: Workspace, name: str) -> Checkpoint:
    return read_checkpoint(store.read_model(name))


class Shelf:
    """Holds the sample, the corpus and kept datasets once for everyone. An upload never comes here.

    What is kept is handed only to a caller whose own `Workspace` has just read from the disk that it is there.
    """

    def __init__(self) -> None:
        self.cache = Cache()
        """For results that depend on no dataset."""
        self.training_runs: dict[Path, TrainingRun] = {}
        """The training in hand, by data folder. `Session.training_run` says who may see it."""

    def open_public(self, which: DatasetId, *, may_write: bool) -> Opened:
        """Give the sample or the corpus. Where the app `may_write`, it keeps a copy of the corpus that opens faster."""
        read = partial(_public.compute, which=which, may_write=may_write)
        return self.cache.get(_public, which == CORPUS and corpus_folder(), read)

    def open_kept(self, store: Workspace, name: str) -> Opened:
        """Give a kept dataset, reading it only if it has changed or is not among the last few that were opened."""
        revision = store.revision(name)
        read = partial(_kept.compute, store=store, name=name)
        if self.cache.get(_kept, (store.path, name), read).dataset.revision != revision:
            self.close(store, name)
        return self.cache.get(_kept, (store.path, name), read)

    def close(self, store: Workspace, name: str) -> None:
        """Forget a kept dataset whose reports have changed or gone."""
        self.cache.forget(_kept, (store.path, name))

    def close_all_kept(self) -> None:
        """Let go of all that came from behind the lock. A browser that is still unlocked reads it again."""
        for held in (_kept, _locked_model):
            self.cache.forget_all(held)
        unload_models()

    def checkpoints(self, store: Workspace | None) -> dict[str, Checkpoint]:
        """Give the models on offer, by name: with no `store`, the shipped ones. A damaged one is left out.

        Settings are read again only when they have changed.
        """
        found = {}
        for name, folder in model_folders(shipped_only=not store).items():
            with suppress(*(() if name == DEFAULT_MODEL else (SafeCityError,))):
                changed = settings.stat().st_mtime_ns if (settings := folder / SETTINGS).exists() else 0
                checkpoint = self.cache.get(_model_in, (folder, changed), partial(_model_in.compute, folder=folder))
                # One that is still to be moved behind the lock counts as locked.
                if checkpoint.settings.trained_on == "corpus" or not (store and store.lock.is_shut):
                    found[name] = checkpoint
        with suppress(SafeCityError):
            for name, stamp in (store.locked_models() if store else {}).items():
                with suppress(SafeCityError):
                    read = partial(_locked_model.compute, store=store, name=name)
                    found.setdefault(name, self.cache.get(_locked_model, (name, stamp), read))
        return found


SHELF = Shelf()
"""The app's own."""
