"""The languages on this computer, and which of them the app starts in."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from safecity.errors import SafeCityError
from safecity.messages import ENGLISH, Language
from safecity.paths import asset, atomic_write, home, private_folder
from safecity.translations.catalogues import language_of, locale_of, read_catalogue

WHOLE_APP = ("en", "ar", "es", "fr", "hi")
"""The other catalogues in `assets/locales` hold the brief alone."""


def own_file(code: str) -> Path:
    """Give where a language that she has added or mended is kept."""
    return home() / "languages" / f"{code}.po"


def own_codes() -> list[str]:
    """List the languages that she has added or mended."""
    return sorted(file.stem for file in own_file("any").parent.glob("[!.]*.po"))


def app_codes() -> list[str]:
    """List the languages that the app can be shown in, English first."""
    return list(dict.fromkeys([*WHOLE_APP, *own_codes()]))


def language(code: str) -> Language:
    """Give a language, with her own translations over the shipped ones; English if there is no such language."""
    files = [file for file in (asset(f"locales/{code}.po"), own_file(code)) if file.is_file()]
    return _read(tuple((file, file.stat().st_mtime_ns) for file in files))


@lru_cache(16)
def _read(files: tuple[tuple[Path, int], ...]) -> Language:
    """A damaged file of hers must not shut her out of the app."""
    try:
        return language_of(*(read_catalogue(file.read_bytes()) for file, _ in files)) if files else ENGLISH
    except SafeCityError:
        return _read(files[:-1])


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
    offered = app_codes()
    return next((code for tag in tags for code in (tag, tag.partition("-")[0]) if code in offered), "en")


def remember(code: str) -> None:
    """Have the app start in this language from now on."""
    with atomic_write(private_folder() / "language") as scratch:
        scratch.write_text(code, "utf-8")
