"""From stories to a table of scores, with a reason for each story that the model cannot read."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.languages import ENGLISH
from safecity.models.base import Arrays, Floats, Model, Settings
from safecity.models.readable import NOT_YET, model_input, with_translations
from safecity.models.registry import AnyModel, as_model
from safecity.progress import Progress, silent
from safecity.reports import columns as col
from safecity.reports.circumstances import CIRCUMSTANCES

OK = "ok"


@dataclass(frozen=True, eq=False)
class Scores:
    """What a model said of some stories. It needs no model to be read, so a cached one opens without torch."""

    settings: Settings
    arrays: Arrays
    """A row a story: its hash, `status`, `language`, `translated` and `probabilities`, and what else the model says."""
    beneath: "Scores | None" = None
    """Those of the model whose circumstances these repeat, for one that only adds the user's categories to it."""

    @property
    def activations(self) -> Floats | None:
        """A row a story, from a neural model."""
        return self.arrays.get("activations")

    @property
    def languages_read(self) -> NDArray[np.str_]:
        """The language in which each story was scored, which is English for a translated one; "" if it was not."""
        languages = np.where(self.arrays["translated"], ENGLISH, self.arrays["language"])
        return np.where(self.arrays["status"] == OK, languages, "")

    def among_unread(self, position: int, stories: int) -> "Scores":
        """Place one story's scores among so many `stories`, the rest of which are not read yet."""
        is_own = np.arange(stories) == position
        arrays = {
            name: np.where(is_own[:, None], own, np.nan) if own.ndim > 1 else np.where(is_own, own, np.zeros_like(own))
            for name, own in self.arrays.items()
            if name != "activations"  # they serve only to compare stories
        }
        arrays["status"] = np.where(is_own, self.arrays["status"], NOT_YET)
        return Scores(self.settings, arrays, self.beneath and self.beneath.among_unread(position, stories))

    def table(self) -> pd.DataFrame:
        """Give `status`, `p_<label>`, `pred_<label>`, the circumstances and `language`; blank where there is none."""
        scored = self.arrays["status"] == OK
        columns: dict[str, Any] = {col.STATUS: pd.array(self.arrays["status"], "str")}
        chances = self.arrays["probabilities"]
        answers = self.settings.says_yes(self.arrays["probabilities"])
        for label, probability, says_yes in zip(self.settings.labels, chances.T, answers.T, strict=True):
            columns[col.probability(label)] = probability.astype(np.float32)
            columns[col.prediction(label)] = pd.arrays.IntegerArray(says_yes.astype("int8"), ~scored)
        for name in CIRCUMSTANCES:
            if name in self.arrays:
                shown = self.settings.shown_classes(name, self.arrays[name])
                columns[name] = pd.array(np.where(scored, shown, ""), "str")
        return pd.DataFrame(columns | {col.LANGUAGE: pd.array(self.arrays["language"], "str")})


def score(texts: Iterable[str], model: Model, progress: Progress = silent, known: Scores | None = None) -> Scores:
    """Score stories, reading each distinct one once, and none that is among the same model's `known` scores."""
    stories = pd.Series(list(texts), dtype="str").fillna("")
    hashes = story_hashes(stories)
    new = ~pd.Index(hashes).duplicated() & ~np.isin(hashes, known.arrays["story"] if known else [])
    arrays = {"story": hashes[new], **_read(stories[new].tolist(), model, progress)}
    if known:
        arrays = {name: np.concatenate([values, known.arrays[name]]) for name, values in arrays.items()}
    distinct, first = np.unique(arrays["story"], return_index=True)
    rows = first[np.searchsorted(distinct, hashes)]
    return Scores(model.settings, {name: values[rows] for name, values in arrays.items()})


def story_hashes(texts: "pd.Series[str]") -> NDArray[np.uint64]:
    """Give a 64-bit hash of each text."""
    return np.asarray(pd.util.hash_pandas_object(texts, index=False), np.uint64)


def _read(texts: list[str], model: Model, progress: Progress) -> Arrays:
    inputs = []
    for text in texts:
        progress(0)  # where the caller can pause
        inputs.append(model_input(text, model.settings))
    status = np.array([each.refusal or OK for each in inputs], dtype=str)
    readable = status == OK
    # A blank stand-in tells the outputs' shapes even when nothing can be read.
    prediction = model.predict([each.text for each in compress(inputs, readable)] or [""], progress)
    outputs = {"probabilities": prediction.probabilities, **prediction.circumstances}
    if prediction.activations is not None:
        outputs["activations"] = prediction.activations.astype(np.float16)
    arrays: Arrays = {
        "status": status,
        "language": np.array([each.language for each in inputs], dtype=str),
        "translated": np.array([each.is_translation for each in inputs], dtype=bool),
    }
    for name, values in outputs.items():
        arrays[name] = np.full((len(texts), values.shape[1]), np.nan, values.dtype)
        arrays[name][readable] = values[: readable.sum()]
    return arrays


def classify(
    stories: pd.DataFrame | Iterable[str] | str, model: AnyModel | None = None, progress: Progress = silent
) -> pd.DataFrame:
    """Score a table with a `text` column, some stories, or one. Every row is kept, in order, beside its scores."""
    if not isinstance(stories, pd.DataFrame):
        stories = pd.DataFrame({col.TEXT: [stories] if isinstance(stories, str) else list(stories)})
    scores = score(with_translations(stories), as_model(model), progress).table().set_axis(stories.index)
    return pd.concat([stories.drop(columns=list(scores), errors="ignore"), scores], axis="columns")
