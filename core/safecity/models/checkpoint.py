"""A checkpoint: a folder of settings, safetensors weights and a model card. Nothing in it is pickled."""

import hashlib
import json
from dataclasses import asdict, dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path

import numpy as np
from safetensors.numpy import load, save

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.models.base import Arrays, Model, Settings
from safecity.models.details import check_details
from safecity.models.folders import Files, Folder, read_file
from safecity.paths import app_root, atomic_write

SETTINGS = "settings.json"
WEIGHTS = "weights.safetensors"
CHECKSUM = "weights.sha256"
CARD = "README.md"
VOCABULARY = "vocabulary.json"
"""The words that a model took from its stories."""
UNFINISHED = "unfinished-training"
"""How the name begins of a file from which an interrupted training goes on."""
_LABELS_KEY = "forms"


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
        names = [file.name for file in self.folder.iterdir()] if isinstance(self.folder, Path) else self.folder.files
        deciding = [read_file(self.folder, name) for name in sorted(names) if name.endswith((".json", CHECKSUM))]
        return hashlib.sha256(b"".join(deciding)).hexdigest()[:32]

    def weights(self) -> Arrays:
        """Read the weights. Raises `SafeCityError` for spoilt bytes, which would load and give wrong answers."""
        content = read_file(self.folder, WEIGHTS)
        if read_file(self.folder, CHECKSUM).split() != _checksum(content).split():
            raise _damaged(self.folder)
        return load(content)

    def load(self) -> Model:
        """Load the model. Raises `SafeCityError` if it is damaged. `registry.load_checkpoint` does it once."""
        try:
            model: Model = import_module(f"safecity.models.{self.settings.kind}.model").load(self)
        except SafeCityError:
            raise
        except Exception as error:  # tokenizers and onnxruntime raise nothing more specific
            raise _damaged(self.folder) from error
        return model


def read_checkpoint(folder: Folder) -> Checkpoint:
    """Read a model's settings. Raises `SafeCityError` if they are missing or damaged."""
    try:
        stored = json.loads(read_file(folder, SETTINGS))
        settings = Settings(labels=stored.pop(_LABELS_KEY), **stored)
        check_details(settings.details)
        whole = set(settings.labels) <= set(settings.thresholds)
    except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise _damaged(folder) from error
    if not whole:
        raise _damaged(folder)
    return Checkpoint(folder, settings)


def weights_file(weights: Arrays) -> Files:
    """Give the file that holds some weights."""
    return {WEIGHTS: save({name: np.ascontiguousarray(values) for name, values in weights.items()})}


def model_files(settings: Settings, files: Files) -> Files:
    """Make a whole checkpoint of a model's weights and other files, by adding its settings and checksum."""
    stored = {_LABELS_KEY if name == "labels" else name: value for name, value in asdict(settings).items()}
    return files | {CHECKSUM: _checksum(files[WEIGHTS]), SETTINGS: f"{json.dumps(stored, indent=2)}\n".encode()}


def write_model(files: Files, folder: Path) -> None:
    """Write a model into a folder, in place of any there. The settings go last, since they make it count as one."""
    for name in sorted(files, key=lambda name: name == SETTINGS):
        with atomic_write(folder / Path(name).name) as scratch:  # no name from a file may lead out of the folder
            scratch.write_bytes(files[name])
    for earlier in (folder / VOCABULARY, *folder.glob(f"{UNFINISHED}*")):
        if earlier.name not in files:
            earlier.unlink(missing_ok=True)


def _checksum(weights: bytes) -> bytes:
    return f"{hashlib.sha256(weights).hexdigest()}  {WEIGHTS}\n".encode()


def _damaged(folder: Folder) -> SafeCityError:
    return SafeCityError(
        msg("The model in {folder} is missing or damaged; install or train it again.", folder=str(folder))
    )
