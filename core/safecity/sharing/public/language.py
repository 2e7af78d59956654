"""The language that a brief is printed in, from a gettext catalogue."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.dates import format_date, format_skeleton, get_day_names
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po
from babel.numbers import format_decimal, format_percent

from safecity.errors import SafeCityError
from safecity.paths import asset
from safecity.phrases import isolated, listed

MAX_CATALOGUE_BYTES = 500_000
_BLANK = re.compile(r"\{(\w+)\}")
_CONTROLS = re.compile("[\\x00-\\x08\\x0b-\\x1f\\u202a-\\u202e\\u2066-\\u2069\\ufffe\\uffff]")
_ENGLISH = Locale("en", "GB")


@dataclass(frozen=True, eq=False)
class Language:
    """Translates messages and fills in their {blanks}. A message that the catalogue lacks stays in English."""

    locale: Locale = _ENGLISH
    catalogue: NullTranslations = field(default_factory=NullTranslations)

    def __call__(self, message: str, **values: object) -> str:
        """Translate a message."""
        return _filled(message and self.catalogue.gettext(message), values)

    def ngettext(self, one: str, several: str, count: int) -> str:
        """Translate a message about a `{count}`, in the plural form that this language has for it."""
        return _filled(self.catalogue.ngettext(one, several, count), {"count": self.number(count)})

    @property
    def code(self) -> str:
        """As HTML names a language."""
        return "en" if self.locale == _ENGLISH else str(self.locale).replace("_", "-")

    @property
    def name(self) -> str:
        """In English."""
        return "English" if self.locale == _ENGLISH else self.locale.english_name or self.code

    @property
    def direction(self) -> str:
        """Either "ltr" or "rtl"."""
        return self.locale.text_direction

    @property
    def is_model_translated(self) -> bool:
        """Whether its catalogue names a model as the translator."""
        return "model-translated" in self.catalogue.info().get("last-translator", "")

    def number(self, count: int) -> str:
        """Write a whole number."""
        return format_decimal(count, locale=self.locale)

    def percent(self, share: float) -> str:
        """Write a share in whole per cent."""
        return format_percent(share, locale=self.locale)

    def day(self, day: date) -> str:
        """Write a date in full."""
        return format_date(day, "long", self.locale)

    def month(self, day: date) -> str:
        """Write a month with its year."""
        return format_skeleton("yMMMM", day, locale=self.locale)

    def weekday(self, number: int, *, short: bool = False) -> str:
        """Name a day of the week; Monday is 0."""
        return str(get_day_names("abbreviated" if short else "wide", "stand-alone", self.locale)[number])

    def listed(self, items: Sequence[str], *, either: bool = False) -> str:
        """Join items with this language's "and", or its "or"."""
        return format_list(items, "or" if either else "standard", self.locale)

    def line(self, words: str) -> str:
        """Fix the direction of one line of a picture. A fence round a name may have been cut with the line."""
        return (
            f"\N{RIGHT-TO-LEFT ISOLATE}{_unfenced(words)}\N{POP DIRECTIONAL ISOLATE}"
            if self.direction == "rtl"
            else words
        )

    def own(self, name: str) -> str:
        """Fence in a name that may run the other way than the sentence round it."""
        name = without_controls(name)
        return (
            f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if self.direction == "rtl" else isolated(name)
        )


ENGLISH = Language()


def _unfenced(words: str) -> str:
    is_whole = words.count("\N{FIRST STRONG ISOLATE}") == words.count("\N{POP DIRECTIONAL ISOLATE}")
    return words if is_whole else without_controls(words)


def without_controls(words: str) -> str:
    """Take out the marks that would turn round the words after these, and those that no document can hold."""
    return _CONTROLS.sub("", words)


def _filled(message: str, values: dict[str, object]) -> str:
    """`str.format` would let a catalogue reach into the values."""
    return _BLANK.sub(lambda blank: str(values.get(blank[1], blank[0])), message)


def shipped_codes() -> list[str]:
    """List the languages that come with the program, English first."""
    return ["en", *sorted(file.stem for file in asset("locales").glob("*.po"))]


@cache
def shipped_language(code: str) -> Language:
    """Give a language that comes with the program."""
    return ENGLISH if code == "en" else read_catalogue(asset(f"locales/{code}.po").read_bytes())


def named_language(name: str) -> Language:
    """Give a shipped language by its code, or the one in a .po file. Raises `SafeCityError` for anything else."""
    if name in shipped_codes():
        return shipped_language(name)
    if not Path(name).is_file():
        codes = listed(shipped_codes(), either=True)
        raise SafeCityError(f"--language takes {codes}, or a file of your own that `safecity brief-language` began.")
    with Path(name).open("rb") as file:
        return read_catalogue(file.read(MAX_CATALOGUE_BYTES + 1))


def locale_of(code: str) -> Locale:
    """Look a language up by its code. Raises `SafeCityError` if there is none."""
    try:
        return Locale.parse(code.strip().replace("-", "_"))
    except (UnknownLocaleError, ValueError) as error:
        raise SafeCityError(f"'{code}' is no language's code, such as sw for Swahili or mr for Marathi.") from error


def read_catalogue(content: bytes) -> Language:
    """Read a .po file. Raises `SafeCityError` unless it names its language and keeps every message's blanks."""
    if len(content) > MAX_CATALOGUE_BYTES:
        raise SafeCityError(f"A language's file can have at most {MAX_CATALOGUE_BYTES // 1000} kB.")
    try:
        catalogue = read_po(content.decode("utf-8-sig").splitlines(), abort_invalid=True)
        compiled = BytesIO()
        write_mo(compiled, catalogue)
        translations = GNUTranslations(BytesIO(compiled.getvalue()))
    except (PoFileError, ValueError, LookupError) as error:
        raise SafeCityError(
            "That is not a .po file in UTF-8. Start from the empty one, and save it as it is."
        ) from error
    for message in filter(lambda each: each.id, catalogue):
        source, texts = (message.id[1], message.string) if message.pluralizable else (message.id, [message.string])
        blanks = set(_BLANK.findall(str(source)))
        # Some languages say "one report" or "two reports" without the number.
        needed = set() if message.pluralizable else blanks
        if any(text and not needed <= set(_BLANK.findall(str(text))) <= blanks for text in texts or ()):
            raise SafeCityError(f"The translation of “{source}” must keep the words in curly brackets as they are.")
    return Language(locale_of(catalogue.locale_identifier or ""), translations)
