"""What a quick model sees of a story: short runs of its words' letters, and the encoder's vector."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer
from sklearn.preprocessing import normalize

from safecity.models.base import Floats
from safecity.words import word_keys

_HASHER = HashingVectorizer(analyzer="char_wb", ngram_range=(2, 5), n_features=2**19, alternate_sign=False, norm=None)
_EVENING_OUT = 4
"""The vector's directions are brought towards equal spread; the larger this is, the less so."""


def hashed_ngrams(texts: Sequence[str]) -> csr_array:
    """Mark the character n-grams that each text's words hold. An n-gram is known by its hash alone."""
    # Each distinct word is cut up once. The last story keeps the vocabulary from being empty.
    words = CountVectorizer(analyzer=word_keys)
    uses = words.fit_transform([*texts, "a"])[:-1]
    return csr_array(uses @ _HASHER.transform(words.get_feature_names_out())).sign().astype(np.float32)


@dataclass(frozen=True, eq=False)
class Features:
    """Turns stories into rows of numbers: first the n-grams, then the vector, each of length 1."""

    ngrams: NDArray[np.int32]
    """The hashes that the examples held."""
    rarity: Floats
    centre: Floats
    whitening: Floats
    """The encoder spreads stories most along what it was taught. This gives the rest, which may be hers, a say."""

    @classmethod
    def of(cls, hashed: csr_array, vectors: Floats) -> "Features":
        """Fit to some examples, without regard to their tags."""
        ngrams, stories = np.unique(hashed.indices, return_counts=True)
        rarity = np.log((1 + hashed.shape[0]) / (1 + stories)) + 1
        centre = vectors.mean(axis=0, dtype=float)
        spread, directions = np.linalg.eigh((vectors - centre).T @ (vectors - centre))
        whitening = directions / np.sqrt(spread + _EVENING_OUT * spread.mean() + 1e-9)
        return cls(ngrams.astype(np.int32), *(each.astype(np.float32) for each in (rarity, centre, whitening)))

    def of_ngrams(self, hashed: csr_array) -> csr_array:
        """Give the n-grams' part of each story's row."""
        return csr_array(normalize(hashed[:, self.ngrams] * self.rarity))

    def of_vectors(self, vectors: Floats) -> Floats:
        """Give the vector's part of each story's row."""
        return normalize((vectors - self.centre) @ self.whitening)

    def rows(self, hashed: csr_array, vectors: Floats) -> csr_array:
        """Give both parts side by side."""
        return csr_array(hstack([self.of_ngrams(hashed), csr_array(self.of_vectors(vectors))], format="csr"))
