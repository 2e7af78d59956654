"""The findings of the data checks, in sentences."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from safecity.phrases import clock, count, isolated, listed
from safecity.reports.quality.checks.copies import PASTED
from safecity.reports.quality.findings import ABOUT_HOURS, FALSE_POINTS, Finding, Kind
from safecity.reports.quality.piles import Scale

CAMPAIGN_DAYS = "days with far more reports than usual, as after a workshop or a drive"


class Words(NamedTuple):
    """A kind of finding's title, and what becomes of its reports, which follows "12 reports"."""

    title: str
    outcome: str


WORDS = {
    Kind.COPIES: Words("Copies", "not counted, as the same report is already in the file"),
    Kind.INCIDENT: Words("Reports of one incident", "counted as one report for each incident"),
    Kind.SWAPPED: Words("Swapped coordinates", "moved, as latitude and longitude had changed places"),
    Kind.FALLBACK: Words("Fallback point", "taken off a point that stands for no real place"),
    Kind.CENTRE: Words(
        "Centre of a city or settlement", "taken off a point that stands for a whole city or settlement"
    ),
    Kind.STRAY: Words("Point outside its district", "taken off a point far from the district that they name"),
    Kind.BORROWED: Words("Place taken from other reports", "from such points placed approximately, by place name"),
    Kind.CITY_NAMES: Words("One city under two names", "counted under the city's usual name"),
    Kind.IMPOSSIBLE_DATES: Words("Impossible dates", "left undated, as the date cannot be right"),
    Kind.BULK_STAMP: Words("Entered in bulk", "left without date or time, as a whole batch was stamped at once"),
    Kind.TYPING_RUN: Words("Typed in one sitting", "left without date or time, as the clock is the typist's"),
    Kind.MIDNIGHT: Words("Midnight standing for no time", "left without a time, as 00:00 means that none was given"),
    Kind.CAMPAIGN: Words("Campaign or batch day", "still counted, but from a day far busier than usual"),
    Kind.STORY_CLOCKS: Words(
        "Clocks that disagree with the stories",
        "left without a clock time, as their city's clocks disagree with what its stories say",
    ),
    Kind.LOST_PM: Words(
        "Times that may lack their pm", "left without a clock time, as an early-morning hour may mean the afternoon"
    ),
}


class Asking(NamedTuple):
    """A question that is put to several findings at once, and its two answers."""

    question: str
    yes: str
    no: str


_TIMES = "Times are right", "Set times aside"
_ASKING = {
    Kind.COPIES: Asking("Is each of these a report of its own?", "Separate reports", "Copies"),
    Kind.INCIDENT: Asking("Is each of these reports an incident of its own?", "Separate incidents", "One incident"),
    Kind.SWAPPED: Asking("Are these points right as they are?", "Points are right", "Swap them back"),
    Kind.CENTRE: Asking("Is each of these pins one place?", "One place", "Not one place"),
    Kind.BULK_STAMP: Asking("Did these happen at the very same time?", *_TIMES),
    Kind.TYPING_RUN: Asking("Did these happen minutes apart?", *_TIMES),
    Kind.MIDNIGHT: Asking("Did these happen at midnight?", *_TIMES),
    Kind.STORY_CLOCKS: Asking("Are these cities’ clock times right?", *_TIMES),
    Kind.LOST_PM: Asking("Did these really happen before noon?", *_TIMES),
}


def summarise(findings: Iterable[Finding]) -> list[str]:
    """Say what the upheld findings did, one line a kind, with no text from the file."""
    sizes: Counter[Kind] = Counter()
    for finding in findings:
        sizes[finding.kind] += len(finding.rows) if finding.upheld else 0
    return [f"{count(size)} {WORDS[kind].outcome}." for kind, size in sizes.items() if size]


