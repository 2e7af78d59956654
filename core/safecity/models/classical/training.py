"""Fitting a classical model, with its features and settings chosen on dev."""

import json
import time

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import ParameterGrid

from safecity.models.base import Examples, Floats
from safecity.models.checkpoint import VOCABULARY, weights_file
from safecity.models.classical.features import TfidfFeatures, learn_terms
from safecity.models.classical.learners import LEARNERS
from safecity.models.details import Details
from safecity.models.folders import Files
from safecity.progress import Progress


def train_classical(name: str, train: Examples, dev: Examples, progress: Progress) -> tuple[Details, Files]:
    """Keep the candidate with the lowest squared error on dev, which is steadier than accuracy on few stories."""
    learner = LEARNERS[name]
    grid = ParameterGrid(LEARNERS[name].grid)
    start = time.process_time()
    candidates = []
    for parts in learner.features:
        features = TfidfFeatures(terms := learn_terms(train.texts, parts))
        rows, dev_rows = features(train.texts), features(dev.texts)
        for setting in grid:
            learnt = []
            for tags, dev_tags in zip(train.truth.T, dev.truth.T, strict=True):
                known = ~np.isnan(tags)
                own = learner.fit(rows[known], tags[known], **setting)
                scale = _platt(learner.logits(own, dev_rows), dev_tags) if learner.gives_margins else [1.0, 0.0]
                learnt.append(own | {"scale": np.array(scale)})
            error = float(np.nanmean((learner.probabilities(learnt, dev_rows) - dev.truth) ** 2))
            candidates.append((error, {"features": list(parts), **setting}, terms, learnt))
            progress(len(candidates) / (len(learner.features) * len(grid)))
    _, chosen, terms, learnt = min(candidates, key=lambda candidate: candidate[0])
    files = weights_file({f"{number}/{key}": own[key] for number, own in enumerate(learnt) for key in own})
    files[VOCABULARY] = f"{json.dumps(terms, ensure_ascii=False)}\n".encode()
    return {"learner": name, "chosen": chosen, "seconds": round(time.process_time() - start)}, files


def _platt(margins: Floats, tags: Floats) -> list[float]:
    """Platt (1999): the slope and offset at which margins become log odds."""
    known = ~np.isnan(tags)
    fitted = LogisticRegression(C=10).fit(margins[known, None], tags[known])
    return [fitted.coef_.item(), fitted.intercept_.item()]
