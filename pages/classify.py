import hashlib

import streamlit as st

from safecity.analysis.draft import suggest
from safecity.models.readable import unreadable_reason
from safecity.reports.forms import form_in_words
from ui import explanations, state, text
from ui.draft_form import draft_form, helpline_list

EXAMPLES = {
    "On a bus": "On the bus home at night, the conductor kept brushing against me and then squeezed my waist.",
    "At a college gate": "A group of boys stand outside our college every afternoon, stare and pass dirty remarks.",
    "A dark lane": "A man followed me from the station down the lane. None of the street lights were working.",
    "One act denied": "He never touched me, but he stared at my chest for the whole train ride.",
}


def use_example() -> None:
    st.session_state["story"] = EXAMPLES[st.session_state["example"]]
    st.session_state["example"] = None


st.title("Classify a story")
story = st.text_area(
    "Tell what happened, in English and in your own words", key="story", height=100, persist_state="session"
).strip()
with st.container(horizontal=True, vertical_alignment="center"):
    st.button("Read the story", type="primary")
    st.caption("Or try an invented example:", width="content")
    st.pills("Examples", EXAMPLES, key="example", on_change=use_example, label_visibility="collapsed")
    helpline_list()
if not story:
    state.warm_up()
    st.caption(
        "The story is not saved or sent anywhere. You get a draft report, and the words that the model relied on."
    )
    st.stop()
key = hashlib.sha256(f"{state.checkpoint().digest}{story}".encode()).hexdigest()[:16]
if reason := unreadable_reason(story):
    text.notice(
        f"Not scored: {reason}. That says nothing about what happened. You can still fill in the report yourself."
    )
    draft_form(story, None, key)
    st.stop()

model = state.model()
suggestion = state.private_memo().get(("suggestion", key), lambda: suggest(story, model))
ranked = dict(sorted(suggestion.probabilities.items(), key=lambda item: -item[1]))
if suggestion.likely:
    likely = [form_in_words(form) for form in ranked if form in suggestion.likely]
    text.lead(f"The model reads this as: {', '.join(likely)}.")
else:
    text.lead("The model did not recognise any of these forms. That does not mean that it was not harassment.")
verdicts = dict.fromkeys(suggestion.possible, "possible") | dict.fromkeys(suggestion.likely, "likely")
text.probability_bars(ranked, verdicts)
st.caption(
    "The model knows only these forms, and it makes mistakes. You know what happened: check the draft report below."
)

why, report = st.tabs(["Why the model says so", "Draft incident report"])
with report:
    draft_form(story, suggestion, key)
with why:
    form = st.selectbox("Explain the answer for", ranked, format_func=text.label, key=f"{key}:form", width=300)
    explanations.side_by_side(story, form, model, "classify")
