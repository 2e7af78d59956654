"""Loading a file, and the screen that says how it was understood."""

from functools import partial

import streamlit as st

from safecity.intake.whatsapp import chat_in
from safecity.messages import msg, msg_as
from safecity.phrases import sentences
from safecity.reports.reading import Reading
from safecity.reports.reading.formats.chats import IsAChat
from safecity.reports.reading.preview import preview_of
from safecity.workspace.results import data
from safecity.workspace.uploads import FIRST_GUESS, Source
from ui import controls, state
from ui.collecting import inbox
from ui.components import questions, text
from ui.own_data import reading_choices, tag_proposals, understanding
from ui.translation import language, say

_LINE = msg_as("of a file", "Line")


def load_a_file() -> None:
    """Draw the place to drop a file."""
    session = state.session()
    controls.file(
        msg("Your reports: a spreadsheet (Excel or CSV), a map (KML or KMZ), JSON, text or a ZIP"),
        session.load_file,
        every_dataset=True,
    )
    text.small(
        msg("Only the stories are required. Reporters' names, emails and phones tell people apart, and are not kept.")
    )


def asks_of_the_open_file() -> bool:
    """Tell whether the open dataset's questions and proposals stand under its reading, and so not in the tabs."""
    session = state.session()
    return bool(not session.unread and session.upload and session.upload.source and not session.upload.source.meant_for)


def show_reading() -> None:
    """Draw what became of the file that is open or waits for an answer."""
    session = state.session()
    if (source := session.unread or (session.upload.source if session.upload else None)) is None:
        return
    if isinstance(source.outcome, IsAChat):
        session.unread = None
        inbox.open_chat(chat_in(source.outcome.text))
        st.switch_page("../pages/collect.py")
    if isinstance(source.outcome, Reading):
        _show(source, source.outcome)
        return
    text.notice(str(source.outcome), "problem")
    if source.options != FIRST_GUESS or source.answers:
        controls.action(msg("Go back to the first guess"), partial(session.read_again, source, FIRST_GUESS))


def _show(source: Source, reading: Reading) -> None:
    session = state.session()
    account = reading.account
    opened = sentences(msg("{file} is open on every page.", file=source.name), account.summary)

    def confirm() -> None:
        session.confirm_reading(source)
        controls.choice("confirmed").set(reading.options)

    if not source.waits and controls.choice("confirmed").value == source.options:
        text.lead(opened)
        is_open, section = controls.fold(msg("How your file was understood"), controls.choice("the understanding"))
        if is_open:
            with section:
                _reports(source, reading)
                _details(source, reading)
    else:
        with st.container(border=True):
            text.heading(msg("How your file was understood"))
            if source.waits:
                text.lead(msg("Check {file} before it opens. The likely answers are filled in.", file=source.name))
            else:
                text.lead(opened)
            understanding.ask(source, reading)
            _reports(source, reading)
            if source.waits:
                text.line(account.summary)
            with st.container(horizontal=True):
                # Beside an update's preview, the next step is to accept that.
                look = "secondary" if source.meant_for and not source.waits else "primary"
                controls.action(msg("Yes, that is right"), confirm, repr(reading.options), type=look)
                if source.waits:
                    controls.action(msg("Cancel"), partial(session.open, session.current), source.name, type="tertiary")
            _details(source, reading)
    reading_choices.offer(source, reading)
    if asks_of_the_open_file():
        view = state.get(data.view)
        questions.ask_all(view)
        tag_proposals.draw(view.tagging)


def _reports(source: Source, reading: Reading) -> None:
    reading_choices.ask_for_zone(source, reading)
    if reports := preview_of(reading.reports):
        text.heading(msg("Three of your reports") if reports[2:] else msg("Your reports"))
        headers = _LINE, msg("Story"), msg("When"), msg("Where"), msg("Tags")
        text.table_of(headers, reports)


def _details(source: Source, reading: Reading) -> None:
    account = reading.account
    understanding.columns_and_tags(source, reading)
    text.facts(account.explanations())
    if rows := len(account.entries):
        with controls.section(msg("Rows left out or read in part ({number})", number=rows)):
            headers = [say(each) for each in (_LINE, msg("Outcome"), msg("Reason"))]
            st.dataframe(account.rows(language()).set_axis(headers, axis="columns"), hide_index=True, placeholder="")
