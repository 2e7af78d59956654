"""Columns of short answers that are read beside the roles: tags, moderators' decisions, and others to count."""

import re
from typing import NamedTuple

from safecity.reports import columns as col
from safecity.reports.reading.lexicon.headers import Naming, naming
from safecity.reports.reading.lexicon.matching import is_just, says
from safecity.reports.reading.platforms.recognition import Platform, among
from safecity.reports.reading.roles.sampled import Column, prefixes
from safecity.reports.reading.values.cells import yes_or_no
from safecity.reports.reading.values.moments import is_date
from safecity.reports.reading.values.statuses import decision, is_approval, names_status
from safecity.reports.reading.values.tags import forms_in_tag

_CHOICE = re.compile(r"(?P<question>.+?)(?:/| ?\[|: |___|\.)(?P<choice>[^\]]+)\]?")
_BINARY = {"0", "1", "0.0", "1.0"}
_ANSWERED = 0.8
"""The share of a tag's column that says yes or no."""
_DECIDED = 0.7
"""The share of a column under an unknown header that must be decisions."""
_MOST_KEPT, _MOST_ANSWERS, _LONGEST_ANSWER, _YEAR_DIGITS = 12, 12, 60, 4


class Option(NamedTuple):
    """A header such as "Type/Groping", read as one choice of a question."""

    question: str
    """Empty when the column stands alone."""
    choice: str

    @property
    def tag(self) -> str:
        """The tag that a yes gives, as written."""
        return self.choice.removeprefix(col.tag.prefix).strip(" /[]:._").replace("|", "/")


def as_options(columns: list[Column], platform: Platform) -> dict[str, Option]:
    """Read every header as a choice of a question."""
    headers, separator = {column.header for column in columns}, platform.choice_separator or "/"
    binary = {column.header for column in columns if column.values.keys() <= _BINARY}
    # A group of questions also holds other answers, or words for yes and no.
    groups = {column.header.removesuffix(column.label) for column in columns if column.header not in binary}

    def option(column: Column) -> Option:
        header, group = column.header, column.header.removesuffix(column.label)
        if header in binary:
            if question := next(filter(headers.__contains__, prefixes(header, separator)), ""):
                return Option(question, header.removeprefix(question))
            if group.endswith(separator) and group not in groups:
                return Option(group, column.label)
        match = _CHOICE.fullmatch(column.label)
        if match and not forms_in_tag(match["question"]):
            return Option(group + match["question"], match["choice"])
        return Option("", column.label)

    return {column.header: option(column) for column in columns}


def guess_tag_columns(columns: list[Column], options: dict[str, Option]) -> list[str]:
    """Return the yes-or-no columns that name a form or stand between two, and the choices of a question about tags."""
    answered = {
        column.header: options[column.header]
        for column in columns
        if not (says("derived", column.label) or says("scores", column.label))
        and (
            column.share(lambda cell: yes_or_no(cell) is not None, _ANSWERED)
            or (options[column.header].question and not column.filled)
        )
    }
    named = {
        header: option
        for header, option in answered.items()
        if forms_in_tag(option.choice) and not says("no_tag", option.choice)
    }
    # With no other form standing beside it, "Comments" is a column for remarks.
    alone = [header for header, option in named.items() if not option.question]
    if len(alone) == 1 and is_just("remarks", named[alone[0]].choice):
        del named[alone[0]]
    questions = {option.question for header, option in answered.items() if header in named or _asks_for_tags(option)}
    headers = [column.header for column in columns]
    between = headers[headers.index(alone[0]) : headers.index(alone[-1])] if alone else []
    return [
        header
        for header, option in answered.items()
        if header in named
        or option.question in questions - {""}
        or (header in between and not (option.question or header.endswith("?") or says("no_tag", header)))
    ]


def _asks_for_tags(option: Option) -> bool:
    return naming("tags", option.question.strip(" /")) >= Naming.LIKELY


def guess_kept_columns(columns: list[Column], platform: Platform) -> list[str]:
    """Return the columns worth counting: those that repeat a few short answers, and are not the platform's own."""
    paperwork = among((column.header for column in columns), [*platform.paperwork, *platform.made])
    return [
        column.header
        for column in columns
        if column.header not in paperwork
        and not (says("derived", column.label) or says("scores", column.label))
        and (len(column.values) > 1 or column.share(lambda cell: yes_or_no(cell) is not None))
        and len(column.values) <= min(_MOST_ANSWERS, column.values.total() / 2)
        and not any(
            len(cell) > _LONGEST_ANSWER or (len(cell) > _YEAR_DIGITS and is_date(cell)) for cell in column.values
        )
    ][:_MOST_KEPT]


def guess_status_columns(columns: list[Column], platform: Platform) -> list[str]:
    """Return the platform's own status columns, and any other that is named or filled like one."""
    headers = [column.header for column in columns]
    declared, paperwork = among(headers, platform.statuses), among(headers, platform.paperwork)
    return [
        column.header
        for column in columns
        if column.header in declared
        or (column.header not in paperwork and (names_status(column.label) or _holds_decisions(column)))
    ]


def _holds_decisions(column: Column) -> bool:
    """Under a header such as "Checked by team": approvals, and little else but refusals."""
    decided = column.share(lambda cell: yes_or_no(cell) is None and decision("", cell, moderated=True), _DECIDED)
    return bool(decided) and any(map(is_approval, column.values)) and not says("status.casework", column.label)
