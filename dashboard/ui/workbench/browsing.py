"""A list of cases, one of them open with the researcher's mark, and their export."""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from safecity.analysis.diagnostics.study import MARKS, TAG_WRONG, Study, with_marks
from safecity.analysis.diagnostics.wording import MARK_NAMES
from safecity.exports import spreadsheet
from safecity.exports.cases import cases_export
from safecity.phrases import count
from safecity.reports import columns as col
from safecity.reports.categories import name_for
from safecity.reports.sources import MODEL
from ui import controls, state
from ui.components import cards, lists, outputs, text
from ui.own_data import keeping
from ui.workbench import examining

_HINT = "A mark changes no figure. A correction replaces the tag in every count, score and training."


def browse(
    study: Study,
    cases: pd.DataFrame,
    name: str,
    detail: str | Callable[[Mapping[Any, Any]], str] = "the model gives {probability:.0%}",
    other: Study | None = None,
    export: Callable[[pd.DataFrame], pd.DataFrame] | None = None,
    about: Hashable = "",
) -> None:
    """Draw a list of cases, with one of them open.

    `name` says what the cases are and names their file. `detail` is filled in from each case's columns, or words it.
    """
    if cases.empty:
        text.line("No story is in this list.")
        return
    cases = with_marks(cases, state.session().edits.marks)
    cursor = lists.Cursor(name, cases, (study.answers.source, about))
    listing, reading = st.columns([4, 3], gap="medium")
    with listing:
        cursor.draw(partial(_item, detail=detail), 560)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            cursor.choose_page()
            to_table = export or partial(cases_export, model=study.answers.title)
            export_stories(count(len(cases)), lambda: to_table(cases), name)
    case = cases.iloc[cursor.at]
    position = cursor.position
    with reading:
        _read(study, position)
        _mark(study, case, position)
        cursor.next_button("Next story")
        examining.probabilities(study, position, case["category"], other)
    examining.look_closer(study, position, case["category"], other)


def _item(case: Mapping[Any, Any], detail: str | Callable[[Mapping[Any, Any]], str]) -> lists.Item:
    if callable(detail):
        facts = [detail(case)]
    else:
        words = detail.format_map({**case, "category": state.categories().in_words(case["category"])})
        facts = [f"Tagged {'yes' if case['tag'] else 'no'}", words.replace("nan%", "no answer")]
    return lists.Item(
        case[col.TEXT], " · ".join([*facts, *["a training story"] * case["trained"]]), MARK_NAMES.get(case["mark"], "")
    )


def export_stories(what: str, table: Callable[[], pd.DataFrame], name: str) -> None:
    """Draw a button that saves a table of stories, marked as private."""
    outputs.download(
        f"Export {what} as CSV",
        lambda: spreadsheet.to_csv(table(), private=True),
        f"private-{name.replace(' ', '-')}.csv",
        "The file holds whole stories, and is marked as private. Do not share it.",
    )


def _read(study: Study, position: int) -> None:
    report = study.view.table.iloc[position]
    predicted = {col.has(name): False for name in study.view.declared if report[col.by(name)] == MODEL}
    cards.stories(study.view.table.iloc[[position]].assign(**predicted))
    trained = " The model was trained on this text." if study.training.trained[position] else ""
    shown = study.view.declared.where(lambda each: not each.is_hidden)
    others = ", ".join(tag for tag in study.view.tagging.as_written(position) if name_for(tag) not in shown)
    text.small(f"Report {report[col.ID]}.{others and f' As the source has it: {others}.'}{trained}")


def _mark(study: Study, case: pd.Series, position: int) -> None:
    session = state.session()
    report = case[col.ID]
    category = case["category"]
    mark = partial(session.edit_answer, "marks", report, category)
    # A single-label story's answers are one fact, which is corrected and taken back whole.
    labels = study.answers.labels if study.answers.single_label else [category]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = f"Your mark for {state.categories().in_words(category)}"
        slot = controls.Slot(("mark", report, category), case["mark"], mark)
        controls.buttons(label, MARKS, slot, MARK_NAMES.__getitem__, optional=True)
        if study.corrections.loc[position, labels].notna().any():
            undo = partial(_correct, report, dict.fromkeys(labels))
            controls.action("Undo my correction", undo, report, category, type="tertiary")
        elif case["mark"] == TAG_WRONG and study.answers.single_label:
            _relabel(study, case, position)
        elif case["mark"] == TAG_WRONG:
            correct = partial(_correct, report, {category: not case["tag"]})
            controls.action(f"Correct it to {'no' if case['tag'] else 'yes'}", correct, report, category, help=_HINT)
    if session.edits.marks:
        keeping.warn_if_unsaved()


def _relabel(study: Study, case: pd.Series, position: int) -> None:
    report = case[col.ID]
    tags = study.tags.iloc[position].eq(1)
    others = study.answers.probabilities.iloc[position][~tags].sort_values(ascending=False).index.tolist()
    slot = controls.choice(("right label", report), case.get("suggested"))
    right = controls.select("Its right label", others, slot, state.categories().label, width=200)
    answers = dict.fromkeys(tags.index[tags], False) | {right: True}
    controls.action("Correct it", partial(_correct, report, answers), report, right, help=_HINT)


def _correct(report: str, answers: Mapping[str, bool | None]) -> None:
    for category, answer in answers.items():
        state.session().edit_answer("corrections", report, category, answer)
