"""Finding the hours at which a place is most reported, or only the part of the day where its times are few."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy  # its parts are slow to import, and do so only when first used
from numpy.typing import NDArray

from safecity.analysis.places.visits import Visits
from safecity.intervals import wilson
from safecity.reports import columns as col
from safecity.reports.circumstances import DAY, NIGHT
from safecity.reports.clock import DAYPARTS, is_night
from safecity.reports.sources import TEXT

PEAK_HOURS, _SHORTEST = 4, 2
MIN_DAYS = 6
_EVEN_SHARE = PEAK_HOURS / 16
"""What any such stretch would hold if reports were spread over the waking day."""
_CHANCE = 0.01
"""Stricter than usual, because the fullest of several stretches is picked."""
_STRETCHES = (np.arange(24)[:, None] + np.arange(PEAK_HOURS)) % 24
"""The hours of the stretch that starts at each hour."""


@dataclass(frozen=True)
class Peak:
    """When one place's reports gather. It is false where they do not."""

    days: int = 0
    """Separate days with a known time, if there are `MIN_DAYS` or more."""
    stretches: tuple[range, ...] = ()
    """One or two runs of hours, from trusted clocks alone. A run that passes midnight goes on beyond 23."""
    daypart: str = ""
    """Failing hours, the part of the day that holds most."""
    from_text: bool = False
    held_back: bool = False
    """Whether it would have had hours, had its doubted clocks been believed."""
    filtered: bool = False
    """Whether none was looked for, since a filter on the time of day would make its own window the peak."""

    def __bool__(self) -> bool:
        return bool(self.stretches or self.daypart)

    def rounds_to(self, start: int) -> bool:
        """Tell whether the `PEAK_HOURS` from `start` hold one of its runs, or all but an hour of a long one."""
        window = set(_STRETCHES[start].tolist())
        return any(
            len(window & {hour % 24 for hour in each}) >= min(len(each), PEAK_HOURS - 1) for each in self.stretches
        )

    def fits(self, daypart: str) -> bool:
        """Tell whether it lies in a part of the day, at least partly. No peak at all fits either part."""
        hours = np.array([hour % 24 for each in self.stretches for hour in each], int)
        return not self or daypart in (self.daypart, *np.where(is_night(hours), NIGHT, DAY))


def peaks_of(rows: pd.DataFrame, places: Sequence[NDArray[np.bool_]]) -> list[Peak]:
    """Find the peak of each of some places, which are given by a flag for each row and have a report each."""
    place, report = np.reshape(places, (len(places), len(rows))).nonzero()
    return find_peaks(Visits(rows, pd.Series(place, rows.index[report])))


def find_peaks(visits: Visits) -> list[Peak]:
    """Find when each place is usually reported, in the order of `visits.labels`."""
    # A doubted clock speaks for no hour but still counts, or the hours left would seem fuller than they are.
    doubted, hour = visits.column(col.DOUBTED_TIME), visits.numbers(col.HOUR)
    timed = visits.weights(~visits.says(col.DAYPART, "") | doubted)
    clocked = visits.weights(~np.isnan(hour) | doubted)
    days = visits.total(timed).round()
    clocked_days = visits.total(clocked).round().astype(int)
    by_part = np.array([visits.total(timed * (visits.says(col.DAYPART, part) & ~doubted)) for part in DAYPARTS])
    is_clear = wilson(by_part.max(axis=0), days + 1e-9)[0] > 0.5
    from_text = visits.total(timed * visits.says(col.by(col.DAYPART), TEXT)) > days / 2
    slots = 24 * visits.place + np.nan_to_num(hour).astype(int)
    trusted, believed = (
        np.bincount(slots, clocked * speaks, 24 * len(days)).reshape(-1, 24) for speaks in (~doubted, ~np.isnan(hour))
    )
    peaks = [Peak()] * len(days)
    for at in np.flatnonzero(days >= MIN_DAYS):
        if stretches := _stretches(trusted[at], clocked_days[at]):
            peaks[at] = Peak(int(clocked_days[at]), stretches)
        else:
            part = DAYPARTS[by_part[:, at].argmax()] if is_clear[at] else ""
            held_back = bool(_stretches(believed[at], clocked_days[at]))
            peaks[at] = Peak(int(days[at]), (), part, bool(part and from_text[at]), held_back)
    return peaks


def _stretches(hours: NDArray[np.float64], days: int) -> tuple[range, ...]:
    """Find the fullest stretch of hours, and a second if that stands out too, as a station's rush hours do."""
    if days < MIN_DAYS:
        return ()
    first, most = _fullest(hours)
    rest = hours.copy()
    chance_of_over = scipy.special.bdtrc
    rest[_STRETCHES[first.start, : len(first)]] = 0
    second, more = _fullest(rest)
    left = max(days - most, more)
    even_share_left = _EVEN_SHARE / (1 - _EVEN_SHARE)
    if more >= max(MIN_DAYS, most / 2) and chance_of_over(more - 1, left, even_share_left) <= _CHANCE:
        return _joined(first, second)
    return (first,) if chance_of_over(min(most, days) - 1, days, _EVEN_SHARE) <= _CHANCE else ()


def _fullest(hours: NDArray[np.float64]) -> tuple[range, int]:
    """Find the fullest stretch of hours and its days. Empty hours at its end are cut off."""
    stretches = hours[_STRETCHES]
    # Of equal stretches, the one that starts on a busy hour.
    start = int((stretches.sum(axis=1) + 1e-6 * hours).argmax())
    last = max([_SHORTEST - 1, *stretches[start].nonzero()[0].tolist()])
    return range(start, start + last + 1), round(stretches[start].sum())


def _joined(*stretches: range) -> tuple[range, ...]:
    early, late = sorted(stretches, key=lambda each: each.start)
    return (range(early.start, max(early.stop, late.stop)),) if late.start <= early.stop else (early, late)
