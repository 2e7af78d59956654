"""What became of each column and why, in words. They quote the file, so show them as plain text."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from safecity.reports import columns as col
from safecity.reports.reading.formats.grid import Grid
from safecity.reports.reading.lexicon.headers import is_of_paperwork, is_personal
from safecity.reports.reading.lexicon.matching import is_just
from safecity.reports.reading.options import ROLES, Layout, ReadOptions
from safecity.reports.reading.platforms.recognition import among
from safecity.reports.reading.questions import Question, examples_of
from safecity.reports.reading.roles.layout import own_headers
from safecity.reports.reading.roles.sampled import Column, sampled_columns
from safecity.reports.reading.roles.story import holds_stories
from safecity.reports.reading.values.names import is_name

NOT_USED = "Not used"


class ColumnUse(NamedTuple):
    """One column, as it was understood."""

    header: str
    use: str
    examples: list[str]
    """None are given of a personal column."""
    reason: str
    in_doubt: bool
    is_prose: bool


def column_uses(grid: Grid, layout: Layout, given: ReadOptions, questions: Collection[Question]) -> list[ColumnUse]:
    """Describe every column: those in doubt first, and unused ones last. `given` is what the user chose herself."""
    doubted = {header for question in questions for header in question.examples}
    uses = []
    for column in sampled_columns(grid):
        header, found = column.header, list(_uses(column, grid, layout, given))
        use = " and ".join([found[0][0], *(use.lower() for use, _ in found[1:])])
        reason = "It is in doubt: see the question." if header in doubted else found[0][1]
        examples = [] if header in layout.personal else examples_of(column.cells)
        is_prose = header in layout.of("text", "translation") or holds_stories(column)
        uses.append(ColumnUse(header, use, examples[:1] if is_prose else examples, reason, header in doubted, is_prose))
    return sorted(uses, key=lambda each: (not each.in_doubt, each.use == NOT_USED and not each.in_doubt))


def _uses(column: Column, grid: Grid, layout: Layout, given: ReadOptions) -> Iterator[tuple[str, str]]:
    header, platform = column.header, grid.platform
    is_fixed = among(
        [header], [platform.id, platform.editable_date, *platform.made, *platform.statuses, *platform.contacts]
    )
    by_platform, by_user = f"{platform.name} always writes this column.", "You chose it."
    if roles := [role for role, headers in layout.columns.items() if header in headers]:
        # A column of points is also read for names, in case some rows have one.
        roles = roles if column.share(is_name) else roles[:1]
        for role in roles:
            if role in given.columns:
                yield ROLES[role], by_user
            elif header in layout.made_columns:
                yield ROLES[role], "No column dates the incident, so the day of reporting is used."
            elif header in layout.by_cells:
                yield ROLES[role], "Its values look like it."
            else:
                yield ROLES[role], by_platform if is_fixed else "Its header says so."
    elif header in layout.tag_columns:
        yield f"Tag: {layout.tag_columns[header]}", by_user if given.tag_columns else "It says yes or no to a category."
    elif header in layout.status_columns:
        reason = by_platform if is_fixed else "It says whether a report was let through."
        yield "Moderators' decision", by_user if given.status_columns else reason
    elif header in layout.personal:
        is_named = is_personal(header) or among([header], platform.personal)
        yield "Dropped", "It may identify people." if is_named else "Its values look like names or contacts."
    elif header in layout.keep:
        is_chosen = given.keep or header.startswith(col.extra.prefix)
        yield "Counted, and offered as a filter", by_user if is_chosen else "It repeats a few short answers."
    elif header in layout.leave_out:
        yield "Leaves rows out", by_user
    elif not column.values:
        yield NOT_USED, "It is empty in the first rows."
    elif is_fixed or among([header], [*platform.paperwork, platform.survey]):
        yield NOT_USED, f"It is {platform.name}'s own paperwork."
    elif header in own_headers(grid):
        yield NOT_USED, "This program wrote it, and works it out afresh."
    elif is_of_paperwork(column.label) or is_just("timestamp", column.label):
        yield NOT_USED, "It is about the report, not the incident."
    elif any(column.names(role) for role in layout.columns) or any(
        each.startswith(header) for each in layout.tag_columns
    ):
        yield NOT_USED, "Another column gives the same kind of thing."
    else:
        yield NOT_USED, "Nothing here needs it."
