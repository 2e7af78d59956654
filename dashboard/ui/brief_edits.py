"""What the user can change in a brief: its cover, its places' names, and which stories may count towards a place."""

import pandas as pd
import streamlit as st

from safecity.analysis.view import View
from safecity.reports.quality.names import is_address
from safecity.sharing.brief import LIMITS, Cover
from safecity.sharing.disclosure import Disclosure
from safecity.sharing.private import to_review
from safecity.sharing.summary import Summary
from ui import cards, datasets, text
from ui.own_data import keeping

_AT_A_TIME = 15


def cover() -> Cover:
    with st.form("cover", border=False):
        title, organisation = (
            st.text_input(name.capitalize(), max_chars=LIMITS[name], key=f"brief:{name}", persist_state="session")
            for name in ("title", "organisation")
        )
        note = st.text_area(
            "Your note",
            max_chars=LIMITS["note"],
            placeholder="It is printed as you write it, so quote no story and name no one.",
            key="brief:note",
            persist_state="session",
        )
        st.form_submit_button("Put these in the brief")
    return Cover(title, organisation, note)


def rename(view: View, summary: Summary) -> None:
    if not summary.places:
        text.line("This brief names no place.")
        return
    keeping.warn_if_unsaved()
    ranks = {place.key: rank for rank, place in enumerate(summary.places, 1)}
    key = st.selectbox("Place", ranks, format_func=lambda key: f"{ranks[key]}. {summary.name_of(key)}")
    with st.form("rename", border=False):
        own = view.edits.brief_names.get(key, "")
        name = st.text_input("Your name for it (blank for the usual one)", own, max_chars=60, key=f"brief name:{key}")
        if st.form_submit_button("Rename"):
            datasets.edit("brief_names", {key: name.strip() or None})
            st.rerun()
    if is_address(pd.Series([own])).any():
        text.notice("This name may point to a house or building. Name a street or landmark instead.", "problem")


def review(view: View, disclosure: Disclosure) -> None:
    waiting = to_review(disclosure.rows, disclosure.kept_out)
    if waiting.empty:
        text.line("No story is waiting for you.")
    else:
        text.line("Each stays out of the map and the list of places until you tick it. This list is never shared.")
        keeping.warn_if_unsaved()
        with st.form("review", border=False):
            answers = {}
            for row, report in zip(waiting.index[:_AT_A_TIME], waiting["id"], strict=False):
                story, answer = st.columns([3, 2], gap="large")
                with story:
                    cards.stories(waiting.loc[[row]])
                with answer:
                    key = datasets.key(f"public:{report}")
                    answers[report] = st.checkbox("Not in a home, and not by a relative", key=key)
                    text.small(f"Kept out: {disclosure.kept_out.loc[row]}.")
            if st.form_submit_button("Save these, and keep the unticked ones out"):
                datasets.edit("in_public", answers)
                st.rerun()
    if (reviewed := view.edits.in_public) and st.button(f"Undo my {text.count(len(reviewed), 'review')}"):
        datasets.edit("in_public", dict.fromkeys(reviewed))
        st.rerun()
