"""Whether explanations can be trusted: what deleting their top words does, and whether LIME repeats itself.

Deletion follows Samek et al. (2017), and is what DeYoung et al. (2020) call comprehensiveness.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import bootstrap

from safecity.errors import SafeCityError
from safecity.explainers import lime
from safecity.explainers.base import Attribution, without_words
from safecity.explainers.one_form import one_form
from safecity.explainers.story import EXPLAINERS, strongest_passage
from safecity.models.base import Model
from safecity.models.metrics import RESAMPLES, Estimate
from safecity.models.readable import unreadable_reason
from safecity.progress import Progress, silent
from safecity.words import word_keys

DELETED = (1, 2, 3, 5)
"""How many different words are deleted, each wherever it stands. One word is always left."""
RANDOM, RANDOM_ORDERS = "random", 30
OTHER_SEEDS, TOP_WORDS = (1, 2), 3
_CLEAR_POINTS = 5
NO_ROOM_TO_FALL = 0.1
"""Under this probability the words that speak against the form are deleted instead, which should raise it."""


@dataclass(frozen=True, eq=False)
class Faithfulness:
    probability: float
    falls: pd.DataFrame
    """How far the probability falls: a row for each number of words deleted, a column an explainer, then `RANDOM`."""
    lime_correlation: float
    """Of the words' weights, as a mean over pairs of seeds."""
    lime_overlap: float
    """The share of the `TOP_WORDS` that two seeds agree on, as the same mean."""
    errors: dict[str, float]
    """From the explainers that report their own."""


def measure(
    model: Model, form: str, attributions: Mapping[str, Attribution], progress: Progress = silent
) -> Faithfulness:
    """`attributions` are by explainer, LIME among them, and explain one text of at least two different words."""
    story = attributions["lime"]
    keys = list(dict.fromkeys(word.key for word in story.words))
    if not (counts := [count for count in DELETED if count < len(keys)]):
        raise SafeCityError("A story of one word has no other words to compare that one with.")
    column, random = model.forms.index(form), np.random.default_rng(0)
    probability = float(model.probabilities([story.text])[0, column])
    sign = -1 if probability < NO_ROOM_TO_FALL else 1
    orders = [
        list(_by_word(attribution, form, sign if EXPLAINERS[name].signed else 1).index)
        for name, attribution in attributions.items()
    ]
    # Turning one shuffled order round deletes each word equally often, which independent draws do only on average.
    shuffled, turns = random.permutation(keys), min(len(keys), RANDOM_ORDERS)
    orders += [np.roll(shuffled, turn * len(keys) // turns).tolist() for turn in range(turns)]
    variants = [
        without_words(story.text, story.words, [word.key not in order[:count] for word in story.words])
        for order in orders
        for count in counts
    ]
    falls = probability - model.probabilities(variants)[:, column].astype(float).reshape(len(orders), len(counts))
    columns = dict(zip(attributions, falls, strict=False)) | {RANDOM: falls[len(attributions) :].mean(axis=0)}

    runs = [story, *(lime.attribute(model, story.text, progress, seed=seed) for seed in OTHER_SEEDS)]
    pairs = combinations([_by_word(run, form, sign) for run in runs], 2)
    correlation, overlap = np.mean([_agreement(*pair) for pair in pairs], axis=0).tolist()
    errors = {name: each.error[form] for name, each in attributions.items() if each.error}
    return Faithfulness(probability, pd.DataFrame(columns, counts), correlation, overlap, errors)


def verdict(result: Faithfulness) -> str:
    rising = result.probability < NO_ROOM_TO_FALL
    moves = 100 * result.falls.mean() * (-1 if rising else 1)
    random = moves.pop(RANDOM)
    clear = moves > max(random, 0) + _CLEAR_POINTS
    if not clear.any():
        if rising:
            return "Deleting words barely raises this low probability: the model finds nothing of the form here."
        return "No explainer's top words lower the probability much more than random words do. Do not rely on them."
    listed = ", ".join(f"{round(move)} points for {EXPLAINERS[str(name)].label}" for name, move in moves.items())
    action = "words that speak against the form raises" if rising else "top words lowers"
    return f"On average, deleting the {action} the probability by {listed}, and {round(random)} for random words."


def _by_word(attribution: Attribution, form: str, sign: int) -> "pd.Series[float]":
    """Each different word's strongest weight for the form, or with a `sign` of -1 against it; the strongest first."""
    weights = pd.Series(sign * attribution.weights[form], [word.key for word in attribution.words])
    return weights.groupby(level=0).max().sort_values(ascending=False, kind="stable")


def _agreement(first: "pd.Series[float]", second: "pd.Series[float]") -> tuple[float, float]:
    # Equal weights for every word have no correlation, though the runs may agree in full.
    correlation = 1.0 if np.allclose(first, second[first.index]) else first.corr(second)
    return correlation, float(first.index[:TOP_WORDS].isin(second.index[:TOP_WORDS]).mean())


def survey(
    model: Model, texts: Sequence[str], stories: int, seed: int = 0, progress: Progress = silent
) -> dict[str, Any]:
    """Means with 95% intervals, over a sample of the stories in which the model finds a form; its likeliest counts.

    Stories too short to lose the most words in `DELETED` are passed over, so every figure rests on the same ones.
    """
    results = []
    chosen = _sample(model, texts, stories, seed)
    for text, form in chosen:
        narrow, passage = one_form(model, form), strongest_passage(model, text, form)
        fitting = {name: explainer for name, explainer in EXPLAINERS.items() if explainer.fits(narrow)}
        results.append(measure(narrow, form, {name: each.attribute(narrow, passage) for name, each in fitting.items()}))
        progress(len(results) / len(chosen))
    methods = list(results[0].falls)
    return {
        "model": model.settings.title,
        "stories": len(results),
        "probability": _mean([each.probability for each in results]),
        "fall": {
            method: {count: _mean([each.falls[method][count] for each in results]) for count in DELETED}
            for method in methods
        },
        "beyond_random": {
            method: _mean([(each.falls[method] - each.falls[RANDOM]).mean() for each in results])
            for method in methods[:-1]
        },
        "error": {method: _mean([each.errors[method] for each in results]) for method in results[0].errors},
        "lime_correlation": _mean([each.lime_correlation for each in results]),
        "lime_overlap": _mean([each.lime_overlap for each in results]),
    }


def _sample(model: Model, texts: Sequence[str], stories: int, seed: int) -> list[tuple[str, str]]:
    """Stories, each with its form. A larger sample begins with the smaller one."""
    least = {form: max(threshold, NO_ROOM_TO_FALL) for form, threshold in model.settings.thresholds.items()}
    distinct, chosen = sorted(set(texts)), []
    for position in np.random.default_rng(seed).permutation(len(distinct)):
        text = distinct[position]
        if len(set(word_keys(text))) <= max(DELETED) or unreadable_reason(text):
            continue
        probabilities = zip(model.probabilities([text])[0].tolist(), model.forms, strict=True)
        if found := [(chance, form) for chance, form in probabilities if chance >= least[form]]:
            chosen.append((text, max(found)[1]))
        if len(chosen) == stories:
            break
    if len(chosen) < 2:
        raise SafeCityError("The model finds a form in fewer than two stories that are long enough to test.")
    return chosen


def _mean(values: Sequence[float]) -> Estimate:
    resampled = bootstrap((values,), np.mean, n_resamples=RESAMPLES, method="percentile", random_state=0)
    return Estimate(float(np.mean(values)), *map(float, resampled.confidence_interval))
