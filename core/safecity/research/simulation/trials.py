"""One run of each analysis on invented or shuffled reports, through the same steps as the pages."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from safecity.analysis.discoveries import FELL, ROSE
from safecity.analysis.follow_up.outcomes import follow_up
from safecity.analysis.follow_up.promises import Promise
from safecity.analysis.follow_up.sides import place_sides
from safecity.analysis.patterns import contrasts
from safecity.analysis.patterns.descriptions import find_descriptions
from safecity.analysis.patterns.recurring import find_patterns
from safecity.analysis.places.evidence import TREND, weigh_evidence
from safecity.analysis.places.grouping import find_spots
from safecity.analysis.places.hotspots import rank_hotspots
from safecity.analysis.view import View
from safecity.reports import columns as col
from safecity.reports.circumstances import NIGHT
from safecity.research.simulation.city import RARE_PATTERN_REPORTS, Planted, place_name

ANY_FINDING = "Any finding at all"
_PROMISES = 3


class Trials:
    """The analyses, run on one set of reports."""

    def __init__(self, view: View) -> None:
        self.rows, self.categories = view.counted, view.categories
        self.places, self.descriptions = find_spots(self.rows), find_descriptions(self.rows)

    def found(self) -> dict[str, bool]:
        """Tell whether each planted thing is found, in a city from `invent_city`."""
        hotspots = rank_hotspots(self.rows, self.places, self.categories)
        names = self.places.table["place"]
        tests = hotspots.evidence.findings
        tests = tests[(tests["question"] != TREND) | (tests["verdict"] == ROSE)]
        claims = set(zip(names[tests["place"]], tests["question"], strict=True))
        patterns = find_patterns(self.rows, self.places.labels, self.descriptions, self.categories)
        groups = {(names[each.place], each.description, each.category) for each in patterns if each.stands_out}
        common = (place_name(Planted.COMMON_PATTERN), "a group of young people")
        rare = (place_name(Planted.RARE_PATTERN), "someone on a two-wheeler (colour: red)", "indecent_exposure")
        return {
            "Twice the usual share of reports: ranked first": hotspots.table["place"].iloc[0]
            == place_name(Planted.REPORTS),
            "Twice the usual share of groping": (place_name(Planted.GROPING), "groping") in claims,
            "Twice the usual share at night": (place_name(Planted.NIGHT), NIGHT) in claims,
            "Twice as many reports in the second year": (place_name(Planted.RISE), TREND) in claims,
            "Pattern: twice the usual share of young groups": any(group[:2] == common for group in groups),
            f"Pattern: {RARE_PATTERN_REPORTS} reports of one rare description": rare in groups,
        }

    def claimed(self, random: np.random.Generator) -> dict[str, bool]:
        """Tell whether each analysis claims anything once whole days are shuffled, so that nothing is there to find."""
        labels = _days_change_places(self.rows, self.places.labels, random)
        redated = _days_change_dates(self.rows, random).assign(daypart="")
        compared = contrasts.compare_categories(
            _days_change_categories(self.rows, self.categories, random), self.categories
        )
        claims = {
            "Places: categories, night or trend": len(weigh_evidence(self.rows, labels, self.categories).findings) > 0,
            "Trends, with a day's places kept together": len(weigh_evidence(redated, self.places.labels, []).findings)
            > 0,
            "Recurring patterns": any(
                each.stands_out for each in find_patterns(self.rows, labels, self.descriptions, self.categories)
            ),
            "Circumstances": len(contrasts.findings(compared)) > 0,
            "Follow-up of the three busiest places": self._follow_up_claims(redated),
        }
        return claims | {ANY_FINDING: any(claims.values())}

    def _follow_up_claims(self, rows: pd.DataFrame) -> bool:
        """Tell whether the follow-up claims a change at any busy place, given a promise dated at the median day."""
        since = rows[col.DATE].median().date()
        promises = {}
        for label in self.places.table.index[:_PROMISES]:
            sides = place_sides(label, rows, self.places)
            promises[str(label)] = Promise("", "", sides.where, since), sides
        return any(each.verdict in (ROSE, FELL) for each in follow_up(rows, promises, []).values())


def _days_change_places(rows: pd.DataFrame, labels: "pd.Series[int]", random: np.random.Generator) -> "pd.Series[int]":
    """All of one place's reports of one day go together to a place in the same city. Each place gets as many days."""
    table = rows.loc[labels.index, [col.CITY, col.DAY]].assign(place=labels)
    return _shuffled(table, ["place", col.DAY], "place", random)


def _days_change_dates(rows: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    """All of a city's reports of one day move together to another of its days."""
    dated = rows.loc[rows[col.DATE].notna(), [col.CITY, col.DATE]]
    return rows.assign(date=_shuffled(dated, [col.DATE], col.DATE, random))


def _shuffled(table: pd.DataFrame, unit: list[str], column: str, random: np.random.Generator) -> pd.Series:
    numbers = table.groupby([col.CITY, *unit], dropna=False, sort=False).ngroup()
    units = table[~numbers.duplicated()]
    dealt = units[column].iloc[_exchange(units[col.CITY].factorize()[0], random)]
    return dealt.iloc[numbers.to_numpy()].set_axis(table.index)


def _days_change_categories(
    rows: pd.DataFrame, categories: Collection[str], random: np.random.Generator
) -> pd.DataFrame:
    """Days at a place exchange their reports' categories with days that have as many reports."""
    _, occasions, sizes = np.unique(contrasts.occasions_of(rows), return_inverse=True, return_counts=True)
    takers = np.argsort(occasions, kind="stable")
    givers = np.argsort(_exchange(sizes, random)[occasions], kind="stable")
    taken = rows[col.has.each(categories)].iloc[givers].set_axis(rows.index[takers])
    return rows.assign(**{name: taken[name] for name in col.has.each(categories)})


def _exchange(groups: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """A random order of positions in which each keeps to its own group."""
    order = np.empty(len(groups), int)
    order[np.argsort(groups, kind="stable")] = np.lexsort((random.random(len(groups)), groups))
    return order
