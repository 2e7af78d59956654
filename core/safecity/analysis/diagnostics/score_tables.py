"""A study's scores as data frames, which the pages word and the Python API gives as they are."""

import pandas as pd

from safecity.analysis.diagnostics.answers import Answers
from safecity.analysis.diagnostics.study import Study
from safecity.errors import SafeCityError
from safecity.models.evaluation.metrics import ALL_LABELS, PER_LABEL, calibration_error, estimate, resampled_scores
from safecity.models.evaluation.ranking import AVERAGE_PRECISION, resampled_average_precision

MEASURES = (AVERAGE_PRECISION, *reversed(PER_LABEL))
COMPARED = MEASURES[:4]
"""Without accuracy, which flatters a rare label."""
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


def resampled(answers: Answers, truth: pd.DataFrame, *, single_label: bool) -> pd.DataFrame:
    """Score some answers, with a column for each label and measure, and a row for each of `metrics.resamples`.

    The resamples are the same for any answers, so two such tables can be subtracted.
    """
    scores = resampled_scores(truth.to_numpy(), answers.yes_for(truth))
    scores[AVERAGE_PRECISION] = resampled_average_precision(truth.to_numpy(), answers.chances_for(truth))
    overall = {AVERAGE_PRECISION: scores[AVERAGE_PRECISION].mean(axis=1), "macro_f1": scores["macro_f1"]}
    if single_label:
        overall["accuracy"] = scores["exact_match"]
    else:
        overall |= {name: scores[name] for name in ("hamming", "exact_match")}
    columns = {(ALL_LABELS, name): values for name, values in overall.items()}
    columns |= {(label, name): scores[name][:, at] for at, label in enumerate(truth.columns) for name in MEASURES}
    return pd.DataFrame(columns).rename_axis(columns=["label", "measure"])


def estimates(figures: pd.DataFrame, name: str = "value", prefix: str = "") -> pd.DataFrame:
    """Give each column of `resampled` a row: its figure under `name`, and its `low` and `high` after a `prefix`."""
    rows = map(estimate, figures.to_numpy().T)
    return pd.DataFrame(rows, figures.columns).set_axis([name, f"{prefix}low", f"{prefix}high"], axis="columns")


def score_table(*, study: Study) -> pd.DataFrame:
    """Give each measure's `value` with its `low` and `high`, by label and measure, and the stories that it rests on."""
    truth = study.truth[study.categories]
    answers = study.answers
    table = estimates(resampled(answers, truth, single_label=answers.single_label))
    parts = {ALL_LABELS: table.loc[ALL_LABELS].assign(stories=len(truth))}
    for label, tags, chances in zip(truth.columns, truth.to_numpy().T, answers.chances_for(truth).T, strict=True):
        own = table.loc[label].copy()
        own.loc[CALIBRATION_ERROR, "value"] = calibration_error(tags, chances)
        parts[label] = own.assign(stories=truth[label].count(), tagged_yes=(tags == 1).sum())
    return pd.concat(parts, names=["label"]).astype({"tagged_yes": "Int64"})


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
