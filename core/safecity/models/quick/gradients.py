"""A quick model's answers as a function of a story's embeddings, for saliency and integrated gradients."""

import numpy as np
import torch
from torch import Tensor

from safecity.models.base import Arrays, Embedded, Floats
from safecity.models.quick.features import Features, hashed_ngrams
from safecity.words import find_words


def embedded(
    story: Embedded,
    text: str,
    log_odds: Floats,
    features: Features,
    arrays: Arrays,
    own_columns: list[int],
    columns: list[int],
) -> Embedded:
    """Give a story whose n-grams fade in and out with the embeddings of the word that holds them.

    `story` is the encoder's, `log_odds` are the quick model's answers for it, and the rest are that model's fields.
    """
    if not (activations := story.activations):
        raise TypeError("A quick model's encoder must give gradients for its activations.")
    tensor, whole = story.embeddings.new_tensor, story.embeddings
    by_piece = tensor(_ngram_parts(features, arrays["weights"], text, story))
    by_vector = tensor(arrays["weights"][len(features.ngrams) :])

    def unshifted(embeddings: Tensor) -> Tensor:
        own = story.logits(embeddings)
        presence = (embeddings * whole).sum(2) / whole.square().sum(1).clamp(min=1e-12)
        vectors = torch.nn.functional.normalize(
            (activations(embeddings) - tensor(features.centre)) @ tensor(features.whitening)
        )
        tried = presence @ by_piece + vectors @ by_vector + tensor(arrays["trust"]) * own[:, own_columns]
        return torch.cat([own, tried], 1)[:, columns]

    with torch.no_grad():
        shift = tensor(log_odds) - unshifted(whole[None])
    return Embedded(story.offsets, whole, lambda embeddings: unshifted(embeddings) + shift, activations)


def _ngram_parts(features: Features, weights: Floats, text: str, story: Embedded) -> Floats:
    """Pieces x tried categories: what each word's n-grams add to the log-odds, given to the word's first piece."""
    words = find_words(text)
    parts = np.zeros((len(story.offsets), weights.shape[1]))
    if words and story.offsets:
        holds = hashed_ngrams([word.key for word in words])[:, features.ngrams]
        shares = features.of_ngrams(hashed_ngrams([text])).toarray()[0] / np.maximum(holds.sum(axis=0), 1)
        pieces = np.searchsorted([end for _, end in story.offsets], [word.start for word in words], "right")
        np.add.at(parts, pieces.clip(max=len(parts) - 1), (holds * shares) @ weights[: len(shares)])
    return parts
