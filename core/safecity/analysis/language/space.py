"""Shared geometry for word vectors and story activations."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from threadpoolctl import threadpool_limits

from safecity.models.base import Floats
from safecity.models.scoring import OK, story_hashes
from safecity.reports import columns as col
from safecity.reports.table import text_keys

_PRIOR = 10
"""A centre is drawn towards the wider one as if by so many vectors, since the mean of a handful is one of them."""


class Centres:
    """The middle of each language's vectors. Measured from their own, vectors differ by meaning and not by language."""

    def __init__(self, vectors: Floats, languages: ArrayLike) -> None:
        codes, names = pd.factorize(np.asarray(languages, object))
        self._names = pd.Index(names)
        sums = [vectors[codes == code].sum(axis=0, dtype=np.float32) for code in range(len(names))]
        whole = np.sum(sums, axis=0) / (len(vectors) + _PRIOR)
        own = (np.array(sums) + _PRIOR * whole) / (np.bincount(codes)[:, None] + _PRIOR)
        self._centres = np.vstack([own, whole]).astype(np.float32)

    def directions(self, vectors: Floats, languages: ArrayLike) -> Floats:
        """Give unit vectors about their languages' centres; about the common one for a language that has none."""
        return directions(vectors, self._centres[self._names.get_indexer(pd.Index(np.asarray(languages, object)))])


def centred(vectors: Floats, languages: ArrayLike) -> Floats:
    """Give unit vectors about the middle of those in the same language."""
    return Centres(vectors, languages).directions(vectors, languages)


def directions(vectors: Floats, centre: Floats) -> Floats:
    """Give unit vectors about a centre. An encoder's vectors share one large direction that says nothing."""
    offsets = vectors.astype(np.float32) - centre
    lengths = np.linalg.norm(offsets, axis=1, keepdims=True)
    return offsets / np.where(lengths > 0, lengths, 1)


def flatten(vectors: Floats, gathering: float = 4) -> Floats:
    """Give two t-SNE coordinates for each of at least four vectors, the same on every run.

    More `gathering`, t-SNE's early exaggeration, draws groups tighter and leaves less room for labels within them.
    """
    from sklearn.manifold import TSNE  # Home imports this module, and scikit-learn takes a second

    # A coarser angle and fewer steps take a third of the usual time, and keep the same neighbours near.
    perplexity = min(20, (len(vectors) - 1) / 3)
    layout = TSNE(perplexity=perplexity, early_exaggeration=gathering, max_iter=350, angle=0.8, random_state=0)
    # Its threads wait for each other at every step, which on a busy computer takes up to thirty times as long.
    with threadpool_limits(1, "openmp"):
        return layout.fit_transform(vectors)


def distinct_stories(rows: pd.DataFrame, limit: int | None = None) -> pd.Index:
    """Pick scored reports with different stories, in an order (and so a sample) that ignores the file's own."""
    texts = rows.loc[rows[col.STATUS] == OK, col.TEXT]
    texts = texts.iloc[np.argsort(story_hashes(texts), kind="stable")]
    return texts.index[~text_keys(texts).duplicated()][:limit]
