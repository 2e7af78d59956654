"""What could be merged, split or linked among her tags, each with a button to accept it or to undo it."""

from functools import partial

import streamlit as st

from safecity.messages import msg
from safecity.reports.tag_proposals import TagProposal, TagRule, proposals
from safecity.reports.tag_wording import proposal_sentence
from safecity.reports.tagging import Tagging
from ui import controls, state
from ui.components import text

_BUTTONS = {TagRule.SEVERAL: msg("Split it"), TagRule.NEAR_FORM: msg("Link them")}


def draw(tagging: Tagging) -> None:
    """Draw any proposals for the open dataset's tags."""

    def toggle(proposal: TagProposal) -> None:
        for edit in proposal.toggled(tagging, state.session().edits):
            state.session().edit(*edit)

    if found := proposals(tagging):
        with st.container(border=True):
            text.heading(msg("Suggestions for your tags"))
            for each in found:
                with st.container(horizontal=True, vertical_alignment="center"):
                    text.line(proposal_sentence(each, tagging))
                    label = msg("Undo") if each.is_accepted else _BUTTONS.get(each.rule, msg("Merge them"))
                    controls.action(label, partial(toggle, each), "tag proposal", each.tags[0].key)
