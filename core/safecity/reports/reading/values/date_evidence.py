"""What a whole date column shows about itself."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta

import pandas as pd

from safecity.reports.reading.options import DateOrder
from safecity.reports.reading.values.moments import read_moment

_OVERWHELMING = 20
"""One order must have this many dates for each that contradicts it, which is then a slip of the pen."""
_PADDED_SHARE, _FEWEST_PADDED = 0.25, 3
"""A clock that this many of a column's dates share was put there by a program."""


@dataclass
class DateEvidence:
    """The order of a column's dates, and which of its clocks are only padding."""

    votes: Counter[DateOrder] = field(default_factory=Counter)
    doubtful: tuple[int, str] | None = None
    """The line and value to ask about."""
    as_year_first: Counter[date | None] = field(default_factory=Counter)
    as_year_last: Counter[date | None] = field(default_factory=Counter)
    """The dates that depend on the order, such as 24-03-15, read both ways; None where one gives no past day."""
    clocks: Counter[int] = field(default_factory=Counter)

    def add(self, cells: "pd.Series[str]") -> None:
        """Take in more of the column, indexed by line."""
        for cell, count in cells.value_counts(sort=False).items():
            moment = read_moment(str(cell))
            if moment.minutes is not None:
                self.clocks[moment.minutes] += count
            if moment.day_first == moment.month_first == moment.year_first:
                continue
            year_last = moment.day_first or moment.month_first
            is_past = moment.year_first and moment.year_first <= date.today() + timedelta(days=1)
            self.as_year_first[moment.year_first if is_past else None] += count
            self.as_year_last[year_last] += count
            if year_last and not (moment.day_first and moment.month_first):
                self.votes["day-first" if moment.day_first else "month-first"] += count
            if self.doubtful is None and moment.day_first != moment.month_first:
                self.doubtful = int(cells.index[cells == cell][0]), str(cell)

    @property
    def orders(self) -> list[DateOrder]:
        """The orders that the column leaves open. The year may stand first if that draws the dates closer together."""
        settled = [
            order for order, votes in self.votes.items() if votes >= _OVERWHELMING * (self.votes.total() - votes)
        ]
        orders: list[DateOrder] = settled or ["day-first", "month-first"]
        fits = self.as_year_first.total() > _OVERWHELMING * self.as_year_first[None]
        closer = fits and _span(self.as_year_first) < _span(self.as_year_last)
        return [*orders, "year-first"] if closer else orders

    @property
    def likely_order(self) -> DateOrder:
        """The likelier order: the one that more dates prove, or else the one that most of the world writes."""
        return max(self.orders, key=lambda order: self.votes[order])

    @property
    def pads_with_midnight(self) -> bool:
        """Whether 00:00 stands for no time, as databases write it."""
        return self.clocks.keys() <= {0} or 0 in self._repeated_clocks

    @property
    def padding_in_utc(self) -> list[int]:
        """The clocks that may be a local midnight or noon after a date with no time. Summer time makes them two."""
        return list(self.clocks) if len(self.clocks) <= 2 < self.clocks.total() else self._repeated_clocks

    @property
    def _repeated_clocks(self) -> list[int]:
        least = max(_FEWEST_PADDED, _PADDED_SHARE * self.clocks.total())
        return [minutes for minutes, count in self.clocks.items() if count >= least]


def _span(days: Counter[date | None]) -> timedelta:
    known = list(filter(None, days))
    return max(known) - min(known) if known else timedelta.max
