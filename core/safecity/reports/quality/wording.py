"""The findings of the data checks, in sentences. They may hold names from the file, so show them as plain text."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from safecity.geography.local_names import town_name
from safecity.messages import NOTHING, Message, msg, plural
from safecity.phrases import clock, in_a_row, in_quotes, listed, report_count, sentences
from safecity.reports.quality.checks.copies import PASTED
from safecity.reports.quality.findings import ABOUT_HOURS, FALSE_POINTS, Finding, Kind
from safecity.reports.quality.piles import Scale

CAMPAIGN_DAYS = msg("Campaign days have far more reports than usual, as after a workshop or a drive.")


class Words(NamedTuple):
    """A kind of finding's title, and a sentence for what becomes of so many of its reports."""

    title: Message
    outcome: Callable[[int], Message]


def _off_a_point(count: int) -> Message:
    return plural(
        "{count} report taken off a point that does not show where it happened.",
        "{count} reports taken off a point that does not show where they happened.",
        count,
    )


def _undated(count: int) -> Message:
    return plural(
        "{count} report left without date or time, as these only show when it was entered.",
        "{count} reports left without date or time, as these only show when they were entered.",
        count,
    )


def _untimed(count: int) -> Message:
    return plural(
        "{count} report left without a time, as the file's time cannot be trusted.",
        "{count} reports left without a time, as the file's times cannot be trusted.",
        count,
    )


WORDS = {
    Kind.COPIES: Words(
        # Translators: the same report, entered more than once.
        msg("Copies"),
        lambda count: plural(
            "{count} report not counted, as it is a copy.", "{count} reports not counted, as they are copies.", count
        ),
    ),
    Kind.INCIDENT: Words(
        msg("Reports of one incident"),
        lambda count: plural(
            "{count} report counted as one report for each incident.",
            "{count} reports counted as one report for each incident.",
            count,
        ),
    ),
    Kind.SWAPPED: Words(
        msg("Swapped coordinates"),
        lambda count: plural(
            "{count} report moved, as latitude and longitude were swapped.",
            "{count} reports moved, as latitude and longitude were swapped.",
            count,
        ),
    ),
    Kind.FALLBACK: Words(msg("Point that is no real place"), _off_a_point),
    Kind.CENTRE: Words(msg("Centre of a city or settlement"), _off_a_point),
    Kind.STRAY: Words(msg("Point outside its district"), _off_a_point),
    Kind.BORROWED: Words(
        msg("Place taken from other reports"),
        lambda count: plural(
            "{count} report from such a point placed approximately, by place name.",
            "{count} reports from such points placed approximately, by place name.",
            count,
        ),
    ),
    Kind.CITY_NAMES: Words(
        msg("One city under two names"),
        lambda count: plural(
            "{count} report counted under the city's usual name.",
            "{count} reports counted under the city's usual name.",
            count,
        ),
    ),
    Kind.IMPOSSIBLE_DATES: Words(
        msg("Impossible dates"),
        lambda count: plural(
            "{count} report left undated, as the date cannot be right.",
            "{count} reports left undated, as the date cannot be right.",
            count,
        ),
    ),
    Kind.BULK_STAMP: Words(msg("Entered in bulk"), _undated),
    Kind.TYPING_RUN: Words(msg("Typed in one sitting"), _undated),
    Kind.MIDNIGHT: Words(msg("00:00 where no time was given"), _untimed),
    Kind.CAMPAIGN: Words(
        msg("Campaign or batch day"),
        lambda count: plural(
            "{count} report still counted, but from a day far busier than usual.",
            "{count} reports still counted, but from a day far busier than usual.",
            count,
        ),
    ),
    Kind.STORY_CLOCKS: Words(msg("Times that disagree with the stories"), _untimed),
    Kind.LOST_PM: Words(msg("Morning times that may mean the afternoon"), _untimed),
}


class Asking(NamedTuple):
    """A question that is put to several findings at once, and its two answers."""

    question: Message
    yes: Message
    no: Message


