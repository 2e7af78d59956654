"""The point on which a geocoder puts every place that it does not know."""

from collections.abc import Iterator

import pandas as pd
import scipy

from safecity.geography.distances import POINT, in_space, km_to_namesake
from safecity.reports import columns as col
from safecity.reports.place_names import name_keys
from safecity.reports.quality.doubts import Suspicion
from safecity.reports.quality.piles import Piles, Scale, of_a_point
from safecity.reports.quality.rules import CheckRule, first_to_fire
from safecity.reports.tallies import look_up, share

_OTHER_TOWN_KM = 60
_MIN_REPORTS, _SEVERAL = 5, 3
_CELL_DECIMALS = 1
"""Other reports are taken by cells of about 10 km, which is close enough to tell towns apart."""
_FROM_AWAY = 0.3
_ALONE = 0.8
"""A pile is alone when it holds this share of all the reports within reach of it."""


def find(piles: Piles) -> Iterator[Suspicion]:
    """Suspect the shared points whose reports name places or cities that lie far away."""
    if piles.piled.empty:
        return
    table = piles.table.assign(labelled=(piles.table["cities"] > 1) & (piles.table["top_share"] <= 0.5))
    table = table[(table["size"] >= _MIN_REPORTS) & ((table["names"] >= _SEVERAL) | table["labelled"])]
    if table.empty:
        return
    cells = piles.voters[POINT].round(_CELL_DECIMALS).value_counts().reset_index()
    nearby = scipy.spatial.KDTree(in_space(cells)).query_ball_point(in_space(table), _OTHER_TOWN_KM)
    table["alone"] = table["size"] >= [_ALONE * cells["count"].to_numpy()[each].sum() for each in nearby]
    fired = {CheckRule.TOWNS_FAR_AWAY: _from_other_towns(piles, table)}
    if table["alone"].any():
        fired[CheckRule.NAMES_FAR_AWAY] = table["alone"] & piles.named_elsewhere(_OTHER_TOWN_KM)[table.index]
    fired[CheckRule.MANY_CITIES] = table["labelled"] & (table["cities"] >= _SEVERAL) & (table["city_share"] <= 0.5)
    rules = first_to_fire(fired)
    for point, rows in piles.members(rules.index).items():
        yield of_a_point(rows, rules[point], table.loc[point].to_dict(), scale=Scale.NOWHERE)


def _from_other_towns(piles: Piles, table: pd.DataFrame) -> "pd.Series[bool]":
    """Tell on which piles of a `table` more reports name a town that lies far away than one that lies near."""
    voters, parts = piles.voters, piles.addresses.parts
    on_piles = voters["point"].isin(table.index)
    suspects = voters[on_piles]
    witnesses = voters.loc[~on_piles, [col.CITY, "place_id", *POINT]]
    witnesses = witnesses.round(dict.fromkeys(POINT, _CELL_DECIMALS)).drop_duplicates()
    said = piles.parts_on(table.index)
    # Districts have namesakes in other towns, so they speak only against a point that no other report is near.
    district = look_up(said["point"], table["alone"]) & (said["position"] > 0) & ~(said["generic"] | said["venue"])
    towns = said[said["whole_city"] | (district & ~said["region"])]
    mentions = parts.loc[~parts["region"] & parts["key"].isin(towns["key"].unique()), ["place_id", "key"]]
    known = pd.concat([witnesses.assign(key=name_keys(witnesses[col.CITY])), witnesses.merge(mentions)])
    km = _km_to_town(towns, known, "key").groupby(towns["row"]).min().reindex(suspects.index)
    far_label = _km_to_town(suspects, witnesses, col.CITY) > _OTHER_TOWN_KM
    away = suspects[(km > _OTHER_TOWN_KM) | (far_label & look_up(suspects["point"], table["labelled"]))]
    ways = away.drop_duplicates(["point", "place_id", col.CITY])["point"].value_counts()
    far = share(away["point"].value_counts(), table["size"])
    near = share(suspects.loc[km <= _OTHER_TOWN_KM, "point"].value_counts(), table["size"])
    return (far >= _FROM_AWAY) & (far > near) & (ways.reindex(table.index, fill_value=0) >= _SEVERAL)


def _km_to_town(rows: pd.DataFrame, witnesses: pd.DataFrame, column: str) -> "pd.Series[float]":
    """Measure from each row's point to the town that it names, once for each point and name."""
    pair = rows.groupby(["point", column], sort=False).ngroup()
    return pd.Series(km_to_namesake(rows[~pair.duplicated()], witnesses, column)[pair], rows.index)
