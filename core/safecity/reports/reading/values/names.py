"""Telling a name from a sentence, so that no survivor's words become a place and no place becomes a story."""

import re

from safecity.reports.reading.lexicon.matching import is_just, says
from safecity.reports.reading.values.cells import has_letters, says_nothing, yes_or_no
from safecity.reports.reading.values.points import is_geometry, is_link, read_point

_CAPITALISED = 0.6
"""The share of a name's words that start with a capital. "Institute of Technology" has small words too."""
_NO_WORD = re.compile(r"[<>{}\[\]=/*_\d]")
_FEWEST_WORDS_IN_SENTENCE = 4
_MOST_WORDS_IN_NAME = 14
"""Between two commas, since a whole address can be long."""


def written_name(cell: str) -> str:
    """Return a cell of a column of names, or "" where it says nothing or holds a point."""
    return "" if says_nothing(cell) or is_geometry(cell) or read_point(cell) else cell


def usable_name(name: str) -> str:
    """Return a name as it is shown, or "" for a sentence, a link or a word for "unknown"."""
    is_none = is_sentence(name) or is_link(name) or is_just("unknown", name)
    return "" if is_none else re.sub(r"(?<=\S)\|(?=\S)", ", ", name)


def is_name(cell: str) -> bool:
    """Tell whether a cell could name a place or a tag."""
    return (
        has_letters(cell) and not (is_geometry(cell) or is_link(cell) or read_point(cell)) and yes_or_no(cell) is None
    )


def is_capitalised(cell: str) -> bool:
    """Tell whether a cell is written like the name of a place or an institution."""
    words = cell.split()
    return not cell.isupper() and sum(word[0].isupper() for word in words) >= _CAPITALISED * len(words)


def is_sentence(cell: str) -> bool:
    """Tell whether a cell tells something, and does more than name a place.

    >>> is_sentence("The guards laughed when I complained"), is_sentence("near gate 2 of the old bus depot")
    (True, False)
    """
    words = " ".join(word for word in cell.split() if not _NO_WORD.search(word))
    if len(words.split()) < _FEWEST_WORDS_IN_SENTENCE or is_capitalised(words):
        return False
    return says("sentence", words) or any(len(part.split()) > _MOST_WORDS_IN_NAME for part in re.split("[,،]", words))
