"""A plain function from texts to probabilities, as a model."""

import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from safecity.errors import SafeCityError
from safecity.models.base import Floats, Model, Prediction, Settings
from safecity.models.checkpoint import Checkpoint
from safecity.models.folders import MemoryFolder
from safecity.models.foreign import foreign_settings, label_names
from safecity.phrases import quoted
from safecity.progress import Progress, silent

TextFunction = Callable[[list[str]], Any]
"""Gives a row of probabilities for each text: an array, a data frame, or a dictionary by label for each."""

_TEXTS_AT_ONCE = 256
_PROBES = ["A man stared at me and followed me home.", "It was a lovely day.", "He grabbed my arm and shouted."]


class FunctionModel(Model):
    """A function behind the model interface. It has no activations or gradients, so LIME is its only explainer."""

    def __init__(self, settings: Settings, probabilities: Callable[[list[str]], Floats]) -> None:
        # Nothing tells whether a function still does what it did, so none shares another's results.
        super().__init__(settings, secrets.token_hex(16))
        self._probabilities = probabilities
        self._one_at_a_time = threading.Lock()

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> Prediction:
        rows: list[Floats] = [np.empty((0, len(self.labels)))]
        for first in range(0, len(texts), _TEXTS_AT_ONCE):
            with self._one_at_a_time:
                rows.append(self._probabilities(list(texts[first : first + _TEXTS_AT_ONCE])))
            progress(min((first + _TEXTS_AT_ONCE) / len(texts), 1))
        return Prediction(np.concatenate(rows))


def function_model(
    function: TextFunction,
    labels: Sequence[object] | None = None,
    *,
    single_label: bool | None = None,
    thresholds: Mapping[str, float] | None = None,
    name: str = "",
) -> Model:
    """Make a model of a function. Raises `SafeCityError` whenever it gives anything but probabilities.

    `labels` name the columns of an array. The function is tried on three sentences, and unless `single_label` says
    otherwise, it is taken to give a single label if their probabilities add up to 1. Any other says yes to a label
    from a half, or from its entry in `thresholds`.
    """
    tried = _table(function(list(_PROBES)), len(_PROBES), labels)
    if single_label is None:
        single_label = not thresholds and adds_up(_checked(tried))
    title = name or getattr(function, "__name__", "").strip("<>") or "function"
    settings = foreign_settings("function", title, tried.columns, single_label=single_label)
    own = dict(zip(label_names(thresholds), thresholds.values(), strict=True)) if thresholds else {}
    if own and single_label:
        raise SafeCityError("A single-label model answers with its likeliest label, so it takes no thresholds.")
    if wrong := [label for label, value in own.items() if label not in settings.labels or not 0 < value < 1]:
        raise SafeCityError(f"The threshold of {quoted(wrong)} is not for one of the labels, or not between 0 and 1.")

    def probabilities(texts: list[str]) -> Floats:
        values = _checked(_table(function(texts), len(texts), labels).reindex(columns=tried.columns))
        if single_label and not adds_up(values):
            raise SafeCityError(
                "The function's probabilities do not always add up to 1; if a story can have several labels, use "
                "function_model(function, single_label=False)."
            )
        return values

    return FunctionModel(replace(settings, thresholds=settings.thresholds | own), probabilities)


def adds_up(probabilities: Floats) -> bool:
    """Tell whether each story's probabilities add up to 1 over several labels, rounding aside."""
    return probabilities.shape[1] > 1 and bool(np.allclose(probabilities.sum(axis=1), 1, atol=0.011))


def _table(given: Any, texts: int, labels: Sequence[object] | None) -> pd.DataFrame:
    try:
        table = pd.DataFrame(given if isinstance(given, pd.DataFrame | Mapping) else list(map(_row, given)))
    except (TypeError, ValueError):
        table = pd.DataFrame()
    if len(table) != texts or table.empty:
        raise SafeCityError("The function must take a list of texts, and give a row of probabilities for each.")
    if not isinstance(table.columns, pd.RangeIndex):
        return table if labels is None else table.reindex(columns=list(labels))
    if labels is None or len(labels) != table.shape[1]:
        raise SafeCityError(
            f"Name each of the function's columns, of which there are {table.shape[1]}: "
            "function_model(function, labels=[...])."
        )
    return table.set_axis(list(labels), axis="columns")


def _row(given: Any) -> Any:
    """A transformers pipeline gives each label's score as a dictionary of its own."""
    if isinstance(given, list) and all(isinstance(each, Mapping) and "label" in each for each in given):
        return {each["label"]: each.get("score") for each in given}
    return given if isinstance(given, Mapping) else np.atleast_1d(np.asarray(given, float))


def _checked(table: pd.DataFrame) -> Floats:
    values: Floats = table.apply(pd.to_numeric, errors="coerce").to_numpy(float, na_value=np.nan)
    if wrong := [label for label, own in zip(table.columns, values.T, strict=True) if not all((own >= 0) & (own <= 1))]:
        raise SafeCityError(f"For {quoted(wrong)} the function gave something other than a probability from 0 to 1.")
    return values


@dataclass(frozen=True)
class ModelInHand(Checkpoint):
    """Stands where a checkpoint would, for a model that has no files."""

    model: Model

    @property
    def title(self) -> str:
        """The model's own."""
        return self.settings.title

    @property
    def digest(self) -> str:
        """The model's own."""
        return self.model.digest

    def load(self) -> Model:
        """Give the model."""
        return self.model


def checkpoint_of(model: Model) -> Checkpoint:
    """Give the checkpoint that a model was loaded from, or one that holds the model itself."""
    return model.checkpoint or ModelInHand(MemoryFolder(f"python:{model.digest}"), model.settings, model)
