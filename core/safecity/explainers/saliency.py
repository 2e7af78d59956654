"""First-derivative saliency (Simonyan et al., 2014; Li et al., 2016), as in section 6.3 of the SafeCity paper."""

import numpy as np
import torch

from safecity.explainers.base import Attribution, sum_by_word
from safecity.models.base import Floats, NeuralModel
from safecity.progress import Progress, silent
from safecity.words import find_words

_PIECES_AT_ONCE = 512


def attribute(model: NeuralModel, text: str, progress: Progress = silent) -> Attribution:
    """Weigh each word by the length of the gradient of a label's score with respect to all of its pieces."""
    story = model.embed(text)
    words = find_words(text)
    embeddings = story.embeddings.detach().requires_grad_()
    logits = story.logits(embeddings[None])[0]
    squares: list[Floats] = []
    # The story is read once, and a short one's labels share a backward pass.
    at_once = max(_PIECES_AT_ONCE // max(len(story.offsets), 1), 1)
    for labels in torch.eye(len(logits)).to(logits).split(at_once):
        (gradients,) = torch.autograd.grad(logits, embeddings, labels, retain_graph=True, is_grads_batched=True)
        squares.extend(gradients.square().sum(dim=2).cpu().numpy())
        progress(len(squares) / len(model.labels))
    weights = np.sqrt(sum_by_word(words, story.offsets, np.array(squares)))
    return Attribution(text, words, dict(zip(model.labels, weights, strict=True)))
