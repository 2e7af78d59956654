"""Questions about the columns that the guesses left unused, so that none is passed over in silence."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from safecity.messages import msg
from safecity.reports.reading.lexicon.headers import Naming, is_of_incident, may_be_paperwork
from safecity.reports.reading.lexicon.matching import is_just, says, words_of
from safecity.reports.reading.options import ROLES
from safecity.reports.reading.questions import Choice, ColumnQuestion, Question, UnknownColumnQuestion
from safecity.reports.reading.roles.candidates import is_written_date, names_form
from safecity.reports.reading.roles.sampled import FileColumn
from safecity.reports.reading.roles.story import holds_stories, holds_words
from safecity.reports.reading.values.cells import is_yes_or_no, yes_or_no
from safecity.reports.reading.values.moments import is_clock, is_date, read_clock, read_moment
from safecity.reports.reading.values.names import is_name

Roles = Mapping[str, Sequence[FileColumn]]
_MEASURE = re.compile(r"[+-]?\d{1,3}[.,]\d+")
_CODE = re.compile(r"(?!http)\S*\d\S*")
_NEARLY_ALL = 0.8
_DIFFERING = 0.1
"""Two columns disagree when this share of their rows do."""
_PLACE_WORDS = 0.3
_WORDS_IN_QUESTION = 3
_FEWEST_NAMES = 3


class Shape(NamedTuple):
    """What a role's cells look like."""

    fits: Callable[[FileColumn], object]
    value: Callable[[str], object]
    """What a cell says, whatever its spelling."""
    settles: Callable[[FileColumn], bool]
    """Whether a header names the role so clearly that a rival column need not stop a command."""


def _holds_clocks(column: FileColumn) -> bool:
    """Tell whether a column holds times. Clocks after dates must vary, since programs pad dates with a fixed one."""
    if not column.share(lambda cell: re.search(r"[:a-zA-Z]", cell) and is_clock(cell), _NEARLY_ALL):
        return False
    return len({read_clock(cell).minutes for cell in column.values}) > 1 or not column.share(is_date)


_SHAPES = {
    "text": Shape(holds_stories, str, lambda column: column.names("text") == Naming.EXACT),
    "date": Shape(
        lambda column: column.share(is_written_date, _NEARLY_ALL),
        lambda cell: read_moment(cell).day_first or read_moment(cell).month_first,
        lambda column: is_of_incident(column.label),
    ),
    "time": Shape(_holds_clocks, lambda cell: read_clock(cell).minutes, lambda column: is_of_incident(column.label)),
}


def is_understood(column: FileColumn) -> bool:
    """Tell whether a header says what its column holds: it has words that the reader knows, or is a whole question."""
    label = column.label
    is_worded = label.endswith(("?", "؟")) or sum(map(str.isalpha, words_of(label).split())) >= _WORDS_IN_QUESTION
    known = ("other_question", "remarks", "paperwork", "timestamp", "follow_up", "someone_else", "status.casework")
    return (
        is_worded
        or any(says(meaning, label) for meaning in known)
        or any(column.names(role) or says(f"{role}.never", label) for role in ROLES)
    )


def holds_places(column: FileColumn) -> bool:
    """Tell whether a column's cells have the words of places' names, such as "station"."""
    return not holds_stories(column) and bool(column.share(lambda cell: says("place_word", cell), _PLACE_WORDS))


def rival_questions(unused: list[FileColumn], roles: Roles, chosen: Collection[str]) -> Iterator[Question]:
    """Ask about the columns that look like stories, dates or times, where that role is empty or the two disagree.

    A header that says when a report was made is answer enough, and so is one that rules out a role that is filled.
    """
    asked: set[FileColumn] = set()
    for role, shape in _SHAPES.items():
        holders = roles.get(role) or (roles.get("date", ()) if role == "time" else ())
        holders = [each for each in holders if role != "time" or each.share(is_clock)]
        rivals = [
            column
            for column in unused
            if role not in chosen
            and column not in asked
            and not _is_explained(column, role, is_filled=bool(holders))
            and shape.fits(column)
            and _disagrees(column, holders, shape)
        ]
        asked.update(rivals)
        holder = holders[0] if holders else None
        if rivals and not holders[1:]:
            is_unnamed = holder and not holder.names(role) and not (role == "time" and holder.names("date"))
            is_plain = holder and shape.settles(holder)
            stops = bool(is_unnamed) or (not is_plain and not all(map(is_understood, rivals)))
            cells = {each.header: each.cells for each in (*holders, *rivals)}
            yield ColumnQuestion(role, cells, likely_none=not holders and not stops, stops=stops)


