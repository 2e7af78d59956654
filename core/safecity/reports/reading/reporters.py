"""Telling reporters apart, so that their addresses and names need not be kept.

A *mark* is one thing by which a row knows its reporter: an email address, a phone number, a name or a member's number.
"""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.people import linked
from safecity.reports.reading.identity import source_id
from safecity.reports.reading.lexicon.matching import is_just, says, words_of
from safecity.reports.reading.values.cells import each, says_nothing, yes_or_no
from safecity.reports.reading.values.contacts import CONTACTS, has_contact
from safecity.reports.spelling import plain

MARK, PARTIAL = "mark", "partial"
"""The columns of a table of marks. Two equal marks are one person's, unless both are partial."""

_EMAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
_HANDLE = re.compile(r"(?<!\S)@[\w.]+")
_PHONE = re.compile(r"(?<![\w@])(?<!\w-)\d(?:[ ().-]{0,2}\d){6,14}(?![\w@-])")
_TITLE = re.compile(r"^(?:mrs?|ms|miss|mx|dr|dra|sra|srta|smt|mme|mlle|frau) (?=\w)")
_SHORTEST_PHONE = 7
_LONGEST_COUNTRY_CODE = 3
_CELLS_JUDGED = 1000


def no_marks() -> pd.DataFrame:
    """Give an empty table of marks."""
    return pd.DataFrame({MARK: pd.Series(dtype="str"), PARTIAL: pd.Series(dtype=bool)})


@dataclass(frozen=True, eq=False)
class Reporters:
    """Who sent each row of a file. Both tables are indexed by line."""

    numbers: "pd.Series[int]" = field(default_factory=lambda: pd.Series(dtype="Int32"))
    """From 1, in order of first appearance; missing where a row does not tell."""
    marks: pd.DataFrame = field(default_factory=no_marks, repr=False)
    """Digests of what would tell the same people in another file. A guess can be tried on them, so never store them."""


def find_reporters(cells: pd.DataFrame) -> Reporters:
    """Tell a file's reporters apart by some of its columns. Rows that share a mark in any of them have one reporter.

    >>> phones = pd.DataFrame({"Phone": ["+91 98200 12345", "n/a", "9820054321", "098200-12345"]})
    >>> find_reporters(phones).numbers.tolist()
    [1, <NA>, 2, 1]
    """
    marks = _marks(cells.reset_index(drop=True))
    whole = marks.loc[~marks[PARTIAL], MARK]
    people = linked(len(cells), [marks.loc[marks[MARK].isin(whole), MARK]])
    told = pd.Series(people, cells.index).iloc[whole.index.unique().sort_values()]
    numbers = pd.Series(told.factorize()[0] + 1, told.index, "Int32").reindex(cells.index)
    if col.REPORTER in cells:
        # The numbers in an export of our own mean nothing in another dataset.
        return Reporters(numbers)
    digests = each(marks[MARK], lambda mark: hashlib.blake2b(mark.encode(), digest_size=16).hexdigest(), "str")
    return Reporters(numbers, marks.assign(**{MARK: digests}).set_axis(cells.index[marks.index]))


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


def _marks(cells: pd.DataFrame) -> pd.DataFrame:
    """List each row's marks. In a column of contacts, other words are remarks such as "rather not"."""
    found = []
    names = pd.Series("", cells.index, "str")
    for _, column in cells.items():
        some = column[column != ""].drop_duplicates().head(_CELLS_JUDGED).tolist()
        if sum(map(has_contact, some)) >= CONTACTS * len(some):
            found.append(_listed(column, contacts_in))
        elif sum(any(map(str.isdigit, cell)) for cell in some) > len(some) / 2:
            found.append(_listed(each(column, _name_in, "str"), _spellings))
        else:
            # First and last names stand in columns of their own, and neither tells people apart alone.
            names = (names + " " + each(column, _name_in, "str")).str.strip()
    # Many women are called Priya, so a single name counts only where a row has nothing better.
    has_more = names.index.isin([row for marks in found for row in marks.index]) & ~names.str.contains(" ")
    whole = pd.concat([*found, _listed(names[~has_more], _spellings)])
    partial = pd.concat([_listed(whole, _without_country), _listed(names[has_more], _spellings)])
    return pd.concat(
        [whole.to_frame(MARK).assign(**{PARTIAL: False}), partial.to_frame(MARK).assign(**{PARTIAL: True})]
    )


def _listed(cells: "pd.Series[str]", marks_in: Callable[[str], list[str]]) -> "pd.Series[str]":
    return each(cells, marks_in).explode().dropna().astype("str")


def _name_in(cell: str) -> str:
    return "" if _is_nobody(cell) else _TITLE.sub("", words_of(source_id(cell).lower()))


def _spellings(name: str) -> list[str]:
    """Give a name without its spaces, and again with its words in order, for "Rao, Asha"."""
    orders = [name.split()] if any(map(str.isdigit, name)) else [name.split(), sorted(name.split())]
    return list(dict.fromkeys(filter(None, map("".join, orders))))


def _is_nobody(words: str) -> bool:
    is_answer = not words.isdigit() and len(words) > 1 and yes_or_no(words) is not None
    return is_answer or says_nothing(words) or says("anonymous", words) or is_just("nobody", words)


def _without_country(mark: str) -> list[str]:
    """List what a phone number may be without its country's code."""
    shorter = (mark[digits:].lstrip("0") for digits in range(1, _LONGEST_COUNTRY_CODE + 1) if mark.isdigit())
    return list(dict.fromkeys(each for each in shorter if len(each) >= _SHORTEST_PHONE))
