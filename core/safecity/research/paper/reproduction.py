"""The results file that `safecity reproduce` writes. Importing this does not import torch."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from safecity.errors import SafeCityError
from safecity.models.evaluation.metrics import Estimate
from safecity.paths import asset, atomic_write
from safecity.phrases import markdown_table
from safecity.research.paper.published import MEASURES, TABLE_2

TABLE_TITLES = {1: "Single-label accuracy", 2: "Multi-label scores"}
MEASURE_LABELS = {
    "commenting": "Commenting",
    "ogling": "Ogling",
    "groping": "Groping",
    "exact_match": "Exact match",
    "hamming": "Hamming score",
    "macro_f1": "Macro-F1",
}


@dataclass(frozen=True)
class ModelRow:
    """One model's figures, as shares by measure (see `MEASURE_LABELS`). A form's name stands for its accuracy."""

    name: str
    title: str
    tables: list[int]
    ours: dict[str, Estimate]
    """On the whole test split, as in the paper."""
    unseen: dict[str, Estimate]
    """On the test stories whose text is not also in the training split."""
    published: dict[str, float]
    """The paper's figures; empty for a row that it does not have."""
    runs: list[dict[str, Any]]
    """Each checkpoint's digest, thresholds and details of training. A single-label network has one a category."""


@dataclass(frozen=True)
class Reproduction:
    """Every row of the tables, and how many test stories they rest on."""

    stories: int
    unseen_stories: int
    rows: list[ModelRow]

    def table(self, number: int) -> list[ModelRow]:
        """Select the rows of Table 1 or 2."""
        return [row for row in self.rows if number in row.tables]

    def headline(self, *, unseen: bool = False) -> str:
        """Set the shipped encoder beside the paper's best network, as rebuilt and as published."""
        hamming = {row.name: (row.unseen if unseen else row.ours)["hamming"].in_words() for row in self.rows}
        wordings = {
            "encoder-half": "The built-in model gets {} per cent of the tags right when it says yes from 50%.",
            "encoder": "At the lower thresholds that the app uses, to miss fewer reports, it gets {}.",
            "multi-cnn-rnn-char": "The paper's best network gets {} as rebuilt here.",
        }
        sentences = [words.format(hamming[name]) for name, words in wordings.items() if name in hamming]
        return " ".join([*sentences, f"The paper published {max(score for _, score in TABLE_2.values())}."])

    def markdown(self, number: int) -> str:
        """Write table 1 or 2 in percent, each of our scores with its 95% interval beside the published figure."""
        header = ["Model", *(label for measure in MEASURES[number] for label in (MEASURE_LABELS[measure], "Published"))]
        lines = []
        for row in self.table(number):
            cells = [row.title]
            for measure in MEASURES[number]:
                published = f"{100 * row.published[measure]:.1f}" if row.published else ""
                cells += [row.ours[measure].in_words(), published]
            cells += [f"{100 * estimate.value:.1f}" for estimate in (row.ours["macro_f1"], row.unseen["hamming"])]
            cells.append(", ".join("{epochs} ({best_epoch})".format(**run) for run in row.runs if run["epochs"]))
            seconds = [run["seconds"] for run in row.runs if run["seconds"] is not None]
            lines.append([*cells, f"{sum(seconds):.0f}" if seconds else ""])
        return markdown_table([*header, "Macro-F1", "Hamming, unseen", "Epochs (best)", "CPU seconds"], lines)


def load_reproduction(path: Path | None = None) -> Reproduction:
    """Read the shipped results, or those in another file."""
    path = path or asset("results.json")
    try:
        content = json.loads(path.read_text("utf-8"))
        return Reproduction(**content | {"rows": [_row(fields) for fields in content["rows"]]})
    except (ValueError, KeyError, TypeError) as error:
        raise SafeCityError(f"{path} is not a results file of `safecity reproduce`.") from error


def _row(fields: dict[str, Any]) -> ModelRow:
    scores = {part: {name: Estimate(*three) for name, three in fields[part].items()} for part in ("ours", "unseen")}
    return replace(ModelRow(**fields), ours=scores["ours"], unseen=scores["unseen"])


def save_reproduction(results: Reproduction, path: Path) -> None:
    """Write a results file."""
    with atomic_write(path) as scratch:
        scratch.write_text(json.dumps(asdict(results), indent=1) + "\n", "utf-8")
