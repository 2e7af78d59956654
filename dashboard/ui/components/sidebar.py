"""The choice of language, dataset and model, which holds on every page, and the Lock button."""

import streamlit as st

from safecity.messages import msg
from safecity.translations import offered
from safecity.workspace.selection import DatasetId
from ui import controls, state, translation
from ui.components import text, translating
from ui.own_data import locking


def choose_language() -> None:
    """Draw the choice of language, which needs no passphrase."""
    session = state.session()
    with st.sidebar:
        slot = controls.Slot("language", session.language, session.speak)
        controls.select(msg("Language"), session.languages.app_codes(), slot, offered.own_name)
        with st.container(key="sidebar-foot"):
            if translation.language().is_model_translated:
                text.small(msg("A language model made this translation."))
            translating.in_sidebar()


def choose_dataset() -> None:
    """Draw the choice of dataset."""
    session = state.session()
    with st.sidebar:
        controls.select(
            msg("Dataset"), session.datasets, controls.Slot("dataset", session.current, session.open), _title
        )
        locking.in_sidebar()
        if session.problem:
            text.notice(session.problem, "problem")
        if session.shared:
            text.small(msg("Shared mode: nothing is kept, and only this browser sees what you load or type."))


def choose_model(*, is_studied: bool) -> None:
    """Draw the choice of model where models are studied. Elsewhere, only say so if it is not the usual one."""
    session = state.session()
    models = session.checkpoints
    with st.sidebar:
        if is_studied:
            chosen = controls.Slot("model", session.model_name, session.use_model)
            controls.select(msg("Model"), models, chosen, lambda name: models[name].title)
        elif session.model_name != session.usual_model and session.page != "draft":
            text.notice(
                msg("Predictions here come from the model that you chose: {model}.", model=session.checkpoint.title)
            )
            controls.action(msg("Go back to the usual model"), lambda: session.use_model(None))


def _title(which: DatasetId) -> str:
    return {
        "sample": msg("Invented sample"),
        "corpus": msg("Safecity research corpus"),
        "upload": msg("{name} (not kept)", name=which.name),
        "kept": msg("{name} (kept)", name=which.name),
    }[which.origin]
