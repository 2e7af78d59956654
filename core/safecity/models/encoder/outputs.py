"""What the network says of each window, and how the windows of one story become one answer."""

from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from safecity.models.base import Floats
from safecity.reports.circumstances import CIRCUMSTANCES

CLASS_COUNTS = [len(circumstance.classes) for circumstance in CIRCUMSTANCES.values()]

Values = TypeVar("Values")


class Outputs(NamedTuple, Generic[Values]):
    """Logits and states, one row a window, as arrays or tensors."""

    forms: Values
    circumstances: Values
    """The classes of every circumstance, side by side."""
    spans: Values
    """windows x pieces x kinds of span."""
    layers: tuple[Values, ...]
    """The embeddings and each layer's hidden state: windows x pieces x dimensions."""


class Owners:
    """Which story each window belongs to. The stories are numbered from 0 without gaps."""

    def __init__(self, stories: NDArray[np.intp]) -> None:
        self._order, self._counts = np.argsort(stories, kind="stable"), np.bincount(stories)

    def mean(self, values: Floats) -> Floats:
        """Average the rows of each story's windows."""
        return self._reduce(np.add, values) / self._counts[:, None].astype(values.dtype)

    def forms(self, logits: Floats) -> Floats:
        """Give each story's logits. A form is in a story if it is in any window."""
        return self._reduce(np.maximum, logits)

    def circumstances(self, logits: Floats) -> list[Floats]:
        """Give probabilities by circumstance. A class needs one window that names it; "unspecified" needs them all."""
        results = []
        for part in np.split(logits, np.cumsum(CLASS_COUNTS)[:-1], axis=1):
            by_window = _shares(np.exp(part - part.max(axis=1, keepdims=True)))
            unspecified, named = self._reduce(np.minimum, by_window[:, :1]), self._reduce(np.maximum, by_window[:, 1:])
            results.append(_shares(np.hstack([unspecified, named])))
        return results

    def _reduce(self, how: np.ufunc, values: Floats) -> Floats:
        return how.reduceat(values[self._order], np.cumsum(self._counts) - self._counts)


def _shares(values: Floats) -> Floats:
    return values / values.sum(axis=1, keepdims=True)
