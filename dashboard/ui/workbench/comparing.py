"""Models on the same stories: two of them with their disagreements, or any number in one table."""

import pandas as pd
import streamlit as st

from safecity.analysis.diagnostics.comparison import ModelTable, disagreements, shared_truth, verdict
from safecity.analysis.diagnostics.score_tables import COMPARED
from safecity.analysis.diagnostics.study import Study
from safecity.phrases import count
from safecity.workspace.results.studies import model_table, two_models
from ui import controls, state
from ui.components import text
from ui.workbench import browsing, studies, tables

_CHANCE = "Could be chance"


def two(study: Study, category: str, name: str) -> None:
    """Draw the scores of the model of this `name` beside another's, and the stories on which they disagree."""
    if not (others := studies.titles(but=name)):
        text.line("There is no second model. Train or open one on the Models page, or load another's predictions.")
        return
    slot = controls.choice("other", next(iter(studies.related(name)), None))
    other = studies.study(controls.select("Compare with", others, slot, others.__getitem__, width=380))
    first = study.answers
    second = other.answers
    about = state.categories().in_words(category)
    cases = disagreements(study, other, category)
    both_single = first.single_label and second.single_label
    halves = not both_single and controls.toggle(
        "Let both say yes from 50%, instead of each from its own threshold", controls.choice("halves")
    )
    with st.spinner("Resampling the stories"):
        table = state.get(two_models, first=study, second=other, threshold=0.5 if halves else None)
    text.lead(verdict(table, study, other, category, at_own_thresholds=not (halves or both_single)))
    if not (halves or both_single):
        text.small(f"A says yes {first.rule(category)}, and B {second.rule(category)}.")
    numbers = table.loc[[(category, measure) for measure in COMPARED]].droplevel("label")
    shown = {
        f"A: {first.title}": tables.with_intervals(numbers, "first"),
        f"B: {second.title}": tables.with_intervals(numbers, "second"),
        "A minus B": tables.with_intervals(numbers, "difference", "+.1f"),
        "Corrected p": numbers["p_holm"].map(_p_in_words),
        "Better": numbers["better"].map({"first": "A", "second": "B", "": _CHANCE}),
    }
    tables.show(pd.DataFrame(shown), numbers, f"{first.title} (first) against {second.title} (second), for {about}")
    st.caption(
        f"Per cent, with 95% intervals. These models are compared {len(table):,} times, over every label that they "
        "share. The p-values allow for that by Holm's method, and the intervals of “A minus B” by Bonferroni's."
    )
    wrong = int(cases["wrong"].sum())
    text.heading(f"They disagree on {count(len(cases))}")
    text.small(f"The tag sides with A on {len(cases) - wrong:,} and with B on {wrong:,}. The widest gaps come first.")
    browsing.browse(study, cases, f"{category} disagreements", "A {probability:.0%}, B {other_probability:.0%}", other)


def many(name: str) -> None:
    """Draw the choice of models, their scores, and the test of each pair."""
    titles = studies.titles()
    related = studies.related(name)
    finding = st.container()
    hers = list(filter(studies.is_hers, related))
    slot = controls.choice(("models in the table", name, len(hers)), [name, *(hers or related[:1])])
    chosen = controls.several("Models", titles, slot, titles.__getitem__)
    if len(chosen) < 2:
        text.line("Choose two or more. To add one, load its predictions, or open or train a model on this page.")
        return
    groups = _groups({each: titles[each] for each in chosen})
    shared = list(shared_truth([study for seeds in groups.values() for study in seeds]).columns)
    options = {"": "All the labels that they share"} | {each: state.categories().label(each) for each in shared}
    slot = controls.choice("table category")
    category = controls.select("Scores for", options, slot, options.__getitem__, width=300) if len(shared) > 1 else ""
    with st.spinner("Resampling the stories"):
        table = state.get(model_table, groups=tuple(groups.items()), category=category)
    with finding:
        text.lead(table.verdict())
        text.small(f"Labels: {', '.join(map(state.categories().in_words, [category] if category else shared))}.")
    shown = tables.by_measure(tables.with_intervals(table.scores) + table.scores["best"].map({True: " *", False: ""}))
    shown.insert(0, "Seeds", [len(groups[model]) for model in shown.index])
    tables.show(shown, table.scores, f"Scores on the same {count(table.stories)}")
    st.caption(
        "Per cent, with 95% intervals for the choice of stories, and of seeds where there are several. A star means "
        f"that no other model is clearly better, allowing for all {len(table.pairs):,} comparisons by Holm's method."
    )
    if len(table.pairs):
        controls.folded("The test of each pair", lambda: _pairs(table))


def _groups(titles: dict[str, str]) -> dict[str, tuple[Study, ...]]:
    with controls.fold("Name the rows, and group seeds", controls.choice("naming rows"))[1]:
        st.caption("Give several runs one name, and they count as seeds of one model.")
        rows = {
            name: controls.words(title, controls.choice(("row name", name)), placeholder="Its row's name", width=420)
            or title
            for name, title in titles.items()
        }
    return {row: tuple(studies.study(name) for name in rows if rows[name] == row) for row in rows.values()}


def _pairs(table: ModelTable) -> None:
    shown = {
        "First minus second": tables.with_intervals(table.pairs, "difference", "+.1f"),
        "Corrected p": table.pairs["p_holm"].map(_p_in_words),
        "Better": table.pairs["better"].replace("", _CHANCE),
    }
    tables.show(pd.DataFrame(shown), table.pairs, "Differences between the models")
    st.caption("In points. The intervals hold all together with 95% confidence, by Bonferroni's method.")


def _p_in_words(chance: float) -> str:
    return f"{chance:.3f}" if chance >= 0.001 else "under 0.001"
