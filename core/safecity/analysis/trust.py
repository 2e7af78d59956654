"""How far a model agrees with people on each category in each language, and so where its answers may count."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from safecity.languages import ENGLISH
from safecity.models.base import Settings
from safecity.models.training.new_model import split_reports
from safecity.reports import columns as col
from safecity.reports.table import text_keys

ENOUGH_STORIES = 30
ENOUGH_TAGS = 10
_LEAST_KAPPA, _MARGIN = 0.4, 0.5
"""Moderate agreement, and more by the margin over the root of the stories checked, so that a lucky few do not pass."""


@dataclass(frozen=True)
class Agreement:
    """A model's answers, set against the tags and corrections of the same stories."""

    checked: int = 0
    """The different stories that have a person's answer, and that it did not learn from."""
    tagged: int = 0
    predicted: int = 0
    both: int = 0
    """How often a person said yes, how often the model did, and how often they both did."""
    kappa: float = 0.0
    """Cohen's kappa: 0 is what each category's shares would give by chance, and 1 is perfect."""

    @property
    def is_measured(self) -> bool:
        """Whether enough stories are checked to say anything."""
        return self.checked >= ENOUGH_STORIES and self.tagged >= ENOUGH_TAGS

    @property
    def is_good(self) -> bool:
        """Whether the model is shown to agree well enough."""
        return self.is_measured and self.kappa >= _LEAST_KAPPA + _MARGIN / self.checked**0.5


@dataclass(frozen=True)
class Trust:
    """Which of a model's answers count in one language."""

    language: str
    reports: int
    """Those that it read in this language."""
    categories: dict[str, Agreement]
    """Each category that it answers for. Each is proven by its own agreement alone."""
    overall: Agreement
    """All categories together."""
    measured_before: frozenset[str]
    """The categories that count with no test here. Only English has any."""
    tells_circumstances: bool
    """Nobody tags who, where and when, so outside English the model that reads them must pass the `overall` test."""

    def counts(self, category: str) -> bool:
        """Tell whether its answers for a category count."""
        return category in self.measured_before or self.categories[category].is_good

    @property
    def all_count(self) -> bool:
        """Whether none of its answers for a category is only a suggestion."""
        return all(map(self.counts, self.categories))

    @property
    def untested(self) -> list[str]:
        """The categories that more checked stories could settle."""
        if self.reports < ENOUGH_STORIES or (self.language == ENGLISH and self.all_count and self.overall.is_measured):
            return []
        return [name for name, each in self.categories.items() if not each.is_measured]


def _unlearnt(reports: pd.DataFrame, settings: Settings) -> "pd.Series[bool]":
    """Tell which reports a model's answers can be judged on. It would agree with any that it had learnt by heart."""
    if settings.trained_on == "corpus":
        return reports[col.SPLIT] != "train"
    if not settings.trained_on or settings.details.get("cross_validated"):
        return pd.Series(True, reports.index)
    learnt = split_reports(reports[[col.TEXT, col.SPLIT]])["train"]
    return pd.Series(~reports.index.isin(learnt.index), reports.index)


def _answers(reports: pd.DataFrame, family: col.Family, categories: Collection[str]) -> np.ndarray:
    return reports.reindex(columns=family.each(categories)).to_numpy(float, na_value=np.nan)


def _is_checked(reports: pd.DataFrame, categories: Collection[str]) -> np.ndarray:
    """Tell which stories the user has answered most categories for. One or two ticks only mend the model's errors."""
    return 2 * (~np.isnan(_answers(reports, col.correction, categories))).sum(axis=1) > len(categories)


def trust_by_language(
    reports: pd.DataFrame,
    languages: "pd.Series[str]",
    predictions: pd.DataFrame,
    settings: Settings,
    learnt: Collection[str] = (),
) -> dict[str, Trust]:
    """Compare a model's `predictions`, a column a category, with the reports' tags; commonest language first.

    A category that it has `learnt` from these reports counts untested in English only if most of its tags are there.
    """
    names = list(predictions.columns)
    tags, from_source = (_answers(reports, family, names) for family in (col.tag, col.source_tag))
    tags = np.where(np.isnan(from_source) & ~_is_checked(reports, names)[:, None], np.nan, tags)
    answers = predictions.to_numpy(float, na_value=np.nan)
    unknown = np.isnan(tags) | np.isnan(answers)
    usable = _unlearnt(reports, settings).to_numpy() & languages.ne("").to_numpy() & ~unknown.all(axis=1)
    usable[usable] = ~text_keys(reports.loc[usable, col.TEXT]).duplicated().to_numpy()
    tags, answers = (np.where(unknown, np.nan, each) for each in (tags, answers))
    everywhere = dict(zip(names, (~unknown[usable]).sum(axis=0), strict=True))
    found = {}
    for language, size in languages[languages != ""].value_counts().items():
        rows = usable & (languages == language).to_numpy()
        is_english = language == ENGLISH
        given = tags[rows]
        said = answers[rows]
        each = {name: _agreement(given[:, [at]], said[:, [at]]) for at, name in enumerate(names)}
        before = (name for name in names if name not in learnt or 2 * each[name].checked >= everywhere[name])
        overall = _agreement(given, said)
        found[str(language)] = Trust(
            str(language), size, each, overall, frozenset(before if is_english else ()), is_english or overall.is_good
        )
    return found


def _agreement(tags: np.ndarray, answers: np.ndarray) -> Agreement:
    known = ~np.isnan(tags)
    tagged, predicted, both = (np.nansum(each, axis=0) for each in (tags, answers, tags * answers))
    differing = (tagged + predicted - 2 * both).sum()
    by_chance = (tagged + predicted - 2 * tagged * predicted / np.maximum(known.sum(axis=0), 1)).sum()
    kappa = float(1 - differing / by_chance) if by_chance else 0.0
    return Agreement(int(known.any(axis=1).sum()), int(tagged.sum()), int(predicted.sum()), int(both.sum()), kappa)


def with_circumstances_of(trust: Mapping[str, Trust], beneath: Mapping[str, Trust]) -> dict[str, Trust]:
    """Judge who, where and when by the model `beneath` one that learnt her tags, since those teach no circumstance."""
    return {name: replace(each, tells_circumstances=beneath[name].tells_circumstances) for name, each in trust.items()}


def that_count(predictions: pd.DataFrame, languages: "pd.Series[str]", trust: Mapping[str, Trust]) -> pd.DataFrame:
    """Blank the predictions that are only suggestions, in stories that were read in these `languages`."""
    codes, spoken = pd.factorize(languages)
    counts = [[each in trust and trust[each].counts(name) for name in predictions.columns] for each in spoken]
    return predictions.where(np.array(counts, bool).reshape(len(spoken), predictions.shape[1])[codes])


def common_and_rare(trust: Collection[Trust]) -> tuple[list[Trust], list[Trust]]:
    """Part English and the languages with enough reports to test the model on from the rest."""
    common = [each for each in trust if each.language == ENGLISH or each.reports >= ENOUGH_STORIES]
    return common, [each for each in trust if each not in common]


def to_check(rows: pd.DataFrame, language: str, categories: Collection[str]) -> pd.DataFrame:
    """List a language's reports that lack an answer for any of some categories, in an order that favours none."""
    unanswered = rows[col.tag.each(categories)].isna().any(axis="columns")
    waiting = rows[rows[col.READ_IN].eq(language) & unanswered & ~_is_checked(rows, categories)]
    keys = text_keys(waiting[col.TEXT]).drop_duplicates()
    return waiting.loc[pd.util.hash_pandas_object(keys, index=False).sort_values().index]
