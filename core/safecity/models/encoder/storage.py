"""How an encoder's weights are kept in its file: word vectors in 8 bits, the rest of BERT in 16, the heads in 32."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from safecity.models.base import Arrays, Floats

TOKENIZER = "tokenizer.json"
_TABLE = "bert.embeddings.word_embeddings.weight"
_STEPS = "bert.embeddings.word_embeddings.steps"


def packed(state: Arrays) -> Arrays:
    """Give a network's weights as they are stored. Packing what was unpacked changes nothing more."""
    weights = {
        name: values.astype(np.float16 if name.startswith("bert.") else np.float32) for name, values in state.items()
    }
    table = state[_TABLE]
    # A step for each word piece, in 16 bits so that multiplying by it is exact.
    steps = np.maximum(np.abs(table).max(axis=1, keepdims=True) / 127, 1e-4).astype(np.float16)
    return weights | {_TABLE: np.round(table / steps).astype(np.int8), _STEPS: steps}


def unpacked(weights: Arrays) -> Arrays:
    """Give stored weights as a network's state."""
    table, steps = word_table(weights)
    return {name: values for name, values in weights.items() if name != _STEPS} | {_TABLE: table * steps}


def word_table(weights: Arrays) -> tuple[NDArray[Any], Floats]:
    """Give the stored word vectors, and what to multiply each by. Version 0.1 stored them in 16 bits, without steps."""
    table = weights[_TABLE]
    return table, weights.get(_STEPS, np.ones((len(table), 1))).astype(np.float32)
