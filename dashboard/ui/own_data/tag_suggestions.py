"""What could be merged, split or linked among her tags, each with a button to accept it or to undo it."""

from functools import partial

import streamlit as st

from safecity.messages import msg
from safecity.reports import tag_suggestions
from safecity.reports.category_edits import Edit
from safecity.reports.tag_suggestions import TagRule, TagSuggestion
from safecity.reports.tag_wording import suggestion_sentence
from safecity.reports.tagging import Tagging
from ui import controls, state
from ui.components import text

_BUTTONS = {TagRule.SEVERAL: msg("Split it"), TagRule.NEAR_FORM: msg("Link them")}


def draw(tagging: Tagging) -> None:
    """Draw any suggestions for the open dataset's tags."""
    if not (found := tag_suggestions.suggestions(tagging)):
        return

    def carry_out(suggestion: TagSuggestion) -> None:
        work = tag_suggestions.undo if suggestion.is_accepted else tag_suggestions.accept
        save_all(work(suggestion, tagging, state.session().edits))

    categories = tagging.categories()
    with st.container(border=True):
        text.heading(msg("Suggestions for your tags"))
        for each in found:
            with st.container(horizontal=True, vertical_alignment="center"):
                text.line(suggestion_sentence(each, tagging, categories))
                label = msg("Undo") if each.is_accepted else _BUTTONS.get(each.rule, msg("Merge them"))
                controls.action(label, partial(carry_out, each), "tag suggestion", each.tags[0].key)


def save_all(changes: list[Edit]) -> None:
    """Make some edits to the open dataset."""
    for edit in changes:
        state.session().edit(*edit)
