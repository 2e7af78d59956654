"""Loading a file: a question if it is unclear, then three reports as understood and the account of its rows."""

from functools import partial

import pandas as pd
import streamlit as st

from safecity.errors import SafeCityError
from safecity.phrases import listed
from safecity.reports import columns as col
from safecity.reports.reading import ROLES, Choice, ColumnQuestion, Question, Reading, limits
from safecity.workspace.uploads import FIRST_GUESS, Source
from ui import controls, state
from ui.components import text
from ui.own_data import reading_choices


def load_a_file() -> None:
    """Draw the place to drop a file."""
    session = state.session()
    controls.file("A spreadsheet of reports: CSV, TSV, Excel, JSON Lines, GeoJSON or plain text", session.load_file)
    st.caption(
        f"Only the stories are required. Up to {limits.MAX_ROWS:,} rows and {limits.MAX_STORY_WORDS:,} words a story. "
        "Columns of reporters' names, emails and phones are dropped as the file is read."
    )


def show_reading() -> None:
    """Draw what became of the file that is open or waits for an answer."""
    session = state.session()
    if (source := session.unread or (session.upload.source if session.upload else None)) is None:
        return
    if isinstance(source.outcome, Reading):
        _show(source, source.outcome)
    else:
        _ask(source, source.outcome)


def _ask(source: Source, problem: SafeCityError) -> None:
    if isinstance(problem, Question):
        _question(source, problem)
    else:
        text.notice(str(problem), "problem")
    if source.options != FIRST_GUESS:
        controls.action("Go back to the first guess", lambda: state.session().read_again(source, FIRST_GUESS))


def _question(source: Source, question: Question) -> None:
    def answer(choice: Choice) -> None:
        state.session().read_again(source, choice.applied_to(source.options))

    text.notice(f"One question about {source.name}. {question.prompt}")
    if question.examples:
        text.table(pd.DataFrame({header: pd.Series(values) for header, values in question.examples.items()}).fillna(""))
    with st.container(horizontal=True):
        for number, choice in enumerate(question.choices):
            controls.action(text.literal(choice.label), partial(answer, choice), question.prompt, number)
    if isinstance(question, ColumnQuestion) and question.others:
        other = controls.Slot(("other column", question.role), "", lambda header: answer(question.choice(header)))
        controls.select("Or another column", question.others, other, optional=True)


def _show(source: Source, reading: Reading) -> None:
    account = reading.account
    text.lead(f"{source.name} is open on every page. {account.summary}")
    reading_choices.ask_for_zone(source, reading)
    if reports := reading.preview:
        text.heading("Is this what your file says?")
        text.table(pd.DataFrame(reports).rename(columns=str.capitalize))
    sources = (
        f"{ROLES[role].lower()} from {listed([f'“{header}”' for header in headers])}"
        for role, headers in reading.layout.columns.items()
    )
    kept = listed([f"“{header.removeprefix(col.extra.prefix)}”" for header in reading.layout.keep])
    counted = [f"Also counted on Home, and offered as filters: {kept}."] * bool(kept)
    text.facts([f"Read as: {'; '.join(sources)}.", *counted, *account.explanations()])
    if len(account.rows):
        with st.expander(f"See the {text.count(len(account.rows), 'row')} left out or read in part"):
            st.dataframe(account.rows.rename(columns=str.capitalize), hide_index=True)
    reading_choices.offer(source, reading)
