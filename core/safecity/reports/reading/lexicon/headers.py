"""What a column's name says about its role."""

from enum import IntEnum
from functools import lru_cache

from safecity.reports import columns as col
from safecity.reports.reading.lexicon.matching import is_just, says, without

OWN_COLUMNS = (col.ID, col.TEXT, col.DATE, col.TIME, col.LATITUDE, col.LONGITUDE, col.PLACE, col.TAGS)
"""The columns of every table that this program writes."""


class Naming(IntEnum):
    """How strongly a header names a role."""

    NONE = 0
    POSSIBLE = 1
    LIKELY = 2
    EXACT = 3


@lru_cache(maxsize=32768)
def naming(role: str, header: str) -> Naming:
    """Tell how strongly a header names a role.

    >>> [naming("text", header).name for header in ("Descripción del incidente", "Tell us more", "Incident title")]
    ['EXACT', 'LIKELY', 'NONE']
    """
    if mentions(f"{role}.never", header) or says("derived", header):
        return Naming.NONE
    # "Event id" is no id of a report.
    if is_just(f"{role}.names", header) or (role != "id" and is_just(f"{role}.names", _bare(header))):
        return Naming.EXACT
    is_likely = _numbers_reports(header) if role == "id" else says(f"{role}.names", header)
    if is_likely or mentions(f"{role}.asks", header):
        return Naming.LIKELY
    return Naming.POSSIBLE if says(f"{role}.hints", header) else Naming.NONE


def find_date_parts(headers: tuple[str, ...]) -> list[int]:
    """Return the positions of a year, a month and a day, where a file has all three as columns.

    >>> find_date_parts(("Story", "Day", "Incident month", "Year")), find_date_parts(("Year", "Month"))
    ([3, 2, 1], [])
    """
    parts = [
        next((position for position, header in enumerate(headers) if is_just(part, _bare(header))), -1)
        for part in ("year", "month", "day")
    ]
    return [] if -1 in parts else parts


def is_personal(header: str) -> bool:
    """Tell whether a header asks for something that identifies a person.

    >>> [is_personal(header) for header in ("Your name", "posted_by", "Nombre de la calle")]
    [True, True, False]
    """
    is_name = says("name", header) and not says("thing", header)
    return is_name or says("personal", without("touch", header)) or is_just("person", header)


def _numbers_reports(header: str) -> bool:
    """Tell whether a header is only a word for a number and one for a report, as "Número de caso" is."""
    return says("id.subject", header) and is_just("id.number", without("id.subject", _essence(header)))


def mentions(meaning: str, header: str) -> bool:
    """Tell whether a header holds a phrase with this meaning, with or without small words such as "of"."""
    return says(meaning, header) or says(meaning, _essence(header))


@lru_cache(maxsize=8192)
def _essence(header: str) -> str:
    return without("small", header)


@lru_cache(maxsize=8192)
def _bare(header: str) -> str:
    return without("incident", _essence(header))
