"""What became of every row of a file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import pandas as pd

from safecity.messages import ENGLISH, Language, Message, msg, msg_as, plural
from safecity.phrases import listed, sentences
from safecity.reports.reading.limits import MAX_STORY_WORDS
from safecity.reports.reading.values.statuses import NO_CONSENT, NOT_APPROVED, NOT_UNDERSTOOD

_LINES_SHOWN = 5
_REASONS: dict[int, Message | Callable[[str], Message]] = {}


def _cause(reason: Message | Callable[[str], Message]) -> int:
    """Declare a cause by its words, or by what makes them from a row's `detail`, and give it the next bit."""
    _REASONS[bit := 1 << len(_REASONS)] = reason
    return bit


class Cause:
    """Why a row was not read whole, as bits. A row that was read in part can have several."""

    NO_STORY = _cause(msg("There is no story."))
    SHORT = _cause(msg("The last cells are missing."))
    BAD_DATE = _cause(msg("The date is not a whole calendar date."))
    BAD_TIME = _cause(msg("The time is not a clock time."))
    NO_ZONE = _cause(msg("The time is in UTC, and the local time is not known."))
    BAD_POINT = _cause(msg("The coordinates cannot be read."))
    BAD_PLACE = _cause(msg("The place is a sentence, not a name."))
    IN_PART = sum(_REASONS)

    EMPTY = _cause(msg_as("why a row was left out", "Empty."))
    ABOVE_HEADER = _cause(msg("Above the header."))
    HEADER = _cause(msg("Part of the header."))
    NO_REPORT = _cause(msg("Not a report."))
    WITHHELD = _cause(lambda status: _status_in_words(status))
    HELD = _cause(lambda status: sentences(_status_in_words(status), msg("Waiting for a decision.")))
    UNWANTED_VALUE = _cause(lambda header: msg("You leave out this value under '{column}'.", column=header))
    UNWANTED_STORYLESS = _cause(msg("You leave out rows with no story."))
    OTHER_TEXT = _cause(msg("You leave out rows that have other text in place of a story."))
    LEFT_OUT = sum(_REASONS) - IN_PART

    OPEN_QUOTE = _cause(msg("A quotation mark is never closed."))
    NOT_AN_OBJECT = _cause(msg("Not a JSON object."))
    TOO_MANY_CELLS = _cause(msg("More cells than the header has. Put quotes around text that holds a separator."))
    TOO_FEW_CELLS = _cause(msg("Fewer cells than the header has."))
    TOO_LONG = _cause(msg("The story is longer than the limit of {limit} words.", limit=MAX_STORY_WORDS))
    UNREADABLE = sum(_REASONS) - IN_PART - LEFT_OUT


_STATUSES = {
    NO_CONSENT: msg("The reporter gave no consent."),
    NOT_APPROVED: msg("The report is not approved."),
    NOT_UNDERSTOOD: msg("The status is not understood."),
}


class RowNote(NamedTuple):
    """One row that was not read whole."""

    line: int
    cause: int
    detail: str = ""
    """The status, or the header, that left it out."""


def reason_in_words(cause: int, detail: str = "") -> Message:
    """Word a row's causes.

    >>> reason_in_words(Cause.NO_STORY | Cause.BAD_TIME)
    'There is no story. The time is not a clock time.'
    """
    reasons = (reason for bit, reason in _REASONS.items() if cause & bit)
    return sentences(*(reason(detail) if callable(reason) else reason for reason in reasons))


def _status_in_words(status: str) -> Message:
    return _STATUSES.get(status) or msg("The status is '{status}'.", status=status)


def _outcome_in_words(cause: int) -> Message:
    if cause & Cause.UNREADABLE:
        return msg_as("a row of a file", "unreadable")
    return (
        msg_as("a row of a file", "left out") if cause & Cause.LEFT_OUT else msg_as("a row of a file", "read in part")
    )


def _lines_in_words(cause: int, lines: list[int]) -> Message:
    rows = len(lines)
    rest = len(lines) - _LINES_SHOWN
    # Translators: ends a list, as in "4, 7 and 12 more".
    shown = listed([*map(str, lines[:_LINES_SHOWN]), *[msg("{number} more", number=rest)] * (rest > 0)])
    if cause & Cause.UNREADABLE:
        return plural(
            "{count} row is unreadable (line {lines}).",
            "{count} rows are unreadable (lines {lines}).",
            rows,
            lines=shown,
        )
    if cause & Cause.LEFT_OUT:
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

    def lines(self, causes: int) -> list[int]:
        """Return the lines that have any of these causes."""
        return self.entries["line"][self.entries["cause"].to_numpy() & causes != 0].tolist()

    def rows(self, language: Language = ENGLISH) -> pd.DataFrame:
        """Give the entries in words: `line`, `outcome` and `reason`. No cell is quoted."""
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
            left_out=len(self.lines(Cause.LEFT_OUT)),
            unreadable=len(self.lines(Cause.UNREADABLE)),
        )

    def explanations(self) -> Iterator[Message]:
        """Yield the first lines that have each reason, with the reason; then the notes."""
        for _, entries in self.entries.groupby(["cause", "detail"], sort=False):
            cause = int(entries["cause"].iloc[0])
            detail = entries["detail"].iloc[0]
            yield sentences(_lines_in_words(cause, entries["line"].tolist()), reason_in_words(cause, detail))
        yield from self.notes
