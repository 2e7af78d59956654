"""An export of the XLSForm that this program writes, put into one shape whatever its platform, headers and language."""

import re
from collections.abc import Mapping
from functools import cache

from safecity.reports.reading.formats.grid import Grid
from safecity.reports.reading.lexicon.xlsform_words import (
    CATEGORIES,
    CATEGORY_CODES,
    CONSENT,
    CONSENT_CODE,
    ROLE_QUESTIONS,
    xlsform_words,
)
from safecity.reports.reading.values.cells import yes_or_no
from safecity.reports.reading.values.contacts import has_contact
from safecity.reports.reading.values.statuses import NO_CONSENT
from safecity.reports.spelling import plain

_STATUS = "Submission status"
_PART_OF_POINT = re.compile(r"_?(.+)[_-](latitude|longitude|altitude|precision|accuracy)")


def in_one_shape(grid: Grid) -> Grid:
    """Return an export of our XLSForm with a column for each of its questions, and any other grid as it is.

    A row without consent gets a status that leaves it out. Questions that the user has added stay as they are.
    """
    asked = {header: question for header in grid.headers if (question := _question_of(header))}
    if not {CONSENT, CONSENT_CODE} & set(asked.values()):
        return grid
    present = {question.partition("/")[0] for question in asked.values()}
    present |= {CATEGORIES} if CATEGORY_CODES in present else set()
    roles = {role: name for role, name in ROLE_QUESTIONS.items() if name in present}
    ours = [_STATUS, *roles.values()]
    others = [header for header in grid.headers if header not in asked]

    def cells_of(row: dict[str, str]) -> list[str]:
        answers = _answers({question: row[header] for header, question in asked.items() if row[header]})
        return [*(answers.get(name, "") for name in ours), *(row[header] for header in others)]

    return grid.reshaped(ours + others, cells_of, roles=roles)


def _question_of(header: str) -> str:
    """Name the question of a header, followed after a slash by its choice or its part of a point."""
    key = plain(header)
    if (part := _PART_OF_POINT.fullmatch(key)) and _names().get(part[1]) == "point":
        return f"point/{part[2]}"
    question, _, choice = header.partition("/")
    if choice and _names().get(plain(question)) == CATEGORIES:
        return f"{CATEGORIES}/{_choices().get(choice, choice)}"
    return _names().get(key, "")


@cache
def _names() -> dict[str, str]:
    asked = [CONSENT, *ROLE_QUESTIONS.values()]
    labelled = {plain(words[name]): name for words in xlsform_words().values() for name in asked}
    return labelled | {name: name for name in (*asked, CONSENT_CODE, CATEGORY_CODES)}


@cache
def _choices() -> dict[str, str]:
    return {label: name for words in xlsform_words().values() for name, label in words["choices"].items()}


def _answers(given: dict[str, str]) -> dict[str, str]:
    consents = {yes_or_no(given[name]) for name in (CONSENT, CONSENT_CODE) if name in given}
    point = given.get("point", "").split()[:2] or [given.get(f"point/{part}", "") for part in ("latitude", "longitude")]
    return given | {
        _STATUS: "" if consents == {True} else NO_CONSENT,
        CATEGORIES: "|".join(_as_tag(choice) for choice in _chosen(given)),
        "point": " ".join(point).strip(),
        "place": "" if has_contact(given.get("place", "")) else given.get("place", ""),
    }


def _chosen(given: Mapping[str, str]) -> list[str]:
    """List a row's chosen categories: from their codes or tick boxes, else from labels with only spaces between."""
    prefix = f"{CATEGORIES}/"
    ticked = [name.removeprefix(prefix) for name, cell in given.items() if name.startswith(prefix) and yes_or_no(cell)]
    if chosen := given.get(CATEGORY_CODES, "").split() or ticked:
        return chosen
    # Each of our labels ends a choice, and so does a word that begins with a capital.
    pieces = re.split(
        f"({'|'.join(map(re.escape, sorted(_choices(), key=len, reverse=True)))})", given.get(CATEGORIES, "")
    )
    are_names = len(pieces) == 1 and all(
        "_" in word or word in xlsform_words()["en"]["choices"] for word in pieces[0].split()
    )
    return pieces[0].split() if are_names else [_choices().get(each, each.strip()) for each in pieces if each.strip()]


def _as_tag(choice: str) -> str:
    return choice if choice in xlsform_words()["en"]["choices"] else choice.replace("_", " ")
