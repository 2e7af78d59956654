"""A saved encoder, run by ONNX Runtime on the processor. Torch is imported only for gradients or training."""

import os
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from typing import TYPE_CHECKING

from safetensors.numpy import load as load_weights
from tokenizers import Tokenizer

from safecity.models.base import Arrays, Floats, Settings
from safecity.models.checkpoint import WEIGHTS, Checkpoint, damaged
from safecity.models.encoder.graph import Graph
from safecity.models.encoder.model import Encoder
from safecity.models.encoder.outputs import Outputs
from safecity.models.encoder.storage import TOKENIZER
from safecity.models.encoder.windows import Cutter, Ids

if TYPE_CHECKING:
    from safecity.models.encoder.network import Network

_BUILDING = threading.Lock()
"""transformers replaces its own module as it loads, so a second thread that imports it meanwhile finds it empty."""


class CompiledEncoder(Encoder):
    """An encoder run by ONNX Runtime: in 8-bit integers if it was calibrated so (`int8`), else in 32 bits."""

    def __init__(self, settings: Settings, digest: str, weights: Arrays, cutter: Cutter) -> None:
        super().__init__(settings, digest, cutter)
        self._weights = weights
        self._graph = Graph(weights, settings.details["bert"], int8=settings.details.get("int8", False))

    @cached_property
    def network(self) -> "Network":
        from safecity.models.encoder.network import Network

        with _BUILDING:
            network = Network(self.settings.details["bert"], len(self.labels))
        network.load_stored(self._weights)
        return network.eval().requires_grad_(False)

    def run(self, batches: Iterable[Ids]) -> Iterator[Outputs[Floats]]:
        # A batch to each core is faster than all cores on each batch, whose steps are too small to share.
        cores = os.cpu_count() or 1
        with ThreadPoolExecutor(cores) as pool:
            # Few batches run ahead, so that the cores are freed as soon as the caller pauses.
            ahead: deque[Future[Outputs[Floats]]] = deque()
            for batch in batches:
                ahead.append(pool.submit(self._graph.run, batch))
                if len(ahead) > 2 * cores:
                    yield ahead.popleft().result()
            yield from (each.result() for each in ahead)


def load(checkpoint: Checkpoint) -> CompiledEncoder:
    """Open an encoder. Raises `SafeCityError` if its files are damaged."""
    try:
        tokenizer = Tokenizer.from_buffer((checkpoint.folder / TOKENIZER).read_bytes())
        weights = load_weights((checkpoint.folder / WEIGHTS).read_bytes())
        return CompiledEncoder(checkpoint.settings, checkpoint.digest, weights, Cutter(tokenizer))
    except Exception as error:  # tokenizers and onnxruntime raise nothing more specific
        raise damaged(checkpoint.folder) from error
