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
    story, words = model.embed(text), find_words(text)
    # Short stories go in several copies, so that one backward pass serves a label with each.
    copies = int(np.clip(_PIECES_AT_ONCE // max(len(story.offsets), 1), 1, len(model.labels)))
    embeddings = story.embeddings.detach().repeat(copies, 1, 1).requires_grad_()
    logits = story.logits(embeddings)
    squares: list[Floats] = []
    for first in range(0, len(model.labels), copies):
        own = logits[:, first : first + copies].diagonal()
        (gradient,) = torch.autograd.grad(own.sum(), embeddings, retain_graph=True)
        squares.extend(gradient[: len(own)].square().sum(dim=2).cpu().numpy())
        progress(len(squares) / len(model.labels))
    weights = np.sqrt(sum_by_word(words, story.offsets, np.array(squares)))
    return Attribution(text, words, dict(zip(model.labels, weights, strict=True)))
