"""Questions about the columns that the guesses left unused, so that none is passed over in silence."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import Any

from safecity.messages import msg
from safecity.reports.reading.file_column import FileColumn
from safecity.reports.reading.lexicon.headers import Naming
from safecity.reports.reading.lexicon.matching import words_of
from safecity.reports.reading.options import ROLES, Layout, ReadOptions
from safecity.reports.reading.questions import Choice, Question, which_column
from safecity.reports.reading.roles.claims import NEARLY_ALL, is_written_date, names_form
from safecity.reports.reading.roles.coordinates import order_questions, point_questions
from safecity.reports.reading.roles.guessing import Roles
from safecity.reports.reading.roles.story import holds_places, holds_stories, holds_words
from safecity.reports.reading.values.cells import is_yes_or_no, yes_or_no
from safecity.reports.reading.values.moments import is_clock, is_date, read_clock, read_moment
from safecity.reports.reading.values.names import is_name

_MEASURE = re.compile(r"[+-]?\d{1,3}[.,]\d+")
_CODE = re.compile(r"(?!http)\S*\d\S*")
_DIFFERING = 0.1
"""Two columns disagree when this share of their rows do."""
_WORDS_IN_QUESTION = 3
_FEWEST_NAMES = 3
_VALUES: dict[str, Callable[[str], Any]] = {
    "text": str,
    "date": lambda cell: read_moment(cell).day_first or read_moment(cell).month_first,
    "time": lambda cell: read_clock(cell).minutes,
}
"""The roles that can have a rival, and what a cell says in each, whatever its spelling."""


def passed_over_questions(
    unused: list[FileColumn], roles: Roles, layout: Layout, options: ReadOptions, *, lacks_status: bool
) -> list[Question]:
    """Ask about some unused columns, one sort of question at a time, so that none is asked about twice.

    `lacks_status` says that the file's platform should have written a moderators' column.
    """
    shown = [column for column in unused if column.header not in layout.personal]
    chosen = options.columns
    # Text that only stands in for a missing story is asked about with the rows that it concerns.
    stand_ins = [each for each in shown if each.header in layout.story_rivals]
    stand_ins = [each for each in stand_ins if not any(map(all, zip(each.cells, roles["text"][0].cells, strict=True)))]
    questions = list(_rival_questions([each for each in shown if each not in stand_ins], roles, chosen))
    if not {"latitude", "longitude", "point"} & set(chosen):
        questions += point_questions(shown, roles)
    if roles["point"] and not (questions or layout.point_order or roles["latitude"]):
        questions += order_questions(roles["point"][0])
    if questions:
        return questions
    empty = {role for role in ROLES if not roles[role]} | ({"status"} if lacks_status else set())
    if set(layout.of("date")) <= set(layout.made_columns):
        empty.add("date")
    empty -= {*chosen, *(["tags"] if layout.tag_columns else [])}
    # She has already passed over whatever looks like a role that she chose.
    unknown = [each for each in unused if not any(_looks_like(role, each) for role in _VALUES if role in chosen)]
    return list(_unknown_column_questions(unknown, empty, layout))


def _looks_like(role: str, column: FileColumn) -> bool:
    if role != "time":
        return holds_stories(column) if role == "text" else bool(column.share(is_written_date, NEARLY_ALL))
    if not column.share(lambda cell: re.search(r"[:a-zA-Z]", cell) and is_clock(cell), NEARLY_ALL):
        return False
    # Programs pad dates with a fixed clock.
    return len({read_clock(cell).minutes for cell in column.values}) > 1 or not column.share(is_date)


def _is_understood(column: FileColumn) -> bool:
    """Tell whether a header says what its column holds: it has words that the reader knows, or is a whole question."""
    if column.label.endswith(("?", "؟")) or sum(map(str.isalpha, words_of(column.label).split())) >= _WORDS_IN_QUESTION:
        return True
    known = ("other_question", "remarks", "paperwork", "timestamp", "follow_up", "someone_else", "status.casework")
    return column.says(*known, *(f"{role}.never" for role in ROLES)) or bool(column.names(*ROLES))


def _rival_questions(unused: list[FileColumn], roles: Roles, chosen: Collection[str]) -> Iterator[Question]:
    """Ask about the columns that look like stories, dates or times, where that role is empty or the two disagree."""
    for role in (role for role in _VALUES if role not in chosen):
        holders = roles[role]
        if role == "time":
            holders = [each for each in holders or roles["date"] if each.share(is_clock)]
        holder = holders[0] if holders else None
        rivals = [column for column in unused if _is_rival(column, role, holder)]
        unused = [column for column in unused if column not in rivals]
        if rivals and not holders[1:]:
            is_unnamed = holder and not holder.names(role, "date" if role == "time" else role)
            is_plain = holder and (holder.names(role) == Naming.EXACT if role == "text" else holder.is_of_incident)
            stops = bool(is_unnamed) or (not is_plain and not all(map(_is_understood, rivals)))
            yield which_column(role, holders + rivals, likely_none=not holders and not stops, stops=stops)


def _is_rival(column: FileColumn, role: str, holder: FileColumn | None) -> bool:
    """Tell whether a column looks like a role and says something else than its `holder`, and no header explains it."""
    if column.says("translation") if role == "text" else column.may_say_when_made:
        return False
    if (holder and column.says(f"{role}.never")) or not _looks_like(role, column):
        return False
    if not holder:
        return True
    pairs = [(cell, other) for cell, other in zip(column.cells, holder.cells, strict=True) if cell in column.values]
    return sum(_VALUES[role](cell) != _VALUES[role](other) for cell, other in pairs) >= _DIFFERING * len(pairs)


def _unknown_column_questions(unused: list[FileColumn], empty: set[str], layout: Layout) -> Iterator[Question]:
    """Ask what a column holds, if it could fill one of the `empty` roles and its header does not say otherwise."""
    unclaimed = set(empty)
    for column in unused:
        header = column.header
        is_hidden = column.header in layout.personal
        likely = _likely_role(column, unclaimed)
        if not (likely or (column.values and not _is_understood(column))):
            continue
        roles = [role for role in _possible_roles(column, is_hidden) if role in empty]
        choices = [Choice(ROLES[role], columns={role: header}) for role in roles]
        if column.share(is_yes_or_no, NEARLY_ALL):
            choices = [Choice(msg("A tag, with yes or no for each report"), tag_columns=(*layout.tag_columns, header))]
            if noes := tuple(cell for cell in column.values if yes_or_no(cell) is False):
                choices.append(Choice(msg("Approval: leave out the rows that say no"), leave_out={header: noes}))
            roles = []
            likely = "status" if "status" in empty else ""
        if not choices:
            continue
        unclaimed.discard(likely)
        # With a place or a tag for each report lost, the maps and counts would be of something else.
        is_varied = len(column.values) >= _FEWEST_NAMES and not {"place", "tags", "date"}.isdisjoint(roles)
        is_weighty = likely == "tags" and (column.is_just("tags.hints") or bool(column.share(names_form)))
        stops = is_weighty or (not _is_understood(column) and (is_varied or bool(likely)))
        yield Question(
            f"column:{header}",
            msg("What does the column '{column}' hold?", column=header),
            [*choices, Choice(msg("Something else"), no_role=(header,))],
            {header: [] if is_hidden and likely != "place" else column.cells},
            likely=roles.index(likely) if likely in roles and stops else -1,
            stops=stops,
        )


def _likely_role(column: FileColumn, empty: Collection[str]) -> str:
    if not (holds_words(column) and column.share(is_name, NEARLY_ALL)) or holds_stories(column):
        return ""
    if "tags" in empty and (column.names("tags") or (not column.says("remarks") and column.share(names_form))):
        return "tags"
    is_place = "place" in empty and not column.says("place.never", "other_question") and holds_places(column)
    return "place" if is_place else ""


def _possible_roles(column: FileColumn, is_hidden: bool) -> list[str]:
    if is_hidden:
        return ["place", "tags", "reporter"] if column.share(is_name, NEARLY_ALL) else []
    if holds_stories(column):
        return ["translation"]
    if column.share(_MEASURE.fullmatch, NEARLY_ALL):
        return []
    roles = ["id"] * bool(len(column.values) == len(column.cells) and column.share(_CODE.fullmatch, NEARLY_ALL))
    roles += [role for role, fits in (("date", is_date), ("time", is_clock)) if column.share(fits, NEARLY_ALL)]
    if not roles and holds_words(column) and column.share(is_name, NEARLY_ALL):
        return ["place", "tags", "city", "country", "reporter"]
    return roles
