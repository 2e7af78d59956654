"""One report of the open dataset: its story, the user's corrections, its explanation and similar stories."""

from functools import partial

import pandas as pd
import streamlit as st

from safecity.analysis.language.search import similar_stories
from safecity.analysis.view import View, categories_of
from safecity.models.readable import text_read
from safecity.models.scoring import OK
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.editing import MENDABLE
from safecity.reports.mending import with_answers
from ui import controls, state
from ui.components import cards, explanations, text
from ui.language import mending, trust_panel


def parts(view: View) -> dict[str, tuple[str, pd.DataFrame]]:
    """Give the parts of the dataset that can be shown by themselves, each with its title; none is empty."""
    session, table = state.session(), view.table
    updates = session.holdings(session.current.name).updates if session.current.origin == "kept" else ()
    chosen = {
        "new": (
            "New in the last update",
            table[col.COUNTED] & table[col.ID].isin(updates[-1].added if updates else ()),
        ),
        "mended": ("Changed by you", table[col.COUNTED] & table[col.mended.each(MENDABLE)].any(axis="columns")),
        "left out": ("Left out by you", table[col.LEFT_OUT]),
    }
    shown = {name: (title, table[rows]) for name, (title, rows) in chosen.items()}
    shown |= trust_panel.lists_to_check(view)
    return {name: (title, rows) for name, (title, rows) in shown.items() if len(rows)}


def read_and_correct(view: View, position: int) -> None:
    """Draw one report, and the form that corrects its categories."""
    report = view.table.iloc[position]
    cards.stories(view.table.iloc[[position]])
    categories, session = view.declared.where(lambda each: not each.is_hidden), state.session()
    tags = view.tagging.as_written(position)
    text.small(f"Id: {report[col.ID]}. Tags in the source: {', '.join(tags) or 'none'}.")
    mending.beside_the_source(view, position)
    cards.usual_circumstances(view.table.iloc[[position]])
    if report[col.STATUS] != OK:
        text.small(f"Not scored by the model: {report[col.STATUS]}.")
    trust_panel.beside_story(view, report)
    corrected = session.edits.corrections.get(report[col.ID])

    # When she reviews, every box is her answer, so none starts as the model's guess.
    is_review = bool(controls.choice("review queue").value) or trust_panel.is_checking(view, report)
    said = {name: bool(report[col.tag(name)]) for name in categories if pd.notna(report.get(col.tag(name)))}
    shown = [name for name, yes in said.items() if yes] if is_review else categories_of(report, categories)

    def replace(answers: dict[str, bool] | None) -> str | None:
        elsewhere = session.replace_correction(report[col.ID], corrected, answers)
        return "Saved, in place of another answer that was saved for this story in another tab." if elsewhere else None

    def save(ticks: dict[str, bool], *, every_box: bool) -> str | None:
        given = {name: yes for name, yes in ticks.items() if every_box or yes != (name in shown)}
        if not given:
            return "No box was changed, so nothing was saved."
        return replace(with_answers(view.tagging, corrected or {}, given, said))

    with controls.form("correct", report[col.ID], repr(corrected), session.model_name, is_review) as form:
        question = "Tick all that this story describes." if is_review else "Which categories does this story belong in?"
        st.markdown(f"**{question}**" + (" Corrected by you." if corrected else ""))
        _tick_boxes(form, report, categories.where(lambda each: not each.is_apart), shown)
        if apart := categories.where(lambda each: each.is_apart):
            text.small("The model's reading, which your tags never use:")
            _tick_boxes(form, report, apart, shown)
        with st.container(horizontal=True):
            form.submit("Save my answer", partial(save, every_box=is_review), type="primary")
            if not is_review:
                form.submit("Confirm every box", partial(save, every_box=True))
            form.submit("Undo my correction", lambda _: replace(None), disabled=not corrected)
        saves = "Every box is saved as your answer." if is_review else "Saving takes only the boxes that you change."
        st.caption(
            f"{saves} Your answer is used in every count; the source's tags stay as they are. "
            "Percentages are the model's; it can say yes below 50%, since a missed report is the worse error."
        )


def _tick_boxes(form: controls.Form, report: pd.Series, categories: Categories, ticked: list[str]) -> None:
    columns = st.columns(2)
    for number, name in enumerate(categories):
        with columns[2 * number >= len(categories)]:
            form.field(name, st.checkbox, categories.label(name) + _chance(report, name), name in ticked)


def _chance(report: pd.Series, category: str) -> str:
    chance = report.get(col.probability(category))
    return "" if pd.isna(chance) else f" :gray[{chance:.0%}]"


def look_closer(view: View, position: int) -> None:
    """Draw one report's explanation and its similar stories."""
    report = view.table.iloc[position]
    if report[col.STATUS] != OK or view.scores is None:
        return
    is_open, why = controls.fold("Why the model reads it so", controls.choice("why"))
    if is_open:
        with why:
            labels = sorted(view.scores.settings.labels, key=lambda label: -report[col.probability(label)])
            slot = controls.choice(("explained", report[col.ID]))
            label = controls.select("Explain the answer for", labels, slot, view.declared.label, width=300)
            explanations.side_by_side(text_read(report), label, state.model(), "story")
    if len(similar := similar_stories(view, position)):
        st.subheader("Similar stories")
        cards.stories(similar)
