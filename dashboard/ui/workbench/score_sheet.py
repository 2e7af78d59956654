"""One model's scores on the open dataset, and its curves beside other models'."""

import pandas as pd
import streamlit as st

from safecity.analysis.diagnostics.study import Study, weakest_category
from safecity.models.evaluation.metrics import PER_LABEL, calibration_error
from safecity.reports.categories import PAPER_FORMS
from ui import controls, state
from ui.components import outputs, text
from ui.workbench import plots, studies


def by_category(study: Study) -> None:
    """Draw a model's scores for each category."""
    scores = studies.scores(study)
    weakest = weakest_category(scores)
    among = "the paper's forms" if weakest in PAPER_FORMS else "them"
    text.lead(
        f"{study.answers.title} has a macro-F1 of {scores['macro_f1'].in_words()} over "
        f"{text.count(len(study.categories), 'form')}."
        + (f" The weakest of {among} is {state.categories().in_words(weakest)}." if len(study.categories) > 1 else "")
    )
    rows = [
        {"Form": state.categories().label(category), "Tagged yes": f"{figures['yes']:,} of {figures['tagged']:,}"}
        | {name.capitalize(): figures[name].in_words() for name in reversed(PER_LABEL)}
        | {
            "Threshold": f"{study.answers.thresholds[category]:.2f}",
            "Calibration error": "{:.1f}".format(
                100
                * calibration_error(
                    study.truth[category].to_numpy(),
                    study.answers.probabilities[category][study.truth.index].to_numpy(),
                )
            ),
        }
        for category, figures in scores["forms"].items()
    ]
    outputs.figures(pd.DataFrame(rows), "scores")
    st.caption("Per cent, with 95% bootstrap intervals.")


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
        text.small("A model without answers for this form is not drawn.")
    if len(cases) > 1:
        text.small(f"Drawn on the {text.count(len(shared))} that count for all of these models.")
    if not cases[study.answers.title]["tag"].any():
        text.line(f"No story here is tagged {state.categories().in_words(category)}, so there is no curve to draw.")
        return
    left, right = st.columns(2, gap="large")
    with left:
        st.markdown("**Precision and recall**")
        plots.precision_against_recall(cases, state.categories().in_words(category))
        st.caption("Each point of a line is a threshold; the dot is the model's own. Nearer the top right is better.")
    with right:
        st.markdown("**Calibration**")
        plots.calibration(cases, state.categories().in_words(category))
        st.caption(
            "On the diagonal, 70% means that seven in ten such stories are tagged yes. Whiskers are 95% intervals."
        )
