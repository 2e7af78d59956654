"""What would change the answer to one story."""

import pandas as pd
import streamlit as st

from safecity.explainers.counterfactuals import MOST_EDITS
from safecity.models.base import Model
from safecity.phrases import count
from safecity.workspace.results.story import smallest_edits
from ui import failures, progress, state
from ui.components import text


def show(story: str, category: str, model: Model) -> None:
    """Draw the smallest deletions and swaps of words that flip the model's answer for a category."""
    name = state.categories().in_words(category)
    with failures.explained():
        with progress.bar("Deleting and swapping words") as advance:
            found = state.session().get(smallest_edits, advance, model=model, story=story, label=category)
        if found.empty:
            text.line(f"No change of up to {MOST_EDITS} words was found that flips the answer for {name}.")
            return
        first = found.iloc[0]
        text.lead(
            f"Changing {count(first['edits'], 'word')} turns the answer for {name} to "
            f"{'yes' if first['says_yes'] else 'no'}. The probability starts at {first['probability_before']:.0%}."
        )
        chances = found["probability_after"].map("{:.0%}".format)
        text.table(pd.DataFrame({"Change": found["change"], "Probability": chances, "The story then": found["text"]}))
        st.caption("A word is deleted wherever it stands, or swapped for a like one. Every single change is tried.")
