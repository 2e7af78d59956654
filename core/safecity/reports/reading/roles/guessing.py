"""Giving each role to its best candidate, and asking where there is no clear best."""

from safecity.reports.reading.lexicon.headers import Naming, is_of_incident, is_personal
from safecity.reports.reading.lexicon.matching import is_just, says
from safecity.reports.reading.platforms.recognition import Platform, among
from safecity.reports.reading.questions import ColumnQuestion, Question
from safecity.reports.reading.roles.candidates import Contender, candidates
from safecity.reports.reading.roles.personal import may_be_personal
from safecity.reports.reading.roles.sampled import FileColumn
from safecity.reports.reading.roles.story import StoryClaim, holds_stories, holds_words, names_another_role, story_claim
from safecity.reports.reading.values.moments import read_moment
from safecity.reports.reading.values.names import is_name

_ORDER = (
    "text",
    "translation",
    "id",
    "latitude",
    "longitude",
    "point",
    "date",
    "time",
    "tags",
    "city",
    "country",
    "place",
)
"""A column goes to the first role that wants it."""
_CLEAR_LEAD = 2
"""Of two equal claims, one wins with this many times the other's weight."""
_MOST_CANDIDATES = 6


def guess_roles(
    columns: list[FileColumn], chosen: dict[str, tuple[str, ...]], platform: Platform
) -> tuple[dict[str, tuple[str, ...]], list[Question]]:
    """Add the best guess for each role that the user has not `chosen`, with a question for each that is not clear."""
    roles, questions = dict(chosen), list[Question]()
    fixed = set(among((each.header for each in columns), [*platform.paperwork, *platform.statuses, platform.survey]))
    free = [column for column in columns if column.header not in fixed and not says("derived", column.label)]
    survey = next((column for column in columns if among([column.header], [platform.survey])), None)
    for role in (role for role in _ORDER if role not in chosen):
        # One column can hold points in some rows and names in others.
        taken = {header for other in roles if (other, role) != ("point", "place") for header in roles[other]}
        left = [column for column in free if column.header not in taken]
        latitude = next(iter(roles.get("latitude", ())), "")
        found = sorted(candidates(role, left, platform, latitude), key=lambda each: each[1:], reverse=True)
        if role == "time":
            dates = [column for column in columns if column.header in roles["date"]]
            found = [each for each in found if not _is_of_other_days(each.column, dates)]
        if role == "text" and not _convinces(found, left):
            possible = _possible_stories(left)
            if len(left) == 1 and holds_words(left[0]) and not names_another_role(left[0]):
                possible = left
            elif possible:
                questions.append(ColumnQuestion(role, {each.header: each.cells for each in possible}))
            roles[role] = tuple(each.header for each in possible[:1])
            continue
        winners = _one_for_each_survey(found, survey, platform) if platform.survey else found[:1]
        roles[role] = tuple(each.column.header for each in winners)
        if role == "text" and (transcripts := _transcripts_beside(winners[0].column, left, platform)):
            roles[role] = transcripts
        # Either of two ids names a report, and a point only stands in for a missing latitude.
        elif not (role == "id" or (role == "point" and latitude)) and (doubted := _in_doubt(found, winners)):
            cells = {each.header: each.cells for each in doubted}
            questions.append(ColumnQuestion(role, cells, likely_none=found[0].doubtful))
        elif winners and role != "id" and _is_against_header(winners[0].column, role):
            questions.append(ColumnQuestion(role, {each.column.header: each.column.cells for each in winners}))
    return roles, questions


def _is_against_header(column: FileColumn, role: str) -> bool:
    """Tell whether a column's cells would give it a role while its header speaks of something else."""
    if column.names(role) or role not in ("text", "date", "time", "point"):
        return False
    is_other = is_personal(column.label) or is_just("other_question", column.label)
    return is_other or (role in ("date", "time") and column.names("id") >= Naming.LIKELY)


def _is_of_other_days(clocks: FileColumn, dates: list[FileColumn]) -> bool:
    """Tell whether most of a column's clocks stand after another day than the incident's, and so are not its time."""
    days = (zip(clocks.cells, date.cells, strict=True) for date in dates[:1])
    read = [[{*read_moment(cell)[:3]} - {None} for cell in pair] for pairs in days for pair in pairs]
    differing = [own.isdisjoint(other) for own, other in read if own and other]
    # A workbook puts a made-up day before a bare time, so a plain header is believed.
    return (
        2 * sum(differing) > len(differing) and clocks.names("time") < Naming.EXACT and not is_of_incident(clocks.label)
    )


def _transcripts_beside(story: FileColumn, columns: list[FileColumn], platform: Platform) -> tuple[str, ...]:
    """If the story is a recording's transcript, list that question's columns: there is one for each language."""
    transcripts = among((column.header for column in columns), [platform.transcripts])
    question = story.header.rpartition("(")[0]
    return tuple(header for header in transcripts if story.header in transcripts and header.startswith(question))


def story_rivals(story: list[FileColumn], unused: list[FileColumn]) -> tuple[str, ...]:
    """Return the unused columns whose text could be the story of a row that has none."""
    serious = {StoryClaim.NAMED_BUT_EMPTY, StoryClaim.TRANSLATION, StoryClaim.LIKELY_NAME_AND_PROSE}
    serious |= {StoryClaim.EXACT_NAME_AND_PROSE, *filter(None, map(story_claim, story))}
    return tuple(column.header for column in unused if story_claim(column) in serious)


def _convinces(stories: list[Contender], columns: list[FileColumn]) -> bool:
    """Tell whether the best story column can be taken without asking.

    Beside a column that is named for stories but empty, plain prose under another header is not enough.
    """
    is_named = any(column.names("text") == Naming.EXACT for column in columns)
    return bool(stories) and stories[0].claim.named >= StoryClaim.PROSE + is_named


def _possible_stories(columns: list[FileColumn]) -> list[FileColumn]:
    """List the columns to offer as the story: those that read as stories first, then other words and empty ones."""
    unclaimed = (each for each in columns if not (names_another_role(each) or each.names("id")))
    worded = [each for each in unclaimed if holds_words(each) and each.share(is_name) and not may_be_personal(each)]
    empty = [each for each in columns if story_claim(each) == StoryClaim.NAMED_BUT_EMPTY]
    possible = dict.fromkeys([*filter(holds_stories, columns), *worded, *empty])
    return sorted(possible, key=lambda column: (not holds_stories(column), -column.characters))[:_MOST_CANDIDATES]


def _in_doubt(found: list[Contender], winners: list[Contender]) -> list[FileColumn]:
    """List the best column with its equals that hold other values, or nothing if the best one is clear."""
    rivals = [
        each.column
        for each in found
        if each not in winners
        and each.claim == found[0].claim
        and _CLEAR_LEAD * each.weight > found[0].weight
        and each.column.cells != found[0].column.cells
    ]
    return [found[0].column, *rivals][:_MOST_CANDIDATES] if rivals or (found and found[0].doubtful) else []


def _one_for_each_survey(found: list[Contender], survey: FileColumn | None, platform: Platform) -> list[Contender]:
    """Choose the best column of each survey in a file, since each row fills only its own survey's columns."""
    winners: list[Contender] = []
    covered: set[object] = set()
    for each in found:
        answered = {survey.cells[row] if survey else row for row, cell in enumerate(each.column.cells) if cell}
        dates_the_rest = among([each.column.header], [platform.editable_date]) and survey and answered - covered
        if covered.isdisjoint(answered) or dates_the_rest:
            winners.append(each)
            covered |= answered
    return winners
