"""LIME (Ribeiro, Singh and Guestrin, 2016): a linear model of what happens when words are taken out.

The lime package's text explainer removes a uniformly drawn number of words, then down-weights the samples that lost
many. This fits the same model with the package's `LimeBase`, but spends its samples where they tell most, never
repeats one, and lists a size's subsets in full when it can afford to, so short stories are explained exactly.
"""

from functools import cache
from itertools import combinations
from math import comb

import numpy as np
from lime.lime_base import LimeBase
from numpy.typing import NDArray
from scipy.special import expit, logit
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge

from safecity.explainers.base import Attribution, without_words
from safecity.models.base import Floats, Model
from safecity.progress import Progress, silent
from safecity.words import find_words, word_keys

KERNEL_WIDTH = 25  # the lime package's default
ORIGINAL_WEIGHT = 1 / 5000  # the whole story is one of the package's 5,000 samples
STAND_IN_SAMPLES = 4000
STAND_IN_WORDS = 40


def default_samples(distinct_words: int) -> int:
    """Choose how many shortened versions to score."""
    return max(256, 8 * distinct_words)


def preview_samples(text: str) -> int | None:
    """Say how few samples give a first estimate of a story long enough to need one."""
    distinct_words = len(set(word_keys(text)))
    return 2 * distinct_words if distinct_words > 50 else None


def attribute(
    model: Model, text: str, progress: Progress = silent, *, samples: int | None = None, seed: int = 0
) -> Attribution:
    """Weigh each word by the change in probability that it brings. The error is 1 - R² of the linear model."""
    words = find_words(text)
    keys, feature_of_word = np.unique([word.key for word in words], return_inverse=True)
    random = np.random.default_rng(seed)
    kept, importance = _neighbourhood(len(keys), samples or default_samples(len(keys)), random)
    variants = [without_words(text, words, row) for row in kept[:, feature_of_word].tolist()]
    probabilities = model.estimate(variants, progress).astype(float)
    coefficients, errors = _fit(kept, importance, probabilities)
    if len(kept) < min(2 ** len(keys), STAND_IN_SAMPLES / 2) and len(keys) <= STAND_IN_WORDS:
        coefficients += _sampling_error(kept, importance, probabilities)
    weights = dict(zip(model.labels, coefficients[:, feature_of_word], strict=True))
    return Attribution(text, words, weights, dict(zip(model.labels, errors, strict=True)))


def _fit(kept: NDArray[np.bool_], importance: Floats, probabilities: Floats) -> tuple[Floats, list[float]]:
    """Fit the linear model, and give its weights as labels x words, and each label's 1 - R²."""
    # The weights are final, so the kernel has nothing left to do. The package's own ridge penalty would shrink
    # a one-word story's weight eightfold.
    lime, data = LimeBase(kernel_fn=lambda weights: weights), kept.astype(float)
    fits = [
        lime.explain_instance_with_data(
            data, probabilities, importance, label, data.shape[1], "none", Ridge(alpha=1e-9)
        )
        for label in range(probabilities.shape[1])
    ]
    return np.array([[weight for _, weight in sorted(fit[1])] for fit in fits]), [1 - fit[2] for fit in fits]


def _sampling_error(kept: NDArray[np.bool_], importance: Floats, probabilities: Floats) -> Floats:
    """Estimate how far sampling has moved each weight, by a control variate.

    A kernel regression learns how the words interact, in log-odds, where they come nearest to adding up. It can be
    asked thousands of times for nothing, so the gap between its weights on many samples and on ours shows the error
    that ours also brought to the model's.
    """

    def line(rows: NDArray[np.bool_], values: Floats, weights: Floats) -> Ridge:
        return Ridge(alpha=1e-9).fit(rows.astype(float), values, weights)

    def linear_part(rows: NDArray[np.bool_]) -> Floats:
        return linear.predict(rows).reshape(len(rows), -1)

    log_odds = logit(probabilities.clip(1e-4, 1 - 1e-4))
    linear = line(kept, log_odds, importance)
    strength = np.abs(np.atleast_2d(linear.coef_)).sum(axis=0) + 1e-12
    scale = np.sqrt((strength / strength.mean() + 0.3) / 1.3)  # words that matter alone also interact most
    rest = KernelRidge(alpha=0.04, kernel="rbf", gamma=2.5 / kept.shape[1])
    rest.fit(kept * scale, log_odds - linear_part(kept))
    on_many, on_ours = (
        line(rows, expit(linear_part(rows) + rest.predict(rows * scale)), weights).coef_
        for rows, weights in (_many_samples(kept.shape[1]), (kept, importance))
    )
    return on_many - on_ours


@cache
def _many_samples(size: int) -> tuple[NDArray[np.bool_], Floats]:
    return _neighbourhood(size, STAND_IN_SAMPLES, np.random.default_rng(size))


def _neighbourhood(size: int, samples: int, random: np.random.Generator) -> tuple[NDArray[np.bool_], Floats]:
    """Which words each sample keeps, the whole story first, and the weight of each sample."""
    removed = np.arange(1, size + 1)
    distance = 100 * (1 - np.sqrt(1 - removed / size))
    mass = np.exp(-0.5 * (distance / KERNEL_WIDTH) ** 2) / size
    rows, weights = [np.ones((1, size), bool)], [np.array([ORIGINAL_WEIGHT])]
    # A sample that lost more words is quicker to score, and tells of more words. Its weight makes up for its favour.
    for count, share, drawn in zip(removed.tolist(), mass, _allot(mass * removed, samples - 1), strict=True):
        if drawn:
            distinct, repeats = np.unique(_subsets(size, count, drawn, random), axis=0, return_counts=True)
            rows.append(~distinct)
            weights.append(share * repeats / drawn)
    return np.concatenate(rows), np.concatenate(weights)


def _allot(mass: Floats, samples: int) -> list[int]:
    """Share samples among the numbers of words removed, by weight, giving none more than it has subsets."""
    size = len(mass)
    room = np.array([min(comb(size, count), samples) for count in range(1, size + 1)])
    full = np.zeros(size, bool)
    while not full.all():
        fair = (samples - room[full].sum()) * mass / mass[~full].sum()
        if not (newly_full := ~full & (fair >= room)).any():
            return np.where(full, room, np.round(fair)).astype(int).tolist()
        full |= newly_full
    return room.tolist()


def _subsets(size: int, count: int, drawn: int, random: np.random.Generator) -> NDArray[np.bool_]:
    """Subsets of `count` words: all of them, or a draw in which every word is chosen about equally often."""
    chosen = np.zeros((drawn, size), bool)
    if drawn == comb(size, count):
        np.put_along_axis(chosen, np.array(list(combinations(range(size), count))), True, axis=1)
        return chosen
    uses = np.zeros(size)
    for row in chosen:
        row[np.argsort(uses + 2 * random.random(size))[:count]] = True
        uses += row
    return chosen
