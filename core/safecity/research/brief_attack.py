"""How well a reader of several briefs can guess what one woman reported.

He knows that she added one report between two briefs, that one of its facts is one of two equally likely values, and
all its other facts. He learns, from other invented cases with their answers, how to weigh every figure, order and word
that the briefs have on those two values, and is scored on cases that he has not seen.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.analysis.filters import Filters
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.view import View, build_view
from safecity.intervals import wilson
from safecity.models.base import Model, Prediction, Settings
from safecity.models.scoring import score
from safecity.phrases import markdown_table
from safecity.progress import Progress, silent
from safecity.reports import columns as col
from safecity.reports.clock import BANDS
from safecity.reports.dataset import Dataset
from safecity.reports.table import new_table
from safecity.sharing.contents import CIRCUMSTANCES, COMPARISONS, Contents
from safecity.sharing.disclosure import Disclosure, disclose_from
from safecity.sharing.private.held_back import Clearance
from safecity.sharing.private.pool import Pool
from safecity.sharing.summary import CATEGORY, MINIMUM, TIME, Place, Summary

PLACE = "place"
_PLACES = tuple(f"{name} Square" for name in ("Amber", "Birch", "Cedar", "Delta", "Elm", "Fern", "Gull", "Heron"))
_CATEGORIES = ("groping", "ogling", "commenting", "stalking", "catcalling")
_HOURS = {"morning": range(6, 12), "afternoon": range(12, 17), "evening": range(17, 21), "night": range(21, 24)}
_CONTENTS = Contents(
    without_parts=(CIRCUMSTANCES, COMPARISONS), approved=frozenset(_PLACES), public_sources=frozenset({Clearance().key})
)
_CHAIN = 20
_MONTHS = 12
_FOLDS = 5
AS_PRINTED = "brief"
WITH_WORKBOOK = "brief and workbook"
EXACT = "exact counts"


class SaysNothing(Model):
    """A model with no labels, so that a brief rests on the tags and on the user's word that no report is of a home."""

    def __init__(self) -> None:
        super().__init__(Settings("", "No model", [], {}, languages=None), "")

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> Prediction:
        return Prediction(np.empty((len(texts), 0)))


class Score(NamedTuple):
    """How often he guessed right."""

    right: int
    cases: int

    def __str__(self) -> str:
        low, high = wilson(self.right, self.cases)
        return f"{self.right / self.cases:.0%} ({low:.0%} to {high:.0%})"


