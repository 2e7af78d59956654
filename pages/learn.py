import streamlit as st

from safecity.models.quick.verdicts import FEWEST_EXAMPLES
from ui import state
from ui.components import text
from ui.own_data import learning

st.title("Learn from my tags")
view = state.view()
if view.dataset.origin == "corpus":
    text.lead("The built-in model has learnt from these reports already.")
    st.page_link("../pages/your_data.py", label="Load a file of your own, under Your data")
    st.stop()
learning.offer(view)

with st.expander("Method"):
    st.write(
        "It learns from short runs of letters in your stories, in any language, and from how the built-in model reads "
        "them. To test it, your tagged stories are split into five parts, and each part is hidden in turn while it "
        "learns from the rest. Copies of a story are hidden together."
    )
    st.write(
        f"A category is predicted only if it has {FEWEST_EXAMPLES} different stories with the tag and as many without, "
        "at least half of them are found, at least half of those marked are right, and that is well above chance. "
        "Where the built-in model knows the category, its answer stays unless yours is clearly better. Vague tags such "
        "as “Other”, and categories made from a search, are not learnt."
    )
