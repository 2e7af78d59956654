"""The one set of filters that every page and command applies."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np
import pandas as pd

from safecity.analysis.overview import most_common
from safecity.analysis.view import has
from safecity.geography.areas import Area
from safecity.messages import NOTHING, Message, msg, plural
from safecity.phrases import listed
from safecity.reports import columns as col
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.clock import BANDS, DAYPARTS, is_night

MAX_OPTIONS = 300
_DAYPART_OF = {band: DAYPARTS[int(is_night(np.array(hour)))] for band, hour in BANDS.items()}


@dataclass(frozen=True)
class Filters:
    """A report must pass every filter that is set; within one filter, any choice will do."""

    categories: tuple[str, ...] = ()
    times: tuple[str, ...] = ()
    """Dayparts, or bands of the clock."""
    since: date | None = None
    until: date | None = None
    columns: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Pairs of a column (city, weekday, a circumstance, one of the file's own) and the values to keep."""
    ids: frozenset[str] | None = field(default=None, repr=False)
    """The reports of a theme or a finding."""
    area: Area | None = None

    def values_of(self, column: str) -> tuple[str, ...]:
        """Give the values to which a column is narrowed; none if it is not."""
        return dict(self.columns).get(column, ())

    def narrowed(self, column: str, values: tuple[str, ...]) -> "Filters":
        """Give a copy that keeps these values of a column, or with no values, all of them."""
        columns = dict(self.columns) | {column: values}
        return replace(self, columns=tuple(sorted(pair for pair in columns.items() if pair[1])))

    def within(self, city: str) -> "Filters":
        """Give a copy for one city, or with "" for all."""
        return self.narrowed(col.CITY, (city,) if city else ())

    def anywhere(self) -> "Filters":
        """Give a copy with no choice of ground: no city and no area."""
        return replace(self.within(""), area=None)

    def ground(self) -> "Filters":
        """Give the choice of ground alone."""
        return Filters(area=self.area).narrowed(col.CITY, self.values_of(col.CITY))

    def telling(self, categories: Iterable[str]) -> list[str]:
        """Leave out a category that every report must be in to pass, of which nothing can then be learnt."""
        return [category for category in categories if (category,) != self.categories]

    def apply(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Select the reports that pass. None passes a filter on a category or column that the view lacks."""
        keep = pd.Series(True, rows.index)
        if self.categories:
            keep &= np.any([has(rows, category) for category in self.categories], axis=0)
        if self.times:
            keep &= rows[col.BAND].isin(self.times) | rows[col.DAYPART].isin(self.times)
        if self.since:
            keep &= rows[col.DATE] >= pd.Timestamp(self.since)
        if self.until:
            keep &= rows[col.DATE] <= pd.Timestamp(self.until)
        for column, values in self.columns:
            keep &= column in rows and rows[column].isin(values)
        if self.ids is not None:
            keep &= rows[col.ID].isin(self.ids)
        if self.area:
            keep &= self.area.holds(rows)
        return rows if keep.all() else rows[keep]

    def unknown(self, rows: pd.DataFrame) -> dict[str, int]:
        """Count the reports that might pass, and fail only for want of a `date`, a `time` or a `point`.

        One that wants several is counted under the first.
        """
        undated = rows[col.DATE].isna()
        untimed = rows[col.BAND] == ""
        if self.times:
            # A story's "evening or night" settles a filter on the morning, but not one on the evening's hours.
            open_to = {_DAYPART_OF.get(time) for time in self.times} - set(self.times)
            untimed &= rows[col.DAYPART].isin(["", *open_to])
        by_date = Filters(since=self.since, until=self.until).narrowed(col.WEEKDAY, self.values_of(col.WEEKDAY))
        parts = {
            "date": (by_date, undated),
            "time": (Filters(times=self.times), untimed),
            "point": (Filters(area=self.area), rows[col.LATITUDE].isna()),
        }
        parts = {name: part for name, part in parts.items() if part[0] != Filters()}
        others = replace(self, since=None, until=None, times=(), area=None).narrowed(col.WEEKDAY, ())
        possible = rows.index.isin(others.apply(rows).index) if parts else np.zeros(len(rows), bool)
        for part, lacking in parts.values():
            possible &= lacking.to_numpy() | rows.index.isin(part.apply(rows).index)
        counts = {}
        for name, (_, lacking) in parts.items():
            counts[name] = int((possible & lacking).sum())
            possible &= ~lacking.to_numpy()
        return {name: number for name, number in counts.items() if number}


def unknown_in_words(unknown: dict[str, int]) -> Message:
    """Word what `Filters.unknown` counts.

    >>> unknown_in_words({"date": 12, "time": 1})
    'Left out: 12 reports with an unknown date and 1 report with an unknown time.'
    """
    parts = [_lacking(lack, number) for lack, number in unknown.items()]
    return msg("Left out: {reports}.", reports=listed(parts)) if parts else NOTHING


def _lacking(lack: str, number: int) -> Message:
    if lack == "date":
        return plural("{count} report with an unknown date", "{count} reports with an unknown date", number)
    if lack == "time":
        return plural("{count} report with an unknown time", "{count} reports with an unknown time", number)
    return plural("{count} report with no point on the map", "{count} reports with no point on the map", number)


def filter_options(rows: pd.DataFrame) -> dict[str, list[str]]:
    """List the commonest values of the city, each circumstance but the time of day, and the file's own columns."""
    circumstances = [name for name in CIRCUMSTANCES if name != col.TIME_OF_DAY]
    columns = [col.CITY, *circumstances, *col.extra.each(col.extra.names(rows))]
    return {column: most_common(rows, column, MAX_OPTIONS).index.tolist() for column in columns}
