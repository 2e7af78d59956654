"""How often the answers to a whole dataset flip when words are swapped."""

import pandas as pd
import streamlit as st

from safecity.analysis.diagnostics.study import Study
from safecity.errors import SafeCityError
from safecity.explainers.flips import MOST_STORIES, Flips
from safecity.explainers.swaps import READY_SETS, Swap, swaps_for, typed_pairs
from safecity.models.evaluation.metrics import ALL_LABELS
from safecity.phrases import count
from safecity.reports import columns as col
from safecity.workspace.results.studies import flips_of
from ui import controls, failures, state
from ui.components import lists, text
from ui.workbench import browsing, studies, tables

_SOURCES = {"ready": "Gender, names, places and typos", "own": "My own swaps"}
_LISTED = 100


def show(study: Study, category: str) -> None:
    """Draw how often answers flip under some swaps, and the stories that flip."""
    if (model := studies.checkpoint_of(study)) is None:
        text.line("Predictions from a file come without their model, so it cannot be asked about changed stories.")
        return
    finding = st.container()
    with failures.explained():
        if swaps := _choose_swaps():
            flips = flips_of(study, model, swaps, MOST_STORIES, state.get)
            with finding:
                text.lead(_headline(flips))
            _rates(flips, category)
            _stories(study, flips)


def _choose_swaps() -> tuple[Swap, ...]:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        source = controls.buttons(
            "What to change in every story", _SOURCES, controls.choice("swaps"), _SOURCES.__getitem__, optional=True
        )
        typed = source == "own" and controls.words(
            "Swaps", controls.choice("own swaps"), placeholder="he = she, bus stop = station", width=420
        )
    if source is None:
        text.line("See how often the model's answers flip when something changes that should not matter.")
    return swaps_for() if source == "ready" else swaps_for(typed_pairs(typed)) if typed else ()


def _name(swap: str) -> str:
    return READY_SETS.get(swap, swap)


def _headline(flips: Flips) -> str:
    rates = [row for row in flips.rates_of(ALL_LABELS).values() if row["stories"]]
    if not rates:
        raise SafeCityError("None of these stories holds a word to swap.")
    if not (flipping := [row for row in rates if row["flipped"]]):
        return f"No answer flips in the {count(flips.trials.index.nunique(), 'changed story', 'changed stories')}."
    # The surest, since one story of one is a rate of 100%.
    most = max(flipping, key=lambda row: row["low"])
    return (
        f"The model is least steady under “{_name(most['swap'])}”: an answer flips in {most['flipped']:,} of the "
        f"{count(most['stories'], 'story', 'stories')} that it changes ({most['rate']:.1%})."
    )


def _rates(flips: Flips, category: str) -> None:
    rates = flips.rates()
    own = rates.xs(category, level="label")
    worded = tables.with_intervals(rates, "rate").where(rates["stories"] > 0, "")
    shown = {
        "Stories changed": own["stories"].map("{:,}".format),
        "Any answer flips": worded.xs(ALL_LABELS, level="label"),
        f"{state.categories().label(category)} flips": worded.xs(category, level="label"),
        "To yes": own["to_yes"].map("{:,}".format),
        "To no": own["to_no"].map("{:,}".format),
    }
    tables.show(pd.DataFrame(shown).rename(index=_name), rates, "How often answers flip when words are swapped")
    st.caption(
        f"Per cent of the changed stories, with 95% intervals, from {flips.stories:,} different stories. The ready "
        "sets are English, except typos. A story with no name, place or gender is given one and then another."
    )


def _stories(study: Study, flips: Flips) -> None:
    if (every := flips.flipped()).empty:
        return
    text.heading("The answers that flip, the largest change first")
    swap = controls.select("Under", every["swap"].unique().tolist(), controls.choice("swap read"), _name, width=300)
    rows = dict(enumerate(every[every["swap"] == swap][:_LISTED].to_dict("records")))
    moves = {
        number: f"{state.categories().label(row['label'])}: {row['probability_before']:.0%} to "
        f"{row['probability_after']:.0%}, so {'yes' if row['says_yes'] else 'no'}"
        for number, row in rows.items()
    }
    listing, reading = st.columns([4, 3], gap="medium")
    with listing:
        items = {number: lists.Item(row["after"], moves[number]) for number, row in rows.items()}
        chosen = lists.choose("Flipped answers", items, 420, swap)
        ids = study.view.table[[col.ID]]
        browsing.export_stories(count(len(every), "flip"), lambda: ids.join(every, how="right").round(4), "flips")
    with reading:
        for side in ("before", "after"):
            with st.container(border=True, gap="xsmall"):
                text.question(side.capitalize())
                text.line(rows[chosen][side])
        text.small(f"{moves[chosen]}.")
