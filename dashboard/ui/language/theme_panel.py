"""One theme's stories and figures."""

import pandas as pd
import streamlit as st

from safecity.analysis import overview
from safecity.analysis.language.themes import Theme
from safecity.analysis.view import View
from ui import controls, state
from ui.components import cards, charts, links, text
from ui.own_data import keeping


def draw(theme: Theme, name: str, view: View, passing: pd.DataFrame) -> None:
    """Draw a theme's typical stories, and figures for those of its reports that are `passing` the filters."""
    session = state.session()
    rows = passing[passing.index.isin(theme.rows)]
    text.heading(name)
    text.small(f"{text.count(len(rows))}. Its own words: {', '.join(theme.keywords) or 'none'}.")
    with st.container(horizontal=True):
        for label, page in (("Show on the map", "map"), ("Read all its stories", "stories")):
            links.opener(label, f"the theme “{name}”", lambda: view.table.loc[theme.rows], page=page)
        with st.popover("Rename"):
            keeping.warn_if_unsaved()
            own = session.edits.theme_names.get(theme.key, "")
            with controls.form("theme name", theme.key, own, border=False) as form:
                form.field("name", st.text_input, "Your name for this theme", own)
                form.submit(
                    "Save the name",
                    lambda typed: session.edit("theme_names", {theme.key: typed["name"].strip() or None}),
                )

    stories, facts = st.columns([3, 2], gap="large")
    with stories:
        st.markdown("**Most typical stories.** They may describe assault, of children too.")
        cards.stories(view.table.loc[theme.typical])
    if len(rows):
        with facts:
            st.markdown("**Categories**")
            charts.categories(overview.category_counts(rows, view.categories).query("reports > 0").head(6))
            cards.usual_circumstances(rows, places=True)
            charts.hours(rows)
