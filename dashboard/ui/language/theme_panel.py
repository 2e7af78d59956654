"""One theme's stories and figures."""

import pandas as pd
import streamlit as st

from safecity.analysis import overview
from safecity.analysis.language.theme_wording import as_selection
from safecity.analysis.language.themes import Theme
from safecity.analysis.view import View
from safecity.messages import msg, plural
from safecity.phrases import in_a_row, sentences
from ui import controls, state
from ui.components import cards, charts, links, text
from ui.own_data import keeping


def draw(theme: Theme, view: View, passing: pd.DataFrame) -> None:
    """Draw a theme's typical stories, and figures for those of its reports that are `passing` the filters."""
    rows = passing[passing.index.isin(theme.rows)]
    text.heading(theme.title)
    words = msg("Its own words: {words}.", words=in_a_row(theme.keywords)) if theme.keywords else ""
    text.small(sentences(plural("{count} report.", "{count} reports.", len(rows)), words))
    if theme.title != theme.name:
        text.small(msg("The model calls it “{name}”.", name=theme.name))
    with st.container(horizontal=True):
        for label, page in ((msg("Show on the map"), "map"), (msg("Read all its stories"), "stories")):
            links.opener(label, as_selection(theme.title), lambda: view.table.loc[theme.rows], page=page)
        if not theme.is_rest:
            _offer_to_rename(theme)

    stories, facts = st.columns([3, 2], gap="large")
    with stories:
        text.strong(msg("Most typical stories. They may describe assault, of children too."))
        cards.stories(rows.loc[theme.typical.intersection(rows.index, sort=False).union(rows.index[:5], sort=False)])
    if len(rows):
        with facts:
            text.strong(msg("Categories"))
            charts.categories(overview.category_counts(rows, view.categories).query("reports > 0").head(6))
            cards.usual_circumstances(rows, places=True)
            charts.hours(rows)


def _offer_to_rename(theme: Theme) -> None:
    session = state.session()
    with controls.panel(msg("Rename")):
        keeping.warn_if_unsaved()
        own = session.edits.theme_names.get(theme.key, "")
        with controls.form("theme name", theme.key, own, border=False) as form:
            form.field("name", st.text_input, msg("Your name for this theme"), own)
            form.submit(
                msg("Save the name"),
                lambda typed: session.edit("theme_names", {theme.key: typed["name"].strip() or None}),
            )
