"""The findings that a brief can lead with. None adds a count to those that the summary already has."""

from collections.abc import Iterator
from itertools import islice

import pandas as pd

from safecity.analysis.discoveries import FELL
from safecity.analysis.patterns import contrasts
from safecity.analysis.places import evidence
from safecity.analysis.places.place import Places
from safecity.reports import columns as col
from safecity.sharing.contents import COMPARISONS
from safecity.sharing.private.noise import Tally
from safecity.sharing.private.place_facts import is_mostly, may_stand_at_a_place
from safecity.sharing.private.places import Site
from safecity.sharing.private.pool import Pool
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
    summary: Summary, tally: Tally, pool: Pool, places: Places, listed: list[Site], counted: list[Counted]
) -> list[Finding]:
    """List every finding that may be printed, in no order of use. The `listed` sites are of the Map's `places`."""
    counted = _remarkable(counted)
    findings = [Finding(Says.PLACES)] * bool(listed) + overall(summary, counted)
    # A trait's being usual everywhere is judged by printed counts, which tell a reader nothing new.
    unusual = [each for each in counted if each.figure.reports <= _USUAL * each.figure.out_of]
    for place, here, _ in listed:
        mostly = (
            each for each in unusual if each.figure.trait in place.traits and is_mostly(tally, each.members, here)
        )
        findings += (Finding(Says.MOSTLY_AT, each.figure, place.key) for each in mostly)
    if tally.total >= _FOR_COMPARISONS and COMPARISONS not in pool.contents.without_parts:
        findings += islice(_more_at(tally, pool, places, listed, counted), _COMPARISONS)
        findings += islice(_more_with(tally, counted), _COMPARISONS)
    return findings


def _remarkable(counted: list[Counted]) -> list[Counted]:
    return [each for each in counted if each.figure.trait.aspect != WEEKDAY and each.figure.trait != _UNREMARKABLE]


def _more_at(tally: Tally, pool: Pool, places: Places, listed: list[Site], counted: list[Counted]) -> Iterator[Finding]:
    """Test the places as the Map does, against all the others of their city."""
    if not (sites := {site.label: site for site in listed if site.label is not None}):
        return
    categories = leading_categories(counted)
    tests = evidence.weigh_evidence(tally.rows, places.among(pool.public), list(categories)).findings
    for label, question, verdict, split in tests[["place", "question", "verdict", "split"]].to_numpy():
        if label not in sites:
            continue
        place, here, _ = sites[label]
        if question == evidence.TREND and pool.contents.trends and place.group == Group.STEADY:
            month = pd.Timestamp(split).date().replace(day=1)
            later = (tally.rows[col.DATE] >= pd.Timestamp(month)).to_numpy()
            if tally.shown(here & (~later if verdict == FELL else later)):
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
