import streamlit as st

from ui import controls
from ui.workbench import comparing, glossary, own_model, paper_tables, score_sheet, studies, train_form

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
        name, study, *_ = studies.choose()
        if opened == "here":
            score_sheet.by_category(study)
            score_sheet.curves(study, name)
        else:
            studies.say_basis(study, *study.categories)
            comparing.many(name)
