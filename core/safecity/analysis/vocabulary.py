"""Which stories use which words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import regex
import scipy  # its parts are slow to import, and do so only when first used
from numpy.typing import NDArray

from safecity.languages import ENGLISH, small_words
from safecity.reports import columns as col
from safecity.reports.spelling import plain
from safecity.words import bare, word_keys

# Other scripts write whole words in one or two signs.
_SAYS_SOMETHING = regex.compile(r"\p{Latin}{3,}|[[\p{L}\p{M}]--\p{Latin}]{2,}|\p{Han}", regex.V1)
_IN_ANY_STORY = (
    "m[ae]n|wom[ae]n|girls?|boys?|guys?|lady|person|people|said|say(s|ing)?|told|came|com(es?|ing)|went|going|got|did"
    "|do(es|ing)|started|kept|just|like"
)


@dataclass(frozen=True, eq=False)
class StoryVocabulary:
    """Every word of a dataset, and which stories use it."""

    words: pd.Index
    uses: "scipy.sparse.csr_array"
    """Reports by words: 1 where the story holds the word."""
    story_languages: NDArray[np.str_] | None = None
    """Without them, every story is taken to be in English."""

    @cached_property
    def languages(self) -> NDArray[np.str_]:
        """The language of most of the stories that use each word."""
        if self.story_languages is None or not len(self.words):
            return np.full(len(self.words), ENGLISH)
        names, codes = np.unique(self.story_languages, return_inverse=True)
        stories = scipy.sparse.csr_array((np.ones(len(codes), np.int32), (codes, np.arange(len(codes)))))
        return names[(stories @ self.uses).argmax(axis=0)]

    @cached_property
    def meaningful(self) -> NDArray[np.bool_]:
        """Which words say anything: no numbers, fragments or words like "the". A translation brings English ones."""
        small = {language: small_words(language) | small_words(ENGLISH) for language in set(self.languages.tolist())}
        words = zip(self.words.tolist(), self.languages.tolist(), strict=True)
        return np.array([_SAYS_SOMETHING.fullmatch(word) and word not in small[own] for word, own in words], bool)

    @cached_property
    def _plain_words(self) -> pd.Index:
        return pd.Index([plain(word) for word in self.words.tolist()], dtype="str")

    @cached_property
    def _bare_words(self) -> pd.Index:
        return pd.Index([as_searched(word) for word in self.words.tolist()], dtype="str")

    @cached_property
    def telling(self) -> NDArray[np.bool_]:
        """Which meaningful words are not in every kind of story."""
        return self.meaningful & ~np.asarray(self.words.str.fullmatch(_IN_ANY_STORY), bool)

    def language_of(self, word: str) -> str:
        """Give a word's language; "" for one that no story uses."""
        return str(self.languages[self.words.get_loc(word)]) if word in self.words else ""

    def counts(self, rows: pd.DataFrame | pd.Index) -> NDArray[np.int_]:
        """Count in how many of these reports each word stands."""
        return self.uses[col.positions(rows).to_numpy(int)].sum(axis=0)

    def first_uses(self, rows: pd.Index, words: list[str], limit: int) -> list[tuple[str, int]]:
        """Pair each word with the first few of these reports that hold it."""
        by_word = self.uses[col.positions(rows).to_numpy(int)][:, self.words.get_indexer(pd.Index(words))].tocsc()
        holders = np.split(by_word.sorted_indices().indices, by_word.indptr[1:-1])
        return [(word, row) for word, own in zip(words, holders, strict=True) for row in rows[own[:limit]]]

    def reports_with(self, rows: pd.DataFrame, *words: str, as_prefix: bool = False) -> NDArray[np.bool_]:
        """Tell which of some reports hold any of the words."""
        wanted = self.starting(words) if as_prefix else self.words.isin(words)
        return (self.uses @ np.asarray(wanted, np.int32) > 0)[col.positions(rows)]

    def spelling(self, word: str) -> NDArray[np.bool_]:
        """Tell which words are this one, with or without accents or an attached article."""
        return np.asarray(self._bare_words == as_searched(word))

    def starting(self, words: tuple[str, ...]) -> NDArray[np.bool_]:
        """Tell which words start with any of these, with or without accents or an attached article."""
        whole = self._plain_words.str.startswith(tuple(map(plain, words)))
        return whole | self._bare_words.str.startswith(tuple(map(as_searched, words)))

    def keywords(self, rows: pd.Index, among: pd.Index, limit: int) -> list[str]:
        """Find the words that most set some reports apart from a wider set, with one word of each stem."""
        inside, overall = self.counts(rows), self.counts(among)
        share = inside / len(rows)
        elsewhere = (overall - inside + 1) / (len(among) - len(rows) + 1)
        weight = np.where(self.telling & (inside >= min(2, len(rows))), share * np.log1p(share / elsewhere), 0)
        by_stem: dict[str, str] = {}
        for position in np.argsort(-weight, kind="stable")[: 4 * limit]:
            if weight[position] > 0:
                by_stem.setdefault(stem(self.words[position]), self.words[position])
        return list(by_stem.values())[:limit]


def as_searched(word: str) -> str:
    """Give a word as a search compares it: without accents, or an attached article.

    >>> as_searched("martín"), as_searched("l'arrêt")
    ('martin', 'arret')
    """
    return plain(bare(word))


def stem(word: str) -> str:
    """Give a word's start, which most of its forms share.

    >>> stem("bus") == stem("buses"), stem("comments") == stem("commenting"), stem("bus") == stem("busy")
    (True, True, False)
    """
    return bare(word).removesuffix("ses").rstrip("s")[:4]


def build_vocabulary(texts: "pd.Series[str]") -> StoryVocabulary:
    """Index all of a dataset's stories, so that a row of `uses` is a report's position."""
    used = pd.Series([list(dict.fromkeys(word_keys(text))) for text in texts], dtype=object).explode().dropna()
    columns, words = pd.factorize(used.astype("str"), sort=True)
    uses = scipy.sparse.csr_array(
        (np.ones(len(used), np.int32), (used.index.to_numpy(int), columns)), shape=(len(texts), len(words))
    )
    return StoryVocabulary(pd.Index(words), uses)
