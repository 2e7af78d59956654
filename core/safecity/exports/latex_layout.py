"""Fitting a LaTeX table to a page with no package, from an estimate of its size. Widths are in digits."""

import re
from collections.abc import Iterable, Iterator
from math import ceil
from typing import NamedTuple

_LINES_ON_A_PAGE = 36
_WRAPPED, _LONG_CELL = 20, 30
_FILLED = 0.8
"""How much of each line of a wrapped cell its words take."""
_BY_WIDTH = {0.57: "il.,:;'`[]!", 0.78: "fjrst()_- ", 1: "0123456789aceo", 1.7: "mw%&+$", 2.1: "MW"}
_LETTERS = {letter: width for width, letters in _BY_WIDTH.items() for letter in letters}
_CAPITAL = 1.55
_OTHER = 1.11
_SMALLER = 0.94
_OPENING = r"\begin{tabular}[t]{@{}r@{}}"
_CLOSING = r"\end{tabular}"
_UNPRINTED = re.compile(r"\\ifdefined.*?\\else|\\(?:textbf|fi)|[{}]|\\(?=\W)")


def stack(lines: list[str]) -> str:
    """Put some lines above each other in one cell."""
    return _OPENING + r"\\".join(lines) + _CLOSING


def _lines(cell: str) -> list[str]:
    return cell.removeprefix(_OPENING).removesuffix(_CLOSING).split(r"\\")


def _width(cell: str) -> float:
    def of(words: str) -> float:
        printed = re.sub(r"\\[a-zA-Z]+", "m", _UNPRINTED.sub("", words))
        return sum(_LETTERS.get(each, _CAPITAL if each.isupper() else _OTHER) for each in printed)

    return max(
        of(large) + _SMALLER * of(small)
        for line in _lines(cell)
        for large, _, small in [line.partition(r"\scriptsize")]
    )


class Column(NamedTuple):
    """A heading and its cells, as LaTeX."""

    heading: str
    cells: list[str]
    alignment: str
    width: float

    @classmethod
    def of(cls, heading: str, cells: Iterable[str], *, is_text: bool) -> "Column":
        """Set figures to the right and text to the left. Long text wraps."""
        cells = list(cells)
        width = max(map(_width, [heading, *cells]))
        if is_text and width > _LONG_CELL:
            return cls(heading, cells, f"p{{{_WRAPPED // 2}em}}", _WRAPPED)
        return cls(heading, cells, "l" if is_text else "r", width)

    def heights(self) -> list[int]:
        """Count each cell's lines."""
        if self.alignment.startswith("p"):
            return [max(1, ceil(_width(cell) / self.width / _FILLED)) for cell in self.cells]
        return [len(_lines(cell)) for cell in self.cells]


class Style(NamedTuple):
    """A size of type, and the room that it leaves."""

    commands: str
    gap: float
    column: float
    """One of two columns, as the ACL's papers have them."""
    page: float
    """The `article` class's, which is narrower than most."""
    stacked: bool = False
    """Whether an interval stands under its figure."""

    def width(self, columns: list[Column]) -> float:
        """Add up some columns and their gaps."""
        return sum(each.width + self.gap for each in columns)

    def bands(self, names: list[Column], figures: list[Column]) -> list[list[Column]]:
        """Deal the `figures` out to as many tables as the page needs, each with the rows' `names`."""
        bands: list[list[Column]] = [[]]
        for column in figures:
            if bands[-1] and self.width([*names, *bands[-1], column]) > self.page:
                bands.append([])
            bands[-1].append(column)
        return [[*names, *band] for band in bands]


_SMALL = Style(r"\footnotesize\setlength{\tabcolsep}{3pt}", 1.4, 47, 81)
STYLES = (Style("", 2.4, 40, 68), _SMALL, _SMALL._replace(stacked=True))
"""The roomiest first."""


def pages(columns: list[Column]) -> Iterator[list[Column]]:
    """Cut a table between its rows, so that each part fits a page."""
    starts, used = [0], 0
    for row, height in enumerate(map(max, zip(*(each.heights() for each in columns), strict=True))):
        if used and used + height > _LINES_ON_A_PAGE:
            starts.append(row)
            used = 0
        used += height
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        yield [each._replace(cells=each.cells[start:end]) for each in columns]
