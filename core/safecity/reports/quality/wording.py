"""The doubts of the data checks, in sentences. They may hold names from the file, so show them as plain text."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from safecity.geography.local_names import town_name
from safecity.messages import NOTHING, Message, msg, plural
from safecity.phrases import clock, in_a_row, in_quotes, listed, report_count, sentences
from safecity.reports.quality.doubts import ABOUT_HOURS, FALSE_POINTS, CheckName, Doubt
from safecity.reports.quality.piles import Scale
from safecity.reports.quality.rules import CheckRule

CAMPAIGN_DAYS = msg("Campaign days have far more reports than usual, as after a workshop or a drive.")


class CheckWords(NamedTuple):
    """A check's title, and a sentence for what becomes of so many of its reports."""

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
    CheckName.COPIES: CheckWords(
        # Translators: the same report, entered more than once.
        msg("Copies"),
        lambda count: plural(
            "{count} report not counted, as it is a copy.", "{count} reports not counted, as they are copies.", count
        ),
    ),
    CheckName.INCIDENT: CheckWords(
        msg("Reports of one incident"),
        lambda count: plural(
            "{count} report counted as one report for each incident.",
            "{count} reports counted as one report for each incident.",
            count,
        ),
    ),
    CheckName.SWAPPED: CheckWords(
        msg("Swapped coordinates"),
        lambda count: plural(
            "{count} report moved, as latitude and longitude were swapped.",
            "{count} reports moved, as latitude and longitude were swapped.",
            count,
        ),
    ),
    CheckName.FALLBACK: CheckWords(msg("Point that is no real place"), _off_a_point),
    CheckName.CENTRE: CheckWords(msg("Centre of a city or settlement"), _off_a_point),
    CheckName.STRAY: CheckWords(msg("Point outside its district"), _off_a_point),
    CheckName.BORROWED: CheckWords(
        msg("Place taken from other reports"),
        lambda count: plural(
            "{count} report from such a point placed approximately, by place name.",
            "{count} reports from such points placed approximately, by place name.",
            count,
        ),
    ),
    CheckName.CITY_NAMES: CheckWords(
        msg("One city under two names"),
        lambda count: plural(
            "{count} report counted under the city's usual name.",
            "{count} reports counted under the city's usual name.",
            count,
        ),
    ),
    CheckName.IMPOSSIBLE_DATES: CheckWords(
        msg("Impossible dates"),
        lambda count: plural(
            "{count} report left undated, as the date cannot be right.",
            "{count} reports left undated, as the date cannot be right.",
            count,
        ),
    ),
    CheckName.BULK_STAMP: CheckWords(msg("Entered in bulk"), _undated),
    CheckName.TYPING_RUN: CheckWords(msg("Typed in one sitting"), _undated),
    CheckName.MIDNIGHT: CheckWords(msg("00:00 where no time was given"), _untimed),
    CheckName.CAMPAIGN: CheckWords(
        msg("Campaign or batch day"),
        lambda count: plural(
            "{count} report still counted, but from a day far busier than usual.",
            "{count} reports still counted, but from a day far busier than usual.",
            count,
        ),
    ),
    CheckName.STORY_CLOCKS: CheckWords(msg("Times that disagree with the stories"), _untimed),
    CheckName.LOST_PM: CheckWords(msg("Morning times that may mean the afternoon"), _untimed),
}


class Asking(NamedTuple):
    """A question that is put to several doubts at once, and its two answers."""

    question: Message
    yes: Message
    no: Message


_TIMES = Asking(msg("Did they happen then?"), msg("Yes, times are right"), msg("No, set times aside"))
_ASKING = {
    CheckName.COPIES: Asking(msg("Are these separate reports?"), msg("Yes, separate reports"), msg("No, copies")),
    CheckName.INCIDENT: Asking(
        msg("Are these separate incidents?"), msg("Yes, separate incidents"), msg("No, one incident")
    ),
    CheckName.SWAPPED: Asking(
        msg("Are these points right as they are?"), msg("Yes, points are right"), msg("No, swap them back")
    ),
    CheckName.CENTRE: Asking(msg("Is each of these pins one place?"), msg("Yes, one place"), msg("No, not one place")),
    CheckName.BULK_STAMP: _TIMES._replace(question=msg("Did these happen at the very same time?")),
    CheckName.TYPING_RUN: _TIMES._replace(question=msg("Did these happen minutes apart?")),
    CheckName.MIDNIGHT: _TIMES._replace(question=msg("Did these happen at midnight?")),
    CheckName.STORY_CLOCKS: _TIMES._replace(question=msg("Are these times right?")),
    CheckName.LOST_PM: _TIMES._replace(question=msg("Did these really happen before noon?")),
}


