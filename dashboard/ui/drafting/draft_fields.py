"""The draft incident report: boxes to fill in, and then the confirmed report to print, save or add."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from safecity.drafting.draft import Draft, StoryReading, time_of_day
from safecity.drafting.helplines import helplines
from safecity.messages import NOTHING, msg
from safecity.phrases import sentences
from safecity.reports import columns as col
from safecity.reports.circumstances import CIRCUMSTANCES, UNSPECIFIED
from safecity.reports.display_names import answer_name
from safecity.workspace import keeping
from safecity.workspace.results import data
from ui import controls, failures, state
from ui.components import outputs, text
from ui.drafting import particulars
from ui.translation import language


def draft_fields(read: StoryReading | None) -> None:
    """Draw the notebook's report. If the model has not `read` its story, nothing is offered."""
    session = state.session()
    notebook = session.notebook
    read = read or StoryReading({}, [], [], {}, {})
    if session.current.origin in ("upload", "kept"):
        read = replace(read, categories=state.get(data.tagging).categories())
    if "sexual_assault" in (*read.likely, *read.possible):
        text.notice(
            msg("You do not have to deal with this alone. The Helplines button above lists people you can call.")
        )
    if notebook.checked:
        _confirmed(notebook.checked)
        return
    text.small(
        msg("Your story stays in this server's memory, unsaved. It is sent to no one.")
        if session.shared
        else msg("Your story stays on this computer, unsaved. It is sent to no one.")
    )
    if notebook.set_aside:
        with st.container(horizontal=True, vertical_alignment="center"):
            text.line(msg("The story has changed, so this is a new report."))
            controls.action(msg("It is the same report: bring back my answers"), notebook.bring_back)
    left, right = st.columns(2, gap="large")
    with left:
        _ask_categories(read)
        controls.words(msg("Something else"), _answer("something_else"))
    with right:
        particulars.ask_place(_answer("place"), read.particulars.places)
        particulars.ask_day(_answer("day"), read.particulars.days)
        particulars.ask_clock(_answer("clock"), read.particulars.clocks)
        _ask_circumstances(read)
    story = notebook.story.strip()
    controls.action(msg("I have checked it: print or save"), lambda: notebook.confirm(story, read), type="primary")


def _answer(name: str) -> controls.Slot[Any]:
    answers = state.session().notebook.answers
    return controls.Slot(("draft", name), answers.get(name), lambda value: answers.update({name: value}))


def _ask_categories(read: StoryReading) -> None:
    text.strong(msg("What happened"))
    if acts := read.words.get("act"):
        particulars.source(acts[:6])
    hinted = {*read.likely, *read.possible}
    for name, title in read.offered.items():
        meaning = read.categories[name].meaning
        label = msg("{name} ({remark})", name=title, remark=meaning) if meaning else title
        if name in hinted:
            label = msg("{category} — possible: tick it if it happened to you", category=label)
        controls.toggle(label, _answer(col.tag(name)), box=True)


def _ask_circumstances(read: StoryReading) -> None:
    controls.words(msg("Who it was, in your words"), _answer("who"))
    particulars.offer(_answer("who"), read.harassers)
    for name, circumstance in CIRCUMSTANCES.items():
        if name == col.TIME_OF_DAY and (clock := _answer("clock").value):
            text.small(msg("{name}: {value}", name=circumstance.label, value=answer_name(time_of_day(clock))))
        else:
            controls.select(circumstance.label, circumstance.classes, _answer(name), _class_in_words)
            particulars.offer(_answer(name), read.mentions(name), answer_name)


def _class_in_words(option: str) -> str:
    return msg("(not said)") if option == UNSPECIFIED else answer_name(option)


def _confirmed(draft: Draft) -> None:
    session = state.session()
    notebook = session.notebook
    home = keeping.draft_home(session)
    text.table_of([msg("Your report"), msg("As it will be printed or saved")], draft.answers())
    if notebook.is_added and notebook.added_to == home and home in session.datasets:
        unsaved = msg("It is not saved until you keep it, under Your data.") if home.origin == "upload" else NOTHING
        text.notice(sentences(msg("Added to the dataset “{dataset}”.", dataset=home.name), unsaved))
    with st.container(horizontal=True):
        outputs.print_button(msg("Print the report"), draft.to_html(language()))
        controls.download(msg("Save as text"), draft.to_text(language()), "incident-report.txt")
        controls.download(
            msg("Save as JSON, for other programs"), draft.to_json(), "incident-report.json", "application/json"
        )
        add = partial(keeping.add_draft, session)
        if notebook.added_to != home:
            is_kept = home.origin == "kept"
            own = msg("Add to the open dataset (saved on this computer)") if is_kept else msg("Add to the open dataset")
            controls.action(own if home == session.current else msg("Add to my drafts"), add)
        elif not notebook.is_added:
            controls.action(msg("Replace the version that I added"), add, type="primary")
        controls.action(msg("Change something"), notebook.reopen)


def helpline_list() -> None:
    """Draw a button that lists the helplines."""
    with controls.panel(msg("Helplines")), failures.explained():
        text.line(msg("If you are in danger now, call your local emergency number."))
        headers = msg("Country"), msg("Helpline"), msg("Phone number")
        text.table_of(headers, helplines(language()).itertuples(index=False))
