"""Two models on the same stories."""

import pandas as pd
import streamlit as st

from safecity.analysis.errors.comparison import Comparison, compare, disagreements, shared_forms
from safecity.analysis.errors.study import Study
from safecity.models.results import MEASURE_LABELS
from safecity.phrases import opening
from safecity.reports.forms import form_in_words
from ui import text
from ui.workbench import browsing, studies

_PER_FORM = {"f1": "F1", "precision": "precision", "recall": "recall", "accuracy": "accuracy"}


def choose_other(study: Study, name: str) -> Study:
    """With no other model to choose, the page ends here."""
    others = {other: title for other, title in studies.titles().items() if other != name}
    if not others:
        text.line("There is no second model. Train one on the Models page, or load another model's predictions.")
        st.stop()
    chosen = st.selectbox(
        "Compare with", others, format_func=others.__getitem__, key=studies.key(f"other:{name}"), width=380
    )
    return studies.study(study.view, chosen)


def _compared(study: Study, other: Study, forms: list[str]) -> Comparison:
    return studies.remember(study, ("comparison", other.answers.digest, *forms), lambda: compare(study, other, forms))


def _verdict(result: Comparison, titles: tuple[str, str], form: str = "") -> str:
    measure = "f1" if form else "macro_f1"
    label = f"F1 for {form_in_words(form)}" if form else "macro-F1"
    first, second, difference = result.estimates(measure, form)
    verdict = "could be chance" if result.winner(measure, form) is None else "is real"
    return (
        f"On the same {text.count(result.first['stories'])}, {label} is {100 * first.value:.1f} for {titles[0]} and "
        f"{100 * second.value:.1f} for {titles[1]}. The difference, {difference.in_words('+.1f')}, {verdict}."
    )


def _table(result: Comparison, titles: tuple[str, str], measures: dict[str, tuple[str, str]]) -> None:
    rows = []
    for label, measure in measures.items():
        first, second, difference = result.estimates(*measure)
        better = "Could be chance" if (winner := result.winner(*measure)) is None else titles[winner]
        rows.append([label, first.in_words(), second.in_words(), difference.in_words("+.1f"), better])
    columns = ["Per cent", f"A: {titles[0]}", f"B: {titles[1]}", "A minus B", "Better"]
    st.dataframe(pd.DataFrame(rows, columns=columns), hide_index=True, height="content")


def overall(study: Study, other: Study) -> None:
    result = _compared(study, other, shared_forms(study, other))
    titles = study.answers.title, other.answers.title
    text.lead(_verdict(result, titles))
    measures = {MEASURE_LABELS[measure]: (measure, "") for measure in ("macro_f1", "hamming", "exact_match")}
    _table(result, titles, measures | {f"F1, {form_in_words(form)}": ("f1", form) for form in result.first["forms"]})
    st.caption(
        "On the forms that both know, each at its own thresholds, and the stories that count for both. Intervals are "
        "95%, from resampling the same stories for both. The first row is the verdict: among many rows, one in twenty "
        "will differ by chance. Training again with another seed would move each model a little too."
    )


def side_by_side(study: Study, other: Study, form: str) -> None:
    if form not in other.forms:
        text.line(f"{other.answers.title} has no answers for {form_in_words(form)} here; choose another form.")
        return
    result, titles = _compared(study, other, [form]), (study.answers.title, other.answers.title)
    text.lead(_verdict(result, titles, form))
    _table(result, titles, {opening(label): (measure, form) for measure, label in _PER_FORM.items()})
    cases = disagreements(study, other, form)
    wrong = int(cases["wrong"].sum())
    text.heading(f"They disagree on {text.count(len(cases))}")
    text.small(f"The tag sides with A on {len(cases) - wrong:,} and with B on {wrong:,}. The widest gaps come first.")
    browsing.browse(study, cases, f"{form} disagreements", {"probability": "A", "other_probability": "B"}, other)
