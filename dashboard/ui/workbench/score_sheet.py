"""One model's scores on the open dataset, and its curves beside other models'."""

import streamlit as st

from safecity.analysis.diagnostics import wording
from safecity.analysis.diagnostics.comparison import shared_truth
from safecity.analysis.diagnostics.score_tables import MEASURE_NAMES, label_confusion
from safecity.analysis.diagnostics.study import Study
from safecity.exports.figures import calibration, confusion, precision_recall
from safecity.models.evaluation.metrics import ALL_LABELS
from safecity.phrases import count
from safecity.reports.categories import PAPER_FORMS
from safecity.workspace.results.studies import score_table
from ui import controls, state
from ui.components import charts, text
from ui.workbench import studies, tables


def by_category(study: Study) -> None:
    """Draw a model's scores for each category."""
    table = state.get(score_table, study=study)
    categories = state.categories()
    answers = study.answers
    worded = tables.with_intervals(table)
    single = answers.single_label
    overall = worded.xs(ALL_LABELS)
    lead = f"{answers.title} has a macro-F1 of {overall['macro_f1']} over {count(len(study.categories), 'label')}."
    if single:
        lead += f" It gives the right label to {table['value'].xs(ALL_LABELS)['accuracy']:.0%} of the stories."
    if len(study.categories) > 1:
        of_three = study.weakest in PAPER_FORMS and len(study.categories) > len(PAPER_FORMS)
        among = "of the paper's three" if of_three else "label"
        lead += f" The weakest {among} is {categories.in_words(study.weakest)}."
    text.lead(lead)
    text.small(wording.unmatched(study))
    text.line(", ".join(f"{MEASURE_NAMES[str(name)]} {figure}" for name, figure in overall.items()) + ".")
    shown = tables.by_measure(worded.loc[study.categories])
    truth = study.truth
    shown.insert(0, "Tagged yes", [f"{truth[each].sum():,.0f} of {truth[each].count():,}" for each in shown.index])
    if not single:
        shown["Threshold"] = [f"{answers.thresholds[each]:.2f}" for each in shown.index]
    tables.show(shown.rename(index=categories.label), table, f"Scores of {answers.title}")
    st.caption("Per cent, with 95% bootstrap intervals.")
    if single:
        st.markdown("**Confusion matrix**")
        counts = label_confusion(study).rename(index=categories.label, columns=categories.label)
        with st.container(width=240 + 130 * counts.shape[1]):
            charts.show(*confusion(counts), key="label confusion")
            tables.offer_to_save(counts, "Confusion matrix: true labels in rows, and predicted ones in columns")


def curves(study: Study, name: str) -> None:
    """Draw one category's curves, for this model and any others."""
    others = studies.titles(but=name)
    with st.container(horizontal=True):
        category = studies.choose_category(study)
        chosen = controls.several(
            "Draw beside it", others, controls.choice("drawn beside"), others.__getitem__, max_selections=2, width=520
        )
    studies.say_basis(study, category)
    drawn = [each for each in (study, *map(studies.study, chosen)) if category in each.categories]
    shared = shared_truth(drawn, category).index
    about = state.categories().in_words(category)
    cases = {each.answers.title: each.cases(category).loc[shared] for each in drawn}
    if len(drawn) <= len(chosen):
        text.small("A model without answers for this category is not drawn.")
    if len(cases) > 1:
        text.small(f"Drawn on the {count(len(shared))} that count for all of these models.")
    left, right = st.columns(2, gap="large")
    with left:
        st.markdown("**Precision and recall**")
        charts.show(*precision_recall(cases, about))
        st.caption("Each step is a threshold, and a dot marks the model's own, if it has one. AP is average precision.")
    with right:
        st.markdown("**Calibration**")
        charts.show(*calibration(cases, about))
        st.caption("On the diagonal, 70% means that seven in ten are tagged yes. Whiskers are 95% intervals.")
