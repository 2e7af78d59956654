"""Whose answers are studied, and on which reports. The choices carry between the Models and Errors pages."""

from collections import Counter
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from safecity.analysis.errors.answers import Answers, model_answers
from safecity.analysis.errors.imported import read_predictions
from safecity.analysis.errors.study import FEWEST_STORIES, Study, true_tags, weakest_form
from safecity.analysis.errors.training import Training, find_training
from safecity.analysis.view import View
from safecity.corpus.files import corpus_folder, has_corpus
from safecity.corpus.join import load_corpus
from safecity.errors import SafeCityError
from safecity.models.any_model import corrected
from safecity.models.base import Model
from safecity.models.checkpoint import Checkpoint
from safecity.models.metrics import tag_matrix
from safecity.reports.forms import FORMS, form_in_words
from ui import datasets, state, text

T = TypeVar("T")
FILE = "file/"
"""Starts the name of predictions from a file. No model's name can hold a slash."""
_SPLITS = {"test": "Test split", "dev": "Dev split", "train": "Training split", "": "All splits"}
_LEFT_OUT = {
    "trained": "that the model was trained on",
    "untagged": "with no tag for this form",
    "unanswered": "that the model gave no answer for",
}


def key(name: str) -> str:
    return f"workbench:{datasets.choice()}:{name}"


def titles() -> dict[str, str]:
    """Every model and file of predictions by name, the sidebar's model first."""
    offered = {state.checkpoint().name: state.checkpoint(), **state.checkpoints()}
    uses = Counter(each.settings.title for each in offered.values())
    models = {
        name: each.settings.title + (f", {name}" if uses[each.settings.title] > 1 else "")
        for name, each in offered.items()
    }
    return models | {name: f"{answers.title} (from a file)" for name, answers in files().items()}


def files() -> dict[str, Answers]:
    """They go by the reports' positions, so they belong to the dataset as it stands."""
    loaded: dict[str, Answers] = st.session_state.setdefault(key(f"files:{datasets.opened().dataset.digest}"), {})
    return loaded


def model_of(study: Study) -> Model | None:
    """None for predictions from a file."""
    names = [name for name, each in state.checkpoints().items() if each.digest == study.answers.digest]
    return state.model(names[0]) if names else None


def require_tags() -> None:
    """Without tags the page ends here, before the model is kept waiting for."""
    tags = tag_matrix(datasets.opened().dataset.reports, list(FORMS))
    if pd.isna(tags).all() and not datasets.edits().corrections:
        text.notice(
            "No report in this dataset is tagged, so there is nothing to check the model against. Tag some on the "
            "Stories page, or choose another dataset in the sidebar."
        )
        st.page_link("../pages/stories.py", label="Tag stories")
        st.stop()


def choose_reports() -> None:
    """Draw the controls that `study` obeys."""
    if datasets.opened().dataset.origin == "corpus":
        st.selectbox(
            "Stories", _SPLITS, format_func=_SPLITS.__getitem__, key=key("split"), width=150, persist_state="session"
        )
    st.toggle(
        "Count training stories",
        key=key("with trained"),
        help="A model does better on stories that it learnt from, so they are left out of scores unless you ask.",
        persist_state="session",
    )
    with st.popover("Load predictions"):
        _load_file()


def _load_file() -> None:
    turn = st.session_state.get("predictions turn", 0)
    box = f"predictions:{turn}"

    def read() -> None:
        file, reports = st.session_state[box], datasets.opened().dataset.reports
        # A new key makes Streamlit drop its own copy of the file.
        st.session_state["predictions turn"] = turn + 1
        try:
            files()[FILE + file.name] = read_predictions(file.getvalue(), file.name, reports)
            st.session_state[key("studied")] = FILE + file.name
        except SafeCityError as error:
            st.session_state["predictions problem"] = str(error)

    st.file_uploader("Another model's predictions, as CSV", key=box, on_change=read)
    if problem := st.session_state.pop("predictions problem", None):
        text.notice(problem, "problem")
    st.caption(
        "It needs `id` or `text`, and for each form `p_ogling` (0 to 1), `pred_ogling` (0 or 1) or both, as "
        "`safecity classify` writes them. The file stays in memory, in this tab."
    )


def choose_studied() -> str:
    """The sidebar's model, or a file once one is loaded."""
    options = {"": "The model in the sidebar"} | {name: answers.title for name, answers in files().items()}
    studied = len(options) > 1 and st.selectbox(
        "Answers of", options, format_func=options.__getitem__, key=key("studied"), width=230, persist_state="session"
    )
    return studied or state.checkpoint().name


