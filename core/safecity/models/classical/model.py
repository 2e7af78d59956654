"""A classifier for each label, behind the model interface."""

import json
from collections.abc import Sequence

import numpy as np

from safecity.models.base import Arrays, Model, Prediction
from safecity.models.checkpoint import VOCABULARY, Checkpoint
from safecity.models.classical.features import TfidfFeatures
from safecity.models.classical.learners import LEARNERS
from safecity.models.folders import read_file
from safecity.progress import Progress, silent

STORIES_AT_ONCE = 1000


class ClassicalModel(Model):
    """Classifiers on the same TF-IDF features. Each one's arrays are stored under its label's number."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__(checkpoint.settings, checkpoint.digest)
        self._learner = LEARNERS[self.settings.details["learner"]]
        self._features = TfidfFeatures(json.loads(read_file(checkpoint.folder, VOCABULARY)))
        self._learnt: list[Arrays] = [{} for _ in self.labels]
        for key, array in checkpoint.weights().items():
            number, name = key.split("/")
            self._learnt[int(number)][name] = array

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> Prediction:
        probabilities = np.empty((len(texts), len(self.labels)))
        for start in range(0, len(texts), STORIES_AT_ONCE):
            part = slice(start, start + STORIES_AT_ONCE)
            probabilities[part] = self._learner.probabilities(self._learnt, self._features(texts[part]))
            progress(min(part.stop / len(texts), 1))
        return Prediction(probabilities)


load = ClassicalModel
