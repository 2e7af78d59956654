"""Where one language's patterns stand among the words of many stories."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from safecity.analysis.situations.tokens import COMMA, FULL_STOP, Ints, Tokens, ranges
from safecity.analysis.situations.word_lists import LONG_GAP, SituationRule, Slot, WordList, WordPattern


@dataclass(frozen=True, eq=False)
class Spans:
    """Runs of words, each from its start up to but not including its end."""

    starts: Ints
    ends: Ints

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, chosen: Ints | NDArray[np.bool_]) -> "Spans":
        return Spans(self.starts[chosen], self.ends[chosen])

    @cached_property
    def by_start(self) -> "Spans":
        """The same, in the order of their starts."""
        return self[np.argsort(self.starts, kind="stable")]

    @cached_property
    def by_end(self) -> "Spans":
        """The same, in the order of their ends."""
        return self[np.argsort(self.ends, kind="stable")]

    def overlap(self, others: "Spans") -> NDArray[np.bool_]:
        """Tell which share a word with any of the others."""
        furthest = np.concatenate([[0], np.maximum.accumulate(others.by_start.ends)])
        return furthest[np.searchsorted(others.by_start.starts, self.ends)] > self.starts


_NONE = Spans(np.zeros(0, int), np.zeros(0, int))


class Matcher:
    """One language's word list, laid over some stories."""

    def __init__(self, tokens: Tokens, words: WordList) -> None:
        self._tokens = tokens
        self._words = words
        self._filled = dict[Slot, Spans]()
        self._negations = self._slot(words.negations).by_start.starts
        self._doubts = self._slot(words.negations | words.suppositions).by_start.starts
        self._barriers = self._slot(words.negations | {FULL_STOP}).by_start.starts
        self._turns = self._slot(words.turns | {FULL_STOP, COMMA}).by_start.starts

    def find(self, rule: SituationRule, *, can_be_denied: bool, can_be_supposed: bool) -> Spans:
        """Find a situation's words, but for its exceptions and, if asked, those that are denied or only supposed."""
        found = _joined(map(self._pattern, rule.patterns))
        if len(found):
            found = found[~found.overlap(_joined(map(self._pattern, rule.exceptions)))]
        if len(found) and can_be_denied:
            found = found[~self._denied(found, self._doubts if can_be_supposed else self._negations)]
        return found

    def _denied(self, found: Spans, deniers: Ints) -> NDArray[np.bool_]:
        """Tell which finds have a negation within reach. One that holds its own, as "nobody helped" does, stands."""
        before, after = self._words.reach
        turns = np.concatenate([[-1], self._turns])  # every text ends in a full stop
        first = np.maximum(found.starts - before, turns[np.searchsorted(turns, found.starts, "right") - 1])
        last = np.minimum(found.ends + after, turns[np.searchsorted(turns, found.ends).clip(max=len(turns) - 1)])
        return _any_between(deniers, first, last) & ~_any_between(self._negations, found.starts, found.ends)

    def _slot(self, slot: Slot) -> Spans:
        if slot not in self._filled:
            numbers = [number for word in slot if "_" not in word for number in self._tokens.numbers(word)]
            positions = self._tokens.positions(numbers) if numbers else _NONE.starts
            phrases = (self._phrase(phrase.split("_")) for phrase in slot if "_" in phrase)
            self._filled[slot] = _joined([Spans(positions, positions + 1), *phrases])
        return self._filled[slot]

    def _phrase(self, words: list[str]) -> Spans:
        if not all(map(self._tokens.numbers, words)):
            return _NONE
        return self._pattern(WordPattern(tuple(frozenset([word]) for word in words), (0,) * (len(words) - 1)))

    def _pattern(self, pattern: WordPattern) -> Spans:
        """Find a pattern's spans, starting from its rarest slot so that a word like "the" costs nothing."""
        filled = [self._slot(slot) for slot in pattern.slots]
        rarest = min(range(len(filled)), key=lambda place: len(filled[place]))
        if not len(found := filled[rarest]):
            return _NONE
        for place in range(rarest + 1, len(filled)):
            gap = pattern.gaps[place - 1]
            following = filled[place].by_start
            own, other = _pairs(following.starts, found.ends, found.ends + gap)
            found = self._bridged(found[own], following[other], gap)
        for place in reversed(range(rarest)):
            gap = pattern.gaps[place]
            leading = filled[place].by_end
            own, other = _pairs(leading.ends, found.starts - gap, found.starts)
            found = self._bridged(leading[other], found[own], gap)
        return found

    def _bridged(self, left: Spans, right: Spans, gap: int) -> Spans:
        """Join pairs of spans that stand in one story; across a short gap, with no full stop or negation between."""
        holds = self._tokens.text_at[left.starts] == self._tokens.text_at[right.starts]
        if 0 < gap < LONG_GAP:
            holds &= ~_any_between(self._barriers, left.ends, right.starts)
        return Spans(left.starts[holds], right.ends[holds])


def _joined(several: Iterable[Spans]) -> Spans:
    some = [each for each in several if len(each)] or [_NONE]
    if len(some) == 1:
        return some[0]
    return Spans(np.concatenate([each.starts for each in some]), np.concatenate([each.ends for each in some]))


def _pairs(positions: Ints, lowest: Ints, highest: Ints) -> tuple[Ints, Ints]:
    """Pair the number of each range with the number of each of the sorted positions in it, both ends included."""
    firsts = np.searchsorted(positions, lowest)
    counts = np.searchsorted(positions, highest, "right") - firsts
    return np.repeat(np.arange(len(counts)), counts), ranges(firsts, counts)


def _any_between(positions: Ints, starts: Ints, ends: Ints) -> NDArray[np.bool_]:
    return np.searchsorted(positions, ends) > np.searchsorted(positions, starts)
