"""A dataset as every page, command and brief sees it: edited, checked and scored."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np
import pandas as pd

from safecity.analysis.copies import originals
from safecity.analysis.times import add_times
from safecity.analysis.trust import Trust, that_count, trust_by_language, with_circumstances_of
from safecity.analysis.word_search import saved_answers, without_denied
from safecity.languages import ENGLISH
from safecity.models.quick.verdicts import Outcome, verdicts_of
from safecity.models.readable import NOT_YET, with_translations
from safecity.models.scoring import Scores
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.circumstances import CIRCUMSTANCES, UNSPECIFIED
from safecity.reports.dataset import Dataset, Edits
from safecity.reports.editing import edited_reports, facts_of
from safecity.reports.people import people_of
from safecity.reports.quality import Assessment, Doubt, assess
from safecity.reports.quality.assessment import assess_clocks
from safecity.reports.quality.doubts import ABOUT_HOURS, CheckName, open_questions
from safecity.reports.quality.wording import summarise
from safecity.reports.sources import MODEL, SEARCH, SOURCE, YOU
from safecity.reports.spelling import plain
from safecity.reports.tagging import Tagging


@dataclass(frozen=True, eq=False)
class View:
    """Every report of a dataset with all that is known of it."""

    dataset: Dataset
    scores: Scores | None
    """None while the model is still reading; counts then rest on tags and corrections alone."""
    doubts: list[Doubt]
    table: pd.DataFrame
    """Every report, indexed by its position, with the columns of `col.VIEW`."""
    declared: Categories
    """The dataset's categories and then the model's labels, even those that are hidden or have no answer."""
    edited: pd.DataFrame
    """Every report after the user's edits, and before any check."""
    tagging: Tagging
    trust: dict[str, Trust]
    """By language, how the model's answers agree with people's, and which of them count."""
    circumstances_count: "pd.Series[bool]"
    """For each report, whether the model's reading of who, where and when counts."""

    @cached_property
    def is_read(self) -> bool:
        """Whether the model has had its turn at every story."""
        return self.scores is not None and not self.table[col.STATUS].eq(NOT_YET).any()

    @cached_property
    def counted(self) -> pd.DataFrame:
        """The reports that count: copies stand once, and those that she left out not at all."""
        return self.table[self.table[col.COUNTED]]

    @cached_property
    def categories(self) -> Categories:
        """The categories that are known for any report, hers first."""
        return self.declared.where(lambda each: self.table[col.has(each.name)].count())

    @cached_property
    def cities(self) -> list[str]:
        """The cities of the counted reports, busiest first."""
        return [str(city) for city in self.counted[col.CITY].value_counts().index if city]

    @cached_property
    def people(self) -> "pd.Series[int]":
        """A number for each report, equal for those that must count as one person."""
        return people_of(self.table)

    def as_read(self, rows: pd.DataFrame | pd.Index) -> pd.DataFrame:
        """Give some reports as their source has them, before any edit or check."""
        positions = col.positions(rows)
        return self.dataset.reports.iloc[positions].set_axis(positions)

    def questions(
        self, rows: pd.DataFrame | None = None, checks: Iterable[CheckName] = CheckName, *, minor_too: bool = False
    ) -> list[Doubt]:
        """List the data checks' unanswered questions about some reports, those that concern most of them first."""
        rows = self.table if rows is None else rows
        asked = open_questions(self.doubts, checks, col.positions(rows), minor_too=minor_too)
        # A later check may have proved false the clocks that an earlier one only doubted.
        return [each for each in asked if each.check not in ABOUT_HOURS or self.table.loc[each.rows, col.TIME].count()]

    def with_copies(self, position: int) -> list[str]:
        """Give the ids of a report and of its uncounted copies, which would come to light if it alone were changed."""
        original_of = originals(self.edited, self.doubts)
        is_copy = original_of.ne(original_of.index.to_series())
        copies = original_of.index[is_copy & original_of.eq(original_of[position])]
        return list(dict.fromkeys(self.edited[col.ID].loc[[position, *copies]]))

    def summary(self) -> list[str]:
        """Say what was set aside and why, with no text from the file."""
        return summarise(self.doubts)


