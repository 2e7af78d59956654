"""What the reports can say of a place. Nobody counts passers-by, so a place is only set against the rest of its city.

Every figure counts a place and day once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import norm

from safecity.analysis.days import day_weights
from safecity.analysis.discoveries import FELL, MORE, ROSE, TOO_FEW, UNCLEAR, chance_of_more, discoveries
from safecity.analysis.intervals import wilson
from safecity.analysis.view import MODEL, has
from safecity.reports.circumstances import NIGHT
from safecity.reports.forms import form_in_words
from safecity.reports.quality.tallies import commonest, look_up

MIN_DAYS = 8
TREND = "trend"
_FIGURES = ["count", "days", "expected", "other_days", "p"]


@dataclass(frozen=True, eq=False)
class Evidence:
    tests: pd.DataFrame
    """A row for each `place` and `question` (a form, `NIGHT` or `TREND`) that any report there can answer.

    `days`: separate days on which the answer is known. `count`: those that say yes, where a day of mixed answers
    counts in part; for the trend, those from `split` on. `share`, `low`, `high`: their ratio and its 95% interval.
    `expected`: the share that the city's `other_days` predict. `p`: missing where there are too few to test.
    `verdict`: one of the words in `discoveries`.
    """

    @property
    def findings(self) -> pd.DataFrame:
        """The tests that stand after false discoveries are controlled, surest first."""
        return self.tests[self.tests["verdict"].isin([MORE, ROSE, FELL])].sort_values("p", kind="stable")

    def verdicts(self, question: str, places: "pd.Index[Any]") -> "pd.Series[str]":
        asked = self.tests[self.tests["question"] == question]
        return asked.set_index("place")["verdict"].reindex(places, fill_value=TOO_FEW)


def weigh_evidence(
    rows: pd.DataFrame, places: "pd.Series[Any]", forms: Sequence[str], split: pd.Timestamp | None = None
) -> Evidence:
    """`places` labels each row's place; rows that it leaves out are not used.

    The trend's later period starts at `split`, or else at the day that halves each city's reporting.
    """
    table = rows[["city", "date", "day"]].assign(place=places).dropna(subset="place")
    table["place"], labels = pd.factorize(table["place"])
    table["city"] = city_of_place(table)
    rows = rows.loc[table.index, ["daypart", "by_daypart", *forms, *(f"by_{form}" for form in forms)]]

    # People mention the night more than the day, and a model labels unlike a person: like is compared with like.
    night = (rows["daypart"] == NIGHT).astype("boolean").mask(rows["daypart"] == "")
    asked = {NIGHT: _shares(table.assign(answer=night, source=rows["by_daypart"].factorize()[0]))}
    for form in forms:
        asked[form] = _shares(table.assign(answer=rows[form], source=rows[f"by_{form}"] == MODEL))
    asked[TREND] = _trends(table, split)

    tests = pd.concat(asked, names=["question", "place"]).reset_index()
    tests["place"] = labels.take(tests["place"].to_numpy(int))
    tests["share"] = tests["count"] / tests["days"]
    tests["low"], tests["high"] = wilson(tests["count"].clip(upper=tests["days"]), tests["days"])
    found, trend = discoveries(tests["p"]), tests["question"] == TREND
    tests["verdict"] = np.select(
        [tests["p"].isna(), ~found, ~trend, tests["share"] > tests["expected"]], [TOO_FEW, UNCLEAR, MORE, ROSE], FELL
    )
    return Evidence(tests)


def city_of_place(table: pd.DataFrame) -> "pd.Series[int]":
    """A place lies in one city, whatever a few of its reports say."""
    numbered = table.assign(city=table["city"].factorize()[0])
    return look_up(table["place"], commonest(numbered, "place", "city")["city"])


def _shares(table: pd.DataFrame) -> pd.DataFrame:
    known = table.dropna(subset="answer")
    weights = day_weights(known, "place")
    known = known.assign(days=weights, count=weights * known["answer"].astype(float))
    own = known.groupby(["city", "source", "place"])[["days", "count"]].sum()
    others = own.groupby(["city", "source"]).transform("sum") - own
    alone = others["days"] < 0.5
    own["expected"] = (own["days"] * others["count"] / others["days"]).mask(alone, own["count"])
    own["doubt"] = own["days"] ** 2 / others["days"].clip(lower=0.5)
    places = own.groupby("place").sum()
    places["days"] = places["days"].round()
    places["expected"] = (places["expected"] / places["days"]).clip(0, 1)
    places["other_days"] = places["days"] ** 2 / places["doubt"]

    enough = places[(places[["days", "other_days"]] >= MIN_DAYS).all(axis="columns")]
    chances = chance_of_more(
        enough["count"], enough["days"], enough["expected"] * enough["other_days"], enough["other_days"]
    )
    return places.assign(p=pd.Series(chances, enough.index))[_FIGURES]


def _trends(table: pd.DataFrame, split: pd.Timestamp | None) -> pd.DataFrame:
    visits = table.dropna(subset="date").drop_duplicates(["place", "date"])
    visits["split"] = split or visits.groupby("city")["date"].transform("median").dt.ceil("D")
    visits["later"] = visits["date"] >= visits["split"]
    visits["busy"] = visits.groupby(["city", "date"])["place"].transform("size")
    places = visits.groupby("place").agg(
        city=("city", "first"), split=("split", "first"), days=("later", "size"), count=("later", "sum"),
        busy=("busy", "sum"),
    )  # fmt: skip
    days = visits.drop_duplicates(["city", "date"])
    cities = days.assign(later_visits=days["busy"] * days["later"], squares=days["busy"] ** 2).groupby("city")
    city = cities.agg(
        days=("later", "size"), later=("later", "sum"), visits=("busy", "sum"), later_visits=("later_visits", "sum"),
        squares=("squares", "sum"),
    ).loc[places["city"]].set_axis(places.index)  # fmt: skip
    places["other_days"] = city["visits"] - places["days"]
    places["expected"] = (city["later_visits"] - places["count"]) / places["other_days"]

    # A campaign brings many places on one day, so the test must also hold when whole days change period together.
    part = places["days"] / city["visits"]
    spread = places["days"] - 2 * part * places["busy"] + part**2 * city["squares"]
    variance = spread * city["later"] * (city["days"] - city["later"]) / (city["days"] * (city["days"] - 1))
    surplus = (places["count"] - part * city["later_visits"]).abs()
    both_periods = (city["later"] > 0) & (city["later"] < city["days"])
    testable = (places[["days", "other_days"]] >= MIN_DAYS).all(axis="columns") & both_periods

    count, total, expected, others = (places.loc[testable, name] for name in _FIGURES[:4])
    rise = chance_of_more(count, total, expected * others, others)
    fall = chance_of_more(total - count, total, (1 - expected) * others, others)
    whole_days = norm.sf(surplus[testable] / np.sqrt(variance[testable].clip(lower=1e-9)))
    chances = np.minimum(2 * np.maximum(np.minimum(rise, fall), whole_days), 1)
    return places.assign(p=pd.Series(chances, count.index))[[*_FIGURES, "split"]]


def compare_places(rows: pd.DataFrame, places: "pd.Series[Any]", forms: Sequence[str]) -> Evidence:
    """Two places against each other, whatever their cities. `places` labels the reports of those two alone."""
    return weigh_evidence(rows.assign(city=""), places, forms)


def reports_behind(test: Any, at_place: pd.DataFrame) -> pd.DataFrame:
    """Of a place's reports, those that a finding is about."""
    if test.question == TREND:
        return at_place[at_place["date"].notna()]
    return at_place[at_place["daypart"] == NIGHT if test.question == NIGHT else has(at_place, test.question)]


def finding_in_words(test: Any, place: str = "", against: str = "the rest of the city", *, figures: bool = True) -> str:
    """A row of `Evidence.findings` in words. Without `figures` it holds no count or share."""
    where = f"at {place}" if place else "here"
    if test.question == TREND:
        claim = f"Reports {where} {test.verdict} from {test.split:%B %Y}, compared with {against}."
    else:
        what = "from the evening or night" if test.question == NIGHT else f"about {form_in_words(test.question)}"
        claim = f"Reports {where} are more often {what} than in {against}."
    return f"{claim} {figures_in_words(test)}" if figures else claim


def figures_in_words(test: Any) -> str:
    if test.question == TREND:
        days = f"{test.count:.0f} of its {test.days:.0f} days with reports came since {test.split:%d %B %Y}"
    else:
        days = f"On about {test.count:.0f} of the {test.days:.0f} days for which this is known"
    return (
        f"{days}: {test.share:.0%} (likely {test.low:.0%} to {test.high:.0%}), against {test.expected:.0%} elsewhere."
    )
