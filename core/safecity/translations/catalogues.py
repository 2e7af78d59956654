"""Reading and writing gettext catalogues, and making a language of them."""

import re
from collections.abc import Sequence
from gettext import c2py
from io import BytesIO

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.catalog import Message as PoEntry
from babel.messages.pofile import PoFileError, read_po, write_po

from safecity.errors import SafeCityError
from safecity.messages import PLACEHOLDER, Key, Language, msg, without_controls

MAX_BYTES = 3_000_000
BY_A_MODEL = "model-translated"
"""A catalogue has this as its last translator until a speaker has checked it."""
_CHANGING_HEADERS = re.compile(rb'^"(POT-Creation-Date|PO-Revision-Date|Generated-By):.*\n', re.MULTILINE)
_IN_BRACKETS = re.compile(r"\{[^{}]*\}|\{[^{}\s]*|[^{}\s]*\}")


def locale_of(code: str) -> Locale:
    """Look a language up by its code. Raises `SafeCityError` if there is none."""
    try:
        return Locale.parse(code.strip().replace("-", "_"))
    except (UnknownLocaleError, ValueError) as error:
        raise SafeCityError(
            msg("'{code}' is no language's code, such as sw for Swahili or mr for Marathi.", code=code)
        ) from error


def usual_code(code: str) -> str:
    """Spell a language's code as HTML does. Raises `SafeCityError` if it is none.

    >>> usual_code("PT_br")
    'pt-BR'
    """
    return str(locale_of(code)).replace("_", "-")


def code_of(catalogue: Catalog) -> str:
    """Give the code of a catalogue's language. Raises `SafeCityError` unless it names one."""
    return usual_code(catalogue.locale_identifier or "")


def is_by_a_model(catalogue: Catalog) -> bool:
    """Tell whether a catalogue names a model as its translator."""
    return BY_A_MODEL in catalogue.last_translator


def empty_like(code: str, *others: Catalog) -> Catalog:
    """Begin a language's catalogue, with the rule for plurals of the first of some `others`, or else Babel's."""
    empty = Catalog(locale_of(code), project="SafeCity Explorer", header_comment="", fuzzy=False)
    empty.last_translator = empty.language_team = empty.msgid_bugs_address = "none"
    empty.mime_headers = [("Plural-Forms", each.plural_forms) for each in others[:1]]
    return empty


def write_catalogue(catalogue: Catalog) -> bytes:
    """Write a .po file that changes only when its messages do."""
    content = BytesIO()
    write_po(content, catalogue, width=120, no_location=True)
    return _CHANGING_HEADERS.sub(b"", content.getvalue())


def read_catalogue(content: bytes) -> Catalog:
    """Read a .po file. Raises `SafeCityError` if it is none."""
    if len(content) > MAX_BYTES:
        raise SafeCityError(msg("A language's file can have at most {size} MB.", size=MAX_BYTES // 1_000_000))
    try:
        return read_po(content.decode("utf-8-sig").split("\n"), abort_invalid=True)
    except (PoFileError, ValueError, LookupError) as error:
        raise SafeCityError(msg("That is not a .po file in UTF-8.")) from error


def key_of(entry: PoEntry) -> Key:
    """Give the key under which a language holds an entry."""
    return entry.context or "", english_variants(entry)[0]


def english_variants(entry: PoEntry) -> tuple[str, ...]:
    """Give an entry's English: one wording, or the singular and the plural."""
    return (entry.id,) if isinstance(entry.id, str) else tuple(entry.id)


def translated_variants(entry: PoEntry) -> tuple[str, ...]:
    """Give an entry's translation: one wording, or one for each plural variant. Those not given are blank."""
    return (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or ("",))


def variants_in(catalogues: Sequence[Catalog], entry: PoEntry, plurals: int) -> tuple[str, ...]:
    """Give each variant of a message as the last catalogue that has it does, in a language with so many `plurals`."""
    variants = [""] * (plurals if entry.pluralizable else 1)
    for catalogue in catalogues:
        found = catalogue.get(english_variants(entry)[0], entry.context)
        if found and not found.fuzzy and len(given := translated_variants(found)) == len(variants):
            variants = [new or old for old, new in zip(variants, given, strict=True)]
    return tuple(variants)


def broken_placeholders(entry: PoEntry) -> list[str]:
    """Name the placeholders that an entry's translation has lost, made up or mistyped."""
    english = {name for variant in english_variants(entry) for name in PLACEHOLDER.findall(variant)}
    # Some languages say "one report" or "two reports" without the number.
    needed = english - {"count"} if entry.pluralizable else english
    broken = set[str]()
    for variant in filter(None, translated_variants(entry)):
        names = set(PLACEHOLDER.findall(variant))
        mistyped = _mistyped(variant) - _mistyped(english_variants(entry)[-1])
        broken |= (needed - names) | (names - english) | mistyped
    return sorted(broken)


def _mistyped(wording: str) -> set[str]:
    """Give what stands at each curly bracket that is no part of a placeholder."""
    return {each.strip("{} ") for each in _IN_BRACKETS.findall(PLACEHOLDER.sub("", wording))}


def language_of(*catalogues: Catalog) -> Language:
    """Make a language of catalogues, each laid over those before it. An unfinished or broken entry stays in English.

    Raises `SafeCityError` unless the last one names its language.
    """
    last = catalogues[-1]
    translations = {}
    for key, entry in {key_of(each): each for catalogue in catalogues for each in catalogue if each.id}.items():
        variants = variants_in(catalogues, entry, last.num_plurals)
        if all(variants) and not broken_placeholders(PoEntry(entry.id, variants)):
            translations[key] = tuple(map(without_controls, variants))
    try:
        return Language(code_of(last), translations, c2py(last.plural_expr), any(map(is_by_a_model, catalogues)))
    except ValueError as error:
        raise SafeCityError(msg("That file's rule for plurals cannot be read.")) from error
