"""The findings that a brief can lead with. None adds a count to those that the summary already has."""

from collections.abc import Iterator
from itertools import islice

import pandas as pd

from safecity.analysis.discoveries import FELL
from safecity.analysis.patterns import contrasts
from safecity.analysis.places import evidence
from safecity.reports import columns as col
from safecity.sharing.contents import COMPARISONS, Contents
from safecity.sharing.private.noise import Tally
from safecity.sharing.private.place_facts import is_mostly, may_stand_at_a_place
from safecity.sharing.private.places import FoundPlaces
from safecity.sharing.private.traits import Counted, leading_categories
from safecity.sharing.summary import CATEGORY, NUMBER, TIME, WEEKDAY, Finding, Group, Says, Summary, Trait

_USUAL = 0.5
"""A trait that more than this share of all reports have is not worth saying of one place."""
_COMPARISONS = 4
_FOR_COMPARISONS = 2 * evidence.MIN_DAYS
_UNREMARKABLE = Trait(NUMBER, "one")
"""It would read as if one offender were behind every report."""


def overall(summary: Summary, counted: list[Counted]) -> list[Finding]:
    """List the findings that need no place and no comparison."""
    findings = [Finding(Says.CATEGORIES)] * (len(summary.leading) > 1)
    busiest = max((each.reports for each in summary.table(TIME)), default=0)
    for figure in (each.figure for each in _remarkable(counted)):
        if figure.trait.aspect != TIME or figure.reports == busiest:
            findings.append(Finding(Says.SHARE, figure))
    return findings


def on_offer(
    summary: Summary, tally: Tally, found: FoundPlaces, counted: list[Counted], contents: Contents
) -> list[Finding]:
    """List every finding that may be printed, in no order of use."""
    counted = _remarkable(counted)
    findings = [Finding(Says.PLACES)] * bool(summary.listed) + overall(summary, counted)
    findings += _mostly_at(summary, tally, found, counted)
    if tally.total >= _FOR_COMPARISONS and COMPARISONS not in contents.without_parts:
        findings += islice(_more_at(summary, tally, found, counted, trends=contents.trends), _COMPARISONS)
        findings += islice(_more_with(tally, counted), _COMPARISONS)
    return findings


def _remarkable(counted: list[Counted]) -> list[Counted]:
    return [each for each in counted if each.figure.trait.aspect != WEEKDAY and each.figure.trait != _UNREMARKABLE]


def _mostly_at(summary: Summary, tally: Tally, found: FoundPlaces, counted: list[Counted]) -> Iterator[Finding]:
    for place in summary.listed:
        here = found.at[place.key]
        for each in counted:
            # Judged by printed counts, which tell a reader nothing new.
            is_usual_everywhere = each.figure.reports > _USUAL * each.figure.out_of
            if each.figure.trait in place.traits and not is_usual_everywhere and is_mostly(tally, each.members, here):
                yield Finding(Says.MOSTLY_AT, each.figure, place.key)


def _more_at(
    summary: Summary, tally: Tally, found: FoundPlaces, counted: list[Counted], *, trends: bool
) -> Iterator[Finding]:
    """Test the places as the Map does, against all the others of their city."""
    keys = {found.labels[each.key]: each for each in summary.listed if each.key in found.labels}
    categories = leading_categories(counted)
    if not keys:
        return
    tests = evidence.weigh_evidence(tally.rows, found.public_labels, list(categories)).findings
    for label, question, verdict, split in tests[["place", "question", "verdict", "split"]].to_numpy():
        if not (place := keys.get(label)):
            continue
        if question == evidence.TREND and trends and place.group == Group.STEADY:
            month = pd.Timestamp(split).date().replace(day=1)
            later = (tally.rows[col.DATE] >= pd.Timestamp(month)).to_numpy()
            if tally.shown(found.at[place.key] & (~later if verdict == FELL else later)):
                yield Finding(Says.FELL if verdict == FELL else Says.ROSE, place=place.key, month=month)
        elif question in categories and categories[question].figure.trait in place.traits:
            yield Finding(Says.MORE_AT, categories[question].figure, place.key)


def _more_with(tally: Tally, counted: list[Counted]) -> Iterator[Finding]:
    # A search for "bus" would be found to happen on public transport, since both are read from the same words.
    categories = {name: each for name, each in leading_categories(counted).items() if not each.figure.is_searched}
    circumstances = {each.figure.trait[:2]: each for each in counted if may_stand_at_a_place(each.figure.trait)}
    if len(categories) < 2 or not any(aspect != CATEGORY for aspect, _ in circumstances):
        return
    tests = contrasts.findings(contrasts.compare_categories(tally.rows, list(categories)))
    for name, aspect, value in tests[["category", "aspect", "value"]].to_numpy():
        if (other := circumstances.get((aspect, value))) and tally.shown(categories[name].members & other.members):
            yield Finding(Says.MORE_WITH, other.figure, category=categories[name].figure.trait)
