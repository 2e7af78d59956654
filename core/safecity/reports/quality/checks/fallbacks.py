"""The point on which a geocoder puts every place that it does not know."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import pandas as pd
from scipy.spatial import KDTree

from safecity.geography.distances import POINT, in_space, km_to_namesake
from safecity.reports import columns as col
from safecity.reports.place_names import name_keys
from safecity.reports.quality.check import PointCheck, Suspicion, Values
from safecity.reports.quality.doubts import CheckName
from safecity.reports.quality.piles import Piles, Scale, point_subject
from safecity.reports.quality.rules import Certainty, Rule, first_to_fire
from safecity.reports.tallies import share

TOWNS_FAR_AWAY = Rule(
    "towns-far-away", Certainty.PROVEN, "Their addresses name towns that the file puts over 60 km away."
)
NAMES_FAR_AWAY = Rule(
    "names-far-away", Certainty.PROVEN, "No other report is near, and the file puts their place names over 60 km away."
)
MANY_CITIES = Rule("many-cities", Certainty.LIKELY_FAULTY, "They give several cities, which the file cannot locate.")

_OTHER_TOWN_KM = 60
_MIN_REPORTS, _SEVERAL = 5, 3
_CELL_DECIMALS = 1
"""Other reports are taken by cells of about 10 km, which is close enough to tell towns apart."""
_FROM_AWAY = 0.3
_ALONE = 0.8
"""A pile is alone when it holds this share of all the reports within reach of it."""


@dataclass(frozen=True)
class Fallbacks(PointCheck):
    name = CheckName.FALLBACK
    if_upheld: ClassVar[Values] = {**PointCheck.if_upheld, col.CITY: ""}

    piles: Piles

    def find(self, table: pd.DataFrame) -> Iterator[Suspicion]:
        if self.piles.piled.empty:
            return
        piles = self.piles.table
        labelled = (piles["cities"] > 1) & (piles["top_share"] <= 0.5)
        piles = piles[(piles["size"] >= _MIN_REPORTS) & ((piles["names"] >= _SEVERAL) | labelled)]
        if piles.empty:
            return
        alone = self._alone(piles)
        fired = {TOWNS_FAR_AWAY: self._from_other_towns(piles, piles.index[alone], labelled.index[labelled])}
        if alone.any():
            fired[NAMES_FAR_AWAY] = alone & self.piles.named_elsewhere(_OTHER_TOWN_KM)[piles.index]
        fired[MANY_CITIES] = labelled[piles.index] & (piles["cities"] >= _SEVERAL) & (piles["city_share"] <= 0.5)
        rules = first_to_fire(fired)
        for point, rows in self.piles.members(rules.index).items():
            where = tuple(piles.loc[point, POINT])
            yield Suspicion(point_subject(*where), rows, rules[point], {"point": where, "scale": Scale.NOWHERE})

    def _alone(self, piles: pd.DataFrame) -> "pd.Series[bool]":
        cells = self.piles.voters[POINT].round(_CELL_DECIMALS).value_counts().reset_index()
        nearby = KDTree(in_space(cells)).query_ball_point(in_space(piles), _OTHER_TOWN_KM)
        counts = cells["count"].to_numpy()
        return piles["size"] >= [_ALONE * counts[each].sum() for each in nearby]

    def _from_other_towns(
        self, piles: pd.DataFrame, alone: "pd.Index[int]", labelled: "pd.Index[int]"
    ) -> "pd.Series[bool]":
        """Tell on which piles more reports name a town that lies far away than one that lies near."""
        voters, parts = self.piles.voters, self.piles.addresses.within_regions
        on_piles = voters["point"].isin(piles.index)
        suspects, witnesses = voters[on_piles], voters.loc[~on_piles, [col.CITY, "place_id", *POINT]]
        witnesses = witnesses.round(dict.fromkeys(POINT, _CELL_DECIMALS)).drop_duplicates()
        said = self.piles.parts_on(piles.index)
        # Districts have namesakes in other towns, so they speak only against a point that no other report is near.
        district = said["point"].isin(alone) & (said["position"] > 0) & ~(said["generic"] | said["venue"])
        towns = said[said["whole_city"] | (district & ~said["region"])]
        mentions = parts.loc[parts["key"].isin(towns["key"].unique()), ["place_id", "key"]]
        known = pd.concat([witnesses.assign(key=name_keys(witnesses[col.CITY])), witnesses.merge(mentions)])
        km = _km_to_town(towns, known, "key").groupby(towns["row"]).min().reindex(suspects.index)
        by_label = suspects["point"].isin(labelled) & (_km_to_town(suspects, witnesses, col.CITY) > _OTHER_TOWN_KM)
        away = suspects[(km > _OTHER_TOWN_KM) | by_label]
        ways = away.drop_duplicates(["point", "place_id", col.CITY])["point"].value_counts()
        far = share(away["point"].value_counts(), piles["size"])
        near = share(suspects.loc[km <= _OTHER_TOWN_KM, "point"].value_counts(), piles["size"])
        return (far >= _FROM_AWAY) & (far > near) & (ways.reindex(piles.index, fill_value=0) >= _SEVERAL)


def _km_to_town(rows: pd.DataFrame, witnesses: pd.DataFrame, column: str) -> "pd.Series[float]":
    """Measure from each row's point to the town that it names, once for each point and name."""
    pair = rows.groupby(["point", column], sort=False).ngroup()
    return pd.Series(km_to_namesake(rows[~pair.duplicated()], witnesses, column)[pair], rows.index)
