"""A classifier's folder, as `save_pretrained` writes it. Reading its settings does not import torch."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from safecity.errors import SafeCityError
from safecity.models.base import Model, Settings
from safecity.models.checkpoint import Checkpoint
from safecity.models.foreign import foreign_settings

CONFIG = "config.json"
WEIGHT_FILES = ("model.safetensors", "model-*-of-*.safetensors")
VOCABULARY_FILES = ("tokenizer.json", "vocab.txt", "vocab.json", "*.model")
TOKENIZER_FILES = (*VOCABULARY_FILES, "merges.txt", "tokenizer_config.json", "*_tokens*.json")


@dataclass(frozen=True)
class ClassifierFolder(Checkpoint):
    """A Hugging Face classifier on this computer."""

    folder: Path
    source: str
    """Its name on the hub, or else its folder's whole path."""
    saved_at: float
    """When its weights were last written."""

    @property
    def name(self) -> str:
        """What the model is chosen by."""
        return self.source

    @property
    def title(self) -> str:
        """The last part of its name."""
        return self.settings.title

    @cached_property
    def digest(self) -> str:
        """Identifies everything that decides the model's answers."""
        content = hashlib.sha256()
        for path in files_in(self.folder, CONFIG, *TOKENIZER_FILES, *WEIGHT_FILES):
            with path.open("rb") as file:
                content.update(hashlib.file_digest(file, "sha256").digest())
        return content.hexdigest()[:32]

    def load(self) -> Model:
        """Load the weights. Raises `SafeCityError` if they cannot be used."""
        from safecity.models.hugging_face.loading import load_classifier

        # What is cached under its digest would be mixed with the answers of other weights.
        if _saved_at(self.folder) != self.saved_at:
            raise SafeCityError(f"{self.name} has changed since it was opened; open it again.")
        return load_classifier(self, weight_files(self.folder))


def files_in(folder: Path, *patterns: str) -> list[Path]:
    """List a folder's files that match any of some patterns."""
    return sorted(path for pattern in patterns for path in folder.glob(pattern))


def weight_files(folder: Path) -> list[Path]:
    """List the files of a model's weights; none, unless all of them are there."""
    whole, parts = (files_in(folder, pattern) for pattern in WEIGHT_FILES)
    return whole or [part for part in parts if part.stem.endswith(f"-of-{len(parts):05}")]


def _saved_at(folder: Path) -> float:
    return max((path.stat().st_mtime for path in weight_files(folder)), default=0)


def read_settings(folder: Path, name: str) -> Settings:
    """Read a classifier's labels from its config. Raises `SafeCityError` if it is another kind of model."""
    try:
        config = json.loads((folder / CONFIG).read_text("utf-8"))
        # transformers leaves out the labels where they are its default two.
        default = {number: f"LABEL_{number}" for number in range(config.get("num_labels", 2))}
        numbered = {int(number): label for number, label in (config.get("id2label") or default).items()}
        labels = [numbered[number] for number in range(len(numbered))]
        architecture, *_ = config.get("architectures") or [""]
        problem = config.get("problem_type")
    except (OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        raise SafeCityError(f"The {CONFIG} of {name} is missing or damaged; save the model again.") from error
    if architecture and not str(architecture).endswith("ForSequenceClassification"):
        raise SafeCityError(f"{name} is a {architecture}, not a text classifier; give a fine-tuned classifier.")
    if problem == "regression":
        raise SafeCityError(f"{name} is a regression model, which gives no probabilities; give a classifier.")
    single_label = problem != "multi_label_classification" and len(labels) > 1
    return foreign_settings("hugging_face", Path(name).name, labels, single_label=single_label)


def read_classifier(folder: Path, repository: str = "") -> ClassifierFolder:
    """Read a classifier's settings. Raises `SafeCityError`, saying what it lacks, if it could not be loaded."""
    name = repository or str(folder.resolve())
    settings = read_settings(folder, name)
    if not weight_files(folder):
        raise SafeCityError(
            f"{name} lacks its safetensors weights, and other formats can run code when they are loaded; if you trust "
            "the model, save it again with save_pretrained."
        )
    # Without one, transformers would make up a tokenizer that knows no word.
    if not files_in(folder, *VOCABULARY_FILES):
        raise SafeCityError(f"{name} has no tokenizer; add it with tokenizer.save_pretrained.")
    return ClassifierFolder(folder.resolve(), settings, name, _saved_at(folder))
