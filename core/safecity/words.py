"""What counts as a word, for explanations, vocabularies and search alike."""

import unicodedata
from typing import NamedTuple

import regex

# Marks and joiners belong to their letter, which keeps Devanagari whole; an inner apostrophe keeps "didn't" whole.
# Chinese has no spaces, so each character stands alone.
_WORD = regex.compile(
    r"\p{Han}|[[\p{L}\p{N}]--\u0640][[\p{L}\p{M}\p{N}\u200c\u200d]--\p{Han}]*(?:['’]\p{L}+)*", regex.V1
)
# Arabic is written with or without its short vowels, its stretching stroke and the marks on its alef.
_PLAIN = str.maketrans("’أإآٱ", "'اااا", "".join(map(chr, [*range(0x64B, 0x653), 0x640, 0x670, 0x200C, 0x200D])))
_ATTACHED = regex.compile(r"^(?:[وف]?(?:[بك]?ال|لل)(?=...)|[cdjlmnst]'|qu')")


class Word(NamedTuple):
    """A word, and where it stands in its text."""

    key: str
    """Lower case, and in one spelling of what can be typed in several ways."""
    start: int
    end: int


def _key(word: str) -> str:
    return word.lower() if word.isascii() else unicodedata.normalize("NFC", word.lower()).translate(_PLAIN)


def find_words(text: str) -> list[Word]:
    """Find a text's words, with their places."""
    return [Word(_key(match[0]), *match.span()) for match in _WORD.finditer(text)]


def word_keys(text: str) -> list[str]:
    """List a text's words in lower case.

    >>> word_keys("He didn’t stop. He STARED!")
    ['he', "didn't", 'stop', 'he', 'stared']
    """
    return _WORD.findall(_key(text))


def bare(key: str) -> str:
    """Take from a word the article or pronoun that Arabic and French attach to its front.

    >>> [bare(key) for key in ("بالمترو", "l'arrêt", "metro")]
    ['مترو', 'arrêt', 'metro']
    """
    return _ATTACHED.sub("", key)
