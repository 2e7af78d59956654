"""The overview's counts in sentences."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from safecity.analysis.overview import most_common, yes_by_source
from safecity.analysis.view import answers_for
from safecity.phrases import count, listed, opening
from safecity.reports import columns as col
from safecity.reports.categories import PAPER_FORMS, Categories
from safecity.reports.display_names import SOURCE_NAMES
from safecity.reports.sources import SOURCES


def label_mix(rows: pd.DataFrame, categories: Collection[str]) -> str:
    """Say who gave the categories' "yes" answers."""
    nowhere = np.zeros((len(rows), len(SOURCES)), bool)
    sources = np.any([nowhere, *(yes_by_source(rows, category) for category in categories)], axis=0)
    totals = pd.Series(sources.sum(axis=0), SOURCES)
    if (given := totals[totals > 0]).empty:
        return "No report here is in any category."
    if len(given) == 1:
        return f"The categories are all {SOURCE_NAMES[given.index[0]]}."
    mix = listed([f"{SOURCE_NAMES[str(source)]} in {count(number)}" for source, number in given.items()])
    return f"Categories are {mix}{'; some mix these' * bool((sources.sum(axis=1) > 1).any())}."


def headline(name: str, rows: pd.DataFrame, counts: pd.DataFrame, categories: Categories) -> str:
    """Say how many reports there are, from when, and of what most. `counts` come from `category_counts`."""
    dates = rows[col.DATE].dropna()
    dated = f", dated {dates.min():%B %Y} to {dates.max():%B %Y}" if len(dates) else ""
    sentences = [f"{name}: {count(len(rows))}{dated}."]
    if (leading := counts["reports"][counts.index.isin(categories.leading)]).any():
        sentences.append(
            f"The category reported most is {categories.in_words(leading.index[0])}, in {leading.iloc[0]:,}."
        )
    return " ".join(sentences)


def in_brief(rows: pd.DataFrame, categories: Categories) -> str:
    """Name the categories, and the type of place, that at least a third of some reports share."""
    counts = pd.concat(
        [
            answers_for(rows, categories.leading).sum().astype(int).rename(categories.in_words),
            most_common(rows, col.PLACE_TYPE),
        ]
    )
    shared = counts[counts >= max(len(rows) / 3, 1)].drop("other", errors="ignore").nlargest(3)
    return opening(", ".join(f"{name} ({number / len(rows):.0%})" for name, number in shared.items()))


def circumstance_mix(rows: pd.DataFrame, name: str) -> str:
    """Say how many reports tell a circumstance, and who read it from them."""
    sources = rows.loc[rows[name] != "", col.by(name)].value_counts()
    parts = ", ".join(f"{number:,} {SOURCE_NAMES[str(source)]}" for source, number in sources.items() if number)
    return f"Said in {sources.sum():,} of {len(rows):,} reports: {parts}." if parts else "No story here says."


def ogling_in_company(mixes: dict[tuple[str, ...], int]) -> str:
    """Give the paper's observation, from the `category_combinations` of its three forms."""
    with_comments = mixes["commenting", "ogling"] + mixes[PAPER_FORMS]
    return (
        f"Ogling comes with commenting in {count(with_comments)}, and with neither commenting nor groping in "
        f"{mixes['ogling',]:,}."
    )
