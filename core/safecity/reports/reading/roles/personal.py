"""Columns that identify people, told by header and by content."""

from dataclasses import replace

from safecity.reports.reading.lexicon.headers import Naming, is_of_paperwork, is_personal
from safecity.reports.reading.lexicon.matching import is_just, says, without
from safecity.reports.reading.platforms.recognition import Platform, among
from safecity.reports.reading.reporters import contacts_in
from safecity.reports.reading.roles.passed_over import holds_places
from safecity.reports.reading.roles.sampled import FileColumn
from safecity.reports.reading.roles.story import holds_stories, is_long
from safecity.reports.reading.values.cells import is_yes_or_no
from safecity.reports.reading.values.contacts import CONTACTS, has_contact, has_email, may_be_full_name

_FULL_NAMES = 0.6
_MOST_WORDS_BESIDE_CONTACT = 8


def personal_columns(columns: list[FileColumn], platform: Platform) -> set[str]:
    """Return the headers of the columns that identify people, which are never read."""
    headers = [column.header for column in columns]
    named = any(map(is_personal, headers))
    meant = {
        column.header: replace(column, header=platform.means.get(column.header, column.header)) for column in columns
    }
    found = {header for header, column in meant.items() if _identifies(column, beside_names=named)}
    return (found - set(among(headers, [platform.id, *platform.paperwork]))) | set(among(headers, platform.personal))


def tells_reporters_apart(column: FileColumn, platform: Platform) -> bool:
    """Tell whether a personal column holds reporters' own names or contacts, and not a volunteer's or a device's."""
    headers = [column.header]
    if among(headers, platform.personal) and not among(headers, platform.contacts):
        return False
    if says("someone_else", column.header):
        return False
    if says("reach", column.label):
        # The first rows may be from before a form asked for it.
        return not column.values or any(map(contacts_in, column.values))
    if _asks_own_name(column.label):
        return True
    # Digits alone, under a header that asks for something else, are a ticket's number or the like.
    is_other = says("other_question", column.label) or says("code", column.label)
    return bool(column.share(has_email if is_other and not says("personal", column.label) else has_contact, CONTACTS))


def _asks_own_name(label: str) -> bool:
    rest = label
    for meaning in ("first_name", "last_name", "own_name", "name", "small"):
        rest = without(meaning, rest)
    return not rest or rest in ("fullname", "lastname")


def may_be_personal(column: FileColumn) -> bool:
    """Tell whether a column may identify people. It is then never shown or kept, unless the user gives it a role."""
    if any(column.names(role) for role in ("place", "city", "country", "tags")):
        return False
    if is_personal(column.label) and not holds_stories(column) and not column.share(is_yes_or_no, least=1):
        return True
    if 2 * len(column.values) > column.filled and column.share(may_be_full_name, _FULL_NAMES):
        return True
    return not is_of_paperwork(column.label) and not column.names("id") and any(map(has_contact, column.values))


def _identifies(column: FileColumn, *, beside_names: bool) -> bool:
    # A yes or no under "Type/Phone calls" identifies nobody.
    if column.share(is_yes_or_no, least=1):
        return False
    # A bare "Name" is also what lists call a report's title, or its place.
    if is_just("name", column.label) and (holds_stories(column) or holds_places(column)):
        return False
    # A group's name counts only for a question that names no role by itself.
    has_role = column.label != column.header and any(column.names(role) for role in ("text", "date", "time", "tags"))
    asks_for_it = is_personal(column.label) or (not has_role and is_personal(column.header))
    # "What happened? (no names, please)" asks for a story, and stories can mention a number.
    if column.names("text") >= Naming.LIKELY and (is_long(column) or not asks_for_it):
        return False
    if asks_for_it or is_just("address", column.label):
        return asks_for_it or beside_names
    # Ids, dates and coordinates can look like phone numbers.
    if is_of_paperwork(column.label) or any(column.names(role) for role in ("id", "date", "latitude", "longitude")):
        return bool(column.share(has_email, CONTACTS))
    return bool(column.share(has_contact, CONTACTS)) and (
        column.share(lambda cell: len(cell.split()) > _MOST_WORDS_BESIDE_CONTACT) < 0.5
    )
