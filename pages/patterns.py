from dataclasses import replace

import streamlit as st

from safecity.analysis import overview
from safecity.analysis.patterns import contrast_wording
from safecity.analysis.view import has
from safecity.analysis.wording import category_mix, label_mix
from safecity.messages import msg
from safecity.phrases import sentences
from safecity.workspace.results import data
from ui import controls, state
from ui.components import filters, text
from ui.language import situations
from ui.patterns import circumstances, recurring

TABS = {
    "says": msg("Who, where and when"),
    "recurring": msg("What keeps happening"),
    "next": msg("What happened next"),
    "requests": msg("What to ask for"),
}

text.title(msg("Patterns"))
view = state.view()
chosen = filters.choose(view)
summary = st.container(gap="xsmall")
selected = filters.rows(view, chosen)
# What only the model reads is offered once a filter asks for it.
hers = view.categories.where(lambda each: not each.is_apart or each.name in chosen.categories)
offered = overview.category_counts(selected, hers).query("reports > 0").index
category = controls.buttons(
    msg("Category"),
    ["", *offered],
    controls.choice("compared", ""),
    lambda name: view.declared.marked(name) if name else msg("All reports"),
    pills=True,
    label_visibility="collapsed",
)
rows = selected[has(selected, category)] if category else selected
with summary:
    usual, figures = contrast_wording.usual_answers(rows, category and view.declared.in_words(category))
    text.lead(usual)
    if figures:
        text.line(figures)
    mix = category_mix(rows, view.declared, category) if category else label_mix(rows, view.categories)
    text.small(sentences(msg("Reports: {number}.", number=len(rows)), mix))

opened, tab = controls.tabs(TABS, controls.choice("patterns tab"))
with tab:
    if opened == "recurring":
        recurring.leads(view, selected, category or None)
    elif opened == "next":
        situations.what_happened_next(rows)
    elif opened == "requests":
        circumstances.requests(rows)
    else:
        circumstances.counts(rows)
        # The other categories are what a category is compared with, so that filter does not narrow the comparison.
        compared = replace(chosen, categories=())
        circumstances.differences(view, compared, state.get(data.selected, filters=compared), category or None)
if opened != "recurring" and not category:
    with summary:
        recurring.mention(selected)
