"""Models that the user trained. Once there is a lock, those that learnt from her own reports lie behind it."""

from __future__ import annotations

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from safecity.errors import SafeCityError
from safecity.models import registry
from safecity.models.base import Model
from safecity.models.checkpoint import Checkpoint, read_checkpoint, write_model
from safecity.models.folders import Folder, MemoryFolder
from safecity.models.quick import KIND as QUICK
from safecity.models.training.new_model import check_model_name, new_model_folder
from safecity.paths import home
from safecity.phrases import unused_name

if TYPE_CHECKING:
    from safecity.workspace.store import Workspace
    from safecity.workspace.unlocking import Ask

LEARNT = "learnt"
"""How the name of a model starts that Learn from my tags made."""


def model_names(store: Workspace) -> list[str]:
    """List the models that a user can see: shipped, in the data folder, and behind her open lock."""
    return [*registry.model_folders(), *store.locked_models()]


def check_name_is_free(store: Workspace, name: str, *, replace: bool = False) -> None:
    """Raise `SafeCityError` unless a new model can have a name. It may `replace` one that is behind the lock."""
    check_model_name(name)
    # An unfinished run of `safecity train` has a folder with files too, which is not ours to discard.
    if any((home() / "models" / name).glob("*")) or (name in store.locked_models() and not replace):
        raise SafeCityError("There is a model of that name already; choose another.")


def find_model(name: str | Path, ask: Ask | None = None) -> Checkpoint:
    """Read a model's settings by name or folder, unlocking kept work if it is nowhere else."""
    # No locked model has a slash in its name, so a path or a name on the hub asks for no passphrase.
    if "/" in str(name) or str(name) in registry.model_folders() or Path(name).is_dir():
        return registry.find_checkpoint(name)
    # The store brings most of the library with it, which would double the time to classify one story.
    from safecity.workspace.store import Workspace
    from safecity.workspace.unlocking import unlocked_workspace

    if Workspace().lock.exists:
        store = unlocked_workspace(ask)
        if str(name) in store.locked_models():
            return read_checkpoint(store.read_model(str(name)))
    return registry.find_checkpoint(name)


def load_model(name: str | Path = registry.DEFAULT_MODEL) -> Model:
    """Load a model by name, folder or Hugging Face name. One that is locked needs `SAFECITY_PASSPHRASE`."""
    return registry.load_checkpoint(find_model(name))


def models_trained_on(store: Workspace, dataset_name: str) -> list[Checkpoint]:
    """List the user's models that learnt from one dataset."""
    folders: list[Folder] = [
        each for each in registry.model_folders().values() if each.is_relative_to(home() / "models")
    ]
    folders += map(store.read_model, store.locked_models())
    own = []
    for folder in folders:
        with suppress(SafeCityError):
            own.append(read_checkpoint(folder))
    return [checkpoint for checkpoint in own if checkpoint.settings.trained_on == dataset_name]


def is_learnt_from(checkpoint: Checkpoint, dataset_name: str) -> bool:
    """Tell whether “Learn from my tags” made a model for a kept dataset."""
    settings = checkpoint.settings
    return settings.kind == QUICK and settings.trained_on == dataset_name and checkpoint.name.startswith(LEARNT)


def add_model(store: Workspace, model: MemoryFolder) -> None:
    """Add a model from a project file to the user's own, under another name if its own is taken."""
    store_model(store, MemoryFolder(unused_name(model.name, model_names(store), "{}-{}"), model.files))


def store_model(store: Workspace, model: MemoryFolder) -> None:
    """Store a model in place of any of its name, behind the lock if there is one."""
    check_model_name(model.name)
    if store.lock.exists:
        store.save_model(model)
    else:
        write_model(model.files, new_model_folder(model.name, replace=True))


def delete_models(store: Workspace, checkpoints: Iterable[Checkpoint]) -> None:
    """Erase models, from the backups too."""
    for checkpoint in (doomed := list(checkpoints)):
        if isinstance(checkpoint.folder, Path):
            shutil.rmtree(checkpoint.folder)
        else:
            store.delete_model(checkpoint.name)
    if doomed:
        store.lock.reach_backups()
