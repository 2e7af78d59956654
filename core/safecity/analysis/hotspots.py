"""Places ranked by the separate days on which they were reported, with what can be said of each."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from safecity.analysis.days import mostly_dated
from safecity.analysis.evidence import TREND, Evidence, weigh_evidence
from safecity.analysis.peaks import Peak, find_peaks
from safecity.analysis.places import APPROXIMATE, Places


@dataclass(frozen=True, eq=False)
class Hotspots:
    table: pd.DataFrame
    """Every place that has a report, in order, by label: the columns of `Places.table`, `rank`, and these.

    `reports`, of which `approximate` were placed by name and `campaign` come from campaign days; `days`, of which
    `dated_days` have a trusted date and the rest are sittings at which reports were entered; `first` and `last`
    trusted date; reports of each form; `peak`, a `Peak`; `trend`, a verdict.
    """
    evidence: Evidence
    by_days: bool
    """False when most reports have no date at all, and places are ranked by their reports instead."""


def count_places(rows: pd.DataFrame, places: Places) -> pd.DataFrame:
    """`Hotspots.table` without forms, peak and trend."""
    labels = places.among(rows)
    marked = rows[["day", "date", "campaign"]].assign(approximate=rows["precision"] == APPROXIMATE).loc[labels.index]
    counts = marked.groupby(labels).agg(
        reports=("day", "size"),
        days=("day", "nunique"),
        dated_days=("date", "nunique"),
        approximate=("approximate", "sum"),
        campaign=("campaign", "sum"),
        first=("date", "min"),
        last=("date", "max"),
    )
    order = ["days", "reports"] if mostly_dated(marked) else ["reports", "days"]
    counts = counts.sort_values(order, ascending=False, kind="stable")
    return counts.assign(rank=range(1, len(counts) + 1)).join(places.table)


def rank_hotspots(
    rows: pd.DataFrame, places: Places, forms: Sequence[str], split: pd.Timestamp | None = None
) -> Hotspots:
    """`split` starts the trend's later period."""
    labels = places.among(rows)
    at_places = rows.loc[labels.index, ["day", *forms]]
    peaks, evidence = find_peaks(rows, labels), weigh_evidence(rows, labels, forms, split)
    table = count_places(rows, places).join(at_places[list(forms)].groupby(labels).sum().astype(int))
    table["peak"] = pd.Series([peaks.get(label, Peak()) for label in table.index], table.index, object)
    table["trend"] = evidence.verdicts(TREND, table.index)
    return Hotspots(table, evidence, mostly_dated(at_places))
