"""A language as a spreadsheet that anyone can fill in, and the rows that she changed in it."""

import csv
import hashlib
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from gettext import c2py
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.catalog import Message as PoEntry

from safecity.errors import SafeCityError
from safecity.messages import PLACEHOLDER, Key, Language, Message, msg, msg_as, without_controls
from safecity.phrases import in_a_row, sentences
from safecity.translations.catalogues import code_of, english_variants, key_of, variants_in
from safecity.translations.extraction import brief_first, brief_keys

_ID = re.compile(r"m([0-9a-f]{10})-(\d)-(\w+)")
"""A row's message, its plural variant, and the digest of the shipped wording if that is what it was filled with."""
_CODE = re.compile(r"\[([a-z]{2,3}(?:-\w+)*)\]$")
"""Ends the header of the translations, since a CSV file has nowhere else to name its language."""
_NUMBERS = (*range(1, 200), 0, 1_000_000)
_EXAMPLES = 4
_WIDTHS = (9, 60, 60, 16, 45, 26)
_ENGLISH, _TRANSLATION = 1, 2
_LOST_LETTERS = "??"
_MOST_WITH_LOST_LETTERS = 3


class Typed(NamedTuple):
    """What she wrote for one variant of one message."""

    row: int
    entry: PoEntry | None
    """None if the program has no such message any more."""
    variant: int
    wording: str


def write_spreadsheet(hers: Catalog, beneath: Sequence[Catalog], reader: Language) -> bytes:
    """Write a workbook with a row for each variant of each message, the brief's first.

    It is filled with her wording, or else that of the catalogues `beneath`. Its headers are in the `reader`'s language,
    which also stands under the English, for a translator who reads none.
    """
    import xlsxwriter

    locale = Language(code_of(hers)).locale
    content = io.BytesIO()
    headers = [
        msg_as("a spreadsheet's column: the brief or the app", "Used in"),
        msg_as("a spreadsheet's column", "English"),
        f"{locale.display_name} [{code_of(hers)}]",
        msg("For numbers such as"),
        msg("Notes"),
        msg("Do not change"),
    ]
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        # In this format, what she types stays text, even if it looks like a formula or a date.
        text = {"num_format": "@", "text_wrap": True, "valign": "top"}
        formats = [book.add_format(text) for _ in headers]
        direction = 2 if locale.text_direction == "rtl" else 1
        formats[_TRANSLATION] = book.add_format(text | {"bg_color": "#fffbe6", "border": 4, "reading_order": direction})
        formats[_ENGLISH].set_reading_order(1)
        sheet = book.add_worksheet()
        rows = list(_rows(hers, beneath, reader))
        bold = book.add_format(text | {"bold": True})
        for across, header in enumerate(headers):
            sheet.set_column(across, across, _WIDTHS[across], formats[across])
            sheet.write_string(0, across, reader(header), bold)
            for down, row in enumerate(rows, 1):
                sheet.write_string(down, across, without_controls(reader(row[across])), formats[across])
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows), len(headers) - 1)
    return content.getvalue()


def _rows(hers: Catalog, beneath: Sequence[Catalog], reader: Language) -> Iterator[list[str]]:
    known = {} if reader.code == code_of(hers) else reader.translations
    variant_of = c2py(hers.plural_expr)
    examples = [[each for each in _NUMBERS if variant_of(each) == at][:_EXAMPLES] for at in range(hers.num_plurals)]
    of_the_brief = msg("Brief")
    of_the_app = msg_as("the program, apart from the brief", "App")
    for entry in brief_first():
        english = english_variants(entry)
        used_in = of_the_brief if key_of(entry) in brief_keys() else of_the_app
        own = variants_in([hers], entry, hers.num_plurals)
        usual = variants_in(beneath, entry, hers.num_plurals)
        for variant, wording in enumerate(own):
            numbers = examples[variant] if entry.pluralizable else []
            filled_with = "own" if wording else _digest(without_controls(usual[variant]).strip())
            row_id = f"m{_message_id(key_of(entry))}-{variant}-{filled_with}"
            source = english[0] if numbers[:1] == [1] and 2 not in numbers else english[-1]
            if said := known.get(key_of(entry)):
                source += f"\n{said[min(reader.plural_form(numbers[0]), len(said) - 1) if numbers else 0]}"
            yield [used_in, source, wording or usual[variant], in_a_row(map(str, numbers)), _notes(entry), row_id]


def _notes(entry: PoEntry) -> Message:
    placeholders = dict.fromkeys(each[0] for each in PLACEHOLDER.finditer(english_variants(entry)[-1]))
    keep = msg("Do not translate: {placeholders}", placeholders=" ".join(placeholders))
    return sentences(f"({entry.context})" if entry.context else "", *entry.auto_comments, keep if placeholders else "")


def csv_rows(text: str) -> list[list[str]]:
    """Split a sheet that was saved as CSV, at the sign that stands before the rows' ids."""
    before_an_id = re.search(rf'([,;\t])"?{_ID.pattern}', text)
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=before_an_id[1] if before_an_id else ","))


def read_rows(rows: Iterable[Sequence[str]]) -> tuple[str, list[Typed]]:
    """Give a sheet's language and what she typed in it, whichever rows are left and in whatever order.

    A shipped wording that she left alone is no change of hers, even if a later version has improved it.
    Raises `SafeCityError` for a sheet that `write_spreadsheet` did not begin.
    """
    table = [[cell.replace("\r\n", "\n").strip() for cell in row] for row in rows]
    ids = [next(filter(None, map(_ID.fullmatch, row)), None) for row in table]
    others = (row for row, row_id in zip(table, ids, strict=True) if not row_id)
    headers = [(at, found[1]) for row in others for at, cell in enumerate(row) if (found := _CODE.search(cell))]
    if not (headers and any(ids)):
        raise SafeCityError(
            msg("That is not a spreadsheet of translations. Download one here, and keep its first row and last column.")
        )
    column, code = headers[0]
    entries = {_message_id(key_of(each)): each for each in brief_first()}
    typed = []
    for number, (row, row_id) in enumerate(zip(table, ids, strict=True), 1):
        wording = "".join(row[column : column + 1])
        if row_id and _digest(wording) != row_id[3]:
            typed.append(Typed(number, entries.get(row_id[1]), int(row_id[2]), wording))
    # Excel's plain CSV has a question mark for each letter that the computer's code page lacks.
    if sum(_LOST_LETTERS in each.wording for each in typed) > _MOST_WITH_LOST_LETTERS:
        raise SafeCityError(msg("That file has question marks in place of letters. Save it as .xlsx, and load that."))
    return code, typed


def _message_id(key: Key) -> str:
    return _digest("\x04".join(key))


def _digest(words: str) -> str:
    return hashlib.sha256(words.encode()).hexdigest()[:10]
