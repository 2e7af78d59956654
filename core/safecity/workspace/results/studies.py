"""A model's answers set against the tags."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pandas as pd

from safecity.analysis.diagnostics import drivers, slices, suspects, tables
from safecity.analysis.diagnostics.answers import Answers, model_answers
from safecity.analysis.diagnostics.comparison import Comparison, compare
from safecity.analysis.diagnostics.seen_stories import Training, find_training
from safecity.analysis.diagnostics.study import Study
from safecity.analysis.language.themes import Theme, name_themes
from safecity.analysis.language.vocabulary import Vocabulary
from safecity.analysis.view import View
from safecity.errors import SafeCityError
from safecity.explainers import faithfulness
from safecity.explainers.base import Attribution
from safecity.models.base import Arrays, Model
from safecity.models.checkpoint import Checkpoint
from safecity.models.scoring import Scores
from safecity.progress import Progress
from safecity.reports.dataset import Dataset
from safecity.workspace.cache import result
from safecity.workspace.results.data import facts, scores, view
from safecity.workspace.results.language import found_themes, vocabulary
from safecity.workspace.session import Session

NONE_BESIDE_SAMPLE = "Training stories are real, so none is shown beside the invented sample."
Ask = Callable[..., Any]
"""Gives a background result: a page's way gives None until it is ready, and the Python API's waits for it."""


def study_of(session: Session, studied: Checkpoint | Answers, split: str, *, with_trained: bool) -> Study:
    """Set a model's answers, or a file's, against the open dataset. Raises `Pending` until the model has read it."""
    checkpoint = studied if isinstance(studied, Checkpoint) else None
    answers = session.get(_answers, checkpoint=checkpoint, title=checkpoint.title) if checkpoint else studied
    own = session.kept_reports(checkpoint.settings.trained_on) if checkpoint else None
    corpus = None if checkpoint and not checkpoint.settings.trained_on else session.corpus()
    training = session.get(_training, learner=checkpoint, corpus=corpus, own=own)
    return session.get(_study, answers=answers, training=training, split=split, with_trained=with_trained)


@result(scores)
def _answers(read: Scores, *, checkpoint: Checkpoint, title: str) -> Answers:
    return model_answers(read, title, checkpoint.digest)


@result(facts, private=True)
def _training(
    reports: pd.DataFrame,
    *,
    dataset: Dataset,
    learner: Checkpoint | None,
    corpus: Dataset | None,
    own: pd.DataFrame | None,
) -> Training:
    # The shipped models learnt the corpus as it was published, without the user's corrections.
    published = corpus.reports if corpus else None
    training = find_training(learner.settings if learner else None, dataset, reports, published, own)
    if dataset.origin == "sample":
        return replace(training, stories=training.stories[:0], why_no_stories=NONE_BESIDE_SAMPLE)
    return training


@result(view, private=True)
def _study(seen: View, *, answers: Answers, training: Training, split: str, with_trained: bool) -> Study:
    return Study(seen, answers, training, split, with_trained)


@result(private=True)
def study_scores(*, study: Study) -> dict[str, Any]:
    """Score a study, with intervals."""
    return study.scores()


@result(private=True)
def score_table(*, study: Study) -> pd.DataFrame:
    """Give all of a study's measures, by label."""
    return tables.score_table(study)


@result(keep=6, private=True)
def comparison(*, study: Study, other: Study, categories: list[str], threshold: float | None) -> Comparison:
    """Compare two studies on the stories that count for both."""
    return compare(study, other, categories, threshold)


@result(vocabulary, private=True)
def driving_words(known: Vocabulary, *, study: Study, category: str) -> dict[str, pd.DataFrame]:
    """Find the words behind a study's answers."""
    return drivers.driving_words(study, category, known)


def usual_slices(session: Session, ask: Ask) -> slices.Slices:
    """Cut the dataset into the slices that are searched for weak spots, its themes among them once they are found."""
    try:
        themes = tuple(ask(found_themes, category=None, count=None) or ())
    except SafeCityError:  # the model has no activations, or the stories are too few
        themes = ()
    return session.get(_slices, themes=themes)


@result(view, vocabulary, keep=2)
def _slices(seen: View, known: Vocabulary, *, themes: tuple[Theme, ...], theme_names: dict[str, str]) -> slices.Slices:
    names = name_themes(themes, seen, theme_names)
    return slices.usual_slices(seen, known, {name: each.rows for name, each in zip(names, themes, strict=True)})


def second_opinions(study: Study, ask: Ask) -> pd.DataFrame:
    """Give a model's training stories by its labels, as judged by one that never saw them; no rows until then."""
    reports, labels = suspects.trained_reports(study), study.answers.labels
    if len(reports) and (arrays := ask(_second_opinion, reports=reports, labels=labels)):
        return pd.DataFrame(arrays["probabilities"], reports.index, labels)
    return pd.DataFrame(columns=labels, dtype=float)


@result(waiting="Cross-validating the training stories. Until that ends, they are not in this list.", stored="opinion")
def _second_opinion(
    *, dataset: Dataset, checkpoint: Checkpoint, reports: pd.DataFrame, labels: list[str], progress: Progress
) -> Arrays:
    return {"probabilities": suspects.second_opinion(reports, labels, progress)}


@result(keep=8, private=True)
def trust(
    *, model: Model, label: str, attributions: tuple[tuple[str, Attribution], ...], progress: Progress
) -> faithfulness.Faithfulness:
    """Test one story's explanations."""
    return faithfulness.measure(model, label, dict(attributions), progress)
