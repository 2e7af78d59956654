"""Training any of the paper's models or the baselines into a checkpoint folder."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict

import numpy as np
import pandas as pd

from safecity.models.base import Floats, Settings
from safecity.models.checkpoint import write_settings
from safecity.models.details import Details
from safecity.models.evaluation.metrics import point_scores
from safecity.models.folders import Folder
from safecity.models.readable import languages_learnt
from safecity.models.training.examples import Examples
from safecity.models.training.new_model import UNFINISHED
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

ThresholdRule = Callable[[Floats, Floats], Floats]
"""(dev tags, dev probabilities) -> a threshold for each category."""


def halves(truth: Floats, probabilities: Floats) -> Floats:
    """Apply the single-label rule: the likelier class wins."""
    return np.full(truth.shape[1], 0.5)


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
    categories: Sequence[str],
    folder: Folder,
    rule: ThresholdRule,
    *,
    trained_on: str = "corpus",
    epochs: int | None = None,
    seed: int = 0,
    progress: Progress = silent,
    note: Callable[[str], None] = lambda message: None,
) -> None:
    """Learn from `train`, choose on `dev`, and write a checkpoint.

    A network starts from `seed`, stops early or after `epochs`, and resumes from its last whole epoch.
    """
    folder.mkdir(parents=True, exist_ok=True)
    examples = Examples.of(train, categories), Examples.of(dev, categories)
    if trainer in NETWORKS:
        probabilities, details = _train_network(trainer, *examples, folder, epochs, seed, progress, note)
    else:
        probabilities, details = _train_classical(trainer, *examples, folder, progress)
    title = PAPER_TRAINERS[trainer]
    settings = Settings(
        kind="paper" if trainer in NETWORKS else "classical",
        title=title if trained_on == "corpus" else f"{title} trained on {trained_on}",
        labels=list(categories),
        thresholds=dict(zip(categories, rule(examples[1].truth, probabilities).tolist(), strict=True)),
        trained_on=trained_on,
        details=details,
        languages=languages_learnt(train[col.TEXT]),
    )
    write_settings(folder, settings)
    (folder / UNFINISHED).unlink(missing_ok=True)


def _train_classical(
    trainer: str, train: Examples, dev: Examples, folder: Folder, progress: Progress
) -> tuple[Floats, Details]:
    from safecity.models.classical.tuning import tune

    start = time.process_time()
    tuned = tune(trainer, train, dev, progress)
    tuned.classifiers.save(folder)
    seconds = round(time.process_time() - start)
    return tuned.dev_probabilities, {"learner": trainer, "chosen": tuned.chosen, "seconds": seconds}


def _train_network(
    trainer: str,
    train: Examples,
    dev: Examples,
    folder: Folder,
    epochs: int | None,
    seed: int,
    progress: Progress,
    note: Callable[[str], None],
) -> tuple[Floats, Details]:
    # Imported here so that listing the trainers does not load torch.
    from safecity.models.paper.design import DESIGNS
    from safecity.models.paper.early_stopping import PATIENCE, Epoch, Training
    from safecity.models.paper.model import read_stories, save_network

    training = Training(DESIGNS[trainer], train, dev, seed)

    def report(done: list[Epoch]) -> None:
        note(f"Epoch {len(done)}: dev loss {done[-1].dev_loss:.4f}, {done[-1].dev_hamming:.1%} of dev tags met")
        progress(len(done) / (training.best_epoch + PATIENCE))

    training.run(report, folder / UNFINISHED, epochs)
    save_network(training.best, folder)
    details: Details = {
        "design": asdict(DESIGNS[trainer]),
        "epochs": len(training.epochs),
        "best_epoch": training.best_epoch,
        "seconds": round(sum(epoch.seconds for epoch in training.epochs)),
    }
    return read_stories(training.best, training.dev.words)[0].sigmoid().numpy(), details
