"""Learning one category, and finding out by cross-validation how well that went."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit, log_expit, logit
from sklearn.linear_model import Ridge

from safecity.models.base import Flags, Floats

FOLDS = 5
_PENALTY = 5.0
_VECTOR_SHARE = 0.6
"""How much the vector weighs, where the n-grams weigh 1."""
_TELLING_SHARE = 0.7
"""How far an n-gram's weight follows how well it alone tells yes from no (Wang and Manning, 2012)."""
_PRIOR_STORIES = 4


class Head(NamedTuple):
    """One category's log-odds: `weights` times a story's row, `trust` times the encoder's own, and `bias`."""

    weights: Floats
    trust: float
    bias: float
    held_out: Floats
    """Each example's probability, from a fit that had seen neither it nor a retelling of it."""
    threshold: float
    """As many examples reach it as were tagged yes, so that a count of predictions is neither swollen nor shrunk."""


def log_odds(probabilities: Floats) -> Floats:
    """Turn probabilities into log-odds, which stay finite."""
    return logit(np.clip(probabilities.astype(float), 1e-7, 1 - 1e-7))


def deal_folds(tellings: NDArray[np.int_], yes: Flags) -> NDArray[np.int_]:
    """Deal stories into folds with like shares of yes. Those with the same number in `tellings` stay together.

    >>> deal_folds(np.array([0, 1, 0, 3, 4]), np.array([True, False, True, True, False])).tolist()
    [2, 0, 2, 3, 1]
    """
    groups = np.unique(tellings, return_inverse=True)[1]
    order = np.argsort(np.bincount(groups, yes) > 0, kind="stable")
    return np.argsort(order)[groups] % FOLDS


def fit_head(rows: csr_array, ngrams: int, yes: Flags, tellings: NDArray[np.int_], own: Floats | None = None) -> Head:
    """Learn from rows whose first `ngrams` columns are n-grams, and from the encoder's `own` probabilities."""
    folds = deal_folds(tellings, yes)
    scores = np.zeros(len(yes))
    parts = [folds == fold for fold in np.unique(folds)]
    for part in parts:
        weights, offset = fit_ridge(rows[~part], ngrams, yes[~part])
        scores[part] = rows[part] @ weights + offset
    spread = scores.std() + 1e-6
    opinions = np.column_stack(
        [scores / spread, np.zeros(len(yes)) if own is None else log_odds(own), np.ones(len(yes))]
    )
    held_out = np.zeros(len(yes))
    for part in parts:
        held_out[part] = expit(opinions[part] @ _weigh(opinions[~part], yes[~part]))
    weights, offset = fit_ridge(rows, ngrams, yes)
    scale, trust, bias = _weigh(opinions, yes)
    threshold = np.sort(held_out)[::-1][yes.sum() - 1 :][:2].mean()
    return Head(
        weights * scale / spread, trust * (own is not None), bias + offset * scale / spread, held_out, threshold
    )


def fit_ridge(rows: csr_array, ngrams: int, yes: Flags) -> tuple[Floats, float]:
    """Give the weights and offset of a story's score, which is 0 on average."""
    share = (yes.sum() + 0.5) / (len(yes) + 1)
    among = [
        (np.bincount(rows[side].indices, minlength=rows.shape[1])[:ngrams] + _PRIOR_STORIES * part) / part
        for side, part in ((yes, share), (~yes, 1 - share))
    ]
    telling = np.log(among[0] / among[1]) ** 2
    usual = telling @ np.bincount(rows.indices, rows.data**2, rows.shape[1])[:ngrams] / len(yes) + 1e-9
    scale = np.full(rows.shape[1], _VECTOR_SHARE)
    scale[:ngrams] = _TELLING_SHARE * telling / usual + 1 - _TELLING_SHARE
    scale = np.sqrt(scale, dtype=np.float32)
    scaled = csr_array((rows.data * scale[rows.indices], rows.indices, rows.indptr), rows.shape)
    fit = Ridge(_PENALTY, solver="lsqr", tol=1e-3, copy_X=False).fit(scaled, yes - yes.mean())
    return fit.coef_ * scale, float(fit.intercept_)


def _weigh(opinions: Floats, yes: Flags) -> Floats:
    """A logistic regression on the score, the encoder's log-odds and 1. Neither opinion may count against itself.

    Held-out scores of pure noise run slightly against the tags, which a negative weight would turn into skill.
    """
    signs = np.where(yes, 1, -1)
    prior = np.array([0.25, 0.25, 0.01])

    def loss(weights: Floats) -> tuple[float, Floats]:
        margins = signs * (opinions @ weights)
        value = prior @ weights**2 - log_expit(margins).sum()
        return value, 2 * prior * weights - (signs * expit(-margins)) @ opinions

    return minimize(loss, np.zeros(3), jac=True, bounds=[(0.01, None), (0, None), (None, None)]).x
