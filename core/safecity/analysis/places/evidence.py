"""Testing each place against the rest of its city, since nobody counts its passers-by.

Every figure counts a place and day once.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtr

from safecity.analysis.days import day_weights
from safecity.analysis.discoveries import (
    BUDGET,
    FELL,
    MORE,
    ROSE,
    TOO_FEW,
    UNCLEAR,
    chance_of_more,
    discoveries,
    more_by_chance,
)
from safecity.analysis.view import has
from safecity.intervals import wilson
from safecity.reports import columns as col
from safecity.reports.circumstances import NIGHT
from safecity.reports.sources import MODEL
from safecity.reports.tallies import commonest, look_up

MIN_DAYS = 8
TREND = "trend"
_FIGURES = ["count", "days", "expected", "other_days", "p"]


@dataclass(frozen=True, eq=False)
class Evidence:
    """Every test of every place against its city."""

    tests: pd.DataFrame
    """A row for each `place` and `question` (a category, `NIGHT` or `TREND`) that any report there can answer.

    `days`: different days on which the answer is known. `count`: those that say yes, where a day of mixed answers
    counts in part; for the trend, those from `split` on. `share`, `low`, `high`: their ratio and its 95% interval.
    `expected`: the share that the city's `other_days` predict. `p`: missing where there are too few to test.
    `verdict`: one of the verdicts in `discoveries`.
    """

    @property
    def findings(self) -> pd.DataFrame:
        """The tests that stand after false discoveries are controlled, surest first."""
        return self.tests[self.tests["verdict"].isin([MORE, ROSE, FELL])].sort_values("p", kind="stable")

    def verdicts(self, question: str, places: "pd.Index[Any]") -> "pd.Series[str]":
        """Give each place's verdict on one question."""
        asked = self.tests[self.tests["question"] == question]
        return asked.set_index("place")["verdict"].reindex(places, fill_value=TOO_FEW)


def weigh_evidence(
    rows: pd.DataFrame, places: "pd.Series[Any]", categories: Collection[str], split: pd.Timestamp | None = None
) -> Evidence:
    """Test each place's categories, night reports and trend. Rows that `places` does not label are not used.

    The trend's later period starts at `split`, or else at the day that halves each city's reporting.
    """
    return _judged(_tests(rows, places, categories, split))


def weigh_in_turn(
    rows: pd.DataFrame, groupings: "Sequence[pd.Series[int]]", categories: Collection[str], split: pd.Timestamp | None
) -> Evidence:
    """Weigh several groupings of the same reports as one set of tests. Negative labels only fill the city."""
    tests = pd.concat([_tests(rows, places, categories, split) for places in groupings], ignore_index=True)
    return _judged(tests[tests["place"] >= 0].reset_index(drop=True))


def _tests(
    rows: pd.DataFrame, places: "pd.Series[Any]", categories: Collection[str], split: pd.Timestamp | None
) -> pd.DataFrame:
    table = rows[[col.CITY, col.DATE, col.DAY]].assign(place=places.reindex(col.positions(rows))).dropna(subset="place")
    table["place"], labels = pd.factorize(table["place"])
    table[col.CITY] = city_of_place(table)
    answered_by = col.by.each([col.DAYPART, *categories])
    rows = rows.loc[table.index, [col.DAYPART, col.DOUBTED_TIME, *col.has.each(categories), *answered_by]]

    # People mention the night more than the day, and a model labels unlike a person: like is compared with like.
    night = (rows[col.DAYPART] == NIGHT).astype("boolean").mask((rows[col.DAYPART] == "") | rows[col.DOUBTED_TIME])
    asked = {NIGHT: (night, rows[col.by(col.DAYPART)].factorize()[0])}
    asked |= {name: (rows[col.has(name)], np.asarray(rows[col.by(name)] == MODEL, int)) for name in categories}
    days = table[[col.CITY, "place"]].assign(**{col.DAY: table[col.DAY].factorize()[0]})
    answers = days.take(np.tile(np.arange(len(days)), len(asked))).assign(
        question=np.repeat(np.arange(len(asked)), len(days)),
        answer=np.concatenate([answer.to_numpy(float, na_value=np.nan) for answer, _ in asked.values()]),
        source=np.concatenate([source for _, source in asked.values()]),
    )
    shares = _shares(answers.dropna(subset="answer", ignore_index=True)).reset_index()
    shares["question"] = pd.Index(list(asked)).take(shares["question"].to_numpy(int))
    changes = trends(table.dropna(subset=col.DATE).drop_duplicates(["place", col.DATE]), split).reset_index()

    tests = pd.concat([shares, changes.assign(question=TREND)], ignore_index=True)
    tests["place"] = labels.take(tests["place"].to_numpy(int))
    return tests


def _judged(tests: pd.DataFrame) -> Evidence:
    tests["share"] = tests["count"] / tests["days"]
    tests["low"], tests["high"] = wilson(tests["count"].clip(upper=tests["days"]), tests["days"])
    trend, tested = tests["question"] == TREND, tests["p"].notna()
    of_shares, of_trends = more_by_chance(*_counts(tests[tested & ~trend])), (tested & trend).sum()
    found = discoveries(tests["p"], BUDGET.places, lambda limits: of_shares(limits) + of_trends * limits)
    tests["verdict"] = np.select(
        [tests["p"].isna(), ~found, ~trend, tests["share"] > tests["expected"]], [TOO_FEW, UNCLEAR, MORE, ROSE], FELL
    )
    return Evidence(tests)


