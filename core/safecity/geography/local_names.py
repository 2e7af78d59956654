"""Places' names in the reader's language. Their English is the name that is stored and exported."""

from collections.abc import Mapping

from safecity.messages import ENGLISH, Message, Name, without_controls


def town_name(name: str) -> Message:
    """Name a city or town. Its English is the name as given."""
    return Name(lambda language: name)


def map_name(name: str, by_language: Mapping[str, str]) -> Message:
    """Name something that a street pack has, with its names by language.

    >>> from safecity.messages import Language
    >>> [Language(code)(map_name("Rocher", {"es": "Roca", "en": "Rock"})) for code in ("en", "es-MX", "hi")]
    ['Rocher', 'Roca', 'Rocher']
    """
    return Name(lambda language: name if language.code == "en" else by_language.get(language.locale.language, name))


def as_name(words: Message) -> Message:
    """Make a name of some words, such as "Near Amber Station"."""
    return Name(lambda language: without_controls(words) if language.code == ENGLISH.code else language(words))


def with_note(name: str, note: str) -> Message:
    """Put after a name, in brackets, what tells it from another."""
    return Name(lambda language: f"{language(name)} ({language(note)})")


def town_and_country(full_name: str) -> Message:
    """Name a town with its country, from `Town.full_name`."""
    return Name(lambda language: full_name)
