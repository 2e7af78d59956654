import streamlit as st

from safecity.analysis.errors import account
from ui import state, text
from ui.workbench import comparing, error_tabs, glossary, slicing, studies, suspecting

with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Errors")
    glossary.show()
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
    text.lead(account.headline(study, form, scores["forms"][form]))
    studies.say_basis(study, form)

TABS = {
    "Confusion matrix": error_tabs.matrix,
    "Threshold": error_tabs.threshold,
    "Weak slices": slicing.weak_slices,
    "Driving words": error_tabs.words,
    "Suspected wrong tags": suspecting.wrong_tags,
    "Two models": lambda study, form: comparing.side_by_side(study, comparing.choose_other(study, name), form),
    "Your marks": suspecting.marks,
}
for tab, draw in zip(st.tabs(list(TABS), key="errors tab", on_change="rerun"), TABS.values(), strict=True):
    if tab.open:
        with tab:
            draw(study, form)
