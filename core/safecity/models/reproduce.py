"""Training and scoring every row of the paper's Tables 1 and 2, with this project's rows beside them."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from safecity.errors import SafeCityError
from safecity.models.base import Model
from safecity.models.checkpoint import SETTINGS
from safecity.models.evaluation import unseen
from safecity.models.kinds import KINDS, NETWORKS, halves, hamming_threshold, train_kind
from safecity.models.metrics import OVERALL, Estimate, Flags, score_forms, tag_matrix
from safecity.models.published import MEASURES, TABLE_1, TABLE_2
from safecity.models.registry import DEFAULT_MODEL, load_model
from safecity.models.results import Results, Row, Run, load_results, save_results
from safecity.paths import check_target, private_folder
from safecity.reports.dataset import Dataset
from safecity.reports.forms import PAPER_FORMS


class Plan(NamedTuple):
    kind: str
    tables: tuple[int, ...]
    published: tuple[float, ...] = ()
    title: str = ""
    threshold: float | None = None
    """In place of the checkpoint's own."""


PLANS = {
    **{f"single-{kind}": Plan(kind, (1,), figures) for kind, figures in TABLE_1.items()},
    **{f"multi-{kind}": Plan(kind, (2,), figures) for kind, figures in TABLE_2.items()},
    **{kind: Plan(kind, (1, 2)) for kind in ("always-no", "tfidf")},
    "encoder": Plan(DEFAULT_MODEL, (1, 2), title="Shipped encoder, its own thresholds"),
    # Its own thresholds give up accuracy to miss fewer reports, which no other row does.
    "encoder-half": Plan(DEFAULT_MODEL, (1, 2), title="Shipped encoder, threshold 0.5", threshold=0.5),
}
"""By the row's name, in the tables' order."""


def reproduce(
    corpus: Dataset,
    output: Path,
    names: Sequence[str] = (),
    *,
    retrain: bool = False,
    note: Callable[[str], None] = lambda message: None,
) -> Results:
    """Train and score the named rows, or all, keeping the other rows of `output`, which is written after each.

    Finished models are kept under the user's data folder and only scored again, unless `retrain` is set.
    """
    if unknown := [name for name in names if name not in PLANS]:
        raise SafeCityError(f"There is no row '{unknown[0]}'; the rows are: {', '.join(PLANS)}.")
    check_target(output)
    train, dev, test = (corpus.reports[corpus.reports["split"] == split] for split in ("train", "dev", "test"))
    new = unseen(test["text"], train["text"])
    rows = {row.name: row for row in load_results(output).rows} if output.exists() else {}
    for name in names or PLANS:
        note(f"Row {name}")
        if PLANS[name].kind == DEFAULT_MODEL:
            models = [load_model(DEFAULT_MODEL)]
        else:
            folder = private_folder("reproduce", corpus.digest[:8], name)
            if retrain:
                shutil.rmtree(folder)
            models = _trained(PLANS[name], train, dev, folder, note)
        rows[name] = _scored(name, models, test, new)
        results = Results(len(test), int(new.sum()), [rows[name] for name in PLANS if name in rows])
        save_results(results, output)
    return results


def _trained(
    plan: Plan, train: pd.DataFrame, dev: pd.DataFrame, folder: Path, note: Callable[[str], None]
) -> list[Model]:
    single_label = plan.tables == (1,)
    # A classical model is a separate classifier for each form already.
    apart = single_label and plan.kind in NETWORKS
    folders = {folder / form: [form] for form in PAPER_FORMS} if apart else {folder: list(PAPER_FORMS)}
    for own, forms in folders.items():
        if not (own / SETTINGS).exists():
            note(f"Training for {', '.join(forms)} in {own}")
            train_kind(plan.kind, train, dev, forms, own, halves if single_label else hamming_threshold, note=note)
    return [load_model(own) for own in folders]


def _scored(name: str, models: list[Model], test: pd.DataFrame, new: Flags) -> Row:
    plan, answers = PLANS[name], {}
    runs = [_run(model, plan.threshold) for model in models]
    for model, run in zip(models, runs, strict=True):
        for form, probabilities in zip(model.forms, model.probabilities(list(test["text"])).T, strict=True):
            if form in run.thresholds:
                answers[form] = probabilities >= np.float64(run.thresholds[form])
    truth, yes = tag_matrix(test, PAPER_FORMS), np.column_stack([answers[form] for form in PAPER_FORMS])

    def estimates(kept: Flags) -> dict[str, Estimate]:
        scores = score_forms(truth[kept], yes[kept], PAPER_FORMS)
        measures = {form: scores["forms"][form]["accuracy"] for form in PAPER_FORMS}
        measures |= {measure: scores[measure] for measure in OVERALL}
        return {measure: Estimate(*(round(share, 6) for share in three)) for measure, three in measures.items()}

    published = zip(MEASURES[plan.tables[0]], plan.published, strict=False)
    return Row(
        name=name,
        title=plan.title or KINDS[plan.kind],
        tables=list(plan.tables),
        ours=estimates(np.ones_like(new)),
        unseen=estimates(new),
        published={measure: round(percent / 100, 3) for measure, percent in published},
        runs=runs,
    )


def _run(model: Model, threshold: float | None) -> Run:
    details, thresholds = model.settings.details, model.settings.thresholds
    return Run(
        digest=model.digest,
        thresholds={form: threshold or thresholds[form] for form in PAPER_FORMS if form in thresholds},
        epochs=details.get("epochs"),
        best_epoch=details.get("best_epoch"),
        seconds=details.get("seconds"),
        chosen=details.get("chosen", {}),
    )
