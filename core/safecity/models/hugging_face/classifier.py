"""A Hugging Face sequence classifier behind the model interface."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
import regex
import torch
from torch import Tensor

from safecity.models.base import Embedded, Floats, NeuralModel, Prediction, Settings
from safecity.progress import Progress, silent
from safecity.words import find_words

_STORIES_AT_ONCE, _PIECES_AT_ONCE = 2048, 2048
_LONE_SURROGATE = regex.compile(r"\p{Cs}")
_shift: ContextVar[tuple[Tensor, Tensor] | None] = ContextVar("shift", default=None)
"""While this thread explains a window: its piece ids, and what is added to their embeddings."""


@dataclass(frozen=True)
class _Window:
    """As much of a story as the network reads at once, with the tokenizer's markers."""

    story: int
    ids: list[int]
    types: list[int]
    positions: list[int]
    """Where the story's own pieces stand among `ids`."""
    offsets: list[tuple[int, int]]
    """The characters that each of those stands for."""
    start: int
    """The number of the first of them in the story."""


class Classifier(NeuralModel):
    """Reads a long story in overlapping windows.

    A label is as likely as in its strongest window. For a single-label model, the windows' logits are averaged.
    """

    def __init__(self, settings: Settings, digest: str, network: Any, tokenizer: Any, longest: int) -> None:
        super().__init__(settings, digest)
        self._network, self._tokenizer, self._overlap = network, tokenizer.backend_tokenizer, longest // 4
        self._takes_types = "token_type_ids" in tokenizer.model_input_names
        self._filler = tokenizer.eos_token_id or 0
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._room = longest - self._tokenizer.num_special_tokens_to_add(False)
        # A story that holds "[SEP]" means those characters, not the marker.
        self._tokenizer.encode_special_tokens = True
        self._look_up = network.get_input_embeddings()
        # Not every architecture takes `inputs_embeds`, but each looks its pieces up in this table.
        for module in network.modules():
            if isinstance(module, torch.nn.Embedding) and module.weight is self._look_up.weight:
                module.register_forward_hook(_shifted)

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> Prediction:
        found: dict[int, list[tuple[Tensor, Tensor, int]]] = defaultdict(list)
        # One blank story more gives an empty list its shapes.
        for window, logits, layers in self._read([*texts, ""], progress):
            found[window.story].append((logits, layers[-1].mean(0), len(window.ids)))
        log_odds, activations = [], []
        for story in range(len(found)):
            by_window, states, lengths = zip(*found[story], strict=True)
            shares = torch.tensor(lengths) / sum(lengths)
            log_odds.append(self._log_odds(torch.stack(by_window), shares))
            activations.append(shares @ torch.stack(states))
        return Prediction(torch.stack(log_odds)[:-1].sigmoid().numpy(), {}, torch.stack(activations)[:-1].numpy())

    def layer_activations(self, texts: Sequence[str], progress: Progress = silent) -> Floats:
        """Give each story's mean state at every layer: (embeddings + layers) x stories x dimensions."""
        found: dict[int, list[Tensor]] = defaultdict(list)
        for window, _, layers in self._read(texts, progress):
            found[window.story].append(torch.stack(layers).mean(1))
        return torch.stack([torch.stack(found[story]).mean(0) for story in range(len(texts))], dim=1).numpy()

    def embed(self, text: str) -> Embedded:
        windows, device = self._windows([text], [0]), self._network.device
        pieces = {
            window.start + number: (window.ids[position], offsets)
            for window in windows
            for number, (position, offsets) in enumerate(zip(window.positions, window.offsets, strict=True))
        }
        own = self._look_up(torch.tensor([[piece for piece, _ in pieces.values()]], dtype=torch.long, device=device))[0]
        lengths = torch.tensor([len(window.ids) for window in windows], device=device)

        def window_logits(window: _Window, change: Tensor) -> Tensor:
            added = change.new_zeros(len(change), len(window.ids), change.shape[2])
            added[:, window.positions] = change[:, window.start : window.start + len(window.positions)]
            token = _shift.set((torch.tensor(window.ids, device=device), added))
            try:
                logits: Tensor = self._run([window] * len(change)).logits
            finally:
                _shift.reset(token)
            return logits

        def log_odds(embeddings: Tensor) -> Tensor:
            by_window = torch.stack([window_logits(window, embeddings - own) for window in windows], dim=1)
            return self._log_odds(by_window, lengths / lengths.sum())

        return Embedded([offsets for _, offsets in pieces.values()], own.clone(), log_odds)

    def word_vectors(self, words: Sequence[str], texts: Sequence[str], progress: Progress = silent) -> Floats:
        sums: dict[str, Any] = dict.fromkeys(words, 0)
        counts, blank = dict.fromkeys(words, 0), np.empty(0)
        for window, _, layers in self._read(texts or [""], progress):
            # Nearer the top, every word of a story takes on the story's labels.
            states = layers[2 * (len(layers) - 1) // 3].numpy()
            starts, ends = np.array(window.offsets, int).reshape(-1, 2).T
            blank = np.full(states.shape[1], np.nan)
            for key, start, end in find_words(texts[window.story]) if window.positions else ():
                if key in sums and (own := (starts < end) & (ends > start)).any():
                    sums[key] += states[window.positions][own].mean(axis=0)
                    counts[key] += 1
        return np.array([sums[word] / counts[word] if counts[word] else blank for word in words], np.float32)

    def _log_odds(self, by_window: Tensor, shares: Tensor) -> Tensor:
        """From ... x windows x labels to ... x labels, whose sigmoid is the probabilities."""
        if not self.settings.single_label:
            return by_window.amax(-2)
        logits = shares @ by_window
        # A label against all the others together, which makes its sigmoid the softmax.
        is_own = torch.eye(len(self.labels), dtype=torch.bool, device=logits.device)
        return logits - logits[..., None, :].masked_fill(is_own, -torch.inf).logsumexp(-1)

    def _windows(self, texts: Sequence[str], stories: Sequence[int]) -> list[_Window]:
        plain = [_LONE_SURROGATE.sub(" ", texts[story]) for story in stories]
        windows = []
        for story, whole in zip(stories, self._tokenizer.encode_batch(plain, add_special_tokens=False), strict=True):
            whole.truncate(self._room, self._overlap)
            first = self._tokenizer.post_process(whole)
            for number, part in enumerate([first, *first.overflowing]):
                positions = [position for position, is_marker in enumerate(part.special_tokens_mask) if not is_marker]
                offsets, start = part.offsets, number * (self._room - self._overlap)
                # A tokenizer without markers makes nothing of a blank story, and no network reads nothing.
                ids, types = part.ids or [self._filler], part.type_ids or [0]
                windows.append(_Window(story, ids, types, positions, [offsets[each] for each in positions], start))
        return windows

    def _read(self, texts: Sequence[str], progress: Progress) -> Iterator[tuple[_Window, Tensor, list[Tensor]]]:
        """Each window with its logits and layers. A batch holds one length, so no story is padded for another."""
        order = sorted(range(len(texts)), key=lambda story: len(texts[story]))
        total, done = sum(len(text) + 1 for text in texts), 0.0
        for first in range(0, len(order), _STORIES_AT_ONCE):
            stories = order[first : first + _STORIES_AT_ONCE]
            windows = sorted(self._windows(texts, stories), key=lambda window: len(window.ids))
            per_piece = sum(len(texts[story]) + 1 for story in stories) / sum(len(window.ids) for window in windows)
            for length, group in groupby(windows, lambda window: len(window.ids)):
                alike, size = list(group), max(_PIECES_AT_ONCE // length, 1)
                for batch in (alike[at : at + size] for at in range(0, len(alike), size)):
                    with torch.no_grad():
                        outputs = self._run(batch, output_hidden_states=True)
                    layers = [each.cpu() for each in outputs.get("hidden_states") or outputs.encoder_hidden_states]
                    for row, (window, logits) in enumerate(zip(batch, outputs.logits.cpu(), strict=True)):
                        yield window, logits, [layer[row] for layer in layers]
                    done += per_piece * length * len(batch)
                    progress(min(done / total, 1))

    def _run(self, batch: Sequence[_Window], **options: Any) -> Any:
        ids = torch.tensor([window.ids for window in batch], device=self._network.device)
        if self._takes_types:
            options["token_type_ids"] = ids.new_tensor([window.types for window in batch])
        return self._network(input_ids=ids, attention_mask=torch.ones_like(ids), return_dict=True, **options)


def _shifted(table: torch.nn.Module, inputs: tuple[Tensor, ...], embeddings: Tensor) -> Tensor:
    if (shift := _shift.get()) is None:
        return embeddings
    ids, added = shift
    # The decoder of a BART or T5 reads the story too, one piece late. A Longformer pads it.
    added = added if torch.equal(inputs[0][0, : len(ids)], ids) else added.roll(1, dims=1)
    return embeddings + torch.nn.functional.pad(added, (0, 0, 0, embeddings.shape[1] - len(ids)))
