"""Two models on the same stories: whether they really differ, and where."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import pandas as pd

from safecity.analysis.diagnostics.score_tables import INDEX, MEASURES, overall_measures, with_ranking
from safecity.analysis.diagnostics.study import FEWEST_STORIES, Study
from safecity.errors import SafeCityError
from safecity.models.evaluation.metrics import ALL_LABELS, Estimate, paired_difference, score_labels
from safecity.models.evaluation.ranking import AVERAGE_PRECISION, resampled_average_precision
from safecity.phrases import count, listed
from safecity.reports.categories import Categories

SIDES = ("first", "second")
FEWEST_DISAGREEMENTS = 10
"""Resampling four stories that all favour one model would call that certain; a coin does it one time in eight."""


@dataclass(frozen=True)
class Comparison:
    """Two models' scores on the same stories, and their difference."""

    titles: tuple[str, str]
    first: dict[str, Any]
    second: dict[str, Any]
    difference: dict[str, Any]
    """First minus second. All three are laid out as by `metrics.score_labels`, with `AVERAGE_PRECISION` added."""
    disagreements: dict[str, int]
    """Stories by category, and under "" those with a disagreement on any."""
    categories: Categories
    at_a_half: dict[str, Any] | None = None
    """The `difference` if both said yes from 50%; None where a threshold was given, or that changes no answer."""
    single_label: bool = False
    """Whether both give each story one label."""

    def estimates(self, measure: str, category: str = "") -> list[Estimate]:
        """Give the first, second and their difference, for a category or overall."""
        return [_estimate(each, measure, category) for each in (self.first, self.second, self.difference)]

    def winner(self, measure: str, category: str = "") -> int | None:
        """Give 0 or 1 for the better model, or None if chance could explain the difference."""
        _, low, high = self.estimates(measure, category)[2]
        few_differ = measure != AVERAGE_PRECISION and self.disagreements[category] < FEWEST_DISAGREEMENTS
        return None if few_differ or self.first["stories"] < FEWEST_STORIES or low <= 0 <= high else int(high < 0)

    def table(self) -> pd.DataFrame:
        """Give the `first`, `second` and `difference` with intervals, and the `better`, by label and measure."""
        measures = [("", name, key) for name, key in overall_measures(single_label=self.single_label).items()]
        measures += [(category, measure, measure) for category in self.first["forms"] for measure in MEASURES]
        rows = []
        for category, name, measure in measures:
            better = "" if (winner := self.winner(measure, category)) is None else SIDES[winner]
            rows.append([category or ALL_LABELS, name, *chain(*self.estimates(measure, category)), better])
        figures = [side + end for side in (*SIDES, "difference") for end in ("", "_low", "_high")]
        return pd.DataFrame(rows, columns=[*INDEX, *figures, "better"]).set_index(INDEX)

    def verdict(self, category: str = "") -> str:
        """Say which ranks the stories better, and how much of a lead in F1 remains at equal thresholds."""
        f1, name = ("f1", "F1") if category else ("macro_f1", "macro-F1")
        ranker, answerer = self.winner(AVERAGE_PRECISION, category), self.winner(f1, category)
        ranking, answers = (
            "{:.1%} against {:.1%}".format(
                *(each.value for each in self.estimates(measure, category)[:2][:: -1 if by else 1])
            )
            for measure, by in ((AVERAGE_PRECISION, ranker), (f1, answerer))
        )
        about = category and f", for {self.categories.in_words(category)}"
        scope = f"On the same {count(self.first['stories'])}{about}"
        reads = (
            "neither model ranks the stories clearly" if ranker is None else f"{self.titles[ranker]} ranks the stories"
        )
        finding = f"{scope}, {reads} better: average precision {ranking}."
        if answerer is None:
            return f"{finding} The gap in {name}, {answers}, could be chance."
        finding += f" {self.titles[answerer]} has a clearly higher {name}, {answers}."
        if self.at_a_half is None:
            return finding
        own, equal = (
            (-100 if answerer else 100) * _estimate(each, f1, category).value
            for each in (self.difference, self.at_a_half)
        )
        lead = f"is {equal:.1f}" if round(equal, 1) > 0 else "is gone"
        return f"{finding} If both say yes from 50%, that lead of {own:.1f} points {lead}."


def _estimate(scores: dict[str, Any], measure: str, category: str) -> Estimate:
    found: Estimate = (scores["forms"][category] if category else scores)[measure]
    return found


def shared_categories(first: Study, *others: Study) -> list[str]:
    """List the categories that all of some studies score."""
    return [category for category in first.categories if all(category in each.categories for each in others)]


def shared_truth(studies: Sequence[Study], categories: list[str]) -> pd.DataFrame:
    """Give the tags that count for all of some studies. Raises `SafeCityError` if there are none."""
    if not categories:
        raise SafeCityError(f"{listed([each.answers.title for each in studies])} have no scored label in common.")
    truth = studies[0].truth.reindex(columns=categories)
    for other in studies[1:]:
        truth = truth.where(other.truth.reindex_like(truth).notna())
    truth = truth.dropna(how="all").dropna(axis="columns", how="all")
    if truth.empty:
        raise SafeCityError(
            "No tagged story counts for all of these models; choose other models, reports or categories."
        )
    return truth


def compare(first: Study, second: Study, categories: list[str], threshold: float | None = None) -> Comparison:
    """Compare two studies by a paired bootstrap. Raises `SafeCityError` if no story counts for both.

    Only tags that count for both are scored, so a story that either was trained on is left out for both.

    With a `threshold`, both say yes from it; otherwise each from its own.
    """
    truth = shared_truth([first, second], categories)
    tags, categories = truth.to_numpy(), list(truth.columns)
    chances = [study.answers.chances_for(truth) for study in (first, second)]
    one, other = (
        study.answers.said_yes.loc[truth.index, categories].to_numpy() if threshold is None else own >= threshold
        for study, own in zip((first, second), chances, strict=True)
    )
    ranks, other_ranks = (resampled_average_precision(tags, own) for own in chances)
    differ, halves = truth.notna() & (one != other), [own >= 0.5 for own in chances]
    has_thresholds = threshold is None and not (first.answers.single_label and second.answers.single_label)
    half_differs = has_thresholds and ((one != halves[0]) | (other != halves[1]))[truth.notna()].any()
    return Comparison(
        (first.answers.title, second.answers.title),
        with_ranking(score_labels(tags, one, categories), ranks),
        with_ranking(score_labels(tags, other, categories), other_ranks),
        with_ranking(paired_difference(tags, one, other, categories), ranks - other_ranks),
        {category: int(differ[category].sum()) for category in categories}
        | {"": int(differ.any(axis="columns").sum())},
        first.view.declared,
        paired_difference(tags, halves[0], halves[1], categories) if half_differs else None,
        threshold is None and first.answers.single_label and second.answers.single_label,
    )


def disagreements(first: Study, second: Study, category: str) -> pd.DataFrame:
    """Give the cases that the second study answers otherwise, furthest apart first, with its `other_probability`."""
    cases, others = first.cases(category).align(second.cases(category), join="inner", axis="index")
    cases = cases.assign(other_probability=others["probability"], trained=cases["trained"] | others["trained"])
    cases = cases[cases["said_yes"] != others["said_yes"]]
    gaps = (cases["probability"] - cases["other_probability"]).abs()
    return cases.loc[gaps.sort_values(ascending=False, kind="stable").index]
