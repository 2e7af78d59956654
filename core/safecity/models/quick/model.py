"""A quick model behind the model interface: the encoder, with the user's categories laid over its answers."""

from collections.abc import Sequence
from dataclasses import fields, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.models.base import Arrays, Embedded, Floats, NeuralModel, Prediction, Settings, Span
from safecity.models.checkpoint import Checkpoint
from safecity.models.quick import MARGINS, is_from_another_encoder, is_outdated
from safecity.models.quick.features import Features, hashed_ngrams
from safecity.models.quick.fitting import log_odds
from safecity.models.quick.verdicts import Outcome, laid_over, tried_categories, verdicts_of
from safecity.models.readable import texts_read
from safecity.models.registry import load_checkpoint, require_neural, shipped_encoder
from safecity.models.scoring import OK, Scores, story_hashes
from safecity.progress import Progress, silent
from safecity.reports.table import text_keys

_STORIES_AT_ONCE = 5000


class QuickModel(NeuralModel):
    """Answers for the categories that it learnt, and leaves all else to the encoder.

    A story that it learnt from gets its cross-validated probability, so no score against the tags is flattered.
    """

    def __init__(self, settings: Settings, digest: str, arrays: Arrays, base: Checkpoint) -> None:
        super().__init__(settings, digest)
        self.arrays, self._base = arrays, base
        self.features = Features(*(arrays[each.name] for each in fields(Features)))
        self.tried = tried_categories(settings)
        verdicts = verdicts_of(settings)
        self.learnt = [name for name in self.tried if verdicts[name].outcome is Outcome.LEARNT]
        own = base.settings.labels
        # The encoder's answers and those for the tried categories stand side by side; these pick from them.
        self.own_columns = [own.index(name) if name in own else 0 for name in self.tried]
        self.columns = [
            len(own) + self.tried.index(name) if name in self.learnt else own.index(name) for name in self.labels
        ]

    @cached_property
    def encoder(self) -> NeuralModel:
        """Loaded only for stories that it has yet to read."""
        return require_neural(load_checkpoint(self._base))

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> Prediction:
        read = self.encoder.predict(texts, progress)
        chances = self._held_out(texts, self._chances(texts, read.activations, read.probabilities))
        return replace(read, probabilities=self._beside(read.probabilities, chances))

    def estimate(self, texts: Sequence[str], progress: Progress = silent) -> Floats:
        # A story and its shortened versions must get their answers from one and the same fit.
        read = self.encoder.predict(texts, progress)
        return self._beside(read.probabilities, self._chances(texts, read.activations, read.probabilities))

    def rescored(self, texts: "pd.Series[str]", read: Arrays) -> Scores:
        """Give this model's scores of stories that the encoder has `read`, which need not read them again."""
        chances = np.full((len(texts), len(self.tried)), np.nan)
        scored = np.flatnonzero(read["status"] == OK)
        for rows in np.array_split(scored, len(scored) // _STORIES_AT_ONCE + 1) if len(scored) else ():
            stories = texts_read(texts.iloc[rows], read["translated"][rows])
            fitted = self._chances(stories, read["activations"][rows], read["probabilities"][rows])
            chances[rows] = self._held_out(stories, fitted)
        margins = log_odds(chances) - log_odds(self.arrays["thresholds"])
        own = {"probabilities": self._beside(read["probabilities"], chances), MARGINS: margins}
        return Scores(self.settings, read | own, Scores(self._base.settings, read))

    def embed(self, text: str) -> Embedded:
        from safecity.models.quick.gradients import embedded

        story = self.encoder.embed(text)
        answers = log_odds(self.probabilities([text]))
        return embedded(story, text, answers, self.features, self.arrays, self.own_columns, self.columns)

    def spans(self, text: str) -> list[Span]:
        return self.encoder.spans(text)

    def word_vectors(self, words: Sequence[str], texts: Sequence[str], progress: Progress = silent) -> Floats:
        return self.encoder.word_vectors(words, texts, progress)

    def _chances(self, texts: Sequence[str], activations: Floats | None, own: Floats) -> Floats:
        if not len(texts):
            return np.empty((0, len(self.tried)))
        # Cached scores hold activations as 16-bit numbers; rounding all alike gives a story one answer everywhere.
        rows = self.features.rows(hashed_ngrams(texts), np.asarray(activations, np.float16))
        arrays = self.arrays
        return expit(rows @ arrays["weights"] + arrays["trust"] * log_odds(own[:, self.own_columns]) + arrays["bias"])

    def _held_out(self, texts: Sequence[str], chances: Floats) -> Floats:
        at = pd.Index(self.arrays["stories"]).get_indexer(pd.Index(story_keys(texts)))
        held_out = self.arrays["held_out"][at]
        return np.where((at >= 0)[:, None] & ~np.isnan(held_out), held_out, chances)

    def _beside(self, own: Floats, chances: Floats) -> Floats:
        return np.hstack([own, chances.astype(own.dtype)])[:, self.columns]


def load(checkpoint: Checkpoint) -> QuickModel:
    """Open a quick model. Raises `SafeCityError` if it `is_outdated`."""
    settings, name = checkpoint.settings, checkpoint.name
    if is_outdated(settings):
        raise SafeCityError(
            msg("The model '{name}' is from another version of the app; learn from your tags again.", name=name)
        )
    if is_from_another_encoder(settings):
        settings = laid_over(shipped_encoder().settings, settings)
    return QuickModel(settings, checkpoint.digest, checkpoint.weights(), shipped_encoder())


def story_keys(texts: Sequence[str]) -> NDArray[np.uint64]:
    """Give a hash that a story shares with its copies."""
    return story_hashes(text_keys(pd.Series(texts, dtype="str")))