def question(finding: Finding) -> str:
    """Ask about a finding that the file does not prove. "Yes" always means that the reports are right as they stand.

    It may hold a city's name, so show it as plain text.
    """
    reports, facts = count(len(finding.rows)), finding.facts
    match finding.kind:
        case Kind.COPIES:
            return f"Stories repeat word for word in {reports}. Is each a report of its own?"
        case Kind.INCIDENT:
            return f"{_of_an_incident(finding)} may tell of one incident. Is each an incident of its own?"
        case Kind.SWAPPED:
            return f"Latitude and longitude may have changed places in {reports}. Are the points right as they are?"
        case Kind.FALLBACK | Kind.CENTRE | Kind.STRAY if "point" in facts:
            return f"{reports} share one pin. Is it one place?"
        case Kind.CENTRE:
            return f"Only a town is named in {reports} with a point. Is each point one place, and not the whole town?"
        case Kind.BULK_STAMP:
            return f"{reports} are timed at exactly {_times(finding)} on {_day(facts['day'])}. Did they happen then?"
        case Kind.TYPING_RUN:
            return f"{reports} around {_day(facts['day'])} are timed minutes apart. Did they happen at those times?"
        case Kind.MIDNIGHT:
            return f"{reports} are timed at exactly 00:00. Did they happen at midnight?"
        case Kind.STORY_CLOCKS:
            return f"Stories of the night{_in_city(finding)} carry daytime clocks. Are the times of {reports} right?"
        case Kind.LOST_PM:
            early = f"from 01:00 to {facts['last_hour']:02}:59"
            return f"{reports}{_in_city(finding)} are timed {early}. Did they really happen before noon?"
    return f"{detail(finding)} Are these reports right as they stand?"


def asking(kind: Kind) -> Asking:
    """Give the words in which several questions of one kind are asked together."""
    return _ASKING[Kind.CENTRE if kind in FALSE_POINTS else kind]


def reason(finding: Finding) -> str:
    """Say which rules fired, and what each goes by."""
    return " ".join(f"{rule.reason} (Rule: {rule.name})" for rule in finding.rules)


def standing(finding: Finding) -> str:
    """Label a finding that waits for the user's word or has had it. Blank for one that the file proves."""
    if finding.ruling is None:
        return "Waiting for your answer" if finding.is_open else ""
    return "Overruled by you" if finding.overruled else "Confirmed by you"


def effect(finding: Finding) -> str:
    """Say what becomes of a finding's reports, and for an open question, what "no" would do."""
    if finding.overruled:
        return "These reports are used as they are."
    if finding.upheld:
        return f"These reports are {WORDS[finding.kind].outcome}."
    if finding.kind in FALSE_POINTS:
        kept = "the reports stay on the map, as a neighbourhood"
    elif finding.kind == Kind.INCIDENT:
        kept = "the reports all count here, but as one person towards a hotspot or a brief"
    elif finding.kind in ABOUT_HOURS:
        kept = "the reports keep their times, but make no peak hour"
    else:
        kept = "the reports count as they are"
    return (
        f"Until you answer, {kept}. If you choose “{asking(finding.kind).no}”, they are {WORDS[finding.kind].outcome}."
    )


