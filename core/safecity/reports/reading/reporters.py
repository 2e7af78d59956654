"""Telling reporters apart by a number, so that their addresses and names need not be kept."""

import re
from collections.abc import Collection

import pandas as pd

from safecity.reports.people import linked
from safecity.reports.reading.identity import source_id
from safecity.reports.reading.lexicon.matching import is_just, says, words_of
from safecity.reports.reading.values.cells import each, says_nothing, yes_or_no
from safecity.reports.reading.values.contacts import CONTACTS, has_contact
from safecity.reports.spelling import plain

_EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
_HANDLE = re.compile(r"(?<!\S)@[\w.]+")
_PHONE = re.compile(r"(?<![\w@])(?<!\w-)\d(?:[ ().-]{0,2}\d){6,14}(?![\w@-])")
_SHORTEST_PHONE = 7
_LONGEST_COUNTRY_CODE = 3


def reporter_numbers(cells: pd.DataFrame) -> "pd.Series[int]":
    """Number the reporters of a file's rows from 1, in order of first appearance; missing where a row does not tell.

    Rows that share a mark in any of the columns have one reporter.

    >>> reporter_numbers(pd.DataFrame({"Phone": ["+91 98200 12345", "n/a", "9820054321", "098200-12345"]})).tolist()
    [1, <NA>, 2, 1]
    """
    marks = pd.concat(_marks(column.reset_index(drop=True)) for _, column in cells.items())
    known = set(marks.tolist())
    people = linked(len(cells), [each(marks, lambda mark: _without_country(mark, known), "str")])
    told = pd.Series(people, cells.index).iloc[marks.index.unique().sort_values()]
    return pd.Series(told.factorize()[0] + 1, told.index, "Int32").reindex(cells.index)


def contacts_in(cell: str) -> list[str]:
    """List a cell's email addresses, handles and phone numbers, each in one spelling, without made-up ones.

    >>> contacts_in("Asha@Example.org or (020) 555-0142"), contacts_in("anonymous@example.org, 0000000000")
    (['asha@example.org', '205550142'], [])
    """
    cell = plain(source_id(cell))
    emails = _EMAIL.findall(cell) or _EMAIL.findall(cell.replace(" ", ""))
    # The digits may be those of any script.
    phones = (str(int(re.sub(r"\D", "", each))) for each in _PHONE.findall(cell.replace("(0)", "")))
    return [
        *(each for each in emails or _HANDLE.findall(cell) if not _is_nobody(each.strip("@").partition("@")[0])),
        *(each for each in phones if len(set(each)) > 1 and each not in "1234567890"),
    ]


def _marks(cells: "pd.Series[str]") -> "pd.Series[str]":
    """In a column of contacts, other words are remarks such as "rather not". In any other they are names or ids."""
    some = cells[cells != ""].drop_duplicates().head(1000)
    of_contacts = sum(map(has_contact, some)) >= CONTACTS * len(some)
    return each(cells, contacts_in if of_contacts else _names_in).explode().dropna().astype("str")


def _names_in(cell: str) -> list[str]:
    if _is_nobody(cell) or not (name := words_of(source_id(cell).lower()).replace(" ", "")):
        return []
    return [name]


def _is_nobody(words: str) -> bool:
    is_answer = not words.isdigit() and len(words) > 1 and yes_or_no(words) is not None
    return is_answer or says_nothing(words) or says("anonymous", words) or is_just("nobody", words)


def _without_country(mark: str, known: Collection[str]) -> str:
    """Give a phone number as the file has it elsewhere without its country's code, if it does."""
    shorter = (mark[digits:].lstrip("0") for digits in range(_LONGEST_COUNTRY_CODE, 0, -1) if mark.isdigit())
    return next((each for each in shorter if len(each) >= _SHORTEST_PHONE and each in known), mark)
