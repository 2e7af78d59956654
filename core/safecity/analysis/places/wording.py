"""What is found of places, in sentences."""

import re
from typing import Any

import pandas as pd

from safecity.analysis.discoveries import FELL, MORE, ROSE, TOO_FEW, UNCLEAR
from safecity.analysis.filters import Filters
from safecity.analysis.places.evidence import TREND
from safecity.analysis.places.hotspots import Hotspots, counts_at
from safecity.analysis.places.peaks import MIN_DAYS, Peak
from safecity.analysis.places.place import APPROXIMATE, NEIGHBOURHOOD
from safecity.phrases import could_settle, count, isolated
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
    """Name the commonest categories of a row of `Hotspots.table`, but for one that the filters force."""
    return ", ".join(map(categories.in_words, filters.telling(counts_at(place, categories.leading))[:limit]))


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
        days = f"On about {test.count:.0f} of the {test.days:.0f} days for which this is known"
    return (
        f"{days}. That is {test.share:.0%}, against {test.expected:.0%} elsewhere. {could_settle(test.low, test.high)}"
    )


LASTING_DAYS = 3
CAVEATS = {
    APPROXIMATE: "Most of these reports were placed by their name, so the point is approximate.",
    NEIGHBOURHOOD: "This point may stand for the whole neighbourhood of that name, not for one street corner.",
}
_RANKING = "The place with reports on the most days comes first, so many reports from one workshop cannot lead."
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
    top, within = hotspots.table.head(3), where and f" in {where}"
    unit = "days" if hotspots.by_days else "reports"
    top = top[top[unit] >= LASTING_DAYS]
    if top.empty:
        often = "on three or more different days" if hotspots.by_days else "three or more times"
        return f"No place{within} has been reported {often}, so there are too few reports to name a hotspot."
    named = []
    for place, city, precision, number, peak in top[["place", col.CITY, "precision", unit, "peak"]].to_numpy():
        facts = [
            city if top[col.CITY].nunique() > 1 else "",
            precision if precision in CAVEATS else "",
            f"{number:,} {unit}",
            f"peak {peak_in_words(peak)}" if peak else "",
        ]
        named.append(f"{isolated(place)} ({', '.join(filter(None, facts))})")
    most = "with reports on the most days" if hotspots.by_days else "with the most reports"
    hours = "" if any(peak or peak.filtered for peak in top["peak"]) else " The known times show no peak hours there."
    if any(peak.held_back for peak in top["peak"]):
        hours = " Peak hours that rest on doubted times are held back."
    if len(named) == 1:
        return f"The place{within} {most} is {named[0]}.{hours}"
    return f"The places{within} {most} are {', '.join(named[:-1])} and {named[-1]}.{hours}"
