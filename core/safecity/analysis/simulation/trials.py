"""One run of each check, through the same steps as the pages."""

import numpy as np
import pandas as pd

from safecity.analysis import circumstances
from safecity.analysis.discoveries import ROSE
from safecity.analysis.evidence import TREND, weigh_evidence
from safecity.analysis.hotspots import rank_hotspots
from safecity.analysis.patterns import find_patterns
from safecity.analysis.places import find_spots
from safecity.analysis.simulation.city import RARE_PATTERN_REPORTS, Planted, place_name
from safecity.analysis.traits import find_traits
from safecity.analysis.view import View
from safecity.reports.circumstances import NIGHT

ANY_FINDING = "Any finding at all"


class Trials:
    def __init__(self, view: View) -> None:
        self.rows, self.forms = view.counted, view.forms
        self.places, self.traits = find_spots(self.rows), find_traits(self.rows)

    def found(self) -> dict[str, bool]:
        """In a city from `invent_city`, whether each planted thing is found."""
        hotspots = rank_hotspots(self.rows, self.places, self.forms)
        names = self.places.table["place"]
        tests = hotspots.evidence.findings
        tests = tests[(tests["question"] != TREND) | (tests["verdict"] == ROSE)]
        claims = set(zip(names[tests["place"]], tests["question"], strict=True))
        patterns = find_patterns(self.rows, self.places.labels, self.traits, self.forms)
        groups = {(names[each.place], each.trait, each.form) for each in patterns if each.stands_out}
        common = (place_name(Planted.COMMON_PATTERN), "a group of young people")
        rare = (place_name(Planted.RARE_PATTERN), "someone on a red two-wheeler", "indecent_exposure")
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
        """With whole days shuffled, so that nothing is there to find, whether each analysis claims anything."""
        labels = _days_change_places(self.rows, self.places.labels, random)
        redated = _days_change_dates(self.rows, random).assign(daypart="")
        compared = circumstances.compare_forms(_days_change_forms(self.rows, self.forms, random), self.forms)
        claims = {
            "Places: forms, night or trend": len(weigh_evidence(self.rows, labels, self.forms).findings) > 0,
            "Trends, with a day's places kept together": len(weigh_evidence(redated, self.places.labels, []).findings)
            > 0,
            "Recurring patterns": any(
                each.stands_out for each in find_patterns(self.rows, labels, self.traits, self.forms)
            ),
            "Circumstances": len(circumstances.findings(compared)) > 0,
        }
        return claims | {ANY_FINDING: any(claims.values())}


def _days_change_places(rows: pd.DataFrame, labels: "pd.Series[int]", random: np.random.Generator) -> "pd.Series[int]":
    """All of one place's reports of one day go together to a place in the same city. Each place gets as many days."""
    table = rows.loc[labels.index, ["city", "day"]].assign(place=labels)
    return _shuffled(table, ["place", "day"], "place", random)


def _days_change_dates(rows: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    """All of a city's reports of one day move together to another of its days."""
    dated = rows.loc[rows["date"].notna(), ["city", "date"]]
    return rows.assign(date=_shuffled(dated, ["date"], "date", random))


def _shuffled(table: pd.DataFrame, unit: list[str], column: str, random: np.random.Generator) -> pd.Series:
    numbers = table.groupby(["city", *unit], dropna=False, sort=False).ngroup()
    units = table[~numbers.duplicated()]
    dealt = units[column].iloc[_exchange(units["city"].factorize()[0], random)]
    return dealt.iloc[numbers.to_numpy()].set_axis(table.index)


def _days_change_forms(rows: pd.DataFrame, forms: list[str], random: np.random.Generator) -> pd.DataFrame:
    """Days at a place exchange their reports' forms with days that have as many reports."""
    _, occasions, sizes = np.unique(circumstances.occasions_of(rows), return_inverse=True, return_counts=True)
    takers = np.argsort(occasions, kind="stable")
    givers = np.argsort(_exchange(sizes, random)[occasions], kind="stable")
    taken = rows[forms].iloc[givers].set_axis(rows.index[takers])
    return rows.assign(**{form: taken[form] for form in forms})


def _exchange(groups: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """A random order of positions in which each keeps to its own group."""
    order = np.empty(len(groups), int)
    order[np.argsort(groups, kind="stable")] = np.lexsort((random.random(len(groups)), groups))
    return order
