"""A search by words, as it is typed on Stories and as it is saved for a category."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
import regex
from numpy.typing import NDArray

from safecity.analysis.situations import all_situations, find_situations
from safecity.analysis.vocabulary import StoryVocabulary, as_searched, build_vocabulary
from safecity.reports import columns as col
from safecity.reports.categories import situation_in
from safecity.words import word_keys

_QUOTES = '"“”„«»'
_PART = regex.compile(rf"[{_QUOTES}](?P<exact>[^{_QUOTES}]*)[{_QUOTES}]|(?P<comma>[,;،؛，、])|[^\s,;،؛，、{_QUOTES}]+")


class Term(NamedTuple):
    """Words that must stand side by side."""

    words: tuple[str, ...]
    is_exact: bool
    """Otherwise the last may go on, so that "follow" finds "followed"."""

    def stands_in(self, text: str) -> bool:
        """Tell whether a text holds it."""
        told, wanted = (f" {' '.join(map(as_searched, words))} " for words in (word_keys(text), self.words))
        return (wanted if self.is_exact else wanted[:-1]) in told

    def last_words(self, vocabulary: StoryVocabulary) -> NDArray[np.bool_]:
        """Tell which of a vocabulary's words can end it."""
        return vocabulary.spelling(self.words[-1]) if self.is_exact else vocabulary.starting(self.words[-1:])

    def found_in(self, stories: "pd.Series[str]", vocabulary: StoryVocabulary) -> NDArray[np.bool_]:
        """Tell which of some reports' stories hold it."""
        found = (vocabulary.uses @ self.last_words(vocabulary).astype(np.int32) > 0)[col.positions(stories)]
        if len(self.words) > 1:
            found[found] = [self.stands_in(story) for story in stories[found]]
        return found


def alternatives(query: str) -> list[list[Term]]:
    """Read a query. Commas part alternatives, each of which needs all its terms; quotes ask for exact words.

    >>> [[term.words for term in terms] for terms in alternatives('red Bike, "two wheeler",, ?')]
    [[('red',), ('bike',)], [('two', 'wheeler')]]
    """
    found: list[list[Term]] = [[]]
    for part in _PART.finditer(query):
        if part["comma"]:
            found.append([])
        elif words := word_keys(part[0]):
            found[-1].append(Term(tuple(words), part["exact"] is not None))
    return [terms for terms in found if terms]


def stories_found(query: str, stories: "pd.Series[str]", vocabulary: StoryVocabulary) -> NDArray[np.bool_]:
    """Tell which of some reports' stories a query finds."""
    found = np.zeros(len(stories), bool)
    for terms in alternatives(query):
        found |= np.all([term.found_in(stories, vocabulary) for term in terms], axis=0)
    return found


def as_used(word: str, vocabulary: StoryVocabulary) -> str:
    """Give the stories' commonest spelling of a word that none has as it was typed, such as "autobús" for "autobus"."""
    if word in vocabulary.words or not (alike := vocabulary.spelling(word)).any():
        return word
    return str(vocabulary.words[int(np.argmax(vocabulary.uses.sum(axis=0) * alike))])


def words_found(query: str, rows: pd.DataFrame, vocabulary: StoryVocabulary) -> "pd.Series[int]":
    """Count the words that a query's single words match in some reports, so that she sees "car" finding "care"."""
    terms = [term for terms in alternatives(query) for term in terms if len(term.words) == 1]
    matched = np.any([np.zeros(len(vocabulary.words), bool), *(term.last_words(vocabulary) for term in terms)], axis=0)
    counts = pd.Series(vocabulary.counts(rows), vocabulary.words)[matched]
    return counts[counts > 0].sort_values(ascending=False, kind="stable")


def saved_answers(searches: Mapping[str, str], stories: "pd.Series[str]") -> pd.DataFrame:
    """Give a column for each saved search or situation: yes or no, and missing for a story that cannot be read."""
    situations = {name: key for name, query in searches.items() if (key := situation_in(query)) in all_situations()}
    answers = _word_answers({name: query for name, query in searches.items() if not situation_in(query)}, stories)
    if situations:
        found = find_situations(stories, set(situations.values()))
        answers = answers.assign(**{name: found[key] for name, key in situations.items()})
    return answers


def _word_answers(searches: Mapping[str, str], stories: "pd.Series[str]") -> pd.DataFrame:
    if not searches:
        return pd.DataFrame(index=stories.index)
    vocabulary = build_vocabulary(stories)
    answers = pd.DataFrame(
        {name: stories_found(query, stories, vocabulary) for name, query in searches.items()}, stories.index
    )
    return answers.astype("boolean").where(pd.Series(vocabulary.uses.sum(axis=1) > 0, stories.index), axis="index")


def without_denied(
    found: pd.DataFrame, ids: "pd.Series[str]", corrections: Mapping[str, Mapping[str, bool]]
) -> pd.DataFrame:
    """Take from `saved_answers` what she has said no to, which must stay out if its category is merged into another."""
    denied = {name: [report for report, own in corrections.items() if own.get(name) is False] for name in found.columns}
    return found.assign(**{name: found[name].mask(ids.isin(reports), False) for name, reports in denied.items()})
