"""Whose answers are studied, and on which reports. The choices carry between the Models and Errors pages."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from safecity.analysis.diagnostics import wording
from safecity.analysis.diagnostics.answers import Answers
from safecity.analysis.diagnostics.prediction_files import read_predictions
from safecity.analysis.diagnostics.study import FEWEST_STORIES, Study, splits_of
from safecity.models.checkpoint import Checkpoint
from safecity.models.registry import DEFAULT_MODEL
from safecity.phrases import count, unused_name
from safecity.reports import columns as col
from safecity.workspace.results import data
from safecity.workspace.results import studies as results
from ui import controls, state
from ui.components import text

FILE = "file:"
"""Starts the name of predictions from a file, as it does no model's."""


def titles(but: str = "") -> dict[str, str]:
    """Give every model and file of predictions by name, `but` any one; the sidebar's model first."""
    return {
        name: each.title + " (from a file)" * (name in _files()) for name, each in _offered().items() if name != but
    }


def related(name: str) -> list[str]:
    """List the others of `titles` that have a label in common with one."""
    labels = {
        each: set(own.settings.labels if isinstance(own, Checkpoint) else own.labels)
        for each, own in _offered().items()
    }
    return [each for each in labels if each != name and labels[each] & labels[name]]


def _offered() -> dict[str, Checkpoint | Answers]:
    session = state.session()
    return {session.model_name: session.checkpoint, **session.checkpoints, **_files()}


def _files() -> dict[str, Answers]:
    """Give the files of predictions. They go by the reports' positions, so they are dropped when those change."""
    session = state.session()
    loaded: dict[str, Answers] = session.desk.choices.setdefault(("predictions", session.dataset.digest), {})
    return loaded


def is_hers(name: str) -> bool:
    """Tell whether one of `titles` is a model or a file that she brought."""
    return name in _files() or name in state.session().added_models


def has_own_choice() -> bool:
    """Tell whether she has opened tagged reports of her own, or chosen a model or loaded predictions to score."""
    session = state.session()
    is_own = session.current.origin in ("upload", "kept") or session.model_name != DEFAULT_MODEL or bool(_files())
    return is_own and _has_tags()


def checkpoint_of(study: Study) -> Checkpoint | None:
    """Give the checkpoint that gave a study's answers; None for predictions from a file."""
    return next((each for each in state.session().checkpoints.values() if each.digest == study.answers.source), None)


def _has_tags() -> bool:
    reports = state.get(data.edited)
    return not reports[col.tag.each(col.tag.names(reports))].isna().all(axis=None)


def choose() -> tuple[str, Study, DeltaGenerator, DeltaGenerator]:
    """Draw the choice of answers and reports. Give the name, the study, and places above and beside the controls.

    With nothing to score, the page ends here and says why.
    """
    if not _has_tags():
        text.notice(
            "No report in this dataset is tagged, so there is nothing to check the model against. Tag some on the "
            "Stories page, or choose another dataset in the sidebar."
        )
        st.page_link("../pages/stories.py", label="Tag stories")
        st.stop()
    state.view()
    above = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        beside = st.container(width="content")
        name = _choose_answers()
        _choose_reports()
    if not (chosen := study(name)).categories:
        text.notice(wording.nothing_to_score(chosen))
        st.stop()
    return name, chosen, above, beside


def _choose_reports() -> None:
    if len(splits := splits_of(state.get(data.edited))) > 1:
        controls.select("Stories", splits, _split(), wording.SPLITS.__getitem__, width=150)
    hint = "A model does better on stories that it learnt from, so they are left out of scores unless you ask."
    controls.toggle("Count training stories", controls.choice("with trained"), help=hint)
    with st.popover("Load predictions"):
        controls.file("Another model's predictions, as CSV", _load_file)
        st.caption(
            "It needs `id` or `text`, and for each label a column like `p_ogling` (0 to 1) or `pred_ogling` (0 or 1), "
            "or one `prediction` column that names the label. The file stays in memory, in this tab."
        )


def _split() -> controls.Slot[str]:
    return controls.choice("split", splits_of(state.get(data.edited))[0])


def _load_file(content: bytes, name: str) -> str | None:
    """Add a file of predictions. A second of one name gets a number, as the runs of seeds are often named alike."""
    files = _files()
    title = unused_name(name, [each.title for each in files.values()])
    answers = replace(read_predictions(content, name, state.get(data.edited)), title=title)
    key = next((key for key, each in files.items() if each.source == answers.source), FILE + title)
    controls.choice("studied").set(key)
    if files.setdefault(key, answers) is not answers:
        return f"That file is already loaded, as {files[key].title}."
    return f"Loaded as {title}, beside the other {name}." if title != name else None


def _choose_answers() -> str:
    """Give the name of the sidebar's model, or once a file is loaded, draw the choice between them."""
    options = {"": "The model in the sidebar"} | {name: answers.title for name, answers in _files().items()}
    studied = _files() and controls.select(
        "Answers of", options, controls.choice("studied"), options.__getitem__, width=230
    )
    return studied or state.session().model_name


def study(name: str) -> Study:
    """Give the study of one of `titles`. Until that model has read the dataset, the page ends here."""
    with_trained = bool(controls.choice("with trained").value)
    return results.study_of(state.session(), _offered()[name], _split().value, with_trained=with_trained)


def choose_category(study: Study) -> str:
    """Draw the choice of category, each model's weakest until she chooses one that the model knows."""
    hers = controls.choice("studied category")
    weakest = controls.choice(("weakest category", study.answers.source))
    start = weakest.value
    if start not in study.categories:
        weakest.set(start := study.weakest)  # held, so that a correction does not move her
    slot = replace(hers, value=hers.value if hers.value in study.categories else start)
    chosen: str = controls.select("Category", study.categories, slot, study.view.declared.label, width=220)
    return chosen


def say_basis(study: Study, *categories: str) -> None:
    """Say which stories a study's figures rest on."""
    text.small(wording.basis(study, list(categories)))
    if (scored := len(study.truth[list(categories)].dropna(how="all"))) < FEWEST_STORIES:
        text.notice(f"With only {count(scored, 'tagged report')}, these figures say little about the model.")
