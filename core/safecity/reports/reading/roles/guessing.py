"""Giving each role to the column with the best claim, and asking where there is no clear best."""

from safecity.reports.reading.file_column import FileColumn
from safecity.reports.reading.lexicon.headers import Naming, is_personal
from safecity.reports.reading.questions import Question, which_column
from safecity.reports.reading.roles.claims import claim_to
from safecity.reports.reading.roles.personal import may_be_personal
from safecity.reports.reading.roles.story import StoryClaim, holds_stories, holds_words, names_another_role, story_claim
from safecity.reports.reading.values.moments import read_moment
from safecity.reports.reading.values.names import is_name

Roles = dict[str, list[FileColumn]]
_ORDER = (
    "text", "translation", "id", "latitude", "longitude", "point", "date", "time", "tags", "city", "country", "place",
)  # fmt: skip
"""A column goes to the first role that wants it."""
_MOST_OFFERED = 6


def guess_roles(columns: list[FileColumn], chosen: Roles, *, has_surveys: bool) -> tuple[Roles, list[Question]]:
    """Add the best guess for each role that the user has not `chosen`, with a question for each that is not clear."""
    roles = dict(chosen)
    questions = list[Question]()
    free = [each for each in columns if not (each.is_fixed("paperwork", "statuses", "survey") or each.says("derived"))]
    survey = next((column for column in columns if column.is_fixed("survey")), None)
    for role in (role for role in _ORDER if role not in chosen):
        # One column can hold points in some rows and names in others.
        taken = {column for other in roles if (other, role) != ("point", "place") for column in roles[other]}
        left = [column for column in free if column not in taken]
        latitude = next((column.header for column in roles.get("latitude", ())), "")
        claims = {column: claim for column in left if (claim := claim_to(role, column, latitude))}
        found = sorted(claims, key=claims.__getitem__, reverse=True)
        if role == "time" and roles["date"]:
            found = [column for column in found if not _is_of_other_days(column, roles["date"][0])]
        if role == "text" and not _convinces(found, left):
            is_alone = len(left) == 1 and holds_words(left[0]) and not names_another_role(left[0])
            possible = left if is_alone else _possible_stories(left)
            questions += [which_column(role, possible)] if possible and not is_alone else []
            roles[role] = possible[:1]
            continue
        roles[role] = _one_for_each_survey(found, survey) if has_surveys else found[:1]
        # Either of two ids names a report.
        if not found or role == "id":
            continue
        best = found[0]
        claim = claims[found[0]]
        equals = [each for each in found if each not in roles[role] and claims[each].is_near(claim)]
        equals = [each for each in equals if each.cells != best.cells]
        if role == "text" and best.is_fixed("transcripts"):
            # A recording has a column for each language.
            question = best.header.rpartition("(")[0]
            roles[role] = [each for each in left if each.is_fixed("transcripts") and each.header.startswith(question)]
        # A point only stands in for a missing latitude.
        elif (equals or claim.is_unsure) and not (role == "point" and latitude):
            questions.append(which_column(role, [best, *equals][:_MOST_OFFERED], likely_none=claim.is_unsure))
        elif _is_against_header(best, role):
            questions.append(which_column(role, roles[role]))
    return roles, questions


def _is_against_header(column: FileColumn, role: str) -> bool:
    """Tell whether a column's cells would give it a role while its header speaks of something else."""
    if column.names(role) or role not in ("text", "date", "time", "point"):
        return False
    is_other = is_personal(column.label) or column.is_just("other_question")
    return is_other or (role in ("date", "time") and column.names("id") >= Naming.LIKELY)


def _is_of_other_days(clocks: FileColumn, dates: FileColumn) -> bool:
    """Tell whether most of a column's clocks stand after another day than the incident's, and so are not its time."""
    # A workbook puts a made-up day before a bare time, so a plain header is believed.
    if clocks.names("time") == Naming.EXACT or clocks.is_of_incident:
        return False
    days = (({*read_moment(cell)[:3]} - {None} for cell in column.cells) for column in (clocks, dates))
    differing = [own.isdisjoint(other) for own, other in zip(*days, strict=True) if own and other]
    return 2 * sum(differing) > len(differing)


def _convinces(stories: list[FileColumn], columns: list[FileColumn]) -> bool:
    """Tell whether the best story column can be taken without asking.

    Beside a column that is named for stories but empty, plain prose under another header is not enough.
    """
    is_named = any(column.names("text") == Naming.EXACT for column in columns)
    return bool(stories) and story_claim(stories[0]) >= StoryClaim.PROSE + is_named


def _possible_stories(columns: list[FileColumn]) -> list[FileColumn]:
    """List the columns to offer as the story: those that read as stories first, then other words and empty ones."""
    unclaimed = (each for each in columns if not (names_another_role(each) or each.names("id")))
    worded = [each for each in unclaimed if holds_words(each) and each.share(is_name) and not may_be_personal(each)]
    empty = [each for each in columns if story_claim(each) == StoryClaim.NAMED_BUT_EMPTY]
    possible = dict.fromkeys([*filter(holds_stories, columns), *worded, *empty])
    return sorted(possible, key=lambda column: (not holds_stories(column), -column.characters))[:_MOST_OFFERED]


def _one_for_each_survey(found: list[FileColumn], survey: FileColumn | None) -> list[FileColumn]:
    """Choose the best column of each survey in a file, since each row fills only its own survey's columns."""
    winners = []
    covered = set[object]()
    for column in found:
        answered = {survey.cells[row] if survey else row for row, cell in enumerate(column.cells) if cell}
        if covered.isdisjoint(answered) or (column.is_fixed("editable_date") and survey and answered - covered):
            winners.append(column)
            covered |= answered
    return winners