def was_rival(column: FileColumn, chosen: Collection[str]) -> bool:
    """Tell whether a column looks like one of the `chosen` roles, so that the user has already passed it over."""
    return any(role in chosen and shape.fits(column) for role, shape in _SHAPES.items())


def _is_explained(column: FileColumn, role: str, *, is_filled: bool) -> bool:
    if role == "text":
        return says("text.never", column.label) or says("translation", column.label)
    is_made = may_be_paperwork(column.label)
    return is_made or (is_filled and says(f"{role}.never", column.label))


def _disagrees(column: FileColumn, holders: Sequence[FileColumn], shape: Shape) -> bool:
    if not holders:
        return True
    pairs = [(cell, other) for cell, other in zip(column.cells, holders[0].cells, strict=True) if cell in column.values]
    return sum(shape.value(cell) != shape.value(other) for cell, other in pairs) >= _DIFFERING * len(pairs)


def unknown_column_questions(
    unused: list[FileColumn], empty: Collection[str], hidden: Collection[str], tag_columns: tuple[str, ...]
) -> Iterator[Question]:
    """Ask what a column holds, if it could fill one of the `empty` roles and its header does not say otherwise.

    The values of `hidden` columns, which may be people's names, are not shown. Among the `empty` roles, "status"
    stands for a moderators' column that the file's platform should have written.
    """
    unclaimed = set(empty)
    for column in unused:
        header, is_hidden = column.header, column.header in hidden
        suggested = _suggested_role(column, unclaimed)
        if not (suggested or (column.values and not is_understood(column))):
            continue
        roles = [role for role in _possible_roles(column, is_hidden) if role in empty]
        choices = [Choice(ROLES[role], {"columns": {role: header}}) for role in roles]
        if column.share(is_yes_or_no, _NEARLY_ALL):
            noes = tuple(cell for cell in column.values if yes_or_no(cell) is False)
            choices = [Choice(msg("A tag, with yes or no for each report"), {"tag_columns": (*tag_columns, header)})]
            choices += [Choice(msg("Approval: leave out the rows that say no"), {"leave_out": {header: noes}})] * bool(
                noes
            )
            roles, suggested = [], "status" * ("status" in empty)
        if not choices:
            continue
        unclaimed.discard(suggested)
        # With a place or a tag for each report lost, the maps and counts would be of something else.
        is_varied = len(column.values) >= _FEWEST_NAMES and not {"place", "tags", "date"}.isdisjoint(roles)
        is_weighty = suggested == "tags" and (is_just("tags.hints", column.label) or bool(column.share(names_form)))
        stops = is_weighty or (not is_understood(column) and (is_varied or bool(suggested)))
        likely = roles.index(suggested) if suggested in roles and stops else -1
        cells = [] if is_hidden and suggested != "place" else column.cells
        yield UnknownColumnQuestion(header, cells, choices, likely, stops)


def _suggested_role(column: FileColumn, empty: Collection[str]) -> str:
    if not (holds_words(column) and column.share(is_name, _NEARLY_ALL)) or holds_stories(column):
        return ""
    if "tags" in empty and (column.names("tags") or (not says("remarks", column.label) and column.share(names_form))):
        return "tags"
    is_ruled_out = says("place.never", column.label) or says("other_question", column.label)
    return "place" if "place" in empty and not is_ruled_out and holds_places(column) else ""


def _possible_roles(column: FileColumn, is_hidden: bool) -> list[str]:
    if is_hidden:
        return ["place", "tags", "reporter"] if column.share(is_name, _NEARLY_ALL) else []
    if holds_stories(column):
        return ["translation"]
    if column.share(_MEASURE.fullmatch, _NEARLY_ALL):
        return []
    roles = ["id"] * bool(len(column.values) == len(column.cells) and column.share(_CODE.fullmatch, _NEARLY_ALL))
    roles += [role for role, fits in (("date", is_date), ("time", is_clock)) if column.share(fits, _NEARLY_ALL)]
    if not roles and holds_words(column) and column.share(is_name, _NEARLY_ALL):
        return ["place", "tags", "city", "country", "reporter"]
    return roles