_TIMES = Asking(msg("Did they happen then?"), msg("Yes, times are right"), msg("No, set times aside"))
_ASKING = {
    Kind.COPIES: Asking(msg("Are these separate reports?"), msg("Yes, separate reports"), msg("No, copies")),
    Kind.INCIDENT: Asking(
        msg("Are these separate incidents?"), msg("Yes, separate incidents"), msg("No, one incident")
    ),
    Kind.SWAPPED: Asking(
        msg("Are these points right as they are?"), msg("Yes, points are right"), msg("No, swap them back")
    ),
    Kind.CENTRE: Asking(msg("Is each of these pins one place?"), msg("Yes, one place"), msg("No, not one place")),
    Kind.BULK_STAMP: _TIMES._replace(question=msg("Did these happen at the very same time?")),
    Kind.TYPING_RUN: _TIMES._replace(question=msg("Did these happen minutes apart?")),
    Kind.MIDNIGHT: _TIMES._replace(question=msg("Did these happen at midnight?")),
    Kind.STORY_CLOCKS: _TIMES._replace(question=msg("Are these times right?")),
    Kind.LOST_PM: _TIMES._replace(question=msg("Did these really happen before noon?")),
}


def summarise(findings: Iterable[Finding]) -> list[str]:
    """Say what the upheld findings did, one line for each outcome, with no text from the file."""
    sizes: Counter[Callable[[int], Message]] = Counter()
    for finding in findings:
        sizes[WORDS[finding.kind].outcome] += len(finding.rows) if finding.upheld else 0
    return [outcome(size) for outcome, size in sizes.items() if size]


def asking(kind: Kind) -> Asking:
    """Give the words in which several questions of one kind are asked together."""
    return _ASKING.get(Kind.CENTRE if kind in FALSE_POINTS else kind, _TIMES)


def question(finding: Finding) -> Message:
    """Ask about a finding that the file does not prove. "Yes" always means that the reports are right as they stand."""
    asked = asking(finding.kind).question
    if finding.kind in FALSE_POINTS and "point" in finding.facts:
        # Translators: "it" is a pin on the map.
        asked = msg("Is it one place?")
    elif finding.kind == Kind.BULK_STAMP:
        asked = _TIMES.question
    return sentences(_seen(finding), asked)


def detail(finding: Finding) -> Message:
    """Say what a check saw, and what that may mean."""
    return sentences(_seen(finding), evidence(finding))


def reason(finding: Finding) -> str:
    """Say which rules fired and what each goes by, in English, for commands."""
    return " ".join(f"{rule.reason} (Rule: {rule.name})" for rule in finding.rules)


def standing(finding: Finding) -> Message:
    """Label a finding that waits for the user's word or has had it. Blank for one that the file proves."""
    if finding.ruling is None:
        return msg("Waiting for your answer") if finding.is_open else NOTHING
    return msg("Overruled by you") if finding.overruled else msg("Confirmed by you")


def effect(finding: Finding) -> Message:
    """Say what becomes of a finding's reports, and for an open question, what "no" would do."""
    if finding.overruled:
        return msg("These reports are used as they are.")
    if finding.upheld:
        return WORDS[finding.kind].outcome(len(finding.rows))
    if finding.kind in FALSE_POINTS:
        return msg("Until you answer, they stay on the map as a neighbourhood. “No” takes them off the pin.")
    if finding.kind == Kind.INCIDENT:
        return msg(
            "Until you answer, they all count, but as one person in a hotspot or a brief. “No” counts them once."
        )
    if finding.kind in ABOUT_HOURS:
        kept = msg("Until you answer, their times are not used to find the busiest hour.")
        is_stamp = finding.kind in (Kind.BULK_STAMP, Kind.TYPING_RUN)
        return sentences(kept, msg("“No” sets their dates aside too.") if is_stamp else NOTHING)
    return msg("Until you answer, they count as they are.")


