"""Testing each place against the rest of its city, since nobody counts its passers-by.

Every figure counts a place and day once.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import scipy  # its parts are slow to import, and do so only when first used
from numpy.typing import NDArray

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
from safecity.analysis.places.visits import Visits, firsts, pairs
from safecity.analysis.view import has
from safecity.intervals import wilson
from safecity.reports import columns as col
from safecity.reports.circumstances import NIGHT
from safecity.reports.sources import MODEL, TEXT

MIN_DAYS = 8
TREND = "trend"
_FIGURES = ["count", "days", "expected", "other_days", "p"]
_Tests = dict[str, NDArray[Any]]
"""Columns of `Evidence.tests`."""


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

    @cached_property
    def findings(self) -> pd.DataFrame:
        """The tests that stand after false discoveries are controlled, surest first."""
        return self.tests[self.tests["verdict"].isin([MORE, ROSE, FELL])].sort_values("p", kind="stable")

    def verdicts(self, question: str, places: "pd.Index[Any]") -> "pd.Series[str]":
        """Give each place's verdict on one question."""
        asked = self.tests["question"] == question
        return self.tests["verdict"][asked].set_axis(self.tests["place"][asked]).reindex(places, fill_value=TOO_FEW)


def weigh_evidence(
    rows: pd.DataFrame, places: "pd.Series[Any]", categories: Collection[str], split: pd.Timestamp | None = None
) -> Evidence:
    """Test each place's categories, night reports and trend. Rows that `places` does not label are not used.

    The trend's later period starts at `split`, or else at the day that halves each city's reporting.
    """
    return _judged(_tests(rows, places, categories, split))


def weigh_in_turn(
    rows: pd.DataFrame, groupings: "Iterable[pd.Series[int]]", categories: Collection[str], split: pd.Timestamp | None
) -> Evidence:
    """Weigh several groupings of the same reports as one set of tests. Negative labels only fill the city."""
    tests = pd.concat([_tests(rows, places, categories, split) for places in groupings])
    return _judged(tests[tests["place"] >= 0].reset_index(drop=True))


def _tests(
    rows: pd.DataFrame, places: "pd.Series[Any]", categories: Collection[str], split: pd.Timestamp | None
) -> pd.DataFrame:
    visits = Visits(rows, places)
    cities = visits.cities()
    untimed = visits.says(col.DAYPART, "") | visits.column(col.DOUBTED_TIME)
    # People mention the night more than the day, and a model labels unlike a person: like is compared with like.
    asked = [(np.where(untimed, np.nan, visits.says(col.DAYPART, NIGHT)), visits.says(col.by(col.DAYPART), TEXT))]
    asked += [(visits.numbers(col.has(name)), visits.says(col.by(name), MODEL)) for name in categories]
    dates = visits.column(col.DATE)
    dated = firsts(pairs(visits.place, dates))
    dated = dated[pd.notna(dates[dated])]
    parts = [_shares(visits, cities, answers, is_read) for answers, is_read in asked]
    parts.append(_trends(visits.place[dated], cities[visits.place[dated]], dates[dated], split))

    tests = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    questions = pd.Index([NIGHT, *categories, TREND]).repeat([len(part["place"]) for part in parts])
    splits = np.full(len(questions), np.datetime64("NaT"), dates.dtype)
    splits[questions == TREND] = parts[-1]["split"]
    return pd.DataFrame(tests | {"place": visits.labels[tests["place"]], "question": questions, "split": splits})


def _judged(tests: pd.DataFrame) -> Evidence:
    count, days, expected, other_days, p = (tests[name].to_numpy(float, copy=True) for name in _FIGURES)
    trend = (tests["question"] == TREND).to_numpy()
    enough = ~trend & (np.minimum(days, other_days) >= MIN_DAYS)
    # Rounding errors must not decide which way half a day goes.
    counts = [each[enough].round(9) for each in (count, days, expected * other_days, other_days)]
    p[enough] = chance_of_more(*counts)
    of_shares = more_by_chance(*counts)
    of_trends = np.count_nonzero(trend & ~np.isnan(p))
    found = discoveries(p, BUDGET.places, lambda limits: of_shares(limits) + of_trends * limits)
    verdicts = np.select([np.isnan(p), ~found, ~trend, count / days > expected], [TOO_FEW, UNCLEAR, MORE, ROSE], FELL)
    low, high = wilson(np.minimum(count, days), days)
    return Evidence(tests.assign(p=p, share=count / days, low=low, high=high, verdict=verdicts))


