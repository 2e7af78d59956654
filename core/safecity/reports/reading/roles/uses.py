"""What became of each column and why, in words. They quote the file, so show them as plain text."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from safecity.messages import NOTHING, Message, msg, msg_as
from safecity.phrases import listed
from safecity.reports.reading.file_column import FileColumn
from safecity.reports.reading.formats.grid import Grid
from safecity.reports.reading.lexicon.headers import is_personal
from safecity.reports.reading.options import ROLES, Layout, ReadOptions
from safecity.reports.reading.questions import Question, examples_of
from safecity.reports.reading.roles.story import holds_stories
from safecity.reports.reading.values.names import is_name

_NOT_USED = msg("Not used")
_CHOSEN = msg("You chose it.")


class ColumnUse(NamedTuple):
    """One column, as it was understood."""

    header: str
    use: Message
    reason: Message
    values: list[str]
    """The distinct cells of its first rows, commonest first. None are given of a personal column."""
    in_doubt: bool
    is_prose: bool

    @property
    def examples(self) -> list[str]:
        """A few of its values, cut short."""
        return examples_of(self.values)[: 1 if self.is_prose else None]


def column_uses(grid: Grid, layout: Layout, given: ReadOptions, questions: Collection[Question]) -> list[ColumnUse]:
    """Describe every column: those in doubt first, and unused ones last. `given` is what the user chose herself."""
    doubted = {header for question in questions for header in question.examples}
    uses = []
    for column in grid.columns:
        header = column.header
        use, reason = _use(column, grid, layout, given)
        reason = msg("See the question.") if header in doubted else reason
        values = [] if header in layout.personal else [cell for cell, _ in Counter(column.cells).most_common()]
        is_prose = header in layout.of("text", "translation") or holds_stories(column)
        uses.append(ColumnUse(header, use, reason, values, header in doubted, is_prose))
    return sorted(uses, key=lambda each: (not each.in_doubt, each.use is _NOT_USED and not each.in_doubt))


def _use(column: FileColumn, grid: Grid, layout: Layout, given: ReadOptions) -> tuple[Message, Message]:
    header = column.header
    is_fixed = column.is_fixed("id", "editable_date", "made", "statuses", "contacts", "paperwork", "survey")
    fixed = msg("{platform} always writes this column.", platform=grid.platform.name) if is_fixed else NOTHING
    if roles := [role for role, headers in layout.columns.items() if header in headers]:
        # A column of points is also read for names, in case some rows have one.
        use = listed(ROLES[role] for role in (roles if roles[1:] and column.share(is_name) else roles[:1]))
        if roles[0] in given.columns:
            return use, _CHOSEN
        if header in layout.made_columns:
            return use, msg("No column says when it happened.")
        is_named = column.is_named_for(roles[0])
        return use, fixed or (msg("Its header says so.") if is_named else msg("Its values look like it."))
    if header in layout.tag_columns:
        reason = _CHOSEN if given.tag_columns else msg("It says yes or no to a category.")
        return msg("Tag: {tag}", tag=layout.tag_columns[header]), reason
    if header in layout.status_columns:
        reason = _CHOSEN if given.status_columns else fixed or msg("It says whether a report was approved.")
        return msg("Moderators' decision"), reason
    if header in layout.personal:
        is_named = is_personal(header) or column.is_fixed("personal")
        reason = msg("It may identify people.") if is_named else msg("Its values look like names or contacts.")
        return msg_as("a column that is not read", "Dropped"), reason
    if header in layout.keep:
        is_chosen = given.keep or column.says("derived")
        return msg("Counted, and offered as a filter"), _CHOSEN if is_chosen else msg("It repeats a few short answers.")
    if header in layout.leave_out:
        return msg("Leaves rows out"), _CHOSEN
    is_replaced = column.names(*layout.columns) or any(each.startswith(header) for each in layout.tag_columns)
    reasons = (
        (not column.values, msg("It is empty in the first rows.")),
        (is_fixed, fixed),
        (header in grid.added_by_us, msg("This program wrote it.")),
        (column.may_say_when_made, msg("It is about the report, not the incident.")),
        (is_replaced, msg("Another column is used instead.")),
    )
    return _NOT_USED, next((reason for holds, reason in reasons if holds), NOTHING)
