"""What the other stories' labels say of each story, by kernel ridge regressions that never see its own."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import linalg, sparse
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.preprocessing import normalize

from safecity.analysis.diagnostics.label_noise import Beliefs, beliefs
from safecity.errors import SafeCityError
from safecity.models.base import Floats
from safecity.models.classical.features import TfidfFeatures, learn_terms
from safecity.progress import Progress, silent

Rows: TypeAlias = Floats | sparse.csr_matrix
"""A row of features for each story."""
BLOCK = 3000
"""The most stories in one regression, whose work grows with the cube of their number."""
_KERNELS = ((1, 2.0), (3, 0.5))
"""The power of the cosine, and the penalty: a broad view, and one that heeds near neighbours."""
_TO_LOG_ODDS = 5
"""Roughly what turns a regression on 0 and 1 into log-odds."""
_STRONG = 3
"""The log-odds beyond which a lean counts for more when cubed."""
_LEAST_SHARE = 0.03
_ROUNDS = 2


def word_features(texts: Sequence[str]) -> list[Rows]:
    """Give the stories' TF-IDF of words, pairs of words and characters; nothing if they share no words."""
    try:
        return [TfidfFeatures(learn_terms(texts, ("words and pairs", "characters")))(texts)]
    except SafeCityError:
        return []


def judged(
    features: Sequence[Rows],
    tags: Floats,
    groups: NDArray[Any],
    own: Floats | None = None,
    *,
    one_each: bool,
    progress: Progress = silent,
) -> Beliefs:
    """Judge `tags` (stories x labels: 1, 0 or NaN) by each set of `features`, and by a model's `own` log-odds.

    The stories of one of `groups` are left out together, so that no text vouches for its copy. `own` is NaN where the
    model has no say. A second round learns from what the first believes, so that a wrong label shields no other.
    """
    believed = Beliefs(tags, tags)
    for done in range(_ROUNDS):
        others = _opinions(features, believed.with_label, groups, one_each, _part(progress, done, _ROUNDS))
        if own is not None:
            # Where the model has no say, the others must weigh more, so they get further weights there.
            has_say = ~np.isnan(own)
            parts = [np.nan_to_num(own)[None], others, *([] if has_say.all() else [others * ~has_say])]
            others = np.concatenate(parts)
        believed = beliefs(others, tags, one_each=one_each)
    return believed


def _part(progress: Progress, done: int, parts: int) -> Progress:
    return lambda share: progress((done + share) / parts)


def _opinions(
    features: Sequence[Rows], targets: Floats, groups: NDArray[Any], one_each: bool, progress: Progress
) -> Floats:
    """Give each regression's result four ways: as it is, scaled to its label's spread, as log-odds, and cubed.

    Cubing keeps only strong results, so that noise on vague stories does not lower the weight of clear ones.
    """
    codes, _ = pd.factorize(groups)
    first = np.unique(codes, return_index=True)[1]
    means = pd.DataFrame(targets).groupby(codes).mean()
    centred = (means - means.mean()).fillna(0).to_numpy(np.float32)
    found = [
        each
        for done, rows in enumerate(features)
        for each in _regressions(_unit(rows[first]), centred, _part(progress, done, len(features)))
    ]
    leans = np.array(found, np.float32).reshape(-1, *centred.shape)
    shares = (leans + means.mean().fillna(0).to_numpy(np.float32)).clip(0, 1)
    odds = np.log(shares + _LEAST_SHARE) - (0 if one_each else np.log(1 - shares + _LEAST_SHARE))
    scaled = leans / np.maximum(leans.std(axis=1, keepdims=True), 1e-3)
    straight = _TO_LOG_ODDS * leans
    cubed: Floats = _STRONG * (straight / _STRONG) ** 3
    return np.concatenate([straight, scaled, odds - odds.mean(axis=1, keepdims=True), cubed])[:, codes]


def _unit(rows: Any) -> Any:
    """Scale rows to length 1. Dense ones are centred first, as an encoder's vectors all share one direction."""
    rows = rows.astype(np.float32)
    return normalize(rows if sparse.issparse(rows) else rows - rows.mean(axis=0))


def _regressions(rows: Any, targets: Floats, progress: Progress) -> Iterator[Floats]:
    order = np.random.default_rng(0).permutation(len(targets))
    blocks = np.array_split(order, -(-len(order) // BLOCK))
    left_out = np.zeros((len(_KERNELS), *targets.shape), np.float32)
    for number, block in enumerate(blocks):
        cosines = rows[block] @ rows[block].T
        cosines = cosines.toarray() if sparse.issparse(cosines) else cosines
        for answers, (power, penalty) in zip(left_out, _KERNELS, strict=True):
            inverse = linalg.inv(cosines**power + penalty * np.eye(len(block), dtype=np.float32))
            # What the fit would give each story if that story were left out.
            answers[block] = targets[block] - inverse @ targets[block] / inverse.diagonal()[:, None]
        progress((number + 1) / (len(blocks) + 1))
    yield from left_out
    if len(blocks) > 1:
        folds = KFold(5, shuffle=True, random_state=0)
        yield cross_val_predict(Ridge(_KERNELS[0][1], tol=1e-2), rows, targets, cv=folds).reshape(targets.shape)
