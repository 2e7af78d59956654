"""Whether themes tell something new, and whether their names are true, by a model's verdicts on their stories."""

import zlib
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from safecity.analysis.language.story_space import SpaceRecipe, story_space
from safecity.analysis.language.theme_naming import is_news
from safecity.analysis.language.themes import Theme, find_themes, usual_theme_count
from safecity.analysis.situations import find_situations
from safecity.analysis.vocabulary import build_vocabulary
from safecity.models.base import Floats
from safecity.models.scoring import OK, Scores
from safecity.paths import asset
from safecity.reports import columns as col

RECIPES = [SpaceRecipe(out, weight) for weight in (0, 1) for out in (0, 0.5, 1)]
JUDGED_IN_A_THEME = 10


def mixed_languages() -> pd.DataFrame:
    """Give 200 model-written stories, 20 in each language, that the word lists were not tuned on."""
    return pd.read_csv(asset("situations/mixed-languages.csv"))


def themes_of(texts: "pd.Series[str]", scores: Scores, recipe: SpaceRecipe | None = None) -> list[Theme]:
    """Find the usual number of themes in some scored stories. Unlike the Themes page, it leaves no copies out."""
    texts = texts.reset_index(drop=True).rename_axis(col.POSITION)
    stories = texts.to_frame(col.TEXT).assign(**{col.STATUS: scores.arrays["status"]})
    space = story_space(stories[stories[col.STATUS] == OK], scores, find_situations(texts), recipe)
    vocabulary = replace(build_vocabulary(texts), story_languages=scores.arrays["language"])
    return find_themes(space, vocabulary, usual_theme_count(space))


def compare_recipes(texts: "pd.Series[str]", scores: Scores, layers: Floats, tried: Iterable[int]) -> pd.DataFrame:
    """For each `tried` layer and each recipe, count the themes that are news, and the stories in those and in any."""
    rows = {}
    for layer in tried:
        for recipe in RECIPES:
            found = themes_of(texts, replace(scores, arrays=scores.arrays | {"activations": layers[layer]}), recipe)
            themes = [theme for theme in found if not theme.is_rest]
            news = [theme for theme in themes if is_news(theme.situations)]
            shares = (sum(len(theme.rows) for theme in some) / len(texts) for some in (news, themes))
            rows[layer, *recipe] = (len(themes), len(news), *shares)
    table = pd.DataFrame(rows, ["themes", "news", "stories in news", "stories in themes"]).T
    return table.rename_axis(["layer", *SpaceRecipe._fields]).astype({"themes": int, "news": int})


def stories_to_judge(reports: pd.DataFrame, themes: Iterable[Theme], may_be_judged: np.ndarray) -> pd.DataFrame:
    """Give up to 10 stories of each theme, in a fixed random order, with the `theme`'s key and its `name`."""
    luck = np.array([zlib.crc32(each.encode()) for each in reports[col.ID]])
    samples = []
    for theme in (theme for theme in themes if not theme.is_rest):
        own = theme.rows.to_numpy()[may_be_judged[theme.rows]]
        sample = reports.iloc[own[np.argsort(luck[own])][:JUDGED_IN_A_THEME]]
        samples.append(sample[[col.ID, col.TEXT]].assign(theme=theme.key, name=theme.name))
    return pd.concat(samples, ignore_index=True)


def truth_of_names(sample: pd.DataFrame) -> pd.DataFrame:
    """Count by theme the stories that were `judged`, those that its name is `true` of, and those `unjudged`."""
    joined = sample.merge(pd.read_csv(asset("situations/theme-verdicts.csv")), "left", ["theme", col.ID])
    counts = {"judged": joined["right"].notna(), "true": joined["right"].eq(1), "unjudged": joined["right"].isna()}
    table = pd.DataFrame(counts).groupby(joined["name"], sort=False).sum()
    return table.assign(holds=2 * table["true"] > table["judged"] + table["unjudged"])
