"""Two models on the same stories."""

import pandas as pd
import streamlit as st

from safecity.analysis.diagnostics.comparison import (
    Comparison,
    disagreements,
)
from safecity.analysis.diagnostics.score_tables import MEASURE_NAMES, MEASURES
from safecity.analysis.diagnostics.study import Study
from safecity.models.evaluation.metrics import Estimate
from safecity.phrases import count
from safecity.workspace.results.studies import comparison
from ui import controls, state
from ui.components import outputs, text
from ui.workbench import browsing, studies

_STYLES = {"first": ".1f", "second": ".1f", "difference": "+.1f"}
_BETTER = {"first": "A", "second": "B", "": "Could be chance"}


def choose_other(name: str) -> Study:
    """Draw the choice of a second model, and give its study.

    With no other model to choose, the page ends here.
    """
    others = {other: title for other, title in studies.titles().items() if other != name}
    if not others:
        text.line(
            "There is no second model. Train or open one on the Models page, or load another model's predictions."
        )
        st.stop()
    # At first, one that has some label in common.
    slot = controls.choice("other", max(others, key=lambda other: bool(studies.labels(other) & studies.labels(name))))
    return studies.study(controls.select("Compare with", others, slot, others.__getitem__, width=380))


def _table(result: Comparison, category: str) -> None:
    numbers = result.table().loc[[(category, measure) for measure in MEASURES[:4]]].droplevel("label")
    rows = [
        [
            MEASURE_NAMES[str(measure)],
            *(Estimate(*row[[side, f"{side}_low", f"{side}_high"]]).in_words(style) for side, style in _STYLES.items()),
            _BETTER[row["better"]],
        ]
        for measure, row in numbers.iterrows()
    ]
    first, second = result.titles
    shown = pd.DataFrame(rows, columns=["Per cent", f"A: {first}", f"B: {second}", "A minus B", "Better"])
    about = state.categories().in_words(category)
    outputs.figures(shown, numbers, f"{first} (first) against {second} (second), for {about}")


def side_by_side(study: Study, other: Study, category: str) -> None:
    """Draw two models' scores for one category, and the stories on which they disagree."""
    if category not in other.categories:
        name = state.categories().in_words(category)
        text.line(f"{other.answers.title} has no answers for {name} here; choose another category.")
        return
    both_single = study.answers.single_label and other.answers.single_label
    halves = not both_single and controls.toggle(
        "Let both say yes from 50%, instead of each from its own threshold", controls.choice("halves")
    )
    with st.spinner("Resampling the stories"):
        result = state.get(
            comparison, study=study, other=other, categories=[category], threshold=0.5 if halves else None
        )
    text.lead(result.verdict(category))
    if not (halves or both_single):
        text.small(f"A says yes {study.answers.rule(category)}, and B {other.answers.rule(category)}.")
    _table(result, category)
    cases = disagreements(study, other, category)
    wrong = int(cases["wrong"].sum())
    text.heading(f"They disagree on {count(len(cases))}")
    text.small(f"The tag sides with A on {len(cases) - wrong:,} and with B on {wrong:,}. The widest gaps come first.")
    browsing.browse(study, cases, f"{category} disagreements", "A {probability:.0%}, B {other_probability:.0%}", other)
