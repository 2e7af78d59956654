"""Which report each copy is a copy of. Mending, erasing and withdrawing a report all find its copies here."""

from collections.abc import Iterable

import pandas as pd

from safecity.geography.distances import POINT
from safecity.reports import columns as col
from safecity.reports.quality.doubts import CheckName, Doubt, rows_of
from safecity.reports.table import text_keys

_EVER_CLOSER: list[list[str]] = [[], [col.DATE], [col.DATE, col.PLACE], [col.DATE, col.PLACE, col.TIME, *POINT]]


def originals(edited: pd.DataFrame, doubts: Iterable[Doubt]) -> "pd.Series[int]":
    """Give each report the position of the one that counts in its stead: its own, unless it is set aside as a copy.

    Of several reports that have its story, that is the first of those which share most of its day and place.
    """
    set_aside = rows_of(each for each in doubts if each.check == CheckName.COPIES and each.upheld)
    stories = text_keys(edited[col.TEXT])
    found = edited.index.to_series()
    rows = edited[stories.isin(stories.loc[set_aside])].sort_values(col.LINE, kind="stable")
    standing = found[rows.index].mask(rows.index.isin(set_aside))
    for facts in _EVER_CLOSER:
        alike = standing.groupby([stories[rows.index], *(rows[name] for name in facts)], dropna=False)
        found.update(alike.transform("first").loc[set_aside].dropna().astype(int))
    return found
