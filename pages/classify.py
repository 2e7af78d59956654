import streamlit as st

from ui import controls, state
from ui.components import explanations, text
from ui.drafting import one_story
from ui.drafting.draft_form import draft_form

st.title("Classify a story")
story = one_story.ask(
    "You get the categories that the model finds, the words that it relied on, and a draft report.", examples=True
)
suggestion = one_story.read(story)

text.lead(suggestion.headline)
verdicts = dict.fromkeys(suggestion.possible, "possible") | dict.fromkeys(suggestion.likely, "likely")
explanations.probability_bars(suggestion.probabilities, verdicts)
st.caption(
    "The model knows only these categories, and makes mistakes. It can say “likely” below 50%, since a missed report "
    "is the worse error."
)

titles = {"why": "Why the model says so", "report": "Draft incident report"}
chosen, tab = controls.tabs(titles, controls.choice("classify tab"))
with tab:
    if chosen == "report":
        draft_form(suggestion)
    else:
        likeliest = next(iter(suggestion.probabilities))
        slot = controls.choice(("explained", likeliest))
        label = controls.select(
            "Explain the answer for", suggestion.probabilities, slot, state.categories().label, width=300
        )
        explanations.side_by_side(story, label, state.model(), "classify")
