"""Text without case and accents, so that different spellings of one word compare as equal."""

import re
import unicodedata

_MARKS = re.compile("[\u0300-\u036f\u093c\u0640\u064b-\u065f\u061c\u200c-\u200f\u202a-\u202e]")
"""Accents, the Devanagari nukta, Arabic vowels and marks of direction, which writers put in or leave out."""


def plain(text: str) -> str:
    """Return text in lower case and without accents.

    >>> plain("¿Dónde PASÓ?")
    '¿donde paso?'
    """
    if text.isascii():
        return text.lower()
    return _MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
