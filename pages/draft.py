import streamlit as st

from safecity.models.registry import load_checkpoint
from ui import state
from ui.components import text
from ui.drafting import one_story
from ui.drafting.draft_form import draft_form

st.title("Draft a report")
story = one_story.ask("You get a report with suggestions from your words, to check, print or save.")
session = state.session()
# A model that she is studying may answer quite another question, such as a story's mood.
with st.spinner("Loading the model"):
    model = load_checkpoint(session.checkpoints[session.usual_model])
suggestion = one_story.read(story, model)
if session.notebook.checked:
    text.lead("Here is your report. It holds only what you wrote, ticked or pressed.")
elif suggestion is None:
    text.lead("You can still fill in the report yourself.")
elif suggestion.likely:
    text.lead("Here is a report for you to fill in. What the model noticed is marked as possible.")
else:
    text.lead(
        "We could not tell from your words what to tick. That does not mean that it was not harassment: tick "
        "what happened, or write it under Something else."
    )
draft_form(suggestion)
