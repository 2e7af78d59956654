"""Turning stories into the numbers that the paper's networks read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from safecity.models.paper.design import VOCABULARY_SIZE

PADDING = 0
UNKNOWN = 1
FIRST_ENTRY = 2
LONGEST_SPELLING = 20
"""A word's further letters are not spelt out, so that one pasted link cannot widen a whole batch."""
POSITIONS_AT_ONCE = 4096

Story = Sequence[str]
"""Its words, as `safecity.words` cuts them."""


class Batch(NamedTuple):
    """Each distinct word stands once, so the character CNN reads it once. Word 0 is the padding."""

    words: Tensor
    spellings: Tensor
    """distinct words x letters."""
    positions: Tensor
    """stories x positions: which of the distinct words stands there."""
    lengths: Tensor


class Vocabulary:
    """The numbers of the words and characters that a network knows."""

    def __init__(self, words: list[str], characters: list[str]) -> None:
        self.words = {word: number for number, word in enumerate(words, FIRST_ENTRY)}
        self.characters = {character: number for number, character in enumerate(characters, FIRST_ENTRY)}

    @classmethod
    def from_stories(cls, stories: Sequence[Story], min_stories: int) -> "Vocabulary":
        """Keep what stands in `min_stories` different stories. Copies of a story count once."""
        different = {"".join(filter(str.isalnum, "".join(story))): story for story in stories}.values()

        def common(entries: Iterable[Iterable[str]]) -> list[str]:
            counts = Counter(entry for story in entries for entry in sorted(set(story)))
            # Sorted, because the order of first appearance would spell out the stories.
            ranked = sorted(counts, key=lambda entry: (-counts[entry], entry))[:VOCABULARY_SIZE]
            return [entry for entry in ranked if counts[entry] >= min_stories]

        return cls(common(different), common("".join(story) for story in different))

    def batch(self, stories: Sequence[Story]) -> Batch:
        """Turn stories into padded numbers."""
        distinct = {"": PADDING}
        positions = [[distinct.setdefault(word, len(distinct)) for word in story] for story in stories]
        return Batch(
            words=torch.tensor([self.words.get(word, UNKNOWN) if word else PADDING for word in distinct]),
            spellings=_padded(
                [[self.characters.get(letter, UNKNOWN) for letter in word[:LONGEST_SPELLING]] for word in distinct]
            ),
            positions=_padded(positions),
            # A blank story is read as one position of padding.
            lengths=torch.tensor([max(len(story), 1) for story in stories]),
        )


def _padded(rows: list[list[int]]) -> Tensor:
    width = max(1, *map(len, rows))
    return torch.tensor([row + [PADDING] * (width - len(row)) for row in rows])


def similar_lengths(stories: Sequence[Story], rows: Iterable[int]) -> Iterator[list[int]]:
    """Group rows so that little padding is computed, and one long story does not widen many short ones."""
    group: list[int] = []
    for row in sorted(rows, key=lambda row: len(stories[row])):
        if group and (len(group) + 1) * max(len(stories[row]), 1) > POSITIONS_AT_ONCE:
            yield group
            group = []
        group.append(row)
    if group:
        yield group
