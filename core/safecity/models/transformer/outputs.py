"""What a network says of each window, and how the windows of one story become one answer."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from safecity.models.base import Floats
from safecity.reports.circumstances import CIRCUMSTANCES

CLASS_COUNTS = [len(circumstance.classes) for circumstance in CIRCUMSTANCES.values()]


class Outputs(NamedTuple):
    """Logits and states, one row a window, as arrays or tensors."""

    labels: Any
    circumstances: Any
    """The classes of every circumstance, side by side; None from a network without that head."""
    spans: Any
    """windows x pieces x kinds of span, or None."""
    layers: Sequence[Any]
    """The embeddings and each layer's hidden state: windows x pieces x dimensions."""


class Owners:
    """Which story each window belongs to. The stories are numbered from 0 without gaps."""

    def __init__(self, stories: Sequence[int]) -> None:
        self._order = np.argsort(stories, kind="stable")
        self._counts = np.bincount(stories)

    def mean(self, values: Floats) -> Floats:
        """Average the rows of each story's windows."""
        return self.reduce(np.add, values) / self._counts[:, None].astype(values.dtype)

    def circumstances(self, logits: Floats) -> list[Floats]:
        """Give probabilities by circumstance. A class needs one window that names it; "unspecified" needs them all."""
        results = []
        for part in np.split(logits, np.cumsum(CLASS_COUNTS)[:-1], axis=1):
            by_window = softmax(part)
            joined = np.hstack([self.reduce(np.minimum, by_window[:, :1]), self.reduce(np.maximum, by_window[:, 1:])])
            results.append(joined / joined.sum(axis=1, keepdims=True))
        return results

    def reduce(self, how: np.ufunc, values: Floats) -> Floats:
        """Join the rows of each story's windows by a function such as `np.maximum`."""
        return how.reduceat(values[self._order], np.cumsum(self._counts) - self._counts)


# Importing scipy's two functions would add a tenth to a command's time.
def softmax(logits: Floats) -> Floats:
    """Turn each row of logits into probabilities that add up to 1."""
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def sigmoid(logits: Floats) -> Floats:
    """Turn each logit into a probability."""
    return np.exp(-np.logaddexp(np.float32(0), -logits))