def summarise(doubts: Iterable[Doubt]) -> list[str]:
    """Say what the upheld doubts did, one line for each outcome, with no text from the file."""
    sizes: Counter[Callable[[int], Message]] = Counter()
    for doubt in doubts:
        sizes[WORDS[doubt.check].outcome] += len(doubt.rows) if doubt.upheld else 0
    return [outcome(size) for outcome, size in sizes.items() if size]


def asking(check: CheckName) -> Asking:
    """Give the words in which several questions of one check are asked together."""
    return _ASKING.get(CheckName.CENTRE if check in FALSE_POINTS else check, _TIMES)


def question(doubt: Doubt) -> Message:
    """Ask about a doubt that the file does not prove. "Yes" always means that the reports are right as they stand."""
    asked = asking(doubt.check).question
    if "point" in doubt.facts:
        # Translators: "it" is a pin on the map.
        asked = msg("Is it one place?")
    elif doubt.check == CheckName.BULK_STAMP:
        asked = _TIMES.question
    return sentences(_account(doubt)[0], asked)


def detail(doubt: Doubt) -> Message:
    """Say what a check saw, and what that may mean."""
    return sentences(*_account(doubt))


def evidence(doubt: Doubt) -> Message:
    """Give what else bears on a doubt's `question`, if anything."""
    return _account(doubt)[1]


def reason(doubt: Doubt) -> str:
    """Say which rules fired and what each goes by, in English, for commands."""
    return " ".join(f"{rule.reason} (Rule: {rule})" for rule in doubt.rules)


def standing(doubt: Doubt) -> Message:
    """Label a doubt that waits for the user's word or has had it. Blank for one that the file proves."""
    if doubt.ruling is None:
        return msg("Waiting for your answer") if doubt.is_open else NOTHING
    return msg("Overruled by you") if doubt.overruled else msg("Confirmed by you")


def effect(doubt: Doubt) -> Message:
    """Say what becomes of a doubt's reports, and for an open question, what "no" would do."""
    if doubt.overruled:
        return msg("These reports are used as they are.")
    if doubt.upheld:
        return WORDS[doubt.check].outcome(len(doubt.rows))
    if doubt.check in FALSE_POINTS:
        return msg("Until you answer, they stay on the map as a neighbourhood. “No” takes them off the pin.")
    if doubt.check == CheckName.INCIDENT:
        return msg(
            "Until you answer, they all count, but as one person in a hotspot or a brief. “No” counts them once."
        )
    if doubt.check in ABOUT_HOURS:
        kept = msg("Until you answer, their times are not used to find the busiest hour.")
        is_stamp = doubt.check in (CheckName.BULK_STAMP, CheckName.TYPING_RUN)
        return sentences(kept, msg("“No” sets their dates aside too.") if is_stamp else NOTHING)
    return msg("Until you answer, they count as they are.")


