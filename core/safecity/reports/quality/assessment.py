"""Run the data checks on a reports table, in order."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from safecity.geography.distances import POINT
from safecity.reports import columns as col
from safecity.reports.dataset import CheckEdits
from safecity.reports.place_names import follows_house_number, is_address
from safecity.reports.quality.addresses import read_addresses
from safecity.reports.quality.checks import (
    bulk_stamps,
    campaigns,
    centres,
    city_names,
    copies,
    fallbacks,
    impossible_dates,
    incidents,
    lost_pm,
    midnights,
    story_clocks,
    strays,
    swapped_points,
    typing_runs,
)
from safecity.reports.quality.cities import fill_cities, name_cities
from safecity.reports.quality.doubts import FALSE_POINTS, CheckName, Doubt, Suspicion, open_questions, rows_of
from safecity.reports.quality.inspection import Inspection
from safecity.reports.quality.piles import find_piles
from safecity.reports.quality.placing import agreed_points, place_by_hand, take_city_from_address
from safecity.reports.quality.rules import CheckRule
from safecity.reports.quality.wording import summarise

_NO_EDITS = CheckEdits()


@dataclass(frozen=True, eq=False)
class Assessment:
    """A reports table after the data checks."""

    table: pd.DataFrame
    """Every report, in order, with the columns that `col.CHECKED` adds, and without the values that are set aside."""
    doubts: list[Doubt]
    """By check, and the largest first."""

    @property
    def findings(self) -> list[Doubt]:
        """The doubts, under the name that the first release gave them."""
        return self.doubts

    @property
    def questions(self) -> list[Doubt]:
        """The doubts that wait for the user's answer, largest first."""
        return open_questions(self.doubts)

    def summary(self) -> list[str]:
        """Say what was set aside and why, with no text from the file. The list is empty for a clean file."""
        return summarise(self.doubts)


def assess(reports: pd.DataFrame, edits: CheckEdits = _NO_EDITS) -> Assessment:
    """Run the data checks on a reports table.

    What the file proves false is set aside. What only looks false is kept, with a question. The user's rulings in
    `edits` override both.
    """
    table = reports.reset_index(drop=True)
    unchecked = {col.COUNTED: True, col.CAMPAIGN: False, col.DOUBTED_TIME: False}
    unknown = {name: pd.Series(pd.NA, table.index, col.CHECKED.dtypes[name]) for name in (col.ONE_PLACE, col.INCIDENT)}
    table = table.assign(**unchecked, **unknown)
    inspection = Inspection(table, edits.overruled)
    swapped_points.check(inspection)
    inspection.judge(CheckName.COPIES, copies.find(inspection.table))
    _settle_places(inspection, edits)
    impossible_dates.check(inspection)
    # Campaigns come before batches lose their dates, so that a place known from one batch is told from a lasting one.
    inspection.judge(CheckName.CAMPAIGN, campaigns.find(inspection.table))
    inspection.judge(CheckName.BULK_STAMP, bulk_stamps.find(inspection.table))
    inspection.judge(CheckName.MIDNIGHT, midnights.find(inspection.table))
    inspection.judge(CheckName.TYPING_RUN, typing_runs.find(inspection.table))
    incidents.check(inspection)
    doubts = [replace(doubt, rows=reports.index[doubt.rows]) for doubt in _in_order(inspection.doubts)]
    return Assessment(inspection.table.set_axis(reports.index), doubts)


def assess_clocks(table: pd.DataFrame, entered: "pd.Series[int]", rulings: Mapping[str, bool]) -> Assessment:
    """Run the checks that wait for the model to read each story's time of day.

    `table` is an assessed table with those answers, indexed by position. `entered` is each clock before any check.
    """
    inspection = Inspection(table, rulings)
    inspection.judge(CheckName.STORY_CLOCKS, story_clocks.find(table, entered))
    inspection.judge(CheckName.LOST_PM, lost_pm.find(inspection.table))
    return Assessment(inspection.table, _in_order(inspection.doubts))


def _settle_places(inspection: Inspection, edits: CheckEdits) -> None:
    """Give each report its point, precision, city and place name."""
    given = inspection.table[col.CITY]
    inspection.table, addresses = read_addresses(inspection.table)
    piles = find_piles(inspection.table, addresses)

    def judged() -> "pd.Index[int]":
        return rows_of(doubt for doubt in inspection.doubts if doubt.check in FALSE_POINTS)

    taken_off = inspection.judge(CheckName.FALLBACK, fallbacks.find(piles))
    taken_off += centres.check(inspection, piles, judged())
    taken_off += inspection.judge(CheckName.STRAY, strays.find(piles, judged()))
    exact = inspection.table[col.LATITUDE].notna()
    labels = inspection.table[col.CITY]

    city_names.check(inspection, addresses)
    table = take_city_from_address(inspection.table, addresses, labels, rows_of(taken_off))
    table = place_by_hand(table, addresses, edits.placed)
    agreed = agreed_points(table, piles, exact, taken_off)
    # She is told only of the reports that had a point of their own.
    moved = Suspicion("all", agreed.index.intersection(rows_of(taken_off)), CheckRule.AGREED_POINT)
    lent = agreed if inspection.judge(CheckName.BORROWED, [moved]) else agreed.drop(moved.rows)
    table = table.assign(**{name: lent[name].reindex(table.index).fillna(table[name]) for name in (*POINT, col.CITY)})

    table = fill_cities(table, addresses.place_ids, addresses.parts[~addresses.parts["region"]])
    table = name_cities(table, given, edits.city_names)
    known = [exact, table[col.LATITUDE].notna(), table[col.CITY] != ""]
    precision = pd.array(np.select(known, ["exact", "approximate", "city"], "unplaced"), "str")
    private = is_address(table[col.PLACE_NAME]) | follows_house_number(table)
    inspection.table = table.assign(**{col.PRECISION: precision}, **{col.IS_ADDRESS: private})


def _in_order(doubts: Iterable[Doubt]) -> list[Doubt]:
    return sorted(doubts, key=lambda doubt: (list(CheckName).index(doubt.check), -len(doubt.rows)))
