"""This project's rows of the paper's tables, beside the published ones."""

from collections.abc import Sequence
from math import nan

import pandas as pd
import streamlit as st

from safecity.research.paper.published import MEASURES, TABLE_1, TABLE_2
from safecity.research.paper.reproduction import MEASURE_LABELS, TABLE_TITLES, ModelRow, load_reproduction
from ui import controls
from ui.components import text
from ui.workbench import tables


def show() -> None:
    """Draw both tables."""
    results = load_reproduction()
    finding = st.container()
    if missing := len(TABLE_1) + len(TABLE_2) - sum(bool(row.published) for row in results.rows):
        st.caption(f"Not measured yet: {missing} of the paper's rows. `safecity reproduce` trains and scores them all.")
    label = f"Only the {results.unseen_stories:,} test stories whose text is not in the training split"
    unseen = controls.toggle(label, controls.choice("unseen only"))
    with finding:
        text.lead(results.headline(unseen=unseen))
    for number in TABLE_TITLES:
        if rows := results.table(number):
            st.subheader(f"The paper's Table {number}. {TABLE_TITLES[number]}")
            numbers = _numbers(rows, MEASURES[number], unseen=unseen)
            shown = tables.by_measure(tables.with_intervals(numbers))
            tables.show(shown, numbers, f"Table {number}. {TABLE_TITLES[number]}")
    st.caption(
        "Per cent, with 95% bootstrap intervals, from one seed. Published figures are from Karlekar and Bansal (2018), "
        f"on all {results.stories:,} test stories. Accuracy flatters a rare label, so compare each row with always "
        "“no”. The paper's classical rows are about as low as that, or lower, and it does not say what features they "
        "had; ours have TF-IDF, and pass them by far."
    )


def _numbers(rows: Sequence[ModelRow], measures: Sequence[str], *, unseen: bool) -> pd.DataFrame:
    figures = []
    for row in rows:
        ours = row.unseen if unseen else row.ours
        for measure in measures:
            figures.append((row.title, MEASURE_LABELS[measure], *ours[measure]))
            figures.append(
                (row.title, f"{MEASURE_LABELS[measure]}, published", row.published.get(measure, nan), nan, nan)
            )
        figures.append((row.title, "macro_f1", *ours["macro_f1"]))
    return pd.DataFrame(figures, columns=["model", "measure", "value", "low", "high"]).set_index(["model", "measure"])
