"""Ids that stay the same in next month's export of the same source."""

import hashlib
import re

import numpy as np
import numpy.typing as npt
import pandas as pd

from safecity.reports import columns as col
from safecity.reports.reading.values.cells import each, says_nothing

Hashes = npt.NDArray[np.uint64]
_DECIMALS = 4
"""Of a coordinate in an id: about 10 m, and few enough to survive a spreadsheet."""


def source_id(cell: str) -> str:
    """Return an id without what a spreadsheet does to numbers, or "" for one that it shortened to 1.23E+15."""
    if says_nothing(cell) or re.fullmatch(r"\d[.,]\d+E\+\d+", cell):
        return ""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell)


def hashes(values: "pd.Series[str]") -> Hashes:
    """Hash each value to eight bytes, which is all that a stream has to remember of a row."""
    return np.asarray(pd.util.hash_pandas_object(values, index=False), np.uint64)


class Identifier:
    """Gives each row of one file its id, chunk after chunk."""

    def __init__(self, source_ids: Hashes) -> None:
        distinct, counts = np.unique(source_ids, return_counts=True)
        self._repeated = distinct[counts > 1]
        self._seen = np.empty(0, np.uint64)

    def name(self, source_ids: "pd.Series[str]", reports: pd.DataFrame) -> "pd.Series[str]":
        """Return the ids of the next rows.

        A row with no id gets its content's hash. So does every holder of a repeated id, so that order does not matter.
        """
        ids = each(source_ids, source_id, "str")
        unclear = ids.eq("") | np.isin(hashes(ids), self._repeated)
        ids[unclear] = (ids[unclear] + "-" + _fingerprints(reports[unclear])).str.removeprefix("-")
        keys = hashes(ids)
        earlier = np.searchsorted(self._seen, keys, "right") - np.searchsorted(self._seen, keys, "left")
        occurrence = ids.groupby(keys).cumcount() + earlier + 1
        self._seen = np.sort(np.concatenate([self._seen, keys]), kind="stable")
        return ids.where(occurrence == 1, ids + "-" + occurrence.astype("str"))


def _fingerprints(reports: pd.DataFrame) -> "pd.Series[str]":
    """Hash what each reporter said, in a spelling that survives Excel. Tags and statuses are left out: they change."""
    columns = (
        reports[col.TEXT],
        reports[col.PLACE],
        reports[col.DATE].dt.strftime("%Y-%m-%d").fillna(""),
        reports[col.TIME].fillna(-1),
        reports[col.LATITUDE].round(_DECIMALS),
        reports[col.LONGITUDE].round(_DECIMALS),
    )
    contents = ("\0".join(map(str, row)) for row in zip(*(column.tolist() for column in columns), strict=True))
    digests = (hashlib.blake2b(" ".join(content.split()).encode(), digest_size=8).hexdigest() for content in contents)
    # The letter stops a spreadsheet from reading 1234e567 as a number.
    return pd.Series([f"r{digest}" for digest in digests], index=reports.index, dtype="str")
