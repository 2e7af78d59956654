"""What is found of places, in sentences."""

import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from safecity.analysis.discoveries import FELL, MORE, ROSE, TOO_FEW, UNCLEAR
from safecity.analysis.filters import Filters
from safecity.analysis.places.evidence import TREND
from safecity.analysis.places.hotspots import LASTING, Hotspots, counts_at
from safecity.analysis.places.peaks import MIN_DAYS, Peak
from safecity.analysis.places.place import APPROXIMATE, NEIGHBOURHOOD
from safecity.phrases import could_settle, count, isolated, listed
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.circumstances import NIGHT
from safecity.reports.display_names import TIME_NAMES

_DISTANCE = r"[\d.]+ km "
_THE_CITY = "the rest of the city"
VERDICT_NAMES = {
    MORE: "more",
    ROSE: "rose",
    FELL: "fell",
    UNCLEAR: "no clear difference",
    TOO_FEW: "too few reports to tell",
}


def peak_in_words(peak: Peak) -> str:
    """Say a place's usual hours, or why it has none."""
    if peak.stretches:
        return " and ".join(f"{each.start:02}:00-{each[-1] % 24 + 1:02}:00" for each in peak.stretches)
    if peak.daypart:
        return f"{TIME_NAMES[peak.daypart]}{', by the stories' if peak.from_text else ''}"
    if peak.held_back:
        return "held back, as its times are in doubt"
    if peak.filtered:
        return "not worked out under a filter on the time of day"
    return "no clear peak" if peak.days >= MIN_DAYS else "too few known times"


def with_rank(rank: int, name: str) -> str:
    """Put a rank before a name, where it cannot pass for part of a distance.

    >>> with_rank(2, "Amber Station"), with_rank(3, "4 km west of Pune")
    ('2. Amber Station', '3. About 4 km west of Pune')
    """
    return f"{rank}. {'About ' * bool(re.match(_DISTANCE, name))}{name}"


def usual_categories(place: "pd.Series[Any]", categories: Categories, filters: Filters, limit: int = 2) -> str:
    """Name the commonest categories of a row of `Hotspots.table`, but for one that the filters force.

    Of several that tie for the last place, none is named; if they tie for the first, all are.
    """
    counts = counts_at(place, categories.leading)
    names = filters.telling(counts)
    usual = [name for name in names[:limit] if counts[name] not in map(counts.get, names[limit : limit + 1])]
    return ", ".join(map(categories.in_words, usual or [name for name in names if counts[name] == counts[names[0]]]))


def claim_in_words(test: Any, categories: Categories, place: str = "", against: str = _THE_CITY) -> str:
    """Say what a row of `Evidence.findings` claims, with no count or share."""
    reports = f"Reports at {place}" if place else "Reports here"
    if test.question == TREND:
        return f"{reports} {VERDICT_NAMES[test.verdict]} from {test.split:%B %Y}, compared with {against}."
    what = "from the evening or night" if test.question == NIGHT else f"about {categories.in_words(test.question)}"
    return f"{reports} are more often {what} than in {against}."


def figures_in_words(test: Any) -> str:
    """Give the days and shares of a row of `Evidence.findings` as a sentence."""
    if test.question == TREND:
        days = f"{test.count:.0f} of its {test.days:.0f} days with reports came since {test.split:%d %B %Y}"
    else:
        base = "with a known time of day" if test.question == NIGHT else "with a tagged or read report"
        days = f"On about {test.count:.0f} of the {test.days:.0f} days {base}"
    return (
        f"{days}. That is {test.share:.0%}, against {test.expected:.0%} elsewhere. {could_settle(test.low, test.high)}"
    )


def period_in_words(first: pd.Timestamp, last: pd.Timestamp, month: str = "%B %Y") -> str:
    """Give the months from a place's first trusted date to its last; blank if it has none.

    >>> period_in_words(pd.Timestamp("2022-02-01"), pd.Timestamp("2023-08-06"))
    'February 2022 to August 2023'
    """
    return "" if pd.isna(first) else " to ".join(dict.fromkeys(f"{each:{month}}" for each in (first, last)))


def silence_in_words(since: pd.Timestamp) -> str:
    """Say that a place has long had no report; blank if it has had one."""
    if pd.isna(since):
        return ""
    return f"No report here is dated after {since:%B %Y}. That does not show that the place is safe."


