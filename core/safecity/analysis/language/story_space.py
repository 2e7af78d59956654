"""Stories as the short vectors among which themes are found."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.analysis.language.space import Centres, directions, distinct_stories, flatten
from safecity.analysis.situations import offered
from safecity.analysis.view import View, has
from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.models.base import Floats
from safecity.models.registry import NEEDS_NEURAL
from safecity.models.scoring import OK, Scores
from safecity.reports import columns as col

MAX_FITTED = 20_000
MAX_PLOTTED = 800
DIMENSIONS = 50
STORIES_PER_THEME = 3
_SURE = 0.6
"""From this probability, the model's own label stands for the situation that says the same."""
_ORIGIN = np.zeros(1, np.float32)


class SpaceRecipe(NamedTuple):
    """How the vectors are made. `safecity layers --recipes` compares the choices on dev."""

    labels_out: float = 0.5
    """How much is taken out of the directions that only repeat the model's labels, from 0 to 1."""
    situations_in: float = 1.0
    """The weight of a story's situations, where its activations weigh 1."""


@dataclass(frozen=True, eq=False)
class StorySpace:
    """Scored reports as short vectors."""

    rows: pd.Index
    vectors: Floats
    distinct: pd.Index
    """A fixed sample of `rows` with different stories: a text pasted many times should not pull a theme to itself."""
    told: pd.DataFrame
    """For each of `rows`, whether its story tells of each situation."""

    def of(self, rows: pd.Index) -> Floats:
        """Give some reports' vectors."""
        return self.vectors[self.rows.get_indexer(rows)]


def stories_to_sort(view: View, *, category: str | None = None) -> pd.DataFrame:
    """Select the counted stories that the model read: all of them, or those of one category."""
    rows = view.counted[view.counted[col.STATUS] == OK]
    return (rows[has(rows, category)] if category else rows)[[col.TEXT, col.STATUS]]


def story_space(
    stories: pd.DataFrame, scores: Scores, found: pd.DataFrame, recipe: SpaceRecipe | None = None
) -> StorySpace:
    """Turn the result of `stories_to_sort` into vectors. `found` is `find_situations` of the whole dataset.

    Raises `SafeCityError` where themes cannot be found.
    """
    if scores.activations is None:
        raise SafeCityError(NEEDS_NEURAL)
    distinct = distinct_stories(stories, MAX_FITTED)
    rows = col.positions(stories)
    recipe = recipe or SpaceRecipe()
    if len(distinct) < 2 * STORIES_PER_THEME:
        raise SafeCityError(
            msg(
                "Themes need at least {number} different stories that the model can read.", number=2 * STORIES_PER_THEME
            )
        )
    chances = scores.arrays["probabilities"]
    meanings = reduced(scores.activations, scores.languages_read, chances, rows, distinct, recipe.labels_out)
    told = _told(found.iloc[rows], pd.DataFrame(chances[rows], rows, scores.settings.labels))
    news = told[[key for key in told if offered()[str(key)].is_news]].to_numpy(np.float32)
    vectors = np.hstack([meanings, recipe.situations_in * directions(news, _ORIGIN)])
    return StorySpace(rows, directions(vectors, _ORIGIN), distinct, told)


def _told(found: pd.DataFrame, chances: pd.DataFrame) -> pd.DataFrame:
    """Tell which situations each story has, by the word lists or by the model's label that says the same."""
    told = pd.DataFrame(found.to_numpy(bool, na_value=False), chances.index, found.columns)
    forms = {key: each.form for key, each in offered().items() if each.form in chances}
    return told.assign(**{key: told[key] | (chances[form] >= _SURE) for key, form in forms.items()})


def reduced(
    activations: Floats, languages: NDArray[np.str_], chances: Floats, rows: pd.Index, distinct: pd.Index, out: float
) -> Floats:
    """Shorten activations to their main directions among the `distinct` stories, less their language and labels."""
    from sklearn.decomposition import PCA
    from sklearn.linear_model import Ridge

    centres = Centres(activations[distinct], languages[distinct])
    labels = Ridge().fit(chances[distinct], centres.directions(activations[distinct], languages[distinct]))

    def rest(block: pd.Index | NDArray[np.int_]) -> Floats:
        whole = centres.directions(activations[block], languages[block])
        return directions(whole, out * labels.predict(chances[block]).astype(np.float32))

    fitted = rest(distinct)
    reduce = PCA(min(DIMENSIONS, *fitted.shape), svd_solver="covariance_eigh").fit(fitted)
    blocks = np.array_split(rows.to_numpy(), len(rows) // MAX_FITTED + 1)
    return directions(np.concatenate([reduce.transform(rest(block)) for block in blocks]), _ORIGIN)


def story_layout(space: StorySpace) -> pd.DataFrame:
    """Give t-SNE coordinates for a sample of the stories."""
    rows = space.distinct[:MAX_PLOTTED]
    return pd.DataFrame(flatten(space.of(rows), gathering=12), index=rows, columns=["x", "y"])
