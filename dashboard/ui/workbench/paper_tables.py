"""This project's rows of the paper's tables, beside the published ones."""

from math import nan

import pandas as pd
import streamlit as st

from safecity.research.paper.published import MEASURES, TABLE_1, TABLE_2
from safecity.research.paper.reproduction import MEASURE_LABELS, TABLE_TITLES, load_reproduction
from ui import controls
from ui.components import outputs, text
from ui.workbench import plots


def show() -> None:
    """Draw both tables, with a chart of each."""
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
            ours = {row.title: row.unseen if unseen else row.ours for row in rows}
            table = {"Model": list(ours)}
            for measure in MEASURES[number]:
                table[MEASURE_LABELS[measure]] = [scores[measure].in_words() for scores in ours.values()]
                table[f"{MEASURE_LABELS[measure]}, published"] = [
                    f"{100 * row.published[measure]:.1f}" if row.published else "" for row in rows
                ]
            table["Macro-F1"] = [scores["macro_f1"].in_words() for scores in ours.values()]
            numbers: dict[tuple[str, str], tuple[float, float, float]] = {}
            for row, (title, scores) in zip(rows, ours.items(), strict=True):
                numbers |= {(title, MEASURE_LABELS[each]): scores[each] for each in (*MEASURES[number], "macro_f1")}
                published = {each: row.published[each] for each in MEASURES[number] if row.published}
                numbers |= {
                    (f"{title}, published", MEASURE_LABELS[each]): (value, nan, nan)
                    for each, value in published.items()
                }
            index = pd.MultiIndex.from_tuples(numbers, names=["model", "measure"])
            figures = pd.DataFrame(map(tuple, numbers.values()), index, ["value", "low", "high"])
            outputs.figures(pd.DataFrame(table), figures, f"Table {number}. {TABLE_TITLES[number]}")
            measure = controls.buttons(
                f"Chart of table {number}",
                MEASURES[number],
                controls.choice(("charted", number), MEASURES[number][-1]),
                MEASURE_LABELS.__getitem__,
                label_visibility="collapsed",
            )
            dots = pd.DataFrame([scores[measure] for scores in ours.values()], list(ours), ["share", "low", "high"])
            plots.intervals(
                dots.assign(published=[row.published.get(measure, nan) for row in rows]), MEASURE_LABELS[measure]
            )
    st.caption(
        "Per cent, with 95% bootstrap intervals, from one seed. Published figures are from Karlekar and Bansal (2018), "
        f"on all {results.stories:,} test stories. Accuracy flatters a rare label, so compare each row with always "
        "“no”. The paper's classical rows are about as low as that, or lower, and it does not say what features they "
        "had; ours have TF-IDF, and pass them by far."
    )
