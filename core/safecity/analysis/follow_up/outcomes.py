"""What was reported before and since each promise, set against the rest of the city."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from safecity.analysis.discoveries import BUDGET, FELL, ROSE, TOO_FEW, UNCLEAR, discoveries
from safecity.analysis.follow_up.promises import Drive, Promise
from safecity.analysis.follow_up.sides import Sides
from safecity.analysis.places.evidence import chance_of_change
from safecity.reports import columns as col

GONE, NOT_YET, NO_BEFORE, NO_REST, OUTREACH = "gone", "not_yet", "no_before", "no_rest", "outreach"
"""Why nothing can be said, apart from `TOO_FEW`."""
DRIVE_MARGIN = pd.Timedelta(days=14)
"""A drive also brings reports of what happened shortly before it, and its word lasts a while."""
_DAY = pd.Timedelta(days=1)
_SHORTEST_BEFORE = pd.Timedelta(days=365)
_TELLING_VISITS = 5
"""Unless each period could be expected to have this many, finding no difference says nothing."""


class DayRange(NamedTuple):
    """Some days in a row, with both ends."""

    first: pd.Timestamp
    last: pd.Timestamp


@dataclass(frozen=True, eq=False)
class PromiseOutcome:
    """One promise, and the reports around it."""

    promise: Promise
    """With its place under its present name."""
    reports: pd.DataFrame
    """The reports compared, by position: `date`, `site`, and whether each is `here`, `later` or `set_aside`."""
    span: DayRange
    """From the start of the time before, to the newest report that is compared."""
    drives: tuple[DayRange, ...]
    """The days that are set aside on both sides, because of outreach here."""
    drives_elsewhere: int
    """How many other drives had their places left out of the rest of the city."""
    undated: int
    verdict: str = UNCLEAR

    @cached_property
    def visits(self) -> pd.DataFrame:
        """One of `reports` for each place and day. Several places have more of them than there are days."""
        return self.reports.drop_duplicates(["here", "site", col.DATE])

    def count(self, *, here: bool, later: bool) -> int:
        """Count the `visits` on one side in one period, without those that are set aside."""
        visits = self.visits
        return int((visits["here"].eq(here) & visits["later"].eq(later) & ~visits["set_aside"]).sum())

    def made(self, *, later: bool) -> pd.Index:
        """Give the positions of all the reports from here in one period."""
        return self.reports.index[self.reports["here"] & self.reports["later"].eq(later)]

    @property
    def has_both_periods(self) -> bool:
        """Whether the reports begin before the promise and reach it."""
        return self.span.first < pd.Timestamp(self.promise.since) <= self.span.last

    def sets_aside(self, firsts: pd.Series, lasts: pd.Series) -> "pd.Series[bool]":
        """Tell which stretches begin and end in days that are set aside."""
        return _within(firsts, self.drives) & _within(lasts, self.drives)

    @property
    def scale(self) -> float:
        """Visits here for each one in the rest of the city, before the promise; missing if the rest had none."""
        return self.count(here=True, later=False) / (self.count(here=False, later=False) or np.nan)

    @property
    def expected(self) -> float:
        """The visits since the promise that it would have had by following the rest of the city."""
        return self.scale * self.count(here=False, later=True)


def follow_up(
    rows: pd.DataFrame, promises: Mapping[str, tuple[Promise, Sides]], drives: Sequence[tuple[Drive, Sides]]
) -> dict[str, PromiseOutcome]:
    """Judge each promise, newest first. Together they spend the follow-up's share of the budget for false claims."""
    newest_first = sorted(promises, key=lambda key: (promises[key][0].since, key), reverse=True)
    outcomes = {key: _gathered(rows, *promises[key], drives) for key in newest_first}
    lacks = {key: _lack(outcome, promises[key][1]) for key, outcome in outcomes.items()}
    chances = [np.nan if lacks[key] else _chance(outcome) for key, outcome in outcomes.items()]
    judged = zip(outcomes.items(), chances, discoveries(chances, BUDGET.follow_up), strict=True)
    return {
        key: replace(outcome, verdict=lacks[key] or _verdict(outcome, chance, stands=stands))
        for (key, outcome), chance, stands in judged
    }


