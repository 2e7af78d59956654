"""The Errors page's suspected wrong tags, and the marks that the researcher gives."""

import pandas as pd
import streamlit as st

from safecity.analysis.diagnostics import suspects
from safecity.analysis.diagnostics.study import MARKS, Study, with_marks
from safecity.analysis.diagnostics.wording import MARK_NAMES
from safecity.exports.cases import marks_export, suspects_export
from safecity.workspace.results.studies import second_opinions
from ui import controls, state
from ui.components import text
from ui.own_data import keeping
from ui.workbench import browsing

_SHOWN = {"all": "All suspects", "yes": "Tagged yes", "no": "Tagged no", "twins": "Identical texts tagged differently"}


def wrong_tags(study: Study, category: str) -> None:
    """Draw the tags that are probably wrong."""
    finding = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="large"):
        kind = controls.buttons("Show", _SHOWN, controls.choice("suspects"), _SHOWN.__getitem__)
        sure = controls.slider(
            "How sure the model must be",
            0.5,
            0.99,
            controls.choice("sure", suspects.SURE),
            width=260,
            disabled=kind == "twins",
        )
    opinions = second_opinions(study, state.poll)
    doubted = suspects.confident_disagreements(study, category, opinions[category], sure)
    twins = suspects.conflicting_twins(study, category)
    with finding:
        text.lead(suspects.headline(doubted, twins, study.view.declared.in_words(category), sure))
        text.small(
            "Over the whole dataset. Stories that the model was trained on are judged by cross-validated TF-IDF "
            "instead. A model is seldom sure of a rare category, so lower the slider to find tags that are missing. "
            "These are suspects, not verdicts: the person who tagged a story knew more than she wrote."
        )
    if kind == "twins":
        browsing.browse(study, twins, f"{category} identical texts", "this text has {twins_yes} yes and {twins_no} no")
        return
    shown = doubted if kind == "all" else doubted[doubted["tag"] == (kind == "yes")]
    browsing.browse(
        study,
        shown,
        f"{category} suspected wrong tags",
        "{judged_by} gives {out_of_sample:.0%}",
        export=suspects_export,
        about=kind,
    )

    own_marks = state.session().edits.marks

    def of_every_category() -> pd.DataFrame:
        every = (suspects.confident_disagreements(study, each, opinions[each], sure) for each in study.categories)
        return suspects_export(with_marks(pd.concat(every), own_marks))

    with finding:
        browsing.export_stories("the suspects of every category", of_every_category, "suspected wrong tags")


def marks(study: Study, category: str) -> None:
    """Draw the user's marks, and the stories that have one."""
    own_marks = state.session().edits.marks
    given = pd.Series([mark for own in own_marks.values() for mark in own.values()], dtype="str")
    if given.empty:
        text.line("Open a story in any other tab and mark it as model wrong, tag wrong or unclear. Marks gather here.")
        keeping.warn_if_unsaved()
        return
    counts = given.value_counts().reindex(MARKS, fill_value=0).rename(MARK_NAMES)
    text.lead(f"Your marks, over all categories: {text.listing(counts).lower()}.")
    browsing.export_stories("all marks", lambda: marks_export(study.view, own_marks), "marks")
    cases = with_marks(study.cases(category, everywhere=True), own_marks)
    text.heading(f"Marked for {state.categories().in_words(category)}")
    browsing.browse(study, cases[cases["mark"] != ""], f"{category} marked")
