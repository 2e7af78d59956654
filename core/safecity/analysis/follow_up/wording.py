"""The follow-up in words. Reports can show that harassment goes on, but their absence never shows that it stopped."""

from collections import Counter
from collections.abc import Collection
from datetime import date, timedelta

import pandas as pd

from safecity.analysis.discoveries import FELL, ROSE, TOO_FEW, UNCLEAR
from safecity.analysis.follow_up.outcomes import DRIVE_MARGIN, GONE, NO_BEFORE, NO_REST, NOT_YET, OUTREACH, Outcome
from safecity.analysis.follow_up.records import Drive, Promise, Where
from safecity.analysis.places.own_edits import Anchor
from safecity.analysis.view import answers_for
from safecity.analysis.wording import label_mix
from safecity.phrases import count, isolated, listed, opening
from safecity.reports import columns as col
from safecity.reports.categories import Categories

NOTHING_YET = (
    "When the police or a transport company promise something, record it here.",
    "As newer reports come in, this page says what was reported at that place before and since, against the rest of "
    "the city. Record your outreach drives too: reports rise where outreach goes and fall when it leaves.",
)
BASIS = (
    "Fewer reports never show that there is less harassment. A day counts once at each place, and filters do not apply "
    "here. This page is private: it shows small counts."
)
FEWER_REPORTS = (
    "Fewer reports do not show that there is less harassment. People may have stopped coming here or stopped "
    "reporting, and a place that was picked for its many reports tends to have fewer afterwards by chance alone. "
    "Ask the people who use it."
)
METHOD = (
    "A day counts once at each place, however many reports it brought, so one workshop cannot pass for a rise.",
    "“Before” is the year before the promise, or as long as the time since if that is longer.",
    "The place is set against the rest of its city in the same days, which allows for seasons and for how well known "
    "your form is. A whole city is set against your other cities. The test is the Map's test for a trend.",
    f"Your drives there are set aside on both sides, with {DRIVE_MARGIN.days} days at each end. Places with a drive of "
    "their own are left out of the rest of the city.",
    "Only a large change can be told from chance. No figure here shows whether the promise was carried out.",
)
_CATEGORIES_NAMED = 3
_VERDICTS = {
    ROSE: "Reports rose, compared with {rest}.",
    FELL: "Reports were fewer, compared with {rest}; that may only be less reporting.",
    UNCLEAR: "Any difference from {rest} could be chance.",
    TOO_FEW: "There are too few reports to tell whether anything has changed.",
    OUTREACH: "Your outreach here covers all the reports from before or since, so the two cannot be compared.",
    NO_REST: "There are no reports from elsewhere to set it against, so a change cannot be told from one in reporting.",
    NO_BEFORE: "Your reports do not go back before the promise, so there is nothing to compare.",
    NOT_YET: "It is too early to tell: your newest report is older than the promise. Load a newer export later.",
    GONE: "No report of this dataset is from there. If the place has moved, change the promise.",
}


def day(when: date) -> str:
    """Write a date so that it cannot be taken in two ways."""
    return f"{when.day} {when:%b %Y}"


def name_of(where: Where) -> str:
    """Name a place, an area or a city."""
    return isolated(where.name) or "Everywhere"


def option(where: Where) -> str:
    """Name it in a list that holds all kinds."""
    if where.kind in ("area", "city"):
        return (
            f"{name_of(where)} ({'my area' if where.kind == 'area' else 'whole city'})" if where.name else "Everywhere"
        )
    return ", ".join(filter(None, (name_of(where), Anchor.read(where.mark).city)))


def rest_of(where: Where) -> str:
    """Name what a promise's ground is set against."""
    return "your other cities" if where.kind == "city" else "the rest of the city"


def promised(promise: Promise) -> str:
    """Say who promised what, and from when."""
    return f"Promised by {isolated(promise.by)}, from {day(promise.since)}: {promise.what}"


def drive_in_words(drive: Drive) -> str:
    """Say where and when a drive was."""
    days = f"{day(drive.first)} to {day(drive.last)}" if drive.last else f"since {day(drive.first)}, and going on"
    return f"{option(drive.where)}: {day(drive.first) if drive.first == drive.last else days}"


