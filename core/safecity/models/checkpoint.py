"""A checkpoint: a folder of settings, safetensors weights and a model card. Nothing in it is pickled."""

import hashlib
import json
from dataclasses import asdict, dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path

from safetensors import SafetensorError

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.models.base import Model, Settings
from safecity.models.details import check_details
from safecity.models.folders import Folder, write_file
from safecity.paths import app_root

SETTINGS, WEIGHTS, CHECKSUM, CARD = "settings.json", "weights.safetensors", "weights.sha256", "README.md"
_LABELS_KEY = "forms"
_SIGNS_OF_DAMAGE = (OSError, ValueError, KeyError, RuntimeError, AttributeError, ModuleNotFoundError, SafetensorError)


@dataclass(frozen=True)
class Checkpoint:
    """A model's folder and settings, read without loading its weights."""

    folder: Folder
    settings: Settings

    @property
    def name(self) -> str:
        """What the model is chosen by."""
        return self.folder.name

    @property
    def title(self) -> str:
        """What pages call the model. A user's own goes by the name that she gave it."""
        shipped = isinstance(self.folder, Path) and self.folder.parent == app_root() / "checkpoints"
        if shipped:
            return msg("The built-in model") if self.settings.kind == "encoder" else self.settings.title
        if self.settings.kind == "quick":
            return msg("{model} (Your tags in {dataset})", model=self.name, dataset=self.settings.trained_on)
        return f"{self.name} ({self.settings.title})"

    @cached_property
    def digest(self) -> str:
        """Identifies everything that decides the model's answers. The weights count by their checksum."""
        content = hashlib.sha256()
        for name in sorted(file.name for file in self.folder.iterdir()):
            if name.endswith((".json", CHECKSUM)):
                content.update((self.folder / name).read_bytes())
        return content.hexdigest()[:32]

    def load(self) -> Model:
        """Load the weights. Raises `SafeCityError` if they are damaged. `registry.load_checkpoint` does it once."""
        try:
            check_weights(self.folder)
            model: Model = import_module(f"safecity.models.{self.settings.kind}").load(self)
        except _SIGNS_OF_DAMAGE as error:
            raise damaged(self.folder) from error
        return model


def damaged(folder: Folder) -> SafeCityError:
    """Make the error for a model that cannot be read."""
    return SafeCityError(
        msg("The model in {folder} is missing or damaged; install or train it again.", folder=str(folder))
    )


def read_checkpoint(folder: Folder) -> Checkpoint:
    """Read a model's settings. Raises `SafeCityError` if they are missing or damaged."""
    try:
        stored = json.loads((folder / SETTINGS).read_text("utf-8"))
        settings = Settings(labels=stored.pop(_LABELS_KEY), **stored)
        check_details(settings.details)
        whole = set(settings.labels) <= set(settings.thresholds)
    except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise damaged(folder) from error
    if not whole:
        raise damaged(folder)
    return Checkpoint(folder, settings)


def check_weights(folder: Folder) -> None:
    """Raise `SafeCityError` for weights with spoilt bytes, which would load and give wrong answers."""
    if (folder / CHECKSUM).read_text("utf-8").strip() != _checksum(folder):
        raise damaged(folder)


def _checksum(folder: Folder) -> str:
    return f"{hashlib.sha256((folder / WEIGHTS).read_bytes()).hexdigest()}  {WEIGHTS}"


def write_settings(folder: Folder, settings: Settings) -> None:
    """Finish a checkpoint. Call it last: a folder is listed as a model once its settings exist."""
    write_file(folder / CHECKSUM, f"{_checksum(folder)}\n")
    stored = {_LABELS_KEY if name == "labels" else name: value for name, value in asdict(settings).items()}
    write_file(folder / SETTINGS, json.dumps(stored, indent=2) + "\n")
