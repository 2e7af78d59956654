"""How an encoder is trained."""

from dataclasses import dataclass, fields, replace
from typing import Any

from safecity.errors import SafeCityError


@dataclass(frozen=True)
class Recipe:
    """The settings of one training of the encoder."""

    base: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    """A BERT or RoBERTa on the Hugging Face hub or in a folder."""
    title: str = "Encoder"
    multilingual: bool = False
    """Whether the base model reads other languages than English."""
    int8: bool = False
    """Whether the trained model reads in 8-bit whole numbers, which is about twice as fast."""
    layers: int = 0
    """How many of the base model's layers are kept, from the lowest; 0 keeps all."""
    frozen_layers: int = 0
    """How many of the lowest layers stay as they are."""
    pieces: int = 0
    """How many word pieces of the base model's vocabulary are kept; 0 keeps all."""
    seed: int = 0
    runs: int = 1
    """How many times the training is run, each with the next seed. Their weights are averaged."""
    epochs: int = 4
    report_epochs: int = 0
    """How many of those epochs, the last ones, hold real reports alone."""
    keeps_best_epoch: bool = True
    """Otherwise the last is kept. Dev's reports cannot tell how much of the teaching an epoch has learnt."""
    keeps_untagged: bool = False
    """Whether the model that training begins from supplies every missing target."""
    batch_size: int = 32
    learning_rate: float = 2e-4
    head_learning_rate: float = 2e-3
    dropout: float = 0.1
    circumstance_weight: float = 1.0
    span_weight: float = 0.2
    """Per word piece, where the other losses are per story."""
    rare_class_power: float = 0.5
    """A circumstance's class weighs its rarity to this power."""
    teacher_share: float = 0.5
    """How much a teacher's answer, if there is a teacher, counts against a report's own tag."""
    teaching: bool = True
    """Whether the model-written teaching texts join the reports."""
    stories: int = 0
    """How many times an epoch the teaching stories in ten languages are read, beside the English sentences."""
    co_tagging: float = 0.6
    """How far those texts take on the reporters' habit of ticking several forms for one act."""
    misspelt: float = 0.2
    """The share of examples that get typos, anew each epoch."""
    continued: float = 0.0
    """The share of short examples that go on with a sentence on who helped, or what she did next."""
    joined: float = 0.05
    """Examples made of two others, as a share of all."""
    buried: float = 0.02
    """Likewise, of one example among several harmless sentences, so that a long story does not drown its act."""
    glossed: float = 0.0
    """Likewise, of an English example put word for word into a language that the base model reads poorly."""
    composed: float = 0.0
    """Likewise, of model-written phrases for who, what, where and when."""
    logged: float = 0.0
    """The share of those that are retold as an official's log. As many other examples are retold so too."""


RECIPES = {
    "multilingual": Recipe(
        multilingual=True,
        int8=True,
        frozen_layers=2,
        pieces=80_000,
        learning_rate=1.1e-4,
        span_weight=0.15,
        teacher_share=0.35,
        stories=2,
        co_tagging=0.9,
        misspelt=0.15,
        continued=0.1,
        joined=0.03,
        glossed=0.15,
    ),
    "teacher": Recipe(
        base="FacebookAI/roberta-base",
        title="Teacher (RoBERTa)",
        frozen_layers=2,
        epochs=3,
        batch_size=24,
        learning_rate=3.5e-5,
        head_learning_rate=1e-3,
        circumstance_weight=0.6,
        span_weight=0,
        teaching=False,
        misspelt=0,
    ),
}
RECIPES["refined"] = replace(
    RECIPES["multilingual"],
    runs=2,
    epochs=2,
    keeps_best_epoch=False,
    frozen_layers=3,
    rare_class_power=0,  # the teacher's answers favour rare classes already
    learning_rate=9e-5,
    head_learning_rate=5e-4,
    teacher_share=0.5,
    co_tagging=0,
    buried=0.015,
    glossed=0.1,
    composed=0.4,
    logged=0.08,
)
"""A second stage, for a model that the multilingual recipe has trained."""
DEFAULT_RECIPE = "multilingual"

FURTHER = replace(
    RECIPES["refined"],
    runs=1,
    keeps_best_epoch=True,
    keeps_untagged=True,
    frozen_layers=6,
    epochs=3,
    learning_rate=4e-5,
    head_learning_rate=4e-4,
    stories=1,
    glossed=0,
    composed=0.1,
)
"""Fewer and smaller steps, for teaching the shipped encoder an organisation's own reports."""


def named_recipe(name: str) -> Recipe:
    """Give one of `RECIPES`; raises `SafeCityError` for another name."""
    if name not in RECIPES:
        raise SafeCityError(f"There is no recipe '{name}'; the recipes are: {', '.join(RECIPES)}.")
    return RECIPES[name]


def adjusted(recipe: Recipe, change: str) -> Recipe:
    """Give the recipe with one of its numbers changed; raises `SafeCityError` unless `change` is NAME=NUMBER.

    >>> adjusted(Recipe(), "layers=4").layers
    4
    """
    numbers = {field.name: field.type for field in fields(recipe) if field.type in (int, float)}
    name, _, text = change.partition("=")
    if name not in numbers:
        raise SafeCityError(f"A recipe has no number '{name}'; its numbers are: {', '.join(numbers)}.")
    least = 1 if name in ("runs", "epochs", "batch_size") else 0
    most = 1 if name in ("dropout", "teacher_share", "co_tagging", "misspelt", "continued", "logged") else 2**32 - 1
    try:
        value: Any = int(text) if numbers[name] is int else float(text)
    except ValueError:
        value = None
    if value is None or not least <= value <= most:
        raise SafeCityError(f"'{text}' is not a value that {name} can take.")
    return replace(recipe, **{name: value})
