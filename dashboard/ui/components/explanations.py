"""A story's explanations, side by side."""

from collections.abc import Mapping, Sequence
from html import escape

import streamlit as st

from safecity.explainers.base import Attribution
from safecity.explainers.display import highlighted
from safecity.explainers.one_label import one_label
from safecity.explainers.story import EXPLAINERS, PASSAGE_WORDS
from safecity.messages import msg
from safecity.models.base import Model
from safecity.phrases import as_percent
from safecity.workspace.results import story as results
from ui import progress, state
from ui.components import charts, text


def attribution(method: str, model: Model, story: str, category: str | None = None) -> Attribution:
    """Give one explainer's weights. With a `category`, a long story shows a first estimate for it meanwhile."""
    preview = st.empty()
    previewed = method != "lime"
    with progress.bar(msg("Weighing the words.")) as advance:

        def report(share: float) -> None:
            nonlocal previewed
            if category and not previewed:
                previewed = True
                with preview.container():
                    _first_estimate(model, story, category)
            advance(share)

        weights = state.session().get(results.attribution, report, model=model, story=story, method=method)
    preview.empty()
    return weights


def _first_estimate(model: Model, story: str, category: str) -> None:
    from safecity.explainers import lime  # scikit-learn is slow to import

    if samples := lime.preview_samples(story):
        _highlighted(lime.attribute(model, story, samples=samples), category)
        text.small(msg("A first estimate. A better one is on its way."))


def side_by_side(
    story: str, category: str, model: Model, key: str, methods: Sequence[str] = ("lime", "saliency")
) -> None:
    """Draw a readable story's explanations. Methods that do not fit the model are left out."""
    passage = state.get(results.passage, model=model, story=story, label=category)
    if passage != story:
        text.small(
            msg(
                "The model read the whole story. Shown here: the {number} words that point most to this category.",
                number=PASSAGE_WORDS,
            )
        )
    fitting = [EXPLAINERS[method] for method in methods if EXPLAINERS[method].fits(model)]
    # LIME comes first, and so is on screen while torch is being imported for the others.
    for explainer, column in zip(fitting, st.columns(len(fitting), gap="medium"), strict=True):
        with column:
            text.strong(explainer.label)
            # LIME's samples serve every category at once, but gradients cost as much again for each.
            asked = model if explainer.name == "lime" else one_label(model, category)
            result = attribution(explainer.name, asked, passage, category)
            _highlighted(result, category)
            text.small(explainer.meaning)
            charts.word_weights(result.ranked(category)[:8], category, explainer.unit, key=f"{key}:{explainer.name}")
            if explainer.name == "lime":
                share = as_percent(1 - result.error[category])
                text.small(msg("These weights account for {percent} of how the model's answer varies.", percent=share))


def _highlighted(attribution: Attribution, category: str) -> None:
    story = highlighted(attribution, category, state.categories()[category].colour)
    st.html(f'<p class="sc-text sc-highlight" dir="auto">{story}</p>')


def probability_bars(probabilities: Mapping[str, float], verdicts: Mapping[str, str]) -> None:
    """Draw a bar for each label's probability, with any verdict beside it."""
    categories = state.categories()
    rows = [
        f"<div><span>{escape(categories.label(category))}</span>"
        f'<div class="sc-track"><div style="width:{chance:.1%};background:{categories[category].colour}"></div></div>'
        f'<span class="sc-number">{chance:.0%}</span><strong>{verdicts.get(category, "")}</strong></div>'
        for category, chance in probabilities.items()
    ]
    st.html(f'<div class="sc-bars">{"".join(rows)}</div>')
