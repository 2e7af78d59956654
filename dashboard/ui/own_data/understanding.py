"""The questions about a file, and what became of each of its columns and tags."""

from functools import partial
from itertools import groupby

import pandas as pd
import streamlit as st

from safecity.reports.reading import ColumnUse, Question, Reading
from safecity.workspace.updates.recall import seen_headers
from safecity.workspace.uploads import Source
from ui import controls, state
from ui.components import text

_MOST_ROWS = 25


def ask(source: Source, reading: Reading) -> None:
    """Draw the questions, those of one kind together. An answer takes effect at once."""
    for _, questions in groupby(reading.questions, key=type):
        with st.container(border=True):
            for question in questions:
                _question(source, question)


def _question(source: Source, question: Question) -> None:
    text.question(question.prompt)
    if examples := {header: pd.Series(values) for header, values in question.examples.items() if values}:
        text.table(pd.DataFrame(examples).fillna(""))
    labels = {choice.label: text.literal(choice.label) for choice in question.choices}
    answer = partial(state.session().answer, source, question.prompt)
    slot = controls.Slot((source.name, question.prompt), question.answer_in(source.answers).label, answer)
    is_short = max(map(len, labels)) < 40
    controls.radio(text.literal(question.prompt), labels, slot, label_visibility="collapsed", horizontal=is_short)


def columns_and_tags(source: Source, reading: Reading) -> None:
    """Draw each column with its use and the reason. For an update, those that she has seen are folded away."""
    seen = seen_headers(state.session().holdings(source.meant_for)) if source.meant_for else set()
    first = [each for each in reading.columns if each.in_doubt or each.header not in seen][:_MOST_ROWS]
    rest = [each for each in reading.columns if each not in first]
    if first:
        text.heading("New columns" if seen else "Your columns")
        text.table(_columns_table(first))
    if rest:
        with st.expander(
            f"{text.count(len(rest), 'column')} read as before" if seen else f"{len(rest):,} more columns"
        ):
            text.table(_columns_table(rest))


def _columns_table(uses: list[ColumnUse]) -> pd.DataFrame:
    rows = [(each.header, each.use, " · ".join(each.examples), each.reason) for each in uses]
    return pd.DataFrame(rows, columns=["Column", "Read as", "A few values", "Why"])
