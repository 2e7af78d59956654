"""Words for the user, which can be said in any language.

A `Message` is a string that holds its English, so commands, Python and stored files use it as it is. A page or a brief
hands it to a `Language`. Results and errors therefore carry no language, and two tabs in two languages share them.

>>> found = plural("{count} report is from {city}.", "{count} reports are from {city}.", 1311, city="Pune")
>>> found
'1,311 reports are from Pune.'
>>> spanish = Language("es", {("", "{count} report is from {city}."): ("Una de {city}.", "{count} de {city}.")})
>>> spanish(found)
'1.311 de Pune.'

Slicing, `+`, `join`, an f-string or a column of pandas' `str` type gives a plain string, which stays English.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, lru_cache
from numbers import Integral, Real
from typing import Any, Self

from babel import Locale
from babel.dates import format_date
from babel.numbers import format_decimal

PLACEHOLDER = re.compile(r"\{(\w+)\}")
Key = tuple[str, str]
"""A message's context, which is mostly blank, and its English. One with a plural goes by its singular."""
_CONTROLS = re.compile("[\\x00-\\x08\\x0b-\\x1f\\u202a-\\u202e\\u2066-\\u2069\\ufffe\\uffff]")
_decimal = lru_cache(4096)(format_decimal)


@dataclass(frozen=True, eq=False)
class Language:
    """Says messages. One that it has no translation for stays in English."""

    code: str = "en"
    """As HTML names a language, such as "hi" or "pt-BR"."""
    translations: Mapping[Key, tuple[str, ...]] = field(default_factory=dict, repr=False)
    """Each message's wording, or a wording for each plural form."""
    plural_form: Callable[[int], int] = lambda count: int(count != 1)
    is_model_translated: bool = False

    def __call__(self, words: str) -> str:
        """Say a message in this language. Any other text is someone's own, and comes back as it is."""
        return words.said_in(self) if isinstance(words, Message) else words

    @cached_property
    def locale(self) -> Locale:
        """How it writes numbers, dates and lists."""
        return Locale("en", "GB") if self.code == "en" else Locale.parse(self.code, sep="-")

    @property
    def direction(self) -> str:
        """Either "ltr" or "rtl"."""
        return self.locale.text_direction

    def value(self, value: object) -> str:
        """Write a value as it stands in a sentence: a message, a number, a date, or someone's own words."""
        if isinstance(value, Message):
            return self.fenced(value.said_in(self)) if isinstance(value, Name) else value.said_in(self)
        if isinstance(value, Real):
            return _decimal(int(value) if isinstance(value, Integral) else float(value), locale=self.locale)
        if isinstance(value, date):
            return format_date(value, "long", self.locale)
        return self.fenced(str(value))

    def fenced(self, name: str) -> str:
        """Fence in a name that could turn the words or numbers round it the wrong way."""
        name = without_controls(name)
        is_backwards = not name.isascii() and any(unicodedata.bidirectional(each) in ("R", "AL") for each in name)
        if is_backwards or (name and self.code != "en" and self.direction == "rtl"):
            return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
        return name


ENGLISH = Language()


class Message(str):
    """English words that know how to be said in another language. `msg`, `plural` and `phrases` make them."""

    said_in: Callable[[Language], str]

    def __new__(cls, said_in: Callable[[Language], str]) -> Self:
        made = super().__new__(cls, said_in(ENGLISH))
        made.said_in = said_in
        return made

    def __str__(self) -> str:
        """Give itself, so that `str(error)` can still be translated."""
        return self

    def __deepcopy__(self, _: object) -> "Message":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process gets the English."""
        return str, (str.__str__(self),)


class Name(Message):
    """A place's name, which differs by language. A sentence fences it in, as it does someone's own words."""


NOTHING = Message(lambda _: "")


def msg(english: str, /, **values: object) -> Message:
    """Make a message of a whole sentence or label, written out in place, with a value for each {name} in it."""
    return msg_as("", english, **values)


def msg_as(context: str, english: str, /, **values: object) -> Message:
    """Make a message whose English has several senses. The context tells translators which is meant."""
    key = context, english
    return Message(lambda language: _filled(language.translations.get(key, (english,))[0], values, language))


def plural(one: str, several: str, count: int, /, **values: object) -> Message:
    """Make a message about a {count}, which each language says in its own plural form for that number."""

    def said_in(language: Language) -> str:
        forms = language.translations.get(("", one))
        wording = (
            forms[min(language.plural_form(int(count)), len(forms) - 1)] if forms else (one, several)[int(count) != 1]
        )
        return _filled(wording, {"count": count, **values}, language)

    return Message(said_in)


def _filled(wording: str, values: Mapping[str, object], language: Language) -> str:
    """`str.format` would let a translation reach into the values."""
    return PLACEHOLDER.sub(lambda blank: language.value(values[blank[1]]) if blank[1] in values else blank[0], wording)


def without_controls(words: str) -> str:
    """Take out the marks that would turn round the words after these, and those that no document can hold."""
    return _CONTROLS.sub("", words)
