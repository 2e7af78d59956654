"""The model's word vectors, their t-SNE layout and their neighbours (paper 6.1)."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from safecity.analysis.language.space import Centres, centred, distinct_stories, flatten
from safecity.analysis.view import View, has
from safecity.analysis.vocabulary import StoryVocabulary
from safecity.errors import SafeCityError
from safecity.intervals import wilson
from safecity.models.base import Arrays, Floats, NeuralModel
from safecity.models.readable import with_translations
from safecity.progress import Progress, silent
from safecity.reports import columns as col
from safecity.words import find_words

MAX_WORDS = 600
MAX_STORIES = 12_000
MIN_WORDS = 8
_USES, _WORDS_AROUND = 2, 3
"""A word is read in so many stories, with so many words on each side."""


def min_stories(stories: int) -> int:
    """Say in how many different stories a word must stand, so that no one story's words are put on show."""
    return 5 if stories >= 1000 else 3


@dataclass(frozen=True, eq=False)
class WordMap:
    """Words with their vectors and their points in a plot."""

    arrays: Arrays
    """`words`, with their `languages`, `vectors` and `points`."""

    @cached_property
    def table(self) -> pd.DataFrame:
        """Each word's `x` and `y`."""
        return pd.DataFrame(self.arrays["points"], index=self.arrays["words"], columns=["x", "y"])

    @cached_property
    def _directions(self) -> tuple[Centres, Floats]:
        vectors, languages = self.arrays["vectors"], self.arrays["languages"]
        centres = Centres(vectors, languages)
        return centres, centres.directions(vectors, languages)

    def vector(self, word: str) -> Floats:
        """Give the vector of a word that is on the map."""
        return self.arrays["vectors"][self.table.index.get_loc(word)]

    def nearest(self, word: str, vector: Floats, language: str = "", limit: int = 10) -> "pd.Series[float]":
        """Rank other words by cosine similarity to a word's vector, in the model's full space."""
        centres, directions = self._directions
        similarity = directions @ centres.directions(vector[None], [language])[0]
        return pd.Series(similarity, self.table.index).drop(word, errors="ignore").nlargest(limit)

    def nearest_in_plot(self, word: str, limit: int = 10) -> list[str]:
        """List the words that are drawn nearest to one."""
        distance = (self.table - self.table.loc[word]).pow(2).sum(axis="columns")
        return distance.drop(word).nsmallest(limit).index.tolist()


def build_word_map(
    reports: pd.DataFrame, vocabulary: StoryVocabulary, model: NeuralModel, progress: Progress = silent
) -> WordMap:
    """Lay out the words that stand in several stories. Raises `SafeCityError` if there are too few."""
    stories = distinct_stories(reports, MAX_STORIES)
    counts = pd.Series(vocabulary.counts(stories), vocabulary.words)[vocabulary.meaningful]
    words = counts[counts >= min_stories(len(stories))].nlargest(MAX_WORDS).index.to_numpy(str)
    if len(words) >= MIN_WORDS:
        phrases = _phrases(reports[col.TEXT], vocabulary.first_uses(stories, words.tolist(), _USES))
        vectors = model.word_vectors(words.tolist(), phrases, lambda share: progress(0.5 * share))
        known = ~np.isnan(vectors).any(axis=1)
        if known.sum() >= MIN_WORDS:
            words = words[known]
            vectors = vectors[known]
            languages = vocabulary.languages[vocabulary.words.get_indexer(pd.Index(words))]
            points = flatten(centred(vectors, languages))
            return WordMap({"words": words, "languages": languages, "vectors": vectors, "points": points})
    raise SafeCityError("Too few words stand in several readable stories to draw a map of them; it needs more reports.")


def _phrases(texts: "pd.Series[str]", uses: Iterable[tuple[str, int]]) -> list[str]:
    """Cut out the few words around each use of a word. Reading whole stories would take as long as scoring."""
    phrases = []
    for word, story in uses:
        text = texts[story]
        found = find_words(text)
        at = next((number for number, each in enumerate(found) if each.key == word), 0)
        around = found[max(at - _WORDS_AROUND, 0) : at + _WORDS_AROUND + 1]
        phrases.append(text[around[0].start : around[-1].end])
    return phrases


def rare_word_vector(word: str, view: View, vocabulary: StoryVocabulary, model: NeuralModel) -> Floats | None:
    """Give the vector of a word that is not on the map, from the stories that use it or else from the word alone."""
    using = view.table[vocabulary.reports_with(view.table, word)].head(5 * _USES)
    phrases = _phrases(with_translations(using), [(word, story) for story in using.index])
    vector = model.word_vectors([word], phrases or [word])[0]
    return None if np.isnan(vector).any() else vector


def leanings(view: View, rows: pd.DataFrame, vocabulary: StoryVocabulary, laid_out: WordMap) -> pd.DataFrame:
    """Give each word's point, its `stories` among some reports, and the `category` most surely raised in those."""
    words = laid_out.table.index
    columns = vocabulary.words.get_indexer(words)
    rise = pd.DataFrame({"": 0.1}, words)  # a category must gain ten points to claim a word
    for category in view.categories.where(lambda each: not each.is_vague):
        known = rows.index[rows[col.has(category)].notna()]
        present = rows.index[has(rows, category)]
        at_least, _ = wilson(vocabulary.counts(present)[columns], vocabulary.counts(known)[columns])
        rise[category] = at_least - len(present) / max(len(known), 1)
    return laid_out.table.assign(category=rise.idxmax(axis="columns"), stories=vocabulary.counts(rows)[columns])
