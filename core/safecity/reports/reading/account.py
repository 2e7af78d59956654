"""What became of every row of a file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntFlag, auto
from functools import cache, cached_property
from typing import NamedTuple

import pandas as pd

from safecity.messages import ENGLISH, Language, Message, msg, msg_as, plural
from safecity.phrases import listed, sentences
from safecity.reports.reading.limits import MAX_STORY_WORDS
from safecity.reports.reading.values.statuses import NO_CONSENT, NOT_APPROVED, NOT_UNDERSTOOD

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
    HEADER = auto()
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
    Cause.NO_STORY: msg("There is no story."),
    Cause.SHORT: msg("The last cells are missing."),
    Cause.BAD_DATE: msg("The date is not a whole calendar date."),
    Cause.BAD_TIME: msg("The time is not a clock time."),
    Cause.NO_ZONE: msg("The time is in UTC, and the local time is not known."),
    Cause.BAD_POINT: msg("The coordinates cannot be read."),
    Cause.BAD_PLACE: msg("The place is a sentence, not a name."),
}
_LEFT_OUT: dict[Cause, Message | Callable[[str], Message]] = {
    Cause.EMPTY: msg_as("why a row was left out", "Empty."),
    Cause.ABOVE_HEADER: msg("Above the header."),
    Cause.HEADER: msg("Part of the header."),
    Cause.NO_REPORT: msg("Not a report."),
    Cause.WITHHELD: lambda status: _status_in_words(status),
    Cause.HELD: lambda status: sentences(_status_in_words(status), msg("Waiting for a decision.")),
    Cause.UNWANTED_VALUE: lambda header: msg("You leave out this value under '{column}'.", column=header),
    Cause.UNWANTED_STORYLESS: msg("You leave out rows with no story."),
    Cause.OTHER_TEXT: msg("You leave out rows that have other text in place of a story."),
}
_UNREADABLE = {
    Cause.OPEN_QUOTE: msg("A quotation mark is never closed."),
    Cause.NOT_AN_OBJECT: msg("Not a JSON object."),
    Cause.TOO_MANY_CELLS: msg("More cells than the header has. Put quotes around text that holds a separator."),
    Cause.TOO_FEW_CELLS: msg("Fewer cells than the header has."),
    Cause.TOO_LONG: msg("The story is longer than the limit of {limit} words.", limit=MAX_STORY_WORDS),
}
LEFT_OUT, UNREADABLE = Cause(sum(_LEFT_OUT)), Cause(sum(_UNREADABLE))
_STATUSES = {
    NO_CONSENT: msg("The reporter gave no consent."),
    NOT_APPROVED: msg("The report is not approved."),
    NOT_UNDERSTOOD: msg("The status is not understood."),
}


class RowNote(NamedTuple):
    """One row that was not read whole."""

    line: int
    cause: Cause
    detail: str = ""
    """The status, or the header, that left it out."""


def reason_in_words(cause: int, detail: str = "") -> Message:
    """Word a row's causes.

    >>> reason_in_words(Cause.NO_STORY | Cause.BAD_TIME)
    'There is no story. The time is not a clock time.'
    """
    reasons = ((_IN_PART | _LEFT_OUT | _UNREADABLE)[each] for each in Cause(cause))
    return sentences(*(reason(detail) if callable(reason) else reason for reason in reasons))


def _status_in_words(status: str) -> Message:
    return _STATUSES.get(status) or msg("The status is '{status}'.", status=status)


def _outcome_in_words(cause: int) -> Message:
    if cause & UNREADABLE:
        return msg_as("a row of a file", "unreadable")
    return msg_as("a row of a file", "left out") if cause & LEFT_OUT else msg_as("a row of a file", "read in part")


def _lines_in_words(cause: int, lines: list[int]) -> Message:
    rows, rest = len(lines), len(lines) - _LINES_SHOWN
    # Translators: ends a list, as in "4, 7 and 12 more".
    shown = listed([*map(str, lines[:_LINES_SHOWN]), *[msg("{number} more", number=rest)] * (rest > 0)])
    if cause & UNREADABLE:
        return plural(
            "{count} row is unreadable (line {lines}).",
            "{count} rows are unreadable (lines {lines}).",
            rows,
            lines=shown,
        )
    if cause & LEFT_OUT:
        return plural(
            "{count} row is left out (line {lines}).", "{count} rows are left out (lines {lines}).", rows, lines=shown
        )
    return plural(
        "{count} row is read in part (line {lines}).",
        "{count} rows are read in part (lines {lines}).",
        rows,
        lines=shown,
    )


@dataclass(frozen=True, eq=False)
class Account:
    """A file's rows: those read, left out and unreadable add up to the total."""

    total: int
    """The file's rows, apart from its header and any empty ones at its end."""
    read: int
    entries: pd.DataFrame
    """The fields of `RowNote`, in the file's order."""
    notes: tuple[Message, ...]
    """Sentences on the file as a whole. They quote its headers, so show them as plain text."""
    withheld: pd.DataFrame
    """The reports table of the rows that were rejected or withdrawn."""
    held: pd.DataFrame
    """The reports table of the rows that wait for a moderator's decision."""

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
        """The entries in English: `line`, `outcome` and `reason`. No cell is quoted."""
        return self.rows_in(ENGLISH)

    def rows_in(self, language: Language) -> pd.DataFrame:
        """Give the `rows` with their cells in a language."""
        lines, causes, details = (self.entries[name].tolist() for name in RowNote._fields)
        outcomes = map(cache(lambda cause: language(_outcome_in_words(cause))), causes)
        reasons = map(cache(lambda cause, detail: language(reason_in_words(cause, detail))), causes, details)
        table = pd.DataFrame({"line": lines, "outcome": list(outcomes), "reason": list(reasons)})
        return table.astype({"line": "int64", "outcome": "str", "reason": "str"})

    @property
    def summary(self) -> Message:
        """The counts, as a sentence."""
        return plural(
            "Of {count} row: {read} read, {left_out} left out, {unreadable} unreadable.",
            "Of {count} rows: {read} read, {left_out} left out, {unreadable} unreadable.",
            self.total,
            read=self.read,
            left_out=self.left_out,
            unreadable=self.unreadable,
        )

    def explanations(self) -> Iterator[Message]:
        """Yield the first lines that have each reason, with the reason; then the notes."""
        for _, entries in self.entries.groupby(["cause", "detail"], sort=False):
            cause, detail = int(entries["cause"].iloc[0]), entries["detail"].iloc[0]
            yield sentences(_lines_in_words(cause, entries["line"].tolist()), reason_in_words(cause, detail))
        yield from self.notes
