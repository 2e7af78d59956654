"""Cutting stories into word pieces, and long ones into overlapping windows."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import regex
from tokenizers import Tokenizer

_LONE_SURROGATE = regex.compile(r"\p{Cs}")

Offsets = list[tuple[int, int]]
"""The characters that each word piece of a story stands for."""


class Widths(NamedTuple):
    """The sizes of windows, in word pieces."""

    whole: int
    """A story of up to this many is one window."""
    window: int
    overlap: int

    def slices(self, pieces: int) -> list[slice]:
        """Cover a story with the fewest equal windows that are narrow enough and overlap enough.

        >>> [(window.start, window.stop) for window in Widths(126, 64, 12).slices(130)]
        [(0, 52), (39, 91), (78, 130)]
        """
        if pieces <= self.whole:
            return [slice(0, pieces)]
        count = ceil((pieces - self.overlap) / (self.window - self.overlap))
        length = ceil((pieces - self.overlap) / count) + self.overlap
        starts = (number * (pieces - length) // (count - 1) for number in range(count))
        return [slice(start, start + length) for start in starts]


class Window(NamedTuple):
    """As much of one story as the network reads at once."""

    story: int
    offsets: Offsets
    """Of the whole story."""
    pieces: slice
    """Which of the story's pieces it holds."""
    ids: list[int]
    own: slice
    """Where those stand among `ids`, between the markers that open and close every window."""


class Cutter:
    """Cuts stories into windows. `filler` is read for a blank story, by a network that has no markers."""

    def __init__(self, tokenizer: Tokenizer, widths: Widths, *, apostrophe: str = "’", filler: int = 0) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        marked = tokenizer.encode("a")
        first = marked.sequence_ids.index(0)
        self.opening = marked.ids[:first]
        self.closing = marked.ids[first + marked.sequence_ids.count(0) :]
        # A story that holds "[SEP]" means those characters, not the marker.
        tokenizer.encode_special_tokens = True
        self.tokenizer = tokenizer
        self._widths = widths
        self._apostrophe = apostrophe
        self._filler = filler

    def cut(self, texts: Sequence[str], widths: Widths | None = None) -> list[Window]:
        """Give every story's windows in order, at least one each."""
        # Both replacements keep every offset.
        plain = [_LONE_SURROGATE.sub(" ", text).replace("’", self._apostrophe) for text in texts]
        windows = []
        for story, encoding in enumerate(self.tokenizer.encode_batch(plain, add_special_tokens=False)):
            ids, offsets = encoding.ids, encoding.offsets
            for part in (widths or self._widths).slices(len(ids)):
                marked = [*self.opening, *ids[part], *self.closing] or [self._filler]
                own = slice(len(self.opening), len(self.opening) + part.stop - part.start)
                windows.append(Window(story, offsets, part, marked, own))
        return windows
