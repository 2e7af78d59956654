"""Finding the phrases of `words.toml` in a header or a cell."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from safecity.reports.spelling import plain

_PUNCTUATION = re.compile(r"[_!\"$-/:-@\[-`{-~¿¡’«»“”–—،؛؟।]")
_JOINTS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z]{3})(?=[\d#])")
_ARABIC_WORD = re.compile("(?<![ء-ي])(?=[ء-ي])")
_ARABIC_ARTICLE = "(?:[وب]?ال|لل|و)?"


@lru_cache(maxsize=8192)
def words_of(label: str) -> str:
    """Return a header or a tag as plain words, with one space between them.

    >>> words_of("_Incident_dateTime (UTC)?")
    'incident date time utc'
    """
    return " ".join(_PUNCTUATION.sub(" ", plain(_JOINTS.sub(" ", label))).split())


def says(meaning: str, label: str) -> bool:
    """Tell whether a label holds a phrase with this meaning.

    >>> says("place.asks", "¿Dónde pasó?"), says("place.asks", "Nowhere")
    (True, False)
    """
    return pattern(meaning).search(words_of(label)) is not None


def is_just(meaning: str, label: str) -> bool:
    """Tell whether a label is a phrase with this meaning, and nothing more."""
    return pattern(meaning).fullmatch(words_of(label)) is not None


def without(meaning: str, label: str) -> str:
    """Return a label's words, less the phrases with this meaning.

    >>> without("small", "Fecha del incidente")
    'fecha incidente'
    """
    return " ".join(pattern(meaning).sub("", words_of(label)).split())


@cache
def pattern(meaning: str) -> re.Pattern[str]:
    """Return what finds a meaning's phrases in `plain` text. A meaning that the table lacks is found nowhere."""
    entry = _table()
    for key in meaning.split("."):
        entry = entry.get(key, {})
    phrases = {phrase.strip() for phrases in entry.values() for phrase in phrases.split(",")}
    longest_first = sorted(phrases, key=lambda phrase: (-len(phrase), phrase))
    return re.compile(rf"(?<![^\s\d,])(?:{'|'.join(map(_expression, longest_first)) or '(?!)'})(?![^\s,.])")


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))


def _expression(phrase: str) -> str:
    words = r"\S*".join(_PUNCTUATION.sub(" ", plain(part)) for part in phrase.strip("^$").split("*"))
    words = _ARABIC_WORD.sub(_ARABIC_ARTICLE, words).replace("ة", "[ةه]").replace("ى", "[ىي]")
    return "^" * phrase.startswith("^") + words + "$" * phrase.endswith("$")
