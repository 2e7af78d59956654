"""Finding which stories tell of which situations, by word lists. It needs no model, and reads each story alone."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import regex
from numpy.typing import NDArray

from safecity.analysis.situations.catalogue import METHOD, NEXT, all_situations, offered
from safecity.analysis.situations.matching import Matcher
from safecity.analysis.situations.tokens import Ints, Tokens
from safecity.analysis.situations.word_lists import LANGUAGES, Slot, other_markers, word_list
from safecity.models.readable import BESIDE
from safecity.reports.reading.values.cells import is_placeholder

_LEAST_UNDERSTOOD = 1 / 3
_FRAGMENT, _LEAST_MARKED = 12, 0.05
"""A text of more words than a fragment is in a language only if this share of them are its markers."""


def find_situations(stories: "pd.Series[str]", ids: Iterable[str] | None = None) -> pd.DataFrame:
    """Give a column for each offered situation, or for each of `ids`: whether each story tells of it.

    The stories may be `with_translations`. A placeholder, or one in a language with no list, has no answers.

    >>> find_situations(pd.Series(["Nobody on the bus helped me.", "Nadie me ayudó", ""]), ["bus", "nobody_helped"])
         bus  nobody_helped
    0   True           True
    1  False           True
    2   <NA>           <NA>
    """
    wanted = list(offered() if ids is None else ids)
    codes, distinct = pd.factorize(stories.fillna(""))
    parts = [[""] if is_placeholder(story) else story.split(BESIDE) for story in distinct.tolist()]
    texts = pd.Series(parts, dtype=object).explode().astype("str")
    owners = texts.index.to_numpy(int)
    tokens = Tokens(texts)
    needed = {*wanted, *(all_situations()[key].unless for key in wanted)} - {""}
    found = {key: np.zeros(len(distinct), bool) for key in needed}
    is_read = np.zeros(len(distinct), bool)
    spoken, texts_read = _languages(tokens)
    is_read[owners[texts_read]] = True
    for language, speaks in spoken.items():
        if not speaks.any():
            continue
        words = word_list(language)
        matcher = Matcher(tokens, words)
        for key in needed:
            group = all_situations()[key].group
            spans = matcher.find(words.rules[key], can_be_denied=group in (METHOD, NEXT), can_be_supposed=group == NEXT)
            holders = tokens.text_at[spans.starts]
            found[key][owners[holders[speaks[holders]]]] = True
    answers = {key: found[key] & ~found.get(all_situations()[key].unless, np.False_) for key in wanted}
    return pd.DataFrame(
        {key: pd.arrays.BooleanArray(told[codes], ~is_read[codes]) for key, told in answers.items()}, stories.index
    )


def _languages(tokens: Tokens) -> tuple[dict[str, NDArray[np.bool_]], NDArray[np.bool_]]:
    """Tell which texts each list is for, and which texts are read. "Car" is French for "because", so it matters.

    A text's words in each script are in the language whose markers they use most. A fragment with none is tried in all.
    A language with no list must lead by two.
    """

    def uses(markers: Slot) -> Ints:
        return tokens.count_by_text([number for word in markers for number in tokens.numbers(word)])

    def length(letter: str) -> Ints:
        starts = regex.compile(letter).match
        return tokens.count_by_text([number for number, word in enumerate(tokens.words) if starts(word)])

    own = dict[str, NDArray[np.bool_]]()
    understood = np.zeros(tokens.text_count, int)
    for script, others in other_markers().items():
        votes = {each: uses(word_list(each).markers) for each in LANGUAGES if word_list(each).script == script}
        most = np.max([*votes.values(), *(uses(each) - 1 for each in others)], axis=0)
        words = length(rf"\p{{{script}}}")
        is_told = (words > 0) & ((words <= _FRAGMENT) | (most >= _LEAST_MARKED * words))
        own |= {language: is_told & (count == most) for language, count in votes.items()}
        understood += words * np.any([own[language] for language in votes], axis=0)
    is_read = (understood > 0) & (understood >= _LEAST_UNDERSTOOD * length(r"\p{L}"))
    users = {language: [each for each in own if language in (each, *word_list(each).borrows)] for language in own}
    return {language: is_read & np.any([own[each] for each in users[language]], axis=0) for language in own}, is_read
