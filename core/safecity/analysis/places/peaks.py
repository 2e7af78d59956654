"""Finding the hours at which a place is most reported, or only the part of the day where its times are few."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import bdtrc

from safecity.analysis.days import day_weights
from safecity.intervals import wilson
from safecity.reports import columns as col
from safecity.reports.clock import DAYPARTS
from safecity.reports.sources import TEXT

PEAK_HOURS, _SHORTEST = 4, 2
MIN_DAYS = 6
_EVEN_SHARE = PEAK_HOURS / 16
"""What any such stretch would hold if reports were spread over the waking day."""
_CHANCE = 0.01
"""Stricter than usual, because the fullest of several stretches is picked."""


@dataclass(frozen=True)
class Peak:
    """When one place's reports gather. It is false where they do not."""

    days: int = 0
    """Separate days with a known time."""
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


def find_peaks(rows: pd.DataFrame, places: "pd.Series[int]") -> dict[int, Peak]:
    """Find when each place with a known time is usually reported."""
    # A doubted clock speaks for no hour but still counts, or the hours left would seem fuller than they are.
    timed = rows[[col.DAY, col.HOUR, col.DAYPART, col.by(col.DAYPART), col.DOUBTED_TIME]].assign(
        place=places.reindex(col.positions(rows))
    )
    timed = timed[(timed[col.DAYPART] != "") | timed[col.DOUBTED_TIME]].dropna(subset="place").astype({"place": int})
    sums = pd.DataFrame({part: (timed[col.DAYPART] == part) & ~timed[col.DOUBTED_TIME] for part in DAYPARTS})
    sums = sums.assign(days=1, text=timed[col.by(col.DAYPART)] == TEXT).astype(float)
    sums = sums.mul(day_weights(timed, "place"), axis="index").groupby(timed["place"]).sum()
    sums["most"] = sums[list(DAYPARTS)].max(axis="columns")
    sums["clear"] = (sums["days"].round() >= MIN_DAYS) & (wilson(sums["most"], sums["days"] + 1e-9)[0] > 0.5)
    peaks = {
        place: Peak(round(days), (), DAYPARTS[int(night > day)], bool(text > days / 2)) if clear else Peak(round(days))
        for place, day, night, days, text, _, clear in sums.itertuples()
    }
    clocked = timed[timed[col.HOUR].notna() | timed[col.DOUBTED_TIME]]
    hours = _peak_hours(clocked)
    in_doubt = clocked["place"].isin(clocked.loc[clocked[col.DOUBTED_TIME], "place"]) & ~clocked["place"].isin(hours)
    believed = _peak_hours(clocked[in_doubt].assign(**{col.DOUBTED_TIME: clocked[col.HOUR].isna()[in_doubt]}))
    return peaks | hours | {place: replace(peaks[place], held_back=True) for place in believed}


def _peak_hours(clocked: pd.DataFrame) -> dict[int, Peak]:
    codes, places = pd.factorize(clocked["place"])
    hours = np.zeros((len(places), 24))
    weights = day_weights(clocked, "place").to_numpy()
    np.add.at(
        hours, (codes, clocked[col.HOUR].fillna(0).to_numpy(int)), weights * ~clocked[col.DOUBTED_TIME].to_numpy()
    )
    days = np.rint(np.bincount(codes, weights)).astype(int)
    found = {int(places[at]): (at, _stretches(hours[at], days[at])) for at in np.flatnonzero(days >= MIN_DAYS).tolist()}
    return {place: Peak(int(days[at]), stretches) for place, (at, stretches) in found.items() if stretches}


def _stretches(hours: NDArray[np.float64], days: int) -> tuple[range, ...]:
    """Find the fullest stretch of hours, and a second if that stands out too, as a station's rush hours do."""
    first, most = _fullest(hours)
    second, more = _fullest(np.where(np.isin(np.arange(24), np.array(first) % 24), 0, hours))
    left = days - most
    if more >= max(MIN_DAYS, most / 2) and bdtrc(more - 1, max(left, more), _EVEN_SHARE / (1 - _EVEN_SHARE)) <= _CHANCE:
        return _joined(first, second)
    return (first,) if bdtrc(min(most, days) - 1, days, _EVEN_SHARE) <= _CHANCE else ()


def _fullest(hours: NDArray[np.float64]) -> tuple[range, int]:
    """Find the fullest stretch of hours and its days. Empty hours at its end are cut off."""
    totals = np.convolve(np.tile(hours, 2), np.ones(PEAK_HOURS), "valid")[:24]
    # Of equal stretches, the one that starts on a busy hour.
    start = int((totals + 1e-6 * hours).argmax())
    busy = np.flatnonzero(np.roll(hours, -start)[:PEAK_HOURS]).max(initial=_SHORTEST - 1)
    return range(start, start + int(busy) + 1), round(totals[start])


def _joined(*stretches: range) -> tuple[range, ...]:
    early, late = sorted(stretches, key=lambda each: each.start)
    return (range(early.start, max(early.stop, late.stop)),) if late.start <= early.stop else (early, late)
