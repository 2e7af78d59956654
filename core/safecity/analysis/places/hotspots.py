"""Places ranked by the different days on which they were reported, with what can be said of each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from safecity.analysis.days import mostly_dated
from safecity.analysis.filters import Filters
from safecity.analysis.places.cells import cells_of
from safecity.analysis.places.evidence import TREND, Evidence, weigh_evidence, weigh_in_turn
from safecity.analysis.places.peaks import Peak, find_peaks
from safecity.analysis.places.place import APPROXIMATE, Places
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.people import known_people

_NO_FILTERS = Filters()
_OUTSIDE_RESOLUTION = 8
LASTING = 3
"""A hotspot has reports on so many days, and from so many people."""


@dataclass(frozen=True, eq=False)
class Hotspots:
    """Ranked places, with the evidence on each."""

    table: pd.DataFrame
    """Every place that has a report, in order, by label: the columns of `Places.table`, `rank`, and these.

    `reports`, of which `approximate` were placed by name and `campaign` come from campaign days; `days`, of which
    `dated_days` have a trusted date and the rest are sittings at which reports were entered; `first` and `last`
    trusted date; `people`, of whom reports that may be of one incident make one; `unconfirmed`, those reports;
    `weight`, by which it is ranked; reports of each category, under `col.has`; `peak`, a `Peak`; `trend`, a verdict.
    """
    evidence: Evidence
    by_days: bool
    """False when most reports have no date at all, and places are ranked by their reports instead."""


def counts_at(place: "pd.Series[Any] | Mapping[Any, Any]", categories: Categories) -> dict[str, int]:
    """Give the reports of each category in a row of `Hotspots.table`: hers first, by their reports, without zeros."""
    counts = {category: place[col.has(category)] for category in categories if place.get(col.has(category))}
    return dict(sorted(counts.items(), key=lambda pair: (categories[pair[0]].rank, -pair[1])))


def in_rank_order(counts: pd.DataFrame, by_days: bool) -> pd.DataFrame:
    """Sort places by their separate `days`, so that one workshop cannot lead, or else by their `reports`."""
    return counts.sort_values(["days", "reports"] if by_days else ["reports", "days"], ascending=False, kind="stable")


def count_places(rows: pd.DataFrame, places: Places) -> pd.DataFrame:
    """Make `Hotspots.table` without categories, peak and trend."""
    labels = places.among(rows)
    marked = rows[[col.DAY, col.DATE, col.CAMPAIGN, col.INCIDENT]].assign(
        approximate=rows[col.PRECISION] == APPROXIMATE, person=known_people(rows)
    )
    marked = marked.loc[labels.index]
    counts = marked.groupby(labels.to_numpy()).agg(
        reports=(col.DAY, "size"),
        days=(col.DAY, "nunique"),
        dated_days=(col.DATE, "nunique"),
        approximate=("approximate", "sum"),
        campaign=(col.CAMPAIGN, "sum"),
        first=(col.DATE, "min"),
        last=(col.DATE, "max"),
        people=("person", "nunique"),
        unconfirmed=(col.INCIDENT, "count"),
        incidents=(col.INCIDENT, "nunique"),
    )
    by_days = mostly_dated(marked)
    once_each = pd.DataFrame(
        {"days": counts["days"], "reports": counts["reports"] - counts["unconfirmed"] + counts.pop("incidents")}
    )
    # One woman's own lane is no hotspot, however often she tells of it.
    unit, few = "days" if by_days else "reports", counts["people"] < LASTING
    once_each[unit] = once_each[unit].mask(few, np.minimum(once_each[unit], counts["people"]))
    counts = counts.assign(weight=once_each[unit]).loc[in_rank_order(once_each, by_days).index]
    return counts.assign(rank=range(1, len(counts) + 1)).join(places.table)


def rank_hotspots(
    rows: pd.DataFrame,
    places: Places,
    categories: Categories,
    split: pd.Timestamp | None = None,
    filters: Filters = _NO_FILTERS,
) -> Hotspots:
    """Rank places, with their categories, peak hours and evidence.

    `split` starts the trend's later period. `filters` chose the rows, and what they force is not given as a finding.
    Every category is counted, and the leading ones are tested.
    """
    labels = places.among(rows)
    at_places = rows.loc[labels.index, [col.DAY, *col.has.each(categories)]]
    layers, tested = _without_overlap(labels), filters.telling(categories.leading)
    if places.grouping == "areas":
        evidence = weigh_in_turn(rows, [_with_the_rest(rows, layer) for layer in layers], tested, split)
    else:
        evidence = weigh_evidence(rows, labels, tested, split)
    peaks = (
        {} if filters.times else {label: peak for layer in layers for label, peak in find_peaks(rows, layer).items()}
    )
    counts = at_places[col.has.each(categories)].groupby(labels.to_numpy()).sum().astype(int)
    table = count_places(rows, places).join(counts)
    no_peak = Peak(filtered=bool(filters.times))
    table["peak"] = pd.Series([peaks.get(label, no_peak) for label in table.index], table.index, object)
    table["trend"] = evidence.verdicts(TREND, table.index)
    return Hotspots(table, evidence, mostly_dated(at_places))


def _without_overlap(labels: "pd.Series[int]") -> "list[pd.Series[int]]":
    """Deal places into sets in which no two share a report."""
    if labels.index.is_unique:
        return [labels]
    layers: list[tuple[set[int], list[int]]] = []
    for label, reports in labels.groupby(labels.to_numpy()).groups.items():
        if not (layer := next((each for each in layers if each[0].isdisjoint(reports)), None)):
            layers.append(layer := (set(), []))
        layer[0].update(reports)
        layer[1].append(int(str(label)))
    return [labels[labels.isin(members)] for _, members in layers]


def _with_the_rest(rows: pd.DataFrame, labels: "pd.Series[int]") -> "pd.Series[int]":
    """Give the reports outside some areas negative labels, by where they lie, to stand for the rest of the city."""
    outside = cells_of(rows.drop(labels.index), _OUTSIDE_RESOLUTION)
    return pd.concat([labels, pd.Series(-1 - outside.factorize()[0], outside.index, np.int64)])
