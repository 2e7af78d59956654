"""How likely each given label is to be wrong, from opinions on the stories that did not see their labels.

The true label is taken to follow a softmax of the weighted opinions, and the given label to follow from the true one by
a table of slips. Both are fitted together to the given labels. Opinions that are merely unsure then accuse nobody, and
a rare class is not accused for being rare.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from safecity.models.base import Floats

_USUAL_SLIPS = 0.03
_SPREAD_OF_RATE, _SPREAD_BY_CLASS, _SPREAD_OF_WEIGHTS, _SPREAD_OF_BIAS = 1.5, 0.5, 2.0, 4.0
"""Standard deviations of the normal priors, in log-odds. They hold small classes near the rate of the others."""
_TRUST = 1.5
"""How many of them the weights are expected to stand above 0, all together. A few stray labels among many clear ones
fit unsure opinions as well as they fit slips, and this settles it for slips."""


class Beliefs(NamedTuple):
    """Probabilities of the true labels, as stories x labels. NaN where no label was given."""

    from_story: Floats
    """Before the story's own label is seen."""
    with_label: Floats


def beliefs(opinions: Floats, tags: Floats, *, one_each: bool) -> Beliefs:
    """Weigh `tags` (stories x labels: 1, 0 or NaN) against `opinions` (any number x stories x labels, as log-odds).

    With `one_each` the labels are classes, and a story without exactly one is not judged. Otherwise each label is a
    yes or no of its own.
    """
    found = Beliefs(*np.full((2, *tags.shape), np.nan))
    if one_each:
        if (known := (tags == 1).sum(axis=1) == 1).any():
            fitted = _fit(opinions[:, known], (tags[known] == 1).argmax(axis=1))
            found.from_story[known], found.with_label[known] = fitted
        return found
    for column, own in enumerate(tags.T):
        if (known := ~np.isnan(own)).any():
            leans = opinions[:, known, column]
            fitted = _fit(np.stack([np.zeros_like(leans), leans], axis=-1), own[known].astype(int))
            found.from_story[known, column], found.with_label[known, column] = (each[:, 1] for each in fitted)
    return found


def chance_wrong(tags: Floats, believed: Floats, *, one_each: bool) -> Floats:
    """Give each story's probability that any of its labels is wrong, from `Beliefs.with_label`; NaN if not judged."""
    right = np.where(tags == 1, believed, 1 if one_each else 1 - believed)
    return np.where(np.isnan(believed).all(axis=1), np.nan, 1 - np.nanprod(right, axis=1))


def _fit(opinions: Floats, given: NDArray[np.int_]) -> Beliefs:
    judges, _, classes = opinions.shape
    opinions = opinions.astype(float)
    is_given = np.eye(classes)[given]
    slips = 1 - np.eye(classes)
    # Weights, biases, the rate of slips, and how it differs by true class, by given class and by pair.
    sizes = [judges, classes, 1, classes, classes, classes**2]
    spreads = np.repeat([_SPREAD_OF_WEIGHTS, _SPREAD_OF_BIAS, _SPREAD_OF_RATE, *[_SPREAD_BY_CLASS] * 3], sizes)
    usual = np.log(_USUAL_SLIPS / max(classes - 1, 1))
    expected = np.where(np.arange(len(spreads)) < judges, _TRUST / np.sqrt(max(judges, 1)), 0)

    def tables(values: Floats) -> tuple[Floats, Floats]:
        weights, bias, rate, of_true, of_given, of_pair = np.split(values * spreads, np.cumsum(sizes)[:-1])
        odds = usual + rate + of_true[:, None] + of_given + of_pair.reshape(classes, classes)
        return np.exp(log_softmax(np.tensordot(weights, opinions, 1) + bias, axis=1)), softmax(odds * slips, axis=1)

    def loss(values: Floats) -> tuple[float, Floats]:
        true, table = tables(values)
        joint = true * table.T[given]
        after = joint / joint.sum(axis=1, keepdims=True)
        counts = after.T @ is_given
        by_pair = (counts - counts.sum(axis=1, keepdims=True) * table) * slips
        by_story = [np.tensordot(opinions, after - true, 2), (after - true).sum(axis=0)]
        rise = np.concatenate([*by_story, [by_pair.sum()], by_pair.sum(axis=1), by_pair.sum(axis=0), by_pair.ravel()])
        strays = values - expected
        return strays @ strays / 2 - np.log(joint.sum(axis=1)).sum(), strays - spreads * rise

    start = np.zeros(len(spreads))
    start[:judges] = 1 / max(judges, 1) / _SPREAD_OF_WEIGHTS
    bounds = [(0 if at < judges else None, None) for at in range(len(start))]
    true, table = tables(minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 200}).x)
    joint = true * table.T[given]
    return Beliefs(true, joint / joint.sum(axis=1, keepdims=True))
