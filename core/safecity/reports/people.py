"""Which reports may be from one person, so that nobody meets a minimum number of people by herself."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.reports import columns as col
from safecity.reports.table import text_keys

_DECIMALS = 4
"""Of a coordinate: about 10 m."""


def people_of(rows: pd.DataFrame) -> "pd.Series[int]":
    """Number some of a view's reports from 0, with equal numbers for those that must count as one person.

    Those have one reporter, or the same words at the same date, time and place, or may be of one incident that the user
    has yet to rule on, or are linked by a chain of such reports. A chain can pass through a report that is filtered
    out, so number all of them before selecting.
    """
    reports = rows.reset_index(drop=True)
    people = linked(len(reports), [*_known_links(reports), *_submissions(reports)])
    return pd.Series(people, rows.index, "int64")


def known_people(rows: pd.DataFrame) -> "pd.Series[int]":
    """Number reports as `people_of` does, but without comparing their words, which takes longer."""
    return pd.Series(linked(len(rows), _known_links(rows)), rows.index, "int64")


def _known_links(rows: pd.DataFrame) -> "list[pd.Series[int]]":
    return [rows[name].reset_index(drop=True).dropna() for name in (col.REPORTER, col.INCIDENT)]


def _submissions(reports: pd.DataFrame) -> "list[pd.Series[int]]":
    """Number the reports that look sent twice: once by point, and once by place name. Unknown dates or times match."""
    moment = [col.DAY, col.TIME]
    reports = reports[reports.duplicated(moment, keep=False)]
    words = text_keys(reports[col.TEXT])
    said = reports[moment].assign(words=words, tags=reports[col.TAGS].where(words == "", ""))
    # With neither words nor a date, nothing suggests a repeat.
    telling = words.ne("") | reports[col.DAY].notna()
    has_point = reports[col.LATITUDE].notna()
    point = reports[[col.LATITUDE, col.LONGITUDE]].round(_DECIMALS)
    name = reports[[col.CITY]].assign(place=text_keys(reports[col.PLACE]))
    marks = said.join(point)[telling & has_point], said.join(name)[telling & (name["place"].ne("") | ~has_point)]
    return [each.groupby(list(each), dropna=False, sort=False).ngroup() for each in marks]


def linked(size: int, marks: Iterable[pd.Series]) -> NDArray[np.intp]:
    """Number `size` rows from 0, in order of first appearance, alike where a chain of equal marks links them.

    Each series is indexed by row, and may mark a row any number of times.

    >>> linked(4, [pd.Series(["a", "a"], [1, 2]), pd.Series([7, 7], [2, 3])]).tolist()
    [0, 1, 1, 1]
    """
    # SciPy is slow to import, and reading most files does not need it.
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    rows, firsts = [], []
    for each in marks:
        rows.append(each.index.to_numpy(int))
        firsts.append(pd.Series(rows[-1]).groupby(each.factorize()[0]).transform("first").to_numpy(int))
    links = np.concatenate(rows), np.concatenate(firsts)
    _, groups = connected_components(coo_array((np.ones(len(links[0])), links), (size, size)), directed=False)
    return pd.factorize(groups)[0]
