"""The encoder behind the model interface."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from safecity.models.base import Embedded, Floats, NeuralModel, Prediction, Settings, Span
from safecity.models.encoder.outputs import Outputs, Owners
from safecity.models.encoder.windows import Cutter, Ids, Window, by_length
from safecity.progress import Progress, silent
from safecity.reports.circumstances import CIRCUMSTANCES, SPAN_KINDS
from safecity.words import Word, find_words

if TYPE_CHECKING:
    from safecity.models.encoder.network import Network

_STORIES_AT_ONCE = 2048

Offsets = list[tuple[int, int]]


class Encoder(NeuralModel):
    """Cuts stories into windows, and joins the windows' outputs. A subclass runs the network."""

    def __init__(self, settings: Settings, digest: str, cutter: Cutter) -> None:
        super().__init__(settings, digest)
        self.cutter = cutter

    @cached_property
    @abstractmethod
    def network(self) -> "Network":
        """The network in torch, for gradients and training."""

    @abstractmethod
    def run(self, batches: Iterable[Ids]) -> Iterator[Outputs[Floats]]:
        """Read each batch of windows, without gradients."""

    @property
    def layer(self) -> int:
        """The last layer, which themes and search use. `safecity layers` compares it with the others."""
        return int(self.settings.details["bert"]["num_hidden_layers"])

    @property
    def width(self) -> int:
        return int(self.settings.details["bert"]["hidden_size"])

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> Prediction:
        forms, circumstances, activations = self.read(texts, [self.layer], progress)
        return Prediction(_sigmoid(forms), dict(zip(CIRCUMSTANCES, circumstances, strict=True)), activations)

    def layer_activations(self, texts: Sequence[str], progress: Progress = silent) -> Floats:
        """Give each story's mean state at every layer: (embeddings + layers) x stories x dimensions."""
        layers = range(self.layer + 1)
        return self.read(texts, layers, progress)[2].reshape(len(texts), len(layers), self.width).swapaxes(0, 1)

    def read(
        self, texts: Sequence[str], layers: Sequence[int], progress: Progress = silent
    ) -> tuple[Floats, list[Floats], Floats]:
        """Give the forms' logits, the circumstances' probabilities, and the mean states of `layers` side by side."""
        stories, forms, circumstances, activations = [], [], [], []
        # One blank story more gives an empty list its shapes.
        for windows, outputs, _ in self._passes([*texts, ""], progress):
            stories += [window.story for window in windows]
            forms.append(outputs.forms)
            circumstances.append(outputs.circumstances)
            activations.append(np.hstack([outputs.layers[layer].mean(axis=1) for layer in layers]))
        owners = Owners(np.array(stories))
        return (
            owners.forms(np.concatenate(forms))[:-1],
            [values[:-1] for values in owners.circumstances(np.concatenate(circumstances))],
            owners.mean(np.concatenate(activations))[:-1],
        )

    def spans(self, text: str) -> list[Span]:
        return self.all_spans([text])[0]

    def all_spans(self, texts: Sequence[str]) -> list[list[Span]]:
        found: dict[int, tuple[Offsets, Floats]] = {}
        for windows, outputs, offsets in self._passes(texts):
            for window, pieces, values in zip(windows, offsets, _sigmoid(outputs.spans), strict=True):
                _, best = found.setdefault(window.story, (pieces, np.zeros((len(pieces), len(SPAN_KINDS)))))
                best[window.pieces] = np.maximum(best[window.pieces], values[1:-1])
        return [_word_spans(text, *found[story]) for story, text in enumerate(texts)]

    def piece_offsets(self, texts: Sequence[str]) -> list[Offsets]:
        return self.cutter.cut(texts)[1]

    def embed(self, text: str) -> Embedded:
        from safecity.models.encoder.gradients import embedded

        return embedded(self.network, self.cutter, text)

    def word_vectors(self, words: Sequence[str], texts: Sequence[str], progress: Progress = silent) -> Floats:
        numbers = {word: number for number, word in enumerate(dict.fromkeys(words))}
        sums, counts = np.zeros((len(numbers), self.width)), np.zeros(len(numbers))
        owners: dict[int, list[int]] = {}
        layer = 2 * self.layer // 3  # nearer the top, every word of a story takes on the story's forms
        for windows, outputs, offsets in self._passes(texts, progress):
            for window, pieces, states in zip(windows, offsets, outputs.layers[layer], strict=True):
                if window.story not in owners:
                    found = find_words(texts[window.story])
                    owners[window.story] = [
                        numbers.get(found[word].key, -1) if word >= 0 else -1 for word in _words_of(pieces, found)
                    ]
                rows = np.array(owners[window.story][window.pieces], int)
                np.add.at(sums, rows[rows >= 0], states[1 : len(rows) + 1][rows >= 0])
                np.add.at(counts, rows[rows >= 0], 1)
        means = sums / np.where(counts, counts, np.nan)[:, None]
        return means[[numbers[word] for word in words]].astype(np.float32)

    def _passes(
        self, texts: Sequence[str], progress: Progress = silent
    ) -> Iterator[tuple[list[Window], Outputs[Floats], list[Offsets]]]:
        """Each batch of windows with its outputs and the offsets of each window's story."""
        order = sorted(range(len(texts)), key=lambda story: len(texts[story]))
        total, done = sum(len(text) + 1 for text in texts), 0.0
        for first in range(0, len(order), _STORIES_AT_ONCE):
            stories = order[first : first + _STORIES_AT_ONCE]
            windows, offsets = self.cutter.cut([texts[story] for story in stories])
            per_piece = sum(len(texts[story]) + 1 for story in stories) / sum(len(window.ids) for window in windows)
            batches = list(by_length(windows))
            results = self.run(np.array([window.ids for window in batch]) for batch in batches)
            for batch, outputs in zip(batches, results, strict=True):
                renumbered = [Window(stories[window.story], window.start, window.ids) for window in batch]
                yield renumbered, outputs, [offsets[window.story] for window in batch]
                done += per_piece * len(batch) * len(batch[0].ids)
                progress(min(done / total, 1))
        progress(1)


def _sigmoid(logits: Floats) -> Floats:
    """Turn logits into probabilities. Importing scipy's function would add a tenth to a command's time."""
    return np.exp(-np.logaddexp(np.float32(0), -logits))


def _words_of(offsets: Offsets, words: list[Word]) -> list[int]:
    """The number of the word that each piece starts in, or -1 for punctuation."""
    numbers = np.searchsorted([word.start for word in words], [start for start, _ in offsets], "right") - 1
    return [
        number if number >= 0 and start < words[number].end else -1
        for number, (start, _) in zip(numbers.tolist(), offsets, strict=True)
    ]


def _word_spans(text: str, offsets: Offsets, probabilities: Floats) -> list[Span]:
    """Runs of whole words whose pieces are, on average, more likely in a span than not."""
    words = find_words(text)
    owners = np.array(_words_of(offsets, words), int)
    balance = np.zeros((len(words), len(SPAN_KINDS)))
    np.add.at(balance, owners[owners >= 0], probabilities[owners >= 0] - 0.5)
    spans = []
    for kind, marked in zip(SPAN_KINDS, balance.T > 0, strict=True):
        for inside, run in groupby(range(len(words)), marked.__getitem__):
            if inside:
                numbers = list(run)
                spans.append(Span(kind, words[numbers[0]].start, words[numbers[-1]].end))
    return sorted(spans, key=lambda span: (span.start, span.end))
