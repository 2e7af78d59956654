"""Which sheet of a workbook holds the table."""

import pandas as pd

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.phrases import quoted
from safecity.reports.reading.formats.grid import Grid
from safecity.reports.reading.formats.opening import open_sheets
from safecity.reports.reading.formats.own_xlsform import in_one_shape
from safecity.reports.reading.formats.records import Sheet
from safecity.reports.reading.formats.repeats import with_parents
from safecity.reports.reading.lexicon.headers import Naming, naming
from safecity.reports.reading.options import ReadOptions
from safecity.reports.reading.questions import Choice, Question


def choose_sheet(sheets: list[Sheet], name: str, options: ReadOptions) -> Grid:
    """Return the sheet that the options name, else the only one that looks like reports. Raises a `Question`.

    A repeat group's sheet comes with its parent's columns.
    """
    wanted = sheets
    if options.sheet is not None:
        wanted = [sheet for sheet in sheets if (sheet.name or "").casefold() == options.sheet.casefold()]
        if not wanted:
            titles = quoted(sheet.name for sheet in sheets if sheet.name)
            sentence = msg("{file} has no sheet '{sheet}'.", file=name, sheet=options.sheet)
            raise SafeCityError(sentence, hint=f"It has {titles or 'no sheets'}.")
    grids = _filled(wanted, name, options.header_line)
    if not grids:
        raise SafeCityError(msg("{file} has no rows that can be read as reports.", file=name))
    tables = [grid for grid in grids if len(grid.headers) > 1 and grid.header_line]
    named = [grid for grid in grids if any(naming("text", header) >= Naming.LIKELY for header in grid.headers)]
    first, *others = named or tables or grids
    if others:
        choices = [Choice(str(grid.sheet.name), sheet=grid.sheet.name) for grid in (first, *others)]
        raise Question("sheet", msg("Which sheet holds the reports?"), choices)
    whole = with_parents(first, lambda: _filled([sheet for sheet in sheets if sheet is not first.sheet], name, None))
    return in_one_shape(whole)


def _filled(sheets: list[Sheet], name: str, header_line: int | None) -> list[Grid]:
    return [grid for sheet in sheets if len((grid := Grid(sheet, name, header_line)).sample.lines)]


def read_small_table(content: bytes, name: str) -> pd.DataFrame:
    """Read a short list, such as places or helplines, as text under its headers, indexed by line."""
    try:
        return choose_sheet(open_sheets(content, name, None), name, ReadOptions()).whole()
    except Question:
        raise SafeCityError(msg("{file} has several tables; save the right one by itself.", file=name)) from None
