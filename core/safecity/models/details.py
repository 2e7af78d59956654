"""What a model's settings may hold beyond its labels and thresholds. Each kind of model fills in its own part."""

from collections.abc import Mapping
from types import UnionType
from typing import Any, TypedDict, get_args, get_origin, get_type_hints


class Details(TypedDict, total=False):
    """The `details` of a `settings.json`."""

    private_threshold: float
    """From this probability, a story is taken to tell of a home or a relative, and counts towards no shared place."""
    possible_thresholds: dict[str, float]
    """By label, the lower probability from which a draft report offers it as possible."""
    folded: dict[str, list[str]]
    """By circumstance, the classes that the model reads too badly to name, which are shown as "other"."""
    cross_validated: bool
    """Whether each training story is answered by a fit that never saw it."""

    # An encoder's, which a quick model on top of it repeats.
    bert: dict[str, Any]
    """The arguments of its `transformers.BertConfig`."""
    int8: bool
    """Whether it scores in 8-bit integers."""
    recipe: dict[str, Any]
    """The fields of the `Recipe` that trained it."""
    teacher: str | None
    """The digest of the model that it was distilled from."""
    forebears: list[str]
    """The digests of the encoders that it was trained on from, the latest first."""

    # A quick model's.
    encoder: str
    """The digest of the encoder beneath it."""
    stories: int
    """How many different stories it learnt from."""
    tags: str
    """A digest of their tags, which tells when they have changed."""
    verdicts: dict[str, dict[str, Any]]
    """By category, the fields of its `Verdict`."""

    # One of the paper's networks' or classical learners'.
    design: dict[str, Any]
    """The fields of a network's `Design`."""
    epochs: int
    best_epoch: int
    """The one whose weights were kept."""
    learner: str
    """A classical learner's name in `LEARNERS`."""
    chosen: dict[str, Any]
    """The features and settings that did best on dev."""
    seconds: float
    """How long the training took."""


def check_details(details: Mapping[str, Any]) -> None:
    """Raise `ValueError` for a value that is not as declared. A key that this version does not know is left alone.

    >>> check_details({"private_threshold": "0.02"})
    Traceback (most recent call last):
    ValueError: private_threshold
    """
    for name, declared in get_type_hints(Details).items():
        if name in details and not _fits(details[name], declared):
            raise ValueError(name)
    # Above 1, or as NaN, it would let every story of a home count towards a place.
    if not 0 <= details.get("private_threshold", 0) <= 1:
        raise ValueError("private_threshold")


def _fits(value: Any, declared: Any) -> bool:
    holder = get_origin(declared)
    parts = get_args(declared)
    if holder in (dict, list):
        return isinstance(value, holder) and all(
            _fits(each, parts[-1]) for each in (value.values() if holder is dict else value)
        )
    if holder is UnionType:
        return any(_fits(value, part) for part in parts)
    return declared is Any or isinstance(value, int | float if declared is float else declared)