def study(view: View, name: str) -> Study:
    """Until that model has read the dataset, the page ends here."""
    memo, title = datasets.opened().memo, titles()[name]
    checkpoint = None if name in files() else state.checkpoint(name)
    if checkpoint:
        scores = state.scoring(name).require(state.READING)
        answers = memo.get(
            ("answers", checkpoint.digest, title), lambda: model_answers(scores, title, checkpoint.digest)
        )
    else:
        answers = files()[name]
    # The stories of a dataset that was deleted must not be shown as neighbours.
    kept = tuple(name for origin, name in datasets.choices() if origin != "upload")
    training = memo.get(("training", checkpoint and checkpoint.digest, kept), lambda: _training(checkpoint))
    split = st.session_state.get(key("split"), "test") if view.dataset.origin == "corpus" else ""
    return Study(view, answers, training, split, st.session_state.get(key("with trained"), False))


def _training(checkpoint: Checkpoint | None) -> Training:
    dataset, store, own = datasets.opened().dataset, datasets.workspace(), None
    if checkpoint and store and (source := checkpoint.settings.trained_on) != "corpus" and source in store.datasets():
        kept = store.open(source)
        own = corrected(kept.reports, store.edits(kept))
    corpus = dataset.reports if dataset.origin == "corpus" else _corpus(corpus_folder()) if has_corpus() else None
    return find_training(checkpoint.settings if checkpoint else None, dataset, corpus, own)


@st.cache_resource(show_spinner="Opening the stories that the model was trained on")
def _corpus(folder: Path) -> pd.DataFrame:
    return load_corpus(folder).reports


def identity(study: Study) -> tuple[Hashable, ...]:
    """All that a study's scores depend on. A mark is not among it."""
    corrections = repr(study.view.edits.corrections)
    return study.view.dataset.digest, study.answers.digest, study.split, study.with_trained, corrections


def remember(study: Study, name: tuple[Hashable, ...], compute: Callable[[], T]) -> T:
    return state.private_memo().get((*name, *identity(study)), compute, keep=12)


def scores(study: Study) -> dict[str, Any]:
    """With nothing to score, the page ends here and says why."""
    if not study.forms:
        text.notice(_nothing_to_score(study))
        st.stop()
    return remember(study, ("scores",), study.scores)


def _nothing_to_score(study: Study) -> str:
    left_out = pd.DataFrame(map(study.left_out, study.answers.forms)).sum()
    if left_out["trained"]:
        return "The model was trained on all of these stories. Turn on “Count training stories” to see them anyway."
    if left_out["unanswered"]:
        return "The model has no answer for any of these tagged stories. The models here read English only."
    tagged = ", ".join(form_in_words(form) for form in true_tags(study.view).dropna(axis="columns", how="all").columns)
    return f"These stories are not tagged with a form that this model knows{tagged and f'; they have: {tagged}'}."


def choose_form(study: Study) -> str:
    """The weakest at first. The choice lasts for as long as the model knows the form."""
    chosen = st.session_state.get(key("form"))
    if chosen not in study.forms:
        chosen = weakest_form(scores(study))
    box = key("form box")
    st.session_state[box] = st.session_state[key("form")] = chosen

    def keep() -> None:
        st.session_state[key("form")] = st.session_state[box]

    return st.selectbox("Form", study.forms, format_func=text.label, key=box, on_change=keep, width=220)


def account(study: Study, form: str) -> None:
    """Which stories the figures rest on."""
    rows = study.truth[form].dropna().index
    where = f" of the {_SPLITS[study.split].lower()}" if study.split else ""
    sentences = [f"Scored on {text.count(len(rows), 'tagged report')}{where}."]
    left_out = study.left_out(form)
    if reasons := [f"{left_out[reason]:,} {why}" for reason, why in _LEFT_OUT.items() if left_out[reason]]:
        sentences.append(f"Left out: {'; '.join(reasons)}.")
    if trained := int(study.training.trained[rows].sum()):
        sentences.append(f"The model was trained on {trained:,} of those scored, which flatters it.")
    if study.split in ("dev", "") and study.view.dataset.origin == "corpus":
        sentences.append("Its thresholds were chosen on the dev split.")
    corrections = study.view.edits.corrections
    if mended := int(
        study.view.table["id"][rows].isin([each for each in corrections if form in corrections[each]]).sum()
    ):
        sentences.append(f"Your own answer stands for the tag of {mended:,}.")
    text.small(" ".join([*sentences, study.training.caveat]))
    if len(rows) < FEWEST_STORIES:
        text.notice(f"With only {text.count(len(rows), 'tagged report')}, these figures say little about the model.")
