"""Reading a language from a gettext catalogue."""

from gettext import c2py

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.catalog import Message as Entry
from babel.messages.pofile import PoFileError, read_po

from safecity.errors import SafeCityError
from safecity.messages import PLACEHOLDER, Key, Language, msg, without_controls

MAX_BYTES = 3_000_000


def locale_of(code: str) -> Locale:
    """Look a language up by its code. Raises `SafeCityError` if there is none."""
    try:
        return Locale.parse(code.strip().replace("-", "_"))
    except (UnknownLocaleError, ValueError) as error:
        raise SafeCityError(
            msg("'{code}' is no language's code, such as sw for Swahili or mr for Marathi.", code=code)
        ) from error


def read_catalogue(content: bytes) -> Catalog:
    """Read a .po file. Raises `SafeCityError` if it is none."""
    if len(content) > MAX_BYTES:
        raise SafeCityError(msg("A language's file can have at most {size} MB.", size=MAX_BYTES // 1_000_000))
    try:
        return read_po(content.decode("utf-8-sig").splitlines(), abort_invalid=True)
    except (PoFileError, ValueError, LookupError) as error:
        raise SafeCityError(
            msg("That is not a .po file in UTF-8. Start from the empty one, and save it as it is.")
        ) from error


def key_of(entry: Entry) -> Key:
    """Give the key under which a language holds an entry."""
    return entry.context or "", english_forms(entry)[0]


def english_forms(entry: Entry) -> tuple[str, ...]:
    """Give an entry's English: one wording, or the singular and the plural."""
    return (entry.id,) if isinstance(entry.id, str) else tuple(entry.id)


def translated_forms(entry: Entry) -> tuple[str, ...]:
    """Give an entry's translation: one wording, or one for each plural form. Those not given are blank."""
    return (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or ("",))


def broken_placeholders(entry: Entry) -> list[str]:
    """Name the placeholders that an entry's translation has lost or made up."""
    english = {name for form in english_forms(entry) for name in PLACEHOLDER.findall(form)}
    # Some languages say "one report" or "two reports" without the number.
    needed = english - {"count"} if entry.pluralizable else english
    given = [set(PLACEHOLDER.findall(form)) for form in translated_forms(entry) if form]
    return sorted({name for names in given for name in (needed - names) | (names - english)})


def language_of(*catalogues: Catalog) -> Language:
    """Make a language of catalogues, each laid over those before it. An unfinished or broken entry is left out.

    Raises `SafeCityError` unless the last one names its language.
    """
    last = catalogues[-1]
    translations = {
        key_of(entry): tuple(map(without_controls, translated_forms(entry)))
        for catalogue in catalogues
        for entry in catalogue
        if entry.id and all(translated_forms(entry)) and not entry.fuzzy and not broken_placeholders(entry)
    }
    code = str(locale_of(last.locale_identifier or "")).replace("_", "-")
    by_a_model = any("model-translated" in each.last_translator for each in catalogues)
    try:
        return Language(code, translations, c2py(last.plural_expr), by_a_model)
    except ValueError as error:
        raise SafeCityError(msg("That file's rule for plurals cannot be read.")) from error