def headline(outcomes: Collection[Outcome]) -> str:
    """Say where harassment is still reported, and what can be told of any change."""
    if len(outcomes) == 1:
        (only,) = outcomes
        return f"{name_of(only.promise.where)}: {(said := finding(only))[0].lower()}{said[1:]}"
    going_on = sum(len(each.made(later=True)) > 0 for each in outcomes)
    how_many = "each" if going_on == len(outcomes) else going_on
    sentences = [f"Harassment has been reported again after {how_many} of the {len(outcomes)} promises."] * bool(
        going_on
    )
    for verdict, words in (
        (ROSE, "Reports rose at {}."),
        (FELL, "Reports were fewer at {}, which does not show that there is less harassment."),
    ):
        if names := list(dict.fromkeys(name_of(each.promise.where) for each in outcomes if each.verdict == verdict)):
            sentences.append(words.format(listed(names)))
    verdicts = Counter(each.verdict for each in outcomes)
    if not verdicts[ROSE] + verdicts[FELL]:
        sentences.append("No clear change shows anywhere." if verdicts[UNCLEAR] else "No change can be told as yet.")
    if verdicts[TOO_FEW]:
        sentences.append(f"For {count(verdicts[TOO_FEW], 'promise')} there are too few reports to tell.")
    return " ".join(sentences)


def finding(outcome: Outcome) -> str:
    """Say what has been reported since one promise, and what can be told from that."""
    verdict = _VERDICTS[outcome.verdict].format(rest=rest_of(outcome.promise.where))
    if outcome.verdict in (GONE, NOT_YET) or (outcome.undated and not outcome.reports["here"].any()):
        return verdict
    if dates := outcome.reports.loc[outcome.made(later=True), col.DATE].tolist():
        verb = "has" if len(dates) == 1 else "have"
        return f"Since the promise there {verb} been {count(len(dates))}, the latest on {day(max(dates))}. {verdict}"
    return f"Nothing has been reported since the promise, which does not show that harassment has stopped. {verdict}"


def figures(outcome: Outcome) -> pd.DataFrame:
    """Give the days with reports on each side, before and since."""
    since, (first, last) = outcome.promise.since, outcome.span
    periods = {f"Before: {day(first)} to {day(since - timedelta(1))}": False, f"Since, up to {day(last)}": True}
    sides = {"Here": True} | ({} if outcome.verdict == NO_REST else {opening(rest_of(outcome.promise.where)): False})
    days = {name: [outcome.days(here=here, later=later) for here in sides.values()] for name, later in periods.items()}
    return pd.DataFrame({"Days with reports": list(sides), **days})


def remarks(outcome: Outcome) -> list[str]:
    """Say what the figures mean, and what they leave out."""
    said, rest = [], rest_of(outcome.promise.where)
    if outcome.verdict in (ROSE, FELL, UNCLEAR) and outcome.expected > 0:
        said.append(
            f"Had it followed {rest}, it would have had about {count(round(outcome.expected), 'day')} with reports "
            f"since; it had {outcome.days(here=True, later=True):,}."
        )
    if outcome.verdict == ROSE:
        said.append("A rise can also mean that more people here now report.")
    if outcome.drives:
        number = int((outcome.reports["here"] & outcome.reports["set_aside"]).sum())
        spans = listed([f"{day(first)} to {day(last)}" for first, last in outcome.drives])
        said.append(f"Set aside because of your outreach: {spans}, with {count(number)} from here.")
    if outcome.drives_elsewhere:
        said.append(f"Left out of {rest}: the places of {count(outcome.drives_elsewhere, 'other drive')} of yours.")
    if outcome.undated:
        said.append(f"Left out: {count(outcome.undated)} from here without a date that can be trusted.")
    return said


def what_was_reported(before: pd.DataFrame, since: pd.DataFrame, categories: Categories) -> list[str]:
    """Count the commonest categories of a place's reports before and since, and say who gave them."""
    said = []
    for period, rows in (("Before", before), ("Since", since)):
        counts = answers_for(rows, categories.leading).sum().astype(int).nlargest(_CATEGORIES_NAMED)
        if named := [f"{categories.in_words(str(name))} ({number:,})" for name, number in counts.items() if number]:
            said.append(f"{period}, in {count(len(rows))}: {', '.join(named)}.")
    return [*said, label_mix(pd.concat([before, since]), categories.leading)] if said else []
