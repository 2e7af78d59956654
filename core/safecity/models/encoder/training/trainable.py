"""An encoder whose weights are still changing, run by torch."""

from collections.abc import Iterable, Iterator
from functools import cached_property

import torch
from safetensors.numpy import save

from safecity.models.base import Floats, Settings
from safecity.models.checkpoint import WEIGHTS, write_settings
from safecity.models.encoder.compiled import CompiledEncoder
from safecity.models.encoder.model import Encoder
from safecity.models.encoder.network import Network
from safecity.models.encoder.outputs import Outputs
from safecity.models.encoder.storage import TOKENIZER
from safecity.models.encoder.windows import Cutter, Ids
from safecity.models.folders import Folder, write_file


class TorchEncoder(Encoder):
    """An encoder run by torch in 32 bits, with whatever weights its network has now."""

    def __init__(self, settings: Settings, digest: str, network: Network, cutter: Cutter) -> None:
        super().__init__(settings, digest, cutter)
        self._network = network

    @cached_property
    def network(self) -> Network:
        return self._network

    def run(self, batches: Iterable[Ids]) -> Iterator[Outputs[Floats]]:
        for ids in batches:
            with torch.no_grad():
                *heads, layers = self.network(self.network.look_up(torch.tensor(ids).to(self.network.bert.device)))
            forms, circumstances, spans = (values.cpu().numpy() for values in heads)
            yield Outputs(forms, circumstances, spans, tuple(states.cpu().numpy() for states in layers))


def as_stored(encoder: Encoder) -> Encoder:
    """Give the encoder as it will answer once it is saved and loaded: with rounded weights, in its own arithmetic."""
    return CompiledEncoder(encoder.settings, "", encoder.network.stored_weights(), encoder.cutter)


def store(encoder: Encoder, folder: Folder) -> None:
    """Write the encoder's checkpoint files."""
    write_file(folder / WEIGHTS, save(encoder.network.stored_weights()))
    write_file(folder / TOKENIZER, encoder.cutter.tokenizer.to_str())
    write_settings(folder, encoder.settings)
