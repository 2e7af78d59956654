"""What is found of places, in sentences."""

import re
from typing import Any

import pandas as pd

from safecity.analysis.discoveries import FELL, MORE, ROSE, TOO_FEW, UNCLEAR
from safecity.analysis.filters import Filters
from safecity.analysis.places.evidence import TREND
from safecity.analysis.places.hotspots import LASTING, Hotspots, Ranked, counts_at, first_places
from safecity.analysis.places.peaks import MIN_DAYS, Peak
from safecity.analysis.places.place import APPROXIMATE, NEIGHBOURHOOD
from safecity.geography.local_names import town_name
from safecity.messages import NOTHING, Message, msg, msg_as, plural
from safecity.phrases import (
    as_percent,
    clock,
    could_settle,
    full_date,
    in_a_row,
    listed,
    month_and_year,
    report_count,
    sentences,
)
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.circumstances import NIGHT
from safecity.reports.display_names import TIME_NAMES

_DISTANCE = r"[\d.]+ km "
VERDICT_NAMES = {
    MORE: msg_as("a place's trend", "more"),
    ROSE: msg_as("a place's trend", "rose"),
    FELL: msg_as("a place's trend", "fell"),
    UNCLEAR: msg_as("a place's trend", "no clear difference"),
    TOO_FEW: msg_as("a place's trend", "too few reports to tell"),
}
PRECISION_NAMES = {
    APPROXIMATE: msg_as("a place's point on the map", "approximate"),
    NEIGHBOURHOOD: msg_as("a place's point on the map", "neighbourhood"),
}


def day_count(days: int) -> Message:
    """Write a number of days."""
    return plural("{count} day", "{count} days", days)


def peak_in_words(peak: Peak) -> Message:
    """Say a place's usual hours, or why it has none."""
    if peak.stretches:
        return listed(map(_hours, peak.stretches))
    if peak.daypart:
        time = TIME_NAMES[peak.daypart]
        # Translators: {time} is "day" or "evening or night", as the stories tell it.
        return msg("{time}, by the stories", time=time) if peak.from_text else time
    if peak.held_back:
        return msg_as("a place's usual time", "held back, as its times are in doubt")
    if peak.filtered:
        return msg_as("a place's usual time", "not worked out under a filter on the time of day")
    if peak.days >= MIN_DAYS:
        return msg_as("a place's usual time", "no clear peak")
    return msg_as("a place's usual time", "too few known times")


def _hours(stretch: range) -> Message:
    end = stretch[-1] % 24 + 1
    return in_a_row([clock(60 * stretch.start), "24:00" if end == 24 else clock(60 * end)], "-")


def peak_and_silence(place: Ranked, *, short: bool = False) -> list[Message]:
    """Give, for a list of facts, the peak of a ranked place and its long silence, where it has them."""
    # Translators: {hours} is such as "18:00-21:00" or "evening or night".
    facts = [msg("peak {hours}", hours=peak_in_words(place["peak"]))] if place["peak"] else []
    if pd.notna(place["silent_since"]):
        facts.append(msg("no report since {month}", month=month_and_year(place["silent_since"], short=short)))
    return facts


def with_rank(rank: int, name: str) -> Message:
    """Put a rank before a name, where it cannot pass for part of a distance.

    >>> with_rank(2, "Amber Station"), with_rank(3, "4 km west of Pune")
    ('2. Amber Station', '3. About 4 km west of Pune')
    """
    # Translators: {way} is such as "4 km west of Pune".
    return in_a_row(
        [Message(lambda _: f"{rank}."), msg("About {way}", way=name) if re.match(_DISTANCE, name) else name], " "
    )


def usual_categories(place: Ranked, categories: Categories, filters: Filters, limit: int = 2) -> Message:
    """Name the commonest categories of a ranked place, but for one that the filters force.

    Of several that tie for the last place, none is named; if they tie for the first, all are.
    """
    counts = counts_at(place, categories.leading)
    names = filters.telling(counts)
    usual = [name for name in names[:limit] if counts[name] not in map(counts.get, names[limit : limit + 1])]
    return in_a_row(map(categories.in_words, usual or [name for name in names if counts[name] == counts[names[0]]]))


def claim_in_words(test: Any, categories: Categories, place: str, other: str = "") -> Message:
    """Say what a row of `Evidence.findings` claims of a place, against its city or one `other`, with no figures."""
    names = {"place": place, "other": other}
    if test.question == TREND:
        names["month"] = month_and_year(test.split)
        if other and test.verdict == ROSE:
            return msg("Reports at {place} rose from {month}, compared with {other}.", **names)
        if other:
            return msg("Reports at {place} fell from {month}, compared with {other}.", **names)
        if test.verdict == ROSE:
            return msg("Reports at {place} rose from {month}, compared with the rest of the city.", **names)
        return msg("Reports at {place} fell from {month}, compared with the rest of the city.", **names)
    if test.question == NIGHT:
        if other:
            return msg("Reports at {place} are more often from the evening or night than in {other}.", **names)
        return msg("Reports at {place} are more often from the evening or night than in the rest of the city.", **names)
    names["category"] = categories.in_words(test.question)
    if other:
        return msg("Reports at {place} are more often about {category} than in {other}.", **names)
    return msg("Reports at {place} are more often about {category} than in the rest of the city.", **names)