def build_view(dataset: Dataset, scores: Scores | None, edits: Edits | None = None) -> View:
    """Apply the user's edits to a dataset, check it, and join the model's scores of its stories."""
    edits = edits or Edits()
    tagging = Tagging(dataset.reports, edits)
    edited = edited_reports(tagging, edits)
    found = without_denied(saved_answers(edits.searches, with_translations(edited)), edited[col.ID], edits.corrections)
    return join_view(dataset, tagging, edited, assess(facts_of(edited), edits), found, scores, edits.overruled)


def join_view(
    dataset: Dataset,
    tagging: Tagging,
    edited: pd.DataFrame,
    assessment: Assessment,
    found: pd.DataFrame,
    scores: Scores | None,
    overruled: Mapping[str, bool],
) -> View:
    """Join the results of the earlier stages, for a caller that keeps them. `found` has her searches' answers."""
    predicted = _predicted(scores, edited.index)
    declared = tagging.categories([*col.tag.names(edited), *col.prediction.names(predicted)])
    languages = predicted[col.READ_IN]
    counted = assessment.table[col.COUNTED] & ~edited[col.LEFT_OUT]

    predictions = _predictions(predicted, tagging, declared)
    trust = _trust(edited, languages.where(counted, ""), predictions, scores, tagging, declared)
    tells_who = languages.isin([ENGLISH, *(language for language, each in trust.items() if each.tells_circumstances)])
    counting = that_count(predictions, languages, trust)
    searched = {tagging.whole(name) for name, each in declared.items() if each.search and not each.situation}
    answers = _categories(edited, tagging.merged(found), counting, declared, searched)
    answers |= _circumstances(edited, predicted, tells_who)
    answers |= {name: _in_one_spelling(edited[name]) for name in col.extra.each(col.extra.names(edited))}
    answers |= {col.SUGGESTED: (predictions.notna() & counting.isna()).any(axis="columns"), col.COUNTED: counted}
    answers[col.DAY] = assessment.table[col.DATE].fillna(edited[col.DATE])
    # A later stage's column takes the place of an earlier one's.
    table = pd.concat([edited, assessment.table, predicted, pd.DataFrame(answers)], axis="columns")
    table = table.loc[:, ~table.columns.duplicated(keep="last")]
    clocks = assess_clocks(table, edited[col.TIME], overruled)
    doubts = [*assessment.doubts, *clocks.doubts]
    table = col.VIEW.check(add_times(clocks.table))
    return View(dataset, scores, doubts, table, declared, edited, tagging, trust, tells_who)


def _predicted(scores: Scores | None, index: pd.Index) -> pd.DataFrame:
    if scores is None:
        return pd.DataFrame({col.STATUS: NOT_YET, col.LANGUAGE: "", col.READ_IN: ""}, index)
    return scores.table().assign(**{col.READ_IN: pd.array(scores.languages_read, "str")}).set_axis(index)


def _predictions(predicted: pd.DataFrame, tagging: Tagging, categories: Categories) -> pd.DataFrame:
    labels = col.prediction.names(predicted)
    merged = tagging.merged(predicted[col.prediction.each(labels)].set_axis(labels, axis="columns"))
    return merged[[name for name, each in categories.items() if name in merged and not (each.is_hidden or each.search)]]


def _trust(
    edited: pd.DataFrame,
    languages: "pd.Series[str]",
    predictions: pd.DataFrame,
    scores: Scores | None,
    tagging: Tagging,
    categories: Categories,
) -> dict[str, Trust]:
    if scores is None:
        return {}
    if scores.beneath is None:
        return trust_by_language(edited, languages, predictions, scores.settings)
    verdicts = verdicts_of(scores.settings)
    learnt = {tagging.whole(name) for name in verdicts if verdicts[name].outcome is Outcome.LEARNT}
    built_in = _predictions(_predicted(scores.beneath, edited.index), tagging, categories)
    return with_circumstances_of(
        trust_by_language(edited, languages, predictions, scores.settings, learnt),
        trust_by_language(edited, languages, built_in, scores.beneath.settings),
    )


