"""Two models on the same stories."""

import pandas as pd
import streamlit as st

from safecity.analysis.diagnostics.comparison import (
    Comparison,
    disagreements,
    shared_categories,
)
from safecity.analysis.diagnostics.study import Study
from safecity.analysis.diagnostics.tables import ALL_LABELS
from safecity.models.evaluation.metrics import Estimate
from safecity.models.evaluation.ranking import AVERAGE_PRECISION
from safecity.research.paper.tables import MEASURE_LABELS
from safecity.workspace.results.studies import comparison
from ui import controls, state
from ui.components import outputs, text
from ui.workbench import browsing, studies

_PER_LABEL = {AVERAGE_PRECISION: "Average precision", "f1": "F1", "precision": "Precision", "recall": "Recall"}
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


def _compared(study: Study, other: Study, categories: list[str], threshold: float | None = None) -> Comparison:
    with st.spinner("Resampling the stories"):
        return state.get(comparison, study=study, other=other, categories=categories, threshold=threshold)


def _table(result: Comparison, measures: dict[str, tuple[str, str]]) -> pd.DataFrame:
    """`measures` gives each row's label and measure in `Comparison.table`, by its heading."""
    rows = [
        [
            heading,
            *(Estimate(*row[[side, f"{side}_low", f"{side}_high"]]).in_words(style) for side, style in _STYLES.items()),
            _BETTER[row["better"]],
        ]
        for heading, (_, row) in zip(measures, result.table().loc[list(measures.values())].iterrows(), strict=True)
    ]
    return pd.DataFrame(
        rows, columns=["Per cent", f"A: {result.titles[0]}", f"B: {result.titles[1]}", "A minus B", "Better"]
    )


def overall(study: Study, other: Study) -> None:
    """Draw two models' scores over all the categories that both know."""
    halves = controls.toggle(
        "Let both say yes from 50%, instead of each from its own thresholds", controls.choice("halves")
    )
    result = _compared(study, other, categories := shared_categories(study, other), 0.5 if halves else None)
    text.lead(result.verdict())
    studies.say_basis(study, *categories)
    measures = {"Mean average precision": (ALL_LABELS, AVERAGE_PRECISION)}
    measures |= {MEASURE_LABELS[measure]: (ALL_LABELS, measure) for measure in ("macro_f1", "hamming", "exact_match")}
    for measure in (AVERAGE_PRECISION, "f1"):
        measures |= {
            f"{_PER_LABEL[measure]}, {state.categories().in_words(category)}": (category, measure)
            for category in result.first["forms"]
        }
    outputs.figures(_table(result, measures), "comparison")
    st.caption(
        "On the categories that both know, and the stories that count for both. Intervals are 95%, from resampling the "
        "same stories for both. Among many rows, one in twenty will differ by chance. Training again with another seed "
        "would move each model a little too."
    )


def side_by_side(study: Study, other: Study, category: str) -> None:
    """Draw two models' scores for one category, and the stories on which they disagree."""
    if category not in other.categories:
        name = state.categories().in_words(category)
        text.line(f"{other.answers.title} has no answers for {name} here; choose another category.")
        return
    result = _compared(study, other, [category])
    text.lead(result.verdict(category))
    text.small(f"A says yes {study.answers.rule(category)}, and B {other.answers.rule(category)}.")
    text.table(_table(result, {label: (category, measure) for measure, label in _PER_LABEL.items()}))
    cases = disagreements(study, other, category)
    wrong = int(cases["wrong"].sum())
    text.heading(f"They disagree on {text.count(len(cases))}")
    text.small(f"The tag sides with A on {len(cases) - wrong:,} and with B on {wrong:,}. The widest gaps come first.")
    browsing.browse(study, cases, f"{category} disagreements", "A {probability:.0%}, B {other_probability:.0%}", other)
