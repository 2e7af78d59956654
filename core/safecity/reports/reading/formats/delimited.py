"""CSV and its relatives, and plain text with a story a line."""

import csv
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from safecity.reports.reading.account import Cause
from safecity.reports.reading.formats.header_row import CLEAR, SEARCHED_ROWS, header_score
from safecity.reports.reading.formats.records import Record, Sheet
from safecity.reports.reading.limits import MAX_CELL_CHARACTERS

_SEPARATORS = ",;\t|"
_PROBED_LINES = 200
_LINES_OF_TITLES = 10
_EVEN_ROWS = 0.8
"""With no header to go by, a separator must give this share of the rows one width."""
_NOT_DATA = re.compile(r"(```\w*|\"?sep=.\"?)\s*")
_SENTENCE = re.compile(r"(?:[^,;\t|]|[,;]\"? )*[.!?\"]\s*")

csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))


def text_sheet(lines: Callable[[], Iterator[str]], encoding: str, *, prose: bool) -> Sheet:
    """Return a text file as a table, under the separator that explains it best.

    `prose` is for a file whose name promises no table: it is one only if a row clearly names columns.
    """
    if _rows_end_in_line_feeds("".join(islice(lines(), _PROBED_LINES))):
        lines = partial(_with_inner_returns, lines)
    head = list(islice(lines(), _PROBED_LINES))
    fits = {separator: _fit(list(_records(head, separator))) for separator in _SEPARATORS}
    separator = max(fits, key=fits.__getitem__)
    named, regular, _ = fits[separator]
    sentences = all(_SENTENCE.fullmatch(line) for line in head if line.strip())
    if named or (regular >= _EVEN_ROWS and not (prose or sentences or _names_one_column(head))):
        return replace(_table(lines, separator, encoding), separator=separator)
    if prose and not _names_one_column(head[:1]):
        return Sheet(
            lambda: (Record(number, [line]) for number, line in enumerate(lines(), 1)), ("text",), None, encoding
        )
    # A single column: its commas are punctuation.
    return _table(lines, "\0", encoding)


def _rows_end_in_line_feeds(head: str) -> bool:
    """Tell whether rows end in line feeds. Only old Macs end them in a carriage return alone."""
    ends = re.findall(r"\r*\n|\r", re.sub(r'"[^"]*"', "", head))
    return 2 * ends.count("\r") <= len(ends) or ends[0] != "\r"


def _with_inner_returns(lines: Callable[[], Iterator[str]]) -> Iterator[str]:
    """Yield the lines with each lone carriage return turned into \\v, at which `csv` does not end a row."""
    start: list[str] = []
    for line in lines():
        if line.endswith("\r"):
            start.append(line[:-1])
        elif start:
            yield "\v".join([*start, line.rstrip("\r\n")]).rstrip("\v") + "\n"
            start.clear()
        else:
            yield line
    if start:
        yield "\v".join(start) + "\n"


def _table(lines: Callable[[], Iterator[str]], separator: str, encoding: str) -> Sheet:
    def count_rows() -> int:
        rows = 0
        with suppress(csv.Error):  # `_records` deals with it
            for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=True):
                rows += any(cells)
        return rows

    return Sheet(lambda: _records(lines(), separator), encoding=encoding, count_rows=count_rows)


def _names_one_column(lines: list[str]) -> bool:
    return any(header_score([line.strip().strip('"')]) >= CLEAR for line in lines[:_LINES_OF_TITLES])


def _fit(records: list[Record]) -> tuple[int, float, int]:
    """Score a separator: by the header that it reveals, then by how many rows have one width, then by that width."""
    rows = [record.cells for record in records if any(map(str.strip, record.cells))]
    width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    score = max((header_score(row) for row in rows[:SEARCHED_ROWS] if len(row) > 1 and 2 * len(row) > width), default=0)
    return score if score >= CLEAR else 0, count / len(rows) if width > 1 else 0, width


def _records(lines: Iterable[str], separator: str) -> Iterator[Record]:
    """Parse lines as CSV. A quote that is never closed loses its own row at most, and not the rows after it."""
    source, line = iter(lines), 1
    taken: list[str] = []
    again: deque[str] = deque()

    def feed() -> Iterator[str]:
        while text := again.popleft() if again else next(source, ""):
            taken.append(text)
            yield text.replace("\0", "")

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True):
                yield Record(line, [] if _NOT_DATA.fullmatch(taken[0]) else cells)
                line += len(taken)
                taken.clear()
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            yield _stray_quote_record(line, taken[0].rstrip("\r\n"), separator)
            line += 1
            taken.clear()
        else:
            return


def _stray_quote_record(line: int, text: str, separator: str) -> Record:
    """Parse a line that `csv` refused. Quotes around a whole cell are taken off, and any others are kept."""
    if text.count('"') % 2:
        return Record(line, [text], Cause.OPEN_QUOTE)
    between = re.escape(separator)
    cells = re.findall(rf'(?:^|{between}) *(?:"((?:[^"]|"")*)" *(?={between}|$)|([^{between}]*))', text)
    return Record(line, [quoted.replace('""', '"') or bare for quoted, bare in cells])
