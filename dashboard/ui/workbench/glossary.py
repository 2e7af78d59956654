"""The measures on the Models and Errors pages, in plain words."""

import streamlit as st

from ui.components import text

_TERMS = {
    "Threshold": "The probability from which the model says yes.",
    "Single-label model": "One that gives each story its likeliest label, and so has no thresholds.",
    "Recall": "Of the stories tagged yes, the share that the model finds. The others are misses, or false negatives.",
    "Precision": "Of its yes answers, the share that match the tag. The others are false alarms, or false positives.",
    "F1": "One figure for both, low if either is. Macro-F1 is its mean over the categories.",
    "Average precision": "How well stories tagged yes are ranked above the rest, over every threshold.",
    "Accuracy": "The share of one category's tags that are met; for a single-label model, of stories labelled rightly.",
    "Hamming score": "The share of all tags that are met, where a story can have several.",
    "Exact match": "The share of stories with every tag met.",
    "Calibration error": "How many points a probability is off, on average, from the share of such stories tagged yes.",
    "Training, dev and test split": "The stories that a model learns from, is tuned on, and is finally scored on.",
    "Seeds": "Runs of the same training that differ only by chance.",
    "Slice": "A group of stories that share something, such as a word or a column's value.",
    "TF-IDF": "A simple model that counts words, and weighs rare ones more.",
}


def show() -> None:
    """Draw a button that lists the terms."""
    with st.popover("What the terms mean", type="tertiary"):
        text.table_of(["Term", "Meaning"], _TERMS.items())
