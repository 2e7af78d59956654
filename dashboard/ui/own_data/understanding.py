"""The questions about a file, and what became of each of its columns and tags."""

from functools import partial
from itertools import groupby

import pandas as pd
import streamlit as st

from safecity.reports.reading import Question, Reading
from safecity.workspace.results import updates
from safecity.workspace.updates.recall import seen_headers
from safecity.workspace.uploads import Source
from ui import controls, state
from ui.components import text

_MOST_ROWS, _MOST_FOLDED = 25, 2000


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
    labels = {choice.label: choice.label for choice in question.choices}
    answer = partial(state.session().answer, source, question.prompt)
    slot = controls.Slot((source.name, question.prompt), question.answer_in(source.answers).label, answer)
    is_short = max(map(len, labels)) < 40
    controls.radio(question.prompt, labels, slot, label_visibility="collapsed", horizontal=is_short)


def columns_and_tags(source: Source, reading: Reading) -> None:
    """Draw each column and each tag with the reason for its use. For an update, only what is new is unfolded."""
    holdings = state.session().holdings(source.meant_for) if source.meant_for else None
    seen = seen_headers(holdings) if holdings else set()
    columns = [(each.header, each.use, " · ".join(each.examples), each.reason) for each in reading.columns]
    is_new = [each.in_doubt or each.header not in seen for each in reading.columns]
    _table(pd.DataFrame(columns, columns=["Column", "Read as", "A few values", "Why"]), is_new, "column", bool(seen))
    found, known = state.get(updates.tags_of_file, reading=reading, holdings=holdings)
    tags = [(each.spelling, f"{each.count:,}", each.reason) for each in found]
    is_new = [each.tag.key not in known for each in found]
    _table(pd.DataFrame(tags, columns=["Tag", "Reports", "Read as"]), is_new, "tag", bool(holdings))


def _table(rows: pd.DataFrame, is_new: list[bool], noun: str, is_update: bool) -> None:
    first = rows.loc[is_new][:_MOST_ROWS]
    if len(first):
        text.heading(f"The {noun}s to check" if is_update else f"Your {noun}s")
        text.table(first)
    if len(rest := rows.drop(first.index)):
        with st.expander(text.count(len(rest), f"other {noun}")):
            text.table(rest[:_MOST_FOLDED])
