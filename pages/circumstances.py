from dataclasses import replace
from functools import partial

import streamlit as st

from safecity.analysis import overview
from safecity.analysis.patterns import contrast_wording, contrasts
from safecity.analysis.patterns.advice import advise
from safecity.analysis.patterns.request_wording import REQUESTS
from safecity.analysis.view import has
from safecity.analysis.wording import circumstance_mix, label_mix
from safecity.workspace.results import patterns as results
from ui import controls, state
from ui.components import filters, links, text
from ui.patterns import share_chart

st.title("Circumstances")
view = state.view()
asked = filters.choose(view)
# The other categories are what a category is compared with, so that filter only narrows the choice below.
chosen = replace(asked, categories=())
summary = st.container(gap="xsmall")
rows = filters.rows(view, chosen)
comparisons = state.get(results.contrasts, filters=chosen)
found = contrasts.findings(comparisons)
offered = view.categories.where(lambda each: not asked.categories or each.name in asked.categories)
counts = overview.category_counts(rows, offered).query("reports > 0")["reports"]
found = found[found["category"].isin(counts.index)]
if comparisons.empty or counts.empty:
    text.lead("There is nothing to compare yet.")
    text.notice(
        "These stories do not say who, where or when, and have no clock times."
        if len(counts)
        else "No tag or prediction gives these reports a category to compare. You can add one on the Stories page."
    )
    st.stop()

surest = controls.choice("compared", next(filter(offered.leading.__contains__, found["category"]), counts.index[0]))
category = controls.buttons(
    "Category",
    counts.index,
    surest,
    lambda name: text.literal(view.declared.marked(name)),
    pills=True,
    label_visibility="collapsed",
)
own, of_category = found[found["category"] == category], rows[has(rows, category)]
with summary:
    text.lead(contrast_wording.headline(comparisons, category, view.declared))
    text.small(
        f"{text.count(len(of_category))}, set against those of other categories. {label_mix(rows, [category])} "
        f"{contrast_wording.source_mix(of_category)}"
    )

titles = {"differences": "What sets it apart", "counts": "All the counts", "requests": "What to ask for"}
opened, tab = controls.tabs(titles, controls.choice("circumstances tab"))
if opened == "differences":
    with tab:
        for finding in own.itertuples():
            links.sentence(
                contrast_wording.finding_in_words(category, str(finding.aspect), str(finding.value), view.declared),
                contrast_wording.figures_in_words(finding),
                partial(contrasts.reports_behind, finding, rows),
            )
        if own.empty:
            text.line(
                "No difference from the other categories can be told from chance. The counts are in the next tab."
            )
        else:
            share_chart.differences(own, category)
        st.caption(
            "Ranges are 95% intervals. They and the tests count a place and day once, so a workshop weighs as one "
            "report. On average no more than 1 in 20 of the differences listed is chance."
        )
elif opened == "counts":
    with tab:
        for column, aspects in zip(st.columns(2, gap="large"), share_chart.COLUMNS, strict=True):
            for aspect in aspects:
                with column:
                    text.heading(contrast_wording.ASPECT_NAMES[aspect])
                    text.small(circumstance_mix(of_category, aspect))
                    share_chart.aspect(
                        comparisons[(comparisons["category"] == category) & (comparisons["aspect"] == aspect)], category
                    )
else:
    with tab:
        every_category = controls.toggle("From reports of every category", controls.choice("every category"))
        basis = rows if every_category else of_category
        for advice in (all_advice := advise(basis)):
            request = REQUESTS[advice.request.key]
            links.sentence(
                f"{request.to}: {request.action}",
                f"{advice.reports:,} of {text.count(len(basis))} {request.because}.",
                partial(basis.loc.__getitem__, advice.rows),
            )
        if not all_advice:
            text.line("Too few reports share a circumstance, on separate days, to base a request on.")
