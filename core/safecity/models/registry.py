"""Finding and loading shipped and user-trained models."""

import threading
from functools import cache
from importlib import import_module
from pathlib import Path

from safetensors import SafetensorError

from safecity.errors import SafeCityError
from safecity.models.base import Model
from safecity.models.checkpoint import SETTINGS, Checkpoint, check_weights, damaged, read_checkpoint
from safecity.paths import app_root, home

DEFAULT_MODEL = "encoder"
_loading = threading.Lock()


def model_folders(*, shipped_only: bool = False) -> dict[str, Path]:
    """Every model's folder by name, the default first. A user's model never hides a shipped one."""
    roots = [app_root() / "checkpoints"] + ([] if shipped_only else [home() / "models"])
    folders = {DEFAULT_MODEL: roots[0] / DEFAULT_MODEL}
    for root in roots:
        for settings in sorted(root.glob(f"*/{SETTINGS}")):
            folders.setdefault(settings.parent.name, settings.parent)
    return folders


def find_checkpoint(name: str | Path = DEFAULT_MODEL) -> Checkpoint:
    folders = model_folders()
    if str(name) not in folders and not Path(name).is_dir():
        raise SafeCityError(f"There is no model '{name}'; give a checkpoint folder or one of: {', '.join(folders)}.")
    return read_checkpoint(folders.get(str(name), Path(name)))


def load_model(name: str | Path = DEFAULT_MODEL) -> Model:
    """Load a model by name or from a checkpoint folder. The same weights are held in memory once."""
    checkpoint = find_checkpoint(name)
    with _loading:
        return _load(checkpoint.folder, checkpoint.digest)


@cache
def _load(folder: Path, digest: str) -> Model:
    checkpoint = read_checkpoint(folder)
    try:
        check_weights(folder)
        model: Model = import_module(f"safecity.models.{checkpoint.settings.kind}").load(checkpoint)
    except (OSError, ValueError, KeyError, RuntimeError, AttributeError, ModuleNotFoundError, SafetensorError) as error:
        raise damaged(folder) from error
    return model
