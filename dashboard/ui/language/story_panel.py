"""One report of the open dataset: its story, the user's corrections, its explanation and similar stories."""

import math
from functools import partial

import pandas as pd
import streamlit as st

from safecity.analysis.view import View, categories_of
from safecity.messages import NOTHING, Message, msg, msg_as
from safecity.models.readable import status_name, text_read
from safecity.models.scoring import OK
from safecity.phrases import as_percent, in_a_row, sentences
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.editing import MENDABLE
from safecity.reports.mending import with_answers
from safecity.workspace.results import language
from ui import controls, state
from ui.components import cards, explanations, text
from ui.language import mending, trust_panel


def parts(view: View) -> dict[str, tuple[str, pd.DataFrame]]:
    """Give the parts of the dataset that can be shown by themselves, each with its title; none is empty."""
    session = state.session()
    table = view.table
    updates = session.holdings(session.current.name).updates if session.current.origin == "kept" else ()
    chosen = {
        "new": (
            msg("New in the last update"),
            table[col.COUNTED] & table[col.ID].isin(updates[-1].added if updates else ()),
        ),
        "mended": (msg("Changed by you"), table[col.COUNTED] & table[col.mended.each(MENDABLE)].any(axis="columns")),
        "left out": (msg("Left out by you"), table[col.LEFT_OUT]),
    }
    shown = {name: (title, table[rows]) for name, (title, rows) in chosen.items() if rows.any()}
    return {**shown, **{name: part for name, part in trust_panel.lists_to_check(view).items() if len(part[1])}}


def read_and_correct(view: View, position: int) -> None:
    """Draw one report, and the form that corrects its categories."""
    report = view.table.iloc[position]
    cards.stories(view.table.iloc[[position]])
    categories = view.declared.where(lambda each: not each.is_hidden)
    session = state.session()
    tags = in_a_row(view.tagging.as_written(position)) or msg_as("no tags", "none")
    text.small(msg("Id: {id}. Tags in the source: {tags}.", id=report[col.ID], tags=tags))
    mending.beside_the_source(view, position)
    cards.usual_circumstances(view.table.iloc[[position]])
    if report[col.STATUS] != OK:
        text.small(msg("Not scored by the model: {reason}.", reason=status_name(report[col.STATUS])))
    trust_panel.beside_story(view, report)
    corrected = session.edits.corrections.get(report[col.ID])

    # When she reviews, every box is her answer, so none starts as the model's guess.
    is_review = bool(controls.choice("review queue").value) or trust_panel.is_checking(view, report)
    said = {name: bool(report[col.tag(name)]) for name in categories if pd.notna(report.get(col.tag(name)))}
    shown = [name for name, yes in said.items() if yes] if is_review else categories_of(report, categories)

    def replace(answers: dict[str, bool] | None) -> str | None:
        elsewhere = session.replace_correction(report[col.ID], corrected, answers)
        return msg("Saved, in place of an answer that was saved in another tab.") if elsewhere else None

    def save(ticks: dict[str, bool], *, every_box: bool) -> str | None:
        given = {name: yes for name, yes in ticks.items() if every_box or yes != (name in shown)}
        if not given:
            return msg("No box was changed, so nothing was saved.")
        return replace(with_answers(view.tagging, corrected or {}, given, said))

    with controls.form("correct", report[col.ID], repr(corrected), session.model_name, is_review, *shown) as form:
        question = msg("Tick all that this story describes.")
        text.strong(sentences(question, msg("Corrected by you.")) if corrected else question)
        _tick_boxes(form, report, categories.where(lambda each: not each.is_apart), shown)
        if apart := categories.where(lambda each: each.is_apart):
            text.small(msg("The model's reading, which your tags never use:"))
            _tick_boxes(form, report, apart, shown)
        with st.container(horizontal=True):
            form.submit(msg("Save my answer"), partial(save, every_box=is_review), type="primary")
            if not is_review:
                form.submit(msg("Confirm every box"), partial(save, every_box=True))
            form.submit(msg("Undo my correction"), lambda _: replace(None), disabled=not corrected)
        saves = msg("Every box is saved as your answer.") if is_review else msg("Only changed boxes are saved.")
        text.small(sentences(saves, msg("Percentages are the model's, which can say yes below 50%.")))


def _tick_boxes(form: controls.Form, report: pd.Series, categories: Categories, ticked: list[str]) -> None:
    columns = st.columns(2)
    for number, name in enumerate(categories):
        with columns[2 * number >= len(categories)]:
            label = in_a_row([categories.label(name), _chance(report, name)], " · ")
            form.field(name, st.checkbox, label, name in ticked, wrap=True)


def _chance(report: pd.Series, category: str) -> Message:
    chance = report.get(col.probability(category), math.nan)
    return NOTHING if pd.isna(chance) else as_percent(chance)


def look_closer(view: View, position: int) -> None:
    """Draw one report's explanation and its similar stories."""
    report = view.table.iloc[position]
    if report[col.STATUS] != OK or view.scores is None:
        return
    is_open, why = controls.fold(msg("Why the model reads it so"), controls.choice("why"))
    if is_open:
        with why:
            labels = sorted(view.scores.settings.labels, key=lambda label: -report[col.probability(label)])
            slot = controls.choice(("explained", report[col.ID]))
            label = controls.select(msg("Explain the answer for"), labels, slot, view.declared.label, width=300)
            explanations.side_by_side(text_read(report), label, state.model(), "story")
    if len(similar := state.get(language.similar, position=position)):
        text.subtitle(msg("Similar stories"))
        cards.stories(similar)
