"""Explanations as HTML, for the app and for notebooks. A story stays text."""

from html import escape

import numpy as np

from safecity.explainers.base import Attribution

AGAINST = "#8A8F9C"
_UNDERLINE = ";text-decoration:underline wavy;text-underline-offset:0.3em"


def highlighted(attribution: Attribution, label: str, colour: str) -> str:
    """Shade each word of the story by its weight. Words that speak against the label are grey and underlined."""
    weights = attribution.weights[label]
    story = attribution.text
    # A floor keeps noise pale when no word matters.
    strongest = max(np.abs(weights).max(), 0.02)
    pieces, position = [], 0
    for word, weight in zip(attribution.words, weights, strict=True):
        strength = abs(weight) / strongest
        style = f"color:inherit;background:{colour if weight > 0 else AGAINST}{int(170 * strength):02x}"
        pieces += [
            escape(story[position : word.start]),
            f'<mark style="{style}{_UNDERLINE if weight < 0 and strength > 0.1 else ""}" title="{weight:+.3f}">',
            f"{escape(story[word.start : word.end])}</mark>",
        ]
        position = word.end
    return "".join(pieces) + escape(story[position:])
