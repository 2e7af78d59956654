"""Adding or mending a language: the file that she starts from, and loading it when she has filled it in."""

from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.catalog import Message as PoEntry

from safecity.messages import ENGLISH, Key, Language, Message, msg
from safecity.phrases import percent, shortened
from safecity.reports.reading.formats.opening import open_sheets
from safecity.translations import catalogues, spreadsheet
from safecity.translations.catalogues import english_variants, key_of, translated_variants, variants_in
from safecity.translations.extraction import brief_first, brief_keys
from safecity.translations.offered import Languages, readable, shipped
from safecity.translations.spreadsheet import Typed

_SENTENCE_LETTERS = 80


class Loaded(NamedTuple):
    """What came of loading a file."""

    code: str
    problems: list[Message]


def language_spreadsheet(languages: Languages, code: str, reader: Language = ENGLISH, under_hers: bytes = b"") -> bytes:
    """Write the workbook of any language, filled with what exists of it. Raises `SafeCityError` for a wrong code."""
    code = catalogues.usual_code(code)
    beneath = readable(shipped(code), under_hers)
    return spreadsheet.write_spreadsheet(_hers(languages, code), beneath, reader)


def load_language(languages: Languages, content: bytes, name: str) -> Loaded:
    """Add what she changed in a spreadsheet or a .po file to her own translations.

    Raises `SafeCityError`, and changes nothing, for any other file.
    """
    given = [catalogues.read_catalogue(content)] if name.lower().endswith((".po", ".pot")) else []
    if given:
        code = catalogues.language_of(*given).code
        typed = _in_catalogue(given[0])
    else:
        code, typed = spreadsheet.read_rows(_rows(content, name))
    code = catalogues.usual_code(code)
    hers = _hers(languages, code, *given)
    beneath = readable(shipped(code))
    if any(map(catalogues.is_by_a_model, given)):
        hers.last_translator = given[0].last_translator
    for _row, entry, variant, wording in typed:
        if entry:
            _change(hers, beneath, entry, variant, wording)
    languages.save(code, catalogues.write_catalogue(hers) if len(hers) else b"")
    return Loaded(code, _problems(typed, languages.language(code)))


def how_much(language: Language) -> Message:
    """Say how much of the brief, and of the rest, a language has."""

    def share(keys: frozenset[Key]) -> Message:
        return percent(len(keys & language.translations.keys()), len(keys))

    rest = frozenset(map(key_of, brief_first())) - brief_keys()
    # Translators: both values are percentages.
    return msg("Translated: {brief} of the brief, and {app} of the app.", brief=share(brief_keys()), app=share(rest))


def _rows(content: bytes, name: str) -> list[list[str]]:
    sheets = open_sheets(content, name, None)
    # The reader of reports picks a separator by the headers that it knows, and these sentences hold many of them.
    if name.lower().endswith(".csv") and sheets and sheets[0].encoding:
        return spreadsheet.csv_rows(content.decode(sheets[0].encoding, "replace"))
    return [record.cells for sheet in sheets for record in sheet.records()]


def _hers(languages: Languages, code: str, *given: Catalog) -> Catalog:
    """Copy her catalogue. It counts plurals as the shipped one does, so that its variants can lie over those."""
    earlier = readable(languages.own(code))
    hers = catalogues.empty_like(code, *readable(shipped(code)), *earlier, *given)
    for catalogue in earlier:
        hers.last_translator = catalogue.last_translator
        for entry in filter(lambda each: each.id, catalogue):
            hers[entry.id] = entry.clone()
    return hers


def _in_catalogue(catalogue: Catalog) -> list[Typed]:
    entries = {key_of(each): each for each in brief_first()}
    return [
        Typed(each.lineno or 0, entries.get(key_of(each)), variant, wording)
        for each in catalogue
        for variant, wording in enumerate(translated_variants(each))
        if each.id and wording and not each.fuzzy
    ]


def _change(hers: Catalog, beneath: list[Catalog], entry: PoEntry, variant: int, wording: str) -> None:
    """Set one variant of one message in her catalogue. A broken one stays, so that she can mend it."""
    variants = list(variants_in([hers], entry, hers.num_plurals))
    usual = variants_in(beneath, entry, hers.num_plurals)
    if variant >= len(variants):
        return
    # A space after a separator cannot be seen in a cell.
    space = " " * (english_variants(entry)[0].endswith(" ") and not wording.endswith(" "))
    variants[variant] = "" if wording.strip() in ("", usual[variant].strip()) else wording + space
    hers.delete(english_variants(entry)[0], entry.context)
    if any(variants):
        hers.add(entry.id, tuple(variants) if entry.pluralizable else variants[0], context=entry.context)


def _problems(typed: list[Typed], language: Language) -> list[Message]:
    problems, named = [], set[Key]()
    written = [(row, entry, wording) for row, entry, _variant, wording in typed if entry and wording]
    for row, entry, wording in written:
        if broken := catalogues.broken_placeholders(PoEntry(entry.id, wording)):
            named.add(key_of(entry))
            problems.append(
                msg(
                    "Row {row}: “{sentence}” was left out. Check these words in curly brackets: {placeholders}",
                    row=str(row),
                    sentence=shortened(english_variants(entry)[-1], _SENTENCE_LETTERS),
                    placeholders=" ".join(f"{{{name}}}" for name in broken),
                )
            )
    for row, entry, _wording in written:
        if key_of(entry) not in named and key_of(entry) not in language.translations:
            named.add(key_of(entry))
            problems.append(
                msg(
                    "Row {row}: “{sentence}” is left out until its rows for the other numbers are filled in.",
                    row=str(row),
                    sentence=shortened(english_variants(entry)[-1], _SENTENCE_LETTERS),
                )
            )
    if unused := sum(bool(each.wording) for each in typed if not each.entry):
        problems.append(msg("Rows that this version no longer uses: {number}.", number=unused))
    return problems
