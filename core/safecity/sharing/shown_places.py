"""What a brief may show of the Map's places: which of them, under what name, and where.

Only reports that may count towards a place have any say in its name or in where it is drawn.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import h3
import pandas as pd

from safecity.analysis.days import mostly_dated
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.places.cells import cells_of
from safecity.analysis.places.hotspots import count_places, in_rank_order
from safecity.analysis.places.naming import agreeing
from safecity.analysis.places.place import Places
from safecity.geography.distances import POINT, as_points
from safecity.geography.naming import public_points
from safecity.reports import columns as col
from safecity.reports.place_names import is_generic
from safecity.reports.tallies import commonest
from safecity.sharing.contents import Contents
from safecity.sharing.public_names import Named, Typed, is_hers, origins_among, spot_names, wide_names

RESOLUTION = 8
"""Cells about 900 m across. The next finer, 350 m, could point at one lane."""
WIDE_RESOLUTIONS = (7, 6, 5)
"""About 2.4, 6 and 17 km across."""
LANDMARK_METRES = 500
"""How wide a place is drawn round its landmark."""
MAX_SHOWN = 150
_ENOUGH_PLACES = 5
_BLANKS = {"name": "", "way": None, "city": "", "cell": "", "landmark": None, "wide": False, "label": None}


@dataclass(frozen=True, eq=False)
class ShownPlaces:
    """The places of a brief, and which reports are at each."""

    keys: "pd.Series[str]"
    """The place of each report that has one, shown or not."""
    table: pd.DataFrame
    """By key, in order, those that reach the minimum: what a `summary.Place` has, and a `label` in `places`."""
    places: Places
    unapproved: list[Typed]
    """The typed names under which the Map has the listed places."""


@dataclass(frozen=True, eq=False)
class Ground:
    """The reports from which a brief's places are chosen."""

    atlas: Atlas
    public: pd.DataFrame
    """All of the dataset's reports that may count towards a place."""
    rows: pd.DataFrame
    """Those of them that the brief covers."""
    people: "pd.Series[int]"
    minimum: int
    contents: Contents

    def enough(self, keys: pd.Series) -> pd.Index:
        """List the groups of reports that have the minimum of people."""
        people = self.people[keys.index].groupby(keys).nunique()
        return people.index[people >= self.minimum]

    def ranked(self, keys: "pd.Series[str]") -> pd.DataFrame:
        """Count and rank the groups that have the minimum of people."""
        counts = self.rows.loc[keys.index, col.DAY].groupby(keys).agg(reports="size", days="nunique")
        return in_rank_order(counts.loc[self.enough(keys)], mostly_dated(self.rows))


def shown_places(ground: Ground, cities: Collection[str]) -> ShownPlaces:
    """Choose a brief's places. `cities` are those that may be named.

    Where few spots reach the minimum, wider areas gather the rest. Where none does, names stand in, and then cities.
    """
    atlas, rows = ground.atlas, ground.rows
    city = rows[col.CITY].where(rows[col.CITY].isin(cities if len(cities) > 1 else []), "")
    for kind in dict.fromkeys([atlas.usual_kind, "spots", "names"]):
        places = atlas.places(kind)
        origins = _origins(ground, places)
        keys, table, unapproved = _of_the_map(ground, places, origins)
        if kind == "spots":
            wide = _wide_cells(ground, rows[~rows.index.isin(keys.index[keys.isin(table.index)])], table, len(keys))
            keys = pd.concat([keys.drop(wide.index), "wide:" + wide]).sort_index()
            table = pd.concat([table, _wide_areas(ground, wide, origins)])
        if len(table):
            usual = commonest(pd.DataFrame({"key": keys, "city": city[keys.index]}).query("city != ''"), "key", "city")
            shared = usual.loc[usual["count"] >= ground.minimum, "city"].reindex(table.index, fill_value="")
            return ShownPlaces(keys, table.assign(city=shared), places, unapproved)
    keys = ("city:" + city)[city != ""]
    table = ground.ranked(keys)
    names = [atlas.edits.brief_names.get(key) or key.removeprefix("city:") for key in table.index]
    return ShownPlaces(keys, table.assign(**_BLANKS).assign(name=names), places, [])


def metres_across(cell: str) -> float:
    """Measure a cell between opposite sides."""
    return float((2 * h3.cell_area(cell, "m^2") / 3**0.5) ** 0.5)


