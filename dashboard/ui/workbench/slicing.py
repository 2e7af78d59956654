"""The Errors page's weak slices, the plot of all the stories, and slices of the researcher's own."""

import pandas as pd
import streamlit as st

from safecity.analysis.diagnostics import slices, weak_slices
from safecity.analysis.diagnostics.study import Study
from safecity.exports import figures
from safecity.phrases import quoted
from safecity.reports import columns as col
from safecity.workspace.results import language
from safecity.workspace.results import studies as results
from ui import controls, failures, state
from ui.components import charts, lists, text
from ui.workbench import browsing, tables

_WAYS = {"any": "Any of these words", "none": "None of these words", "pattern": "A pattern"}
_SELECTION = "Your selection in the plot"
_LISTED, _SAVED = 60, 20
_HEIGHT = 440


def show(study: Study, category: str) -> None:
    """Draw the slices, weakest first, beside all the stories; and the errors in one slice."""
    finding = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        any_label = len(study.categories) > 1 and controls.toggle("Errors on any label", controls.choice("any label"))
        cases = study.cases(category := "" if any_label else category)
        own = _own_slice(cases)
    search, table = results.weak_slices(study, category, state.get)
    with finding:
        text.lead(weak_slices.headline(table, len(search)))
    selected = controls.choice("selected stories", ())
    if len(rows := cases.index[cases[col.ID].isin(selected.value)]):
        own = {_SELECTION: slices.Slice(slices.OWN, rows)} | own
    hers = weak_slices.SliceSearch(cases.index, own, 1, pairs=False).table(cases, any_label=any_label)
    # She chose those stories by their errors, so no test can speak for them.
    is_tested = hers.index != _SELECTION
    hers = hers.assign(
        p=hers["p"].where(is_tested), **{name: hers[name].where(is_tested, "") for name in ("weak", "same_as")}
    )
    shown = pd.concat([hers.loc[list(own)], table[:_LISTED]]) if own else table[:_LISTED]
    listing, plot = st.columns([2, 3], gap="medium")
    with plot:
        _plot(study, cases, selected, any_label=any_label)
    if shown.empty:
        return
    about = "any label" if any_label else state.categories().in_words(category)
    with listing:
        items = {
            str(name): lists.Item(str(name), weak_slices.figures_in_words(row), row["weak"].capitalize())
            for name, row in shown.iterrows()
        }
        name = lists.choose("Slices", items, _HEIGHT, (about, *own, hash(selected.value)))
        saved = weak_slices.error_rates(pd.concat([hers, table]) if own else table, _SAVED)
        tables.offer_to_save(saved, f"The weakest slices for {about}")
    st.caption(
        "Slices come from your columns, languages, common words and clusters of like stories, alone and in pairs. One "
        "is marked when it holds more errors than the other stories, by Fisher's exact test, at a 5% false discovery "
        "rate over all that were tried. A slice of your own words is tested alone."
    )
    members = own[name].rows if name in own else search.members(name)
    text.heading(f"Errors in “{name}”")
    if name == _SELECTION:
        words = state.get(language.words_by_language).keywords(members, cases.index, 5)
        text.small(
            "You picked these by eye, so they are not tested."
            + f" The words that set them apart are {quoted(words)}." * bool(words)
        )
    errors = cases[cases.index.isin(members) & cases["wrong"]]
    detail = "for {category}, the model gives {probability:.0%}"
    browsing.browse(study, errors, f"{category or 'all'} errors in a slice", detail, about=name)


def _plot(study: Study, cases: pd.DataFrame, selected: controls.Slot[tuple[str, ...]], *, any_label: bool) -> None:
    if (layout := state.poll(results.story_layout, stories=results.scored_stories(study))) is None:
        return
    chart = figures.story_map(cases.join(layout), any_label=any_label)
    ids = study.view.table[col.ID]
    turn = controls.choice("story plot", 0)

    def forget() -> None:
        selected.set(())
        turn.set(turn.value + 1)  # a new plot has no outline drawn on it

    def select(positions: tuple[int, ...]) -> None:
        selected.set(tuple(ids.iloc[list(positions)]))

    charts.show(*chart, key=f"story plot {turn.value}", on_lasso=select)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Like stories lie together. Draw round some to make them a slice.", width="content")
        if selected.value:
            controls.action("Clear the selection", forget, type="tertiary")


def _own_slice(cases: pd.DataFrame) -> slices.Slices:
    hint = "A word matches the start of a word. A pattern is a regular expression, such as star(ed|ing)."
    way = controls.choice("slice kind")
    how = controls.select("Define a slice of your own", _WAYS, way, _WAYS.__getitem__, help=hint, width=220)
    query = controls.words("Words or pattern", controls.choice("slice"), placeholder="star, look, ogl", width=320)
    with failures.explained():
        if query:
            found = (
                slices.matching(cases[col.TEXT], query)
                if how == "pattern"
                else slices.with_any(cases, state.get(language.vocabulary), query)
            )
            found = cases.index.difference(found) if how == "none" else found
            if len(found):
                return {f"{_WAYS[how]}: {query}": slices.Slice(slices.OWN, found)}
            text.notice("None of these stories matches.")
    return {}
