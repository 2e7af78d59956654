import streamlit as st

from safecity.analysis.diagnostics import wording
from ui import controls
from ui.components import text
from ui.workbench import comparing, error_tabs, glossary, slicing, studies, suspecting, swapping

with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Errors")
    glossary.show()
name, study, finding, choice = studies.choose()
with choice:
    category = studies.choose_category(study)
with finding:
    text.lead(wording.headline(study, category))
    studies.say_basis(study, category)

TABS = {
    "matrix": ("Confusion matrix", error_tabs.matrix),
    "threshold": ("Threshold", error_tabs.threshold),
    "slices": ("Weak slices", slicing.show),
    "words": ("Driving words", error_tabs.words),
    "swaps": ("What if", swapping.show),
    "suspects": ("Wrong labels", suspecting.wrong_labels),
    "compare": ("Two models", lambda study, category: comparing.two(study, category, name)),
    "marks": ("Your marks", suspecting.marks),
}
opened, tab = controls.tabs({each: title for each, (title, _) in TABS.items()}, controls.choice("errors tab"))
with tab:
    TABS[opened][1](study, category)
