"""Columns that identify people, told by header and by content."""

from safecity.reports.reading.lexicon.headers import Naming, is_of_paperwork, is_personal
from safecity.reports.reading.lexicon.matching import is_just, says
from safecity.reports.reading.platforms.recognition import Platform, among
from safecity.reports.reading.reporters import contacts_in
from safecity.reports.reading.roles.sampled import Column
from safecity.reports.reading.roles.story import is_long
from safecity.reports.reading.values.cells import yes_or_no
from safecity.reports.reading.values.contacts import CONTACTS, has_contact, has_email, may_be_full_name

_FULL_NAMES = 0.6
_MOST_WORDS_BESIDE_CONTACT = 8


def personal_columns(columns: list[Column], platform: Platform) -> set[str]:
    """Return the headers of the columns that are never read."""
    headers = [column.header for column in columns]
    named = any(map(is_personal, headers))
    found = {column.header for column in columns if _identifies(column, beside_names=named)}
    return (found - set(among(headers, [platform.id]))) | set(among(headers, platform.personal))


def holds_reporters_contacts(column: Column, platform: Platform) -> bool:
    """Tell whether a personal column holds reporters' own addresses or numbers, and not a volunteer's or a device's."""
    headers = [column.header]
    if among(headers, platform.personal) and not among(headers, platform.contacts):
        return False
    if says("someone_else", column.header):
        return False
    # The first rows may be from before a form asked for it.
    if says("reach", column.label) and (not column.values or any(map(contacts_in, column.values))):
        return True
    return bool(column.share(has_contact, CONTACTS))


def may_be_personal(column: Column) -> bool:
    """Tell whether a column is too doubtful to be shown or kept as a filter, though the user may give it a role."""
    if any(column.names(role) for role in ("place", "city", "country", "tags")):
        return False
    if 2 * len(column.values) > column.filled and column.share(may_be_full_name, _FULL_NAMES):
        return True
    return not is_of_paperwork(column.label) and not column.names("id") and any(map(has_contact, column.values))


def _identifies(column: Column, *, beside_names: bool) -> bool:
    # A yes or no under "Type/Phone calls" identifies nobody.
    if column.share(lambda cell: yes_or_no(cell) is not None, least=1):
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
