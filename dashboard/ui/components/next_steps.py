"""Home's cards of what to do next."""

from functools import partial

import streamlit as st

from safecity.analysis.view import View
from safecity.workspace.next_steps import next_steps
from ui import controls, state
from ui.components import links, text


def draw(view: View) -> None:
    """Draw a card for each step."""
    steps = next_steps(state.session(), view)
    for step, column in zip(steps, st.columns(len(steps), border=True), strict=True):
        with column:
            go = (
                partial(links.open_data_tab, step.tab)
                if step.tab
                else partial(st.switch_page, f"../pages/{step.page}.py")
            )
            controls.action(step.action, go, type="primary" if step is steps[0] else "secondary")
            text.small(step.reason)
