"""Details that many stories tell and no category shows: listed situations, and other common words."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.analysis.shares import Base, Share
from safecity.analysis.situations import NEXT, offered
from safecity.analysis.view import View, answers_for
from safecity.analysis.vocabulary import StoryVocabulary
from safecity.analysis.word_search import alternatives
from safecity.reports import columns as col
from safecity.reports.categories import name_for

_FEWEST_STORIES = 5
_LEAST_SHARE = 0.02
_MOST_DETAILS = 12
_MOST_WORDS = 8
_SHOWN_ALREADY = 0.7
"""The correlation with a category from which a situation would only repeat it."""
_SAYS_THE_SAME = 0.2
"""Likewise for a common word. Any one word for an act, such as "touched", stands in only some of its stories."""
_LISTED_ALREADY = 0.5
"""Likewise for a common word and a situation."""


def unshown_situations(view: View, rows: pd.DataFrame, shares: dict[str, Share]) -> dict[str, Share]:
    """Pick from some reports' `situation_shares` those that many tell of and no category shows, the commonest first.

    What happened next has a section of its own, and is left out.
    """
    shown = _shown(view, rows)
    details = {}
    taken = {text for each in view.declared.values() for text in (name_for(each.label), each.situation)}
    for key, share in sorted(shares.items(), key=lambda pair: -pair[1].part):
        each = offered()[key]
        is_new = not (each.is_plain or each.form in view.categories or {key, name_for(each.label)} & taken)
        if is_new and each.group != NEXT and _is_many(share) and _likeness(share.members, shown) < _SHOWN_ALREADY:
            details[key] = share
        if len(details) == _MOST_DETAILS:
            break
    return details


def unshown_words(
    view: View, rows: pd.DataFrame, shares: dict[str, Share], vocabulary: StoryVocabulary
) -> dict[str, Share]:
    """Give common words, in any language, that do not go with any one category or situation."""
    open_to = vocabulary.telling.copy()
    shown = _shown(view, rows)
    words = dict[str, Share]()
    for query in (each.search for each in view.declared.values() if not each.situation):
        for term in (term for terms in alternatives(query) for term in terms):
            open_to &= ~term.last_words(vocabulary)
    listed = np.column_stack([share.members for share in shares.values()])
    counts = vocabulary.counts(rows) * open_to
    for number in np.argsort(-counts, kind="stable")[: min(10 * _MOST_WORDS, np.count_nonzero(counts))]:
        found = vocabulary.reports_with(rows, word := vocabulary.words[number])
        share = Share.of(found, rows[col.TEXT].ne(""), Base.STORIES)
        if not _is_many(share) or len(words) == _MOST_WORDS:
            break
        if _likeness(found, shown) < _SAYS_THE_SAME and _likeness(found, listed) < _LISTED_ALREADY:
            words[word] = share
    return words


def _is_many(share: Share) -> bool:
    return share.part >= _FEWEST_STORIES and share.ratio >= _LEAST_SHARE


def _shown(view: View, rows: pd.DataFrame) -> NDArray[np.bool_]:
    return answers_for(rows, view.categories).to_numpy(bool, na_value=False)


def _likeness(found: np.ndarray, categories: np.ndarray) -> float:
    """The highest correlation of some reports with any one category."""
    share, shares = found.mean(), categories.mean(axis=0)
    together = categories[found].sum(axis=0) / len(found) - share * shares
    return float((together / np.sqrt(share * (1 - share) * shares * (1 - shares) + 1e-12)).max(initial=0))
