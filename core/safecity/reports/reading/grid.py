"""A sheet as a table of tidy text under its headers, a chunk of rows at a time."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import pandas as pd

from safecity.errors import SafeCityError
from safecity.reports.reading.account import LEFT_OUT, UNREADABLE, Entry
from safecity.reports.reading.cells import tidy, unescape
from safecity.reports.reading.formulas import unguard
from safecity.reports.reading.headers import OWN_COLUMNS, find_date_parts
from safecity.reports.reading.heading import column_names, find_header
from safecity.reports.reading.limits import check_shape
from safecity.reports.reading.moments import joined_date
from safecity.reports.reading.records import Record, Sheet

CHUNK_ROWS = 10_000
_SAMPLE_ROWS = 500
_TOTALS = re.compile(r"\s*(grand |sub)?(totals?|sum)\s*:?\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Chunk:
    cells: pd.DataFrame
    """Indexed by line."""
    short: list[int]
    """Lines that end before the last column."""
    skipped: list[Entry]

    def column(self, header: str | None) -> "pd.Series[str]":
        return self.cells[header] if header else pd.Series("", index=self.cells.index, dtype="str")


class Grid:
    def __init__(self, sheet: Sheet, name: str, header_line: int | None = None) -> None:
        self.sheet, self.name = sheet, name
        head = list(islice((record for record in sheet.records() if any(record.cells)), _SAMPLE_ROWS))
        header = None if sheet.headers is not None else _header(head, header_line)
        self.header_line = header.line if header else 0
        self._header_cells = header.cells if header else list(sheet.headers or ())
        widths = Counter(len(record.cells) for record in head if record.line > self.header_line and not record.fault)
        # Some programs end every row but the header with a separator.
        padded = all(not "".join(record.cells[len(self._header_cells) :]).strip() for record in head[-1:])
        usual = widths.most_common(1)[0][0] if widths and (padded or not self._header_cells) else 0
        width = max(len(self._header_cells), usual)
        check_shape(name, sheet.count_rows() - self.header_line, width)
        self._width, self.headers = width, column_names(self._header_cells, width)
        self._date_parts = find_date_parts(self.headers)
        if self._date_parts:
            # A column of our own, after the file's, so that it is guessed and chosen like any other.
            self.headers += (f"Date ({', '.join(self.headers[at] for at in self._date_parts)})",)
        self.own = set(OWN_COLUMNS) <= set(self.headers)
        """Whether this program wrote the file, or could have."""

    @cached_property
    def sample(self) -> pd.DataFrame:
        return next(self.chunks(self.headers, _SAMPLE_ROWS)).cells

    def whole(self) -> pd.DataFrame:
        """Every row, for a file that is of no use with one missing."""
        chunks = list(self.chunks(self.headers))
        for line, outcome, why in (entry for chunk in chunks for entry in chunk.skipped):
            if outcome == UNREADABLE:
                raise SafeCityError(f"Line {line} of {self.name} cannot be read: {why}.")
        return pd.concat(chunk.cells for chunk in chunks)

    def chunks(self, headers: Iterable[str], size: int = CHUNK_ROWS) -> Iterator[Chunk]:
        """At least one chunk. Every record up to the last that holds anything is a row or is skipped."""
        positions = {header: self.headers.index(header) for header in headers}
        rows: list[Record] = []
        skipped: list[Entry] = []
        empty: list[int] = []
        count = 0
        for record in self.sheet.records():
            if record.line == self.header_line:
                continue
            if self._is_empty(record):
                empty.append(record.line)
                continue
            skipped += [Entry(line, LEFT_OUT, "it is empty") for line in empty]
            empty.clear()
            if entry := self._not_a_row(record):
                skipped.append(entry)
            else:
                rows.append(record)
            count += record.line > self.header_line
            if len(rows) == size or len(skipped) >= CHUNK_ROWS * 10:
                check_shape(self.name, count, 0)
                yield self._chunk(rows, skipped, positions)
                rows, skipped = [], []
        check_shape(self.name, count, 0)
        yield self._chunk(rows, skipped, positions)

    def _is_empty(self, record: Record) -> bool:
        # In a CSV file of one column, "" is how a program writes a report whose story is blank.
        if (
            record.cells == [""]
            and len(self.headers) == 1
            and self.sheet.encoding
            and 0 < self.header_line < record.line
        ):
            return False
        return not record.fault and not any(map(str.strip, record.cells))

    def _not_a_row(self, record: Record) -> Entry | None:
        line, cells, fault = record
        if line < self.header_line:
            return Entry(line, LEFT_OUT, "it stands above the header")
        if fault:
            return Entry(line, UNREADABLE, fault)
        if len(cells) > self._width:
            return Entry(line, UNREADABLE, "it has more cells than the header; put quotes around text with a separator")
        if not self.header_line:
            return None
        if cells == self._header_cells and len(cells) > 1:
            return Entry(line, LEFT_OUT, "it repeats the header")
        if (
            line == self.header_line + 1
            and len(cells) > 1
            and all(re.fullmatch(r"(#[a-z]\w*( ?\+\w+)*)?", cell.strip()) for cell in cells)
        ):
            return Entry(line, LEFT_OUT, "it holds HXL tags")
        if _TOTALS.fullmatch(next(filter(None, cells), "")) and not re.search(
            r"[^\W\d]", "".join(filter(None, cells[1:]))
        ):
            return Entry(line, LEFT_OUT, "it holds totals")
        return None

    def _chunk(self, rows: list[Record], skipped: list[Entry], positions: dict[str, int]) -> Chunk:
        width = self._width
        short = [record.line for record in rows if len(record.cells) < len(self._header_cells)]
        full = [cells if len(cells) == width else cells + [""] * (width - len(cells)) for _, cells, _ in rows]
        if width in positions.values():
            full = [[*cells, joined_date(*(tidy(cells[at]) for at in self._date_parts))] for cells in full]
        restore = unescape if not self.own else unguard if self.sheet.separator else str
        columns = {header: [tidy(restore(cells[at])) for cells in full] for header, at in positions.items()}
        lines = pd.Index([record.line for record in rows], dtype="int64", name="line")
        return Chunk(pd.DataFrame(columns, index=lines, dtype="str"), short, skipped)


def _header(head: list[Record], line: int | None) -> Record | None:
    if line is None:
        return find_header(head)
    header = next((record for record in head if record.line == line), None)
    if line and not header:
        raise SafeCityError(f"Line {line} holds no headers; give the line that names the columns, or 0 for none.")
    return header
