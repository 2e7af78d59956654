"""Run the data checks on a reports table, in order."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from safecity.reports import columns as col
from safecity.reports.dataset import CheckEdits
from safecity.reports.place_names import follows_house_number, is_address
from safecity.reports.quality.addresses import read_addresses
from safecity.reports.quality.check import Inspection
from safecity.reports.quality.checks.borrowing import Borrowing, agreed_points, placed_at
from safecity.reports.quality.checks.bulk_stamps import BulkStamps
from safecity.reports.quality.checks.campaigns import Campaigns
from safecity.reports.quality.checks.centres import CentrePoints
from safecity.reports.quality.checks.city_names import CityNames
from safecity.reports.quality.checks.copies import Copies
from safecity.reports.quality.checks.fallbacks import Fallbacks
from safecity.reports.quality.checks.impossible_dates import ImpossibleDates
from safecity.reports.quality.checks.incidents import Incidents
from safecity.reports.quality.checks.lost_pm import LostPm
from safecity.reports.quality.checks.midnights import Midnights
from safecity.reports.quality.checks.story_clocks import StoryClocks
from safecity.reports.quality.checks.strays import Strays
from safecity.reports.quality.checks.swapped_points import SwappedPoints, on_the_earth
from safecity.reports.quality.checks.typing_runs import TypingRuns
from safecity.reports.quality.cities import fill_cities, name_cities
from safecity.reports.quality.doubts import FALSE_POINTS, CheckName, Doubt, open_questions, rows_of
from safecity.reports.quality.piles import find_piles
from safecity.reports.quality.placing import place_by_hand, take_city_from_address
from safecity.reports.quality.wording import summarise

_NO_EDITS = CheckEdits()


@dataclass(frozen=True, eq=False)
class Assessment:
    """A reports table after the data checks."""

    table: pd.DataFrame
    """Every report, in order, with the columns that `col.CHECKED` adds, and without the values that are set aside."""
    findings: list[Doubt]
    """The doubts, by check and the largest first."""

    @property
    def questions(self) -> list[Doubt]:
        """The doubts that wait for the user's answer, largest first."""
        return open_questions(self.findings)

    def summary(self) -> list[str]:
        """Say what was set aside and why, with no text from the file. The list is empty for a clean file."""
        return summarise(self.findings)


def assess(reports: pd.DataFrame, edits: CheckEdits = _NO_EDITS) -> Assessment:
    """Run the data checks on a reports table.

    What the file proves false is set aside. What only looks false is kept, with a question. The user's rulings in
    `edits` override both.
    """
    table = reports.reset_index(drop=True)
    unchecked = {col.COUNTED: True, col.CAMPAIGN: False, col.DOUBTED_TIME: False}
    unknown = {name: pd.Series(pd.NA, table.index, col.CHECKED.dtypes[name]) for name in (col.ONE_PLACE, col.INCIDENT)}
    table = table.assign(**unchecked, **unknown)
    inspection = Inspection(table, edits.overruled).after(SwappedPoints())
    inspection = inspection.holding(on_the_earth(inspection.table)).after(Copies())
    inspection = _settle_places(inspection, edits)
    # Campaigns come before batches lose their dates, so that a place known from one batch is told from a lasting one.
    for check in (ImpossibleDates(), Campaigns(), BulkStamps(), Midnights(), TypingRuns(), Incidents()):
        inspection = inspection.after(check)
    doubts = [replace(doubt, rows=reports.index[doubt.rows]) for doubt in _in_order(inspection.doubts)]
    return Assessment(inspection.table.set_axis(reports.index), doubts)


def assess_clocks(table: pd.DataFrame, entered: "pd.Series[int]", rulings: Mapping[str, bool]) -> Assessment:
    """Run the checks that wait for the model to read each story's time of day.

    `table` is an assessed table with those answers, indexed by position. `entered` is each clock before any check.
    """
    inspection = Inspection(table, rulings).after(StoryClocks(entered)).after(LostPm())
    return Assessment(inspection.table, _in_order(inspection.doubts))


def _settle_places(inspection: Inspection, edits: CheckEdits) -> Inspection:
    """Give each report its point, precision, city and place name."""
    given = inspection.table[col.CITY]
    table, addresses = read_addresses(inspection.table)
    piles = find_piles(table, addresses)
    inspection = inspection.holding(table).after(Fallbacks(piles))
    inspection = inspection.after(CentrePoints(piles, judged=rows_of(_of_false_points(inspection))))
    inspection = inspection.after(Strays(addresses, judged=rows_of(_of_false_points(inspection))))
    taken_off = [doubt for doubt in _of_false_points(inspection) if doubt.upheld]
    exact, labels = inspection.table[col.LATITUDE].notna(), inspection.table[col.CITY]

    inspection = inspection.after(CityNames(addresses))
    table = take_city_from_address(inspection.table, addresses, labels, rows_of(taken_off))
    table = place_by_hand(table, addresses, edits.placed)
    agreed = agreed_points(table, addresses, exact, taken_off, piles.rows)
    had_a_point = agreed.index.isin(rows_of(taken_off))
    inspection = inspection.holding(placed_at(table, agreed[~had_a_point])).after(Borrowing(agreed[had_a_point]))

    table = fill_cities(inspection.table, addresses.place_ids, addresses.within_regions)
    table = name_cities(table, given, edits.city_names)
    known = [exact, table[col.LATITUDE].notna(), table[col.CITY] != ""]
    precision = pd.array(np.select(known, ["exact", "approximate", "city"], "unplaced"), "str")
    private = is_address(table[col.PLACE_NAME]) | follows_house_number(table)
    return inspection.holding(table.assign(**{col.PRECISION: precision}, **{col.IS_ADDRESS: private}))


def _of_false_points(inspection: Inspection) -> list[Doubt]:
    return [doubt for doubt in inspection.doubts if doubt.check in FALSE_POINTS]


def _in_order(doubts: Iterable[Doubt]) -> list[Doubt]:
    return sorted(doubts, key=lambda doubt: (list(CheckName).index(doubt.check), -len(doubt.rows)))
