"""The process that parses a workbook: its bytes come on standard input, and pickled batches of rows go out.

Calamine holds a sheet as one full rectangle, so a stray cell in a file of a kilobyte can take gigabytes, and it aborts
when it cannot have them. That must not take the app with it.
"""

import io
import pickle
import sys
from enum import IntEnum
from itertools import islice

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_BATCH_ROWS = 200


class Refusal(IntEnum):
    """Exit codes."""

    DAMAGED = 10
    VAST = 11
    LARGE = 12


def main(most_rows: int, most_columns: int, most_characters: int) -> int:
    """Write, by sheet, the rows that hold anything: batches of `(line, cells)`, each pickled beside its size."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    characters = 0
    batches: dict[str, list[tuple[int, bytes]]] = {}
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        batches[about.name] = []
        if sheet.height > most_rows or sheet.width > most_columns:
            return Refusal.VAST
        rows = enumerate(sheet.iter_rows() if sheet.start else (), 1)
        filled = ((line, row) for line, row in rows if row.count("") < len(row))
        while batch := list(islice(filled, _BATCH_ROWS)):
            characters += sum(len(str(cell)) + 1 for _, row in batch for cell in row)
            if characters > most_characters:
                return Refusal.LARGE
            batches[about.name].append((len(batch), pickle.dumps(batch)))
    pickle.dump(batches, sys.stdout.buffer)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(*map(int, sys.argv[1:])))
    except CalamineError as error:
        sys.exit(Refusal.VAST if "Cell limit" in str(error) else Refusal.DAMAGED)
