"""Many stories as one array of word numbers, in which any word is found without reading them again."""

from bisect import bisect_left
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import regex
from numpy.typing import NDArray

from safecity.reports.spelling import plain

Ints = NDArray[np.int64]
FULL_STOP, COMMA = ".", ","

_TOKEN = regex.compile(r"(?P<word>\p{L}[\p{L}\p{M}]*|\p{N}+)|(?P<stop>[.!?;।॥؟؛…])|[,،:()]")
_SHORT_NOT = regex.compile(r"n['’`]t\b")
# Letters that writers of Arabic and Devanagari put for one another.
_ALIKE = str.maketrans("ةىٱیکँीूईऊ", "هيايكंिुइउ")
_ARABIC_FRONTS = [
    joiner + rest for joiner in ("", "و", "ف") for rest in ("", "ب", "ل", "ال", "بال", "فال", "عال", "لل")
]
_SHORTEST_STEM = 3
"""Or "لما" (when) would be "to" and "not". Only "and" is taken from a shorter word."""


def spelt(text: str) -> str:
    """Give a text in the one spelling in which stories and word lists are compared.

    >>> spelt("Didn’t"), spelt("Ônibus"), spelt("زحمة") == spelt("زحمه"), spelt("भीड़") == spelt("भिड")
    ('didnt', 'onibus', True, True)
    """
    return _SHORT_NOT.sub("nt", plain(text)).translate(_ALIKE)


def ranges(starts: Ints, counts: Ints) -> Ints:
    """Join runs of consecutive numbers.

    >>> ranges(np.array([5, 0]), np.array([2, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    return np.repeat(starts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())


class Tokens:
    """The words, commas and full stops of some texts, end to end. A position counts from the first text's start."""

    def __init__(self, texts: "pd.Series[str]") -> None:
        # Only the different runs of characters between spaces are read in Python, and they are few.
        split = pc.utf8_split_whitespace(pa.array((texts + f" {FULL_STOP}").tolist(), pa.large_string()))
        runs = pc.dictionary_encode(pc.list_flatten(split))
        numbers = {FULL_STOP: 0, COMMA: 1}
        read = [[numbers.setdefault(key, len(numbers)) for key in _keys(run)] for run in runs.dictionary.to_pylist()]
        lengths = np.array([len(each) for each in read], int)
        used = runs.indices.to_numpy()
        flat = np.array([number for each in read for number in each], np.int32)

        self.words = list(numbers)
        self.text_count = len(texts)
        self.word_at = flat[ranges((np.cumsum(lengths) - lengths)[used], lengths[used])]
        self.text_at = np.repeat(pc.list_parent_indices(split).to_numpy(), lengths[used])
        self._by_word = np.argsort(self.word_at, kind="stable")
        self._uses = np.bincount(self.word_at, minlength=len(numbers))
        self._firsts = np.cumsum(self._uses) - self._uses
        forms = sorted((form, number) for word, number in numbers.items() for form in _forms(word))
        self._forms = [form for form, _ in forms]
        self._numbers = [number for _, number in forms]

    def numbers(self, word: str) -> list[int]:
        """Give the numbers of the words that fit a listed one, in which a `*` at either end stands for any letters."""
        stem = word.strip("*")
        goes_on = word.endswith("*")
        if word.startswith("*"):
            fits = (pc.match_substring if goes_on else pc.ends_with)(self._form_array, stem)
            return [self._numbers[place] for place in pc.indices_nonzero(fits).to_pylist()]
        after = stem + ("\U0010ffff" if goes_on else "\0")
        return self._numbers[bisect_left(self._forms, stem) : bisect_left(self._forms, after)]

    def positions(self, numbers: list[int]) -> Ints:
        """Give, in order, every position at which one of some words stands."""
        wanted = np.unique(np.array(numbers, int))
        return np.sort(self._by_word[ranges(self._firsts[wanted], self._uses[wanted])])

    def count_by_text(self, numbers: list[int]) -> Ints:
        """Count how often each text uses some words."""
        return np.bincount(self.text_at[self.positions(numbers)], minlength=self.text_count)

    @cached_property
    def _form_array(self) -> pa.Array:
        return pa.array(self._forms)


def _keys(run: str) -> list[str]:
    if run.isascii() and run.isalpha():
        return [run.lower()]
    return [each["word"] or (FULL_STOP if each["stop"] else COMMA) for each in _TOKEN.finditer(spelt(run))]


def _forms(word: str) -> list[str]:
    """List a word and, if it is Arabic, its stems without a joined "and", "in", "to" or "the"."""
    if not "\u0600" <= word[0] <= "\u06ff":
        return [word]
    stems = {word.removeprefix(front) for front in _ARABIC_FRONTS}
    return list({word, word.removeprefix("و") or word, *(stem for stem in stems if len(stem) >= _SHORTEST_STEM)})
