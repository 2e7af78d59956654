"""The gate through which every count in a brief leaves.

A count is the size of a set of reports, so adding and subtracting counts is adding and subtracting 0/1 vectors. A
small count can be worked out only if the vector of a small set lies in the span of those given out. The gate keeps that
span, and refuses the count that would put such a vector in it. It needs no knowledge of how a brief's tables overlap.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from safecity.errors import SafeCityError

MINIMUM = 5
_TOLERANCE = 1e-7
_AT_ONCE = 10_000
Members = Any
"""A yes or no for each report, as an array or a column."""


class Gate:
    """Counts are judged in the order asked, so ask for the most useful first.

    >>> gate, position = Gate(20), np.arange(20)
    >>> gate.count(position < 20), gate.count(position < 12), gate.count(position < 9), gate.count(position < 7)
    (20, 12, None, 7)
    """

    def __init__(self, reports: int, minimum: int = MINIMUM, earlier: sparse.csr_array | None = None) -> None:
        """`earlier` has a 0/1 row for each count that is out already."""
        if minimum < MINIMUM:
            raise SafeCityError(f"The smallest count in a brief can be raised, but not set below {MINIMUM}.")
        self.size, self.minimum = reports, minimum
        self._given = sparse.csr_array((0, reports)) if earlier is None else earlier.astype(float)
        # `_given.T @ _weights` is an orthonormal basis of the span. A report's leverage is its row's squared length.
        lengths, directions = np.linalg.eigh((self._given @ self._given.T).toarray())
        self._weights = directions[:, lengths > _TOLERANCE] / np.sqrt(lengths[lengths > _TOLERANCE])
        by_report = self._given.T.tocsr()
        parts = (by_report[first : first + _AT_ONCE] @ self._weights for first in range(0, reports, _AT_ONCE))
        self._leverage = np.concatenate([np.zeros(0), *((part**2).sum(axis=1) for part in parts)])
        # Colleagues' briefs, or a lower minimum, may have let something out already. Only more than that is refused.
        self._out_already = self._singled_out(self._given, self._weights, self._leverage)

    def count(self, members: Members) -> int | None:
        """Count some reports, or give None if that, alone or with the counts before it, would tell a small count."""
        asked = np.asarray(members, float)
        if (size := int(asked.sum())) < self.minimum:
            return None
        known = self._weights @ (self._weights.T @ (self._given @ asked))
        news = asked - self._given.T @ known
        if (length := np.linalg.norm(news)) ** 2 < _TOLERANCE:
            return size
        given = sparse.vstack([self._given, sparse.csr_array(asked[None])], format="csr")
        weights = np.column_stack([np.pad(self._weights, ((0, 1), (0, 0))), np.append(-known, 1) / length])
        leverage = self._leverage + (news / length) ** 2
        if self._singled_out(given, weights, leverage) > self._out_already:
            return None
        self._given, self._weights, self._leverage = given, weights, leverage
        return size

    def _exposed(self, leverage: NDArray[np.float64]) -> NDArray[np.bool_]:
        """If a set of m reports lies in a span, each of them has a leverage of at least 1/m there."""
        return leverage >= 1 / (self.minimum - 1) - _TOLERANCE

    def _singled_out(self, given: sparse.csr_array, weights: NDArray[np.float64], leverage: NDArray[np.float64]) -> int:
        """Narrow the span to what lies wholly on exposed reports, and give its dimension. What is in doubt stays."""
        basis = given[:, np.flatnonzero(self._exposed(leverage))].T @ weights
        while basis.size:
            directions, lengths, _ = np.linalg.svd(basis, full_matrices=False)
            basis = directions[:, lengths**2 > 1 - _TOLERANCE]
            exposed = self._exposed((basis**2).sum(axis=1))
            if exposed.all():
                return int(basis.shape[1])
            basis = basis[exposed]
        return 0
