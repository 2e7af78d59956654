"""Buttons that open another page, on some reports or on one of its tabs."""

from collections.abc import Callable, Hashable

import pandas as pd
import streamlit as st

from safecity.messages import msg
from safecity.phrases import reworded
from safecity.workspace.selection import Selection
from ui import controls, state
from ui.components import filters, text

_SCROLL = (
    "<script>setTimeout(() => document.querySelector('[role=tablist]').scrollIntoView({block: 'center'}), 300)</script>"
)


def opener(
    label: str,
    name: str,
    rows: Callable[[], pd.DataFrame],
    about: Hashable = "",
    page: str = "stories",
    *,
    unfiltered: bool = False,
) -> None:
    """Draw a button that goes to another page, narrowed to some reports.

    Reports that were found `unfiltered` may lie outside the chosen city, area or filters, so those are cleared.
    """

    def go() -> None:
        if unfiltered:
            state.session().select(Selection())
        filters.focus_on(name, rows())
        st.switch_page(f"../pages/{page}.py")

    controls.action(label, go, name, about)


def list_on_stories(show: str = "", *, queue: bool = False) -> None:
    """Go to Stories with its search cleared, to `show` one part of the dataset or the review `queue`."""
    for name, value in {"show": show, "search": "", "review queue": queue}.items():
        controls.choice(name).set(value)
    if state.session().page != "stories":
        st.switch_page("../pages/stories.py")


def data_tab() -> controls.Slot[str]:
    """Give the open tab of Your data. It stays open when the dataset changes, as deleting or restoring one does."""
    return controls.choice("data tab", every_dataset=True)


def open_data_tab(tab: str) -> None:
    """Go to one tab of Your data."""
    data_tab().set(tab)
    _came_for_a_tab().set(True)
    st.switch_page("../pages/your_data.py")


def to_your_data(label: str, tab: str) -> None:
    """Draw a link to one tab of Your data."""
    controls.action(label, lambda: open_data_tab(tab), type="tertiary")


def to_page(label: str, page: str) -> None:
    """Draw a link to a page."""
    st.page_link(f"../pages/{page}.py", label=text.label(label))


def scroll_to_data_tabs() -> None:
    """Bring the tabs into sight after a link to one, since an open file's reading stands above them."""
    if _came_for_a_tab().value:
        _came_for_a_tab().set(False)
        st.html(_SCROLL, unsafe_allow_javascript=True)


def _came_for_a_tab() -> controls.Slot[bool]:
    return controls.choice("came for a tab", every_dataset=True)


def sentence(claim: str, figures: str, rows: Callable[[], pd.DataFrame], about: Hashable = "") -> None:
    """Draw a finding, with a button that opens its stories."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        with st.container(gap=None):
            text.line(claim)
            text.small(figures)
        opener(msg("Read the stories"), reworded(claim, lambda said: said.rstrip(".।")), rows, about)
