"""Finding themes by k-means on the model's activations (paper 6.4). A theme keeps only stories that fit its name."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.analysis.language.story_space import STORIES_PER_THEME, StorySpace
from safecity.analysis.language.theme_naming import GOES_WITHOUT_SAYING, ThemeName, bears, choose_names, is_news
from safecity.analysis.language.theme_wording import REST, keywords_in_words, name_in_words
from safecity.analysis.situations import offered
from safecity.analysis.view import View, answers_for
from safecity.analysis.vocabulary import StoryVocabulary
from safecity.messages import Message
from safecity.models.base import Floats
from safecity.phrases import unused_name

if TYPE_CHECKING:
    from sklearn.cluster import KMeans

NEAR_REPEAT = 0.95
SITUATIONS_KEY = "situations:"
_NO_THEME = -1
_WORDS_IN_COMMON = 2 / 3


@dataclass(frozen=True, eq=False)
class Theme:
    """A group of similar stories."""

    situations: ThemeName
    """What its stories tell of; none where no listed situation fits."""
    keywords: list[str]
    rows: pd.Index
    typical: pd.Index
    """The reports nearest its centre, without repeats."""
    is_rest: bool = False
    """True for the stories that fit no theme."""
    title: str = ""
    """From `name_themes`: her name for it or else its own, and no other theme's."""
    category: str = ""
    """From `name_themes`: the category that it names, else any that sets it apart and that a third of it has."""

    @property
    def key(self) -> str:
        """What the user's own name for it is kept under: its situations, or else its leading keywords."""
        if self.situations or self.is_rest:
            return SITUATIONS_KEY + "|".join(self.situations)
        return "|".join(sorted(self.keywords[:3]))

    @property
    def repeats_a_category(self) -> bool:
        """Whether its name says no more than a built-in category does."""
        return bool(self.situations) and not is_news(self.situations)

    @property
    def name(self) -> Message:
        """What it is called until she names it."""
        if self.situations:
            return name_in_words(self.situations)
        return REST if self.is_rest else keywords_in_words(self.keywords)


def name_themes(view: View, themes: Iterable[Theme], *, theme_names: dict[str, str]) -> list[Theme]:
    """Give each theme its `title` and `category`, which no filter changes. `theme_names` are the user's, by key."""
    present = answers_for(view.counted, view.categories.leading).astype(float).fillna(0)
    usual = present.mean()
    named: list[Theme] = []
    for theme in themes:
        shares = present[present.index.isin(theme.rows)].mean()
        rise = (shares - usual)[(shares >= 1 / 3) & (shares >= usual)]
        acts = (form for key in theme.situations if (form := offered()[key].form) in present)
        category = next(acts, str(rise.idxmax()) if len(rise) and not theme.is_rest else "")
        title = unused_name(theme_names.get(theme.key) or theme.name, [each.title for each in named])
        named.append(replace(theme, title=title, category=category))
    return named


def usual_theme_count(space: StorySpace) -> int:
    """Choose how many themes suit this many stories."""
    return int(np.clip(round(np.sqrt(len(space.distinct) / 1.5)), 2, 20))


def most_themes(space: StorySpace) -> int:
    """Give the most themes that these stories can fill."""
    return min(40, len(space.distinct) // STORIES_PER_THEME)


def cluster(space: StorySpace, count: int) -> "KMeans":
    """Fit k-means to the distinct stories."""
    from sklearn.cluster import KMeans

    return KMeans(min(count, most_themes(space)), n_init=8, random_state=0).fit(space.of(space.distinct))


def find_themes(space: StorySpace, vocabulary: StoryVocabulary, count: int) -> list[Theme]:
    """Sort stories into up to `count` themes, largest first, and then any that fit none.

    The order of the file's rows makes no difference.
    """
    means = cluster(space, count)
    names = choose_names(space.told.loc[space.distinct], means.labels_)
    labels = _held_to_names(space, means.transform(space.vectors), names)
    themes = []
    if names:
        labels = _held_to_keywords(space, vocabulary, labels, set(range(means.n_clusters)) - set(names))
    for label in np.unique(labels).tolist():
        rows = space.rows[labels == label]
        distinct = space.distinct[space.distinct.isin(rows)]
        # A theme's stories may all be repeats of others, or lie outside the sample.
        distinct = distinct if len(distinct) else rows
        keywords = vocabulary.keywords(distinct, space.distinct.union(distinct), 8)
        typical = _typical(distinct, space.of(distinct))
        themes.append(Theme(names.get(label, ()), keywords, rows, typical, label == _NO_THEME))
    return sorted(themes, key=lambda theme: (theme.is_rest, -len(theme.rows), theme.key))


def in_all(themes: list[Theme], count: int) -> list[Theme]:
    """Keep the result of `find_themes` to `count` groups in all, by putting its smallest theme with the rest."""
    if len(themes) <= count:
        return themes
    *kept, smallest, rest = themes
    return [*kept, replace(rest, rows=rest.rows.union(smallest.rows))]


def _held_to_names(space: StorySpace, distances: Floats, names: dict[int, ThemeName]) -> NDArray[np.int_]:
    """Give each story the nearest theme whose name is true of it, since k-means alone leaves most names false.

    A story that bears no name stays where it is only if that theme has no name either.
    """
    nearest = distances.argmin(axis=1)
    is_true = np.zeros(distances.shape, bool)
    for label, name in names.items():
        is_true[:, label] = bears(space.told, name)
    has_name = is_true.any(axis=1)
    # "Touched on a bus" has a better claim to a story than "Touched".
    distances = distances + np.array([not is_news(names.get(label, ())) for label in range(distances.shape[1])]) * 2
    otherwise = np.where(np.isin(nearest, list(names)), _NO_THEME, nearest)
    return np.where(has_name, np.where(is_true, distances, np.inf).argmin(axis=1), otherwise)


def _held_to_keywords(
    space: StorySpace, vocabulary: StoryVocabulary, labels: NDArray[np.int_], unnamed: set[int]
) -> NDArray[np.int_]:
    """Keep in a theme that the list has no name for only the stories with one of its leading words.

    Where too few have one, or they share only "afternoon", the words say nothing of the group and it is no theme.
    """
    for label in unnamed:
        members = labels == label
        distinct = space.distinct[space.distinct.isin(space.rows[members])]
        leading = vocabulary.keywords(distinct, space.distinct, 3) if len(distinct) else []
        stays = members & vocabulary.reports_with(space.told, *leading)
        telling = stays & ~space.told[list(GOES_WITHOUT_SAYING)].any(axis="columns").to_numpy()
        is_a_theme = telling.sum() >= max(STORIES_PER_THEME, _WORDS_IN_COMMON * members.sum())
        labels = np.where(members & ~(stays & is_a_theme), _NO_THEME, labels)
    return labels


def _typical(rows: pd.Index, vectors: Floats, limit: int = 5) -> pd.Index:
    chosen: list[int] = []
    for position in np.argsort(-vectors @ vectors.mean(axis=0), kind="stable"):
        if len(chosen) == limit:
            break
        if not (vectors[chosen] @ vectors[position] > NEAR_REPEAT).any():
            chosen.append(position)
    return rows[chosen]
