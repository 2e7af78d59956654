"""A model's answers set against the tags."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pandas as pd

from safecity.analysis.diagnostics import comparison, drivers, score_tables, slices, story_map, suspects
from safecity.analysis.diagnostics.answers import Answers, model_answers
from safecity.analysis.diagnostics.seen_stories import SeenStories, find_training
from safecity.analysis.diagnostics.study import Study
from safecity.analysis.diagnostics.weak_slices import SliceSearch
from safecity.analysis.language.themes import Theme
from safecity.analysis.view import View
from safecity.analysis.vocabulary import StoryVocabulary
from safecity.errors import SafeCityError
from safecity.explainers import faithfulness
from safecity.explainers.base import Attribution
from safecity.explainers.flips import Flips, measure_flips
from safecity.explainers.swaps import Swap
from safecity.models.base import Model
from safecity.models.checkpoint import Checkpoint
from safecity.models.registry import load_checkpoint
from safecity.models.scoring import Scores
from safecity.progress import Progress
from safecity.reports import columns as col
from safecity.reports.dataset import Dataset
from safecity.workspace.cache import result
from safecity.workspace.results.data import facts, scores, view
from safecity.workspace.results.language import named_themes, vocabulary
from safecity.workspace.session import Session

NONE_BESIDE_SAMPLE = "Training stories are real, so none is shown beside the invented sample."
Ask = Callable[..., Any]
"""Gives a result of the session. Until that is ready a page's way ends the page, and the Python API's waits."""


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
) -> SeenStories:
    # The shipped models learnt the corpus as it was published, without the user's corrections.
    published = corpus.reports if corpus else None
    training = find_training(learner.settings if learner else None, dataset, reports, published, own)
    if dataset.origin == "sample":
        return replace(training, stories=training.stories[:0], why_no_stories=NONE_BESIDE_SAMPLE)
    return training


@result(view, private=True)
def _study(seen: View, *, answers: Answers, training: SeenStories, split: str, with_trained: bool) -> Study:
    return Study(seen, answers, training, split, with_trained)


score_table = result(private=True)(score_tables.score_table)
two_models = result(keep=6, private=True)(comparison.compare)
model_table = result(private=True)(comparison.compare_all)
driving_words = result(vocabulary, private=True)(drivers.driving_words)
_vectors = result(scores, vocabulary, keep=2, waiting="Measuring how alike the stories are")(story_map.story_vectors)
_clusters = result(_vectors, vocabulary, keep=2, waiting="Finding clusters of like stories")(story_map.clusters)
story_layout = result(_vectors, keep=2, waiting="Laying out the stories")(story_map.layout)


@result(private=True)
def nearest_training(*, study: Study, position: int, checkpoint: Checkpoint) -> tuple[pd.DataFrame, str]:
    """Find the training stories nearest to one report's, and say by what."""
    # The view holds the activations of the session's model, which say nothing of another's answers.
    seen = study.view if study.answers.source == checkpoint.digest else replace(study.view, scores=None)
    return study.training.nearest(seen, position)


def scored_stories(study: Study) -> pd.DataFrame:
    """Give the `stories` to cluster or lay out. Unlike the study, they stay the same when a tag is corrected."""
    return study.view.table.loc[study.truth.index, [col.ID]]


def weak_slices(study: Study, category: str, ask: Ask) -> tuple[SliceSearch, pd.DataFrame]:
    """Search for where a study errs on a category, or with "" on any."""
    try:
        themes = tuple(ask(named_themes, category=None, count=None))
    except SafeCityError:  # the model has no activations, or the stories are too few
        themes = ()
    return ask(_weak_slices, study=study, stories=scored_stories(study), about=category, themes=themes)


@result(vocabulary, _clusters, private=True)
def _weak_slices(
    known: StoryVocabulary, clusters: dict[str, pd.Index], *, study: Study, about: str, themes: tuple[Theme, ...]
) -> tuple[SliceSearch, pd.DataFrame]:
    cases = study.cases(about)
    groups = {f"Theme: {each.title}": each.rows for each in themes} | clusters
    tried = slices.usual_slices(study.view, known, rows := cases.index.sort_values(), groups)
    if not about:
        tried = {
            f"Label: {name}": slices.Slice(slices.COLUMN, rows[tags[rows] == 1]) for name, tags in study.truth.items()
        } | tried
    search = SliceSearch(rows, tried)
    return search, search.table(cases, any_label=not about)


def suspects_of(study: Study, ask: Ask) -> suspects.Suspects:
    """Judge a study's labels."""
    # Activations remember the labels that their model learnt.
    by_meaning, single = not study.training.trained.any(), study.answers.single_label
    return suspects.Suspects(
        study, *ask(_weighed, reports=suspects.evidence(study), single=single, by_meaning=by_meaning)
    )


@result(scores, private=True, waiting="Judging each label by the other stories. You can use other pages meanwhile.")
def _weighed(
    read: Scores, *, reports: pd.DataFrame, single: bool, by_meaning: bool, progress: Progress
) -> suspects.Weighed:
    activations = read.activations[reports.index] if by_meaning and read.activations is not None else None
    return suspects.weigh(reports, activations, single_label=single, progress=progress)


def flips_of(study: Study, model: Checkpoint, swaps: tuple[Swap, ...], most: int, ask: Ask) -> Flips:
    """Try some swaps on a study's scored stories, as the model read them."""
    table = study.view.table.loc[study.truth.index]
    as_written = table[col.READ_IN].eq(table[col.LANGUAGE]) | table[col.READ_IN].eq("")
    texts = table[col.TEXT].where(as_written, table[col.TRANSLATION])
    return ask(_flips, model=model, stories=texts, swaps=swaps, most=most)


@result(keep=8, private=True, waiting="Asking the model again. You can use other pages meanwhile.")
def _flips(
    *, model: Checkpoint, stories: "pd.Series[str]", swaps: tuple[Swap, ...], most: int, progress: Progress
) -> Flips:
    return measure_flips(load_checkpoint(model), stories, swaps, most, progress)


@result(keep=8, private=True)
def trust(
    *, model: Model, label: str, attributions: tuple[tuple[str, Attribution], ...], progress: Progress
) -> faithfulness.Faithfulness:
    """Test one story's explanations."""
    return faithfulness.measure(model, label, dict(attributions), progress)