def _account(doubt: Doubt) -> tuple[Message, Message]:
    """Say what the check saw, in a sentence that a question can follow, and what else bears on that."""
    count = len(doubt.rows)
    facts = doubt.facts
    more = NOTHING
    reports = report_count(count)
    times = list(map(clock, facts.get("times", ())))
    when_entered = msg("That may be when they were entered, not when they happened.")
    match doubt.check:
        case CheckName.COPIES:
            seen = plural(
                "{count} report repeats an earlier story word for word.",
                "{count} reports repeat an earlier story word for word.",
                count,
            )
            if not doubt.proven:
                more = msg("The words may be an answer picked from a list.")
            elif facts["pasted"]:
                more = msg("The place or time is different.")
            else:
                more = msg("The place, date and time are the same too.")
        case CheckName.INCIDENT:
            hours = in_a_row(dict.fromkeys([*times[:1], *times[-1:]]), "\N{EN DASH}")
            seen = plural(
                # Translators: {occasion} is a place, a date and hours.
                "{count} report may tell of one incident: {occasion}.",
                "{count} reports may tell of one incident: {occasion}.",
                count,
                occasion=in_a_row([facts["place"], facts["day"], hours]),
            )
            more = sentences(doubt.rules[0].reason)
        case CheckName.SWAPPED if doubt.proven:
            seen = msg("Latitude and longitude are swapped in {reports}.", reports=reports)
        case CheckName.SWAPPED:
            seen = msg("Latitude and longitude may be swapped in {reports}.", reports=reports)
        case CheckName.CENTRE if "point" not in facts:
            seen = msg("The pin may only show a town, and no exact place, in {reports}.", reports=reports)
        case CheckName.FALLBACK | CheckName.CENTRE | CheckName.STRAY:
            seen = plural("{count} report has this pin.", "{count} reports share one pin.", count)
            more = _of_a_pin(**facts)
        case CheckName.BORROWED:
            seen = msg("Other reports show where the place is for {reports} with a wrong pin.", reports=reports)
        case CheckName.CITY_NAMES if facts["rare"]:
            seen = msg("In {reports}, the city is a rare spelling or a district of another city.", reports=reports)
        case CheckName.CITY_NAMES:
            (names,) = facts["joins"].items()
            seen = msg("{cities} share their addresses or streets, so they count as one city.", cities=listed(names))
        case CheckName.IMPOSSIBLE_DATES if doubt.rules[0] == CheckRule.FUTURE_DATE:
            seen = msg("The date of {reports} is in the future.", reports=reports)
        case CheckName.IMPOSSIBLE_DATES:
            seen = msg(
                "The date of {reports} is over a century ago, or 1 January 1970, which means no date.", reports=reports
            )
        case CheckName.BULK_STAMP:
            seen = plural(
                "{count} report is timed at exactly {times} on {date}.",
                "{count} reports are timed at exactly {times} on {date}.",
                count,
                times=listed(times),
                date=facts["day"],
            )
            more = when_entered
        case CheckName.TYPING_RUN:
            seen = msg("The times of {reports} around {date} are minutes apart.", reports=reports, date=facts["day"])
            more = when_entered
        case CheckName.MIDNIGHT:
            seen = msg("The time is exactly 00:00 in {reports}.", reports=reports)
            more = msg("Programs write 00:00 when no time is given.")
        case CheckName.CAMPAIGN:
            seen = msg("{date} has {reports}, far more than a usual day.", date=facts["day"], reports=reports)
        case CheckName.STORY_CLOCKS:
            seen = msg("The times of {reports} may be wrong, going by the stories.", reports=reports)
            more = msg(
                "Stories of the evening or night that have such a time: only {number} of {total}.",
                number=facts["agreeing"],
                total=facts["stories"],
            )
        case CheckName.LOST_PM:
            seen = msg("The time is between 01:00 and {time} in {reports}.", time=clock(facts["last"]), reports=reports)
            more = msg(
                "These may mean the afternoon. Reports from 01:00 to 05:00: {early}. From 21:00 to 01:00: {late}.",
                early=facts["small"],
                late=facts["late"],
            )
    cities = listed(map(town_name, filter(None, facts.get("cities", ()))))
    return msg("{name}: {value}", name=cities, value=seen) if cities else seen, more


def _of_a_pin(point: list[float], scale: Scale, area: str = "", **facts: Any) -> Message:
    if "km" in facts:
        return msg(
            "The pin is {distance} km from the other reports of {district}.",
            distance=round(facts["km"]),
            district=facts["district"],
        )
    pin = "{:.4f}, {:.4f}".format(*point)
    if scale == Scale.NOWHERE:
        return msg("The pin ({point}) may stand for places that a map search did not find.", point=pin)
    stands = (
        msg("The pin ({point}) may stand for the whole of {area}.", point=pin, area=town_name(area))
        if area
        else msg("The pin ({point}) may stand for a whole town or district.", point=pin)
    )
    if scale == Scale.TOWN:
        return stands
    named = plural(
        "They give {count} place name: {names}.",
        "They give {count} place names, such as {names}.",
        facts["names"],
        names=listed(map(in_quotes, facts["examples"])),
    )
    return sentences(named if facts["examples"] else msg("They name no place."), stands)
