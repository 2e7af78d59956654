"""The list of themes with its headline, and the themes that the user named earlier."""

from functools import partial
from typing import Any

import streamlit as st

from safecity import phrases
from safecity.analysis.language import theme_wording
from safecity.analysis.language.themes import Theme
from safecity.analysis.view import View
from safecity.messages import Message, msg
from safecity.phrases import report_count
from safecity.workspace.results import language as results
from ui import controls, state
from ui.components import links, lists, text


def items(themes: list[Theme], settings: dict[str, Any]) -> tuple[Message, dict[int, lists.Item]]:
    """Give the headline and the list, both from the selected reports. A theme's number is its place in `themes`.

    Themes that only repeat a category come after those that tell her something new.
    """
    counts, shared = zip(*state.get(results.theme_summaries, **settings), strict=True)
    order = sorted(
        (number for number, reports in enumerate(counts) if reports),
        key=lambda number: (themes[number].is_rest, themes[number].repeats_a_category, -counts[number]),
    )
    named = {themes[number].title: counts[number] for number in order if not themes[number].is_rest}
    listed = {at: lists.Item(themes[at].title, shared[at], phrases.number(counts[at])) for at in order}
    return theme_wording.headline(named, sum(counts)), listed


def earlier(view: View, settings: dict[str, Any]) -> None:
    """Draw the themes that she named and that are not in the list, each with a way to its stories."""
    if not (themes := state.get(results.earlier_themes, **settings)):
        return
    text.heading(msg("Other themes that you named"))
    text.small(msg("Themes change with the stories. These are not among today's."))
    for theme in themes:
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.container(gap=None):
                text.line(msg("{name}: {reports}", name=theme.name, reports=report_count(len(theme.rows))))
                text.small(theme.how)
            if len(theme.rows):
                rows = partial(view.table.loc.__getitem__, theme.rows)
                links.opener(msg("Read its stories"), theme_wording.as_selection(theme.name), rows, theme.key)
            with controls.panel(msg("Forget")):
                forget = partial(state.session().edit, "theme_names", {theme.key: None})
                controls.action(msg("Yes, forget this name"), forget, theme.key)
