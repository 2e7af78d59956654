"""What became of each column and why, in words. They quote the file, so show them as plain text."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from safecity.messages import NOTHING, Message, msg, msg_as
from safecity.phrases import listed
from safecity.reports import columns as col
from safecity.reports.reading.formats.grid import Grid
from safecity.reports.reading.lexicon.headers import is_personal, may_be_paperwork
from safecity.reports.reading.options import ROLES, Layout, ReadOptions
from safecity.reports.reading.platforms.recognition import among
from safecity.reports.reading.questions import Question, examples_of
from safecity.reports.reading.roles.layout import own_headers
from safecity.reports.reading.roles.sampled import FileColumn, sampled_columns
from safecity.reports.reading.roles.story import holds_stories
from safecity.reports.reading.values.names import is_name

NOT_USED = msg("Not used")


class ColumnUse(NamedTuple):
    """One column, as it was understood."""

    header: str
    use: Message
    examples: list[str]
    """None are given of a personal column."""
    reason: Message
    in_doubt: bool
    is_prose: bool


def column_uses(grid: Grid, layout: Layout, given: ReadOptions, questions: Collection[Question]) -> list[ColumnUse]:
    """Describe every column: those in doubt first, and unused ones last. `given` is what the user chose herself."""
    doubted = {header for question in questions for header in question.examples}
    uses = []
    for column in sampled_columns(grid):
        header, found = column.header, list(_uses(column, grid, layout, given))
        use = listed(use for use, _ in found) if found[1:] else found[0][0]
        reason = msg("See the question.") if header in doubted else found[0][1]
        examples = [] if header in layout.personal else examples_of(column.cells)
        is_prose = header in layout.of("text", "translation") or holds_stories(column)
        uses.append(ColumnUse(header, use, examples[:1] if is_prose else examples, reason, header in doubted, is_prose))
    return sorted(uses, key=lambda each: (not each.in_doubt, each.use is NOT_USED and not each.in_doubt))


def _uses(column: FileColumn, grid: Grid, layout: Layout, given: ReadOptions) -> Iterator[tuple[Message, Message]]:
    header, platform = column.header, grid.platform
    is_fixed = among(
        [header], [platform.id, platform.editable_date, *platform.made, *platform.statuses, *platform.contacts]
    )
    by_platform, by_user = msg("{platform} always writes this column.", platform=platform.name), msg("You chose it.")
    if roles := [role for role, headers in layout.columns.items() if header in headers]:
        # A column of points is also read for names, in case some rows have one.
        roles = roles if column.share(is_name) else roles[:1]
        for role in roles:
            if role in given.columns:
                yield ROLES[role], by_user
            elif header in layout.made_columns:
                yield ROLES[role], msg("No column says when it happened.")
            elif header in layout.by_cells:
                yield ROLES[role], msg("Its values look like it.")
            else:
                yield ROLES[role], by_platform if is_fixed else msg("Its header says so.")
    elif header in layout.tag_columns:
        use = msg("Tag: {tag}", tag=layout.tag_columns[header])
        yield use, by_user if given.tag_columns else msg("It says yes or no to a category.")
    elif header in layout.status_columns:
        reason = by_platform if is_fixed else msg("It says whether a report was approved.")
        yield msg("Moderators' decision"), by_user if given.status_columns else reason
    elif header in layout.personal:
        is_named = is_personal(header) or among([header], platform.personal)
        reason = msg("It may identify people.") if is_named else msg("Its values look like names or contacts.")
        yield msg_as("a column that is not read", "Dropped"), reason
    elif header in layout.keep:
        is_chosen = given.keep or header.startswith(col.extra.prefix)
        yield msg("Counted, and offered as a filter"), by_user if is_chosen else msg("It repeats a few short answers.")
    elif header in layout.leave_out:
        yield msg("Leaves rows out"), by_user
    elif not column.values:
        yield NOT_USED, msg("It is empty in the first rows.")
    elif is_fixed or among([header], [*platform.paperwork, platform.survey]):
        yield NOT_USED, by_platform
    elif header in own_headers(grid):
        yield NOT_USED, msg("This program wrote it.")
    elif may_be_paperwork(column.label):
        yield NOT_USED, msg("It is about the report, not the incident.")
    elif any(column.names(role) for role in layout.columns) or any(
        each.startswith(header) for each in layout.tag_columns
    ):
        yield NOT_USED, msg("Another column is used instead.")
    else:
        yield NOT_USED, NOTHING
