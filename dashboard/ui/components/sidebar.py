"""The choice of dataset and model, which holds on every page, and the Lock button."""

import streamlit as st

from safecity.workspace.selection import DatasetId
from ui import controls, state
from ui.components import text
from ui.own_data import locking

_TITLES = {
    "sample": "Invented sample",
    "corpus": "Safecity research corpus",
    "upload": "{} (not kept)",
    "kept": "{} (kept)",
}


def choose_dataset() -> None:
    """Draw the choice of dataset."""
    session = state.session()
    with st.sidebar:
        controls.select("Dataset", session.datasets, controls.Slot("dataset", session.current, session.open), _title)
        locking.in_sidebar()
        if session.problem:
            text.notice(session.problem, "problem")
        if session.shared:
            st.caption("Shared mode: nothing is kept, and only this browser sees what you load or type.")


def choose_model(*, is_studied: bool) -> None:
    """Draw the choice of model where models are studied. Elsewhere, only say so if it is not the usual one."""
    session = state.session()
    offered = session.checkpoints
    with st.sidebar:
        if is_studied:
            chosen = controls.Slot("model", session.model_name, session.use_model)
            controls.select("Model", offered, chosen, lambda name: offered[name].title)
        elif session.model_name != session.usual_model and session.page != "draft":
            text.notice(f"Predictions here come from the model that you chose: {session.checkpoint.title}.")
            controls.action("Go back to the usual model", lambda: session.use_model(None))


def _title(which: DatasetId) -> str:
    return _TITLES[which.origin].format(which.name)
