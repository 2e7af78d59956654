"""This project's rows of the paper's tables, beside the published ones."""

from math import nan

import pandas as pd
import streamlit as st

from safecity.models.published import MEASURES, TABLE_1, TABLE_2
from safecity.models.registry import DEFAULT_MODEL
from safecity.models.results import MEASURE_LABELS, TABLE_TITLES, Results, load_results
from ui import text
from ui.workbench import plots

CLOSE = 0.015


def finding(results: Results) -> str:
    sentences = []
    if shipped := next((row for row in results.rows if row.name == f"{DEFAULT_MODEL}-half"), None):
        sentences.append(
            f"On the paper's test stories the shipped encoder, saying yes from 50%, gets "
            f"{shipped.ours['hamming'].in_words()} per cent of the tags right; "
            f"the paper's best model published {max(hamming for _, hamming in TABLE_2.values())}."
        )
    if rebuilt := [row for row in results.rows if row.published]:
        close = sum(
            all(
                row.ours[name].value >= figure - CLOSE
                for name, figure in row.published.items()
                if name != "exact_match"
            )
            for row in rebuilt
        )
        sentences.append(
            f"Of the paper's models as rebuilt here, {close} of {len(rebuilt)} come within {100 * CLOSE:g} points of "
            "their published accuracy or Hamming score, or pass it."
        )
    return " ".join(sentences) or "The paper's models have not been measured here yet."


def show() -> None:
    results = load_results()
    text.lead(finding(results))
    if missing := len(TABLE_1) + len(TABLE_2) - sum(bool(row.published) for row in results.rows):
        st.caption(f"Not measured yet: {missing} of the paper's rows. `safecity reproduce` trains and scores them all.")
    unseen = st.toggle(f"Only the {results.unseen_stories:,} test stories whose text is not in the training split")
    for number in (2, 1):
        if rows := results.table(number):
            st.subheader(f"Table {number}. {TABLE_TITLES[number]}")
            ours = {row.title: row.unseen if unseen else row.ours for row in rows}
            table = {"Model": list(ours)}
            for measure in MEASURES[number]:
                table[MEASURE_LABELS[measure]] = [scores[measure].in_words() for scores in ours.values()]
                table[f"{MEASURE_LABELS[measure]}, published"] = [
                    f"{100 * row.published[measure]:.1f}" if row.published else "" for row in rows
                ]
            table["Macro-F1"] = [scores["macro_f1"].in_words() for scores in ours.values()]
            published = {name: st.column_config.TextColumn("Published") for name in table if "published" in name}
            st.dataframe(pd.DataFrame(table), column_config=published, hide_index=True, height="content")
            measure = st.segmented_control(
                f"Chart of table {number}",
                MEASURES[number],
                default=MEASURES[number][-1],
                required=True,
                format_func=MEASURE_LABELS.__getitem__,
                label_visibility="collapsed",
            )
            dots = pd.DataFrame([scores[measure] for scores in ours.values()], list(ours), ["share", "low", "high"])
            plots.intervals(
                dots.assign(published=[row.published.get(measure, nan) for row in rows]), MEASURE_LABELS[measure]
            )
    st.caption(
        "Per cent, with 95% bootstrap intervals, from one seed. The Hamming score is the share of tags met; exact "
        "match asks for all three. Published figures are from Karlekar and Bansal (2018), on all "
        f"{results.stories:,} test stories. Accuracy flatters a rare form: compare each row with always “no”, and see "
        "macro-F1."
    )
