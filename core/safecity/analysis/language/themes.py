"""Themes: k-means on the model's activations (paper 6.4)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.analysis.language.space import Centres, directions, distinct_stories, flatten
from safecity.analysis.language.vocabulary import Vocabulary, stem
from safecity.analysis.view import View, answers_for, has
from safecity.errors import SafeCityError
from safecity.models.base import Floats
from safecity.models.scoring import OK, Scores
from safecity.phrases import opening, unused_name
from safecity.reports import columns as col
from safecity.words import word_keys

if TYPE_CHECKING:
    from sklearn.cluster import KMeans

MAX_FITTED, MAX_PLOTTED, DIMENSIONS = 20_000, 800, 50
STORIES_PER_THEME = 3
NEAR_REPEAT = 0.95


@dataclass(frozen=True, eq=False)
class Theme:
    """A group of similar stories."""

    key: str
    """What the user's own name for it is kept under; it lasts while the leading keywords do."""
    keywords: list[str]
    rows: pd.Index
    typical: pd.Index
    """The reports nearest its centre, without repeats."""

    def names(self, category: str) -> Iterator[str]:
        """Offer names of its leading keywords, the shortest first, after any `category` that they do not repeat."""
        stems = set(map(stem, word_keys(category)))
        keywords = [word for word in self.keywords if stem(word) not in stems]
        for length in (2, 3, 4) if category else (3, 4):
            yield opening(": ".join(filter(None, (category, ", ".join(keywords[:length]))))) or "No shared words"


@dataclass(frozen=True, eq=False)
class StorySpace:
    """Scored reports as short vectors."""

    rows: pd.Index
    vectors: Floats
    distinct: pd.Index
    """A fixed sample of `rows` with different stories: a text pasted many times should not pull a theme to itself."""

    def of(self, rows: pd.Index) -> Floats:
        """Give some reports' vectors."""
        return self.vectors[self.rows.get_indexer(rows)]


def name_themes(themes: Iterable[Theme], view: View, own: dict[str, str]) -> dict[str, str]:
    """Name each theme, and no two alike. `own` are the user's names, by key.

    Each name maps to the category that most sets the theme apart, of those that a third of it has; or to "".
    """
    present = answers_for(view.counted, view.categories.leading).astype(float).fillna(0)
    usual = present.mean()
    named: dict[str, str] = {}
    for theme in themes:
        shares = present[present.index.isin(theme.rows)].mean()
        rise = (shares - usual)[(shares >= 1 / 3) & (shares >= usual)]
        category = str(rise.idxmax()) if len(rise) else ""
        offered = list(theme.names(category and view.categories.in_words(category)))
        name = own.get(theme.key) or next((each for each in offered if each not in named), offered[0])
        named[unused_name(name, named)] = category
    return named


def stories_to_sort(view: View, category: str | None = None) -> pd.DataFrame:
    """Select the counted stories that the model read: all of them, or those of one category."""
    rows = view.counted[view.counted[col.STATUS] == OK]
    return (rows[has(rows, category)] if category else rows)[[col.TEXT, col.STATUS]]


def story_space(stories: pd.DataFrame, scores: Scores) -> StorySpace:
    """Turn the result of `stories_to_sort` into vectors. Raises `SafeCityError` where themes cannot be found."""
    if scores.activations is None:
        raise SafeCityError("Themes need a neural model; choose one on the Models page.")
    distinct = distinct_stories(stories, MAX_FITTED)
    if len(distinct) < 2 * STORIES_PER_THEME:
        raise SafeCityError(f"Themes need at least {2 * STORIES_PER_THEME} different stories that the model can read.")
    return reduced_space(scores.activations, scores.languages_read, col.positions(stories), distinct)


def reduced_space(activations: Floats, languages: NDArray[np.str_], rows: pd.Index, distinct: pd.Index) -> StorySpace:
    """Shorten activations to their main directions, as found among the `distinct` stories."""
    from sklearn.decomposition import PCA

    centres = Centres(activations[distinct], languages[distinct])
    fitted = centres.directions(activations[distinct], languages[distinct])
    reduce = PCA(min(DIMENSIONS, *fitted.shape), svd_solver="covariance_eigh").fit(fitted)
    blocks = np.array_split(rows.to_numpy(), len(rows) // MAX_FITTED + 1)
    vectors = [reduce.transform(centres.directions(activations[block], languages[block])) for block in blocks]
    return StorySpace(rows, directions(np.concatenate(vectors), np.zeros(1, np.float32)), distinct)


def usual_theme_count(space: StorySpace) -> int:
    """Choose how many themes suit this many stories."""
    return int(np.clip(round(np.sqrt(len(space.distinct) / 3)), 2, 14))


def most_themes(space: StorySpace) -> int:
    """Give the most themes that these stories can fill."""
    return min(40, len(space.distinct) // STORIES_PER_THEME)


def cluster(space: StorySpace, count: int) -> "KMeans":
    """Fit k-means to the distinct stories."""
    from sklearn.cluster import KMeans

    return KMeans(min(count, most_themes(space)), n_init=8, random_state=0).fit(space.of(space.distinct))


def find_themes(space: StorySpace, vocabulary: Vocabulary, count: int) -> list[Theme]:
    """Sort stories into themes, largest first. The order of the file's rows makes no difference."""
    means = cluster(space, count)
    labels = means.predict(space.vectors)
    themes = []
    for label in np.unique(labels):
        rows = space.rows[labels == label]
        distinct = space.distinct[space.distinct.isin(rows)]
        keywords = vocabulary.keywords(distinct, space.distinct, 8)
        typical = _typical(distinct, space.of(distinct), means.cluster_centers_[label])
        themes.append(Theme("|".join(sorted(keywords[:3])), keywords, rows, typical))
    return sorted(themes, key=lambda theme: (-len(theme.rows), theme.key))


def _typical(rows: pd.Index, vectors: Floats, centre: Floats, limit: int = 5) -> pd.Index:
    chosen: list[int] = []
    for position in np.argsort(-vectors @ centre, kind="stable"):
        if len(chosen) == limit:
            break
        if not (vectors[chosen] @ vectors[position] > NEAR_REPEAT).any():
            chosen.append(position)
    return rows[chosen]


def story_layout(space: StorySpace) -> pd.DataFrame:
    """Give t-SNE coordinates for a sample of the stories."""
    rows = space.distinct[:MAX_PLOTTED]
    return pd.DataFrame(flatten(space.of(rows), gathering=12), index=rows, columns=["x", "y"])
