"""A transformer behind the model interface."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from safecity.models.base import Embedded, Floats, NeuralModel, Prediction, Settings
from safecity.models.transformer.outputs import Outputs, Owners, sigmoid, softmax
from safecity.models.transformer.windows import Cutter, Offsets, Window
from safecity.progress import Progress, silent
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.words import Word, find_words

if TYPE_CHECKING:
    from torch import Tensor

_STORIES_AT_ONCE = 2048

Ids = NDArray[np.int64]
"""A batch of equally long windows: windows x pieces."""


class Transformer(NeuralModel):
    """Cuts stories into windows, and joins the windows' outputs. A subclass has the network.

    A label is as likely as in its strongest window. For a single-label model, the windows' logits are averaged.
    """

    network: Any
    """In torch. It has `get_input_embeddings()`."""
    pieces_at_once = 2048

    def __init__(self, settings: Settings, digest: str, cutter: Cutter) -> None:
        super().__init__(settings, digest)
        self.cutter = cutter

    @abstractmethod
    def forward(self, ids: "Tensor", embeddings: "Tensor") -> Outputs:
        """Read a batch of windows in torch, with these embeddings for their pieces."""

    def run(self, batches: Iterable[Ids]) -> Iterator[Outputs]:
        """Read each batch of windows into arrays, without gradients."""
        from safecity.models.transformer.gradients import run_in_torch

        return (run_in_torch(self.network, self.forward, ids) for ids in batches)

    def embed(self, text: str) -> Embedded:
        from safecity.models.transformer.gradients import embedded

        return embedded(self.network, self.forward, self.cutter.cut([text]), self.settings)

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> Prediction:
        logits, circumstances, activations = self.read(texts, progress)
        return Prediction((softmax if self.settings.single_label else sigmoid)(logits), circumstances, activations)

    def read(
        self, texts: Sequence[str], progress: Progress = silent, layers: slice = slice(-1, None)
    ) -> tuple[Floats, dict[str, Floats], Floats]:
        """Give the labels' logits, the circumstances' probabilities, and the mean states of `layers` side by side."""
        stories, labels, classes, states = [], [], [], []
        # One blank story more gives an empty list its shapes.
        for windows, outputs in self._passes([*texts, ""], progress):
            stories += [window.story for window in windows]
            labels.append(outputs.labels)
            classes.append(outputs.circumstances)
            states.append(np.hstack([layer.mean(axis=1) for layer in outputs.layers[layers]]))
        owners = Owners(stories)
        by_window = np.concatenate(labels)
        logits = owners.mean(by_window) if self.settings.single_label else owners.reduce(np.maximum, by_window)
        by_class = [] if classes[0] is None else owners.circumstances(np.concatenate(classes))
        circumstances = {name: values[:-1] for name, values in zip(CIRCUMSTANCES, by_class, strict=False)}
        return logits[:-1], circumstances, owners.mean(np.concatenate(states))[:-1]

    def layer_activations(self, texts: Sequence[str], progress: Progress = silent) -> Floats:
        """Give each story's mean state at every layer: (embeddings + layers) x stories x dimensions."""
        width = self.read([])[2].shape[1]
        return self.read(texts, progress, slice(None))[2].reshape(len(texts), -1, width).swapaxes(0, 1)

    def word_vectors(self, words: Sequence[str], texts: Sequence[str], progress: Progress = silent) -> Floats:
        numbers = {word: number for number, word in enumerate(dict.fromkeys(words))}
        sums = np.zeros((len(numbers), self.read([])[2].shape[1]))
        counts = np.zeros(len(numbers))
        rows_of: dict[int, NDArray[np.int_]] = {}
        for windows, outputs in self._passes(texts, progress):
            # Nearer the top, every word of a story takes on the story's labels.
            for window, states in zip(windows, outputs.layers[2 * (len(outputs.layers) - 1) // 3], strict=True):
                if window.story not in rows_of:
                    found, owners = words_of(texts[window.story], window.offsets)
                    by_word = np.array([*(numbers.get(word.key, -1) for word in found), -1])
                    rows_of[window.story] = by_word[owners]
                rows = rows_of[window.story][window.pieces]
                np.add.at(sums, rows[rows >= 0], states[window.own][rows >= 0])
                np.add.at(counts, rows[rows >= 0], 1)
        means = sums / np.where(counts, counts, np.nan)[:, None]
        return means[[numbers[word] for word in words]].astype(np.float32)

    def _passes(self, texts: Sequence[str], progress: Progress = silent) -> Iterator[tuple[list[Window], Outputs]]:
        """Yield each batch of windows with its outputs. A batch holds one length, so none is padded for another."""
        order = sorted(range(len(texts)), key=lambda story: len(texts[story]))
        total = sum(len(text) + 1 for text in texts)
        done = 0.0
        for first in range(0, len(order), _STORIES_AT_ONCE):
            stories = order[first : first + _STORIES_AT_ONCE]
            batches = []
            windows = sorted(self.cutter.cut([texts[story] for story in stories]), key=lambda window: len(window.ids))
            per_piece = sum(len(texts[story]) + 1 for story in stories) / sum(len(window.ids) for window in windows)
            for length, group in groupby(windows, lambda window: len(window.ids)):
                alike = [window._replace(story=stories[window.story]) for window in group]
                size = max(self.pieces_at_once // length, 1)
                batches += [alike[at : at + size] for at in range(0, len(alike), size)]
            results = self.run(np.array([window.ids for window in batch]) for batch in batches)
            for batch, outputs in zip(batches, results, strict=True):
                yield batch, outputs
                done += per_piece * len(batch) * len(batch[0].ids)
                progress(min(done / total, 1))
        progress(1)


def words_of(text: str, offsets: Offsets) -> tuple[list[Word], NDArray[np.int_]]:
    """Give a story's words, and the number of the one that each piece starts in, or -1 for punctuation."""
    words = find_words(text)
    # Some tokenizers count the space before a word into its first piece.
    starts = [start + text.startswith(" ", start, end - 1) for start, end in offsets]
    numbers = np.searchsorted([word.start for word in words], starts, "right") - 1
    return words, np.where(np.array([*(word.end for word in words), 0])[numbers] > starts, numbers, -1)
