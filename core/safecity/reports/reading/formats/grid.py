"""A sheet as a table of tidy text under its headers, a chunk of rows at a time."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

import pandas as pd

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.phrases import sentences
from safecity.reports import columns as col
from safecity.reports.reading.account import Cause, RowNote, reason_in_words
from safecity.reports.reading.file_column import FileColumn, file_columns
from safecity.reports.reading.formats.formulas import unguard
from safecity.reports.reading.formats.header_row import column_positions, find_header
from safecity.reports.reading.formats.records import Record, Sheet, unlisted
from safecity.reports.reading.lexicon.headers import OWN_COLUMNS, find_date_parts
from safecity.reports.reading.lexicon.matching import is_just, says
from safecity.reports.reading.limits import check_shape
from safecity.reports.reading.platforms.recognition import recognise
from safecity.reports.reading.values.cells import has_letters, tidy
from safecity.reports.reading.values.moments import is_date, joined_date

CHUNK_ROWS = 10_000
_MOST_SKIPPED_IN_CHUNK = 100_000
_SAMPLE_ROWS = 500
_LONGEST_TOTAL = 40
_LONGEST_FOOTNOTE = 120
_HXL_TAG = re.compile(r"\s*(#[a-z]\w*( ?\+\w+)*)?\s*")


@dataclass(frozen=True)
class Chunk:
    """Some of a sheet's rows, and the records between them that are no rows."""

    lines: "pd.Index[int]"
    cells: dict[str, list[str]]
    short: list[int]
    """Lines that end before the last column."""
    skipped: list[RowNote]

    def column(self, *headers: str) -> "pd.Series[str]":
        """Return each row's first filled cell under these headers, indexed by line. With no header, all are blank."""
        cells = _first_filled([self.cells[header] for header in headers]) if headers else ""
        return pd.Series(cells, self.lines, "str")


