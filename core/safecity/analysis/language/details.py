"""Details that many stories mention and no category shows, as searches that the user could save."""

import tomllib
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.analysis.language.vocabulary import Vocabulary
from safecity.analysis.language.word_search import alternatives, stories_found
from safecity.analysis.view import View, answers_for
from safecity.paths import asset
from safecity.phrases import opening
from safecity.reports import columns as col
from safecity.reports.categories import name_for

_FEWEST_STORIES, _LEAST_SHARE = 5, 0.03
_MOST_DETAILS, _MOST_WORDS = 6, 8
_SHOWN_ALREADY = 0.7
"""The correlation with a category from which a listed detail would only repeat it."""
_SAYS_THE_SAME = 0.2
"""Likewise for a common word. Any one word for an act, such as "touched", stands in only some of its stories."""


class Detail(NamedTuple):
    """A search that could become a category."""

    label: str
    query: str
    reports: int


class Listed(NamedTuple):
    """One of a fixed list of things to tell the police, as a dataset's stories word it."""

    label: str
    query: str
    found: NDArray[np.bool_]


def find_listed(stories: "pd.Series[str]", vocabulary: Vocabulary) -> list[Listed]:
    """Search all of a dataset's stories for each listed detail."""
    listed = []
    for label, lines in tomllib.loads(asset("details.toml").read_text("utf-8")).items():
        found = {line: stories_found(line, stories, vocabulary) for line in lines}
        # A language's words are all kept once one of them is used, since next month's stories may use the others.
        query = ", ".join(line for line in lines if found[line].any())
        listed.append(Listed(label, query, np.any([*found.values()], axis=0)))
    return listed


def suggest_details(view: View, rows: pd.DataFrame, listed: list[Listed]) -> list[Detail]:
    """Give the listed details that many of some reports mention, those in most first."""
    shown, taken, details = _shown(view, rows), {name_for(each.label) for each in view.declared.values()}, []
    for label, query, everywhere in listed:
        found = everywhere[col.positions(rows)]
        if found.sum() >= _fewest(rows) and name_for(label) not in taken and _likeness(found, shown) < _SHOWN_ALREADY:
            details.append(Detail(label, query, int(found.sum())))
    return sorted(details, key=lambda detail: -detail.reports)[:_MOST_DETAILS]


def suggest_words(view: View, rows: pd.DataFrame, listed: list[Listed], vocabulary: Vocabulary) -> list[Detail]:
    """Give common words, in any language, that are not listed and do not go with any one category."""
    offered, shown, words = vocabulary.telling.copy(), _shown(view, rows), list[Detail]()
    for query in (*(each.query for each in listed), *(each.search for each in view.declared.values())):
        for term in (term for terms in alternatives(query) for term in terms):
            offered &= ~term.last_words(vocabulary)
    counts = vocabulary.counts(rows) * offered
    for number in np.argsort(-counts, kind="stable")[: 10 * _MOST_WORDS]:
        if counts[number] < _fewest(rows) or len(words) == _MOST_WORDS:
            break
        if _likeness(vocabulary.reports_with(rows, word := vocabulary.words[number]), shown) < _SAYS_THE_SAME:
            words.append(Detail(opening(word), f'"{word}"', int(counts[number])))
    return words


def _fewest(rows: pd.DataFrame) -> float:
    return max(_FEWEST_STORIES, _LEAST_SHARE * len(rows))


def _shown(view: View, rows: pd.DataFrame) -> NDArray[np.bool_]:
    return answers_for(rows, view.categories).to_numpy(bool, na_value=False)


def _likeness(found: np.ndarray, categories: np.ndarray) -> float:
    """The highest correlation of some reports with any one category."""
    share, shares = found.mean(), categories.mean(axis=0)
    together = categories[found].sum(axis=0) / len(found) - share * shares
    return float((together / np.sqrt(share * (1 - share) * shares * (1 - shares) + 1e-12)).max(initial=0))
