"""Which sheet of a workbook holds the reports."""

from safecity.errors import SafeCityError
from safecity.phrases import quoted
from safecity.reports.reading.grid import Grid
from safecity.reports.reading.headers import LIKELY, rank
from safecity.reports.reading.options import ReadOptions, SheetQuestion
from safecity.reports.reading.records import Sheet


def choose_sheet(sheets: list[Sheet], name: str, options: ReadOptions) -> Grid:
    if options.sheet is not None:
        titles = [sheet.name for sheet in sheets if sheet.name]
        sheets = [sheet for sheet in sheets if (sheet.name or "").casefold() == options.sheet.casefold()]
        if not sheets:
            raise SafeCityError(f"{name} has no sheet '{options.sheet}'; it has {quoted(titles) or 'no sheets'}.")
    grids = [grid for sheet in sheets if not (grid := Grid(sheet, name, options.header_line)).sample.empty]
    if not grids:
        raise SafeCityError(f"{name} has no rows that can be read as reports.")
    tables = [grid for grid in grids if len(grid.headers) > 1 and grid.header_line]
    named = [grid for grid in grids if any(rank("text", header) >= LIKELY for header in grid.headers)]
    first, *others = named or tables or grids
    if others:
        raise SheetQuestion(str(grid.sheet.name) for grid in (first, *others))
    return first
