"""The result of `safecity evaluate` as tables."""

from collections.abc import Iterator
from itertools import chain
from statistics import fmean
from typing import Any, TextIO

from rich import box
from rich.console import Console
from rich.table import Table

from safecity.models.evaluation.behaviour import SUITES
from safecity.models.evaluation.metrics import PER_LABEL
from safecity.reports.categories import PAPER_FORMS

_THRESHOLDS = {"half": "threshold 0.5", "own": "the model's own thresholds"}
_ROWS = {"all": "all {stories:,} reports", "unseen": "the {stories:,} reports whose text is not in the training part"}

Parts = Iterator[str | list[dict[str, object]]]
"""Lines, and tables as lists of rows."""


def print_evaluation(result: dict[str, Any], stream: TextIO) -> None:
    """Print the result of `safecity evaluate` as tables."""
    console = Console(file=stream, width=150, markup=False, highlight=False, emoji=False)
    console.print(f"{result['model']}, split: {result['split']}. Per cent, with 95% bootstrap intervals in brackets.\n")
    for part in filter(None, chain(_labels(result), _beyond_labels(result))):
        if isinstance(part, str):
            console.print(part, soft_wrap=True)
            continue
        table = Table(*part[0], box=box.SIMPLE_HEAD)
        for row in part:
            table.add_row(*map(str, row.values()))
        console.print(table)


def _labels(result: dict[str, Any]) -> Parts:
    if result.get("unreadable"):
        yield f"Included below, though the product would leave them unscored: {result['unreadable']:,} reports.\n"
    if result.get("unanswered"):
        yield f"Left out, for want of a prediction: {result['unanswered']:,} reports.\n"
    if result.get("unmatched"):
        yield f"{result['unmatched']}\n"
    for key, title in (("paper_forms", "The paper's categories"), ("all_forms", "Every label")):
        for thresholds, by_rows in result.get(key, {}).items():
            used = result["thresholds"] if thresholds == "own" else dict.fromkeys(PAPER_FORMS, 0.5)
            for rows, scores in by_rows.items():
                if rows == "unseen" and scores["stories"] == by_rows["all"]["stories"]:
                    continue  # the same table again
                rule = f"at {_THRESHOLDS[thresholds]}" if result["thresholds"] else "by each story's likeliest"
                yield f"{title} {rule}, on {_ROWS[rows].format(**scores)}"
                exact, hamming, f1 = (scores[name].in_words() for name in ("exact_match", "hamming", "macro_f1"))
                met = f"Exact match {exact}, Hamming score {hamming}" if result["thresholds"] else f"Accuracy {exact}"
                yield f"{met}, macro-F1 {f1}"
                yield [
                    {"label": label, "threshold": f"{used[label]:.2f}" if used else ""}
                    | {"tagged yes": "{yes:,} of {tagged:,}".format(**figures)}
                    | {name.replace("f1", "F1"): figures[name].in_words() for name in PER_LABEL}
                    for label, figures in scores["forms"].items()
                ]
    if counts := result.get("confusion"):
        yield "Confusion matrix: a row for each true label, and a column for each predicted one"
        yield [{"": tag, **row} for tag, row in counts.items()]
    if errors := result.get("calibration_error"):
        paper = [error for label, error in errors.items() if label in PAPER_FORMS]
        mean = f": mean {fmean(paper):.3f} on the paper's categories" if "paper_forms" in result else ""
        yield f"Expected calibration error, from 0 to 1, over ten equal bins{mean}"
        yield [{"label": label, "error": f"{error:.3f}"} for label, error in errors.items()]


def _beyond_labels(result: dict[str, Any]) -> Parts:
    if circumstances := result.get("circumstances"):
        mean = fmean(scores["macro_f1"] for scores in circumstances.values())
        yield f"Circumstances, by the likeliest class and before any folding: mean macro-F1 {_percent(mean)}"
        rows: list[dict[str, object]] = []
        for name, scores in circumstances.items():
            classes = ", ".join(
                f"{key} {one['f1'] * 100:.0f} ({one['tagged']})" for key, one in scores["classes"].items()
            )
            figures = {"accuracy": _percent(scores["accuracy"]), "macro-F1": _percent(scores["macro_f1"])}
            rows.append({"circumstance": name, **figures, "F1 by class (tagged)": classes})
        yield rows
    if private := result.get("private"):
        yield (
            f"By a relative or in a private place, at threshold {private['threshold']:.3g}: recall "
            f"{private['recall'].in_words()} of {private['tagged']}; flagged {private['flagged'].in_words()} of all\n"
        )
    if spans := result.get("spans"):
        names = {"piece_f1": "F1 by word piece", "exact_f1": "F1 of exact spans"}
        spans = spans | {"mean": {name: fmean(scores[name] for scores in spans.values()) for name in names}}
        yield "Spans, as whole words at threshold 0.5"
        yield [{"kind": kind} | {names[name]: _percent(own[name]) for name in names} for kind, own in spans.items()]
    if suite := result.get("behaviour"):
        yield f"Behaviour suite (model-written), {suite['part']} part, at the model's own thresholds"
        for by in SUITES:
            yield [{by: group, **own, "passed": own["passed"].in_words()} for group, own in suite[f"{by}s"].items()]
    yield result.get("missing", "")


def _percent(share: float) -> str:
    return f"{100 * share:.1f}"
