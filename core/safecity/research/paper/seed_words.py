"""The model's neighbours of each category's seed words, beside the paper's Table 3."""

import pandas as pd

from safecity.analysis.language.word_map import WordMap
from safecity.languages import ENGLISH
from safecity.reports.categories import Categories
from safecity.research.paper.published import TABLE_3


def seed_neighbours(words: WordMap, seeds: dict[str, str], categories: Categories) -> pd.DataFrame:
    """Give each seed word's neighbours, beside the cluster that the paper published for its category."""
    return pd.DataFrame(
        [
            (
                categories.label(category),
                seed,
                ", ".join(words.nearest(seed, words.vector(seed), ENGLISH, 7).index),
                ", ".join(TABLE_3.get(category, ())),
            )
            for seed, category in seeds.items()
        ],
        columns=["Category", "Typical word", "Nearest for this model", "The paper's Table 3 (published)"],
    )
