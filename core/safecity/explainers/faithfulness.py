"""Whether explanations can be trusted: what deleting their top words does, and whether LIME repeats itself.

Deletion follows Samek et al. (2017), and is what DeYoung et al. (2020) call comprehensiveness.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from safecity.errors import SafeCityError
from safecity.explainers import lime
from safecity.explainers.base import Attribution, without_words
from safecity.explainers.story import EXPLAINERS
from safecity.models.base import Model
from safecity.progress import Progress, silent

DELETED = (1, 2, 3, 5)
"""How many different words are deleted, each wherever it stands. One word is always left."""
RANDOM = "random"
RANDOM_ORDERS = 30
OTHER_SEEDS = (1, 2)
TOP_WORDS = 3
_CLEAR_POINTS, _CLEAR_SHARE = 5, 0.2
"""A clear lead over random words is so many points, or that share of a low probability."""
NO_ROOM_TO_FALL = 0.1
"""Under this probability the words that speak against the label are deleted instead, which should raise it."""


@dataclass(frozen=True, eq=False)
class Faithfulness:
    """What deleting words did to one story's probability, and how well LIME repeated itself."""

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
    model: Model, label: str, attributions: Mapping[str, Attribution], progress: Progress = silent
) -> Faithfulness:
    """Delete each explainer's top words, and repeat LIME with other seeds.

    `attributions` are by explainer, LIME among them, and explain one text of at least two different words.
    """
    story = attributions["lime"]
    keys = list(dict.fromkeys(word.key for word in story.words))
    if not (counts := [count for count in DELETED if count < len(keys)]):
        raise SafeCityError("A story of one word has no other words to compare that one with.")
    column = model.labels.index(label)
    random = np.random.default_rng(0)
    probability = float(model.probabilities([story.text])[0, column])
    sign = -1 if probability < NO_ROOM_TO_FALL else 1
    orders = [
        list(_by_word(attribution, label, sign if EXPLAINERS[name].signed else 1).index)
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
    pairs = combinations([_by_word(run, label, sign) for run in runs], 2)
    correlation, overlap = np.mean([_agreement(*pair) for pair in pairs], axis=0).tolist()
    errors = {name: each.error[label] for name, each in attributions.items() if each.error}
    return Faithfulness(probability, pd.DataFrame(columns, counts), correlation, overlap, errors)


def verdict(result: Faithfulness) -> str:
    """Say whether one story's explanations can be trusted."""
    rising = result.probability < NO_ROOM_TO_FALL
    moves = 100 * result.falls.mean() * (-1 if rising else 1)
    random = moves.pop(RANDOM)
    room = 100 * (1 - result.probability if rising else result.probability)
    clear = moves > max(random, 0) + min(_CLEAR_POINTS, _CLEAR_SHARE * room)
    if not clear.any():
        if rising:
            return "Deleting words barely raises this low probability: the model finds nothing of the category here."
        return "No explainer's top words lower the probability much more than random words do. Do not rely on them."
    listed = ", ".join(f"{round(move)} points for {EXPLAINERS[str(name)].label}" for name, move in moves.items())
    action = "words that speak against the category raises" if rising else "top words lowers"
    return f"On average, deleting the {action} the probability by {listed}, and {round(random)} for random words."


def _by_word(attribution: Attribution, label: str, sign: int) -> "pd.Series[float]":
    """Each different word's strongest weight for the label, or with a `sign` of -1 against it; the strongest first."""
    weights = pd.Series(sign * attribution.weights[label], [word.key for word in attribution.words])
    return weights.groupby(level=0).max().sort_values(ascending=False, kind="stable")


def _agreement(first: "pd.Series[float]", second: "pd.Series[float]") -> tuple[float, float]:
    # Equal weights for every word have no correlation, though the runs may agree in full.
    correlation = 1.0 if np.allclose(first, second[first.index]) else first.corr(second)
    return correlation, float(first.index[:TOP_WORDS].isin(second.index[:TOP_WORDS]).mean())
