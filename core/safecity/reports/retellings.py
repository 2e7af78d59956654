"""Which stories are one story told again, perhaps with a word or two changed."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import ceil

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.words import word_keys

RETOLD = 0.8
"""Two stories that share this much of their words are one story told twice."""


def first_tellings(stories: Iterable[str]) -> NDArray[np.int_]:
    """Give each story the number of the earlier one that it retells, or else its own.

    >>> first_tellings(["A man on a bike hit me.", "He stared.", "a man on a red bike hit me"]).tolist()
    [0, 1, 0]
    """
    told = [frozenset(word_keys(story)) for story in stories]
    uses = Counter(word for words in told for word in words)
    with_word: dict[str, list[int]] = defaultdict(list)
    firsts = []
    for number, words in enumerate(told):
        # Stories that are alike enough must share one of their few rarest words, so only those are compared.
        rarest = sorted(words, key=lambda word: (uses[word], word))[: len(words) - ceil(RETOLD * len(words) - 1e-9) + 1]
        earlier = sorted({other for word in rarest for other in with_word[word]})
        alike = (other for other in earlier if len(words & told[other]) >= RETOLD * len(words | told[other]))
        firsts.append(next(alike, number))
        if firsts[-1] == number:
            for word in rarest:
                with_word[word].append(number)
    return np.array(firsts, int)


def separate_accounts(stories: "pd.Series[str]") -> "pd.Index[int]":
    """Give the index of the stories that retell no earlier one."""
    return stories.index[first_tellings(stories) == np.arange(len(stories))]
