"""The follow-up in words. Reports can show that harassment goes on, but their absence never shows that it stopped."""

from collections.abc import Collection
from datetime import date, timedelta

import pandas as pd

from safecity.analysis.discoveries import FELL, ROSE, TOO_FEW, UNCLEAR
from safecity.analysis.follow_up.outcomes import (
    DRIVE_MARGIN,
    GONE,
    NO_BEFORE,
    NO_REST,
    NOT_YET,
    OUTREACH,
    PromiseOutcome,
)
from safecity.analysis.follow_up.promises import LOST_PLACE, Drive, Promise, Where
from safecity.analysis.places.own_edits import Anchor
from safecity.analysis.view import answers_for
from safecity.analysis.wording import label_mix
from safecity.geography.local_names import town_name
from safecity.messages import Message, msg, plural
from safecity.phrases import full_date, in_a_row, isolated, listed, listing, number, report_count, sentences
from safecity.reports import columns as col
from safecity.reports.categories import Categories

NOTHING_YET = (
    msg("When the police or a transport company promise something, record it here."),
    msg("As new reports come in, this page compares that place before and since."),
)
BASIS = msg(
    "Fewer reports never show that there is less harassment. Filters do not apply here. This page is private: it shows "
    "small counts."
)
FEWER_REPORTS = msg(
    "Fewer reports do not show that there is less harassment. People may have stopped coming here or stopped "
    "reporting, or it may be chance. Ask the people who use the place."
)
UNIT = msg("Reports, counting one a day at each place")
METHOD = (
    msg("One place's reports from one day count as one, however many there are."),
    msg("“Before” is the year before the promise, or as long as the time since if that is longer."),
    msg("A place is compared with the rest of its city on the same days, and a city with your other cities."),
    msg(
        "The days of your outreach drives are set aside, with {number} days before and after.", number=DRIVE_MARGIN.days
    ),
    msg("Only a large change can be told from chance. No figure here shows whether the promise was kept."),
)
_CATEGORIES_NAMED = 3
_VERDICTS = {
    ROSE: msg("Reports rose, compared with other places."),
    FELL: msg("Reports were fewer, compared with other places. That may only be less reporting."),
    UNCLEAR: msg("Any difference from other places could be chance."),
    TOO_FEW: msg("There are too few reports to tell whether anything has changed."),
    OUTREACH: msg("Your outreach here covers all the reports from before or since, so the two cannot be compared."),
    NO_REST: msg("There are no reports from other places to compare it with."),
    NO_BEFORE: msg("Your reports do not go back before the promise, so there is nothing to compare."),
    NOT_YET: msg("It is too early to tell: your newest report is older than the promise."),
    GONE: msg("No report of this dataset is from there. If the place has moved, change the promise."),
}


def days(first: date, last: date) -> Message:
    """Write some days in a row, or the one day."""
    start, end = (full_date(each, short=True) for each in (first, last))
    # Translators: both are dates.
    return start if first == last else msg("{first} to {last}", first=start, last=end)


def name_of(where: Where) -> Message:
    """Name a place, an area or a city."""
    if not where.name:
        return msg("Everywhere")
    if where.name == LOST_PLACE:
        return msg("A place that is no longer in the data")
    return town_name(where.name) if where.kind == "city" else isolated(where.name)


def option(where: Where) -> Message:
    """Name a place, an area or a city for a list that holds all three."""
    name = name_of(where)
    if where.kind == "area":
        return msg("{area} (my area)", area=name)
    if where.kind == "city":
        return msg("{city} (whole city)", city=name) if where.name else name
    return in_a_row([name, town_name(Anchor.read(where.mark).city)])


def promised(promise: Promise) -> Message:
    """Say who promised what, and from when."""
    since = full_date(promise.since, short=True)
    return msg("Promised by {who}, from {date}: {promise}", who=promise.by, date=since, promise=promise.what)


def drive_in_words(drive: Drive) -> Message:
    """Say where and when a drive was."""
    if drive.last:
        return msg("{name}: {value}", name=option(drive.where), value=days(drive.first, drive.last))
    return msg(
        "{place}: since {date}, and going on", place=option(drive.where), date=full_date(drive.first, short=True)
    )


