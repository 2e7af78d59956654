"""Explain one story with every method that fits the model."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import compress
from typing import Any

import pandas as pd

from safecity.errors import SafeCityError
from safecity.explainers.base import Attribution
from safecity.explainers.display import highlighted
from safecity.messages import msg
from safecity.models.base import Model, NeuralModel
from safecity.models.readable import unreadable_reason
from safecity.models.registry import AnyModel, as_model
from safecity.progress import Progress, silent
from safecity.reports.categories import Categories
from safecity.templates import render
from safecity.words import find_words

PASSAGE_WORDS = 300


@dataclass(frozen=True)
class Explainer:
    """One method of explaining, and how to read its weights."""

    name: str
    """Also the module under `safecity.explainers` that holds its `attribute`."""
    label: str
    signed: bool
    """Whether a weight tells for or against, or only how much."""
    needs: type
    unit: str
    meaning: str

    def fits(self, model: Model) -> bool:
        """Tell whether a model has what this method needs."""
        return isinstance(model, self.needs)

    def attribute(self, model: Model, text: str, progress: Progress = silent) -> Attribution:
        """Weigh a text's words."""
        attribution: Attribution = import_module(f"safecity.explainers.{self.name}").attribute(model, text, progress)
        return attribution


EXPLAINERS = {
    explainer.name: explainer
    for explainer in (
        Explainer(
            "lime",
            "LIME",
            signed=True,
            needs=Model,
            unit=msg("Average change in probability"),
            meaning=msg("Coloured words raise the model's answer. Grey, underlined words lower it."),
        ),
        Explainer(
            "saliency",
            # Translators: the name of a method that shows which words the model reacts to.
            msg("Saliency"),
            signed=False,
            needs=NeuralModel,
            unit=msg("Strength of the reaction"),
            meaning=msg("How much each word matters to the model, whether for or against."),
        ),
        Explainer(
            "integrated_gradients",
            "Integrated gradients",
            signed=True,
            needs=NeuralModel,
            unit="Part in the log-odds",
            meaning="The story is faded in from nothing, and each word is given its part in the answer. Coloured words "
            "raise it; grey, underlined words lower it.",
        ),
    )
}


@dataclass(frozen=True)
class Explanation:
    """A story's probabilities, and the words behind them."""

    probabilities: dict[str, float]
    """Of the whole story."""
    passage: str
    """What was explained: the whole story, unless it is long."""
    attributions: dict[str, Attribution]
    """By explainer."""
    answers: list[str]
    """The labels that the model says yes to."""

    def to_frame(self) -> pd.DataFrame:
        """Give a row for each explainer, label and word, in the story's order, with the word's `weight`."""
        rows = [
            (name, label, *pair)
            for name, attribution in self.attributions.items()
            for label in self.probabilities
            for pair in attribution.in_order(label)
        ]
        return pd.DataFrame(rows, columns=["explainer", "label", "word", "weight"])

    def to_html(self, labels: Sequence[str] = ()) -> str:
        """Shade the words for some labels: by default the model's answers, or else its likeliest label."""
        ranked = sorted(self.probabilities.items(), key=lambda pair: -pair[1])
        if unknown := [label for label in labels if label not in self.probabilities]:
            raise SafeCityError(f"The model has no label '{unknown[0]}'; it has {', '.join(self.probabilities)}.")
        highlights = {
            label: {
                EXPLAINERS[name]: highlighted(attribution, label, Categories()[label].colour)
                for name, attribution in self.attributions.items()
            }
            for label in labels or self.answers or [ranked[0][0]]
        }
        return render("explanation.html", probabilities=ranked, highlights=highlights)

    def _repr_html_(self) -> str:
        return self.to_html()

    def to_dict(self) -> dict[str, Any]:
        """Give `[word, weight]` pairs by label: LIME's strongest first, and the others' in story order."""
        result: dict[str, Any] = {"probabilities": self.probabilities, "passage": self.passage}
        for name, attribution in self.attributions.items():
            pairs = attribution.ranked if name == "lime" else attribution.in_order
            result[name] = {label: [list(pair) for pair in pairs(label)] for label in self.probabilities}
        return result


def explain(
    text: str, model: AnyModel | None = None, methods: Sequence[str] = ("lime", "saliency"), progress: Progress = silent
) -> Explanation:
    """Score a story and weigh its words. Raises `SafeCityError` if it cannot be read.

    The same story and model always get the same explanation. Methods that do not fit the model are left out.
    """
    methods = [methods] if isinstance(methods, str) else methods
    if unknown := [name for name in methods if name not in EXPLAINERS]:
        raise SafeCityError(f"There is no explainer '{unknown[0]}'; choose from {', '.join(EXPLAINERS)}.")
    model = as_model(model)
    if reason := unreadable_reason(text, model.settings):
        raise SafeCityError(f"This story was not scored: {reason}.")
    chances = model.probabilities([text])
    probabilities = dict(zip(model.labels, chances[0].tolist(), strict=True))
    passage = strongest_passage(model, text, max(probabilities, key=probabilities.__getitem__))
    fitting = [EXPLAINERS[name] for name in methods if EXPLAINERS[name].fits(model)]
    attributions = {each.name: each.attribute(model, passage, progress) for each in fitting}
    answers = list(compress(model.labels, model.settings.says_yes(chances)[0]))
    return Explanation(probabilities, passage, attributions, answers)


def strongest_passage(model: Model, text: str, label: str) -> str:
    """Find the stretch of a long story that scores highest for a label. Explaining all of it would take minutes."""
    words = find_words(text)
    if len(words) <= PASSAGE_WORDS:
        return text
    last = len(words) - PASSAGE_WORDS
    firsts = [*range(0, last, PASSAGE_WORDS * 2 // 3), last]
    passages = [text[words[first].start : words[first + PASSAGE_WORDS - 1].end] for first in firsts]
    return passages[int(model.probabilities(passages)[:, model.labels.index(label)].argmax())]
