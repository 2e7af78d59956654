"""Plain counts of a selection of reports."""

from collections import Counter
from collections.abc import Collection
from itertools import combinations

import numpy as np
import pandas as pd

from safecity.analysis.view import answers_for, has
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.sources import SOURCES


def category_counts(rows: pd.DataFrame, categories: Categories) -> pd.DataFrame:
    """Count each category's `reports`, how many each source gave, and the `unknown`; hers first, by their reports."""
    counts = pd.DataFrame(
        [yes_by_source(rows, category).sum(axis=0) for category in categories],
        index=list(categories),
        columns=list(SOURCES),
    )
    counts = counts.assign(reports=counts.sum(axis="columns"), unknown=answers_for(rows, categories).isna().sum())
    return counts.loc[sorted(categories, key=lambda name: (categories[name].rank, -counts["reports"][name]))]


def yes_by_source(rows: pd.DataFrame, category: str) -> np.ndarray:
    """Tell, as reports by `SOURCES`, which source said yes to a category."""
    by = rows[col.by(category)].array
    yes = has(rows, category).to_numpy()
    return np.column_stack([np.asarray(by == source) & yes for source in SOURCES])


def common_pairs(rows: pd.DataFrame, categories: Collection[str], limit: int = 7) -> dict[tuple[str, str], int]:
    """Count the pairs of categories that most often stand in one report."""
    present = {category: has(rows, category).to_numpy() for category in categories}
    pairs = Counter({(a, b): int((present[a] & present[b]).sum()) for a, b in combinations(categories, 2)})
    return dict((+pairs).most_common(limit))


def category_combinations(rows: pd.DataFrame, categories: Collection[str]) -> dict[tuple[str, ...], int]:
    """Count the reports with exactly each combination of a few categories, where all are known (paper 6.2)."""
    known = answers_for(rows, categories).dropna().to_numpy(bool)
    return {
        chosen: int((known == [category in chosen for category in categories]).all(axis=1).sum())
        for size in range(1, len(categories) + 1)
        for chosen in combinations(categories, size)
    }


def most_common(rows: pd.DataFrame, column: str, limit: int | None = None) -> "pd.Series[int]":
    """Count the values that a column holds, blanks aside, commonest first."""
    counts = (
        rows[column].value_counts().drop("", errors="ignore").sort_index().sort_values(ascending=False, kind="stable")
    )
    return counts.iloc[:limit]


def foremost(counts: "pd.Series[int]") -> list[str]:
    """List what has the highest count: several where they tie, and none where all are 0.

    >>> foremost(pd.Series({"bus": 4, "park": 2, "street": 4}))
    ['bus', 'street']
    """
    return [str(name) for name in counts.index[(counts == counts.max()) & (counts > 0)]]
