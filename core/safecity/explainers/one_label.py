"""A model narrowed to one label, because gradient explainers pay for each label that they explain."""

from collections.abc import Sequence
from dataclasses import replace

from safecity.models.base import Embedded, Floats, Model, NeuralModel, Prediction
from safecity.progress import Progress, silent


class _OneLabel(NeuralModel):
    def __init__(self, model: NeuralModel, label: str) -> None:
        super().__init__(replace(model.settings, labels=[label], single_label=False), f"{model.digest}:{label}")
        self._model = model
        self._column = [model.labels.index(label)]

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> Prediction:
        return Prediction(self._model.predict(texts, progress).probabilities[:, self._column])

    def estimate(self, texts: Sequence[str], progress: Progress = silent) -> Floats:
        return self._model.estimate(texts, progress)[:, self._column]

    def embed(self, text: str) -> Embedded:
        story = self._model.embed(text)
        return replace(story, logits=lambda embeddings: story.logits(embeddings)[:, self._column])

    def word_vectors(self, words: Sequence[str], texts: Sequence[str], progress: Progress = silent) -> Floats:
        return self._model.word_vectors(words, texts, progress)


def one_label(model: Model, label: str) -> Model:
    """Narrow a neural model to one label. Any other model is given as it is."""
    return _OneLabel(model, label) if isinstance(model, NeuralModel) else model
