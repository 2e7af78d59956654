"""The words behind a model's answers over a whole dataset, by a linear model of those answers."""

import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge

from safecity.analysis.diagnostics.study import Study
from safecity.analysis.vocabulary import StoryVocabulary

FEWEST_USES, _MOST_WORDS = 3, 12
YES = "yes"
FALSE_ALARMS = "false_alarms"
MISSES = "misses"
_PENALTY = 20
"""A word in this many stories keeps about half of its weight."""


def driving_words(vocabulary: StoryVocabulary, *, study: Study, category: str) -> dict[str, pd.DataFrame]:
    """Find the words behind a model's answers for one category.

    The words that most raise the probability: among all answered stories (`YES`) and among those tagged no
    (`FALSE_ALARMS`); and those that most lower it among stories tagged yes (`MISSES`).

    Each table is by word: its `weight` with the other words held equal, the `stories` of that group that hold it, and
    the `hits` among them that got the answer in question.
    """
    chance = study.answers.probabilities[category].dropna()
    said_yes = study.answers.said_yes[category]
    tags = study.tags[category][chance.index]
    groups = {
        YES: (chance, said_yes),
        FALSE_ALARMS: (chance[tags == 0], said_yes),
        MISSES: (1 - chance[tags == 1], ~said_yes),
    }
    return {name: _strongest(target, hit[target.index], vocabulary) for name, (target, hit) in groups.items()}


def _strongest(target: "pd.Series[float]", hit: "pd.Series[bool]", vocabulary: StoryVocabulary) -> pd.DataFrame:
    stories = vocabulary.counts(target.index)
    hits = vocabulary.counts(hit.index[hit])
    weights = np.zeros(len(stories))
    # Common words are fitted too, so that the length of a story is not put down to the others.
    if len(fitted := np.flatnonzero(stories >= FEWEST_USES)):
        uses = vocabulary.uses[target.index.to_numpy()][:, fitted].astype(float)
        weights[fitted] = Ridge(_PENALTY).fit(uses, target).coef_
    table = pd.DataFrame({"weight": weights, "stories": stories, "hits": hits}, vocabulary.words)
    return table[(weights > 1e-3) & (hits > 1)].nlargest(_MOST_WORDS, "weight")


def reliance(cases: pd.DataFrame, words: pd.Index, vocabulary: StoryVocabulary) -> str:
    """Say how many of the tagged stories are found with those words, and without them."""
    tagged = cases[cases["tag"]]
    holding = vocabulary.reports_with(tagged, *words)
    inside, outside = tagged["said_yes"][holding], tagged["said_yes"][~holding]
    return (
        f"Of the scored stories tagged yes, it finds {inside.sum():,} of the {len(inside):,} that hold a word from the "
        f"first list, and {outside.sum():,} of the {len(outside):,} that hold none."
    )
