"""Scoring any model on any tagged reports. Every row is scored, whether or not the product would read it."""

import json
from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any, Protocol, runtime_checkable

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

from safecity.errors import SafeCityError
from safecity.models.base import Flags, Floats, Model, Span
from safecity.models.evaluation.label_tags import unmatched_labels
from safecity.models.evaluation.metrics import calibration_error, score_labels, share, tag_matrix
from safecity.models.readable import unreadable_reason
from safecity.progress import Progress, silent
from safecity.reports import columns as col
from safecity.reports.categories import FORMS, PAPER_FORMS
from safecity.reports.circumstances import CIRCUMSTANCES, SPAN_KINDS
from safecity.reports.private_incidents import private_probability, tagged_private
from safecity.reports.table import class_tags, text_keys


@runtime_checkable
class MarksSpans(Protocol):
    """A model that marks the words for the harasser, act, place and time."""

    def all_spans(self, texts: Sequence[str]) -> list[list[Span]]:
        """Find each text's spans."""

    def piece_offsets(self, texts: Sequence[str]) -> list[list[tuple[int, int]]]:
        """Give the characters of each text's word pieces."""


def evaluate(
    model: Model, reports: pd.DataFrame, trained_texts: "pd.Series[str] | None" = None, progress: Progress = silent
) -> dict[str, Any]:
    """Measure every figure that the model's outputs and the reports' tags allow: `score_answers`, and more."""
    _scored_labels(reports, model.labels)  # before the slow part
    prediction = model.predict(list(reports[col.TEXT]), progress)
    settings = model.settings
    probabilities, said_yes = (
        pd.DataFrame(values, columns=model.labels)
        for values in (prediction.probabilities, settings.says_yes(prediction.probabilities))
    )
    result: dict[str, Any] = {"model": settings.title, "digest": model.digest}
    result["unreadable"] = sum(bool(unreadable_reason(text, settings)) for text in reports[col.TEXT])
    thresholds = None if settings.single_label else settings.thresholds
    result |= score_answers(reports, probabilities, said_yes, thresholds, trained_texts)
    if circumstances := score_circumstances(reports, prediction.circumstances):
        result["circumstances"] = circumstances
        if "private_threshold" in model.settings.details:
            threshold = model.settings.details["private_threshold"]
            flagged = private_probability(prediction.circumstances) >= threshold
            found = flagged[tagged_private(reports)]
            result["private"] = {
                "threshold": threshold,
                "tagged": len(found),
                "recall": share(found),
                "flagged": share(flagged),
            }
    if isinstance(model, MarksSpans) and (spans := score_spans(model, reports)):
        result["spans"] = spans
    return result


def score_answers(
    reports: pd.DataFrame,
    probabilities: pd.DataFrame,
    said_yes: pd.DataFrame,
    thresholds: Mapping[str, float] | None,
    trained_texts: "pd.Series[str] | None" = None,
) -> dict[str, Any]:
    """Score answers, as reports by labels, against the tags. A missing probability is no answer, and is not scored.

    "paper_forms" and "all_forms" hold `score_labels` by thresholds ("half" or the model's "own") and then by rows
    ("all", and "unseen": those whose text is not among `trained_texts`, case and punctuation aside). A single-label
    model has no `thresholds`, and gets a "confusion" matrix, by tag and then by answer.
    """
    tagged = _scored_labels(reports, list(probabilities.columns))
    chances = probabilities[tagged].reset_index(drop=True)
    truth = pd.DataFrame(tag_matrix(reports, tagged), columns=tagged).where(chances.notna())
    rows = {"all": chances.notna().any(axis="columns").to_numpy()}
    if not rows["all"].any():
        raise SafeCityError("There is no answer for any of these reports; check the split.")
    if trained_texts is not None:
        rows["unseen"] = rows["all"] & unseen(reports[col.TEXT], trained_texts)

    def scores(labels: list[str], answers: pd.DataFrame) -> dict[str, Any]:
        tags, yes = truth[labels].to_numpy(), answers[labels].to_numpy()
        return {name: score_labels(tags[kept], yes[kept], labels) for name, kept in rows.items() if kept.any()}

    result: dict[str, Any] = {"thresholds": thresholds and {label: thresholds[label] for label in tagged}}
    result["unanswered"] = int((~rows["all"]).sum())
    result["unmatched"] = unmatched_labels(_tags_in_use(reports), list(probabilities.columns), tagged)
    # Beside labels of her own, a score on the paper's alone would be taken for the whole.
    if paper := [label for label in PAPER_FORMS if label in tagged and thresholds and FORMS.keys() >= set(tagged)]:
        result["paper_forms"] = {"half": scores(paper, chances >= 0.5), "own": scores(paper, said_yes)}
    if tagged != paper:
        result["all_forms"] = {"own": scores(tagged, said_yes)}
    if thresholds is None:
        counts = truth.eq(1).astype(int).T @ said_yes.reset_index(drop=True).astype(int)
        result["confusion"] = counts.to_dict("index")
    result["calibration_error"] = {
        label: calibration_error(truth[label].to_numpy(), chances[label].to_numpy()) for label in tagged
    }
    return result


