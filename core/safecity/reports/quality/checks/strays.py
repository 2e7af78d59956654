"""Busy points that lie far outside the district that their own address names."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from safecity.geography.distances import POINT, km_between, located
from safecity.reports import columns as col
from safecity.reports.quality.addresses import Addresses
from safecity.reports.quality.check import PointCheck, Suspicion
from safecity.reports.quality.doubts import CheckName
from safecity.reports.quality.piles import AGREEMENT, BUSY_PILE, Scale, point_subject
from safecity.reports.quality.rules import Certainty, Rule

OUTSIDE_ITS_DISTRICT = Rule(
    "outside-its-district", Certainty.PROVEN, "Their addresses name a small district over 4 km from their point."
)

_DISTRICT_KM, _FAR_KM = 2, 4
_MIN_POINTS = 10


@dataclass(frozen=True)
class Strays(PointCheck):
    name = CheckName.STRAY

    addresses: Addresses
    judged: "pd.Index[int]"
    """The rows of points that an earlier check has spoken of."""

    def find(self, table: pd.DataFrame) -> Iterator[Suspicion]:
        districts = self.addresses.districts
        if districts.empty:
            return
        rows = table[[col.CITY, col.COUNTED, *POINT]].assign(place_id=self.addresses.place_ids)
        rows = located(rows.drop(self.judged))
        rows = rows.assign(point=rows.groupby(POINT).ngroup())
        said = rows[rows[col.COUNTED]].merge(districts[["place_id", "key", "text"]], on="place_id")
        district = said.groupby([col.CITY, "key"]).ngroup()
        said["km"] = km_between(said, said.groupby(district)[POINT].transform("median"))
        inside = said["km"] <= _DISTRICT_KM
        # Many separate points must show that the district is small; one busy centre does not.
        compact = inside.groupby(district).transform("mean") >= AGREEMENT
        compact &= said["point"].where(inside).groupby(district).transform("nunique") >= _MIN_POINTS
        busy = said.groupby([district, "point"])["km"].transform("size") >= BUSY_PILE
        for stray in said[compact & busy & (said["km"] > _FAR_KM)].drop_duplicates("point").to_dict("records"):
            naming = rows["place_id"].isin(districts.loc[districts["key"] == stray["key"], "place_id"])
            where = stray[col.LATITUDE], stray[col.LONGITUDE]
            facts = {"point": where, "scale": Scale.DISTRICT, "district": stray["text"], "km": stray["km"]}
            members = rows.index[naming & (rows["point"] == stray["point"])]
            yield Suspicion(point_subject(*where), members, OUTSIDE_ITS_DISTRICT, facts)
