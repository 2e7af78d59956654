"""Columns of short answers that are read beside the roles: tags, moderators' decisions, and others to count."""

import re
from typing import NamedTuple

from safecity.reports import columns as col
from safecity.reports.reading.lexicon.headers import Naming, is_computed, naming
from safecity.reports.reading.lexicon.matching import is_just, says
from safecity.reports.reading.platforms.recognition import Platform, among
from safecity.reports.reading.roles.sampled import FileColumn, prefixes
from safecity.reports.reading.values.cells import is_yes_or_no, yes_or_no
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


class TickBox(NamedTuple):
    """A header such as "Type/Groping", read as one choice of a question."""

    question: str
    """Empty when the column stands alone."""
    choice: str

    @property
    def tag(self) -> str:
        """The tag that a yes gives, as written."""
        return self.choice.removeprefix(col.tag.prefix).strip(" /[]:._").replace("|", "/")


def as_tick_boxes(columns: list[FileColumn], platform: Platform) -> dict[str, TickBox]:
    """Read every header as a choice of a question."""
    headers, separator = {column.header for column in columns}, platform.choice_separator or "/"
    binary = {column.header for column in columns if column.values.keys() <= _BINARY}
    # A group of questions also holds other answers, or words for yes and no.
    groups = {column.header.removesuffix(column.label) for column in columns if column.header not in binary}

    def box(column: FileColumn) -> TickBox:
        header, group = column.header, column.header.removesuffix(column.label)
        if header in binary:
            if question := next(filter(headers.__contains__, prefixes(header, separator)), ""):
                return TickBox(question, header.removeprefix(question))
            if group.endswith(separator) and group not in groups:
                return TickBox(group, column.label)
        match = _CHOICE.fullmatch(column.label)
        if match and not forms_in_tag(match["question"]):
            return TickBox(group + match["question"], match["choice"])
        return TickBox("", column.label)

    return {column.header: box(column) for column in columns}


def guess_tag_columns(columns: list[FileColumn], boxes: dict[str, TickBox]) -> list[str]:
    """Return the yes-or-no columns that name a form or stand between two, and the choices of a question about tags."""
    answered = {
        column.header: boxes[column.header]
        for column in columns
        if not is_computed(column.label)
        and (column.share(is_yes_or_no, _ANSWERED) or (boxes[column.header].question and not column.filled))
    }
    named = {
        header: box for header, box in answered.items() if forms_in_tag(box.choice) and not says("no_tag", box.choice)
    }
    # With no other form standing beside it, "Comments" is a column for remarks.
    alone = [header for header, box in named.items() if not box.question]
    if len(alone) == 1 and is_just("remarks", named[alone[0]].choice):
        del named[alone[0]]
    questions = {box.question for header, box in answered.items() if header in named or _asks_for_tags(box)}
    headers = [column.header for column in columns]
    between = headers[headers.index(alone[0]) : headers.index(alone[-1])] if alone else []
    return [
        header
        for header, box in answered.items()
        if header in named
        or box.question in questions - {""}
        or (header in between and not (box.question or header.endswith("?") or says("no_tag", header)))
    ]


def _asks_for_tags(box: TickBox) -> bool:
    return naming("tags", box.question.strip(" /")) >= Naming.LIKELY


def guess_kept_columns(columns: list[FileColumn], platform: Platform) -> list[str]:
    """Return the columns worth counting: those that repeat a few short answers, and are not the platform's own."""
    paperwork = among((column.header for column in columns), [*platform.paperwork, *platform.made])
    return [
        column.header
        for column in columns
        if column.header not in paperwork
        and not is_computed(column.label)
        and (len(column.values) > 1 or column.share(is_yes_or_no))
        and len(column.values) <= min(_MOST_ANSWERS, column.values.total() / 2)
        and not any(
            len(cell) > _LONGEST_ANSWER or (len(cell) > _YEAR_DIGITS and is_date(cell)) for cell in column.values
        )
    ][:_MOST_KEPT]


def guess_status_columns(columns: list[FileColumn], platform: Platform) -> list[str]:
    """Return the platform's own status columns, and any other that is named or filled like one."""
    headers = [column.header for column in columns]
    declared, paperwork = among(headers, platform.statuses), among(headers, platform.paperwork)
    return [
        column.header
        for column in columns
        if column.header in declared
        or (column.header not in paperwork and (names_status(column.label) or _holds_decisions(column)))
    ]


def _holds_decisions(column: FileColumn) -> bool:
    """Tell whether a column holds moderators' decisions, under a header such as "Checked by team"."""
    decided = column.share(lambda cell: yes_or_no(cell) is None and decision("", cell, moderated=True), _DECIDED)
    return bool(decided) and any(map(is_approval, column.values)) and not says("status.casework", column.label)
