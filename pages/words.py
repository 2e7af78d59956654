import pandas as pd
import streamlit as st

from safecity.analysis.language import word_map
from safecity.analysis.overview import category_counts
from safecity.analysis.word_search import as_used
from safecity.models.registry import require_neural
from safecity.phrases import count
from safecity.reports import columns as col
from safecity.research.paper.seed_words import seed_neighbours
from safecity.words import word_keys
from safecity.workspace.results import language as results
from ui import controls, state
from ui.components import cards, charts, filters, links, text
from ui.language import scatter

st.title("Words")
view = state.view()
rows = filters.rows(view)
vocabulary = state.get(results.words_by_language)
words = state.get(results.words)
table = state.get(results.leanings)
text.lead(
    f"{count(len(table), 'word')} that stand in several stories. Words that the model treats alike lie close "
    "together; colour and shape show the category that a word leans to."
)

seeds = {seed: name for name, each in view.categories.items() for seed in each.seeds if seed in table.index}
looked_up = controls.choice("word", "")
with st.container(horizontal=True):
    typed = controls.words("Look up any word, or click one in the plot", looked_up, width=320)
    controls.select(
        "Or start from a word typical of a category",
        seeds,
        controls.Slot("seed", typed, lambda seed: looked_up.set(seed or typed)),
        lambda seed: f"{view.categories.label(seeds[seed])}: {seed}",
        optional=True,
        width=320,
    )
word = as_used(next(iter(word_keys(typed)), ""), vocabulary)
on_map = word in table.index
vector = words.vector(word) if on_map else None
if word and not on_map:
    vector = word_map.rare_word_vector(word, view, vocabulary, require_neural(state.model()))
neighbours = pd.Series(dtype=float) if vector is None else words.nearest(word, vector, vocabulary.language_of(word))
with st.container(gap="xsmall"):
    if len(word_keys(typed)) > 1:
        text.small(f"One word at a time: this shows “{word}”.")
    if len(neighbours):
        text.line(f"Nearest to “{word}” for the model: {', '.join(neighbours.index)}.")
    if word and not on_map:
        known = "The model does not know it either." if vector is None else "Its nearest words are marked."
        text.small(f"“{word}” is not in the plot: it is too rare here, or says too little. {known}")
scatter.words(table, [word] * on_map, neighbours.index.tolist(), looked_up.set)

if word:
    using = rows[vocabulary.reports_with(rows, word)]
    text.heading(f"{count(len(using))} with “{word}”")
    stories, mix = st.columns([3, 2], gap="large")
    with stories:
        cards.stories(using.drop_duplicates(col.TEXT))
        if len(using):
            links.opener(f"Read all {len(using):,}", f"stories with “{word}”", lambda: using, "word")
    with mix:
        charts.categories(category_counts(using, view.categories).query("reports > 0"))
        nearest = {"Nearest for the model": neighbours.index, "Similarity": [f"{each:.2f}" for each in neighbours]}
        if len(neighbours):
            text.table(pd.DataFrame(nearest | ({"Nearest in the plot": words.nearest_in_plot(word)} if on_map else {})))


def method() -> None:
    """Draw how the plot is made, and the neighbours of the typical words."""
    st.write(
        "A word's vector is the model's own: for the encoder, its mean vector in two phrases that use it. t-SNE "
        "flattens the vectors into this plot. It keeps near neighbours near, but distances between groups mean little, "
        "so trust the model's own list over the plot's. A word leans to a category when, with 95% confidence, that is "
        "at least ten points more common in its reports than in all. Filters change the colours and stories, and "
        "never the layout. This follows section 6.1 of the SafeCity paper."
    )
    text.table(seed_neighbours(words, seeds, view.categories))


controls.folded("Method, and the typical words' neighbours", method)
