"""The ways into one category's errors. Each ends in a list of stories."""

from functools import partial
from itertools import product

import pandas as pd
import streamlit as st

from safecity.analysis.diagnostics import curves, drivers, wording
from safecity.analysis.diagnostics.study import FALSE_NEGATIVE, FALSE_POSITIVE, OUTCOMES, Study
from safecity.exports import figures
from safecity.phrases import count
from safecity.workspace.results import language
from safecity.workspace.results.studies import driving_words
from ui import controls, state
from ui.components import charts, text
from ui.workbench import browsing, tables

_CELLS = dict(zip(OUTCOMES, ("found", "missed", "false alarm", "rightly passed over"), strict=True))


def matrix(study: Study, category: str) -> None:
    """Draw the confusion matrix, and the stories of one cell."""
    cases = study.cases(category)
    slot = controls.choice("cell")
    counts = cases["outcome"].value_counts().reindex(OUTCOMES, fill_value=0)
    errors_first = (FALSE_NEGATIVE, FALSE_POSITIVE, *OUTCOMES)
    chosen = slot.value or next(cell for cell in errors_first if counts[cell])
    with st.container(width=760, gap="xsmall"):
        # Each button names its own cell, so the grid still reads when a phone stacks it.
        grid = [column for _ in range(2) for column in st.columns(2, gap="xsmall")]
        for column, cell, answers in zip(grid, OUTCOMES, product(("yes", "no"), repeat=2), strict=True):
            with column:
                controls.action(
                    f"{count(counts[cell], cell)} · tagged {answers[0]}, model says {answers[1]}: {_CELLS[cell]}",
                    partial(slot.set, cell),
                    type="primary" if cell == chosen else "secondary",
                    width="stretch",
                    size="large",
                )
    name = state.categories().in_words(category)
    text.heading(f"{chosen.capitalize()}s for {name}, most confident first")
    shown = cases[cases["outcome"] == chosen]
    text.small(wording.other_tags(study, shown, category))
    browsing.browse(study, shown, f"{category} {chosen}s")


def threshold(study: Study, category: str) -> None:
    """Draw what another threshold would change."""
    cases = study.cases(category)
    own = study.answers.thresholds[category]
    start = min(max(round(own, 2), 0.01), 0.99)
    control, chart = st.columns([2, 3], gap="large")
    with control:
        moved = controls.slider(
            "Say yes from", 0.01, 0.99, controls.choice(("threshold", study.answers.source, category), start)
        )
        moved = own if moved == start else moved
        before = curves.as_answered(cases).fillna(0)
        after = before if moved == own else curves.trade_off(cases, [moved]).iloc[0].fillna(0)
        with st.container(horizontal=True):
            for label, column in (("Missed", "missed"), ("False alarms", "false_alarms")):
                change = int(after[column] - before[column])
                st.metric(label, f"{after[column]:,.0f}", f"{change:+,}" if change else None, delta_color="off")
            gain = round(100 * (after["f1"] - before["f1"]), 1)
            st.metric("F1", f"{after['f1']:.1%}", f"{gain:+} points" if gain else None, delta_color="off")
        st.caption(
            f"Only this tab follows the slider: the model still says yes {study.answers.rule(category)}. A threshold "
            "picked on the stories that it is scored on looks better than it is."
            + " Until you move the slider, the figures are for the model's own answers."
            * study.answers.single_label
        )
    with chart:
        name = state.categories().in_words(category)
        marked = None if study.answers.single_label else own
        charts.show(*figures.thresholds(curves.trade_off(cases), name, marked, moved))
    if len(changed := curves.changed_answers(cases, moved)) and moved != own:
        text.heading(f"The answer changes for {count(len(changed))}")
        browsing.browse(study, changed, f"{category} changed answers", about=moved)


def words(study: Study, category: str) -> None:
    """Draw the words behind the model's answers."""
    vocabulary = state.get(language.words_by_language)
    name = state.categories().in_words(category)
    found = state.get(driving_words, study=study, category=category)
    if found[drivers.YES].empty:
        text.line(f"Too few stories share a word to tell which words drive {name}.")
        return
    leading = {group: ", ".join(f"“{word}”" for word in table.index[:3]) for group, table in found.items()}
    alarms = leading[drivers.FALSE_ALARMS] and f" Its false alarms come most from {leading[drivers.FALSE_ALARMS]}."
    text.lead(f"The model's yes to {name} rests most on {leading[drivers.YES]}.{alarms}")
    text.line(drivers.reliance(study.cases(category), found[drivers.YES].index, vocabulary))
    headings = {
        drivers.YES: ("Words that raise it", "Says yes"),
        drivers.FALSE_ALARMS: ("Behind false alarms, in stories tagged no", "Says yes"),
        drivers.MISSES: ("Behind misses, in stories tagged yes", "Says no"),
    }
    for column, (group, (title, answer)) in zip(st.columns(3, gap="medium"), headings.items(), strict=True):
        table = found[group]
        counts = [f"{hits:,} of {stories:,}" for hits, stories in zip(table["hits"], table["stories"], strict=True)]
        with column:
            st.markdown(f"**{title}**")
            shown = pd.DataFrame({"Weight": table["weight"].map("{:.2f}".format), answer: counts})
            tables.show(shown.rename_axis("word"), table.rename_axis("word"), f"{title}: {name}")
    st.caption(
        "Over the whole dataset, training stories included. A weight is how far a word moves the probability with the "
        "other words held equal, by ridge regression. It shows what goes with an answer; edit a story to test a cause."
    )
    options = dict.fromkeys(word for table in found.values() for word in table.index)
    slot = controls.choice("error word")
    if word := controls.select("Read the errors that hold a word", options, slot, optional=True, width=300):
        cases = study.cases(category, everywhere=True)
        errors = cases[vocabulary.reports_with(cases, word) & cases["wrong"]]
        browsing.browse(study, errors, f"{category} errors with a word", about=word)
