"""One model's answers set against the tags. Only a correction or a source's tag counts as the truth."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from safecity.analysis.diagnostics.answers import Answers
from safecity.analysis.diagnostics.seen_stories import SeenStories
from safecity.analysis.view import View
from safecity.models.evaluation.label_tags import tags_for
from safecity.models.evaluation.metrics import point_scores, score_labels
from safecity.reports import columns as col
from safecity.reports.categories import PAPER_FORMS
from safecity.reports.sources import YOU

TRUE_POSITIVE = "true positive"
FALSE_NEGATIVE = "false negative"
FALSE_POSITIVE = "false positive"
TRUE_NEGATIVE = "true negative"
OUTCOMES = (TRUE_POSITIVE, FALSE_NEGATIVE, FALSE_POSITIVE, TRUE_NEGATIVE)
"""The confusion matrix, read by rows."""
MODEL_WRONG = "model wrong"
TAG_WRONG = "tag wrong"
UNCLEAR = "unclear"
MARKS = (MODEL_WRONG, TAG_WRONG, UNCLEAR)
"""Stored in workspaces and exported, like the outcomes, so their spelling is fixed."""
FEWEST_STORIES = 30
"""Under this many, a bootstrap interval is too narrow to be believed."""


def splits_of(reports: pd.DataFrame) -> list[str]:
    """List the splits that can be studied, the usual one first: test if there is one, else "" for every report."""
    present = set(reports[col.SPLIT].unique())
    return [split for split in ("test", "", "dev", "train") if not split or split in present]


@dataclass(frozen=True, eq=False)
class Study:
    """One model's answers, the tags that they are scored against, and which reports count."""

    view: View
    answers: Answers
    training: SeenStories
    split: str = ""
    """One of the dataset's splits, or "" for every report. Copies count, as they do in `safecity evaluate`."""
    with_trained: bool = False

    @cached_property
    def all_tags(self) -> pd.DataFrame:
        """Every report's tags for every category, as this model's labels mean them: 1, 0, or NaN where nobody said."""
        tags = self._as_meant(col.tag)
        if self.answers.single_label:
            # A corrected yes replaces the source's label. A corrected no with no yes leaves the label unknown.
            own = [label for label in self.answers.labels if label in tags]
            relabelled = self.corrections.eq(1).any(axis="columns")
            tags.loc[relabelled, own] = self.corrections.loc[relabelled, own].fillna(0)
            tags.loc[self.corrections.notna().any(axis="columns") & ~tags.eq(1).any(axis="columns"), own] = np.nan
        return tags

    @cached_property
    def given_tags(self) -> pd.DataFrame:
        """Every report's tags for the model's labels, as the source gave them."""
        return self._as_meant(col.source_tag).reindex(columns=self.answers.labels)

    @cached_property
    def corrections(self) -> pd.DataFrame:
        """The user's corrections for the model's labels: 1, 0 or NaN."""
        return self._by_category(col.correction, self.answers.labels)

    def _by_category(self, family: col.Family, names: Iterable[str]) -> pd.DataFrame:
        return self.view.table.reindex(columns=family.each(names)).set_axis(list(names), axis="columns").astype(float)

    def _as_meant(self, family: col.Family) -> pd.DataFrame:
        tags = self._by_category(family, self.view.declared)
        return tags_for(tags, self.view.tagging.tags, self.answers.labels, single_label=self.answers.single_label)

    @cached_property
    def tags(self) -> pd.DataFrame:
        """Every report's tags for the model's labels."""
        return self.all_tags.reindex(columns=self.answers.labels)

    @cached_property
    def truth(self) -> pd.DataFrame:
        """The tags that are scored: a row for each report that counts, with NaN where there is no tag or no answer."""
        kept = self._in_scope & (self.with_trained | ~self.training.trained)
        return self.tags.where(self.answers.probabilities.notna())[kept].dropna(how="all")

    @cached_property
    def categories(self) -> list[str]:
        """The labels that any scored report has a tag for."""
        return [category for category in self.answers.labels if self.truth[category].notna().any()]

    @cached_property
    def _in_scope(self) -> "pd.Series[bool]":
        return self.view.table[col.SPLIT].eq(self.split) | (self.split == "")

    def left_out(self, category: str) -> dict[str, int]:
        """Count how many reports are not scored for a category, each under its first reason."""
        reasons = {
            "untagged": self.tags[category].isna(),
            "unanswered": self.answers.probabilities[category].isna(),
            "trained": self.training.trained & (not self.with_trained),
        }
        first = np.select(list(reasons.values()), list(reasons), "")[self._in_scope]
        return {reason: int((first == reason).sum()) for reason in reasons}

    @cached_property
    def scores(self) -> dict[str, dict[str, Any]]:
        """Each scored label's figures, as `metrics.score_labels` gives them."""
        truth = self.truth[self.categories]
        return dict(score_labels(truth.to_numpy(), self.answers.yes_for(truth), self.categories)["forms"])

    @cached_property
    def weakest(self) -> str:
        """The label with the lowest F1. Those that any story has go first, and of those the paper's three."""
        truth = self.truth[self.categories]
        f1 = point_scores(truth.to_numpy(), self.answers.yes_for(truth))["f1"]
        return self.categories[np.lexsort([f1, ~truth.columns.isin(PAPER_FORMS), ~truth.eq(1).any()])[0]]

    def cases(self, category: str, *, everywhere: bool = False) -> pd.DataFrame:
        """Give the scored reports by position, the model's most confident answer first; or every tagged report.

        For the category "", each report has one case: its most confident error if any, a miss before a false alarm.
        """
        if not category:
            cases = pd.concat(map(self.cases, self.categories))
            cases = cases.iloc[np.lexsort([-(cases["probability"] - 0.5).abs(), ~cases["tag"], ~cases["wrong"]])]
            return cases[~cases.index.duplicated()]
        rows = (self.tags if everywhere else self.truth)[category].dropna().index
        table = self.view.table.reindex(columns=[col.ID, col.TEXT, col.SPLIT, col.by(category)]).loc[rows]
        tag = self.tags[category][rows] == 1
        chance = self.answers.probabilities[category][rows]
        said_yes = self.answers.said_yes[category][rows]
        answered = chance.notna()
        cases = table[[col.ID, col.TEXT, col.SPLIT]].assign(
            category=category,
            tag=tag,
            corrected=table[col.by(category)] == YOU,
            probability=chance,
            said_yes=said_yes,
            outcome=np.where(answered, np.array(OUTCOMES)[2 * ~tag + ~said_yes], ""),
            wrong=answered & (tag != said_yes),
            trained=self.training.trained[rows],
        )
        return cases.loc[chance.where(said_yes, 1 - chance).sort_values(ascending=False, kind="stable").index]


def with_marks(cases: pd.DataFrame, marks: Mapping[str, Mapping[str, str]]) -> pd.DataFrame:
    """Add to each case the user's `mark`, from `Edits.marks`. A mark changes no figure."""
    pairs = zip(cases[col.ID].tolist(), cases["category"].tolist(), strict=True)
    return cases.assign(mark=[marks.get(report, {}).get(category, "") for report, category in pairs])
