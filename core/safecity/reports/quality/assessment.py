"""Run every check on a reports table."""

from dataclasses import dataclass

import pandas as pd

from safecity.reports.dataset import Edits
from safecity.reports.quality.campaigns import find_campaigns
from safecity.reports.quality.clocks import clear_bulk_stamps, clear_impossible_dates, clear_midnights
from safecity.reports.quality.copies import find_copies
from safecity.reports.quality.findings import KINDS, Finding, Ledger, summarise
from safecity.reports.quality.places import settle_places
from safecity.reports.quality.swaps import repair_swaps
from safecity.reports.quality.typing_runs import clear_typing_runs

_NO_EDITS = Edits()


@dataclass(frozen=True, eq=False)
class Assessment:
    table: pd.DataFrame
    """Every report, in order, with only the date, time and point that can be trusted, one name a city, and:

    - `counted`: False for the extra copies of a report;
    - `precision`: exact, approximate, city or unplaced; the last two have no point;
    - `place_name`, and `is_address` where that name may be someone's home;
    - `campaign`: the file dates it on a day far busier than its city's usual ones.
    """
    findings: list[Finding]
    """By kind, and the largest first."""

    def summary(self) -> list[str]:
        """What was set aside and why, one line a kind, with no text from the file. Empty for a clean file."""
        return summarise(self.findings)


def assess(reports: pd.DataFrame, edits: Edits = _NO_EDITS) -> Assessment:
    """Find what would draw a false map or false hours, and set it aside unless the user has overruled the finding."""
    ledger = Ledger(reports.index, edits.overruled)
    table = reports.reset_index(drop=True)
    repair_swaps(table, ledger)
    table["counted"] = find_copies(table, ledger)
    places = settle_places(table, edits, ledger)

    clear_impossible_dates(table, ledger)
    # Before batches lose their dates, so that a place known only from a batch can be told from a lasting one.
    table["campaign"] = find_campaigns(table.assign(city=places["city"]), ledger)
    clear_bulk_stamps(table, ledger)
    clear_midnights(table, ledger)
    clear_typing_runs(table, ledger)

    table[places.columns] = places
    order = list(KINDS)
    findings = sorted(ledger.findings, key=lambda finding: (order.index(finding.kind), -len(finding.rows)))
    return Assessment(table.set_axis(reports.index), findings)