def _gathered(
    rows: pd.DataFrame, promise: Promise, sides: Sides, drives: Sequence[tuple[Drive, Sides]]
) -> PromiseOutcome:
    sites = pd.concat([sides.here, sides.rest])
    since = pd.Timestamp(promise.since)
    reports = rows.loc[sites.index, [col.DATE]].assign(site=sites, here=sites.index.isin(sides.here.index))
    undated = int(reports.loc[reports["here"], col.DATE].isna().sum())
    reports = reports.dropna(subset=col.DATE)
    first, last = (reports[col.DATE].min(), reports[col.DATE].max()) if len(reports) else (since, since - _DAY)
    span = DayRange(max(first, since - max(last - since + _DAY, _SHORTEST_BEFORE)), last)
    reports = reports[reports[col.DATE] >= span.first]

    set_aside, elsewhere = [], 0
    for drive, its in drives:
        end = pd.Timestamp(drive.last) + DRIVE_MARGIN if drive.last else span.last
        days = DayRange(max(pd.Timestamp(drive.first) - DRIVE_MARGIN, span.first), min(end, span.last))
        if days.first > days.last:
            continue
        if its.here.index.isin(sides.here.index).any():
            set_aside.append(days)
        elif its.here.index.isin(sides.rest.index).any():
            # For both periods, or the rest of the city would be another one in each.
            reports, elsewhere = reports.drop(its.here.index, errors="ignore"), elsewhere + 1
    reports = reports.assign(later=reports[col.DATE] >= since, set_aside=_within(reports[col.DATE], set_aside))
    return PromiseOutcome(
        replace(promise, where=sides.where), reports, span, tuple(sorted(set_aside)), elsewhere, undated
    )


def _within(dates: "pd.Series[pd.Timestamp]", spans: Sequence[DayRange]) -> "pd.Series[bool]":
    within = pd.Series(False, dates.index)
    for each in spans:
        within |= dates.between(*each)
    return within


def _lack(outcome: PromiseOutcome, sides: Sides) -> str:
    """Say why there is nothing to test, if so."""
    later, set_aside = outcome.reports["later"], outcome.reports["set_aside"]
    lacks = {
        GONE: sides.here.empty,
        TOO_FEW: outcome.undated == len(sides.here),
        NOT_YET: outcome.span.last < pd.Timestamp(outcome.promise.since),
        NO_BEFORE: not outcome.has_both_periods,
        NO_REST: sides.rest.empty,
        OUTREACH: any(period.any() and set_aside[period].all() for period in (later, ~later)),
    }
    return next((lack for lack, holds in lacks.items() if holds), "")


def _chance(outcome: PromiseOutcome) -> float:
    visits = outcome.visits[~outcome.visits["set_aside"]]
    return chance_of_change(visits[col.DATE], visits["here"], pd.Timestamp(outcome.promise.since))


def _verdict(outcome: PromiseOutcome, chance: float, *, stands: bool) -> str:
    if np.isnan(chance):
        return TOO_FEW
    here, rest = (np.array([outcome.count(here=side, later=each) for each in (False, True)]) for side in (True, False))
    if stands:
        return ROSE if here[1] / here.sum() > rest[1] / rest.sum() else FELL
    return UNCLEAR if here.sum() * rest.min() / rest.sum() >= _TELLING_VISITS else TOO_FEW


def over_time(outcome: PromiseOutcome) -> pd.DataFrame:
    """Count visits in stretches of a week, a month or a quarter, one of which starts with the promise.

    A row has its `first` and `last` day, the visits `here` that count and those `set_aside`, those of the `rest` of the
    city, and those that the rest makes `expected` here.
    """
    span = outcome.span
    since = pd.Timestamp(outcome.promise.since)
    visits = outcome.visits
    length = (span.last - span.first).days
    step = pd.Timedelta(days=7 if length <= 180 else 30 if length <= 1100 else 91)
    numbers = pd.RangeIndex((span.first - since) // step, (span.last - since) // step + 1)
    here, set_aside = visits["here"], visits["set_aside"]
    sides = pd.DataFrame({"here": here & ~set_aside, "set_aside": here & set_aside, "rest": ~here & ~set_aside})
    counts = sides.groupby((visits[col.DATE] - since) // step).sum().reindex(numbers, fill_value=0)
    firsts = pd.Series(since + numbers * step, numbers)
    lasts = firsts + step - _DAY
    dates = pd.DataFrame(
        {"first": firsts.mask(firsts < span.first, span.first), "last": lasts.mask(lasts > span.last, span.last)}
    )
    return dates.join(counts).assign(expected=outcome.scale * counts["rest"]).reset_index(drop=True)
