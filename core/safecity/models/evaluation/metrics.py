"""Scores against tags, with bootstrap intervals.

`truth` is stories x labels: 1, 0, or NaN where the tag is unknown. An unknown tag counts neither for nor against.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.models.base import Flags, Floats
from safecity.reports import columns as col

PER_LABEL = ("accuracy", "precision", "recall", "f1")
OVERALL = ("exact_match", "hamming", "macro_f1")
ALL_LABELS = "(all)"
"""Stands for the label in the rows about all of them. No category's name has a bracket."""
RESAMPLES = 1000
_BINS = 10


class Estimate(NamedTuple):
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def has_interval(self) -> bool:
        """Whether there is an interval to print. Resampling gives a perfect score no width, though it is no surer.

        >>> [Estimate(1, low, 1).has_interval for low in (0.9, 1, np.nan)]
        [True, False, False]
        """
        return bool(self.low < self.high)

    def in_words(self, style: str = ".1f", scale: int = 100) -> str:
        """Write the figure with any interval.

        >>> Estimate(0.5, 0.4, 0.625).in_words(), Estimate(1, 1, 1).in_words()
        ('50.0 (40.0 to 62.5)', '100.0')
        """
        value, low, high = (format(scale * each, style) for each in self)
        return f"{value} ({low} to {high})" if self.has_interval else value


def tag_matrix(reports: pd.DataFrame, labels: Sequence[str]) -> Floats:
    """Give the `truth` of a reports table."""
    return reports.reindex(columns=col.tag.each(labels)).to_numpy(float, na_value=np.nan)


def point_scores(truth: Floats, yes: Flags) -> dict[str, Any]:
    """Give `PER_LABEL` as arrays by label, and `OVERALL` as numbers. A share of nothing is 0, as in scikit-learn.

    Exact match asks that all of a story's known tags are met; macro-F1 leaves out labels that nobody tagged.

    >>> scores = point_scores(np.array([[1, 0], [1, np.nan]]), np.array([[True, True], [True, True]]))
    >>> scores["accuracy"].tolist(), float(scores["exact_match"]), round(float(scores["hamming"]), 2)
    ([1.0, 0.0], 0.5, 0.67)
    """
    return {name: values[0] for name, values in _scores(_tallies(truth, yes).sum(0, keepdims=True)).items()}


def score_labels(truth: Floats, yes: Flags, labels: Sequence[str]) -> dict[str, Any]:
    """Estimate each of `OVERALL`, and under "forms" each label's `PER_LABEL`, by resampling the stories."""
    return _summary(resampled_scores(truth, yes), truth, labels)


def resampled_scores(truth: Floats, yes: Flags) -> dict[str, Floats]:
    """Give `point_scores` with a row for each of `resamples`, which are the same for any answers to these stories."""
    return _scores(_resampled_totals(_tallies(truth, yes)))


def share(flags: Flags) -> Estimate:
    """Estimate the share of `flags` that are true."""
    return estimate(_ratio(_resampled_totals(flags[:, None].astype(float))[:, 0], np.array(len(flags))))


def calibration_error(truth: Floats, probabilities: Floats) -> float:
    """Measure one label's expected calibration error: mean probability against share of yes, over equal bins.

    >>> round(calibration_error(np.array([1, 0, 0, 0, np.nan]), np.array([0.75, 0.75, 0.05, 0.05, 0.9])), 3)
    0.15
    """
    known = ~np.isnan(truth)
    numbers = np.minimum((probabilities[known] * _BINS).astype(int), _BINS - 1)
    gaps = np.bincount(numbers, weights=probabilities[known] - truth[known])
    return float(np.abs(gaps).sum() / max(known.sum(), 1))


def f1_thresholds(truth: Floats, probabilities: Floats, lean: float = 0) -> Floats:
    """Choose each label's threshold with the best F1; 0.5 where no story has the label.

    F1 is averaged over thresholds within 0.05, because its exact peak on a few dozen stories is luck. With
    `lean`, a threshold lower by 0.1 wins even if its F1 is worse by a tenth of `lean`.
    """
    grid = np.arange(5, 96) / 100
    f1 = np.array([point_scores(truth, probabilities >= threshold)["f1"] for threshold in grid])
    near = np.abs(grid[:, None] - grid) < 0.055
    smooth = near @ f1 / near.sum(1, keepdims=True)
    # Among equally good thresholds, take the one nearest to a half.
    best = (smooth - (lean * grid + 1e-9 * np.abs(grid - 0.5))[:, None]).argmax(0)
    return grid[best]


def recall_threshold(positives: Floats, recall: float) -> float:
    """Find the highest threshold that at least `recall` of these probabilities reach.

    >>> recall_threshold(np.array([0.9, 0.1, 0.6, 0.4]), 0.75)
    0.4
    """
    return float(np.sort(positives)[int(len(positives) * (1 - recall) + 1e-9)])


def _tallies(truth: Floats, yes: Flags) -> Floats:
    """Per story: true and false positives, false and true negatives by label; then an exact match, and any tag."""
    positive, negative = truth == 1, truth == 0
    tagged = (positive | negative).any(1)
    exact = tagged & ~(negative & yes | positive & ~yes).any(1)
    return np.column_stack([positive & yes, negative & yes, positive & ~yes, negative & ~yes, exact, tagged]) * 1.0


def _resampled_totals(tallies: Floats) -> Floats:
    """Column totals: first of the stories as they are, then of each resample."""
    return np.array([weights @ tallies for weights in resamples(len(tallies))])


def resamples(stories: int) -> Iterator[NDArray[np.int_]]:
    """Yield how often each story is drawn: first once each, and then in each resample."""
    yield np.ones(stories, int)
    generator = np.random.default_rng(0)
    for _ in range(RESAMPLES):
        yield np.bincount(generator.integers(max(stories, 1), size=stories), minlength=stories)


def _scores(totals: Floats) -> dict[str, Floats]:
    hits, false_alarms, misses, rejections = np.split(totals[:, :-2], 4, axis=1)
    right = hits + rejections
    known = hits + rejections + false_alarms + misses
    f1 = _ratio(2 * hits, 2 * hits + false_alarms + misses)
    return {
        "accuracy": _ratio(right, known),
        "precision": _ratio(hits, hits + false_alarms),
        "recall": _ratio(hits, hits + misses),
        "f1": f1,
        "exact_match": _ratio(totals[:, -2], totals[:, -1]),
        "hamming": _ratio(right.sum(1), known.sum(1)),
        "macro_f1": _ratio(f1.sum(1), (known > 0).sum(1)),
    }


def _ratio(part: Floats, whole: NDArray[Any]) -> Floats:
    return part / np.maximum(whole, 1)


def estimate(values: Floats) -> Estimate:
    """Make an estimate from a figure's value in each of `resamples`."""
    low, high = np.percentile(values[1:], [2.5, 97.5])
    return Estimate(float(values[0]), float(low), float(high))


def _summary(scores: dict[str, Floats], truth: Floats, labels: Sequence[str]) -> dict[str, Any]:
    by_label = {
        label: {"tagged": int((~np.isnan(tags)).sum()), "yes": int((tags == 1).sum())}
        | {name: estimate(scores[name][:, column]) for name in PER_LABEL}
        for column, (label, tags) in enumerate(zip(labels, truth.T, strict=True))
    }
    return {"stories": len(truth), "forms": by_label} | {name: estimate(scores[name]) for name in OVERALL}