def _origins(ground: Ground, places: Places) -> pd.DataFrame:
    labels = places.among(ground.public)
    middles = ground.public.loc[labels.index, POINT].groupby(labels).median().loc[ground.enough(labels)].dropna()
    return origins_among(places.table[is_hers(places.table, ground.contents.approved)], middles)


def _of_the_map(
    ground: Ground, places: Places, origins: pd.DataFrame
) -> tuple["pd.Series[str]", pd.DataFrame, list[Typed]]:
    table, labels = count_places(ground.rows, places), places.among(ground.public)
    # "Bus stop" names no place, though it may describe one that the map locates.
    is_a_place = ~is_generic(table["typed"]) | (table["own"] != "") | (places.kind == "spots")
    table = table[table.index.isin(ground.enough(places.among(ground.rows))) & is_a_place].head(MAX_SHOWN)
    labels, hers = labels[labels.isin(table.index)], is_hers(table, ground.contents.approved)
    members, listed = ground.public.loc[labels.index], table.index[: ground.contents.places]
    shown = table[["reports", "days"]].assign(**_BLANKS).assign(label=table.index.astype(object))
    names = {label: Named(name) for label, name in table["place"].where(hers, "").items()}
    if places.kind == "spots" and len(table):
        # A place that the user joined to another goes by that one's landmark.
        core = labels[~labels.index.isin(places.joined)]
        core = labels[labels.index.isin(core.index) | (labels.map(core.value_counts()).fillna(0) < ground.minimum)]
        middles = members.loc[core.index, POINT].groupby(core).median().loc[table.index]
        mostly_public = labels.value_counts()[table.index] > places.labels.value_counts()[table.index] / 2
        wanting = table.assign(mostly_public=mostly_public, listed=table.index.isin(listed))[~hers]
        names |= zip(wanting.index, spot_names(ground.atlas, wanting, middles[~hers], origins), strict=True)
        cells = commonest(pd.DataFrame({"label": labels, "cell": cells_of(members, RESOLUTION)}), "label", "cell")
        landmarks = public_points(middles, ground.atlas.streets, LANDMARK_METRES / 2000)
        points = dict(zip(landmarks.index, map(tuple, landmarks.to_numpy().tolist()), strict=True))
        shown = shown.assign(cell=cells["cell"], landmark=_objects([points.get(label) for label in table.index]))
    shown = shown.assign(
        name=[each.name for each in names.values()], way=_objects([each.way for each in names.values()])
    )
    waiting = table.loc[listed][lambda top: (top["typed"] != "") & (top["place"] != shown["name"][top.index])]
    once_each = ~pd.DataFrame({"label": labels, "person": ground.people[labels.index]}).duplicated()
    givers = agreeing(members[once_each], labels[once_each], waiting["typed"])
    unapproved = [Typed(name, "place", givers[label], names[label].name) for label, name in waiting["typed"].items()]
    keys = "place:" + places.among(ground.rows).astype("str")
    return keys, shown.set_axis("place:" + table.index.astype("str")), unapproved


def _objects(values: list[object]) -> "pd.api.extensions.ExtensionArray":
    """Tuples stay whole, one to a cell."""
    return pd.Series(values, dtype=object).array


def _wide_cells(ground: Ground, left: pd.DataFrame, listed: pd.DataFrame, located: int) -> "pd.Series[str]":
    """Widen the reports that no listed spot holds, each only as far as it needs, until the list says enough."""
    taken = pd.Series(index=left.index[:0], dtype="str")
    for resolution in WIDE_RESOLUTIONS:
        if len(listed) + taken.nunique() >= _ENOUGH_PLACES or listed["reports"].sum() + len(taken) >= located / 2:
            break
        cells = cells_of(left.drop(taken.index), resolution)
        taken = pd.concat([taken, cells[cells.isin(ground.enough(cells))]])
    return taken


def _wide_areas(ground: Ground, cells: "pd.Series[str]", origins: pd.DataFrame) -> pd.DataFrame:
    table = ground.ranked(cells)
    names = wide_names(ground.atlas, table.index, as_points(*map(h3.cell_to_latlng, table.index)), origins)
    own: dict[str, Any] = {"name": [each.name for each in names], "way": _objects([each.way for each in names])}
    return table.assign(**_BLANKS).assign(**own, cell=table.index, wide=True).set_axis("wide:" + table.index)
