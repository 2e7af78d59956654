"""What became of every row of a file."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntFlag, auto
from functools import cache, cached_property
from typing import NamedTuple

import pandas as pd

from safecity.phrases import count
from safecity.reports.reading.limits import MAX_STORY_WORDS

_LINES_SHOWN = 5


class Cause(IntFlag):
    """Why a row was not read whole. A row that was read in part can have several."""

    NO_STORY = auto()
    SHORT = auto()
    BAD_DATE = auto()
    BAD_TIME = auto()
    NO_ZONE = auto()
    BAD_POINT = auto()
    BAD_PLACE = auto()
    EMPTY = auto()
    ABOVE_HEADER = auto()
    REPEATED_HEADER = auto()
    LATER_HEADER = auto()
    HXL_TAGS = auto()
    TOTALS = auto()
    NO_REPORT = auto()
    WITHHELD = auto()
    HELD = auto()
    UNWANTED_VALUE = auto()
    UNWANTED_STORYLESS = auto()
    OTHER_TEXT = auto()
    OPEN_QUOTE = auto()
    NOT_AN_OBJECT = auto()
    TOO_MANY_CELLS = auto()
    TOO_FEW_CELLS = auto()
    TOO_LONG = auto()


_IN_PART = {
    Cause.NO_STORY: "it has no story",
    Cause.SHORT: "it ends before the last column",
    Cause.BAD_DATE: "its date is not a whole calendar date",
    Cause.BAD_TIME: "its time is not a clock time",
    Cause.NO_ZONE: "its time is in UTC, and needs a date and either coordinates or a time zone to become local",
    Cause.BAD_POINT: "its coordinates are not a point",
    Cause.BAD_PLACE: "its place is a sentence, not a name",
}
_LEFT_OUT = {
    Cause.EMPTY: "it is empty",
    Cause.ABOVE_HEADER: "it stands above the header",
    Cause.REPEATED_HEADER: "it repeats the header",
    Cause.LATER_HEADER: "it is part of the header",
    Cause.HXL_TAGS: "it holds HXL tags",
    Cause.TOTALS: "it holds totals",
    Cause.NO_REPORT: "it holds no report",
    Cause.WITHHELD: "its status is {}",
    Cause.HELD: "its status is {}, so it waits for a decision",
    Cause.UNWANTED_VALUE: "you leave out its value under '{}'",
    Cause.UNWANTED_STORYLESS: "you leave out rows with no story",
    Cause.OTHER_TEXT: "you leave out rows that have other text in place of a story",
}
_UNREADABLE = {
    Cause.OPEN_QUOTE: "a quotation mark is never closed",
    Cause.NOT_AN_OBJECT: "it is not a JSON object",
    Cause.TOO_MANY_CELLS: "it has more cells than the header; put quotes around text with a separator",
    Cause.TOO_FEW_CELLS: "it has fewer cells than the header, and they do not line up",
    Cause.TOO_LONG: f"its story is longer than the limit of {MAX_STORY_WORDS:,} words",
}
LEFT_OUT, UNREADABLE = Cause(sum(_LEFT_OUT)), Cause(sum(_UNREADABLE))


class Entry(NamedTuple):
    """One row that was not read whole."""

    line: int
    cause: Cause
    detail: str = ""
    """The status, or the header, that left it out."""


def reason_in_words(cause: int, detail: str = "") -> str:
    """Word a row's causes, to follow "because".

    >>> reason_in_words(Cause.NO_STORY | Cause.BAD_TIME)
    'it has no story; its time is not a clock time'
    """
    reasons = _IN_PART | _LEFT_OUT | _UNREADABLE
    return "; ".join(reasons[each].format(detail) for each in Cause(cause))


def _outcome_in_words(cause: int) -> str:
    return "unreadable" if cause & UNREADABLE else "left out" if cause & LEFT_OUT else "read in part"


@dataclass(frozen=True, eq=False)
class Account:
    """A file's rows: those read, left out and unreadable add up to the total."""

    total: int
    """The file's rows, apart from its header and any empty ones at its end."""
    read: int
    entries: pd.DataFrame
    """The fields of `Entry`, in the file's order."""
    notes: tuple[str, ...]
    """Sentences on the file as a whole. They quote its headers, so show them as plain text."""
    withheld: pd.DataFrame
    """The reports table of the rows that were rejected or withdrawn."""
    held: pd.DataFrame
    """That of the rows that wait for a moderator's decision."""

    def lines(self, causes: Cause) -> list[int]:
        """Return the lines that have any of these causes."""
        return self.entries["line"][self.entries["cause"].to_numpy() & int(causes) != 0].tolist()

    @property
    def left_out(self) -> int:
        """How many rows were left out."""
        return len(self.lines(LEFT_OUT))

    @property
    def unreadable(self) -> int:
        """How many rows were unreadable."""
        return len(self.lines(UNREADABLE))

    @cached_property
    def rows(self) -> pd.DataFrame:
        """The entries in words: `line`, `outcome` and `reason`. No cell is quoted."""
        lines, causes, details = (self.entries[name].tolist() for name in Entry._fields)
        outcomes, reasons = map(cache(_outcome_in_words), causes), map(cache(reason_in_words), causes, details)
        table = pd.DataFrame({"line": lines, "outcome": list(outcomes), "reason": list(reasons)})
        return table.astype({"line": "int64", "outcome": "str", "reason": "str"})

    @property
    def summary(self) -> str:
        """The counts, as a sentence."""
        outcomes = f"{self.read:,} read, {self.left_out:,} left out, {self.unreadable:,} unreadable"
        return f"Of {count(self.total, 'row')}: {outcomes}."

    def explanations(self) -> Iterator[str]:
        """Yield a sentence for each reason, with its first lines; then the notes."""
        for (outcome, reason), lines in self.rows.groupby(["outcome", "reason"])["line"]:
            shown = ", ".join(map(str, lines.head(_LINES_SHOWN)))
            more = f" and {len(lines) - _LINES_SHOWN:,} more" if len(lines) > _LINES_SHOWN else ""
            which = f"Line {shown}:" if len(lines) == 1 else f"Lines {shown}{more}: each"
            yield f"{which} {outcome}, because {reason}."
        yield from self.notes
