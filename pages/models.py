import streamlit as st

from ui import controls, state
from ui.workbench import glossary, many_models, own_model, paper_tables, score_sheet, studies, train_form

with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Models")
    glossary.show()
titles = {
    "paper": "Against the paper",
    "here": "On this dataset",
    "compare": "Compare models",
    "own": "Use your own model",
    "train": "Train a model",
}
opened, tab = controls.tabs(titles, controls.choice("models tab", "here" if studies.has_own_choice() else "paper"))
with tab:
    if opened == "paper":
        paper_tables.show()
    elif opened == "own":
        own_model.offer()
    elif opened == "train":
        train_form.offer()
    else:
        studies.require_tags()
        state.view()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = studies.choose_studied()
            studies.choose_reports()
        study = studies.study(name)
        if opened == "here":
            score_sheet.by_category(study)
            score_sheet.curves(study, name)
        else:
            studies.scores(study)
            studies.say_basis(study, *study.categories)
            many_models.show(name)
