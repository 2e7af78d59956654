"""The smallest deletions and swaps of words that change a model's answer to one story."""

from collections.abc import Iterable
from itertools import compress

import numpy as np
import pandas as pd

from safecity.errors import SafeCityError
from safecity.explainers.swaps import Pairs, checked_pairs, swapped, word_lists
from safecity.models.base import Floats, Model
from safecity.models.readable import unreadable_reason
from safecity.models.registry import AnyModel, as_model
from safecity.progress import Progress, silent
from safecity.reports.categories import name_for
from safecity.words import word_keys

WordEdit = tuple[str, str]
"""A word, and what it becomes wherever it stands; "" deletes it."""
WordEdits = frozenset[WordEdit]
LONGEST_STORY = 500
"""In words. Each version of a story is read whole, so the work grows with the square of its length."""
MOST_EDITS = 6
_BEAM, _STRONGEST = 8, 24
_COLUMNS = ["label", "edits", "change", "text", "probability_before", "probability_after", "says_yes", "answer"]


def counterfactuals(
    text: str,
    model: AnyModel | None = None,
    label: str | None = None,
    swaps: Pairs | None = None,
    limit: int = 5,
    progress: Progress = silent,
) -> pd.DataFrame:
    """Find up to `limit` smallest sets of edits that turn the answer for a `label` from yes to no, or from no to yes.

    Without a `label`, it does so for each that the model says yes to, or else for its likeliest. An edit deletes a word
    wherever it stands, or swaps it for a like word or by one of her `swaps`. Every single edit is tried; larger sets
    are built from the most promising, so a smaller one may be missed. A row has the number of `edits`, the `change` in
    words, the new `text`, both probabilities, and the model's whole new `answer`. There is no row where nothing up to
    `MOST_EDITS` was found. Raises `SafeCityError` for a story that cannot be read, or is over `LONGEST_STORY`.
    """
    model = as_model(model)
    if reason := unreadable_reason(text, model.settings):
        raise SafeCityError(f"This story was not scored: {reason}.")
    if len(word_keys(text)) > LONGEST_STORY:
        raise SafeCityError(f"Edits are searched for in stories of up to {LONGEST_STORY} words; give a part of it.")
    if label is not None and name_for(str(label)) not in model.labels:
        raise SafeCityError(f"The model has no label '{label}'; it has {', '.join(model.labels)}.")
    search = _Search(model, text, checked_pairs(swaps) if swaps else (), progress)
    before = search.chances([frozenset()])[0]
    labels = [name_for(str(label))] if label is not None else search.answer(before) or [model.labels[before.argmax()]]
    rows = []
    for name in labels:
        column = model.labels.index(name)
        for edits in search.smallest(column, limit):
            answer = search.answer(after := search.chances([edits])[0])
            figures = float(before[column]), float(after[column]), name in answer, "|".join(answer)
            rows.append((name, len(edits), _in_words(edits), swapped(text, dict(edits)), *figures))
    return pd.DataFrame(rows, columns=_COLUMNS)


def _in_words(edits: WordEdits) -> str:
    return ", ".join(f"“{old}” → “{new}”" if new else f"delete “{old}”" for old, new in sorted(edits))


class _Search:
    """A beam search over sets of edits, which scores each version of the story once."""

    def __init__(self, model: Model, text: str, own: Iterable[WordEdit], progress: Progress) -> None:
        self._model, self._text, self._progress = model, text, progress
        self._scored: dict[WordEdits, Floats] = {}
        words = dict.fromkeys(word_keys(text))
        alike = [each.split() for each in word_lists()["alike"]["lists"]]
        edits = [*((word, "") for word in words), *((" ".join(word_keys(old)), new) for old, new in own)]
        edits += [(word, other) for group in alike for word in group if word in words for other in group]
        self._edits = [edit for edit in dict.fromkeys(edits) if self._is_a_change(frozenset([edit]))]

    def _is_a_change(self, edits: WordEdits) -> bool:
        """Tell whether edits change the story, leave some of it, and touch no word twice."""
        words = word_keys(swapped(self._text, dict(edits)))
        return len(dict(edits)) == len(edits) and bool(words) and words != word_keys(self._text)

    def chances(self, sets: list[WordEdits]) -> Floats:
        if new := [edits for edits in sets if edits not in self._scored]:
            versions = [swapped(self._text, dict(edits)) for edits in new]
            self._scored |= zip(new, self._model.estimate(versions, self._progress), strict=True)
        return np.array([self._scored[edits] for edits in sets])

    def answer(self, chances: Floats) -> list[str]:
        return list(compress(self._model.labels, self._model.settings.says_yes(chances[None])[0]))

    def smallest(self, column: int, limit: int) -> list[WordEdits]:
        sets: list[WordEdits] = [frozenset([edit]) for edit in self._edits]
        strongest: list[WordEdit] = []
        for _ in range(MOST_EDITS):
            if not sets:
                break
            sets, flipping = self._ranked(sets, column)
            if flipping:
                return _varied(self._pruned(flipping, column))[:limit]
            strongest = strongest or _for_many_words([edit for (edit,) in sets])
            larger = dict.fromkeys(
                each | {edit} for each in _varied(sets)[:_BEAM] for edit in strongest if edit not in each
            )
            sets = list(filter(self._is_a_change, larger))
        return []

    def _ranked(self, sets: list[WordEdits], column: int) -> tuple[list[WordEdits], list[WordEdits]]:
        """Sort the sets by how far they move towards the other answer, and also list those that reach it."""
        chances = self.chances([frozenset(), *sets])
        settings = self._model.settings
        says_yes = settings.says_yes(chances)[:, column]
        rival = np.delete(chances, column, axis=1).max(axis=1) if settings.single_label else 0
        lead = (chances[:, column] - rival)[1:]
        order = np.argsort(lead if says_yes[0] else -lead, kind="stable")
        return [sets[at] for at in order], [sets[at] for at in order if says_yes[1 + at] != says_yes[0]]

    def _pruned(self, flipping: list[WordEdits], column: int) -> list[WordEdits]:
        """Shrink the sets for as long as a part of one still flips the answer, which the beam may have missed."""
        parts = dict.fromkeys(each - {edit} for each in flipping[:_BEAM] for edit in sorted(each) if len(each) > 1)
        smaller = self._ranked(list(parts), column)[1] if parts else []
        return self._pruned(smaller, column) if smaller else flipping


def _for_many_words(ranked: list[WordEdit]) -> list[WordEdit]:
    """Each word's best swap and its deletion, so that one word's swaps do not crowd out the other words."""
    best: dict[tuple[str, bool], WordEdit] = {}
    for old, new in ranked:
        best.setdefault((old, bool(new)), (old, new))
    return list(best.values())[:_STRONGEST]


def _varied(ranked: list[WordEdits]) -> list[WordEdits]:
    """Put first the best set for each choice of words to delete and to swap."""
    shapes = pd.Series([frozenset((old, bool(new)) for old, new in edits) for edits in ranked], dtype=object)
    return [ranked[at] for at in np.argsort(shapes.duplicated().to_numpy(), kind="stable")]
