"""What the encoder learns from: tagged reports and teaching sentences as targets. NaN is "no target"."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from safecity.languages import ENGLISH
from safecity.models.base import Floats, Span
from safecity.models.evaluation.behaviour import listed_labels
from safecity.models.evaluation.metrics import tag_matrix
from safecity.models.evaluation.scorecard import tagged_spans
from safecity.models.transformer.outputs import CLASS_COUNTS
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.table import class_tags, text_keys

NO_CIRCUMSTANCES = np.full(sum(CLASS_COUNTS), np.nan)


@dataclass(frozen=True)
class Example:
    """One text, with the targets for each of the encoder's heads."""

    text: str
    labels: Floats
    circumstances: Floats
    """The class probabilities of every circumstance, side by side."""
    spans: list[Span] | None = None
    lesson: str = ""
    """What a teaching text teaches; blank for a report."""
    language: str = ENGLISH


def report_examples(reports: pd.DataFrame, labels: Sequence[str]) -> list[Example]:
    """Turn reports into examples. Those with the same text share the mean of their tags, as a soft target."""
    tags = pd.DataFrame(tag_matrix(reports, labels)).groupby(text_keys(reports["text"]).to_numpy()).transform("mean")
    classes = [class_tags(reports, name) for name in CIRCUMSTANCES]
    circumstances = np.hstack([flags / np.where(flags.any(1), flags.sum(1), np.nan)[:, None] for flags in classes])
    return [
        Example(text, targets, distribution, tagged_spans(spans) if spans else None)
        for text, targets, distribution, spans in zip(
            reports["text"], tags.to_numpy(), circumstances, reports["spans"], strict=True
        )
    ]


def teaching_examples(
    teaching: pd.DataFrame, labels: Sequence[str], reports: list[Example], co_tagging: float
) -> list[Example]:
    """Turn teaching texts into examples.

    People tick more forms than they describe, and a flat no to those would teach the model to miss them. So beside an
    act, unless something is denied or only threatened, another form gets `co_tagging` times its rate in such `reports`.
    """
    tags = np.array([report.labels for report in reports])
    yes_tags = np.nan_to_num(tags)
    together = yes_tags.T @ yes_tags / np.maximum(yes_tags.T @ ~np.isnan(tags), 1)
    examples = []
    for _, row in teaching.iterrows():
        present, doubtful = (np.isin(labels, list(listed_labels(cell))) for cell in (row["yes"], row["unsure"]))
        others = co_tagging * together[present].max(0, initial=0) * (row["kind"] not in ("negation", "threat"))
        targets = np.select([present, doubtful], [1, np.nan], others)
        examples.append(Example(row["text"], targets, class_targets(row), lesson=row["kind"], language=row["language"]))
    return examples


def class_targets(classes: "Mapping[str, str] | pd.Series[str]") -> Floats:
    """Give the targets for a class of each circumstance, side by side. One that is blank or missing gets none."""
    return np.concatenate(
        [
            np.eye(len(one.classes))[one.classes.index(classes[name])]
            if classes.get(name)
            else [np.nan] * len(one.classes)
            for name, one in CIRCUMSTANCES.items()
        ]
    )
