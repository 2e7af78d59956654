"""The languages on this computer, and which of them the app starts in."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from babel.localedata import locale_identifiers
from babel.messages import Catalog

from safecity.errors import SafeCityError
from safecity.messages import ENGLISH, Language
from safecity.paths import asset, atomic_write, home, private_folder
from safecity.phrases import opening
from safecity.translations.catalogues import code_of, empty_like, language_of, locale_of, read_catalogue

WHOLE_APP = ("en", "ar", "es", "fr", "hi")
"""The other catalogues in `assets/locales` hold the brief alone."""


def own_file(code: str) -> Path:
    """Give where a language that she has added or mended is kept."""
    return home() / "languages" / f"{code}.po"


def shipped_codes() -> list[str]:
    """List the languages that come with the program, English first."""
    return ["en", *sorted(file.stem for file in asset("locales").glob("*.po"))]


def shipped(code: str) -> bytes:
    """Give the catalogue that comes with the program; nothing if there is none."""
    return _content(asset(f"locales/{code}.po"))


class Languages:
    """The shipped languages with her own changes over them. If `shared`, a change is held here, and not written."""

    def __init__(self, *, shared: bool = False) -> None:
        self._shared = shared
        self._held: dict[Path, bytes] = {}

    def own(self, code: str) -> bytes:
        """Give her changes to a language as a .po file; nothing if she has none."""
        return self._read(own_file(code))

    def own_codes(self) -> list[str]:
        """List the languages that she has added or mended."""
        files = {*own_file("any").parent.glob("*.po"), *self._held}
        return sorted(file.stem for file in files if not file.name.startswith(".") and self._read(file))

    def app_codes(self) -> list[str]:
        """List the languages that the app can be shown in, English first."""
        return list(dict.fromkeys([*WHOLE_APP, *self.own_codes()]))

    def brief_codes(self) -> list[str]:
        """List the languages that a brief can be printed in, English first."""
        return list(dict.fromkeys([*shipped_codes(), *self.own_codes()]))

    def language(self, code: str, under_hers: bytes = b"") -> Language:
        """Give a language; English if there is none. `under_hers` is a .po file to lay between the two."""
        return _layered(shipped(code), under_hers, self.own(code))

    def save(self, code: str, changes: bytes) -> None:
        """Replace her changes to a language, or with nothing remove them. `take_back` brings back those before."""
        if changes != (before := self.own(code)):
            self._write(_earlier_file(code), before)
            self._write(own_file(code), changes)

    def can_take_back(self, code: str) -> bool:
        """Tell whether her changes to a language were ever other than they are."""
        return _earlier_file(code) in self._held or (not self._shared and _earlier_file(code).is_file())

    def take_back(self, code: str) -> None:
        """Undo the last loading or removal. Done twice, it changes nothing."""
        self.save(code, self._read(_earlier_file(code)))

    def _read(self, file: Path) -> bytes:
        return self._held[file] if file in self._held else _content(file)

    def _write(self, file: Path, content: bytes) -> None:
        if self._shared:
            self._held[file] = content
            return
        with atomic_write(private_folder(file.parent.name) / file.name) as scratch:
            scratch.write_bytes(content)


def language(code: str) -> Language:
    """Give a language, with her own translations over the shipped ones; English if there is no such language."""
    return Languages().language(code)


def readable(*contents: bytes) -> list[Catalog]:
    """Read some .po files, but for empty or damaged ones, which must not shut her out of the app. Change none."""
    return [catalogue for content in contents if content and (catalogue := _catalogue(content)) is not None]


@lru_cache(16)
def _catalogue(content: bytes) -> Catalog | None:
    with suppress(SafeCityError):
        catalogue = read_catalogue(content)
        language_of(empty_like(code_of(catalogue), catalogue))  # raises for a bad code or rule for plurals
        return catalogue
    return None


@lru_cache(32)
def _layered(*contents: bytes) -> Language:
    return language_of(*catalogues) if (catalogues := readable(*contents)) else ENGLISH


def _content(file: Path) -> bytes:
    return file.read_bytes() if file.is_file() else b""


def _earlier_file(code: str) -> Path:
    return own_file(code).with_name(f".{code}-before.po")


def every_language(reader: Language) -> dict[str, str]:
    """Name, in the reader's language and in order, each language but English whose numbers and dates Babel knows.

    >>> every_language(Language("es"))["sw"]
    'Suajili'
    """
    names = dict(ENGLISH.locale.languages) | dict(reader.locale.languages)
    codes = [code for code in locale_identifiers() if code in names and "_" not in code and code != "en"]
    return {code: opening(names[code]) for code in sorted(codes, key=lambda code: names[code].casefold())}


def own_name(code: str) -> str:
    """Name a language as its speakers do.

    >>> own_name("es"), own_name("hi")
    ('Español', 'हिन्दी')
    """
    with suppress(SafeCityError):
        code = locale_of(code).display_name or code
    return code[:1].upper() + code[1:]


def starting_code(wanted: Iterable[str], *, remembered: bool = True) -> str:
    """Choose the app's language: the one that she last chose, else the first that a browser or a system wants.

    >>> starting_code(["mr-IN", "hi-IN", "en"], remembered=False), starting_code(["ja"], remembered=False)
    ('hi', 'en')
    """
    chosen = []
    with suppress(OSError, ValueError):
        chosen = [(home() / "language").read_text("utf-8")] if remembered else []
    tags = [each.strip().replace("_", "-") for each in (*chosen, *wanted)]
    offered = Languages().app_codes()
    return next((code for tag in tags for code in (tag, tag.partition("-")[0]) if code in offered), "en")


def remember(code: str) -> None:
    """Have the app start in this language from now on."""
    with atomic_write(private_folder() / "language") as scratch:
        scratch.write_text(code, "utf-8")
