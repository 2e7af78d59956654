"""From stories to a table of scores, with a reason for each story that the model cannot read."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.models.base import Arrays, Floats, Model, Settings
from safecity.models.readable import unreadable_reason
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
    """A row a story: its hash, `status`, `probabilities`, and any `activations` and circumstances."""

    @property
    def activations(self) -> Floats | None:
        """A row a story, from a neural model."""
        return self.arrays.get("activations")

    def table(self) -> pd.DataFrame:
        """Give `status`, `p_<label>`, `pred_<label>` and the circumstances; blank where the story was not scored."""
        scored = self.arrays["status"] == OK
        columns: dict[str, Any] = {col.STATUS: pd.array(self.arrays["status"], "str")}
        chances, answers = self.arrays["probabilities"], self.settings.says_yes(self.arrays["probabilities"])
        for label, probability, says_yes in zip(self.settings.labels, chances.T, answers.T, strict=True):
            columns[col.probability(label)] = probability.astype(np.float32)
            columns[col.prediction(label)] = pd.arrays.IntegerArray(says_yes.astype("int8"), ~scored)
        for name, circumstance in CIRCUMSTANCES.items():
            if name in self.arrays:
                folded = self.settings.details.get("folded", {}).get(name, [])
                shown = np.array(["other" if each in folded else each for each in circumstance.classes])
                columns[name] = pd.array(np.where(scored, shown[self.arrays[name].argmax(axis=1)], ""), "str")
        return pd.DataFrame(columns)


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
    status = np.array([unreadable_reason(text) or OK for text in texts], dtype=str)
    readable = status == OK
    # A blank stand-in tells the outputs' shapes even when nothing can be read.
    prediction = model.predict(list(compress(texts, readable)) or [""], progress)
    outputs = {"probabilities": prediction.probabilities, **prediction.circumstances}
    if prediction.activations is not None:
        outputs["activations"] = prediction.activations.astype(np.float16)
    arrays: Arrays = {"status": status}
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
    scores = score(stories[col.TEXT], as_model(model), progress).table().set_axis(stories.index)
    return pd.concat([stories.drop(columns=list(scores), errors="ignore"), scores], axis="columns")
