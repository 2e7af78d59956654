"""Training a model on the open dataset, in the background and one at a time."""

import streamlit as st

from safecity.errors import SafeCityError
from safecity.models.trainers.paper_models import CLASSICAL
from safecity.models.training.new_model import FEWEST_REPORTS
from safecity.paths import home
from safecity.reports.dataset import Dataset
from safecity.workspace.store import Workspace
from safecity.workspace.training import TrainingRun, trainers_for
from ui import controls, progress, state
from ui.components import text


def offer() -> None:
    """Draw the form that starts a training, or the progress of the one in hand."""
    session = state.session()
    if session.shared:
        text.line("Training writes a model to the disk, so it is not offered in shared mode.")
    elif training_run := session.training_run:
        _follow(training_run)
    elif session.storage:
        _ask(session.storage, session.dataset)
    else:
        text.line(
            "A model is saved on this computer and holds words of its stories, so it can be trained only on a dataset "
            f"that you have chosen to keep. It needs at least {FEWEST_REPORTS} tagged stories."
        )
        st.page_link("../pages/your_data.py", label="Load or keep a dataset, under Your data")


def _ask(store: Workspace, dataset: Dataset) -> None:
    trainers = trainers_for(dataset)
    part = "its training split" if dataset.origin == "corpus" else "70% of its tagged reports; 15% tune it, 15% test it"
    text.lead(f"Train a model on “{dataset.name}”, with your corrections. It learns from {part}.")
    training_runs = state.session().shelf.training_runs

    def train(given: dict[str, str]) -> None:
        if home() in training_runs and not training_runs[home()].job.done():
            raise SafeCityError("Another model is being trained; wait for that one first.")
        training_runs[home()] = TrainingRun(store, dataset, given["trainer"], given["name"].strip())

    with controls.form("train", width=620) as form:
        form.field("trainer", st.selectbox, "Kind of model", trainers, format_func=trainers.__getitem__)
        form.field("name", st.text_input, "Name", "my-model")
        st.caption(
            (
                "The encoder goes on from the shipped one, so it needs the fewest reports. "
                if "encoder" in trainers
                else ""
            )
            + f"It may take many minutes to train a network; {CLASSICAL['tfidf']} is quick. The model stays on this "
            "computer, and may hold words of the stories."
        )
        form.submit("Train", train, type="primary")


def _follow(training_run: TrainingRun) -> None:
    session = state.session()
    stopping = training_run.stopping.is_set()

    def finish() -> None:
        session.shelf.training_runs.pop(home(), None)

    def use() -> None:
        finish()
        session.use_model(training_run.name)
        controls.choice("models tab").set("compare")

    if not training_run.job.done():
        progress.follow(training_run.job, "Stopping" if stopping else "Training. You can use other pages meanwhile.")
        controls.action("Stop training", training_run.stopping.set, disabled=stopping)
        return
    try:
        notes = training_run.job.result()
    except Exception:
        # A failure is shown once, and then the form is back.
        finish()
        st.button("Start again")
        raise
    text.lead(f"“{training_run.name}” is trained, and stands in the sidebar's list of models.")
    with st.expander("What the training reported"):
        text.facts(notes)
    with st.container(horizontal=True):
        controls.action("Use it now, and see its scores", use, type="primary")
        controls.action("Train another", finish)
