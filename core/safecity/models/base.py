"""The one interface that every model stands behind. Importing it does not import torch."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from safecity.models.details import Details
from safecity.progress import Progress, silent
from safecity.reports.circumstances import CIRCUMSTANCES

if TYPE_CHECKING:
    from torch import Tensor

Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Settings:
    """A checkpoint's `settings.json`."""

    kind: str
    """The package under `safecity.models` whose `model.load(checkpoint)` opens it."""
    title: str
    labels: list[str]
    """The categories that it answers for, in the order of its probabilities."""
    thresholds: dict[str, float]
    """From which probability the product says yes to each label."""
    trained_on: str = "corpus"
    """"corpus" for its training split, else the name of the user's dataset; "" for a model made elsewhere."""
    details: Details = field(default_factory=lambda: Details())
    single_label: bool = False
    """Whether a story has exactly one of the labels, so that their probabilities add up to 1."""
    languages: list[str] | None = field(default_factory=lambda: ["en"])
    """The codes of those that it can read; None for any."""

    def says_yes(self, probabilities: Floats) -> NDArray[np.bool_]:
        """Turn stories x labels into answers: the likeliest of single labels, else each label from its threshold."""
        if self.single_label:
            return likeliest(probabilities)
        return probabilities >= np.array([self.thresholds[label] for label in self.labels], probabilities.dtype)

    def shown_classes(self, circumstance: str, probabilities: Floats) -> NDArray[np.str_]:
        """Name each story's likeliest class of a circumstance; "other" for one that the model reads too badly."""
        folded = self.details.get("folded", {}).get(circumstance, [])
        names = np.array(["other" if each in folded else each for each in CIRCUMSTANCES[circumstance].classes])
        return names[probabilities.argmax(axis=1)]


def likeliest(probabilities: Floats) -> NDArray[np.bool_]:
    """Mark each story's likeliest label, the first of equals; none for a story that was not scored.

    >>> likeliest(np.array([[0.3, 0.4, 0.3], [np.nan] * 3])).tolist()
    [[False, True, False], [False, False, False]]
    """
    return (np.arange(probabilities.shape[1]) == probabilities.argmax(axis=1)[:, None]) & ~np.isnan(probabilities)


@dataclass(frozen=True)
class Prediction:
    """What a model says of some stories, with a row for each."""

    probabilities: Floats
    """A column for each of the model's labels."""
    circumstances: dict[str, Floats] = field(default_factory=dict)
    """A column for each class, for the circumstances that the model reads."""
    activations: Floats | None = None
    """From neural models: what themes cluster, and what similar stories share."""


class Examples(NamedTuple):
    """Stories with their tags."""

    texts: list[str]
    truth: Floats
    """Stories x labels: 1, 0, or NaN where the tag is unknown and teaches nothing."""


class Span(NamedTuple):
    """The characters of a story that name its harasser, act, place or time."""

    kind: str
    start: int
    end: int


@dataclass(frozen=True)
class Embedded:
    """A story as a function of its input embeddings, for explainers that take gradients."""

    offsets: list[tuple[int, int]]
    """The characters of the story that each row of `embeddings` stands for."""
    embeddings: "Tensor"
    """pieces x dimensions."""
    logits: "Callable[[Tensor], Tensor]"
    """batch x pieces x dimensions -> batch x labels; the sigmoid of these is the probabilities."""
    activations: "Callable[[Tensor], Tensor] | None" = None
    """Likewise to batch x activations, from a model that another can be built on."""


class Model(ABC):
    """Scores stories, from any number of threads. A story's result never depends on the stories beside it."""

    def __init__(self, settings: Settings, digest: str) -> None:
        self.settings = settings
        self.digest = digest
        self.labels = settings.labels
        self.checkpoint: Any = None
        """The `Checkpoint` that the registry loaded it from, if it has files."""

    @abstractmethod
    def predict(self, texts: Sequence[str], progress: Progress = silent) -> Prediction:
        """Read each text whole, a blank one included."""

    def probabilities(self, texts: Sequence[str]) -> Floats:
        """Score texts, as a row a text and a column a label."""
        return self.predict(texts).probabilities

    def estimate(self, texts: Sequence[str], progress: Progress = silent) -> Floats:
        """Score an explainer's versions of one story, all by the same rule, even if training saw one of them."""
        return self.predict(texts, progress).probabilities

    def spans(self, text: str) -> list[Span]:
        """Find the words that name the harasser, act, place and time, from a model that marks them."""
        return []


class NeuralModel(Model):
    """A model that also has activations, gradients and word vectors."""

    @abstractmethod
    def embed(self, text: str) -> Embedded:
        """Give a story as a function of its input embeddings."""

    @abstractmethod
    def word_vectors(self, words: Sequence[str], texts: Sequence[str], progress: Progress = silent) -> Floats:
        """Give a row for each word (as `safecity.words` cuts them), as used in `texts`; NaN for one the model lacks."""
