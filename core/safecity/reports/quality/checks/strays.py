"""Busy points that lie far outside the district that their own address names."""

from collections.abc import Iterator

import pandas as pd

from safecity.geography.distances import POINT
from safecity.reports import columns as col
from safecity.reports.quality.doubts import Suspicion
from safecity.reports.quality.piles import BUSY_PILE, Piles, Scale, middles, of_a_point
from safecity.reports.quality.rules import CheckRule

_DISTRICT_KM, _FAR_KM = 2, 4
_MIN_POINTS = 10


def find(piles: Piles, judged: "pd.Index[int]") -> Iterator[Suspicion]:
    """Suspect the reports on a busy point that name a small district far off, unless they are `judged` already."""
    parts = piles.addresses.parts
    rows = piles.rows.drop(judged)
    districts = parts[(parts["position"] > 0) & ~parts[["region", "city", "generic", "venue"]].any(axis="columns")]
    if districts.empty or piles.piled.empty:
        return
    said = rows[rows[col.COUNTED]].merge(districts[["place_id", "key", "text"]], on="place_id")
    said = said.join(middles(said, [col.CITY, "key"], _DISTRICT_KM).drop(columns=POINT))
    # Many separate points must show that the district is small; one busy centre does not.
    inside = said["point"].where(said["km"] <= _DISTRICT_KM).groupby(said["group"]).transform("nunique")
    busy = said.groupby(["group", "point"])["km"].transform("size") >= BUSY_PILE
    strays = said[said["agreed"] & (inside >= _MIN_POINTS) & busy & (said["km"] > _FAR_KM)]
    for stray in strays.drop_duplicates("point").to_dict("records"):
        naming = rows["place_id"].isin(districts.loc[districts["key"] == stray["key"], "place_id"])
        members = rows.index[naming & (rows["point"] == stray["point"])]
        facts = {"scale": Scale.DISTRICT, "district": stray["text"], "km": stray["km"]}
        yield of_a_point(members, CheckRule.OUTSIDE_ITS_DISTRICT, stray, **facts)
