"""Places' names in the reader's language. Their English is the name that is stored and exported."""

import re
from collections.abc import Mapping

from safecity.geography.town_translations import translated
from safecity.messages import Language, Message, Name, without_controls

_LATIN = re.compile("[A-Za-z]")


def town_name(name: str, point: tuple[float, float] | None = None) -> Message:
    """Name a city or town, whose country may follow a comma. Its `point` in the gazetteer tells it from namesakes.

    A name that is not known, or is not in Latin letters, is said as it is given.
    """
    is_latin = bool(_LATIN.search(name))
    return Name(lambda language: translated(name, language.code, point) if is_latin and language.code != "en" else name)


def is_legible(name: str, language: Language) -> bool:
    """Tell whether a name comes out in a language's own letters.

    >>> [is_legible("Harbourton", Language(code)) for code in ("fr", "ar")]
    [True, False]
    """
    return bool(_LATIN.search(language.locale.display_name or "")) or not _LATIN.search(language(name))


def map_name(name: str, by_language: Mapping[str, str]) -> Message:
    """Name something that a street pack has, with its names by language.

    >>> from safecity.messages import Language
    >>> [Language(code)(map_name("Rocher", {"es": "Roca", "en": "Rock"})) for code in ("en", "es-MX", "hi")]
    ['Rocher', 'Roca', 'Rocher']
    """
    return Name(lambda language: name if language.code == "en" else by_language.get(language.locale.language, name))


def as_name(words: Message) -> Message:
    """Make a name of some words, such as "Near Amber Station"."""
    return Name(lambda language: without_controls(words) if language.code == "en" else language(words))


def with_note(name: str, note: str) -> Message:
    """Put after a name, in brackets, what tells it from another."""
    return Name(lambda language: f"{language(name)} ({language(note)})")
