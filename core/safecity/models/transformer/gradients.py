"""Running a transformer in torch: for its answers, or as a function of embeddings that gradients pass through."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from safecity.models.base import Embedded, Settings
from safecity.models.transformer.outputs import Outputs
from safecity.models.transformer.windows import Window

Forward = Callable[[Tensor, Tensor], Outputs]
"""Reads a batch of windows, from their pieces' ids and embeddings."""


@torch.no_grad()
def run_in_torch(network: Any, forward: Forward, ids: Any) -> Outputs:
    """Read one batch of windows into arrays."""
    *heads, layers = forward(*_looked_up(network, ids))
    labels, circumstances, spans = (None if values is None else values.cpu().numpy() for values in heads)
    return Outputs(labels, circumstances, spans, [states.cpu().numpy() for states in layers])


def embedded(network: Any, forward: Forward, windows: list[Window], settings: Settings) -> Embedded:
    """Give a story's embeddings, and the way from them through its windows to its log-odds and activations."""
    ids, marked = _looked_up(network, [each.ids for each in windows])
    offsets, own = windows[0].offsets, windows[0].own
    # A story's windows are equally long.
    rows = ids.new_tensor([range(len(offsets))[window.pieces] for window in windows])
    every = torch.arange(len(windows))
    whole = marked.new_empty(len(offsets), marked.shape[2])
    whole[rows] = marked[:, own]

    def through_windows(embeddings: Tensor, chosen: Tensor) -> tuple[Tensor, Tensor]:
        around = marked[chosen].expand(len(embeddings), -1, -1, -1)
        given = torch.cat([around[:, :, : own.start], embeddings[:, rows[chosen]], around[:, :, own.stop :]], 2)
        outputs = forward(ids[chosen].repeat(len(embeddings), 1), given.flatten(0, 1))
        return outputs.labels.unflatten(0, given.shape[:2]), outputs.layers[-1].unflatten(0, given.shape[:2])

    def log_odds(embeddings: Tensor) -> Tensor:
        if settings.single_label:
            logits = through_windows(embeddings, every)[0].mean(1)
            # A label against all the others together, which makes its sigmoid the softmax.
            is_own = torch.eye(len(settings.labels), dtype=torch.bool, device=logits.device)
            return logits - logits[:, None].masked_fill(is_own, -torch.inf).logsumexp(-1)
        chosen = every
        if len(windows) > len(settings.labels):
            # Only a label's strongest window has a gradient; keeping the others' graphs would take gigabytes.
            with torch.no_grad():
                by_window = torch.cat([through_windows(embeddings, part)[0] for part in every.split(8)], 1)
            chosen = by_window.argmax(1).unique().cpu()
        return through_windows(embeddings, chosen)[0].amax(1)

    return Embedded(offsets, whole, log_odds, lambda embeddings: through_windows(embeddings, every)[1].mean((1, 2)))


def _looked_up(network: Any, pieces: Any) -> tuple[Tensor, Tensor]:
    table = network.get_input_embeddings()
    ids = torch.tensor(pieces, device=table.weight.device)
    return ids, table(ids).detach()
