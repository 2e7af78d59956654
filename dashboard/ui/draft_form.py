"""The draft incident report on the Classify page."""

from datetime import date

import streamlit as st

from safecity.analysis.draft import Draft, Suggestion
from safecity.analysis.helplines import helplines
from safecity.reports.circumstances import CIRCUMSTANCES, UNSPECIFIED
from safecity.reports.forms import FORMS
from ui import datasets, failures, text, widgets


def draft_form(story: str, suggestion: Suggestion | None, key: str) -> None:
    """`key` changes with the story, so that a new story starts a new form. With no suggestion the form is blank."""
    where = "in this server's memory" if datasets.is_shared() else "on this computer"
    st.caption(f"Check and change anything. Nothing is sent to anyone: your story stays {where}, unsaved.")
    likely, possible = (suggestion.likely, suggestion.possible) if suggestion else ([], [])
    words = suggestion.words if suggestion else {}

    left, right = st.columns(2, gap="large")
    with left:
        st.markdown("**What happened**")
        _source_words(words.get("act"))
        forms = [
            form
            for form in sorted(FORMS, key=lambda form: (form not in likely, form not in possible))
            if st.checkbox(
                text.label(form) + (" *(possible: tick it if it happened)*" if form in possible else ""),
                form in likely,
                key=f"{key}:{form}",
                persist_state="session",
            )
        ]
    with right:
        circumstances = {}
        for name, circumstance in CIRCUMSTANCES.items():
            read = suggestion.circumstances.get(name, UNSPECIFIED) if suggestion else UNSPECIFIED
            box, source = st.columns([3, 2], vertical_alignment="bottom")
            chosen = box.selectbox(
                circumstance.label,
                circumstance.classes,
                circumstance.classes.index(read),
                lambda option: "(not said)" if option == UNSPECIFIED else option,
                key=f"{key}:{name}",
                persist_state="session",
            )
            if chosen != UNSPECIFIED:
                circumstances[name] = chosen
            with source:
                _source_words(words.get(circumstance.span) if read != UNSPECIFIED else None)
        place = st.text_input("Name of the place", key=f"{key}:place", persist_state="session")
        day_box, clock_box = st.columns(2)
        day = day_box.date_input(
            "Date", None, date(1950, 1, 1), "today", key=f"{key}:day", format="DD/MM/YYYY", persist_state="session"
        )
        clock = clock_box.time_input("Time", None, key=f"{key}:clock", persist_state="session")
    # A download does not wait for a field that is still being typed in, so saving needs this click first.
    draft = Draft(story, forms, circumstances, place, day, clock)
    if st.session_state.get(f"{key}:checked") == draft:
        _actions(draft, key)
    elif st.button("I have checked it: print or save", type="primary"):
        st.session_state[f"{key}:checked"] = draft
        st.rerun()


def _source_words(words: list[str] | None) -> None:
    if words:
        text.small("From: " + ", ".join(f"“{each}”" for each in words[:6]))


def _actions(draft: Draft, key: str) -> None:
    origin, _ = datasets.choice()
    with st.container(horizontal=True):
        widgets.print_button("Print the report", draft.to_html())
        st.download_button("Save as text", draft.to_text, "incident-report.txt", on_click="ignore")
        st.download_button("Save as JSON", draft.to_json, "incident-report.json", "application/json", on_click="ignore")
        added = st.session_state.get(f"{key}:added")
        label = {"kept": "Add to the open dataset (saved on this computer)", "upload": "Add to the open dataset"}
        if st.button(label.get(origin, "Add to my drafts"), disabled=bool(added)):
            st.session_state[f"{key}:added"] = datasets.add_report(draft.to_report())
            st.rerun()
    if added:
        unsaved = " It stays in memory until you keep it, under Your data." if origin == "upload" else ""
        text.notice(f"Added to “{added}”.{unsaved}")


def helpline_list() -> None:
    with st.popover("Helplines"), failures.explained():
        text.line("If you are in danger now, call your local emergency number.")
        text.table(helplines())
