"""The encoder behind the model interface, and its checkpoint files."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

import numpy as np
import torch
from safetensors.numpy import save
from torch import Tensor

from safecity.models.base import Embedded, Floats, NeuralModel, Prediction, Settings, Span
from safecity.models.checkpoint import WEIGHTS, write_settings
from safecity.models.encoder.network import Network, Outputs, mean_pool, per_story, story_circumstances, story_forms
from safecity.models.encoder.storage import packed
from safecity.models.encoder.windows import Cutter, Window, by_length, padded
from safecity.models.folders import Folder, write_file
from safecity.progress import Progress, silent
from safecity.reports.circumstances import CIRCUMSTANCES, SPAN_KINDS
from safecity.words import Word, find_words

TOKENIZER = "tokenizer.json"
_STORIES_AT_ONCE = 2048

Offsets = list[tuple[int, int]]


class Encoder(NeuralModel):
    """From stories to windows and back. A subclass says what runs the windows."""

    def __init__(self, settings: Settings, digest: str, cutter: Cutter) -> None:
        super().__init__(settings, digest)
        self.cutter = cutter

    @cached_property
    @abstractmethod
    def network(self) -> Network:
        """In torch, for gradients."""

    @abstractmethod
    def run(self, ids: Tensor, mask: Tensor) -> Outputs:
        """One batch of windows, without gradients. The outputs may lie on a GPU."""

    @property
    def layer(self) -> int:
        """The last layer, whose clusters best hold the paper's themes (see `safecity layers`)."""
        return int(self.settings.details["bert"]["num_hidden_layers"])

    @property
    def width(self) -> int:
        return int(self.settings.details["bert"]["hidden_size"])

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> Prediction:
        forms, circumstances, activations = self.read(texts, [self.layer], progress)
        return Prediction(
            forms.sigmoid().numpy(),
            {name: values.exp().numpy() for name, values in zip(CIRCUMSTANCES, circumstances, strict=True)},
            activations.numpy(),
        )

    def layer_activations(self, texts: Sequence[str], progress: Progress = silent) -> Floats:
        """(embeddings + layers) x stories x dimensions."""
        layers = range(self.layer + 1)
        activations = self.read(texts, layers, progress)[2]
        return activations.view(len(texts), len(layers), self.width).transpose(0, 1).numpy()

    def read(
        self, texts: Sequence[str], layers: Sequence[int], progress: Progress = silent
    ) -> tuple[Tensor, list[Tensor], Tensor]:
        """The forms' logits, the circumstances' log-probabilities, and the mean states of `layers` side by side."""
        stories, forms, circumstances, activations = [], [], [], []
        # One blank story more gives an empty list its shapes.
        for windows, mask, outputs, _ in self._passes([*texts, ""], progress):
            stories += [window.story for window in windows]
            forms.append(outputs.forms.cpu())
            circumstances.append(outputs.circumstances.cpu())
            pooled = [mean_pool(outputs.layers[layer].cpu(), mask) for layer in layers]
            activations.append(torch.cat(pooled, 1) if pooled else torch.empty(len(windows), 0))
        owners = torch.tensor(stories)
        return (
            story_forms(torch.cat(forms), owners)[:-1],
            [values[:-1] for values in story_circumstances(torch.cat(circumstances), owners)],
            per_story(torch.cat(activations), owners, "mean")[:-1],
        )

    def spans(self, text: str) -> list[Span]:
        return self.all_spans([text])[0]

    def all_spans(self, texts: Sequence[str]) -> list[list[Span]]:
        found: dict[int, tuple[Offsets, Floats]] = {}
        for windows, _, outputs, offsets in self._passes(texts):
            for window, pieces, values in zip(windows, offsets, outputs.spans.sigmoid().cpu().numpy(), strict=True):
                _, best = found.setdefault(window.story, (pieces, np.zeros((len(pieces), len(SPAN_KINDS)))))
                best[window.pieces] = np.maximum(best[window.pieces], values[1 : len(window.ids) - 1])
        return [_word_spans(text, *found[story]) for story, text in enumerate(texts)]

    def piece_offsets(self, texts: Sequence[str]) -> list[Offsets]:
        return self.cutter.cut(texts)[1]

    def embed(self, text: str) -> Embedded:
        windows, (offsets,) = self.cutter.cut([text])
        ids, mask = padded(windows)
        # Row numbers into the story's pieces followed by the two markers. A story's windows are equally long.
        opening, closing = len(offsets), len(offsets) + 1
        rows = torch.tensor([[opening, *range(len(offsets))[window.pieces], closing] for window in windows])
        table = torch.empty(len(offsets) + 2, self.width)
        table[rows] = self.network.look_up(ids).detach()

        def through_windows(embeddings: Tensor, chosen: Tensor) -> Outputs:
            marked = torch.cat([embeddings, table[opening:].expand(len(embeddings), -1, -1)], 1)
            inputs = marked[:, chosen].flatten(0, 1)
            outputs: Outputs = self.network(inputs, mask[:1].expand(len(inputs), -1))
            return outputs

        def window_logits(embeddings: Tensor, chosen: Tensor) -> Tensor:
            return through_windows(embeddings, chosen).forms.unflatten(0, (len(embeddings), len(chosen)))

        def activations(embeddings: Tensor) -> Tensor:
            states = through_windows(embeddings, rows).layers[self.layer]
            return states.unflatten(0, (len(embeddings), len(rows))).mean((1, 2))

        def logits(embeddings: Tensor) -> Tensor:
            chosen = rows
            if len(rows) > len(self.labels):
                # Only a form's strongest window has a gradient; keeping the others' graphs would take gigabytes.
                with torch.no_grad():
                    every = torch.cat([window_logits(embeddings, part) for part in rows.split(8)], 1)
                chosen = rows[every.argmax(1).unique()]
            return window_logits(embeddings, chosen).amax(1)

        return Embedded(offsets, table[:opening].clone(), logits, activations)

    def word_vectors(self, words: Sequence[str], texts: Sequence[str], progress: Progress = silent) -> Floats:
        numbers = {word: number for number, word in enumerate(dict.fromkeys(words))}
        sums, counts = np.zeros((len(numbers), self.width)), np.zeros(len(numbers))
        owners: dict[int, list[int]] = {}
        layer = 2 * self.layer // 3  # nearer the top, every word of a story takes on the story's forms
        for windows, _, outputs, offsets in self._passes(texts, progress):
            for window, pieces, states in zip(windows, offsets, outputs.layers[layer].cpu().numpy(), strict=True):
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
    ) -> Iterator[tuple[list[Window], Tensor, Outputs, list[Offsets]]]:
        """Each batch of windows with its mask, its outputs and the offsets of each window's story."""
        order = sorted(range(len(texts)), key=lambda story: len(texts[story]))
        total, done = sum(len(text) + 1 for text in texts), 0.0
        for first in range(0, len(order), _STORIES_AT_ONCE):
            stories = order[first : first + _STORIES_AT_ONCE]
            windows, offsets = self.cutter.cut([texts[story] for story in stories])
            per_piece = sum(len(texts[story]) + 1 for story in stories) / sum(len(window.ids) for window in windows)
            for batch in by_length(windows):
                ids, mask = padded(batch)
                outputs = self.run(ids, mask)
                renumbered = [Window(stories[window.story], window.start, window.ids) for window in batch]
                yield renumbered, mask, outputs, [offsets[window.story] for window in batch]
                done += per_piece * int(mask.sum())
                progress(min(done / total, 1))
        progress(1)


class TorchEncoder(Encoder):
    """For training, and for a GPU."""

    def __init__(self, settings: Settings, digest: str, network: Network, cutter: Cutter) -> None:
        super().__init__(settings, digest, cutter)
        self._network = network

    @cached_property
    def network(self) -> Network:
        return self._network

    def run(self, ids: Tensor, mask: Tensor) -> Outputs:
        device = self.network.forms.weight.device
        with torch.no_grad():
            outputs: Outputs = self.network(self.network.look_up(ids.to(device)), mask.to(device))
        return outputs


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


def store(encoder: Encoder, folder: Folder) -> None:
    """Write the encoder's checkpoint files."""
    write_file(folder / WEIGHTS, save(packed(encoder.network.state_dict())))
    write_file(folder / TOKENIZER, encoder.cutter.tokenizer.to_str())
    write_settings(folder, encoder.settings)
