"""The reports at some places as NumPy arrays. Grouping them with pandas would take ten times as long."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.reports import columns as col


def pairs(first: NDArray[np.intp], second: Any) -> NDArray[np.intp]:
    """Number from 0 the different pairs of a number and any value. A missing value is one like any other.

    >>> pairs(np.array([0, 0, 1, 0]), np.array([2.5, np.nan, 2.5, 2.5])).tolist()
    [0, 1, 2, 0]
    """
    return pd.factorize(first * (len(first) + 1) + pd.factorize(second)[0])[0]


def firsts(numbers: NDArray[np.intp]) -> NDArray[np.intp]:
    """Give the position at which each different number first stands, lowest number first."""
    return np.unique(numbers, return_index=True)[1]


def commonest_at(groups: NDArray[np.intp], values: NDArray[np.intp], votes: Any = None) -> NDArray[np.intp]:
    """Give, for each group in order, a position of its commonest value. Ties go to the lowest value.

    >>> commonest_at(np.array([1, 0, 0, 0, 1]), np.array([7, 4, 5, 5, 6])).tolist()
    [2, 4]
    """
    together = pairs(groups, values)
    order = np.lexsort([values, -np.bincount(together, votes)[together]])
    return order[firsts(groups[order])]


class Visits:
    """Counts reports by place, and by visit: one day at one place.

    Its arrays have an entry for each pair of a report and a place.
    """

    def __init__(self, rows: pd.DataFrame, labels: "pd.Series[Any]") -> None:
        """Leave out the `rows` that have no label, and the labels of other reports."""
        at = col.positions(rows).get_indexer(labels.index)
        is_kept = (at >= 0) & labels.notna().to_numpy()
        self._rows = rows
        self._at = at[is_kept]
        self.place, self.labels = pd.factorize(labels[is_kept], sort=True)
        """Each entry's position among the places' `labels`, which are in order."""
        self._visit = pairs(self.place, self.column(col.DAY))

    def of(self, values: Any) -> NDArray[Any]:
        """Give each entry its report's value, from a value for each of the rows."""
        return np.asarray(values)[self._at]

    def column(self, name: str) -> NDArray[Any]:
        """Give each entry its value in a column of dates or flags."""
        return self.of(self._rows[name])

    def numbers(self, name: str) -> NDArray[np.float64]:
        """Give each entry its number, or its yes or no as 1 or 0; NaN where that is not known."""
        return self.of(self._rows[name].to_numpy(float, na_value=np.nan))

    def says(self, name: str, value: str) -> NDArray[np.bool_]:
        """Tell which entries have a value in a column of text."""
        return self.of(self._rows[name].array == value)

    def total(self, values: Any) -> NDArray[Any]:
        """Add up, for each place, a value of its entries."""
        return np.bincount(self.place, values, len(self.labels))

    def distinct(self, values: NDArray[Any]) -> NDArray[np.intp]:
        """Count, for each place, the different values of its entries, but for missing ones."""
        one_each = firsts(pairs(self.place, values))
        return np.bincount(self.place[one_each[pd.notna(values[one_each])]], minlength=len(self.labels))

    def weights(self, counted: NDArray[np.bool_]) -> NDArray[np.float64]:
        """Share out each visit among its `counted` entries, so that it adds up to one. Undated ones share a visit."""
        return counted / np.bincount(self._visit, counted).clip(1)[self._visit]

    def cities(self) -> NDArray[np.intp]:
        """Number each place by its commonest city, whatever a few of its reports say."""
        city: NDArray[np.intp] = pd.factorize(self.of(self._rows[col.CITY].factorize()[0]))[0]
        return city[commonest_at(self.place, city)]