def _seen(finding: Finding) -> Message:
    """Say what the check saw, in a sentence that a question can follow."""
    count, facts = len(finding.rows), finding.facts
    reports, times = report_count(count), list(map(clock, facts.get("times", ())))
    match finding.kind:
        case Kind.COPIES:
            return plural(
                "{count} report repeats an earlier story word for word.",
                "{count} reports repeat an earlier story word for word.",
                count,
            )
        case Kind.INCIDENT:
            hours = in_a_row(dict.fromkeys([*times[:1], *times[-1:]]), "\N{EN DASH}")
            occasion = in_a_row([facts["place"], facts["day"], hours])
            return plural(
                # Translators: {occasion} is a place, a date and hours.
                "{count} report may tell of one incident: {occasion}.",
                "{count} reports may tell of one incident: {occasion}.",
                count,
                occasion=occasion,
            )
        case Kind.SWAPPED if finding.proven:
            return msg("Latitude and longitude are swapped in {reports}.", reports=reports)
        case Kind.SWAPPED:
            return msg("Latitude and longitude may be swapped in {reports}.", reports=reports)
        case Kind.FALLBACK | Kind.CENTRE | Kind.STRAY if "point" in facts or finding.kind == Kind.STRAY:
            return plural("{count} report has this pin.", "{count} reports share one pin.", count)
        case Kind.FALLBACK | Kind.CENTRE | Kind.STRAY:
            return msg("The pin may only show a town, and no exact place, in {reports}.", reports=reports)
        case Kind.BORROWED:
            return msg("Other reports show where the place is for {reports} with a wrong pin.", reports=reports)
        case Kind.CITY_NAMES if facts["rare"]:
            return msg("In {reports}, the city is a rare spelling or a district of another city.", reports=reports)
        case Kind.CITY_NAMES:
            (names,) = facts["joins"].items()
            return msg("{cities} share their addresses or streets, so they count as one city.", cities=listed(names))
        case Kind.IMPOSSIBLE_DATES if facts["future"]:
            return msg("The date of {reports} is in the future.", reports=reports)
        case Kind.IMPOSSIBLE_DATES:
            return msg(
                "The date of {reports} is over a century ago, or 1 January 1970, which means no date.", reports=reports
            )
        case Kind.BULK_STAMP:
            return plural(
                "{count} report is timed at exactly {times} on {date}.",
                "{count} reports are timed at exactly {times} on {date}.",
                count,
                times=listed(times),
                date=facts["day"],
            )
        case Kind.TYPING_RUN:
            return msg("The times of {reports} around {date} are minutes apart.", reports=reports, date=facts["day"])
        case Kind.MIDNIGHT:
            return msg("The time is exactly 00:00 in {reports}.", reports=reports)
        case Kind.CAMPAIGN:
            day = msg("{date} has {reports}, far more than a usual day.", date=facts["day"], reports=reports)
            return _in_cities(facts["cities"], day)
        case Kind.STORY_CLOCKS:
            return _in_cities(
                [facts["area"]], msg("The times of {reports} may be wrong, going by the stories.", reports=reports)
            )
        case Kind.LOST_PM:
            last = clock(facts["last_hour"] * 60 + 59)
            return _in_cities(
                [facts["area"]], msg("The time is between 01:00 and {time} in {reports}.", time=last, reports=reports)
            )


def _in_cities(cities: Iterable[str], sentence: Message) -> Message:
    named = listed(map(town_name, filter(None, cities)))
    return msg("{name}: {value}", name=named, value=sentence) if named else sentence


def evidence(finding: Finding) -> Message:
    """Give what else bears on a finding's `question`, if anything."""
    facts = finding.facts
    match finding.kind:
        case Kind.COPIES if not finding.proven:
            return msg("The words may be an answer picked from a list.")
        case Kind.COPIES if facts["likeness"] == PASTED:
            return msg("The place or time is different.")
        case Kind.COPIES:
            return msg("The place, date and time are the same too.")
        case Kind.INCIDENT:
            return sentences(finding.rules[0].reason)
        case Kind.FALLBACK | Kind.CENTRE if "point" in facts:
            return _of_a_pin(finding)
        case Kind.STRAY:
            return msg(
                "The pin is {distance} km from the other reports of {district}.",
                distance=round(facts["km"]),
                district=facts["district"],
            )
        case Kind.BULK_STAMP | Kind.TYPING_RUN:
            return msg("That may be when they were entered, not when they happened.")
        case Kind.MIDNIGHT:
            return msg("Programs write 00:00 when no time is given.")
        case Kind.STORY_CLOCKS:
            return msg(
                "Stories of the evening or night that have such a time: only {number} of {total}.",
                number=facts["agreeing"],
                total=facts["stories"],
            )
        case Kind.LOST_PM:
            return msg(
                "These may mean the afternoon. Reports from 01:00 to 05:00: {early}. From 21:00 to 01:00: {late}.",
                early=facts["small"],
                late=facts["late"],
            )
    return NOTHING


def _of_a_pin(finding: Finding) -> Message:
    facts = finding.facts
    point = "{:.4f}, {:.4f}".format(*facts["point"])
    if facts["scale"] == Scale.NOWHERE:
        return msg("The pin ({point}) may stand for places that a map search did not find.", point=point)
    stands = (
        msg("The pin ({point}) may stand for the whole of {area}.", point=point, area=town_name(facts["area"]))
        if facts["area"]
        else msg("The pin ({point}) may stand for a whole town or district.", point=point)
    )
    if facts["scale"] == Scale.TOWN:
        return stands
    if not facts["examples"]:
        return sentences(msg("They name no place."), stands)
    named = plural(
        "They give {count} place name: {names}.",
        "They give {count} place names, such as {names}.",
        facts["names"],
        names=listed(map(in_quotes, facts["examples"])),
    )
    return sentences(named, stands)
