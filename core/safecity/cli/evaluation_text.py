"""The result of `safecity evaluate` as tables."""

from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import Any, TextIO

from rich import box
from rich.console import Console
from rich.table import Table

from safecity.models.evaluation.metrics import PER_LABEL
from safecity.reports.categories import PAPER_FORMS

_THRESHOLDS = {"half": "threshold 0.5", "own": "the model's own thresholds"}
_ROWS = {"all": "all {stories:,} reports", "unseen": "the {stories:,} reports whose text is not in the training part"}

Parts = Iterator[str | Table]


def print_evaluation(result: dict[str, Any], stream: TextIO) -> None:
    """Print the result of `safecity evaluate` as tables."""
    console = Console(file=stream, width=132, markup=False, highlight=False, emoji=False)
    console.print(f"{result['model']}, split: {result['split']}. Per cent, with 95% bootstrap intervals in brackets.\n")
    for section in (_labels, _circumstances, _spans, _behaviour):
        for part in section(result):
            console.print(part)
    if "missing" in result:
        console.print(result["missing"], soft_wrap=True)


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
                rule = f"at {_THRESHOLDS[thresholds]}" if result["thresholds"] else "by each story's likeliest"
                yield f"{title} {rule}, on {_ROWS[rows].format(**scores)}"
                exact, hamming, f1 = (scores[name].in_words() for name in ("exact_match", "hamming", "macro_f1"))
                met = f"Exact match {exact}, Hamming score {hamming}" if result["thresholds"] else f"Accuracy {exact}"
                yield f"{met}, macro-F1 {f1}"
                yield _table(
                    ["label", "threshold", "yes / tagged", "accuracy", "precision", "recall", "F1"],
                    (
                        [
                            label,
                            f"{used[label]:.2f}" if used else "",
                            f"{figures['yes']:,} / {figures['tagged']:,}",
                            *(figures[name].in_words() for name in PER_LABEL),
                        ]
                        for label, figures in scores["forms"].items()
                    ),
                )
    if counts := result.get("confusion"):
        yield "Confusion matrix: a row for each true label, and a column for each predicted one"
        yield _table(
            ["", *next(iter(counts.values()))], ([tag, *map(str, row.values())] for tag, row in counts.items())
        )
    if errors := result.get("calibration_error"):
        paper = [error for label, error in errors.items() if label in PAPER_FORMS]
        mean = f": mean {fmean(paper):.3f} on the paper's categories" if "paper_forms" in result else ""
        yield f"Expected calibration error, from 0 to 1, over ten equal bins{mean}"
        yield _table(["label", "error"], ([label, f"{error:.3f}"] for label, error in errors.items()))


def _circumstances(result: dict[str, Any]) -> Parts:
    if circumstances := result.get("circumstances"):
        mean = fmean(scores["macro_f1"] for scores in circumstances.values())
        yield f"Circumstances, by the likeliest class and before any folding: mean macro-F1 {mean * 100:.1f}"
        yield _table(
            ["circumstance", "accuracy", "macro-F1", "F1 by class (tagged)"],
            (
                [
                    name,
                    f"{scores['accuracy'] * 100:.1f}",
                    f"{scores['macro_f1'] * 100:.1f}",
                    ", ".join(
                        f"{key} {one['f1'] * 100:.0f} ({one['tagged']})" for key, one in scores["classes"].items()
                    ),
                ]
                for name, scores in circumstances.items()
            ),
        )
    if private := result.get("private"):
        yield (
            f"By a relative or in a private place, at threshold {private['threshold']:.3g}: recall "
            f"{private['recall'].in_words()} of {private['tagged']}; flagged {private['flagged'].in_words()} of all\n"
        )


def _spans(result: dict[str, Any]) -> Parts:
    if spans := result.get("spans"):
        names = ("piece_f1", "exact_f1")
        rows = spans | {"mean": {name: fmean(scores[name] for scores in spans.values()) for name in names}}
        yield "Spans, as whole words at threshold 0.5"
        yield _table(
            ["kind", "F1 by word piece", "F1 of exact spans"],
            ([kind, *(f"{scores[name] * 100:.1f}" for name in names)] for kind, scores in rows.items()),
        )


def _behaviour(result: dict[str, Any]) -> Parts:
    if not (suite := result.get("behaviour")):
        return
    yield f"Behaviour suite (model-written), {suite['part']} part, at the model's own thresholds"
    for heading, groups in (("kind", suite["kinds"]), ("language", suite["languages"])):
        yield _table(
            [heading, "cases", "passed"],
            ([group, str(scores["cases"]), scores["passed"].in_words()] for group, scores in groups.items()),
        )


def _table(headers: list[str], rows: Iterable[list[str]]) -> Table:
    table = Table(*headers, box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*row)
    return table
