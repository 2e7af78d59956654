"""Integrated gradients (Sundararajan, Taly and Yan, 2017), along the straight path from all-zero word embeddings."""

import numpy as np
import torch

from safecity.explainers.base import Attribution, sum_by_word
from safecity.models.base import Embedded, Floats, NeuralModel
from safecity.progress import Progress, silent
from safecity.words import find_words

STEPS = (16, 48, 144)
"""Points on the path. The next number is tried for a label whose error is still over `TOLERANCE`."""
TOLERANCE = 0.05
_PIECES_AT_ONCE = 768


def attribute(model: NeuralModel, text: str, progress: Progress = silent) -> Attribution:
    """Weigh each word by its part in a label's log-odds.

    The parts of all pieces should add up to the change in log-odds along the path. The error is what is missing, as
    a share of that change, or of 1 if the change is smaller.
    """
    story = model.embed(text)
    words = find_words(text)
    with torch.no_grad():
        start, end = story.logits(torch.stack([torch.zeros_like(story.embeddings), story.embeddings])).cpu().numpy()
    change = end - start
    parts = np.zeros((len(change), len(story.offsets)))
    error = np.full(len(change), np.inf)
    for steps in STEPS:
        if unsettled := np.flatnonzero(error > TOLERANCE).tolist():
            parts[unsettled] = _integrate(story, unsettled, steps, progress)
            error = np.abs(parts.sum(axis=1) - change) / np.maximum(np.abs(change), 1)
    weights = dict(zip(model.labels, sum_by_word(words, story.offsets, parts), strict=True))
    return Attribution(text, words, weights, dict(zip(model.labels, error.tolist(), strict=True)))


def _integrate(story: Embedded, labels: list[int], steps: int, progress: Progress) -> Floats:
    """Give each piece's part in each label, as labels x pieces, by Gauss-Legendre quadrature."""
    embeddings = story.embeddings.detach()
    nodes, widths = (embeddings.new_tensor(values) for values in np.polynomial.legendre.leggauss(steps))
    parts = embeddings.new_zeros(len(labels), len(embeddings))
    for batch in torch.arange(steps).split(max(_PIECES_AT_ONCE // (len(embeddings) + 1), 1)):
        points = ((nodes[batch, None, None] + 1) / 2 * embeddings).requires_grad_()
        areas = widths[batch] / 2 @ story.logits(points)
        for row, label in enumerate(labels):
            (gradient,) = torch.autograd.grad(areas[label], points, retain_graph=True)
            parts[row] += (gradient.sum(dim=0) * embeddings).sum(dim=1)
        progress((int(batch[-1]) + 1) / steps)
    return parts.cpu().numpy()
