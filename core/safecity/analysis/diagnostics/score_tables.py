"""A study's scores as data frames, which the pages word and the Python API gives as they are."""

from math import nan
from typing import Any

import pandas as pd

from safecity.analysis.diagnostics.study import Study
from safecity.errors import SafeCityError
from safecity.models.base import Floats
from safecity.models.evaluation.metrics import ALL_LABELS, PER_LABEL, calibration_error, estimate
from safecity.models.evaluation.ranking import AVERAGE_PRECISION, resampled_average_precision

MEASURES = (AVERAGE_PRECISION, *reversed(PER_LABEL))
CALIBRATION_ERROR = "calibration_error"
MEASURE_NAMES = {
    AVERAGE_PRECISION: "Average precision",
    "f1": "F1",
    "recall": "Recall",
    "precision": "Precision",
    "accuracy": "Accuracy",
    CALIBRATION_ERROR: "Calibration error",
    "macro_f1": "Macro-F1",
    "hamming": "Hamming score",
    "exact_match": "Exact match",
}
INDEX = ["label", "measure"]


def overall_measures(*, single_label: bool) -> dict[str, str]:
    """Name the measures over all labels, each with its key in `score_labels`. One label a story makes it accuracy."""
    shared = {AVERAGE_PRECISION: AVERAGE_PRECISION, "macro_f1": "macro_f1"}
    return shared | (
        {"accuracy": "exact_match"} if single_label else {"hamming": "hamming", "exact_match": "exact_match"}
    )


def with_ranking(scores: dict[str, Any], resampled: Floats) -> dict[str, Any]:
    """Add average precision to the result of `score_labels`, for each label and over all, from its resamples."""
    for own, values in zip(scores["forms"].values(), resampled.T, strict=True):
        own[AVERAGE_PRECISION] = estimate(values)
    return scores | {AVERAGE_PRECISION: estimate(resampled.mean(axis=1))}


def score_table(study: Study) -> pd.DataFrame:
    """Give each measure's `value` with its `low` and `high`, by label and measure, and the stories that it rests on."""
    truth = study.truth[study.categories]
    tags, chances = truth.to_numpy(), study.answers.chances_for(truth)
    scores = with_ranking(study.scores(), resampled_average_precision(tags, chances))
    measures = overall_measures(single_label=study.answers.single_label)
    rows = [(ALL_LABELS, name, *scores[key], len(truth), None) for name, key in measures.items()]
    for at, (label, own) in enumerate(scores["forms"].items()):
        figures = own | {CALIBRATION_ERROR: (calibration_error(tags[:, at], chances[:, at]), nan, nan)}
        rows += [(label, name, *figures[name], own["tagged"], own["yes"]) for name in (*MEASURES, CALIBRATION_ERROR)]
    table = pd.DataFrame(rows, columns=[*INDEX, "value", "low", "high", "stories", "tagged_yes"])
    return table.astype({"tagged_yes": "Int64"}).set_index(INDEX)


def label_confusion(study: Study) -> pd.DataFrame:
    """Count the scored stories that have each tag (rows) and each of the model's answers (columns)."""
    tagged = study.truth[study.categories].eq(1).astype(int)
    counts = tagged.T @ study.answers.said_yes.loc[tagged.index].astype(int)
    return counts.rename_axis(index="tag", columns="answer")


def confusion_matrix(study: Study, label: str | None) -> pd.DataFrame:
    """Count the stories by tag (rows) and answer (columns): for one `label` against the rest, or for every class.

    Where a story can have several labels, `label_confusion` is no such matrix: a faultless model fills all of it.
    """
    if not label and study.answers.single_label:
        return label_confusion(study)
    if not label and len(study.categories) > 1:
        raise SafeCityError(
            f"A multi-label model has a confusion matrix for each label; choose from {', '.join(study.categories)}."
        )
    cases = study.cases(label := label or study.categories[0])
    counts = pd.crosstab(cases["tag"], cases["said_yes"]).reindex(index=[True, False], columns=[True, False])
    names = [label, f"not {label}"]
    return pd.DataFrame(counts.fillna(0).to_numpy(int), pd.Index(names, name="tag"), pd.Index(names, name="answer"))
