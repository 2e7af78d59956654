"""Shrinking a multilingual vocabulary by script and by its own frequencies. No story has a say in what stays."""

import json

import numpy as np
import regex
from numpy.typing import NDArray
from tokenizers import Tokenizer, normalizers

from safecity.errors import SafeCityError

# Added to a piece's log-frequency in the base model's own text. The first pattern that fits the whole piece counts.
_FAVOURED = {
    regex.compile(r"▁?[\p{scx=Devanagari}\p{scx=Arabic}]+"): 2.5,
    regex.compile(r"▁?[a-zß-ÿœ]+"): 1.8,
    regex.compile(r"."): 2.5,  # lone letters spell whatever else is lost
}


def pruned(tokenizer: Tokenizer, pieces: int) -> tuple[Tokenizer, NDArray[np.intp]]:
    """Make a lower-casing tokenizer with at most so many of the pieces, and the former id of each.

    Raises `SafeCityError` unless the tokenizer is a Unigram model, the only kind that records frequencies.
    """
    layout = json.loads(tokenizer.to_str())
    if layout["model"]["type"] != "Unigram":
        raise SafeCityError("This base model's vocabulary gives no frequencies, so it cannot be pruned.")
    vocabulary = layout["model"]["vocab"]
    # The markers come first and keep their ids, by which the rest of the layout names them.
    markers = layout["model"]["unk_id"] + 1
    worth = {
        number: frequency + next((bonus for script, bonus in _FAVOURED.items() if script.fullmatch(piece)), 0)
        for number, (piece, frequency) in enumerate(vocabulary)
        if number >= markers and piece == piece.lower()
    }
    kept = [*range(markers), *sorted(sorted(worth, key=worth.__getitem__, reverse=True)[: pieces - markers])]
    layout["model"]["vocab"] = [[vocabulary[number][0], round(vocabulary[number][1], 3)] for number in kept]
    layout["added_tokens"] = [token for token in layout["added_tokens"] if token["id"] < markers]
    smaller = Tokenizer.from_str(json.dumps(layout))
    earlier = [smaller.normalizer] if smaller.normalizer else []
    smaller.normalizer = normalizers.Sequence([*earlier, normalizers.Lowercase()])
    return smaller, np.array(kept)
