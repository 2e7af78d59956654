"""Cutting stories into word pieces, and long ones into overlapping windows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil

import numpy as np
import regex
from numpy.typing import NDArray
from tokenizers import Tokenizer

WHOLE = 126
"""A story of up to this many word pieces is one window."""
WINDOW, OVERLAP = 64, 12
"""In word pieces, for longer stories. In a wider window, the mean over pieces drowns one sentence among many."""

Ids = NDArray[np.int64]
"""A batch of equally long windows: windows x pieces."""

_LONE_SURROGATE = regex.compile(r"\p{Cs}")


@dataclass(frozen=True)
class Window:
    """As much of one story as the network reads at once."""

    story: int
    start: int
    """Its first piece's position in the story."""
    ids: list[int]
    """The pieces, between the two markers that open and close every window."""

    @property
    def pieces(self) -> slice:
        return slice(self.start, self.start + len(self.ids) - 2)


def window_slices(pieces: int, width: int = WINDOW, overlap: int = OVERLAP) -> list[slice]:
    """Cover a story with the fewest equal windows of up to `width` pieces that overlap by at least `overlap`.

    >>> [(window.start, window.stop) for window in window_slices(130)]
    [(0, 52), (39, 91), (78, 130)]
    """
    if pieces <= WHOLE:
        return [slice(0, pieces)]
    count = ceil((pieces - overlap) / (width - overlap))
    length = ceil((pieces - overlap) / count) + overlap
    starts = (number * (pieces - length) // (count - 1) for number in range(count))
    return [slice(start, start + length) for start in starts]


class Cutter:
    """Cuts stories into windows of word pieces."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        self.opening, self.closing = tokenizer.encode("").ids
        # A story that holds "[SEP]" means those characters, not the marker.
        tokenizer.encode_special_tokens = True
        self.tokenizer = tokenizer

    def cut(
        self, texts: Sequence[str], width: int = WINDOW, overlap: int = OVERLAP
    ) -> tuple[list[Window], list[list[tuple[int, int]]]]:
        """Give every story's windows in order, at least one each, and the characters that each piece stands for."""
        # The base model met only straight apostrophes. Both replacements keep every offset.
        plain = [_LONE_SURROGATE.sub(" ", text).replace("’", "'") for text in texts]
        encodings = self.tokenizer.encode_batch(plain, add_special_tokens=False)
        windows = [
            Window(story, part.start, [self.opening, *ids[part], self.closing])
            for story, ids in enumerate(encoding.ids for encoding in encodings)
            for part in window_slices(len(ids), width, overlap)
        ]
        return windows, [encoding.offsets for encoding in encodings]


def by_length(windows: Sequence[Window], pieces: int = 256) -> Iterator[list[Window]]:
    """Make batches of one length each, so that none is padded, and small enough to stay in the processor's cache."""
    for length, group in groupby(sorted(windows, key=lambda window: len(window.ids)), lambda window: len(window.ids)):
        alike, size = list(group), max(pieces // length, 1)
        yield from (alike[first : first + size] for first in range(0, len(alike), size))
