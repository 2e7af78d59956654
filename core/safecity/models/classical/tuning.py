"""Fitting a classical model, with its features and settings chosen on dev."""

from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import ParameterGrid

from safecity.models.base import Floats
from safecity.models.classical.features import TfidfFeatures, learn_terms
from safecity.models.classical.learners import LEARNERS
from safecity.models.classical.model import Classifiers
from safecity.models.training.examples import Examples
from safecity.progress import Progress, silent


class Tuned(NamedTuple):
    """The best candidate, its settings, and its answers on dev."""

    classifiers: Classifiers
    chosen: dict[str, Any]
    dev_probabilities: Floats


def tune(name: str, train: Examples, dev: Examples, progress: Progress = silent) -> Tuned:
    """Choose the candidate with the lowest squared error on dev, which is steadier than accuracy on few stories."""
    learner, grid = LEARNERS[name], ParameterGrid(LEARNERS[name].grid)
    candidates = []
    for parts in learner.features:
        features = TfidfFeatures(learn_terms(train.texts, parts))
        rows, dev_rows = features(train.texts), features(dev.texts)
        for setting in grid:
            learnt = []
            for tags, dev_tags in zip(train.truth.T, dev.truth.T, strict=True):
                known = ~np.isnan(tags)
                own = learner.fit(rows[known], tags[known], **setting)
                scale = _platt(learner.logits(own, dev_rows), dev_tags) if learner.gives_margins else [1.0, 0.0]
                learnt.append(own | {"scale": np.array(scale)})
            classifiers = Classifiers(name, features, learnt)
            chosen = {"features": list(parts), **setting}
            candidates.append(Tuned(classifiers, chosen, classifiers.probabilities(dev_rows)))
            progress(len(candidates) / (len(learner.features) * len(grid)))
    return min(candidates, key=lambda tuned: float(np.nanmean((tuned.dev_probabilities - dev.truth) ** 2)))


def _platt(margins: Floats, tags: Floats) -> list[float]:
    """Platt (1999): the slope and offset at which margins become log odds."""
    known = ~np.isnan(tags)
    fitted = LogisticRegression(C=10).fit(margins[known, None], tags[known])
    return [fitted.coef_.item(), fitted.intercept_.item()]
