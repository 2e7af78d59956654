"""Tables as CSV or Excel files whose cells cannot run as formulas."""

import io
from datetime import datetime
from typing import Any

import pandas as pd

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.phrases import clock
from safecity.reports import columns as col
from safecity.reports.reading.formats.formulas import guard
from safecity.reports.reading.lexicon.headers import OWN_COLUMNS
from safecity.reports.reading.values.cells import each

PRIVATE = "PRIVATE: this file holds survivors' stories and exact places. Do not share or publish it."
_STORY_WIDTH, _OTHER_WIDTH = 80, 14
"""Of Excel's columns, in characters."""


def standard_columns(reports: pd.DataFrame) -> pd.DataFrame:
    """Return the columns that every command writes first, with an ISO date and an HH:MM time."""
    times = each(reports[col.TIME].dropna(), clock, "str")
    return reports[list(OWN_COLUMNS)].assign(date=reports[col.DATE].dt.strftime("%Y-%m-%d"), time=times)


def kept_columns(reports: pd.DataFrame) -> pd.DataFrame:
    """Return the file's own columns that the user kept as filters."""
    return reports[col.extra.each(col.extra.names(reports))]


def selection_table(reports: pd.DataFrame, beside: pd.DataFrame | None = None) -> pd.DataFrame:
    """Return reports with all that the reader restores, then any scores or corrections on the same index."""
    translation = [col.TRANSLATION] if reports[col.TRANSLATION].any() else []
    known = reports[[*translation, col.CITY, col.COUNTRY, *col.tag.each(col.tag.names(reports))]]
    parts = [standard_columns(reports), known, kept_columns(reports)]
    return pd.concat(parts if beside is None else [*parts, beside.loc[reports.index]], axis="columns")


def csv_text(table: pd.DataFrame, *, header: bool = True) -> str:
    """Write a table as CSV text."""
    cells = _plain(table)
    for name in cells.select_dtypes(exclude="number"):
        cells[name] = each(cells[name].astype("str").fillna(""), guard, "str")
    return cells.rename(columns=lambda name: guard(str(name))).to_csv(index=False, header=header, lineterminator="\r\n")


def to_csv(table: pd.DataFrame, *, private: bool = False) -> bytes:
    """Write a CSV file, with the byte-order mark that Excel needs. The private marking is a line above the header."""
    return ((f"{PRIVATE}\r\n" if private else "") + csv_text(table)).encode("utf-8-sig")


def to_excel(table: pd.DataFrame, *, private: bool = False) -> bytes:
    """Write a workbook in memory. The private marking is above the header, on printed pages and in its properties."""
    import xlsxwriter

    content = io.BytesIO()
    top = int(private)
    with xlsxwriter.Workbook(content, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        sheet = book.add_worksheet("Private reports" if private else "Reports")
        bold = book.add_format({"bold": True})
        # The prefix keeps a cell text even after someone edits it.
        text = book.add_format({"quote_prefix": True})
        if private:
            sheet.write_string(0, 0, PRIVATE, bold)
            sheet.set_header(f"&C{PRIVATE}")
            book.set_properties({"status": "Private", "comments": PRIVATE})
        for column, (name, values) in enumerate(_plain(table).items()):
            _write_cell(sheet, top, column, str(name), bold)
            sheet.set_column(column, column, _STORY_WIDTH if name == "text" else _OTHER_WIDTH)
            for row, value in enumerate(values.tolist(), top + 1):
                if not (pd.isna(value) or value == ""):
                    _write_cell(sheet, row, column, value, text)
        sheet.freeze_panes(top + 1, 0)
    return content.getvalue()


def _write_cell(sheet: Any, row: int, column: int, value: object, text_format: Any) -> None:
    if isinstance(value, int | float):
        failed = sheet.write_number(row, column, value)
    else:
        text = value.isoformat(" ").removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)
        failed = sheet.write_string(row, column, text, text_format)
    # XlsxWriter raises nothing: it cuts or skips what does not fit.
    if failed:
        raise SafeCityError(msg("Row {row} has more than Excel can hold; export it as CSV instead.", row=row + 1))


def _plain(table: pd.DataFrame) -> pd.DataFrame:
    """Turn yes and no into 1 and 0, which no spreadsheet translates."""
    return table.astype(dict.fromkeys(table.select_dtypes("bool"), "Int8"))
