"""The questions about a file, and what became of each of its columns and tags."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

import pandas as pd
import streamlit as st

from safecity.messages import Message, msg
from safecity.phrases import in_a_row, number
from safecity.reports.reading import Question, Reading
from safecity.workspace.results import updates
from safecity.workspace.updates.recall import seen_headers
from safecity.workspace.uploads import Source
from ui import controls, state
from ui.components import text
from ui.translation import say

_MOST_ROWS = 25
_MOST_FOLDED = 2000


def ask(source: Source, reading: Reading) -> None:
    """Draw the questions, those of one sort together. An answer takes effect at once."""
    for _, questions in groupby(reading.questions, key=lambda question: question.key.partition(":")[0]):
        with st.container(border=True):
            for question in questions:
                _question(source, question)


def _question(source: Source, question: Question) -> None:
    text.question(question.prompt)
    if examples := {header: pd.Series(values) for header, values in question.examples.items() if values}:
        text.table(pd.DataFrame(examples).fillna(""))
    labels = {choice.arguments: choice.label for choice in question.choices}
    answer = partial(state.session().answer, source, question.key)
    slot = controls.Slot((source.name, question.key), question.answer_in(source.answers).arguments, answer)
    is_short = max(len(say(each)) for each in labels.values()) < 40
    controls.radio(question.prompt, labels, slot, label_visibility="collapsed", horizontal=is_short)


def columns_and_tags(source: Source, reading: Reading) -> None:
    """Draw each column and each tag with the reason for its use. For an update, only what is new is unfolded."""
    holdings = state.session().holdings(source.meant_for) if source.meant_for else None
    seen = seen_headers(holdings) if holdings else set()
    columns = [(each.header, each.use, in_a_row(each.examples, " · "), each.reason) for each in reading.columns]
    # Translators: "Read as" heads a table's column that says what each column or tag of her file is taken for.
    headers = msg("Column"), msg("Read as"), msg("A few values"), msg("Why")
    is_new = [each.in_doubt or each.header not in seen for each in reading.columns]
    heading = msg("The columns to check") if seen else msg("Your columns")
    _table(headers, columns, is_new, heading, msg("Other columns"))
    found, known = state.get(updates.tags_of_file, reading=reading, holdings=holdings)
    tags = [(tag.spelling, number(len(tag.rows)), reason) for tag, reason in found]
    is_new = [tag.key not in known for tag, _ in found]
    heading = msg("The tags to check") if holdings else msg("Your tags")
    _table([msg("Tag"), msg("Reports"), msg("Read as")], tags, is_new, heading, msg("Other tags"))


def _table(
    headers: Sequence[str], rows: Sequence[Sequence[str]], is_new: list[bool], heading: Message, folded: Message
) -> None:
    """Draw the first few new rows under the `heading`, and fold the rest away."""
    first = [at for at, is_so in enumerate(is_new) if is_so][:_MOST_ROWS]
    if first:
        text.heading(heading)
        text.table_of(headers, [rows[at] for at in first])
    if rest := [row for at, row in enumerate(rows) if at not in first]:
        with controls.section(msg("{name} ({number})", name=folded, number=len(rest))):
            text.table_of(headers, rest[:_MOST_FOLDED])
