import streamlit as st

from safecity import guide
from safecity.paths import asset
from safecity.phrases import in_a_row
from ui.components import text
from ui.translation import say

text.title(guide.TITLE)
with st.container(width=820):
    text.lead(guide.OPENING)
    for number, step in enumerate(guide.STEPS, 1):
        text.subtitle(in_a_row([number, step.title], ". "))
        for paragraph in step.paragraphs:
            text.line(paragraph)
        if step.picture:
            # At full size, a picture's buttons would pass for real ones.
            with st.container(border=True, width=500):
                st.image(asset(step.picture.asset), alt=say(step.picture.description), output_format="PNG")
