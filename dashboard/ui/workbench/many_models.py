"""Any number of models in one table."""

import pandas as pd
import streamlit as st

from safecity.analysis.diagnostics.comparison import shared_categories
from safecity.analysis.diagnostics.model_table import ModelTable
from safecity.analysis.diagnostics.score_tables import MEASURE_NAMES
from safecity.analysis.diagnostics.study import Study
from safecity.models.evaluation.metrics import Estimate
from safecity.phrases import count
from safecity.workspace.results.studies import model_table
from ui import controls, state
from ui.components import outputs, text
from ui.workbench import studies


def show(name: str) -> None:
    """Draw the choice of models, their scores, and the test of each pair."""
    titles, finding = studies.titles(), st.container()
    # At first, her own and one other, among those that have some label in common.
    related = [each for each in titles if each != name and studies.labels(each) & studies.labels(name)]
    hers = [each for each in related if studies.is_hers(each)]
    slot = controls.choice(("models in the table", name, len(hers)), [name, *(hers or related[:1])])
    chosen = controls.several("Models", titles, slot, titles.__getitem__)
    if len(chosen) < 2:
        text.line("Choose two or more. To add one, load its predictions, or open or train a model on this page.")
        return
    groups = _groups({each: titles[each] for each in chosen})
    shared = shared_categories(*(study for seeds in groups.values() for study in seeds))
    category = len(shared) > 1 and controls.select(
        "Scores for",
        ["", *shared],
        controls.choice("table category"),
        lambda each: state.categories().label(each) if each else "All the labels that they share",
        width=300,
    )
    with st.spinner("Resampling the stories"):
        table = state.get(model_table, groups=tuple(groups.items()), category=category or "")
    with finding:
        text.lead(table.verdict())
        text.small(f"Labels: {', '.join(map(state.categories().in_words, table.categories))}.")
    _scores(table)
    if len(table.pairs):
        _pairs(table)


def _groups(titles: dict[str, str]) -> dict[str, tuple[Study, ...]]:
    groups: dict[str, tuple[Study, ...]] = {}
    with controls.fold("Name the rows, and group seeds", controls.choice("naming rows"))[1]:
        st.caption("Give several runs one name, and they count as seeds of one model.")
        names = {
            name: controls.words(title, controls.choice(("row name", name)), placeholder="Its row's name", width=420)
            or title
            for name, title in titles.items()
        }
    for name, row in names.items():
        groups[row] = (*groups.get(row, ()), studies.study(name))
    return groups


def _scores(table: ModelTable) -> None:
    rows: dict[str, dict[str, object]] = {}
    for row in table.scores.reset_index().to_dict("records"):
        figure = Estimate(row["value"], row["low"], row["high"]).in_words() + " *" * row["best"]
        rows.setdefault(row["model"], {"Model": row["model"], "Seeds": row["seeds"]})[MEASURE_NAMES[row["measure"]]] = (
            figure
        )
    outputs.figures(pd.DataFrame(rows.values()), table.scores, f"Scores on the same {count(table.stories)}")
    st.caption(
        "Per cent, with 95% intervals for the choice of stories, and of seeds where there are several. A star means "
        f"that no other model is clearly better, allowing for all {len(table.pairs):,} comparisons by Holm's method."
    )


def _pairs(table: ModelTable) -> None:
    is_open, section = controls.fold("The test of each pair", controls.choice("pairs"))
    if not is_open:
        return
    rows = [
        {
            "A": row["first"],
            "B": row["second"],
            "Measure": MEASURE_NAMES[row["measure"]],
            "A minus B": Estimate(row["difference"], row["low"], row["high"]).in_words("+.1f"),
            "Corrected p": f"{row['p_holm']:.3f}" if row["p_holm"] >= 0.001 else "under 0.001",
            "Better": row["better"] or "Could be chance",
        }
        for row in table.pairs.reset_index().to_dict("records")
    ]
    with section:
        outputs.figures(pd.DataFrame(rows), table.pairs, "Differences between the models")
        st.caption("In points. The intervals hold all together with 95% confidence, by Bonferroni's method.")
