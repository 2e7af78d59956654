import streamlit as st

from ui import controls, state
from ui.components import explanations, text
from ui.drafting import one_story
from ui.workbench import smallest_edits

st.title("Classify a story")
story = one_story.ask("You get the categories that the model finds, and the words that it relied on.", examples=True)
reading = one_story.read(story)
if reading is None:
    st.page_link("../pages/draft.py", label="You can still fill in a report yourself: **Draft a report**")
    st.stop()

state.colour_as_the_dataset_does(state.session().checkpoint.settings.labels)
text.lead(reading.headline)
verdicts = dict.fromkeys(reading.possible, "possible") | dict.fromkeys(reading.likely, "likely")
explanations.probability_bars(reading.probabilities, verdicts)
st.caption("The model knows only these categories, and makes mistakes. It can say “likely” below 50%.")

with st.container(horizontal=True, vertical_alignment="center"):
    st.subheader("Why the model says so", width="content")
    slot = controls.choice(("explained", next(iter(reading.probabilities))))
    label = controls.select(
        "Explain the answer for",
        reading.probabilities,
        slot,
        state.categories().label,
        width=260,
        label_visibility="collapsed",
    )
explanations.side_by_side(story, label, state.model(), "classify")
controls.folded("What would change this answer", lambda: smallest_edits.show(story, label, state.model()))
st.page_link("../pages/draft.py", label="**Draft a report** from this story")
