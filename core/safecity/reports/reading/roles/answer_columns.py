"""Columns of short answers that are read beside the roles: tags, moderators' decisions, and others to count."""

import re
from typing import NamedTuple

from safecity.reports import columns as col
from safecity.reports.reading.file_column import FileColumn, prefixes
from safecity.reports.reading.lexicon.headers import Naming, naming
from safecity.reports.reading.lexicon.matching import is_just, says
from safecity.reports.reading.platforms.recognition import Platform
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
_MOST_ANSWERS = 12
_LONGEST_ANSWER = 60
_YEAR_DIGITS = 4


class TickBox(NamedTuple):
    """A header such as "Type/Groping", read as one choice of a question."""

    question: str
    """Empty when the column stands alone."""
    choice: str

    @property
    def tag(self) -> str:
        """The tag that a yes gives, as written."""
        return self.choice.removeprefix(col.tag.prefix).strip(" /[]:._").replace("|", "/")


def as_tick_boxes(columns: list[FileColumn], platform: Platform) -> dict[FileColumn, TickBox]:
    """Read every header as a choice of a question."""
    headers = {column.header for column in columns}
    separator = platform.choice_separator or "/"
    binary = {column.header for column in columns if column.values.keys() <= _BINARY}
    # A group of questions also holds other answers, or words for yes and no.
    groups = {column.header.removesuffix(column.label) for column in columns if column.header not in binary}

    def box(column: FileColumn) -> TickBox:
        header = column.header
        group = column.header.removesuffix(column.label)
        if header in binary:
            if question := next(filter(headers.__contains__, prefixes(header, separator)), ""):
                return TickBox(question, header.removeprefix(question))
            if group.endswith(separator) and group not in groups:
                return TickBox(group, column.label)
        match = _CHOICE.fullmatch(column.label)
        if match and not forms_in_tag(match["question"]):
            return TickBox(group + match["question"], match["choice"])
        return TickBox("", column.label)

    return {column: box(column) for column in columns}


def guess_tag_columns(columns: list[FileColumn], boxes: dict[FileColumn, TickBox]) -> list[FileColumn]:
    """Return the yes-or-no columns that name a form or stand between two, and the choices of a question about tags."""
    answered = [
        each for each in columns if each.share(is_yes_or_no, _ANSWERED) or (boxes[each].question and not each.filled)
    ]
    ticks = {column: boxes[column] for column in answered if not column.says("derived", "scores")}
    named = [column for column, box in ticks.items() if forms_in_tag(box.choice) and not says("no_tag", box.choice)]
    alone = [column for column in named if not ticks[column].question]
    # With no other form standing beside it, "Comments" is a column for remarks.
    if len(alone) == 1 and is_just("remarks", ticks[alone[0]].choice):
        named.remove(alone[0])
    questions = {box.question for box in ticks.values() if naming("tags", box.question.strip(" /")) >= Naming.LIKELY}
    questions |= {ticks[column].question for column in named}

    def is_between(column: FileColumn) -> bool:
        is_question = column.header.endswith("?") or says("no_tag", column.header)
        return bool(alone) and alone[0].position <= column.position < alone[-1].position and not is_question

    return [
        each
        for each, box in ticks.items()
        if each in named or (box.question in questions if box.question else is_between(each))
    ]


def is_countable(column: FileColumn) -> bool:
    """Tell whether a column is worth counting: it repeats a few short answers, and is not the platform's own."""
    answers = column.values
    return (
        not (column.is_fixed("paperwork", "made") or column.says("derived", "scores"))
        and bool(len(answers) > 1 or column.share(is_yes_or_no))
        and len(answers) <= min(_MOST_ANSWERS, answers.total() / 2)
        and not any(len(cell) > _LONGEST_ANSWER or (len(cell) > _YEAR_DIGITS and is_date(cell)) for cell in answers)
    )


def is_status(column: FileColumn) -> bool:
    """Tell whether a column holds moderators' decisions: by its platform, its header or its cells."""
    if column.is_fixed("statuses", "paperwork") or names_status(column.label):
        return column.is_fixed("statuses") or not column.is_fixed("paperwork")
    decided = column.share(lambda cell: yes_or_no(cell) is None and decision("", cell, moderated=True), _DECIDED)
    return bool(decided) and any(map(is_approval, column.values)) and not column.says("status.casework")
