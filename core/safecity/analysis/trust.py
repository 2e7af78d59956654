"""How far a model agrees with people in each language of a dataset, and so where its answers may count."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from safecity.languages import ENGLISH
from safecity.models.base import Settings
from safecity.models.training.new_model import split_reports
from safecity.reports import columns as col
from safecity.reports.table import text_keys

ENOUGH_STORIES, ENOUGH_TAGS = 30, 10
_LEAST_KAPPA, _MARGIN = 0.4, 0.5
"""Moderate agreement, and more by the margin over the root of the stories checked, so that a lucky few do not pass."""


@dataclass(frozen=True)
class Agreement:
    """A model's answers in one language, set against the tags and corrections of the same stories."""

    language: str
    reports: int
    """Those that it read in this language."""
    checked: int = 0
    """The different stories among them that have a person's answer, and that it did not learn from."""
    tagged: int = 0
    predicted: int = 0
    both: int = 0
    """How often a person said yes to a category, how often the model did, and how often they both did."""
    kappa: float = 0.0
    """Cohen's kappa over all categories: 0 is what each category's shares would give by chance, and 1 is perfect."""

    @property
    def is_measured(self) -> bool:
        """Whether enough stories are checked to say anything."""
        return self.checked >= ENOUGH_STORIES and self.tagged >= ENOUGH_TAGS

    @property
    def is_good(self) -> bool:
        """Whether the model is shown to agree well enough."""
        return self.is_measured and self.kappa >= _LEAST_KAPPA + _MARGIN / self.checked**0.5

    @property
    def needs_checks(self) -> bool:
        """Whether it is not yet measured, and has the reports to be."""
        return not self.is_measured and self.reports >= ENOUGH_STORIES

    @property
    def counts(self) -> bool:
        """Whether its answers count. English alone has been measured on real stories beforehand."""
        return self.language == ENGLISH or self.is_good


def _unlearnt(reports: pd.DataFrame, settings: Settings) -> "pd.Series[bool]":
    """Tell which reports a model's answers can be judged on. It would agree with any that it had learnt by heart."""
    if settings.trained_on == "corpus":
        return reports[col.SPLIT] != "train"
    if not settings.trained_on or settings.details.get("cross_validated"):
        return pd.Series(True, reports.index)
    learnt = split_reports(reports[[col.TEXT, col.SPLIT]])["train"]
    return pd.Series(~reports.index.isin(learnt.index), reports.index)


def agreements(
    reports: pd.DataFrame, languages: "pd.Series[str]", predictions: pd.DataFrame, settings: Settings | None
) -> dict[str, Agreement]:
    """Compare a model's `predictions`, a column a category, with the reports' tags; commonest language first."""
    if settings is None:
        return {}
    shared = [name for name in predictions.columns if col.tag(name) in reports]
    tags = reports[col.tag.each(shared)].to_numpy(float, na_value=np.nan)
    answers = predictions[shared].to_numpy(float, na_value=np.nan)
    unknown = np.isnan(tags) | np.isnan(answers)
    usable = _unlearnt(reports, settings).to_numpy() & languages.ne("").to_numpy() & ~unknown.all(axis=1)
    usable[usable] = ~text_keys(reports.loc[usable, col.TEXT]).duplicated().to_numpy()
    tags, answers = (np.where(unknown, np.nan, each) for each in (tags, answers))
    found = {}
    for language, size in languages[languages != ""].value_counts().items():
        rows = usable & (languages == language).to_numpy()
        found[str(language)] = _agreement(str(language), size, tags[rows], answers[rows])
    return found


def _agreement(language: str, reports: int, tags: np.ndarray, answers: np.ndarray) -> Agreement:
    asked = np.maximum((~np.isnan(tags)).sum(axis=0), 1)
    tagged, predicted, both = (np.nansum(each, axis=0) for each in (tags, answers, tags * answers))
    differing = (tagged + predicted - 2 * both).sum()
    by_chance = (tagged + predicted - 2 * tagged * predicted / asked).sum()
    kappa = float(1 - differing / by_chance) if by_chance else 0.0
    return Agreement(language, reports, len(tags), int(tagged.sum()), int(predicted.sum()), int(both.sum()), kappa)


def common_and_rare(agreements: Collection[Agreement]) -> tuple[list[Agreement], list[Agreement]]:
    """Part English and the languages with enough reports to test the model on from the rest."""
    common = [each for each in agreements if each.counts or each.reports >= ENOUGH_STORIES]
    return common, [each for each in agreements if each not in common]


def to_check(rows: pd.DataFrame, language: str) -> pd.DataFrame:
    """List a language's reports that nobody has answered for, in an order that favours no kind of story."""
    answered = rows.filter(col.tag.each(col.prediction.names(rows))).notna().any(axis="columns")
    waiting = rows[rows[col.READ_IN].eq(language) & ~answered]
    keys = text_keys(waiting[col.TEXT]).drop_duplicates()
    return waiting.loc[pd.util.hash_pandas_object(keys, index=False).sort_values().index]
