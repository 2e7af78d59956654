"""What the user can say about a file, and what was settled for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from safecity.errors import SafeCityError
from safecity.messages import msg, msg_as
from safecity.phrases import listed, quoted

DateOrder = Literal["day-first", "month-first", "year-first"]
Storyless = Literal["keep", "leave-out", "leave-out-other-text"]
PointOrder = Literal["lat-lon", "lon-lat"]
Standing = Literal["count", "hold", "withdraw"]
"""What a moderator's decision does to a row."""

ROLES = {
    "text": msg("Story"),
    "translation": msg("Story in English"),
    "id": msg("Report id"),
    "date": msg("Date"),
    "time": msg_as("clock time", "Time"),
    "latitude": msg("Latitude"),
    "longitude": msg("Longitude"),
    "point": msg("Both coordinates in one cell"),
    "place": msg("Place name"),
    "city": msg("City"),
    "country": msg("Country"),
    "tags": msg("Tags"),
    "reporter": msg("Reporter (only to tell people apart)"),
}
"""What a column can be, with its label for a page."""
DATE_ORDERS: dict[DateOrder, str] = {
    "day-first": msg("Day first (31/01/2025)"),
    "month-first": msg("Month first (01/31/2025)"),
    "year-first": msg("Year first (25-01-31)"),
}


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. Whatever is left unset is guessed, or asked."""

    columns: Mapping[str, Sequence[str] | None] = field(default_factory=dict)
    """Role -> header, or None for no column. Of several headers a row uses its first filled one, and all for tags."""
    no_role: Sequence[str] = ()
    """Columns that hold none of the roles, and need not be asked about."""
    tag_columns: Sequence[str] | None = None
    """Yes-or-no columns, one for each tag."""
    tags_as_written: bool = False
    """Take each tag as a label of its own: none is read as a form, as vague, or as a reporter's typing."""
    status_columns: Sequence[str] | None = None
    """Columns that say whether a moderator let a report through."""
    keep: Sequence[str] | None = ()
    """Other columns to count and filter by. None takes those that repeat a few short answers."""
    statuses: Mapping[str, Standing] = field(default_factory=dict)
    """Status -> what it means, in any letter case."""
    all_statuses: bool = False
    """Also read rejected, trashed, archived and unapproved rows."""
    leave_out: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Header -> the values whose rows are left out, in any letter case; "" for blank."""
    storyless: Storyless | None = None
    """What to do with rows that have no story. They are kept, and asked about if a rival column has text for them."""
    point_order: PointOrder | None = None
    """Which coordinate comes first where one cell holds both."""
    date_order: DateOrder | None = None
    utc_columns: Sequence[str] | None = None
    """The date or time columns whose clocks are in UTC with no mark."""
    timezone: str | None = None
    """Where the reports come from, such as Asia/Kolkata; for times in UTC, if the points do not tell."""
    sheet: str | None = None
    header_line: int | None = None
    """The line that names the columns; 0 when none does."""
    encoding: str | None = None

    def __post_init__(self) -> None:
        if unknown := self.columns.keys() - ROLES.keys():
            raise SafeCityError(f"A column cannot be {quoted(unknown)}; the roles are {', '.join(ROLES)}.")
        for subject, given, allowed in (
            ("The date order", [self.date_order], DateOrder),
            ("The choice for rows with no story", [self.storyless], Storyless),
            ("The order of a point", [self.point_order], PointOrder),
            ("A status's meaning", [meaning or "" for meaning in self.statuses.values()], Standing),
        ):
            if any(each not in (None, *get_args(allowed)) for each in given):
                raise SafeCityError(f"{subject} must be {listed(get_args(allowed), either=True)}.")

    def with_roles(self, headers: Mapping[str, str | None], layout: "Layout") -> "ReadOptions":
        """Return a copy that gives each role to one header, or to none.

        A role that stays with its first column in `layout` keeps its others. A column that is no longer the date or
        the time is no longer said to be UTC.
        """
        columns = {
            role: layout.of(role) if layout.of(role)[:1] == (header,) else (header,) if header else ()
            for role, header in headers.items()
            # Where there was none to decline, a later file's addresses should still tell its reporters apart.
            if header or role != "reporter" or layout.contacts
        }
        dated = {*columns.get("date", ()), *columns.get("time", ())}
        in_utc = self.utc_columns and (tuple(header for header in layout.utc_columns if header in dated) or None)
        return replace(self, columns=columns, utc_columns=in_utc)


@dataclass(frozen=True)
class Layout:
    """How a file is read: the user's choices, its platform's rules, and guesses for the rest."""

    columns: dict[str, tuple[str, ...]]
    """Role -> headers, for the roles that the file has."""
    story_rivals: tuple[str, ...]
    """Unused columns that could hold a row's story too."""
    made_columns: tuple[str, ...]
    """When each report was made. A date that repeats it gives a day and no time."""
    utc_columns: tuple[str, ...]
    tag_columns: dict[str, str]
    """Each yes-or-no column, and the tag that a yes gives."""
    status_columns: tuple[str, ...]
    leave_out: dict[str, tuple[str, ...]]
    keep: tuple[str, ...]
    headers: tuple[str, ...]
    """The columns that can be given a role."""
    keepable: tuple[str, ...]
    """The columns without a role that can be kept as filters."""
    personal: tuple[str, ...]
    """The columns dropped because they identify people."""
    contacts: tuple[str, ...]
    """Those of them that seem to hold reporters' own names or contacts."""
    header_line: int
    sheet: str | None
    point_order: PointOrder | None
    sheets: tuple[str, ...] = ()
    date_order: DateOrder | None = None
    """None when no date depends on it."""

    def of(self, *roles: str) -> tuple[str, ...]:
        """Return the headers that have these roles."""
        return tuple(header for role in roles for header in self.columns.get(role, ()))
