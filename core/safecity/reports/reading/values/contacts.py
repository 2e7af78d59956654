"""Email addresses, phone numbers and people's names in cells."""

import re

from safecity.reports.reading.values.moments import is_date
from safecity.reports.reading.values.points import read_point
from safecity.reports.spelling import plain

CONTACTS = 0.2
"""A column is one of contacts when this share of it is."""
_EMAIL = re.compile(r"[\w.+-]@[\w-]+\.\w")
_PHONE = re.compile(
    r"(?<![\w.:/-])\+?\(?\d(?:[ ()-]{0,2}\d){8,14}(?![\w:/]|\.\d)|^\d{3}\.\d{3}\.\d{4}$|^\d\.\d+e\+(09|1[012])$"
)
_LINK = re.compile(r"(?:https?://|www\.)(?!wa\.me/)\S+")
_FULL_NAME = re.compile(r"(?:[^\W\d_]+[.'’-]? ?){2,4}")
_LONGEST_NAME = 39


def has_email(cell: str) -> bool:
    """Tell whether a cell holds an email address."""
    return "@" in cell and _EMAIL.search(cell) is not None


def has_contact(cell: str) -> bool:
    """Tell whether a cell holds an email address or a phone number."""
    if has_email(cell):
        return True
    has_number = _PHONE.search(_LINK.sub("", plain(cell)))  # a web address's digits are no phone number
    return bool(has_number) and (cell.isdigit() or not (is_date(cell) or read_point(cell)))


def may_be_full_name(cell: str) -> bool:
    """Tell whether a cell is two to four capitalised words. A place can look so too."""
    return " " in cell and len(cell) <= _LONGEST_NAME and cell.istitle() and _FULL_NAME.fullmatch(cell) is not None
