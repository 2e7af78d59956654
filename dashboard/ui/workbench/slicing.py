"""The Errors page's weak slices, and a slice of the researcher's own."""

import pandas as pd
import streamlit as st

from safecity.analysis.diagnostics import slices
from safecity.analysis.diagnostics.study import Study
from safecity.reports import columns as col
from safecity.workspace.results import language
from safecity.workspace.results.studies import usual_slices
from ui import controls, failures, state
from ui.components import lists, text
from ui.workbench import browsing

_WAYS = {"any": "Any of these words", "none": "None of these words", "pattern": "A pattern"}


def weak_slices(study: Study, category: str) -> None:
    """Draw the slices, weakest first, and the errors in one."""
    cases, groups = study.cases(category), usual_slices(state.session(), state.poll)
    table = slices.slice_table(cases, groups)
    text.lead(slices.headline(table))
    own = _own_slice(cases)
    groups, table = groups | own, pd.concat([slices.slice_table(cases, own, 1), table]) if own else table
    if table.empty:
        return
    items = {
        name: lists.Item(name, slices.figures_in_words(row), row["weak"].capitalize())
        for name, (_, row) in zip(table.index, table.iterrows(), strict=True)
    }
    name = lists.choose("Slices", items, 330, (category, *own))
    st.caption(
        "Ranges are 95% intervals. A slice is marked when its tagged stories are missed more often than the others', "
        "or its untagged ones raise more false alarms: by Fisher's exact test, allowing for the number of slices."
    )
    text.heading(f"Errors in “{name}”")
    browsing.browse(
        study, cases[cases.index.isin(groups[name]) & cases["wrong"]], f"{category} errors in a slice", about=name
    )


def _own_slice(cases: pd.DataFrame) -> slices.Slices:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        hint = "A word matches the start of a word. A pattern is a regular expression, such as star(ed|ing)."
        way = controls.choice("slice kind")
        how = controls.select("Define a slice of your own", _WAYS, way, _WAYS.__getitem__, help=hint, width=220)
        query = controls.words("Words or pattern", controls.choice("slice"), placeholder="star, look, ogl", width=380)
    with failures.explained():
        if query:
            found = (
                slices.matching(cases[col.TEXT], query)
                if how == "pattern"
                else slices.with_any(cases, state.get(language.vocabulary), query)
            )
            found = cases.index.difference(found) if how == "none" else found
            if len(found):
                return {f"{_WAYS[how]}: {query}": found}
            text.notice("None of these stories matches.")
    return {}
