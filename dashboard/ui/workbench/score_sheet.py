"""One model's scores on the open dataset, and its curves beside other models'."""

import pandas as pd
import streamlit as st

from safecity.analysis.diagnostics import wording
from safecity.analysis.diagnostics.score_tables import CALIBRATION_ERROR, MEASURE_NAMES, MEASURES, label_confusion
from safecity.analysis.diagnostics.study import Study, weakest_category
from safecity.exports.figures import calibration, confusion, precision_recall
from safecity.models.evaluation.metrics import ALL_LABELS, Estimate
from safecity.phrases import count
from safecity.reports.categories import PAPER_FORMS
from safecity.workspace.results.studies import score_table
from ui import controls, state
from ui.components import outputs, text
from ui.workbench import plots, studies


def by_category(study: Study) -> None:
    """Draw a model's scores for each category."""
    weakest, table = weakest_category(studies.scores(study)), state.get(score_table, study=study)
    categories, single = state.categories(), study.answers.single_label
    figures = {key: Estimate(*row) for key, *row in table[["value", "low", "high"]].itertuples()}
    accuracy = figures.get((ALL_LABELS, "accuracy")) or figures[ALL_LABELS, "exact_match"]
    among = "of the paper's three" if weakest in PAPER_FORMS and len(study.categories) > len(PAPER_FORMS) else "label"
    text.lead(
        f"{study.answers.title} has a macro-F1 of {figures[ALL_LABELS, 'macro_f1'].in_words()} over "
        f"{count(len(study.categories), 'label')}."
        + f" It gives the right label to {accuracy.value:.0%} of the stories." * single
        + f" The weakest {among} is {categories.in_words(weakest)}." * (len(study.categories) > 1)
    )
    text.small(wording.unmatched(study))
    text.line(
        ", ".join(
            f"{MEASURE_NAMES[name]} {figures[ALL_LABELS, name].in_words()}" for name in table.loc[ALL_LABELS].index
        )
        + "."
    )
    rows = [
        {"Category": categories.label(category), "Tagged yes": f"{yes:,} of {stories:,}"}
        | {MEASURE_NAMES[name]: figures[category, name].in_words() for name in MEASURES}
        | ({} if single else {"Threshold": f"{study.answers.thresholds[category]:.2f}"})
        | {"Calibration error": f"{100 * figures[category, CALIBRATION_ERROR].value:.1f}"}
        for category, yes, stories in table.xs("f1", level="measure")[["tagged_yes", "stories"]].itertuples()
    ]
    outputs.figures(pd.DataFrame(rows), table, f"Scores of {study.answers.title}")
    st.caption("Per cent, with 95% bootstrap intervals.")
    if single:
        st.markdown("**Confusion matrix**")
        counts = label_confusion(study).rename(index=categories.label, columns=categories.label)
        with st.container(width=240 + 130 * counts.shape[1]):
            plots.show(confusion(counts), 100 + 36 * len(counts), "label confusion")
            outputs.offer_table(counts, "Confusion matrix: true labels in rows, and predicted ones in columns")


def curves(study: Study, name: str) -> None:
    """Draw one category's curves, for this model and any others."""
    others = {other: title for other, title in studies.titles().items() if other != name}
    with st.container(horizontal=True):
        category = studies.choose_category(study)
        chosen = controls.several(
            "Draw beside it", others, controls.choice("drawn beside"), others.__getitem__, max_selections=2, width=520
        )
    studies.say_basis(study, category)
    drawn = [study, *(studies.study(other) for other in chosen)]
    cases = {each.answers.title: each.cases(category) for each in drawn if category in each.categories}
    shared = pd.concat([each["tag"] for each in cases.values()], axis="columns", join="inner").index
    cases = {title: each.loc[shared] for title, each in cases.items()}
    if len(cases) < len(drawn):
        text.small("A model without answers for this category is not drawn.")
    if len(cases) > 1:
        text.small(f"Drawn on the {count(len(shared))} that count for all of these models.")
    if not cases[study.answers.title]["tag"].any():
        text.line(f"No story here is tagged {state.categories().in_words(category)}, so there is no curve to draw.")
        return
    left, right = st.columns(2, gap="large")
    with left:
        st.markdown("**Precision and recall**")
        plots.show(precision_recall(cases, state.categories().in_words(category)))
        st.caption("Each step is a threshold, and a dot marks the model's own, if it has one. AP is average precision.")
    with right:
        st.markdown("**Calibration**")
        plots.show(calibration(cases, state.categories().in_words(category)))
        st.caption(
            "On the diagonal, 70% means that seven in ten such stories are tagged yes. Whiskers are 95% intervals."
        )
