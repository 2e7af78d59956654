"""What the user can say about a file, what was settled for it, and what she is asked when it is ambiguous."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from safecity.errors import SafeCityError
from safecity.phrases import listed, quoted

DateOrder = Literal["day-first", "month-first", "year-first"]

ROLES = {
    "text": "Story",
    "id": "Report id",
    "date": "Date",
    "time": "Time",
    "latitude": "Latitude",
    "longitude": "Longitude",
    "point": "Both coordinates in one cell",
    "place": "Place name",
    "city": "City",
    "country": "Country",
    "tags": "Tags",
}
"""What a column can be, with its label for a page."""


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left unset is guessed."""

    columns: Mapping[str, str | None] = field(default_factory=dict)
    """Role -> header, or None for no column."""
    tag_columns: tuple[str, ...] | None = None
    """Yes-or-no columns, one for each tag."""
    status_columns: tuple[str, ...] | None = None
    """Columns that say whether a moderator let a report through."""
    keep: tuple[str, ...] = ()
    """Other columns to keep as filters."""
    all_statuses: bool = False
    """Also read rejected, trashed, archived and unapproved rows."""
    date_order: DateOrder | None = None
    timezone: str | None = None
    """Where the reports come from, such as Asia/Kolkata; for times marked as UTC, if the points do not tell."""
    sheet: str | None = None
    header_line: int | None = None
    """The line that names the columns; 0 when none does."""
    encoding: str | None = None


@dataclass(frozen=True)
class Layout:
    """How a file is read: the user's choices, and guesses for the rest."""

    columns: dict[str, str]
    """Role -> header, for the roles that the file has."""
    tag_columns: tuple[str, ...]
    status_columns: tuple[str, ...]
    keep: tuple[str, ...]
    headers: tuple[str, ...]
    """The columns that can be given a role."""
    keepable: tuple[str, ...]
    """The columns without a role that can be kept as filters."""
    personal: tuple[str, ...]
    """The columns dropped because they identify people."""
    header_line: int
    sheet: str | None
    sheets: tuple[str, ...]
    encoding: str | None
    date_order: DateOrder | None = None
    """None when no date depends on it."""


class Question(SafeCityError):
    """The file can be read in several ways, and only the user knows which is right."""


class StoryQuestion(Question):
    """Answer with `ReadOptions.columns["text"]`."""

    def __init__(self, preview: pd.DataFrame) -> None:
        self.headers: tuple[str, ...] = tuple(preview.columns)
        self.preview = preview
        super().__init__(
            f"It is not clear which column holds the stories; choose among {quoted(self.headers)} "
            "with --column text=HEADER."
        )


class DateOrderQuestion(Question):
    """Answer with `ReadOptions.date_order`."""

    def __init__(self, header: str, line: int, value: str, orders: list[DateOrder]) -> None:
        self.header, self.line, self.value, self.orders = header, line, value, orders
        super().__init__(
            f"Line {line} has the date {value}, and column '{header}' does not settle which part comes first; "
            f"say so with {listed([f'--date-order {order}' for order in orders], 'or')}."
        )


class SheetQuestion(Question):
    """Answer with `ReadOptions.sheet`."""

    def __init__(self, sheets: Iterable[str]) -> None:
        self.sheets = tuple(sheets)
        super().__init__(f"Several sheets could hold the reports; choose among {quoted(self.sheets)} with --sheet.")
