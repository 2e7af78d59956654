"""Training and scoring every row of the paper's Tables 1 and 2, with this project's rows beside them."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from safecity.errors import SafeCityError
from safecity.models.base import Flags, Model
from safecity.models.checkpoint import SETTINGS, model_files, write_model
from safecity.models.evaluation.metrics import OVERALL, Estimate, score_labels, tag_matrix
from safecity.models.evaluation.scorecard import unseen
from safecity.models.registry import DEFAULT_MODEL, load_model
from safecity.models.trainers.paper_models import NETWORKS, PAPER_TRAINERS, hamming_threshold, train_paper_model
from safecity.paths import check_target, private_folder
from safecity.reports import columns as col
from safecity.reports.categories import PAPER_FORMS
from safecity.reports.dataset import Dataset
from safecity.reports.table import digest
from safecity.research.paper.published import MEASURES, TABLE_1, TABLE_2
from safecity.research.paper.reproduction import ModelRow, Reproduction, load_reproduction, save_reproduction


class RowSource(NamedTuple):
    """How one row of the tables is made."""

    trainer: str
    tables: tuple[int, ...]
    published: tuple[float, ...] = ()
    title: str = ""
    threshold: float | None = None
    """In place of the checkpoint's own."""


ROWS = {
    **{f"single-{trainer}": RowSource(trainer, (1,), figures) for trainer, figures in TABLE_1.items()},
    **{f"multi-{trainer}": RowSource(trainer, (2,), figures) for trainer, figures in TABLE_2.items()},
    **{trainer: RowSource(trainer, (1, 2)) for trainer in ("always-no", "tfidf")},
    "encoder": RowSource(DEFAULT_MODEL, (1, 2), title="Shipped encoder, its own thresholds"),
    # Its own thresholds give up accuracy to miss fewer reports, which no other row does.
    "encoder-half": RowSource(DEFAULT_MODEL, (1, 2), title="Shipped encoder, threshold 0.5", threshold=0.5),
}
"""By the row's name, in the tables' order."""


def reproduce(
    corpus: Dataset,
    output: Path,
    names: Sequence[str] = (),
    *,
    retrain: bool = False,
    note: Callable[[str], None] = lambda message: None,
) -> Reproduction:
    """Train and score the named rows, or all, keeping the other rows of `output`, which is written after each.

    Finished models are kept under the user's data folder and only scored again, unless `retrain` is set.
    """
    if unknown := [name for name in names if name not in ROWS]:
        raise SafeCityError(f"There is no row '{unknown[0]}'; the rows are: {', '.join(ROWS)}.")
    check_target(output)
    train, dev, test = (corpus.reports[corpus.reports[col.SPLIT] == split] for split in ("train", "dev", "test"))
    new = unseen(test[col.TEXT], train[col.TEXT])
    rows = {row.name: row for row in load_reproduction(output).rows} if output.exists() else {}
    for name in names or ROWS:
        note(f"Row {name}")
        if ROWS[name].trainer == DEFAULT_MODEL:
            models = [load_model(DEFAULT_MODEL)]
        else:
            folder = private_folder("reproduce", digest(corpus.reports)[:8], name)
            if retrain:
                shutil.rmtree(folder)
            models = _trained(ROWS[name], train, dev, folder, note)
        rows[name] = _scored(name, models, test, new)
        results = Reproduction(len(test), int(new.sum()), [rows[name] for name in ROWS if name in rows])
        save_reproduction(results, output)
    return results


def _trained(
    source: RowSource, train: pd.DataFrame, dev: pd.DataFrame, folder: Path, note: Callable[[str], None]
) -> list[Model]:
    single_label = source.tables == (1,)
    # A classical model is a separate classifier for each category already.
    apart = single_label and source.trainer in NETWORKS
    folders = {folder / category: [category] for category in PAPER_FORMS} if apart else {folder: list(PAPER_FORMS)}
    for own, categories in folders.items():
        if not (own / SETTINGS).exists():
            note(f"Training for {', '.join(categories)} in {own}")
            own.mkdir(parents=True, exist_ok=True)
            rule = None if single_label else hamming_threshold
            trained = train_paper_model(source.trainer, train, dev, categories, rule, resume_in=own, note=note)
            write_model(model_files(*trained), own)
    return [load_model(own) for own in folders]


def _scored(name: str, models: list[Model], test: pd.DataFrame, new: Flags) -> ModelRow:
    source, runs = ROWS[name], []
    answers: dict[str, Flags] = {}
    for model in models:
        own, details = model.settings.thresholds, model.settings.details
        thresholds = {category: source.threshold or own[category] for category in PAPER_FORMS if category in own}
        chances = dict(zip(model.labels, model.probabilities(list(test[col.TEXT])).T, strict=True))
        answers |= {category: chances[category] >= np.float64(least) for category, least in thresholds.items()}
        training = {key: details.get(key) for key in ("epochs", "best_epoch", "seconds")}
        runs.append({"digest": model.digest, "thresholds": thresholds, **training, "chosen": details.get("chosen", {})})
    truth = tag_matrix(test, PAPER_FORMS)
    yes = np.column_stack([answers[category] for category in PAPER_FORMS])

    def estimates(kept: Flags) -> dict[str, Estimate]:
        scores = score_labels(truth[kept], yes[kept], PAPER_FORMS)
        measures = {category: scores["forms"][category]["accuracy"] for category in PAPER_FORMS}
        measures |= {measure: scores[measure] for measure in OVERALL}
        return {measure: Estimate(*(round(share, 6) for share in three)) for measure, three in measures.items()}

    published = zip(MEASURES[source.tables[0]], source.published, strict=False)
    return ModelRow(
        name=name,
        title=source.title or PAPER_TRAINERS[source.trainer],
        tables=list(source.tables),
        ours=estimates(np.ones_like(new)),
        unseen=estimates(new),
        published={measure: round(percent / 100, 3) for measure, percent in published},
        runs=runs,
    )
