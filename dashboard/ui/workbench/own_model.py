"""Opening a Hugging Face classifier, or a model's folder, for this tab."""

import streamlit as st

from safecity.errors import SafeCityError
from ui import controls, failures, progress, state
from ui.components import text


def offer() -> None:
    """Draw the form that opens a model, or the progress of the one in hand."""
    session = state.session()
    if session.shared:
        text.line("In shared mode only the shipped models are offered. Run the app on your own computer to use yours.")
        return
    if session.opening and not session.opening.done():
        progress.follow(session.opening, "Opening the model. A first download can take minutes.")
        return
    text.lead("Study any Hugging Face text classifier, with its own labels, on every page.")
    name = controls.choice("own model")

    def start(given: dict[str, str]) -> None:
        # Windows puts quotes round a path that is copied.
        name.set(typed := given["name"].strip().strip('"'))
        if not typed:
            raise SafeCityError("Type the model's folder, or its name on the hub.")
        session.open_model(typed)

    with controls.form("own model", name.value, width=720) as form:
        label = "Its folder on this computer, or its name on the Hugging Face hub"
        form.field("name", st.text_input, label, name.value or "", placeholder="owner/model")
        st.caption(
            "A name on the hub is downloaded once, which tells the hub that name and your address. No story leaves "
            "this computer. Only safetensors weights are read, and no code that comes with a model is run."
        )
        form.submit("Open the model", start, type="primary")
    if session.opening:
        # A failure stays on screen until she tries again.
        with failures.explained():
            session.use_model(session.add_model(session.opening.result()))
            controls.choice("studied").set("")
            controls.choice("models tab").set("here")
            session.opening = None
            st.rerun()