def headline(outcomes: Collection[PromiseOutcome]) -> Message:
    """Say where harassment is still reported, and what can be told of any change."""
    if len(outcomes) == 1:
        (only,) = outcomes
        return msg("{name}: {value}", name=name_of(only.promise.where), value=finding(only))
    going_on = sum(len(each.made(later=True)) > 0 for each in outcomes)
    again = msg(
        "Harassment has been reported again after {number} of the {total} promises.",
        number=going_on,
        total=len(outcomes),
    )
    rose, fell, unclear = (
        listed(dict.fromkeys(name_of(each.promise.where) for each in outcomes if each.verdict == verdict))
        for verdict in (ROSE, FELL, UNCLEAR)
    )
    changes = sentences(
        rose and msg("Reports rose at {places}.", places=rose),
        fell and msg("Reports were fewer at {places}, which does not show that there is less harassment.", places=fell),
    )
    none = msg("No clear change shows anywhere.") if unclear else msg("No change can be told as yet.")
    return sentences(again if going_on else "", changes or none)


def finding(outcome: PromiseOutcome) -> Message:
    """Say what has been reported since one promise, and what can be told from that."""
    verdict = _VERDICTS[outcome.verdict]
    if outcome.verdict in (GONE, NOT_YET) or (outcome.undated and not outcome.reports["here"].any()):
        return verdict
    if not (dates := outcome.reports.loc[outcome.made(later=True), col.DATE].tolist()):
        silent = msg("Nothing has been reported since the promise, which does not show that harassment has stopped.")
        return sentences(silent, verdict)
    since = plural(
        "Since the promise there has been {count} report, on {date}.",
        "Since the promise there have been {count} reports, the latest on {date}.",
        len(dates),
        date=full_date(max(dates), short=True),
    )
    return sentences(since, verdict)


def figures(outcome: PromiseOutcome) -> list[list[Message]]:
    """Give each side's count, before and since, as a row of headers and then the table's rows."""
    since, (first, last) = outcome.promise.since, outcome.span
    headers = [
        UNIT,
        msg("Before: {dates}", dates=days(first, since - timedelta(1))),
        msg("Since, up to {date}", date=full_date(last, short=True)),
    ]
    rest = msg("Your other cities") if outcome.promise.where.kind == "city" else msg("The rest of the city")
    sides = {True: msg("Here")} | ({} if outcome.verdict == NO_REST else {False: rest})
    rows = [
        [name, *(number(outcome.count(here=here, later=each)) for each in (False, True))]
        for here, name in sides.items()
    ]
    return [headers, *rows]


def remarks(outcome: PromiseOutcome) -> list[Message]:
    """Say what the figures mean, and what they leave out."""
    said = []
    undated = report_count(outcome.undated)
    if outcome.verdict in (ROSE, FELL, UNCLEAR) and outcome.expected > 0:
        values = {"number": outcome.count(here=True, later=True), "expected": round(outcome.expected)}
        said += [msg("Counted here since: {number}. If it had changed like other places: about {expected}.", **values)]
    if outcome.verdict == ROSE:
        said += [msg("A rise can also mean that more people here now report.")]
    if outcome.drives:
        dates = listed(days(*each) for each in outcome.drives)
        reports = report_count(int((outcome.reports["here"] & outcome.reports["set_aside"]).sum()))
        said += [
            msg("Set aside because of your outreach: {dates}, with {reports} from here.", dates=dates, reports=reports)
        ]
    if outcome.drives_elsewhere:
        said += [msg("Other places where you had a drive are left out of the comparison.")]
    if outcome.undated:
        said += [msg("Left out: {reports} from here without a date that can be trusted.", reports=undated)]
    return said


def what_was_reported(before: pd.DataFrame, since: pd.DataFrame, categories: Categories) -> list[str]:
    """Count the commonest categories of a place's reports before and since, and say who gave them."""
    counts = (
        answers_for(rows, categories.leading).sum().astype(int).nlargest(_CATEGORIES_NAMED) for rows in (before, since)
    )
    then, now = (listing({categories.in_words(str(name)): n for name, n in each.items() if n}) for each in counts)
    said = [
        then and msg("Before, in {reports}: {categories}.", reports=report_count(len(before)), categories=then),
        now and msg("Since, in {reports}: {categories}.", reports=report_count(len(since)), categories=now),
    ]
    return [*filter(None, said), label_mix(pd.concat([before, since]), categories)] if then or now else []
