"""What the Models and Errors pages work out, as data frames."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from safecity.analysis.diagnostics import curves, slices, suspects, tables, wording
from safecity.analysis.diagnostics.answers import Answers
from safecity.analysis.diagnostics.comparison import disagreements, shared_categories
from safecity.analysis.diagnostics.prediction_files import read_predictions
from safecity.analysis.diagnostics.study import Study, splits_of
from safecity.analysis.language.themes import in_all
from safecity.api.frames import Reports, Tags, as_reports
from safecity.errors import SafeCityError
from safecity.exports.spreadsheet import to_csv
from safecity.models.base import Model
from safecity.models.checkpoint import Checkpoint
from safecity.models.function import checkpoint_of
from safecity.models.registry import AnyModel, as_model
from safecity.reports import columns as col
from safecity.reports.categories import name_for
from safecity.reports.reading.limits import read_within_limit
from safecity.workspace.results import data, language
from safecity.workspace.results import studies as results
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.trained import load_model
from safecity.workspace.uploads import Upload

Predictions = pd.DataFrame | str | Path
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
        return tables.label_confusion(self._study)

    def cases(self, label: str | None = None) -> pd.DataFrame:
        """Give each scored story with its tag, probability and outcome, the most confident first."""
        return self._stories(pd.concat(map(self._study.cases, self._chosen(label))))

    def errors(self, label: str | None = None) -> pd.DataFrame:
        """Give the `cases` in which the answer is not the tag."""
        return self.cases(label).query("wrong")

    def thresholds(self, label: str) -> pd.DataFrame:
        """Give the misses, false alarms, precision, recall and F1 at each threshold."""
        return curves.trade_off(self._study.cases(self._label(label))).rename_axis("threshold")

    def compare(self, other: "AnyModel | ModelStudy", threshold: float | None = None) -> pd.DataFrame:
        """Test this model, the `first`, against a `second` on the same stories. Both may say yes from a `threshold`."""
        second = self._other(other)
        shared = shared_categories(self._study, second)
        return self._session.get(
            results.comparison, study=self._study, other=second, categories=shared, threshold=threshold
        ).table()

    def disagreements(self, other: "AnyModel | ModelStudy", label: str) -> pd.DataFrame:
        """Give the cases that another model answers otherwise, the widest gap first."""
        second, name = self._other(other), self._label(label)
        if name not in second.categories:
            raise SafeCityError(f"{second.answers.title} has no answers for {name}.")
        return self._stories(disagreements(self._study, second, name))

    def weak_slices(self, label: str, own: Mapping[str, Sequence[bool] | pd.Series] | None = None) -> pd.DataFrame:
        """Count the errors in each slice, the most surely weak first. `own` slices, a flag a row, replace the usual."""
        cases = self._study.cases(self._label(label))
        if own is None:
            table = slices.slice_table(cases, results.usual_slices(self._session, self._session.wait_for))
        else:
            table = slices.slice_table(cases, {name: self._positions(flags) for name, flags in own.items()}, 1)
        return table.rename_axis("slice")

    def driving_words(self, label: str) -> pd.DataFrame:
        """Give the words behind the model's yes, its false alarms and its misses."""
        found = self._session.get(results.driving_words, study=self._study, category=self._label(label))
        return pd.concat(found, names=["behind", "word"])

    def suspected_tags(self, label: str | None = None, sure: float = suspects.SURE) -> pd.DataFrame:
        """Give the tags, in every split, of which a model that never saw the story is `sure` of the opposite."""
        opinions = results.second_opinions(self._study, self._session.wait_for)
        doubted = pd.concat(
            suspects.confident_disagreements(self._study, name, opinions[name], sure) for name in self._chosen(label)
        )
        kept = doubted[[col.ID, col.TEXT, col.SPLIT, "category", "tag", "out_of_sample", "judged_by"]]
        return self._stories(kept.rename(columns={"out_of_sample": "probability"}))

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
            (
                each.name,
                len(each.rows),
                each.keywords,
                texts[each.typical[0]],
                self._index[each.rows].tolist(),
            )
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

    def _other(self, other: "AnyModel | ModelStudy") -> Study:
        if not isinstance(other, ModelStudy):
            return self._study_of(checkpoint_of(any_model(other)))
        if not other._study.view.table[col.TEXT].equals(self._study.view.table[col.TEXT]):
            raise SafeCityError("The two studies are of different stories, or of the same in another order.")
        return other._study

    def _label(self, label: str) -> str:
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
        return table.set_axis(self._index[cases.index])
