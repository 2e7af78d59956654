"""The draft incident report: a form to fill in, and then the confirmed report to print, save or add."""

from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from safecity.drafting.draft import Draft, Suggestion, time_of_day
from safecity.drafting.helplines import helplines
from safecity.reports import columns as col
from safecity.reports.circumstances import CIRCUMSTANCES, UNSPECIFIED
from safecity.workspace import keeping
from safecity.workspace.results import data
from ui import controls, failures, state
from ui.components import outputs, text
from ui.drafting import particulars


def draft_form(suggestion: Suggestion | None) -> None:
    """Draw the notebook's report. With no suggestion the form is blank."""
    session = state.session()
    notebook, suggestion = session.notebook, suggestion or Suggestion({}, [], [], {}, {})
    if session.current.origin in ("upload", "kept"):
        suggestion = replace(suggestion, categories=state.get(data.tagging).categories())
    if "sexual_assault" in (*suggestion.likely, *suggestion.possible):
        text.notice("You do not have to deal with this alone. The Helplines button above lists people you can call.")
    if notebook.checked:
        _confirmed(notebook.checked)
        return
    where = "in this server's memory" if session.shared else "on this computer"
    st.caption(
        "A suggestion enters the report only if you tick or press it. Nothing is sent to anyone: your story stays "
        f"{where}, unsaved."
    )
    if notebook.has_set_aside:
        with st.container(horizontal=True, vertical_alignment="center"):
            text.line("The story has changed, so this is a new report.")
            controls.action("It is the same report: bring back my answers", notebook.bring_back)
    left, right = st.columns(2, gap="large")
    with left:
        _ask_categories(suggestion)
        controls.words("Something else", _answer("something_else"), placeholder="Whatever the boxes do not say")
    with right:
        particulars.ask_place(_answer("place"), suggestion.particulars.places)
        particulars.ask_day(_answer("day"), suggestion.particulars.days)
        particulars.ask_clock(_answer("clock"), suggestion.particulars.clocks)
        _ask_circumstances(suggestion)
    story = notebook.story.strip()
    controls.action("I have checked it: print or save", lambda: notebook.confirm(story, suggestion), type="primary")


def _answer(name: str, suggested: Any = None) -> controls.Slot[Any]:
    answers = state.session().notebook.answers
    return controls.Slot(("draft", name), answers.get(name, suggested), lambda value: answers.update({name: value}))


def _ask_categories(suggestion: Suggestion) -> None:
    st.markdown("**What happened**")
    _source_words(suggestion.words.get("act"))
    hinted = {*suggestion.likely, *suggestion.possible}
    for name in suggestion.offered:
        category = suggestion.categories[name]
        label = category.label + (category.meaning and f" :gray[({category.meaning})]")
        hint = " *possible: tick it if it happened to you*" * (name in hinted)
        controls.toggle(label + hint, _answer(col.tag(name), False), box=True)


def _ask_circumstances(suggestion: Suggestion) -> None:
    controls.words("Who it was, in your words", _answer("who"))
    particulars.offer(_answer("who"), suggestion.harassers)
    for name, circumstance in CIRCUMSTANCES.items():
        if name == col.TIME_OF_DAY and (clock := _answer("clock").value):
            text.small(f"Time of day: {time_of_day(clock)}, from the time that you gave.")
        else:
            controls.select(circumstance.label, circumstance.classes, _answer(name), _class_in_words)
            particulars.offer(_answer(name), suggestion.mentions(name))


def _class_in_words(option: str) -> str:
    return "(not said)" if option == UNSPECIFIED else option


def _source_words(words: list[str] | None) -> None:
    if words:
        text.small("From: " + ", ".join(f"“{each}”" for each in words[:6]))


def _confirmed(draft: Draft) -> None:
    session = state.session()
    notebook, home = session.notebook, keeping.draft_home(session)
    text.table(pd.DataFrame(list(draft.answers().items()), columns=["Your report", "As it will be printed or saved"]))
    if notebook.is_added and notebook.added_to == home and home in session.datasets:
        unsaved = " It stays in memory until you keep it, under Your data." if home.origin == "upload" else ""
        text.notice(f"Added to “{home.name}”, which is under Dataset in the sidebar.{unsaved}")
    with st.container(horizontal=True):
        outputs.print_button("Print the report", draft.to_html())
        st.download_button("Save as text", draft.to_text(), "incident-report.txt", on_click="ignore")
        st.download_button(
            "Save as JSON, for other programs",
            draft.to_json(),
            "incident-report.json",
            "application/json",
            on_click="ignore",
        )
        if notebook.added_to != home:
            own = "Add to the open dataset" + " (saved on this computer)" * (home.origin == "kept")
            controls.action(own if home == session.current else "Add to my drafts", partial(keeping.add_draft, session))
        elif not notebook.is_added:
            controls.action("Replace the version that I added", partial(keeping.add_draft, session), type="primary")
        controls.action("Change something", notebook.reopen)


def helpline_list() -> None:
    """Draw a button that lists the helplines."""
    with st.popover("Helplines"), failures.explained():
        text.line("If you are in danger now, call your local emergency number.")
        text.table(helplines())