def figures_in_words(test: Any) -> Message:
    """Give the days and shares of a row of `Evidence.findings` as sentences."""
    part, days = round(test.count), round(test.days)
    if test.question == TREND:
        counted = plural(
            "{part} of its {count} day with reports came since {date}.",
            "{part} of its {count} days with reports came since {date}.",
            days,
            part=part,
            date=full_date(test.split),
        )
    elif test.question == NIGHT:
        counted = plural(
            "On about {part} of the {count} day with a known time of day.",
            "On about {part} of the {count} days with a known time of day.",
            days,
            part=part,
        )
    else:
        counted = plural(
            "On about {part} of the {count} day with a tagged or read report.",
            "On about {part} of the {count} days with a tagged or read report.",
            days,
            part=part,
        )
    shares = msg(
        "That is {percent}, against {expected} elsewhere.",
        percent=as_percent(test.share),
        expected=as_percent(test.expected),
    )
    return sentences(counted, shares, could_settle(test.low, test.high))


def period_in_words(first: pd.Timestamp, last: pd.Timestamp, *, short: bool = False) -> Message:
    """Give the months from a place's first trusted date to its last; blank if it has none.

    >>> period_in_words(pd.Timestamp("2022-02-01"), pd.Timestamp("2023-08-06"))
    'February 2022 to August 2023'
    """
    if pd.isna(first):
        return NOTHING
    start, end = (month_and_year(each, short=short) for each in (first, last))
    return start if start == end else msg("{first_month} to {last_month}", first_month=start, last_month=end)


def silence_in_words(since: pd.Timestamp) -> Message:
    """Say that a place has long had no report; blank if it has had one."""
    if pd.isna(since):
        return NOTHING
    return msg(
        "No report here is dated after {month}. That does not show that the place is safe.", month=month_and_year(since)
    )


def people_in_words(place: Ranked) -> Message:
    """Say so where a ranked place rests on fewer people or incidents than it has reports."""
    if place["unconfirmed"] > 1:
        return msg("{number} of its reports may be repeats of an incident.", number=place["unconfirmed"])
    if place["people"] == place["reports"]:
        return NOTHING
    return plural("Its reports are from {count} person.", "Its reports are from {count} people.", place["people"])


CAVEATS = {
    APPROXIMATE: msg("Most of these reports were placed by their name, so the point is approximate."),
    NEIGHBOURHOOD: msg("This point may stand for a whole neighbourhood, not for one street corner."),
}
_RANKING = msg(
    "Places are ranked by their days with reports, so one workshop cannot put a place first. "
    "If only one or two people reported a place, each counts as one day."
)
METHOD = {
    "spots": [_RANKING, msg("A place is the reports within about 300 m of a busy point.")],
    "names": [_RANKING, msg("A place is all the reports of one city that give the same name.")],
    "areas": [_RANKING, msg("An area counts every report inside it, even one that is also in another area.")],
}
NOTHING_TO_RANK = {
    "spots": msg("None of these reports has a point on the map, so there are no places to list."),
    "names": msg("None of these reports names a place, so there are no places to list."),
    "areas": msg("None of these reports lies inside your areas."),
}


def without_a_city(rows: pd.DataFrame, city: str) -> list[Message]:
    """Say what choosing one city among `rows` leaves out, though it may belong there."""
    cityless = int((rows[col.CITY] == "").sum())
    said = plural(
        "Not counted for {city}: {count} report with no city.",
        "Not counted for {city}: {count} reports with no city.",
        cityless,
        city=town_name(city),
    )
    return [said] if city and cityless else []


def headline(hotspots: Hotspots, area: str = "") -> Message:
    """Name the first three places and their hours, in a sentence or two. `area` names one that holds them all."""
    table, by_days = hotspots.table, hotspots.by_days
    if table.empty:
        return NOTHING_TO_RANK[hotspots.places.grouping]
    top = [place for place in first_places(table, 3).values() if place["weight"] >= LASTING]
    if not top:
        return sentences(
            msg("There are too few reports to name a hotspot."),
            msg("A place needs reports on three different days, by three or more people.")
            if by_days
            else msg("A place needs reports by three or more people."),
        )
    cities = set(hotspots.rows[col.CITY].unique()) - {""}
    several_cities = len({each[col.CITY] for each in top}) > 1
    where = area or (town_name(cities.pop()) if len(cities) == 1 else "")
    named = listed(_introduced(place, by_days=by_days, with_city=several_cities) for place in top)
    if len(table) == 1:
        lead = msg("The only place listed is {place}.", place=named)
    elif by_days and where:
        lead = msg("Reported on the most days in {city}: {places}.", city=where, places=named)
    elif by_days:
        lead = msg("Reported on the most days: {places}.", places=named)
    elif where:
        lead = msg("Reported most often in {city}: {places}.", city=where, places=named)
    else:
        lead = msg("Reported most often: {places}.", places=named)
    last = top[-1]["weight"]
    tied = int((table["weight"].iloc[len(top) :] == last).sum())
    # Translators: {amount} is such as "5 days" or "5 reports".
    ties = plural(
        "{count} more place has {amount} too.",
        "{count} more places have {amount} too.",
        tied,
        amount=day_count(last) if by_days else report_count(last),
    )
    return sentences(
        lead,
        ties if tied else "",
        msg("A place with no recent reports may still be unsafe.")
        if any(pd.notna(each["silent_since"]) for each in top)
        else "",
        msg("Peak hours are left out where the times are in doubt.")
        if any(each["peak"].held_back for each in top)
        else "",
    )


def _introduced(place: Ranked, *, by_days: bool, with_city: bool) -> Message:
    facts = [
        town_name(place[col.CITY]) if with_city else "",
        PRECISION_NAMES.get(place["precision"], ""),
        day_count(place["days"]) if by_days else report_count(place["reports"]),
        *peak_and_silence(place),
    ]
    return msg("{place} ({facts})", place=place["shown"], facts=in_a_row(facts))
