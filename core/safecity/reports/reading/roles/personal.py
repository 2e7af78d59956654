"""Columns that identify people, told by header and by content."""

from collections.abc import Collection

from safecity.reports import columns as col
from safecity.reports.reading.file_column import FileColumn
from safecity.reports.reading.formats.grid import Grid
from safecity.reports.reading.lexicon.headers import Naming, is_personal
from safecity.reports.reading.lexicon.matching import says, without
from safecity.reports.reading.reporters import contacts_in
from safecity.reports.reading.roles.story import holds_places, holds_stories, is_long
from safecity.reports.reading.values.cells import is_yes_or_no
from safecity.reports.reading.values.contacts import CONTACTS, has_contact, has_email, may_be_full_name

_FULL_NAMES = 0.6
_MOST_WORDS_BESIDE_CONTACT = 8


def identifying(columns: list[FileColumn]) -> set[FileColumn]:
    """Return the columns that identify people, which are never read."""
    beside_names = any(is_personal(column.header) for column in columns)
    return {column for column in columns if column.is_fixed("personal") or _identifies(column, beside_names)}


def _identifies(column: FileColumn, beside_names: bool) -> bool:
    # A yes or no under "Type/Phone calls" identifies nobody.
    if column.is_fixed("id", "paperwork") or column.share(is_yes_or_no, least=1):
        return False
    # A bare "Name" is also what lists call a report's title, or its place.
    if column.is_just("name") and (holds_stories(column) or holds_places(column)):
        return False
    # A group's name counts only for a question that names no role by itself.
    group_asks = column.header.endswith(column.label) and is_personal(column.header)
    asks_for_it = is_personal(column.label) or (group_asks and not column.names("text", "date", "time", "tags"))
    # "What happened? (no names, please)" asks for a story, and stories can mention a number.
    if column.names("text") >= Naming.LIKELY and (is_long(column) or not asks_for_it):
        return False
    if asks_for_it or column.is_just("address"):
        return asks_for_it or beside_names
    # Ids, dates and coordinates can look like phone numbers.
    if column.is_of_paperwork or column.names("id", "date", "latitude", "longitude"):
        return bool(column.share(has_email, CONTACTS))
    return bool(column.share(has_contact, CONTACTS)) and (
        column.share(lambda cell: len(cell.split()) > _MOST_WORDS_BESIDE_CONTACT) < 0.5
    )


def may_be_personal(column: FileColumn) -> bool:
    """Tell whether a column may identify people. It is then never shown or kept, unless the user gives it a role."""
    if column.names("place", "city", "country", "tags"):
        return False
    if is_personal(column.label) and not holds_stories(column) and not column.share(is_yes_or_no, least=1):
        return True
    if 2 * len(column.values) > column.filled and column.share(may_be_full_name, _FULL_NAMES):
        return True
    return not column.is_of_paperwork and not column.names("id") and any(map(has_contact, column.values))


def reporters_among(grid: Grid, personal: Collection[FileColumn]) -> list[FileColumn]:
    """List the columns that tell a file's reporters apart: some of its `personal` ones, and a repeat's submission."""
    if grid.own and col.REPORTER in grid.headers:
        return [column for column in grid.columns if column.header == col.REPORTER]
    submission = [column for column in grid.columns if grid.sheet.parents and column.is_fixed("submission")]
    return [column for column in grid.columns if column in personal and _is_reporters_own(column)] + submission


def _is_reporters_own(column: FileColumn) -> bool:
    """Tell whether a personal column holds reporters' own names or contacts, and not a volunteer's or a device's."""
    if (column.is_fixed("personal") and not column.is_fixed("contacts")) or says("someone_else", column.header):
        return False
    if column.says("reach"):
        # The first rows may be from before a form asked for it.
        return not column.values or any(map(contacts_in, column.values))
    rest = column.label
    for meaning in ("first_name", "last_name", "own_name", "name", "small"):
        rest = without(meaning, rest)
    # Digits alone, under a header that asks for something else, are a ticket's number or the like.
    is_other = column.says("other_question", "code") and not column.says("personal")
    return rest in ("", "fullname", "lastname") or bool(column.share(has_email if is_other else has_contact, CONTACTS))
