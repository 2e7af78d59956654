"""Piles: points that several reports share, with the cities and place names that those reports give."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

import pandas as pd

from safecity.geography.distances import POINT, km_between, located
from safecity.reports import columns as col
from safecity.reports.place_names import is_generic
from safecity.reports.quality.addresses import Addresses
from safecity.reports.quality.doubts import Suspicion
from safecity.reports.quality.rules import CheckRule
from safecity.reports.tallies import commonest, share

MIN_PILE, BUSY_PILE = 3, 10
SAME_PLACE_KM = 1
_AGREEMENT = 0.7
"""The share of a name's reports that must stand together for the file to know where that name is."""
_SEVERAL_PLACES = 4
_NAMED_ELSEWHERE = 0.2
"""The share of a pile's reports whose names the file must put elsewhere. Most names are met only once."""
_SPOT_DEGREES = 0.004


class Scale(StrEnum):
    """What a false point stands for."""

    NOWHERE = "nowhere"
    TOWN = "town"
    DISTRICT = "district"


@dataclass(frozen=True, eq=False)
class Piles:
    """The shared points of a table. Only counted reports, the `voters`, are used to judge them."""

    addresses: Addresses
    rows: pd.DataFrame
    """Every report with a point: its city, names (see `Addresses.names`), and the number of its `point`."""

    @cached_property
    def voters(self) -> pd.DataFrame:
        """The counted reports with a point."""
        return self.rows[self.rows[col.COUNTED]]

    @cached_property
    def piled(self) -> pd.DataFrame:
        """The counted reports on shared points."""
        return self.voters[self.voters.groupby("point")["point"].transform("size") >= MIN_PILE]

    @cached_property
    def table(self) -> pd.DataFrame:
        """By point: where it is, its `size`, its commonest city, and how varied its `cities` and `names` are."""
        by_point = self.piled.groupby("point")
        named = self.piled[self.piled["name_key"] != ""]
        piles = by_point[POINT].first().assign(size=by_point.size(), cities=by_point[col.CITY].nunique())
        city = commonest(self.piled, "point", col.CITY)
        return piles.assign(
            **{col.CITY: city[col.CITY]},
            city_share=share(city["count"], piles["size"]),
            names=named.groupby("point")["name_key"].nunique().reindex(piles.index, fill_value=0),
            named_share=share(named["point"].value_counts(), piles["size"]),
            top_share=share(commonest(named, "point", "name_key")["count"], piles["size"]),
            bare=by_point["bare"].sum(),
        )

    def parts_on(self, points: "pd.Index[int]") -> pd.DataFrame:
        """Give every part of every address on some points, with its report's `row`."""
        rows = self.piled.loc[self.piled["point"].isin(points), ["point", "place_id", *POINT]]
        return rows.reset_index(names="row").merge(self.addresses.parts, on="place_id")

    def members(self, points: "pd.Index[int]") -> dict[Any, "pd.Index[int]"]:
        """Give the rows on each of some points."""
        on = self.rows["point"][self.rows["point"].isin(points)]
        return {point: on.index[at] for point, at in on.groupby(on).indices.items()}

    def named_elsewhere(self, km: float) -> "pd.Series[bool]":
        """Tell which piles gather the names of several places that the rest of the file puts over `km` away."""
        names = self._known_names
        sizes = self.table["size"]
        away = names[names["km"] > km]
        spots = (away[POINT] // _SPOT_DEGREES).assign(point=away["point"]).drop_duplicates()["point"].value_counts()
        far, near = (share(each.groupby("point")["count"].sum(), sizes) for each in (away, names[names["km"] <= km]))
        return (spots.reindex(sizes.index, fill_value=0) >= _SEVERAL_PLACES) & (far >= _NAMED_ELSEWHERE) & (far > near)

    @cached_property
    def _known_names(self) -> pd.DataFrame:
        """The names on varied piles that have one place elsewhere in the file, with that place and the `km` to it."""
        piles = self.table
        varied = piles.index[(piles["names"] >= _SEVERAL_PLACES) & (piles["top_share"] <= 0.5)]
        asked = self.piled[self.piled["point"].isin(varied)].value_counts(["point", "name_key"]).reset_index()
        # A point that has many names is no witness for any of them.
        witnesses = self.voters[~self.voters["point"].isin(piles.index[piles["top_share"] <= 0.5])]
        homes = _homes(witnesses[(witnesses["name_key"] != "") & (len(varied) > 0)])
        names = asked.merge(homes, on="name_key")
        names["km"] = km_between(names, piles.loc[names["point"]])
        nearest = names.sort_values("km").drop_duplicates(["point", "name_key"])
        return nearest[nearest["agreed"]]


def find_piles(table: pd.DataFrame, addresses: Addresses) -> Piles:
    """Number the points of a table that `read_addresses` has named."""
    rows = located(table[[*POINT, col.CITY, col.PLACE_NAME, col.COUNTED]].join(addresses.names))
    return Piles(addresses, rows.assign(point=rows.groupby(POINT).ngroup()))


def point_subject(latitude: float, longitude: float) -> str:
    """Write a point as it stands in a doubt's key.

    >>> point_subject(19.018432, 72.8432)
    '19.018432,72.843200'
    """
    return f"{latitude:.6f},{longitude:.6f}"


def of_a_point(rows: "pd.Index[int]", rule: CheckRule, where: Mapping[Any, Any], **facts: Any) -> Suspicion:
    """Suspect some reports' shared point, which is that of the row `where`."""
    point = [where[axis] for axis in POINT]
    return Suspicion(point_subject(*point), rows, rule, {"point": point, **facts})


def middles(rows: pd.DataFrame, keys: list[str], within_km: float = SAME_PLACE_KM) -> pd.DataFrame:
    """Give for each row its `group` by some keys, the group's middle, its own `km` from that, and `agreed`.

    A group is agreed on its middle if most of it stands within reach.
    """
    groups = rows.groupby(keys)
    found = groups[POINT].transform("median").assign(group=groups.ngroup())
    found["km"] = km_between(rows, found)
    return found.assign(agreed=(found["km"] <= within_km).groupby(found["group"]).transform("mean") >= _AGREEMENT)


def _homes(witnesses: pd.DataFrame) -> pd.DataFrame:
    """Give the middle of each name in each city, and whether its reports are `agreed` on it."""
    witnesses = witnesses[~is_generic(witnesses[col.PLACE_NAME])]
    homes = middles(witnesses, ["name_key", col.CITY]).assign(name_key=witnesses["name_key"])
    # Where repeated names do not keep to one place, they are descriptions, such as "by the tea stall".
    homes["agreed"] &= homes[homes.duplicated("group")].drop_duplicates("group")["agreed"].mean() >= 0.5
    return homes.drop_duplicates("group")
