"""Charts of a file's other columns."""

import pandas as pd
import streamlit as st

from safecity.analysis.other_columns import tallies
from safecity.messages import msg
from safecity.reports.categories import Categories
from ui import controls
from ui.components import charts, text

_IN_A_ROW = 3


def draw(rows: pd.DataFrame, categories: Categories) -> None:
    """Draw each column's answers; and folded away, one column's answers in each category."""
    counted = {tally.name: tally for tally in tallies(rows)}
    for number, tally in enumerate(counted.values()):
        if number % _IN_A_ROW == 0:
            columns = st.columns(_IN_A_ROW, gap="large")
        with columns[number % _IN_A_ROW]:
            text.question(tally.name)
            charts.bars(tally.commonest, f"other column {number}", tally.name)
            text.small(tally.in_words())
    is_open, section = controls.fold(msg("These answers in each category"), controls.choice("columns by category"))
    if is_open:
        with section:
            name = controls.select(msg("Column"), counted, controls.choice("other column"), width=400)
            if (table := counted[name].by_category(rows, categories)).empty:
                text.line(msg("No report here has both an answer and a category."))
            else:
                charts.grid(table, "other column by category", msg("{column}, in each category", column=name))
                text.small(msg("One report can be in several categories."))
