"""Finding and loading models: shipped, trained by the user, or made elsewhere."""

import os
import threading
from functools import cache
from pathlib import Path

from cachetools import LRUCache

from safecity import languages
from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.models.base import Model, NeuralModel
from safecity.models.checkpoint import CHECKSUM, SETTINGS, Checkpoint, read_checkpoint
from safecity.models.function import TextFunction, function_model
from safecity.models.hugging_face import hub
from safecity.models.hugging_face.folder import CONFIG, read_classifier
from safecity.paths import app_root, home

AnyModel = Model | str | Path | TextFunction
DEFAULT_MODEL = "encoder"
MODELS_IN_MEMORY = 3
NEEDS_NEURAL = msg("This needs a neural model; choose another model.")
_loading = threading.Lock()
_loaded: LRUCache[object, Model] = LRUCache(MODELS_IN_MEMORY)


def model_folders(*, shipped_only: bool = False) -> dict[str, Path]:
    """Give every model's folder by name, the default first. A user's model never hides a shipped one."""
    roots = [app_root() / "checkpoints"] + ([] if shipped_only else [home() / "models"])
    folders = {DEFAULT_MODEL: roots[0] / DEFAULT_MODEL}
    for root in roots:
        for settings in sorted(root.glob(f"*/{SETTINGS}")):
            folders.setdefault(settings.parent.name, settings.parent)
    return folders


def find_checkpoint(name: str | Path = DEFAULT_MODEL) -> Checkpoint:
    """Read the settings of a model, by name or folder. Raises `SafeCityError` if there is none.

    A name like owner/model that is no folder here is looked for on the Hugging Face hub.
    """
    folders, folder = model_folders(), Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises for ~nobody)
    if str(name) in folders:
        return read_checkpoint(folders[str(name)])
    if folder.is_dir():
        is_ours = (folder / CHECKSUM).exists() or not (folder / CONFIG).exists()
        return read_checkpoint(folder) if is_ours else read_classifier(folder)
    if isinstance(name, str) and (repository := hub.repository_named(name)):
        return read_classifier(hub.fetch(repository), repository)
    raise SafeCityError(
        f"There is no model '{name}'; give a model's folder, its Hugging Face name as owner/model, or one of: "
        f"{', '.join(folders)}."
    )


@cache
def shipped_encoder() -> Checkpoint:
    """Give the default model's checkpoint, whose digest is then worked out only once."""
    return find_checkpoint()


def load_model(name: str | Path = DEFAULT_MODEL) -> Model:
    """Load a model by name or folder. Raises `SafeCityError` if it is missing or damaged."""
    return load_checkpoint(find_checkpoint(name))


def as_model(model: AnyModel | None) -> Model:
    """Give the model that a caller means by a model, its name or folder, a function, or None for the default."""
    if isinstance(model, Model):
        return model
    if callable(model):
        return function_model(model)
    if not isinstance(model, str | Path | None):
        raise SafeCityError(
            "Give a model's name, its folder or a function, such as "
            "function_model(classifier.predict_proba, labels=classifier.classes_)."
        )
    return load_model(model or DEFAULT_MODEL)


def load_checkpoint(checkpoint: Checkpoint) -> Model:
    """Load a checkpoint's model. The last few stay in memory, and the same weights are held once."""
    languages.load_in_background()
    # One at a time, since two threads that import torch and transformers together can each see them half made.
    with _loading:
        if (key := (checkpoint.folder, checkpoint.digest)) not in _loaded:
            _loaded[key] = checkpoint.load()
            _loaded[key].checkpoint = checkpoint
        return _loaded[key]


def unload_models() -> None:
    """Let go of every loaded model."""
    with _loading:
        _loaded.clear()


def require_neural(model: Model) -> NeuralModel:
    """Give the model if it has word vectors and gradients, and raise `SafeCityError` if not."""
    if not isinstance(model, NeuralModel):
        raise SafeCityError(NEEDS_NEURAL)
    return model
