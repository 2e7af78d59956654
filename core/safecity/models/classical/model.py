"""A classifier for each label behind the model interface, and its checkpoint."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import safetensors.numpy
from scipy.sparse import csr_matrix
from scipy.special import expit

from safecity.models.base import Arrays, Floats, Model, Prediction, Settings
from safecity.models.checkpoint import WEIGHTS, Checkpoint
from safecity.models.classical.features import TfidfFeatures
from safecity.models.classical.learners import LEARNERS
from safecity.models.folders import Folder, write_file
from safecity.models.training.examples import VOCABULARY
from safecity.progress import Progress, silent

STORIES_AT_ONCE = 1000


class Classifiers(NamedTuple):
    """One fitted classifier for each label, on the same features."""

    learner: str
    features: TfidfFeatures
    learnt: list[Arrays]
    """By label. "scale" holds the slope and offset that turn the learner's logits into the model's."""

    def probabilities(self, rows: csr_matrix) -> Floats:
        """Score rows of features."""
        logits = LEARNERS[self.learner].logits
        scaled = [own["scale"][0] * logits(own, rows) + own["scale"][1] for own in self.learnt]
        return np.asarray(expit(np.column_stack(scaled)))

    def save(self, folder: Folder) -> None:
        """Write the vocabulary and weights into a checkpoint folder."""
        write_file(folder / VOCABULARY, json.dumps(self.features.terms, ensure_ascii=False) + "\n")
        arrays = {f"{number}/{name}": array for number, own in enumerate(self.learnt) for name, array in own.items()}
        contiguous = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
        write_file(folder / WEIGHTS, safetensors.numpy.save(contiguous))


class ClassicalModel(Model):
    """A classical model behind the one interface."""

    def __init__(self, settings: Settings, digest: str, classifiers: Classifiers) -> None:
        super().__init__(settings, digest)
        self.classifiers = classifiers

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> Prediction:
        """Score texts."""
        probabilities = np.empty((len(texts), len(self.labels)))
        for start in range(0, len(texts), STORIES_AT_ONCE):
            part = slice(start, start + STORIES_AT_ONCE)
            probabilities[part] = self.classifiers.probabilities(self.classifiers.features(texts[part]))
            progress(min(part.stop / len(texts), 1))
        return Prediction(probabilities)


def load(checkpoint: Checkpoint) -> ClassicalModel:
    """Open a classical model's checkpoint."""
    learnt: list[Arrays] = [{} for _ in checkpoint.settings.labels]
    for key, array in safetensors.numpy.load((checkpoint.folder / WEIGHTS).read_bytes()).items():
        number, name = key.split("/")
        learnt[int(number)][name] = array
    features = TfidfFeatures(json.loads((checkpoint.folder / VOCABULARY).read_text("utf-8")))
    classifiers = Classifiers(checkpoint.settings.details["learner"], features, learnt)
    return ClassicalModel(checkpoint.settings, checkpoint.digest, classifiers)
