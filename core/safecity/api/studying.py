"""What the Models and Errors pages work out, as data frames."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd
import plotly.graph_objects as go

from safecity.analysis.diagnostics import curves, slices, suspects, wording
from safecity.analysis.diagnostics.answers import Answers
from safecity.analysis.diagnostics.comparison import ModelTable, compare, disagreements, shared_truth
from safecity.analysis.diagnostics.prediction_files import read_predictions
from safecity.analysis.diagnostics.score_tables import confusion_matrix, label_confusion
from safecity.analysis.diagnostics.study import Study, splits_of
from safecity.analysis.diagnostics.weak_slices import SliceSearch, error_rates
from safecity.analysis.language.themes import in_all
from safecity.api.frames import Reports, Tags, as_reports
from safecity.errors import SafeCityError
from safecity.explainers.flips import MOST_STORIES, Flips
from safecity.explainers.swaps import Pairs, swaps_for
from safecity.exports import figures
from safecity.exports.spreadsheet import to_csv
from safecity.models.base import Model
from safecity.models.checkpoint import Checkpoint
from safecity.models.function import checkpoint_of
from safecity.models.registry import AnyModel, as_model
from safecity.phrases import unused_name
from safecity.reports import columns as col
from safecity.reports.categories import name_for
from safecity.reports.reading.limits import read_within_limit
from safecity.workspace.own_models import load_model
from safecity.workspace.results import data, language
from safecity.workspace.results import studies as results
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.uploads import Upload

Predictions = pd.DataFrame | str | Path
Other: TypeAlias = "AnyModel | ModelStudy | Predictions"
"""A model, its study of the same stories, or its predictions."""
Models: TypeAlias = "Mapping[str, Other | Sequence[Other]] | Sequence[Other | Sequence[Other]]"
DATASET_NAME = "From Python"


def study(
    reports: Reports,
    model: AnyModel | None = None,
    *,
    predictions: Predictions | None = None,
    text: str = "text",
    tags: Tags = None,
    split: str | None = None,
    with_trained: bool = False,
) -> "ModelStudy":
    """Set a model's answers, or `predictions` made elsewhere, against the tags of a frame or a file.

    `text` and `tags` name a frame's columns. The `split` is test where there is one, or "all". Stories that the model
    learnt from are left out, unless `with_trained`. Raises `SafeCityError` if no story can be scored.
    """
    if model is not None and predictions is not None:
        raise SafeCityError("Give a model or predictions, and set the other against it with compare.")
    loaded = any_model(model) if predictions is None else None
    table = as_reports(reports, text, tags, loaded.labels if loaded else ())
    offered = {each or "all": each for each in splits_of(table)}
    if split is not None and split not in offered:
        raise SafeCityError(f"These reports have no split '{split}'; choose from {', '.join(offered)}.")
    session = Session(Shelf())
    session.open_upload(Upload.of(DATASET_NAME, table.reset_index(drop=True)))
    studied = checkpoint_of(loaded) if loaded else _read(predictions, table)
    return ModelStudy(session, table.index, studied, offered[split or next(iter(offered))], with_trained=with_trained)


def any_model(model: AnyModel | None) -> Model:
    """Give the model that a caller means, be it behind the lock."""
    return load_model(model) if isinstance(model, str | Path) else as_model(model)


def _read(predictions: Any, table: pd.DataFrame) -> Answers:
    if not isinstance(predictions, pd.DataFrame):
        return read_predictions(read_within_limit(Path(predictions)), Path(predictions).name, table)
    if col.ID not in predictions and predictions.index.equals(table.index):
        predictions = predictions.assign(id=table[col.ID].to_numpy())
    return read_predictions(to_csv(predictions), "predictions.csv", table)


class ModelStudy:
    """One model on one dataset, from `study`. A frame of stories has the index of the frame that was given."""

    def __init__(
        self, session: Session, index: pd.Index, studied: Checkpoint | Answers, split: str, *, with_trained: bool
    ) -> None:
        self._session, self._index, self._studied = session, index, studied
        self._split, self._with_trained = split, with_trained
        if isinstance(studied, Checkpoint):
            session.use_model(session.add_model(studied))
        # For predictions this is the shipped model, which gives the themes and circumstances to slice by.
        session.wait_for(data.scores)
        self._study = self._study_of(studied)

    def __repr__(self) -> str:
        return f"<{self._study.answers.title}: {', '.join(self.labels)}. {self.basis}>"

    @property
    def labels(self) -> list[str]:
        """The labels that are scored."""
        return self._study.categories

    @property
    def basis(self) -> str:
        """Which stories and labels are scored, and which are left out."""
        return f"{wording.basis(self._study, self.labels)} {wording.unmatched(self._study)}".strip()

    def scores(self) -> pd.DataFrame:
        """Give each measure with its 95% interval, by label and measure."""
        return self._session.get(results.score_table, study=self._study).copy()

    def confusion(self) -> pd.DataFrame:
        """Count the stories with each tag and each of the model's answers."""
        return label_confusion(self._study)

    def cases(self, label: str | None = None) -> pd.DataFrame:
        """Give each scored story with its tag, probability and outcome, the most confident first."""
        return self._stories(pd.concat(map(self._study.cases, self._chosen(label))))

    def errors(self, label: str | None = None) -> pd.DataFrame:
        """Give the `cases` in which the answer is not the tag."""
        return self.cases(label).query("wrong")

    def thresholds(self, label: str) -> pd.DataFrame:
        """Give the misses, false alarms, precision, recall and F1 at each threshold."""
        return curves.trade_off(self._study.cases(self._label(label))).rename_axis("threshold")

    def compare(self, other: "Other", threshold: float | None = None) -> pd.DataFrame:
        """Test this model, the `first`, against a `second` on the same stories. Both may say yes from a `threshold`."""
        return compare(first=self._study, second=self._other(other), threshold=threshold)

    def disagreements(self, other: "Other", label: str | None = None) -> pd.DataFrame:
        """Give the cases that another model answers otherwise, label by label and the widest gap first."""
        second = self._other(other)
        labels = shared_truth([self._study, second], self._label(label)).columns
        return self._stories(pd.concat(disagreements(self._study, second, name) for name in labels))

    def compare_all(self, models: Models, label: str | None = None) -> pd.DataFrame:
        """Score this model and any others on the same stories: a row for each model and measure.

        A list in place of a model holds several seeds of it. `best` marks those that no other beats, allowing for the
        number of comparisons. Without a `label`, the measures are over all that the models share.
        """
        return self._model_table(models, label).scores.copy()

    def compare_pairs(self, models: Models, label: str | None = None) -> pd.DataFrame:
        """Give the test behind `compare_all` for each pair of models and measure, with Holm's corrected p-value."""
        return self._model_table(models, label).pairs.copy()

    def weak_slices(
        self, label: str | None = None, own: Mapping[str, Sequence[bool] | pd.Series] | None = None
    ) -> pd.DataFrame:
        """Count the errors in each slice, the most surely weak first. Without a `label`, an error on any label counts.

        `own` slices, a flag a row, replace the usual.
        """
        if own is None:
            return self._slices(label)[1].copy()
        cases = self._cases(label)
        given = {name: slices.Slice(slices.OWN, self._positions(flags)) for name, flags in own.items()}
        return SliceSearch(cases.index, given, 1, pairs=False).table(cases, any_label=label is None)

    def slice_rates(self, label: str | None = None, count: int = 10) -> pd.DataFrame:
        """Give the first few of `weak_slices`, less mere repeats, with the error `rate` in each and `elsewhere`."""
        return error_rates(self._slices(label)[1], count)

    def in_slice(self, name: str, label: str | None = None) -> pd.DataFrame:
        """Give the cases of one of `weak_slices`, its errors first."""
        search, table = self._slices(label)
        cases = self._cases(label)
        if name not in table.index:
            raise SafeCityError(f"There is no slice '{name}'; take a name from weak_slices, for the same label.")
        cases = cases[cases.index.isin(search.members(name))]
        return self._stories(cases.sort_values("wrong", ascending=False, kind="stable"))

    def story_map(self, label: str | None = None) -> pd.DataFrame:
        """Give a case for each scored story, with an `x` and `y` at which like stories lie together."""
        return self._stories(self._points(label))

    def swaps(self, pairs: Pairs | str | None = None, stories: int = MOST_STORIES) -> pd.DataFrame:
        """Measure how often answers flip when words are swapped: a row for each swap and label, with its interval.

        `pairs` are her own, as `{"he": "she"}` or `[("he", "she")]`; or the name of a ready set: "gender", "names",
        "places" or "typos". Without any, all four sets are tried, on at most so many different `stories`.
        """
        return self._flips(pairs, stories).rates()

    def flipped(self, pairs: Pairs | str | None = None, stories: int = MOST_STORIES) -> pd.DataFrame:
        """Give the stories behind `swaps`, `before` and `after`: a row for each answer that flips."""
        return self._stories(self._flips(pairs, stories).flipped())

    def figure(self, kind: str, label: str | None = None, title: str | None = None) -> go.Figure:
        """Draw a plain Plotly figure: "precision_recall", "calibration", "thresholds", "confusion" or "stories"."""

        def by_model() -> tuple[dict[str, pd.DataFrame], str]:
            name, *others = self._chosen(label)
            if others:
                raise SafeCityError(f"This figure is of one label; give label= one of {', '.join(self.labels)}.")
            return {self._study.answers.title: self._study.cases(name)}, name

        kinds: dict[str, Callable[[], figures.Chart]] = {
            "precision_recall": lambda: figures.precision_recall(*by_model()),
            "calibration": lambda: figures.calibration(*by_model()),
            "thresholds": lambda: figures.thresholds(self.thresholds(name := by_model()[1]), name),
            "confusion": lambda: figures.confusion(confusion_matrix(self._study, self._label(label))),
            "stories": lambda: figures.story_map(self._points(label), any_label=label is None),
        }
        if kind not in kinds:
            raise SafeCityError(f"There is no figure '{kind}'; choose from {', '.join(kinds)}.")
        return kinds[kind]().for_paper(title)

    def driving_words(self, label: str) -> pd.DataFrame:
        """Give the words behind the model's yes, its false alarms and its misses."""
        found = self._session.get(results.driving_words, study=self._study, category=self._label(label))
        return pd.concat(found, names=["behind", "word"])

    def suspected_reports(self) -> pd.DataFrame:
        """Give a row for each report of every split, the likeliest to have a wrong label first.

        It has the `given` and a `suggested` label, `chance_wrong`, and whether it is among the `suspected`. Several
        labels are joined by "|". Reports with no tag or no story come last, with no chance.
        """
        ranked = self._suspects.ranked.drop(columns="category")
        table = self._study.view.table
        rest = table.loc[table.index.difference(ranked.index), [col.ID, col.TEXT, col.SPLIT]].assign(suspected=False)
        return self._stories(pd.concat([ranked, rest]))

    def wrong_labels(self) -> pd.DataFrame:
        """Estimate for each label how many reports `tagged` with it are `wrong`, and from how many it is `missing`."""
        return self._suspects.by_label()

    def suspected_tags(self, label: str | None = None, sure: float = suspects.SURE) -> pd.DataFrame:
        """Give the tags, in every split, of which a model that never saw the story is `sure` of the opposite."""
        doubted = pd.concat(self._suspects.confident_disagreements(name, sure) for name in self._chosen(label))
        doubted = doubted.sort_values("against", ascending=False, kind="stable")
        return self._stories(doubted[[col.ID, col.TEXT, col.SPLIT, "category", "tag", "probability", "judged_by"]])

    def conflicting_tags(self, label: str | None = None) -> pd.DataFrame:
        """Give a yes and a no for each text that is tagged both ways."""
        return self._stories(pd.concat(suspects.conflicting_twins(self._study, name) for name in self._chosen(label)))

    def themes(self, count: int | None = None, model: AnyModel | None = None) -> pd.DataFrame:
        """Sort the stories into themes, largest first, by this model's activations or by another `model`'s."""
        reader = self._session.checkpoint if model is None else checkpoint_of(any_model(model))
        self._session.wait_for(data.scores, checkpoint=reader)
        found = self._session.wait_for(language.found_themes, checkpoint=reader, category=None, count=count)
        texts = self._study.view.table[col.TEXT]
        rows = [
            (each.name, len(each.rows), each.keywords, texts[each.typical[0]], self._index[each.rows].tolist())
            for each in in_all(found, count or len(found))
        ]
        numbers = pd.RangeIndex(1, len(rows) + 1, name="theme")
        return pd.DataFrame(rows, numbers, ["name", "stories", "keywords", "typical", "rows"])

    def _study_of(self, studied: Checkpoint | Answers) -> Study:
        if isinstance(studied, Checkpoint):
            self._session.wait_for(data.scores, checkpoint=studied)
        found = results.study_of(self._session, studied, self._split, with_trained=self._with_trained)
        if not found.categories:
            raise SafeCityError(wording.nothing_to_score(found, "Give with_trained=True"))
        return found

    @cached_property
    def _suspects(self) -> suspects.Suspects:
        return results.suspects_of(self._study, self._session.wait_for)

    def _cases(self, label: str | None) -> pd.DataFrame:
        return self._study.cases(self._label(label))

    def _slices(self, label: str | None) -> tuple[SliceSearch, pd.DataFrame]:
        return results.weak_slices(self._study, self._label(label), self._session.wait_for)

    def _points(self, label: str | None) -> pd.DataFrame:
        layout = self._session.wait_for(results.story_layout, stories=results.scored_stories(self._study))
        return self._cases(label).join(layout)

    def _flips(self, pairs: Pairs | str | None, stories: int) -> Flips:
        if not isinstance(self._studied, Checkpoint):
            raise SafeCityError("Swaps need the model itself, to ask it again; predictions cannot answer new stories.")
        if stories < 1:
            raise SafeCityError("Swaps need at least one story.")
        return results.flips_of(self._study, self._studied, swaps_for(pairs), stories, self._session.wait_for)

    def _model_table(self, models: Models, label: str | None) -> ModelTable:
        if not isinstance(models, Mapping | list | tuple):
            raise SafeCityError("Give the other models as a list, or as a dictionary by name.")
        groups: dict[str, tuple[Study, ...]] = {}
        for name, given in models.items() if isinstance(models, Mapping) else (("", each) for each in models):
            runs: Sequence[Any] = given if isinstance(given, list | tuple) else [given]
            if not (seeds := tuple(map(self._other, runs))):
                raise SafeCityError("A list of seeds holds no model.")
            groups[unused_name(str(name) or seeds[0].answers.title, groups)] = seeds
        own = self._study.answers
        others = (each.answers for seeds in groups.values() for each in seeds)
        if not any(
            each.probabilities.equals(own.probabilities) and each.said_yes.equals(own.said_yes) for each in others
        ):
            groups = {unused_name(own.title, groups): (self._study,)} | groups
        return self._session.get(results.model_table, groups=tuple(groups.items()), category=self._label(label))

    def _other(self, other: "Other") -> Study:
        if isinstance(other, pd.DataFrame) or (isinstance(other, str | Path) and Path(other).is_file()):
            return self._study_of(_read(other, self._study.view.table.set_axis(self._index)))
        if not isinstance(other, ModelStudy):
            return self._study_of(checkpoint_of(any_model(other)))
        if not other._study.view.table[col.TEXT].equals(self._study.view.table[col.TEXT]):
            raise SafeCityError("The two studies are of different stories, or of the same in another order.")
        return other._study

    def _label(self, label: str | None) -> str:
        if label is None:
            return ""
        if (name := name_for(str(label))) not in self.labels:
            raise SafeCityError(f"'{label}' is not scored here; choose from {', '.join(self.labels)}.")
        return name

    def _chosen(self, label: str | None) -> list[str]:
        return self.labels if label is None else [self._label(label)]

    def _positions(self, flags: Sequence[bool] | pd.Series) -> pd.Index:
        if isinstance(flags, pd.Series) and not flags.index.equals(self._index):
            flags = flags.reindex(self._index, fill_value=False)
        if len(flags) != len(self._index):
            raise SafeCityError(f"A slice needs a true or false for each of the {len(self._index):,} rows.")
        return self._study.view.table.index[pd.array(list(flags), "boolean").to_numpy(bool, na_value=False)]

    def _stories(self, cases: pd.DataFrame) -> pd.DataFrame:
        table = cases.rename(columns={"category": "label"}).drop(columns="corrected", errors="ignore")
        return table.set_axis(self._index[cases.index.to_numpy(int)])