def city_of_place(table: pd.DataFrame) -> "pd.Series[int]":
    """Number each row by its place's commonest city, whatever a few of its reports say."""
    numbered = table.assign(city=table[col.CITY].factorize()[0])
    return look_up(table["place"], commonest(numbered, "place", col.CITY)[col.CITY])


def _shares(known: pd.DataFrame) -> pd.DataFrame:
    """Work out the figures of `Evidence.tests` by question and place, all questions at once for speed."""
    weights = day_weights(known, "question", "place")
    known = known.assign(days=weights, count=weights * known["answer"])
    own = known.groupby(["question", col.CITY, "source", "place"])[["days", "count"]].sum()
    others = own.groupby(["question", col.CITY, "source"]).transform("sum") - own
    alone = others["days"] < 0.5
    own["expected"] = (own["days"] * others["count"] / others["days"]).mask(alone, own["count"])
    own["doubt"] = own["days"] ** 2 / others["days"].clip(lower=0.5)
    places = own.groupby(["question", "place"]).sum()
    places["days"] = places["days"].round()
    places["expected"] = (places["expected"] / places["days"]).clip(0, 1)
    places["other_days"] = places["days"] ** 2 / places["doubt"]

    enough = places[(places[["days", "other_days"]] >= MIN_DAYS).all(axis="columns")]
    return places.assign(p=pd.Series(chance_of_more(*_counts(enough)), enough.index))[_FIGURES]


def _counts(tests: pd.DataFrame) -> "tuple[pd.Series[float], ...]":
    return tests["count"], tests["days"], tests["expected"] * tests["other_days"], tests["other_days"]


def trends(visits: pd.DataFrame, split: pd.Timestamp | None) -> pd.DataFrame:
    """Test whether each place's share of its city changed, giving the figures of `Evidence.tests` by place.

    `visits` has the `place`, `city` and `date` of each day that counts. A wide place may have one day several times.
    """
    visits = visits.assign(own=visits.groupby(["place", col.DATE])["place"].transform("size"))
    visits["split"] = split or visits.groupby(col.CITY)[col.DATE].transform("median").dt.ceil("D")
    visits["later"] = visits[col.DATE] >= visits["split"]
    visits["busy"] = visits.groupby([col.CITY, col.DATE])["place"].transform("size")
    by_place = visits.assign(days=1, count=visits["later"]).groupby("place")
    places = by_place[["days", "count", "busy", "own"]].sum().join(by_place[[col.CITY, "split"]].first())
    days = visits.drop_duplicates([col.CITY, col.DATE])
    busy, later = days["busy"], days["later"]
    sums = pd.DataFrame({"days": 1, "later": later, "visits": busy, "later_visits": busy * later, "squares": busy**2})
    city = sums.groupby(days[col.CITY]).sum().loc[places[col.CITY]].set_axis(places.index)
    places["other_days"] = city["visits"] - places["days"]
    places["expected"] = (city["later_visits"] - places["count"]) / places["other_days"]

    # A campaign brings many places on one day, so the test must also hold when whole days change period together.
    part = places["days"] / city["visits"]
    spread = places["own"] - 2 * part * places["busy"] + part**2 * city["squares"]
    variance = spread * city["later"] * (city["days"] - city["later"]) / (city["days"] * (city["days"] - 1))
    surplus = (places["count"] - part * city["later_visits"]).abs()
    both_periods = (city["later"] > 0) & (city["later"] < city["days"])
    testable = (places[["days", "other_days"]] >= MIN_DAYS).all(axis="columns") & both_periods

    count, total, expected, others = (places.loc[testable, name] for name in _FIGURES[:4])
    rise = chance_of_more(count, total, expected * others, others)
    fall = chance_of_more(total - count, total, (1 - expected) * others, others)
    whole_days = ndtr(-surplus[testable] / np.sqrt(variance[testable].clip(lower=1e-9)))
    chances = np.minimum(2 * np.maximum(np.minimum(rise, fall), whole_days), 1)
    return places.assign(p=pd.Series(chances, count.index))[[*_FIGURES, "split"]]


def compare_places(rows: pd.DataFrame, places: "pd.Series[Any]", categories: Collection[str]) -> Evidence:
    """Test two places against each other, whatever their cities. `places` labels the reports of those two alone.

    Reports that lie in both speak for neither.
    """
    return weigh_evidence(rows.assign(city=""), places[~places.index.duplicated(keep=False)], categories)


def reports_behind(test: Any, at_place: pd.DataFrame) -> pd.DataFrame:
    """Select, of a place's reports, those that a finding is about."""
    if test.question == TREND:
        return at_place[at_place[col.DATE].notna()]
    return at_place[at_place[col.DAYPART] == NIGHT if test.question == NIGHT else has(at_place, test.question)]
