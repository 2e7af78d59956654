"""How faithful the explainers are over a sample of stories."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.stats import bootstrap

from safecity.errors import SafeCityError
from safecity.explainers.faithfulness import DELETED, NO_ROOM_TO_FALL, RANDOM, measure
from safecity.explainers.one_label import one_label
from safecity.explainers.story import EXPLAINERS, strongest_passage
from safecity.models.base import Model
from safecity.models.evaluation.metrics import RESAMPLES, Estimate
from safecity.models.readable import unreadable_reason
from safecity.progress import Progress, silent
from safecity.words import word_keys


def survey(
    model: Model, texts: Sequence[str], stories: int, seed: int = 0, progress: Progress = silent
) -> dict[str, Any]:
    """Measure the explainers, with 95% intervals, on a sample of the stories in which the model finds a label.

    Stories too short to lose the most words in `DELETED` are passed over, so every figure rests on the same ones.
    """
    results = []
    chosen = _sample(model, texts, stories, seed)
    for text, label in chosen:
        narrow = one_label(model, label)
        passage = strongest_passage(model, text, label)
        fitting = {name: explainer for name, explainer in EXPLAINERS.items() if explainer.fits(narrow)}
        results.append(
            measure(narrow, label, {name: each.attribute(narrow, passage) for name, each in fitting.items()})
        )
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
    """Stories, each with its label. A larger sample begins with the smaller one."""
    distinct = sorted(set(texts))
    chosen = []
    for position in np.random.default_rng(seed).permutation(len(distinct)):
        text = distinct[position]
        if len(set(word_keys(text))) <= max(DELETED) or unreadable_reason(text, model.settings):
            continue
        chances = model.probabilities([text])
        if (found := model.settings.says_yes(chances) & (chances >= NO_ROOM_TO_FALL)).any():
            chosen.append((text, model.labels[int((chances * found).argmax())]))
        if len(chosen) == stories:
            break
    if len(chosen) < 2:
        raise SafeCityError("The model finds a label in fewer than two stories that are long enough to test.")
    return chosen


def _mean(values: Sequence[float]) -> Estimate:
    resampled = bootstrap((values,), np.mean, n_resamples=RESAMPLES, method="percentile", random_state=0)
    return Estimate(float(np.mean(values)), *map(float, resampled.confidence_interval))