def _tags_in_use(reports: pd.DataFrame) -> list[str]:
    return [name for name in col.tag.names(reports) if reports[col.tag(name)].any()]


def _scored_labels(reports: pd.DataFrame, labels: list[str]) -> list[str]:
    known = [not np.isnan(tags).all() for tags in tag_matrix(reports, labels).T]
    if not any(known):
        unmatched = unmatched_labels(_tags_in_use(reports), labels, [])
        raise SafeCityError(f"None of these reports is tagged with any of the model's labels. {unmatched}")
    return list(compress(labels, known))


def unseen(texts: "pd.Series[str]", trained_texts: "pd.Series[str]") -> Flags:
    """Tell which texts are not among the trained ones, case and punctuation aside."""
    return ~text_keys(texts).isin(text_keys(trained_texts)).to_numpy(bool)


def score_circumstances(reports: pd.DataFrame, probabilities: dict[str, Floats]) -> dict[str, dict[str, Any]]:
    """Measure accuracy, and F1 by class before any folding, with its mean over the tagged or predicted classes.

    Where a story has several classes, any of them is right; a wrong answer counts against the first in order.
    """
    results = {}
    for name, values in probabilities.items():
        tags = class_tags(reports, name)
        annotated = tags.any(1)
        if not annotated.any():
            continue
        tags = tags[annotated]
        predicted = values[annotated].argmax(1)
        right = tags[np.arange(len(tags)), predicted]
        truth = np.where(right, predicted, tags.argmax(1))
        present = np.union1d(truth, predicted)
        f1 = f1_score(truth, predicted, labels=present, average=None, zero_division=0)
        results[name] = {
            "stories": len(tags),
            "accuracy": float(right.mean()),
            "macro_f1": float(f1.mean()),
            "classes": {
                CIRCUMSTANCES[name].classes[number]: {"tagged": int((truth == number).sum()), "f1": float(score)}
                for number, score in zip(present, f1, strict=True)
            },
        }
    return results


def tagged_spans(cell: str) -> list[Span]:
    """Read a cell of the `spans` column."""
    return [Span(*span) for span in json.loads(cell)]


def pieces_in_spans(offsets: Sequence[tuple[int, int]], spans: Sequence[Span]) -> Flags:
    """Tell, as pieces x kinds of span, whether each piece overlaps a span of that kind."""
    starts, ends = np.array(offsets, int).reshape(-1, 2).T
    inside = np.zeros((len(offsets), len(SPAN_KINDS)), bool)
    for kind, start, end in spans:
        inside[:, SPAN_KINDS.index(kind)] |= (starts < end) & (ends > start)
    return inside


def score_spans(model: MarksSpans, reports: pd.DataFrame) -> dict[str, dict[str, float]]:
    """Measure each kind's F1 over word pieces, and over spans that must match in both ends, spaces aside."""
    annotated = reports[reports[col.SPANS] != ""]
    if annotated.empty:
        return {}
    texts = list(annotated[col.TEXT])
    offsets = model.piece_offsets(texts)
    both = [[tagged_spans(cell) for cell in annotated[col.SPANS]], model.all_spans(texts)]
    truth, predicted = (np.concatenate(list(map(pieces_in_spans, offsets, spans))) for spans in both)
    results = {}
    for column, kind in enumerate(SPAN_KINDS):
        tagged, found = (_exact_spans(texts, spans, kind) for spans in both)
        results[kind] = {
            "piece_f1": float(f1_score(truth[:, column], predicted[:, column], zero_division=0)),
            "exact_f1": 2 * len(tagged & found) / max(len(tagged) + len(found), 1),
        }
    return results


def _exact_spans(texts: list[str], spans: list[list[Span]], kind: str) -> set[tuple[int, int, int]]:
    return {
        (story, end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip()))
        for story, (text, marked) in enumerate(zip(texts, spans, strict=True))
        for its_kind, start, end in marked
        if its_kind == kind
    }