def _categories(
    edited: pd.DataFrame, found: pd.DataFrame, predictions: pd.DataFrame, categories: Categories, searched: set[str]
) -> dict[str, pd.Series]:
    """Make each category's columns: its answer from the first source that has one, and which source that is.

    `searched` are the categories that her words find. The rest of `found` is situations, which the model reads.
    """
    unknown = pd.Series(pd.NA, edited.index, "boolean")
    columns = {}
    for name in categories:
        for family in (col.tag, col.source_tag, col.correction):
            columns[family(name)] = edited.get(family(name), unknown)
        is_hidden = categories[name].is_hidden
        tag = columns[col.source_tag(name)]
        search = unknown if is_hidden else found.get(name, unknown)
        prediction = predictions.get(name, unknown)
        if name in found:
            # In a category that has both, a search adds to the tags and predictions, and takes from neither.
            tag = tag.mask((search & ~tag).fillna(False))
            search = search.mask(~search.fillna(False) & prediction.notna())
            if name not in searched:
                search, prediction = unknown, search.fillna(prediction)
        answers = {YOU: columns[col.correction(name)], SOURCE: tag, SEARCH: search, MODEL: prediction}
        columns[col.has(name)] = reduce(pd.Series.fillna, answers.values())
        columns[col.by(name)] = _first_to_answer(answers)
    return columns


def _circumstances(edited: pd.DataFrame, predicted: pd.DataFrame, counts: "pd.Series[bool]") -> dict[str, pd.Series]:
    unknown = pd.Series("", edited.index, "str")
    columns = {}
    for name in CIRCUMSTANCES:
        classes = edited[col.ANNOTATED[name]].str.replace(rf"^{UNSPECIFIED}\|", "", regex=True)
        given = classes.str.replace(r"\|.*", "", regex=True), predicted.get(name, unknown).where(counts, "")
        tagged, read = (answers.mask(answers == "") for answers in given)
        columns[name] = tagged.fillna(read).fillna("").replace(UNSPECIFIED, "")
        columns[col.by(name)] = _first_to_answer({SOURCE: tagged, MODEL: read})
    return columns


def _in_one_spelling(answers: "pd.Series[str]") -> "pd.Series[str]":
    """Spell "no" and "NO" as whichever is commoner, so that they are one bar and one choice in a filter."""
    usual: dict[str, str] = {}
    spellings = {each: usual.setdefault(plain(each), each) for each in answers.value_counts().index}
    return answers.map(spellings).astype("str")


def _first_to_answer(answers: dict[str, pd.Series]) -> pd.Series:
    known = [answer.notna() for answer in answers.values()]
    codes = np.select(known, range(len(answers)), len(answers))
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index([*answers, ""])), known[0].index)


def has(rows: pd.DataFrame, category: str) -> "pd.Series[bool]":
    """Tell which reports are known to be in a category."""
    column = rows.get(col.has(category))
    return pd.Series(False if column is None else column.to_numpy(bool, na_value=False), rows.index, name=category)


def answers_for(rows: pd.DataFrame, categories: Iterable[str]) -> pd.DataFrame:
    """Give yes, no or missing for each report, with a column named for each category."""
    names = list(categories)
    return rows[col.has.each(names)].set_axis(names, axis="columns")


def categories_of(report: "pd.Series[Any] | Mapping[Any, Any]", categories: Iterable[str]) -> list[str]:
    """List the categories that one report is known to be in."""
    return [name for name in categories if pd.notna(answer := report[col.has(name)]) and answer]


def suggested_for(report: "pd.Series[Any] | Mapping[Any, Any]", categories: Iterable[str]) -> list[str]:
    """List the categories that the model finds in a report, where it is not proven and nobody has answered."""
    unanswered = [name for name in categories if report[col.SUGGESTED] and pd.isna(report[col.has(name)])]
    return [name for name in unanswered if pd.notna(answer := report.get(col.prediction(name))) and answer]


def without_predictions(rows: pd.DataFrame) -> pd.DataFrame:
    """Give some of a view's reports with every answer that came from the model taken out."""
    blank = {}
    for name in col.has.names(rows):
        blank[col.has(name)] = rows[col.has(name)].mask(rows[col.by(name)] == MODEL)
    for name in CIRCUMSTANCES:
        blank[name] = rows[name].mask(rows[col.by(name)] == MODEL, "")
    for name in (*col.has.names(rows), *CIRCUMSTANCES):
        blank[col.by(name)] = rows[col.by(name)].mask(rows[col.by(name)] == MODEL, "")
    return add_times(rows.assign(**blank))
