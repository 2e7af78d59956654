"""Places ranked by the different days on which they were reported, with what can be said of each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from safecity.analysis.filters import Filters
from safecity.analysis.places.cells import cells_of
from safecity.analysis.places.evidence import TREND, Evidence, weigh_evidence, weigh_in_turn
from safecity.analysis.places.peaks import Peak, find_peaks
from safecity.analysis.places.place import APPROXIMATE, Places
from safecity.analysis.places.visits import Visits
from safecity.analysis.view import has
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.reports.people import known_people

_NO_FILTERS = Filters()
_OUTSIDE_RESOLUTION = 8
LASTING = 3
"""A hotspot has reports on so many days, and from so many people."""
Ranked = Mapping[str, Any]
"""A row of `Hotspots.table`."""


@dataclass(frozen=True, eq=False)
class Hotspots:
    """The `places` of some reports, ranked, with the evidence on each."""

    rows: pd.DataFrame
    places: Places
    table: pd.DataFrame
    """Every place that has a report, in order, by label: the columns of `Places.table`, `rank`, and these.

    - `reports`, of which `approximate` were placed by name and `campaign` come from campaign days
    - `days`, of which `dated_days` have a trusted date; the rest are sittings at which reports were entered
    - `first` and `last`: the trusted dates
    - `people`: different reporters. Reports that may be of one incident count as one person's
    - `unconfirmed`: the reports that may be of one incident
    - `weight`, by which it is ranked; `peak`, a `Peak`; `trend`, a verdict
    - the reports of each category, under `col.has`
    """
    evidence: Evidence
    by_days: bool
    """False when most reports have no date at all, and places are ranked by their reports instead."""


def first_places(table: pd.DataFrame, number: int | None = None) -> dict[int, Ranked]:
    """Give the first rows of `Hotspots.table`, by label."""
    names = table.columns.tolist()
    rows = table[:number].to_numpy()
    return {label: dict(zip(names, row, strict=True)) for label, row in zip(table.index, rows, strict=False)}


def counts_at(place: Ranked, categories: Categories) -> dict[str, int]:
    """Give the reports of each category at a place: hers first, by their reports, without zeros."""
    counts = {category: place[col.has(category)] for category in categories if place.get(col.has(category))}
    return dict(sorted(counts.items(), key=lambda pair: (categories[pair[0]].rank, -pair[1])))


def count_places(rows: pd.DataFrame, places: Places) -> pd.DataFrame:
    """Make `Hotspots.table` without categories, peak and trend."""
    return _ranked(rows, Visits(rows, places.labels), places)


def _by_days(visits: Visits) -> bool:
    return bool(pd.notna(visits.column(col.DAY)).sum() >= len(visits.place) / 2)


def _ranked(rows: pd.DataFrame, visits: Visits, places: Places, **more: Any) -> pd.DataFrame:
    """Count the places' reports and put them in order, with `more` columns that are in the order of their labels."""
    dates = visits.column(col.DATE)
    incidents = visits.numbers(col.INCIDENT)
    flags = {
        "reports": None,
        "approximate": visits.says(col.PRECISION, APPROXIMATE),
        "campaign": visits.column(col.CAMPAIGN),
        "unconfirmed": ~np.isnan(incidents),
    }
    values = {"days": visits.column(col.DAY), "dated_days": dates, "people": visits.of(known_people(rows))}
    counts = {name: visits.total(each).astype(int) for name, each in flags.items()}
    counts |= {name: visits.distinct(each) for name, each in values.items()}
    by_place = pd.Series(dates).groupby(visits.place)
    counts |= {"first": by_place.min().to_numpy(), "last": by_place.max().to_numpy()}

    once_each = counts["reports"] - counts["unconfirmed"] + visits.distinct(incidents)
    weight, tie_break = (counts["days"], once_each) if _by_days(visits) else (once_each, counts["days"])
    # One woman's own lane is no hotspot, however often she tells of it.
    counts["weight"] = np.where(counts["people"] < LASTING, np.minimum(weight, counts["people"]), weight)
    order = np.lexsort([-tie_break, -counts["weight"]])
    table = pd.DataFrame(counts | more | {"rank": order.argsort() + 1}, visits.labels).take(order)
    return pd.concat([table, places.table.loc[table.index]], axis="columns")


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
    visits = Visits(rows, places.labels)
    tested = filters.telling(categories.leading)
    if places.grouping == "areas":
        layers = _without_overlap(places.among(rows))
        evidence = weigh_in_turn(rows, [_with_the_rest(rows, layer) for layer in layers], tested, split)
    else:
        evidence = weigh_evidence(rows, places.labels, tested, split)
    counts = {col.has(name): visits.total(visits.of(has(rows, name))).astype(int) for name in categories}
    peaks = (
        np.full(len(visits.labels), Peak(filtered=True)) if filters.times else np.fromiter(find_peaks(visits), object)
    )
    table = _ranked(rows, visits, places, **counts, peak=peaks, trend=evidence.verdicts(TREND, visits.labels).array)
    return Hotspots(rows, places, table, evidence, _by_days(visits))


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
