"""The stories of a dataset as vectors, clusters and points, for any model or file of predictions."""

import numpy as np
import pandas as pd
from sklearn.cluster import MiniBatchKMeans
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from safecity.analysis.language.space import centred, flatten
from safecity.analysis.vocabulary import StoryVocabulary
from safecity.models.base import Floats
from safecity.models.scoring import Scores

DIMENSIONS = 50
CLUSTER_COUNTS = (8, 20)
NEIGHBOURHOODS = 300
NEIGHBOURHOOD_SHARE = 0.05
LAID_OUT = 2500
"""The most stories that t-SNE places. Any others stand among their nearest."""
_STORIES_PER_CLUSTER = 20
_FEWEST_LAID_OUT = 4


def story_vectors(scores: Scores | None, vocabulary: StoryVocabulary) -> Floats:
    """Give a short unit vector for each report: from a neural model's activations, else from its words' TF-IDF."""
    if scores and scores.activations is not None:
        rows = np.zeros(scores.activations.shape, np.float32)
        read = ~np.isnan(scores.activations).any(axis=1)
        if read.any():
            rows[read] = centred(scores.activations[read], scores.languages_read[read])
    elif (shared := vocabulary.meaningful & (vocabulary.uses.sum(axis=0) > 1)).any():
        rows = TfidfTransformer().fit_transform(vocabulary.uses[:, np.flatnonzero(shared)])
    else:
        rows = np.zeros((vocabulary.uses.shape[0], 1), np.float32)
    axes, lengths, _ = randomized_svd(rows, min((DIMENSIONS, *rows.shape)), random_state=0)
    return normalize(axes * lengths).astype(np.float32)


def clusters(vectors: Floats, vocabulary: StoryVocabulary, *, stories: pd.DataFrame) -> dict[str, pd.Index]:
    """Group some reports by likeness, each group named by the words that set it apart.

    Broad clusters part them. Neighbourhoods overlap, so that a weak spot on the border of two clusters is found too.
    """
    rows = stories.index
    own, groups = vectors[rows], []
    distinct = len(np.unique(own, axis=0))
    most = min(len(rows) // _STORIES_PER_CLUSTER, distinct)
    for number in (each for each in CLUSTER_COUNTS if each <= most):
        means = MiniBatchKMeans(number, n_init=3, random_state=0).fit_predict(own)
        groups += [rows[means == each] for each in np.unique(means)]
    if groups:
        small = MiniBatchKMeans(min(NEIGHBOURHOODS, 3 * most, distinct), init="random", n_init=1, random_state=0)
        size = round(NEIGHBOURHOOD_SHARE * len(rows))
        for centre in small.fit(own).cluster_centers_:
            groups.append(rows[np.sort(np.argsort(-(own @ centre), kind="stable")[:size])])
    return {
        f"Cluster {number}: {', '.join(vocabulary.keywords(members, rows, 3))}": members
        for number, members in enumerate(groups, 1)
    }


def layout(vectors: Floats, *, stories: pd.DataFrame) -> pd.DataFrame:
    """Give `x` and `y` for every one of some reports, so that like stories lie together."""
    chance = np.random.default_rng(0)
    rows = stories.index
    own = vectors[stories.index]
    distinct = chance.permutation(np.unique(own, axis=0))[:LAID_OUT]
    if len(distinct) < _FEWEST_LAID_OUT or distinct.shape[1] < 2:
        return pd.DataFrame(chance.random((len(rows), 2)), rows, ["x", "y"])
    points = flatten(distinct, gathering=12)
    nearest = NearestNeighbors(n_neighbors=1).fit(distinct).kneighbors(own, return_distance=False)[:, 0]
    # A little apart, or one point would hide the others at its place.
    spread = 0.006 * np.ptp(points, axis=0) * (np.bincount(nearest)[nearest] > 1)[:, None]
    return pd.DataFrame(points[nearest] + spread * chance.normal(size=(len(rows), 2)), rows, ["x", "y"])