def people_in_words(place: "pd.Series[Any] | Mapping[Any, Any]") -> str:
    """Say so where a row of `Hotspots.table` rests on fewer people or incidents than it has reports."""
    if place["unconfirmed"] > 1:
        return f"{place['unconfirmed']:,} of its reports may be repeats of an incident."
    if place["people"] == place["reports"]:
        return ""
    return f"Its reports are from {count(place['people'], 'person', 'people')}."


CAVEATS = {
    APPROXIMATE: "Most of these reports were placed by their name, so the point is approximate.",
    NEIGHBOURHOOD: "This point may stand for the whole neighbourhood of that name, not for one street corner.",
}
_RANKING = (
    "The place with reports on the most days comes first, so many reports from one workshop cannot lead. "
    "A place known from only one or two people counts one day for each."
)
METHOD = {
    "spots": [
        _RANKING,
        "A place is the reports within about 300 m of a busy point. Hexagons cut across places, so counts differ.",
        "Its name is yours, else one that reporters share, else a public landmark's, else its way from a known place.",
    ],
    "names": [_RANKING, "A place is all the reports of one city that give the same name."],
    "areas": [_RANKING, "An area counts every report inside it, even one of another city or in another area too."],
}
NOTHING_TO_RANK = {
    "spots": "None of these reports has a point on the map, so there are no places to list.",
    "names": "None of these reports names a place, so there are no places to list.",
    "areas": "None of these reports lies inside your areas.",
}


def without_a_city(rows: pd.DataFrame, city: str) -> list[str]:
    """Say what choosing one city among `rows` leaves out, though it may belong there."""
    cityless = int((rows[col.CITY] == "").sum())
    return [f"Not counted for {city}: {count(cityless)} with no city."] if city and cityless else []


def headline(hotspots: Hotspots, rows: pd.DataFrame, area: str = "") -> str:
    """Name the first three places and their hours, in a sentence or two. `area` names one that holds all the `rows`."""
    cities = set(rows[col.CITY].unique()) - {""}
    where = area or (cities.pop() if len(cities) == 1 else "")
    table, within = hotspots.table, where and f" in {where}"
    top = table[table["weight"] >= LASTING].head(3)
    if top.empty:
        often = "on three or more different days" if hotspots.by_days else "three or more times"
        people = " by three or more people" * bool((table["days" if hotspots.by_days else "reports"] >= LASTING).any())
        return f"No place{within} has been reported {often}{people}, so there are too few reports to name a hotspot."
    several_cities, unit = top[col.CITY].nunique() > 1, "days" if hotspots.by_days else "reports"
    named = [_introduced(place, unit, with_city=several_cities) for place in top.to_dict("records")]
    most = "with reports on the most days" if hotspots.by_days else "with the most reports"
    if len(table) == 1:
        lead = f"The only place{within} that is listed is {named[0]}."
    elif len(named) == 1:
        lead = f"The place{within} {most} is {named[0]}."
    else:
        lead = f"The places{within} {most} are {listed(named)}."
    tied = int((table["weight"].iloc[len(top) :] == top["weight"].iloc[-1]).sum())
    ties = f"{count(tied, 'more place has', 'more places have')} {top['weight'].iloc[-1]:,} {unit} too." if tied else ""
    silence = "Silence does not show that a place is safe." if top["silent_since"].notna().any() else ""
    return " ".join(filter(None, (lead, ties, silence, _without_hours(top["peak"]))))


def _introduced(place: Mapping[Any, Any], unit: str, *, with_city: bool) -> str:
    facts = [
        place[col.CITY] if with_city else "",
        place["precision"] if place["precision"] in CAVEATS else "",
        f"{place[unit]:,} {unit}",
        f"peak {peak_in_words(place['peak'])}" if place["peak"] else "",
        "" if pd.isna(place["silent_since"]) else f"no report since {place['silent_since']:%B %Y}",
    ]
    return f"{isolated(place['place'])} ({', '.join(filter(None, facts))})"


def _without_hours(peaks: pd.Series) -> str:
    if any(peak.held_back for peak in peaks):
        return "Peak hours that rest on doubted times are held back."
    return "" if any(peak or peak.filtered for peak in peaks) else "The known times show no peak hours there."
