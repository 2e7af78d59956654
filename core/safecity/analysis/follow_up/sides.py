"""Which reports a promise or a drive is about today, and which it can be set against."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from safecity.analysis.follow_up.promises import EVERYWHERE, Where
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.places.grouping import SPOT_RADIUS_KM
from safecity.analysis.places.hotspots import count_places
from safecity.analysis.places.own_edits import Anchor
from safecity.analysis.places.place import Places
from safecity.geography.areas import Area
from safecity.geography.distances import POINT, located, nearest_value
from safecity.reports import columns as col
from safecity.reports.place_names import name_keys

_SAME_CITY_KM = 25
_MOST_PLACES_OFFERED = 2000
_NOWHERE = -1


@dataclass(frozen=True, eq=False)
class Sides:
    """The two sides of a comparison: the reports from a `Where`, and those from the rest of its city."""

    where: Where
    """Under its present name."""
    here: "pd.Series[int]"
    """The place of each of its reports. A day counts once at each place."""
    rest: "pd.Series[int]"
    """The same for the rest of its city, or for a city, the other cities. A report that may be from here is not."""


def sides_of(where: Where, atlas: Atlas, areas: Sequence[Area]) -> Sides:
    """Find what a record's place, area or city has become. One that has gone has no reports."""
    rows = atlas.counted
    if where.kind == "city":
        return _city(where, rows, atlas.places())
    if where.kind == "area":
        # It is the area with that outline if renamed, or with that name if redrawn. Once removed, it is as it was.
        same = [each for each in areas if each.stored == where.mark] or [
            each for each in areas if each.name == where.name
        ]
        area = min(same, key=lambda each: each.name != where.name, default=Area(where.name, where.mark))
        return _part_of_a_city(_at_area(area), area.holds(rows), rows, atlas.spots)
    places = atlas.places(where.kind)
    label = _label_at(Anchor.read(where.mark), rows.loc[places.labels.index], places)
    return Sides(where, places.labels[:0], places.labels[:0]) if label is None else place_sides(label, rows, places)


def place_sides(label: int, rows: pd.DataFrame, places: Places) -> Sides:
    """Give the sides of one spot or named place."""
    return _part_of_a_city(_at_place(places, label), places.labels == label, rows, places)


def _part_of_a_city(where: Where, inside: "pd.Series[bool]", rows: pd.DataFrame, places: Places) -> Sides:
    inside = inside[places.labels.index]
    cities = rows[col.CITY][places.labels.index]
    return Sides(where, places.labels[inside], places.labels[~inside & cities.isin(cities[inside].mode()[:1])])


def _city(where: Where, rows: pd.DataFrame, places: Places) -> Sides:
    labels = places.labels.reindex(rows.index, fill_value=_NOWHERE)
    cities = rows[col.CITY]
    if not where.name:
        return Sides(where, labels, labels[:0])
    if not cities.eq(where.name).any() and (near := _nearest(Anchor.read(where.mark), rows, _SAME_CITY_KM)) is not None:
        where = replace(where, name=cities[near] or where.name)
    return Sides(where, labels[cities == where.name], labels[~cities.isin([where.name, ""])])


def _label_at(anchor: Anchor, rows: pd.DataFrame, places: Places) -> int | None:
    """Find the place that now holds an anchor's reports, which follow it through every join."""
    if places.grouping == "spots":
        near = _nearest(anchor, rows, SPOT_RADIUS_KM)
        return None if near is None else int(places.labels[near])
    named = name_keys(rows[col.PLACE_NAME]) == anchor.name
    in_city = rows[col.CITY] == anchor.city
    # Where no report has its city any more, the city was renamed.
    labels = places.labels[named & in_city if in_city.any() else named]
    return int(labels.iloc[0]) if labels.nunique() == 1 else None


def _nearest(anchor: Anchor, rows: pd.DataFrame, within_km: float) -> int | None:
    """Give the position of the report nearest to an anchor, if it has a point and one is within reach."""
    point = located(pd.DataFrame([anchor[:2]], columns=POINT))
    return next(iter(nearest_value(point, located(rows[POINT].assign(at=rows.index)), "at", within_km)), None)


def choices(atlas: Atlas, areas: Sequence[Area], city: str = "") -> list[Where]:
    """List where a record can be: her areas, the Map's places with those of `city` first, the cities, everywhere."""
    rows = atlas.counted
    places = atlas.places()
    ranked = count_places(rows, places)
    labels = ranked.index[(ranked[col.CITY] != city).to_numpy().argsort(kind="stable")] if city else ranked.index
    middles = rows[rows[col.CITY] != ""].groupby(col.CITY)[POINT].median().round(3)
    anchors = [
        Anchor(None, None, name, "") if pd.isna(north) else Anchor(north, east, name, "")
        for name, north, east in middles.itertuples()
    ]
    cities = [Where("city", anchor.city, json.dumps(anchor)) for anchor in anchors]
    offered = (_at_place(places, label) for label in labels[:_MOST_PLACES_OFFERED])
    return [*map(_at_area, areas), *offered, *cities, EVERYWHERE]


def _at_place(places: Places, label: int) -> Where:
    name = places.name(label)
    anchor = places.table["anchor"][label]
    return Where("names" if places.grouping == "names" else "spots", name, anchor)


def _at_area(area: Area) -> Where:
    return Where("area", area.name, area.stored)
