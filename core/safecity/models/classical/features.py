"""Stories as sparse rows of TF-IDF weights."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer

from safecity.errors import SafeCityError
from safecity.words import word_keys

_WORDS = {"tokenizer": word_keys, "token_pattern": None}
PARTS: dict[str, dict[str, Any]] = {
    "words": _WORDS | {"max_features": 10_000},
    "common words": _WORDS | {"max_features": 300},
    "words and pairs": _WORDS | {"ngram_range": (1, 2), "max_features": 50_000},
    "characters": {"analyzer": "char_wb", "ngram_range": (2, 5), "max_features": 50_000},
}
Terms = dict[str, dict[str, float]]
"""Part -> term -> inverse document frequency, in column order."""


def learn_terms(texts: Sequence[str], parts: Sequence[str]) -> Terms:
    """Find the terms of some texts, with their weights.

    A term that stands in a single story is left out: it teaches nothing, and may be a name.
    """
    try:
        fitted = {part: TfidfVectorizer(min_df=2, **PARTS[part]).fit(texts) for part in parts}
    except ValueError as error:
        raise SafeCityError("These stories share no words to learn from.") from error
    return {
        part: dict(zip(vectorizer.get_feature_names_out(), vectorizer.idf_.tolist(), strict=True))
        for part, vectorizer in fitted.items()
    }


class TfidfFeatures:
    """Turns texts into TF-IDF rows."""

    def __init__(self, terms: Terms) -> None:
        self._vectorizers = []
        for part, weights in terms.items():
            vectorizer = TfidfVectorizer(vocabulary=list(weights), sublinear_tf=True, **PARTS[part])
            vectorizer.idf_ = np.array(list(weights.values()))
            self._vectorizers.append(vectorizer)

    def __call__(self, texts: Sequence[str]) -> sparse.csr_matrix:
        parts = [vectorizer.transform(texts) for vectorizer in self._vectorizers]
        return sparse.hstack(parts, format="csr") if parts else sparse.csr_matrix((len(texts), 0))
