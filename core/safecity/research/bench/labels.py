"""Finding planted wrong labels, against cleanlab on the same stories, errors and features."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from cleanlab import multilabel_classification as multi_label
from cleanlab.filter import find_label_issues
from cleanlab.rank import get_label_quality_scores
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, log_loss
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import normalize

from safecity.analysis.diagnostics.label_noise import chance_wrong
from safecity.analysis.diagnostics.second_opinions import judged, word_features
from safecity.corpus.join import read_corpus
from safecity.models.base import Floats
from safecity.models.evaluation.metrics import tag_matrix
from safecity.models.registry import load_model
from safecity.reports import columns as col
from safecity.reports.categories import PAPER_FORMS
from safecity.reports.table import class_tags, text_keys
from safecity.research.bench.timing import Row

PLANTED = 0.08
_FEWEST_IN_A_CLASS = 30
_COSTS = (1, 4, 16, 64)
_FOLDS = KFold(5, shuffle=True, random_state=0)


def measure(runs: int = 4) -> Iterator[Row]:
    """Plant errors in the dev and test stories, which the encoder never learnt from, and rank them both ways."""
    reports = read_corpus().assign(key=lambda table: text_keys(table[col.TEXT]))
    reports = reports[~reports["key"].isin(reports["key"][reports[col.SPLIT] == "train"])].drop_duplicates("key")
    texts = reports[col.TEXT].tolist()
    vectors = np.asarray(load_model().predict(texts).activations)
    features = {"TF-IDF": normalize(word_features(texts)[0]), "encoder": normalize(vectors - vectors.mean(axis=0))}
    for (task, tags), (name, rows) in product(tasks(reports).items(), features.items()):
        kept = ~np.isnan(tags).any(axis=1)
        yield from compared(f"{task}, {name}", rows[kept], tags[kept], runs)


def tasks(reports: pd.DataFrame) -> dict[str, Floats]:
    """Give two sets of labels, as stories x labels: the type of place, and the paper's three categories."""
    places = class_tags(reports, col.PLACE_TYPE)
    is_single = places.sum(axis=1) == 1
    places = places[:, places[is_single].sum(axis=0) >= _FEWEST_IN_A_CLASS]
    single = np.where((is_single & places.any(axis=1))[:, None], places, np.nan)
    return {"Single-label": single, "Multi-label": tag_matrix(reports, PAPER_FORMS)}


def compared(title: str, rows: Any, tags: Floats, runs: int) -> Iterator[Row]:
    """Give the means over some `runs`, of which every other one plants errors that depend on the class."""
    one_each = bool((tags.sum(axis=1) == 1).all())
    rows = sparse.csr_matrix(rows) if sparse.issparse(rows) else rows
    cost = min(_COSTS, key=lambda each: _loss(tags, _probabilities(rows, tags, each, one_each), one_each))

    def both(given: Floats) -> list[tuple[list[Floats], float]]:
        return [_ours(rows, given, one_each), _theirs(_probabilities(rows, given, cost, one_each), given, one_each)]

    unplanted = both(tags)
    figures = []
    for run in range(runs):
        given = planted(tags, np.random.default_rng(run), one_each=one_each, by_class=run % 2 == 1)
        wrong = (given != tags).any(axis=1)
        figures.append(
            [
                [
                    max(average_precision_score(wrong, each) for each in doubts),
                    max(wrong[np.argsort(-each)[: wrong.sum()]].mean() for each in doubts),
                    abs(number - before - wrong.sum()) / wrong.sum(),
                ]
                for (doubts, number), (_, before) in zip(both(given), unplanted, strict=True)
            ]
        )
    names = ("average precision", "planted among as many first rows", "error in the number planted")
    for name, (ours, theirs), sign in zip(names, np.transpose(figures, (2, 1, 0)), (1, 1, -1), strict=True):
        ahead = f"better in {(sign * (ours - theirs) > 0).sum()} of {runs} runs"
        yield Row(f"{title}, {len(tags):,} stories: {name}", f"{ours.mean():.1%}", f"{theirs.mean():.1%}", ahead)


def planted(tags: Floats, chance: np.random.Generator, *, one_each: bool, by_class: bool) -> Floats:
    """Change a label of `PLANTED` of the stories: any at random, or `by_class`, each class in a way of its own."""
    given = tags.copy()
    labels = tags.shape[1]
    rows = chance.choice(len(tags), round(PLANTED * len(tags)), replace=False)
    if one_each:
        true = tags[rows].argmax(axis=1)
        steps = np.take(chance.integers(1, labels, labels), true) if by_class else chance.integers(1, labels, len(rows))
        given[rows] = np.eye(labels)[(true + steps) % labels]
    else:
        # People forget a tag more often than they add a wrong one.
        columns = (chance.random((len(rows), labels)) + by_class * tags[rows]).argmax(axis=1)
        given[rows, columns] = 1 - given[rows, columns]
    return given


def _ours(rows: Any, tags: Floats, one_each: bool) -> tuple[list[Floats], float]:
    believed = judged([rows], tags, np.arange(len(tags)), one_each=one_each)
    doubts = chance_wrong(tags, believed.with_label, one_each=one_each)
    return [doubts], float(doubts.sum())


def _probabilities(rows: Any, tags: Floats, cost: float, one_each: bool) -> Floats:
    """Cross-validated logistic regression, as cleanlab's guides have it."""
    if sparse.issparse(rows):
        learner = OneVsRestClassifier(
            LogisticRegression(C=cost, solver="liblinear", dual=True, tol=1e-2, random_state=0)
        )
    else:
        learner = LogisticRegression(C=cost, max_iter=300)
        learner = learner if one_each else OneVsRestClassifier(learner)
    return cross_val_predict(
        learner, rows, tags.argmax(axis=1) if one_each else tags, cv=_FOLDS, method="predict_proba"
    )


def _loss(tags: Floats, chances: Floats, one_each: bool) -> float:
    return float(log_loss(tags, chances) if one_each else log_loss(tags.ravel(), chances.ravel()))


def _theirs(chances: Floats, tags: Floats, one_each: bool) -> tuple[list[Floats], float]:
    """Each of cleanlab's rankings, of which the best counts, and the number of labels that it flags."""
    if one_each:
        labels = tags.argmax(axis=1)
        score = get_label_quality_scores
        find = find_label_issues
    else:
        labels = [np.flatnonzero(row).tolist() for row in tags]
        score = multi_label.rank.get_label_quality_scores
        find = multi_label.filter.find_label_issues
    methods = ("self_confidence", "normalized_margin", "confidence_weighted_entropy")
    return [-score(labels, chances, method=each) for each in methods], float(find(labels, chances, n_jobs=1).sum())
