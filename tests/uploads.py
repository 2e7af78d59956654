"""Small files, made in memory, for the tests of reading."""

import csv
import io
from pathlib import Path

import xlsxwriter

from safecity.exports.spreadsheet import standard_columns
from safecity.reports.reading import Cause, ReadOptions, read_file

EXPORTS = Path(__file__).parent / "reports" / "reading" / "exports"
CASES = EXPORTS.with_name("cases")
STORY = "A man stared at me all the way to the depot."
OTHER_STORY = "Someone followed me home from the market."


def csv_bytes(rows, separator=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook_bytes(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "dd/mm/yy hh:mm", "in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for line, row in enumerate(rows):
                for column, value in enumerate(row):
                    (sheet.write_string if value and isinstance(value, str) else sheet.write)(line, column, value)
    return content.getvalue()


def read(content, name="upload.csv", **options):
    """Read text, bytes or a list of rows, and check on the way that the account adds up."""
    if not isinstance(content, bytes):
        content = content.encode() if isinstance(content, str) else csv_bytes(content)
    reading = read_file(content, name, ReadOptions(**options))
    account = reading.account
    assert account.total == account.read + len(account.lines(Cause.LEFT_OUT | Cause.UNREADABLE))
    assert account.read == len(reading.reports)
    return reading


def read_column(header, cells, **options):
    return read([["story", header], *([STORY, cell] for cell in cells)], **options)


def read_case(name, **options):
    return read((CASES / name).read_bytes(), name, **options)


def shown(reading, column):
    """A column as `safecity convert` writes it, with "" for unknown."""
    return standard_columns(reading.reports)[column].astype(object).fillna("").tolist()


def outcomes(reading):
    return reading.account.rows().set_index("line")["outcome"].to_dict()
