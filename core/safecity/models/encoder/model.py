"""The encoder behind the model interface."""

import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np
from tokenizers import Tokenizer

from safecity.models.base import Arrays, Floats, Settings, Span
from safecity.models.checkpoint import Checkpoint
from safecity.models.encoder.graph import Graph
from safecity.models.encoder.storage import TOKENIZER, unpacked
from safecity.models.folders import read_file
from safecity.models.transformer.model import Ids, Transformer, words_of
from safecity.models.transformer.outputs import Outputs, sigmoid
from safecity.models.transformer.windows import Cutter, Offsets, Widths
from safecity.reports.circumstances import SPAN_KINDS

if TYPE_CHECKING:
    from torch import Tensor

    from safecity.models.encoder.network import Network

WIDTHS = Widths(whole=126, window=64, overlap=12)
"""In a wider window, the mean over a long story's pieces drowns one sentence among many."""
_BUILDING = threading.Lock()
"""transformers replaces its own module as it loads, so a second thread that imports it meanwhile finds it empty."""


class Encoder(Transformer):
    """An encoder run by torch in 32 bits, with whatever weights its network has now."""

    pieces_at_once = 256  # few enough to stay in the processor's cache

    def __init__(self, settings: Settings, digest: str, tokenizer: Tokenizer, network: "Network | None") -> None:
        # The base model met only straight apostrophes.
        super().__init__(settings, digest, Cutter(tokenizer, WIDTHS, apostrophe="'"))
        if network:
            self.network = network

    def forward(self, ids: "Tensor", embeddings: "Tensor") -> Outputs:
        outputs: Outputs = self.network(embeddings)
        return outputs

    def spans(self, text: str) -> list[Span]:
        return self.all_spans([text])[0]

    def all_spans(self, texts: Sequence[str]) -> list[list[Span]]:
        """Find each text's spans."""
        found: dict[int, tuple[Offsets, Floats]] = {}
        for windows, outputs in self._passes(texts):
            for (story, offsets, pieces, _, own), values in zip(windows, sigmoid(outputs.spans), strict=True):
                _, best = found.setdefault(story, (offsets, np.zeros((len(offsets), len(SPAN_KINDS)))))
                best[pieces] = np.maximum(best[pieces], values[own])
        return [_word_spans(text, *found[story]) for story, text in enumerate(texts)]

    def piece_offsets(self, texts: Sequence[str]) -> list[Offsets]:
        """Give the characters of each text's word pieces."""
        return [window.offsets for window in self.cutter.cut(texts) if window.pieces.start == 0]


class CompiledEncoder(Encoder):
    """A saved encoder, run by ONNX Runtime on the processor. Torch is imported only for gradients or training."""

    def __init__(self, settings: Settings, digest: str, tokenizer: Tokenizer, weights: Arrays) -> None:
        super().__init__(settings, digest, tokenizer, None)
        self._weights = weights
        self._graph = Graph(weights, settings.details["bert"], int8=settings.details.get("int8", False))

    @cached_property
    def network(self) -> "Network":
        import torch

        from safecity.models.encoder.network import Network

        with _BUILDING:
            network = Network(self.settings.details["bert"], len(self.labels))
        network.load_state_dict({name: torch.from_numpy(values) for name, values in unpacked(self._weights).items()})
        return network.eval().requires_grad_(False)

    def run(self, batches: Iterable[Ids]) -> Iterator[Outputs]:
        # A batch to each core is faster than all cores on each batch, whose steps are too small to share.
        cores = os.cpu_count() or 1
        with ThreadPoolExecutor(cores) as pool:
            # Few batches run ahead, so that the cores are freed as soon as the caller pauses.
            ahead: deque[Future[Outputs]] = deque()
            for batch in batches:
                ahead.append(pool.submit(self._graph.run, batch))
                if len(ahead) > 2 * cores:
                    yield ahead.popleft().result()
            yield from (each.result() for each in ahead)


def load(checkpoint: Checkpoint) -> CompiledEncoder:
    """Open an encoder."""
    tokenizer = Tokenizer.from_buffer(read_file(checkpoint.folder, TOKENIZER))
    return CompiledEncoder(checkpoint.settings, checkpoint.digest, tokenizer, checkpoint.weights())


def _word_spans(text: str, offsets: Offsets, probabilities: Floats) -> list[Span]:
    """Runs of whole words whose pieces are, on average, more likely in a span than not."""
    words, owners = words_of(text, offsets)
    balance = np.zeros((len(words), len(SPAN_KINDS)))
    np.add.at(balance, owners[owners >= 0], probabilities[owners >= 0] - 0.5)
    spans = []
    for kind, marked in zip(SPAN_KINDS, balance.T > 0, strict=True):
        for inside, run in groupby(range(len(words)), marked.__getitem__):
            if inside:
                numbers = list(run)
                spans.append(Span(kind, words[numbers[0]].start, words[numbers[-1]].end))
    return sorted(spans, key=lambda span: (span.start, span.end))
