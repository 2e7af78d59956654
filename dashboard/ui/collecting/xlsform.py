"""The form that people fill in on their phones."""

from functools import partial

import streamlit as st

from safecity.intake import xlsform
from safecity.languages import language_name
from safecity.messages import msg
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.workspace.results import data
from ui import controls, state
from ui.components import text

_EXCEL = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def offer() -> None:
    """Draw the form's choices, its button, and the steps that follow."""
    session = state.session()
    is_hers = session.current.origin in ("upload", "kept")
    tagging = state.get(data.tagging)
    stories = state.get(data.edited)[col.TEXT]
    offered = xlsform.askable(tagging.categories() if is_hers else Categories())
    text.lead(msg("A form for KoboToolbox or ODK, which asks for consent and never asks who someone is."))
    text.line(msg("It asks what happened, when and where. Every question after consent can be skipped."))
    ticks = controls.choice("form categories", list(xlsform.choices_of(tagging) if is_hers else offered))
    chosen = controls.several(
        msg("Its tick boxes, which anyone with the link can read. Type to add your own."),
        dict.fromkeys([*offered, *ticks.value]),
        ticks,
        lambda name: offered.label(name) if name in offered else name,
        accept_new_options=True,
    )
    if (spoken := controls.choice("form languages")).value is None:
        spoken.set(xlsform.languages_of(stories if is_hers else stories[:0]))
    languages = controls.several(
        msg("Its languages; it opens in the first"),
        xlsform.languages_on_offer(),
        controls.choice("form languages"),
        language_name,
    )
    content = partial(xlsform.write_xlsform, list(xlsform.tick_boxes(offered, chosen).values()), languages)
    controls.download(
        msg("Save the form"),
        content,
        "form.xlsx",
        _EXCEL,
        type="primary",
        disabled=not languages,
    )
    text.small(xlsform.TRANSLATED)
    for column, (platform, steps) in zip(
        st.columns(len(xlsform.STEPS), gap="large"), xlsform.STEPS.items(), strict=True
    ):
        with column:
            text.heading(platform)
            st.markdown("\n".join(f"1. {text.label(step)}" for step in steps))
    text.line(msg("Then load its export under Your data, or connect to it under Refresh from your form."))
