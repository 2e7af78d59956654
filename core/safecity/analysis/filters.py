"""The one set of filters that every page and command applies."""

from dataclasses import dataclass, field, replace
from datetime import date

import pandas as pd

from safecity.analysis.times import DAYPARTS


@dataclass(frozen=True)
class Filters:
    """A report must pass every filter that is set; within one filter, any choice will do."""

    forms: tuple[str, ...] = ()
    times: tuple[str, ...] = ()
    """Dayparts, or bands of the clock."""
    since: date | None = None
    until: date | None = None
    columns: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Pairs of a column (city, weekday, a circumstance, one of the file's own) and the values to keep."""
    ids: frozenset[str] | None = field(default=None, repr=False)
    """The reports of a theme or a finding."""

    def within(self, city: str) -> "Filters":
        return replace(self, columns=tuple((dict(self.columns) | {"city": (city,)}).items()))

    def apply(self, rows: pd.DataFrame) -> pd.DataFrame:
        keep = pd.Series(True, rows.index)
        if self.forms:
            keep &= rows[list(self.forms)].fillna(False).any(axis="columns").astype(bool)
        if self.times:
            keep &= rows["band"].isin(self.times) | rows["daypart"].isin(set(self.times) & set(DAYPARTS))
        if self.since:
            keep &= rows["date"] >= pd.Timestamp(self.since)
        if self.until:
            keep &= rows["date"] <= pd.Timestamp(self.until)
        for column, values in self.columns:
            keep &= rows[column].isin(values)
        if self.ids is not None:
            keep &= rows["id"].isin(self.ids)
        return rows if keep.all() else rows[keep]
