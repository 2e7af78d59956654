"""The Errors page's suspected wrong labels, and the marks that the researcher gives."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from safecity.analysis.diagnostics import suspects
from safecity.analysis.diagnostics.study import MARKS, Study, with_marks
from safecity.analysis.diagnostics.wording import MARK_NAMES
from safecity.exports.cases import marks_export, suspects_export
from safecity.phrases import listing
from safecity.workspace.results.studies import suspects_of
from ui import controls, state
from ui.components import text
from ui.own_data import keeping
from ui.workbench import browsing, tables

_SHOWN = {"all": "All labels", "one": "This category", "twins": "Identical texts tagged differently"}


def wrong_labels(study: Study, category: str) -> None:
    """Draw the reports whose labels are probably wrong, and how many are in each class."""
    found = suspects_of(study, state.get)
    text.lead(found.headline())
    text.small(
        "Over the whole dataset. Each label is judged by the other stories' labels, and by the model where it never "
        "saw the story. These are suspects, not verdicts: the person who tagged a story knew more than she wrote."
    )
    with controls.fold("How many in each class", controls.choice("wrong by class", len(study.categories) <= 5))[1]:
        _by_label(found.by_label())
    shown = controls.buttons("Show", _SHOWN, controls.choice("suspects"), _SHOWN.__getitem__)
    if shown == "twins":
        twins = suspects.conflicting_twins(study, category)
        browsing.browse(study, twins, f"{category} identical texts", "this text has {twins_yes} yes and {twins_no} no")
        return
    cases = found.cases()
    cases = cases[cases["chance_wrong"] >= suspects.WORTH_A_LOOK]
    if shown == "one":
        given, suggested = (
            cases[side].map(lambda cell: category in cell.split("|")) for side in ("given", "suggested")
        )
        cases = cases[given != suggested]
    browsing.browse(study, cases, "suspected wrong labels", _in_words, export=suspects_export, about=shown)


def _by_label(table: pd.DataFrame) -> None:
    wrong = [f"{row.wrong:,.0f} ({row.share_wrong:.0%})" if row.tagged else "" for row in table.itertuples()]
    shown = table[["tagged", "missing"]].map("{:,.0f}".format).rename(index=state.categories().label)
    shown.insert(1, "wrong", wrong)
    shown.columns = pd.Index(["Tagged with it", "Of those, wrong", "Missing from others"])
    tables.show(shown, table.round(3), "Estimated numbers of wrong labels")


def _in_words(case: Mapping[Any, Any]) -> str:
    given, suggested = (
        ", ".join(map(state.categories().in_words, case[side].split("|"))) if case[side] else "none"
        for side in ("given", "suggested")
    )
    return f"Tagged {given} · suggested: {suggested} · {case['chance_wrong']:.0%} likely to be wrong"


def marks(study: Study, category: str) -> None:
    """Draw the user's marks, and the stories that have one."""
    own_marks = state.session().edits.marks
    given = pd.Series([mark for own in own_marks.values() for mark in own.values()], dtype="str")
    if given.empty:
        text.line("Open a story in any other tab and mark it as model wrong, tag wrong or unclear. Marks gather here.")
        keeping.warn_if_unsaved()
        return
    counts = given.value_counts().reindex(MARKS, fill_value=0).rename(MARK_NAMES)
    text.lead(f"Your marks, over all categories: {listing(counts).lower()}.")
    marked = pd.Series([name for own in own_marks.values() for name in own], dtype="str").value_counts()
    if len(elsewhere := marked.drop(category, errors="ignore").rename(state.categories().in_words)):
        text.line(f"Choose another category to see its marks: {listing(elsewhere)}.")
    browsing.export_stories("all marks", lambda: marks_export(study.view, own_marks), "marks")
    cases = with_marks(study.cases(category, everywhere=True), own_marks)
    text.heading(f"Marked for {state.categories().in_words(category)}")
    browsing.browse(study, cases[cases["mark"] != ""], f"{category} marked")
