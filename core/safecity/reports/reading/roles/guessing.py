"""Giving each role to its best candidate, and asking where there is no clear best."""

from safecity.reports.reading.lexicon.headers import Naming
from safecity.reports.reading.lexicon.matching import says
from safecity.reports.reading.platforms.recognition import Platform, among
from safecity.reports.reading.questions import ColumnQuestion
from safecity.reports.reading.roles.candidates import Candidate, candidates
from safecity.reports.reading.roles.personal import may_be_personal
from safecity.reports.reading.roles.sampled import Column
from safecity.reports.reading.roles.story import StoryClaim, holds_words, names_another_role, story_claim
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
    columns: list[Column], chosen: dict[str, tuple[str, ...]], platform: Platform
) -> dict[str, tuple[str, ...]]:
    """Add a guess for each role that the user has not `chosen`. Raises a `ColumnQuestion`."""
    roles, headers = dict(chosen), [column.header for column in columns]
    fixed = set(among(headers, [*platform.paperwork, *platform.statuses, platform.survey]))
    free = [column for column in columns if column.header not in fixed and not says("derived", column.label)]
    survey = next((column for column in columns if among([column.header], [platform.survey])), None)
    for role in (role for role in _ORDER if role not in chosen):
        # One column can hold points in some rows and names in others.
        taken = {header for other in roles if (other, role) != ("point", "place") for header in roles[other]}
        left = [column for column in free if column.header not in taken]
        latitude = next(iter(roles.get("latitude", ())), "")
        found = sorted(candidates(role, left, platform, latitude), key=lambda each: each[1:], reverse=True)
        if role == "text" and not _convinces(found, left):
            if len(left) == 1 and holds_words(left[0]) and not names_another_role(left[0]):
                roles[role] = (left[0].header,)
                continue
            raise ColumnQuestion(role, _possible_stories(left), headers)
        winners = _one_for_each_survey(found, survey, platform) if platform.survey else found[:1]
        # Either of two ids names a report, and a point only stands in for a missing latitude.
        if not (role == "id" or (role == "point" and latitude)) and (doubted := _in_doubt(found, winners)):
            raise ColumnQuestion(role, {each.header: each.cells for each in left if each in doubted}, headers)
        roles[role] = tuple(each.column.header for each in winners)
    return roles


def story_rivals(story: list[Column], unused: list[Column]) -> tuple[str, ...]:
    """Return the unused columns whose text could be the story of a row that has none."""
    serious = {StoryClaim.NAMED_BUT_EMPTY, StoryClaim.TRANSLATION, StoryClaim.LIKELY_NAME_AND_PROSE}
    serious |= {StoryClaim.EXACT_NAME_AND_PROSE, *filter(None, map(story_claim, story))}
    return tuple(column.header for column in unused if story_claim(column) in serious)


def _convinces(stories: list[Candidate], columns: list[Column]) -> bool:
    """An empty story column is a fault to be shown, not a reason to read another in its place."""
    is_named = any(column.names("text") == Naming.EXACT for column in columns)
    return bool(stories) and stories[0].claim.named >= StoryClaim.PROSE + is_named


def _possible_stories(columns: list[Column]) -> dict[str, list[str]]:
    unclaimed = (each for each in columns if not (names_another_role(each) or each.names("id")))
    worded = [each for each in unclaimed if holds_words(each) and each.share(is_name) and not may_be_personal(each)]
    longest = sorted(worded, key=lambda column: -column.characters)[:_MOST_CANDIDATES]
    return {column.header: column.cells for column in longest}


def _in_doubt(found: list[Candidate], winners: list[Candidate]) -> list[Column]:
    """The best column and those as good that say something else; empty when the best is beyond doubt."""
    rivals = [
        each.column
        for each in found
        if each not in winners
        and each.claim == found[0].claim
        and _CLEAR_LEAD * each.weight > found[0].weight
        and each.column.cells != found[0].column.cells
    ]
    return [found[0].column, *rivals][:_MOST_CANDIDATES] if rivals or (found and found[0].doubtful) else []


def _one_for_each_survey(found: list[Candidate], survey: Column | None, platform: Platform) -> list[Candidate]:
    """Surveys word the same question differently, and each row fills only its own survey's columns."""
    winners: list[Candidate] = []
    covered: set[object] = set()
    for each in found:
        answered = {survey.cells[row] if survey else row for row, cell in enumerate(each.column.cells) if cell}
        dates_the_rest = among([each.column.header], [platform.editable_date]) and survey and answered - covered
        if covered.isdisjoint(answered) or dates_the_rest:
            winners.append(each)
            covered |= answered
    return winners
