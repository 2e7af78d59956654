import streamlit as st

from safecity.reports.forms import form_in_words
from ui import state, text
from ui.workbench import comparing, error_tabs, studies

st.title("Errors")
studies.require_tags()
view = state.view()
finding = st.container()
with st.container(horizontal=True, vertical_alignment="bottom"):
    choice = st.container(width="content")
    name = studies.choose_studied()
    studies.choose_reports()
study = studies.study(view, name)
scores = studies.scores(study)
with choice:
    form = studies.choose_form(study)
with finding:
    figures, label = scores["forms"][form], form_in_words(form)
    if figures["yes"]:
        f1, low, high = figures["f1"]
        text.lead(
            f"{study.answers.title} finds {figures['recall'].value:.0%} of the {text.count(figures['yes'])} tagged "
            f"{label}, and {figures['precision'].value:.0%} of its yes answers match the tag. "
            f"F1 is {f1:.0%}, with a 95% interval of {low:.0%} to {high:.0%}."
        )
    else:
        text.lead(f"No report here is tagged {label}, so the model can only err by raising a false alarm.")
    studies.account(study, form)

TABS = {
    "Confusion matrix": error_tabs.matrix,
    "Threshold": error_tabs.threshold,
    "Weak slices": error_tabs.weak_slices,
    "Driving words": error_tabs.words,
    "Suspected wrong tags": error_tabs.wrong_tags,
    "Two models": lambda study, form: comparing.side_by_side(study, comparing.choose_other(study, name), form),
    "Your marks": error_tabs.marks,
}
for tab, draw in zip(st.tabs(list(TABS), key="errors tab", on_change="rerun"), TABS.values(), strict=True):
    if tab.open:
        with tab:
            draw(study, form)