def _shares(visits: Visits, cities: NDArray[np.intp], answers: NDArray[Any], is_read: NDArray[np.bool_]) -> _Tests:
    """Set each place's answers to one question against its city's. Those that were read from stories stand apart."""
    weights = visits.weights(~np.isnan(answers))
    count, days, expected, uncertainty = np.zeros((4, len(cities)))
    for alike in (weights * is_read, weights * ~is_read):
        own_days, own_count = visits.total(alike), visits.total(alike * (answers == 1))
        other_days = np.bincount(cities, own_days)[cities] - own_days
        other_count = np.bincount(cities, own_count)[cities] - own_count
        count += own_count
        days += own_days
        expected += np.where(other_days < 0.5, own_count, own_days * other_count / other_days.clip(0.5))
        uncertainty += own_days**2 / other_days.clip(0.5)
    places = np.flatnonzero(days)
    whole_days = days[places].round()
    return {
        "count": count[places],
        "days": whole_days,
        "expected": (expected[places] / whole_days).clip(0, 1),
        # As many days as would make the expected share as sure, if they were all alike.
        "other_days": whole_days**2 / uncertainty[places],
        "p": np.full(len(places), np.nan),
        "place": places,
    }


def chance_of_change(dates: "pd.Series[pd.Timestamp]", is_here: "pd.Series[bool]", split: pd.Timestamp) -> float:
    """Give the p-value of a change in one place's share of some visits, from a day on; NaN if they are too few."""
    tests = _trends(np.asarray(is_here, np.intp), np.zeros(len(dates), int), dates.to_numpy(), split)
    return float(next(iter(tests["p"][tests["place"] == 1]), np.nan))


@np.errstate(divide="ignore", invalid="ignore")
def _trends(place: NDArray[np.intp], city: NDArray[np.intp], date: NDArray[Any], split: pd.Timestamp | None) -> _Tests:
    """Test whether each place's share of its city's visits changed. A wide place may have one day several times."""
    middles = pd.Series(date).groupby(city).transform("median").dt.ceil("D").to_numpy(date.dtype)
    splits = np.full_like(date, split.to_datetime64()) if split else middles
    later = date >= splits
    places, first = np.unique(place, return_index=True)

    def at_place(weights: NDArray[Any] | None = None) -> NDArray[Any]:
        return np.bincount(place, weights)[places]

    def in_its_city(weights: NDArray[Any] | None = None) -> NDArray[Any]:
        return np.bincount(city, weights)[city[first]]

    days, count = at_place(), at_place(later)
    other_days, other_count = in_its_city() - days, in_its_city(later) - count

    # A campaign brings many places on one day, so the test must also hold when whole days change period together.
    own_that_day, all_that_day = (np.bincount(each)[each] for each in (pairs(place, date), pairs(city, date)))
    city_days = in_its_city(1 / all_that_day).round()
    later_days = in_its_city(later / all_that_day).round()
    part = days / (days + other_days)
    spread = at_place(own_that_day) - 2 * part * at_place(all_that_day) + part**2 * in_its_city(all_that_day)
    variance = spread * later_days * (city_days - later_days) / (city_days * (city_days - 1))
    by_whole_days = scipy.special.ndtr(-np.abs(count - part * (count + other_count)) / np.sqrt(variance.clip(1e-9)))

    testable = (np.minimum(days, other_days) >= MIN_DAYS) & (later_days > 0) & (later_days < city_days)
    since, total, others_since, rest = (each[testable] for each in (count, days, other_count, other_days))
    rise, fall = chance_of_more([since, total - since], total, [others_since, rest - others_since], rest)
    p = np.full(len(places), np.nan)
    p[testable] = np.minimum(2 * np.maximum(np.minimum(rise, fall), by_whole_days[testable]), 1)
    figures = count, days, other_count / other_days, other_days, p
    return dict(zip(_FIGURES, figures, strict=True), place=places, split=splits[first])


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
