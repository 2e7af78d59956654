"""A story as a function of the encoder's input embeddings, which gradients can be taken through."""

import torch
from torch import Tensor

from safecity.models.base import Embedded
from safecity.models.encoder.network import Network, padded
from safecity.models.encoder.outputs import Outputs
from safecity.models.encoder.windows import Cutter


def embedded(network: Network, cutter: Cutter, text: str) -> Embedded:
    """Give a story's embeddings, and the way from them through its windows to its logits and activations."""
    windows, (offsets,) = cutter.cut([text])
    # Row numbers into the story's pieces followed by the two markers. A story's windows are equally long.
    opening, closing = len(offsets), len(offsets) + 1
    rows = torch.tensor([[opening, *range(len(offsets))[window.pieces], closing] for window in windows])
    table = torch.empty(len(offsets) + 2, network.forms.in_features)
    table[rows] = network.look_up(padded(windows)[0]).detach()

    def through_windows(embeddings: Tensor, chosen: Tensor) -> Outputs[Tensor]:
        marked = torch.cat([embeddings, table[opening:].expand(len(embeddings), -1, -1)], 1)
        outputs: Outputs[Tensor] = network(marked[:, chosen].flatten(0, 1))
        return outputs

    def window_logits(embeddings: Tensor, chosen: Tensor) -> Tensor:
        return through_windows(embeddings, chosen).forms.unflatten(0, (len(embeddings), len(chosen)))

    def activations(embeddings: Tensor) -> Tensor:
        states = through_windows(embeddings, rows).layers[-1]
        return states.unflatten(0, (len(embeddings), len(rows))).mean((1, 2))

    def logits(embeddings: Tensor) -> Tensor:
        chosen = rows
        if len(rows) > network.forms.out_features:
            # Only a form's strongest window has a gradient; keeping the others' graphs would take gigabytes.
            with torch.no_grad():
                every = torch.cat([window_logits(embeddings, part) for part in rows.split(8)], 1)
            chosen = rows[every.argmax(1).unique()]
        return window_logits(embeddings, chosen).amax(1)

    return Embedded(offsets, table[:opening].clone(), logits, activations)