class Grid:
    """A sheet whose header has been found, and whose platform has been recognised."""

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
        self._width = max(len(self._header_cells), usual)
        check_shape(name, sheet.count_rows() - self.header_line, self._width)
        self.platform = recognise([tidy(cell) for cell in self._header_cells])
        self._positions = column_positions(
            self._header_cells,
            self._width,
            repeats_are_one=bool(self.platform.survey),
            spans=self.platform.spans_choices,
        )
        below = [record for record in head if record.line > self.header_line][: self.platform.header_rows - 1]
        # These platforms date every answer.
        self._later_headers = {record.line for record in below if not any(map(is_date, record.cells))}
        self.headers = tuple(self._positions)
        self._date_parts = [self.headers[position] for position in find_date_parts(self.headers)]
        if self._date_parts:
            # A column of our own, after the file's, so that it is guessed and chosen like any other.
            self.headers += (f"Date ({', '.join(self._date_parts)})",)
        self.own = set(OWN_COLUMNS) <= set(self.headers)
        """Whether this program wrote the file, or could have."""
        self.added_by_us = _added_by_us(self.headers) if self.own else []

    @cached_property
    def sample(self) -> Chunk:
        """The first rows, from which the columns' roles are guessed."""
        return next(self.chunks(self.headers, _SAMPLE_ROWS))

    @cached_property
    def columns(self) -> list[FileColumn]:
        """Its columns, with the cells of the `sample`."""
        return file_columns(self.sample.cells, self.platform)

    def reshaped(
        self, headers: Iterable[str], cells_of: Callable[[dict[str, str]], Iterable[str]], **changes: Any
    ) -> "Grid":
        """Return a grid with other columns, whose `cells_of` each row are made from its cells by header.

        The `changes` are fields of its `Sheet`.
        """

        def records() -> Iterator[Record]:
            for chunk in self.chunks(self.headers):
                found = [Record(line, [], cause) for line, cause, _ in chunk.skipped]
                short = set(chunk.short)
                for line, *row in zip(chunk.lines, *chunk.cells.values(), strict=True):
                    cells = list(cells_of(dict(zip(chunk.cells, row, strict=True))))
                    # A row that ended early still does, unless that would cost it a cell.
                    found.append(Record(line, cells[:-1] if line in short and not cells[-1] else cells))
                yield from sorted(found)

        return Grid(replace(self.sheet, records=records, headers=tuple(headers), **changes), self.name)

    def whole(self) -> pd.DataFrame:
        """Return every row, indexed by line, for a file that is of no use with one missing."""
        chunks = list(self.chunks(self.headers))
        for line, cause, _ in (entry for chunk in chunks for entry in chunk.skipped):
            if cause & Cause.UNREADABLE:
                fault = msg("Line {line} of {file} cannot be read.", line=str(line), file=self.name)
                raise SafeCityError(sentences(fault, reason_in_words(cause)))
        return pd.concat(pd.DataFrame(chunk.cells, chunk.lines, dtype="str") for chunk in chunks)

    def chunks(self, headers: Iterable[str], size: int = CHUNK_ROWS) -> Iterator[Chunk]:
        """Yield at least one chunk. Every record up to the last that holds anything is a row or is skipped."""
        wanted = set(headers)
        rows: list[Record] = []
        skipped: list[RowNote] = []
        empty: list[int] = []
        count = 0
        for record in self.sheet.records():
            if record.line == self.header_line:
                continue
            if self._is_empty(record):
                empty.append(record.line)
                continue
            skipped += [RowNote(line, Cause.EMPTY) for line in empty]
            empty.clear()
            if cause := self._why_no_row(record):
                skipped.append(RowNote(record.line, cause))
            else:
                rows.append(record)
            count += record.line > self.header_line
            if len(rows) == size or len(skipped) >= _MOST_SKIPPED_IN_CHUNK:
                check_shape(self.name, count, 0)
                yield self._chunk(rows, skipped, wanted)
                rows, skipped = [], []
        check_shape(self.name, count, 0)
        yield self._chunk(rows, skipped, wanted)

    def _is_empty(self, record: Record) -> bool:
        # In a CSV file of one column, "" is how a program writes a report whose story is blank.
        if record.cells == [""] and self._width == 1 and self.sheet.encoding and 0 < self.header_line < record.line:
            return False
        return not record.fault and not any(map(str.strip, record.cells))

    def _why_no_row(self, record: Record) -> int | None:
        line, cells, fault = record
        if line < self.header_line:
            return Cause.ABOVE_HEADER
        if line in self._later_headers:
            return Cause.HEADER
        if fault:
            return fault
        if len(cells) > self._width:
            return Cause.TOO_MANY_CELLS
        if not self.header_line:
            return None
        is_hxl = line == self.header_line + 1 and all(map(_HXL_TAG.fullmatch, cells))
        if len(cells) > 1 and (is_hxl or cells == self._header_cells):
            return Cause.HEADER
        return Cause.NO_REPORT if _sums_up(cells) or (self._width > 1 and _is_footnote(cells)) else None

    def _chunk(self, rows: list[Record], skipped: list[RowNote], headers: set[str]) -> Chunk:
        width = self._width
        short = [record.line for record in rows if len(record.cells) < len(self._header_cells)]
        full = [cells if len(cells) == width else cells + [""] * (width - len(cells)) for _, cells, _ in rows]

        def column(header: str) -> list[str]:
            if header not in self._positions:
                return list(map(joined_date, *map(column, self._date_parts)))
            columns = [self._as_typed([row[at] for row in full]) for at in self._positions[header]]
            if self.platform.spans_choices:
                return ["|".join(filter(None, ticked)) for ticked in zip(*columns, strict=True)]
            return _first_filled(columns)

        lines = pd.Index([record.line for record in rows], dtype="int64", name="line")
        return Chunk(lines, {header: column(header) for header in self.headers if header in headers}, short, skipped)

    def _as_typed(self, cells: list[str]) -> list[str]:
        restore = unlisted if not self.own else unguard if self.sheet.separator else str
        typed = {cell: tidy(restore(cell), entities=not self.own) for cell in set(cells)}
        return [typed[cell] for cell in cells]


def _added_by_us(headers: tuple[str, ...]) -> list[str]:
    """List the columns that this program writes beside the reports, in a file that it wrote."""
    families = tuple(family.prefix for family in col.VIEW.families)
    names = {"categories", "tags_in_source", *col.VIEW.dtypes}
    # A "status" is the model's only beside its scores. Otherwise someone has added a moderator's.
    names -= set() if col.probability.names(headers) else {col.STATUS}
    return [header for header in headers if header in names or header.startswith(families)]


def _sums_up(cells: list[str]) -> bool:
    """Tell whether a row is figures under one word for a total, as in "Total: 8"."""
    worded = list(islice(filter(has_letters, cells), 2))
    if len(worded) != 1 or len(worded[0]) > _LONGEST_TOTAL:
        return False
    return is_just("totals", re.sub(r"\d", "", worded[0]))


def _is_footnote(cells: list[str]) -> bool:
    """Tell whether a row holds only a remark about the file, such as "Source: our register"."""
    filled = list(islice(filter(None, cells), 2))
    if len(filled) != 1 or len(filled[0]) > _LONGEST_FOOTNOTE:
        return False
    return says("footnote", filled[0]) and not says("own_words", filled[0])


def _first_filled(columns: list[list[str]]) -> list[str]:
    return columns[0] if len(columns) == 1 else [next(filter(None, row), "") for row in zip(*columns, strict=True)]


def _header(head: list[Record], line: int | None) -> Record | None:
    if line is None:
        return find_header(head)
    header = next((record for record in head if record.line == line), None)
    if line and not header:
        raise SafeCityError(
            msg("Line {line} holds no headers; give the line that names the columns, or 0 for none.", line=str(line))
        )
    return header