def detail(finding: Finding) -> str:
    """Give a finding's evidence in one sentence. It may hold place names, so show it as plain text."""
    reports, facts = count(len(finding.rows)), finding.facts
    match finding.kind:
        case Kind.COPIES if not finding.proven:
            return f"For {reports}, an earlier report has the same words, which may be an answer picked from a list."
        case Kind.COPIES if facts["likeness"] == PASTED:
            return f"For {reports}, an earlier report has the same story word for word, under another place or time."
        case Kind.COPIES:
            return f"For {reports}, an earlier report has the same story, place, date and time."
        case Kind.INCIDENT:
            return f"{_of_an_incident(finding)} {'tell' if finding.upheld else 'may tell'} of one incident."
        case Kind.SWAPPED:
            how = "make sense only" if finding.proven else "would also make sense"
            return f"Latitude and longitude {how} the other way round in {reports}."
        case Kind.FALLBACK | Kind.CENTRE:
            return _of_a_point(finding)
        case Kind.STRAY:
            return f"{reports} from {facts['district']} share one point {facts['km']:.0f} km from its other reports."
        case Kind.BORROWED:
            return f"Other reports agree on where the place named in {reports} from false points is."
        case Kind.CITY_NAMES if facts["rare"]:
            return f"The city given for {reports} is a rare spelling or a district of another city."
        case Kind.CITY_NAMES:
            (labels,) = facts["joins"].items()
            return f"{listed(labels)} share their addresses or their streets, so they count as one city."
        case Kind.IMPOSSIBLE_DATES if facts["future"]:
            return f"The date of {reports} is yet to come."
        case Kind.IMPOSSIBLE_DATES:
            return f"The date of {reports} is over a century ago, or 1 January 1970, which computers write for no date."
        case Kind.BULK_STAMP:
            meaning = "marks a batch being entered" if finding.proven else "may mark a batch being entered"
            return f"{reports} are dated {_day(facts['day'])} at exactly {_times(finding)}, which {meaning}."
        case Kind.TYPING_RUN:
            meaning = "and the stories of such runs name other times" if finding.proven else "as if typed in then"
            return f"{reports} around {_day(facts['day'])} follow one another minutes apart, {meaning}."
        case Kind.MIDNIGHT:
            return f"{reports} are timed at exactly 00:00, which is what programs write when no time is given."
        case Kind.CAMPAIGN:
            cities = listed([city for city in facts["cities"] if city])
            return f"{_day(facts['day'])} has {reports}{cities and f' from {cities}'}, far more than a usual day."
        case Kind.STORY_CLOCKS:
            return (
                f"In {facts['area'] or 'reports with no city'}, only {facts['agreeing']} of {facts['stories']} stories "
                "that speak of the evening or night carry such a clock time."
            )
        case Kind.LOST_PM:
            return (
                f"In {facts['area'] or 'reports with no city'}, {facts['small']} reports are timed from 01:00 to 05:00 "
                f"and only {facts['late']} from 21:00 to 01:00, so early times may mean the afternoon."
            )


def _of_a_point(finding: Finding) -> str:
    reports, facts = count(len(finding.rows)), finding.facts
    stands = "stands" if finding.proven else "may stand"
    if "point" not in facts:
        how = "were" if finding.proven else "may have been"
        return f"Like the centres found, the points of {reports} {how} set from a town's name or on a zoomed-out map."
    latitude, longitude = facts["point"]
    where = f"One point ({latitude:.4f}, {longitude:.4f}) holds {reports}"
    if facts["scale"] == Scale.NOWHERE:
        return f"{where} from several towns or far away, so it {stands} for places that a map search did not know."
    if facts["scale"] == Scale.TOWN:
        return f"{where} and {stands} for {facts['area'] or 'a town'} as a whole, not for a street corner."
    examples = listed([f"“{name}”" for name in facts["examples"]])
    names = f"under {count(facts['names'], 'place name')}, such as {examples}" if examples else "that name no place"
    return f"{where} {names}, so it {stands} for {facts['area'] or 'a whole district'}, not for a street corner."


def _of_an_incident(finding: Finding) -> str:
    facts, times = finding.facts, finding.facts["times"]
    span = " to ".join(map(clock, dict.fromkeys([*times[:1], *times[-1:]])))
    place = facts["place"] and f" at {isolated(facts['place'])}"
    return f"{count(len(finding.rows))}{place} on {_day(facts['day'])}{span and f' ({span})'}"


def _in_city(finding: Finding) -> str:
    return f" in {area}" if (area := finding.facts["area"]) else ""


def _times(finding: Finding) -> str:
    return listed([clock(time) for time in finding.facts["times"]])


def _day(day: pd.Timestamp) -> str:
    return f"{day.day} {day.month_name()} {day.year}"
