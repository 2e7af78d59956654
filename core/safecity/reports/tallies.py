"""Counting and looking up values within groups of rows."""

from typing import Any, TypeVar, cast

import numpy as np
import pandas as pd

_Values = TypeVar("_Values", "pd.Series[Any]", pd.DataFrame)


def commonest(rows: pd.DataFrame, group: str, column: str) -> pd.DataFrame:
    """Find each group's commonest value of `column`, with its `count`. Ties go to the first in sort order."""
    counts = rows.groupby([group, column]).size()
    pairs = cast(pd.MultiIndex, counts.index)
    sizes = counts.to_numpy()
    order = np.argsort(-sizes, kind="stable")
    best = order[np.sort(np.unique(pairs.codes[0][order], return_index=True)[1])]
    groups, values = (pairs.levels[at].take(pairs.codes[at][best]) for at in (0, 1))
    return pd.DataFrame({column: values.array, "count": sizes[best]}, groups)


def share(votes: "pd.Series[Any]", sizes: "pd.Series[Any]") -> "pd.Series[float]":
    """Give each group's votes as a part of its size; zero for a group with none."""
    return votes.reindex(sizes.index, fill_value=0) / sizes


def days_of(dates: "pd.Series[pd.Timestamp]") -> list[tuple[pd.Timestamp, "pd.Index[int]"]]:
    """Give each day, with its rows."""
    return [(pd.Timestamp(str(day)), dates.index[at]) for day, at in sorted(dates.groupby(dates).indices.items())]


def look_up(keys: "pd.Series[Any]", values: _Values) -> _Values:
    """Map keys to values, like `keys.map(values)`, but in the values' type even when there are no keys."""
    return values.reindex(keys.array).set_axis(keys.index)
