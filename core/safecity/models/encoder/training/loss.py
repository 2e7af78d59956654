"""The encoder's training loss, summed over its labels, circumstances and spans."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from torch.utils.checkpoint import checkpoint

from safecity.models.devices import fast_arithmetic
from safecity.models.encoder.model import WIDTHS, Encoder
from safecity.models.encoder.network import Network
from safecity.models.encoder.training.examples import Example
from safecity.models.encoder.training.recipe import Recipe
from safecity.models.evaluation.scorecard import pieces_in_spans
from safecity.models.training.epochs import yes_no_loss
from safecity.models.transformer.outputs import CLASS_COUNTS

_PIECES_AT_ONCE = 4096


def class_weights(examples: list[Example], power: float) -> Tensor:
    """Weigh each class of a circumstance by its rarity, so that the weights average 1 over the examples."""
    counts = torch.tensor(np.nansum([example.circumstances for example in examples], 0) + 1).float()
    return torch.cat([part**-power * part.sum() / (part ** (1 - power)).sum() for part in counts.split(CLASS_COUNTS)])


def batch_loss(encoder: Encoder, batch: list[Example], weights: Tensor, recipe: Recipe) -> Tensor:
    """Give a batch's loss. A long story's windows are first combined as in prediction, as tags are of the whole."""
    device = encoder.network.forms.weight.device
    # Wider windows than in prediction: they take less work, and give the span head more context.
    windows = encoder.cutter.cut([example.text for example in batch], WIDTHS._replace(window=WIDTHS.whole, overlap=32))
    ids = pad_sequence([torch.tensor(window.ids) for window in windows], batch_first=True, padding_value=-1).to(device)
    with fast_arithmetic(device):
        label_logits, class_logits, span_logits = _logits(encoder.network, ids.clamp(min=0), ids >= 0)
    stories = torch.tensor([window.story for window in windows], device=device)

    marked = np.full(span_logits.shape, np.nan)
    for row, window in enumerate(windows):
        if (spans := batch[window.story].spans) is not None:
            marked[row, window.own] = pieces_in_spans(window.offsets[window.pieces], spans)
    labels, classes, pieces = (
        torch.tensor(np.array(targets), dtype=torch.float32, device=device)
        for targets in ([example.labels for example in batch], [example.circumstances for example in batch], marked)
    )
    log_probabilities = story_circumstances(class_logits, stories)
    total = (
        yes_no_loss(_per_story(label_logits, stories, "amax"), labels)
        - recipe.circumstance_weight * (classes.nan_to_num() * weights.to(device) * log_probabilities).sum()
        + recipe.span_weight * yes_no_loss(span_logits, pieces)
    )
    return total / recipe.batch_size


def story_circumstances(logits: Tensor, stories: Tensor) -> Tensor:
    """Give the logarithm of `Owners.circumstances`, side by side, in a form that gradients pass through."""
    results = []
    for part in logits.split(CLASS_COUNTS, dim=1):
        windows = part.log_softmax(1)
        unspecified = _per_story(windows[:, :1], stories, "amin")
        named = _per_story(windows[:, 1:], stories, "amax")
        results.append(torch.cat([unspecified, named], 1).log_softmax(1))
    return torch.cat(results, 1)


def _per_story(values: Tensor, stories: Tensor, how: str) -> Tensor:
    result = values.new_zeros(int(stories.max()) + 1, values.shape[1])
    return result.scatter_reduce(0, stories[:, None].expand_as(values), values, how, include_self=False)


def _logits(network: Network, ids: Tensor, mask: Tensor) -> list[Tensor]:
    """A batch of long stories goes in parts that are computed again when going backward, to bound the memory."""

    def heads(ids: Tensor, mask: Tensor) -> list[Tensor]:
        return [logits.float() for logits in network(network.get_input_embeddings()(ids), mask)[:3]]

    if ids.numel() <= _PIECES_AT_ONCE:
        return heads(ids, mask)
    rows = _PIECES_AT_ONCE // ids.shape[1]
    parts = [
        checkpoint(heads, *part, use_reentrant=False) for part in zip(ids.split(rows), mask.split(rows), strict=True)
    ]
    return [torch.cat(logits) for logits in zip(*parts, strict=True)]