@dataclass(frozen=True, eq=False)
class InventedTown:
    """Invented reports from which files are drawn. A report has one category, which helps the attack most."""

    size: int
    tick_boxes: bool = False
    """Whether a report is a place and a category alone, of two each, with no story, date or point."""
    seed: int = 0

    @cached_property
    def facts(self) -> pd.DataFrame:
        """Each report's place, category and band of the clock."""
        random = np.random.default_rng(self.seed)
        limit = 2 if self.tick_boxes else None
        values = {PLACE: _PLACES[:limit], CATEGORY: _CATEGORIES[:limit]} | ({} if limit else {TIME: tuple(BANDS)})
        shares = {fact: np.linspace(1 if limit else 3, 1, len(own)) for fact, own in values.items()}
        return pd.DataFrame(
            {
                fact: random.permutation(np.repeat(values[fact], np.ceil(self.size * own / own.sum()).astype(int)))[
                    : self.size
                ]
                for fact, own in shares.items()
            }
        )

    @cached_property
    def view(self) -> View:
        """All of its reports."""
        random = np.random.default_rng(self.seed + 1)
        facts = self.facts
        columns: dict[str, Any] = {col.ID: facts.index.astype(str), col.TEXT: "", col.PLACE: facts[PLACE]}
        columns |= {
            col.TAGS: facts[CATEGORY],
            **{col.tag(name): facts[CATEGORY] == name for name in set(facts[CATEGORY])},
        }
        if not self.tick_boxes:
            at = facts[PLACE].map(_PLACES.index)
            columns |= {
                col.TEXT: [f"Invented story {random.integers(10**12)}." for _ in facts.index],
                col.DATE: pd.Timestamp("2023-01-01") + pd.to_timedelta(random.integers(730, size=self.size), "D"),
                col.TIME: [60 * random.choice(_HOURS[band]) + random.integers(1, 60) for band in facts[TIME]],
                col.LATITUDE: 16.5 + 0.0137 * (at % 3) + random.normal(0, 1e-4, self.size),
                col.LONGITUDE: 53.4 + 0.0137 * (at // 3) + random.normal(0, 1e-4, self.size),
            }
        reports = new_table(pd.DataFrame(columns))
        return build_view(Dataset("Invented", "upload", reports), score(reports[col.TEXT], SaysNothing()))

    @cached_property
    def _atlas(self) -> Atlas:
        return Atlas(self.view.counted)

    def brief(self, reports: NDArray[np.intp]) -> Disclosure:
        """Make the brief on a file of some of its reports, by the product's own code."""
        table = self.view.table.assign(**{col.COUNTED: np.isin(np.arange(self.size), reports)})
        view = replace(self.view, table=table)
        return disclose_from(Pool(view, MINIMUM, self._atlas, _CONTENTS, (), pd.DataFrame()), Filters())


def seen(disclosure: Disclosure, fact: str, value: str, known: "pd.Series[str]", source: str) -> list[float]:
    """List all that a brief says about one value of a fact. `known` has her report's other facts."""
    summary = disclosure.summary
    if fact == PLACE:
        return _of_a_place(disclosure, value, known, source)
    counted = next((each for each in disclosure.counted if each.figure.trait[:2] == (fact, value)), None)
    figure = counted and counted.figure
    table = [each.trait.value for each in summary.table(fact)]
    count = 0 if not counted else disclosure.tally.size(counted.members) if source == EXACT else counted.figure.reports
    at_hers = [_usual(place, fact, value) for place in summary.listed if place.name == known[PLACE]]
    findings = [each for each in summary.findings if figure and each.figure == figure]
    return [
        *(count, bool(figure), bool(figure and figure.is_most), table.index(value) if figure else len(table)),
        *(sum(at_hers), sum(_usual(place, fact, value) for place in summary.listed), len(findings)),
        *_in_the_workbook(summary, figure, known, source),
    ]


def _of_a_place(disclosure: Disclosure, name: str, known: "pd.Series[Any]", source: str) -> list[float]:
    summary = disclosure.summary
    rank, place = next(
        ((at, each) for at, each in enumerate(summary.places) if each.name == name), (len(_PLACES), None)
    )
    if not place:
        return [0, 0, rank, *[0] * 7, *_in_the_workbook(summary, None, known, source)]
    count = disclosure.tally.size(disclosure.sites[rank].members) if source == EXACT else place.reports
    usual = [_usual(place, fact, known.get(fact, "")) for fact in (CATEGORY, TIME)]
    findings = sum(each.place == place.key for each in summary.findings)
    in_period = bool(place.years and place.years[0] <= known.get("year", 0) <= place.years[1])
    elsewhere = (summary.elsewhere or 0) * (rank >= summary.listed_places)
    return [
        *(count, 1, rank, *usual, findings, in_period, place.is_quiet, place.days_at_least, elsewhere),
        *_in_the_workbook(summary, place, known, source),
    ]


def _usual(place: Place, fact: str, value: str) -> int:
    """0, 1 or 2, as a place's line says nothing of a value, "often" or "mostly"."""
    usual = place.category if fact == CATEGORY else place.time
    if usual and usual.hours and value:
        hours = {hour % 24 for hour in range(usual.hours[0], usual.hours[0] + (usual.hours[1] - usual.hours[0]) % 24)}
        return (1 + usual.is_most) * (len(hours.intersection(_HOURS[value])) > 1)
    return (1 + usual.is_most) * (usual.trait.value == value) if usual else 0


def _in_the_workbook(summary: Summary, about: object, known: "pd.Series[Any]", source: str) -> list[float]:
    rows = [
        dict(years)
        for each, years in summary.by_year
        if about and getattr(each, "key", each) == getattr(about, "key", about)
    ]
    return [rows[0].get(known.get("year", 0), 0) if rows and source == WITH_WORKBOOK else 0]


def _case(
    town: InventedTown, briefs: list[Disclosure], report: int, fact: str, values: tuple[str, str], source: str
) -> Any:
    """Set the later half of some briefs against the earlier, for the first value and then for the second."""
    known = pd.concat([town.facts.iloc[report], pd.Series({"year": town.view.table[col.DATE].iloc[report].year})])
    said = np.array([[seen(each, fact, value, known, source) for each in briefs] for value in values], float)
    before, after = np.split(said, 2, axis=1)
    changes = np.hstack([after.mean(axis=1) - before.mean(axis=1), after[:, 0] - before[:, -1]])
    return changes[0] - changes[1]


def _score(cases: list[NDArray[np.float64]]) -> Score:
    """Each case has her value first, so he is trained on it both ways round. A dead heat is a coin's toss."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import KFold

    changes = np.array(cases)
    changes /= np.maximum(changes.std(axis=0), 1e-9)
    right = 0.0
    for learnt, tried in KFold(_FOLDS).split(changes):
        both_ways = np.vstack([changes[learnt], -changes[learnt]])
        answers = np.repeat([1, 0], len(learnt))
        leaning = (
            LogisticRegression(C=0.1, fit_intercept=False).fit(both_ways, answers).decision_function(changes[tried])
        )
        right += float((np.sign(leaning.round(9)) + 1).sum() / 2)
    return Score(round(right), len(cases))


def _scores(
    town: InventedTown, series: Iterator[tuple[list[Disclosure], int, dict[str, str]]]
) -> dict[tuple[str, str], Score]:
    """`series` yields some briefs, her report, and for each fact the other value that it might have had."""
    cases: dict[tuple[str, str], list[NDArray[np.float64]]] = {}
    for briefs, report, others in series:
        for fact, other in others.items():
            for source in (AS_PRINTED, WITH_WORKBOOK, EXACT):
                case = _case(town, briefs, report, fact, (town.facts[fact][report], other), source)
                cases.setdefault((fact, source), []).append(case)
    return {key: _score(own) for key, own in cases.items()}


def _others(town: InventedTown, report: int, random: np.random.Generator) -> dict[str, str]:
    """Take each fact's other value from another report, so that neither is the likelier. Equal values make no case."""
    if town.tick_boxes:
        return {fact: next(iter(set(town.facts[fact]) - {town.facts[fact][report]})) for fact in (PLACE, CATEGORY)}
    other = town.facts.iloc[random.integers(town.size)]
    return {str(fact): value for fact, value in other.items() if value != town.facts[fact][report]}


def two_briefs(
    town: InventedTown, reports: int, pairs: int, progress: Progress = silent
) -> dict[tuple[str, str], Score]:
    """Attack pairs of briefs on about so many reports, which differ by hers. Gives a score by fact and source."""
    random = np.random.default_rng(reports)

    def series() -> Iterator[tuple[list[Disclosure], int, dict[str, str]]]:
        for done in range(0, pairs, _CHAIN):
            order = random.permutation(town.size)
            sizes = range(reports - _CHAIN // 2, reports + _CHAIN // 2 + 1)
            for size, briefs in zip(sizes, pairwise(town.brief(order[:size]) for size in sizes), strict=False):
                yield list(briefs), order[size], _others(town, order[size], random)
            progress(done / pairs)

    return _scores(town, series())


def monthly_briefs(
    town: InventedTown, years: int, *, is_still: bool, progress: Progress = silent
) -> dict[tuple[str, str], Score]:
    """Attack years of twelve briefs, with 30 more reports each month and hers in the seventh.

    If `is_still`, hers is all year the only new report at either of the two places.
    """
    random = np.random.default_rng(years)

    def series() -> Iterator[tuple[list[Disclosure], int, dict[str, str]]]:
        for done in range(years):
            order = random.permutation(town.size)
            start, new = order[:120], order[120:]
            rivals = dict(random.permutation(_PLACES[:6]).reshape(-1, 2)) if is_still else {}
            places = town.facts[PLACE].to_numpy()[new]
            hers = np.array([new[places == name][0] for name in rivals], np.intp)
            months = np.array_split(new[~np.isin(places, [*rivals, *rivals.values()])][: 30 * _MONTHS], _MONTHS)
            months[_MONTHS // 2] = np.concatenate([months[_MONTHS // 2], hers])
            briefs = [town.brief(np.concatenate([start, *months[: month + 1]])) for month in range(_MONTHS)]
            for report in hers if is_still else months[_MONTHS // 2]:
                yield (
                    briefs,
                    report,
                    {PLACE: rivals[town.facts[PLACE][report]]} if is_still else _others(town, report, random),
                )
            progress(done / years)

    return _scores(town, series())


def table(results: dict[str, dict[tuple[str, str], Score]]) -> str:
    """Lay out how often he guesses right, with 95% intervals."""
    sources = AS_PRINTED, WITH_WORKBOOK, EXACT
    rows = [
        [name, fact, f"{scores[fact, EXACT].cases:,}", *(str(scores[fact, source]) for source in sources)]
        for name, scores in results.items()
        for fact in (PLACE, CATEGORY, TIME)
        if (fact, EXACT) in scores
    ]
    return markdown_table(["he has", "her", "cases", *sources], rows)
