"""Training any of the paper's models or the baselines."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from safecity.models.base import Examples, Floats, Settings
from safecity.models.checkpoint import model_files, read_checkpoint
from safecity.models.evaluation.metrics import point_scores, tag_matrix
from safecity.models.folders import Files, MemoryFolder
from safecity.models.readable import languages_learnt
from safecity.progress import Progress, silent
from safecity.reports import columns as col

CLASSICAL = {
    "always-no": 'Always "no"',
    "tfidf": "Tuned TF-IDF",
    "linear-svm": "Linear SVM",
    "gaussian-nb": "Gaussian naive Bayes",
    "logistic": "Logistic regression",
    "svm": "SVM",
    "random-forest": "Random forest",
}
NETWORKS = {"cnn": "CNN", "rnn": "LSTM", "cnn-rnn": "CNN-RNN", "cnn-rnn-char": "CNN-RNN (bidirectional, characters)"}
PAPER_TRAINERS = CLASSICAL | NETWORKS
"""Trainer -> title."""


def hamming_threshold(truth: Floats, probabilities: Floats) -> Floats:
    """Apply the multi-label rule: the one threshold with the best Hamming score; of equals, the nearest a half.

    >>> hamming_threshold(np.array([[1, 0], [0, 1]]), np.array([[0.32, 0.1], [0.2, 0.9]])).tolist()
    [0.3, 0.3]
    """
    grid = sorted(np.arange(1, 20) / 20, key=lambda threshold: abs(threshold - 0.5))
    best = max(grid, key=lambda threshold: point_scores(truth, probabilities >= threshold)["hamming"])
    return np.full(truth.shape[1], best)


def train_paper_model(
    trainer: str,
    train: pd.DataFrame,
    dev: pd.DataFrame,
    labels: Sequence[str],
    choose_thresholds: Callable[[Floats, Floats], Floats] | None = None,
    *,
    epochs: int | None = None,
    seed: int = 0,
    resume_in: Path | None = None,
    progress: Progress = silent,
    note: Callable[[str], None] = lambda message: None,
) -> tuple[Settings, Files]:
    """Learn from `train`, and choose on `dev`. The thresholds come from dev's tags and probabilities, or are a half.

    A network starts from `seed`, and stops early or after `epochs`.
    """
    # Imported here so that listing the trainers loads neither torch nor scikit-learn.
    learnt_from, chosen_on = (Examples(list(part[col.TEXT]), tag_matrix(part, labels)) for part in (train, dev))
    if trainer in NETWORKS:
        from safecity.models.paper.design import DESIGNS
        from safecity.models.paper.training import train_network

        details, files = train_network(
            DESIGNS[trainer], learnt_from, chosen_on, epochs, seed, resume_in, progress, note
        )
    else:
        from safecity.models.classical.training import train_classical

        details, files = train_classical(trainer, learnt_from, chosen_on, progress)
    kind = "paper" if trainer in NETWORKS else "classical"
    languages = languages_learnt(train[col.TEXT])
    halves = dict.fromkeys(labels, 0.5)
    settings = Settings(kind, PAPER_TRAINERS[trainer], list(labels), halves, details=details, languages=languages)
    if not choose_thresholds:
        return settings, files
    model = read_checkpoint(MemoryFolder(trainer, model_files(settings, files))).load()
    thresholds = choose_thresholds(chosen_on.truth, model.probabilities(chosen_on.texts)).tolist()
    return replace(settings, thresholds=dict(zip(labels, thresholds, strict=True))), files
