"""Approximate points for reports that have only a place name, from other reports of that name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from safecity.geography.distances import POINT, km_between
from safecity.reports import columns as col
from safecity.reports.place_names import is_generic, name_keys
from safecity.reports.quality.addresses import Addresses
from safecity.reports.quality.check import Check, Suspicion, with_values
from safecity.reports.quality.doubts import CheckName, Doubt, rows_of
from safecity.reports.quality.piles import AGREEMENT, SAME_PLACE_KM, Scale
from safecity.reports.quality.rules import Certainty, Rule
from safecity.reports.tallies import look_up

AGREED_POINT = Rule("agreed-point", Certainty.PROVEN, "Other reports of the same place name agree on where it is.")

_BACK_AT_THE_CENTRE_KM = {Scale.TOWN: SAME_PLACE_KM, Scale.DISTRICT: SAME_PLACE_KM / 10}


@dataclass(frozen=True)
class Borrowing(Check):
    name = CheckName.BORROWED

    agreed: pd.DataFrame

    def find(self, table: pd.DataFrame) -> Iterator[Suspicion]:
        yield Suspicion("all", self.agreed.index, AGREED_POINT)

    def act(self, table: pd.DataFrame, upheld: Sequence[Doubt]) -> pd.DataFrame:
        return placed_at(table, self.agreed)


def placed_at(table: pd.DataFrame, agreed: pd.DataFrame) -> pd.DataFrame:
    """Give the table with the points and cities that `agreed_points` found."""
    if agreed.empty:
        return table
    return with_values(table, agreed.index, {name: agreed[name].reindex(table.index) for name in (*POINT, col.CITY)})


def agreed_points(
    table: pd.DataFrame,
    addresses: Addresses,
    exact: "pd.Series[bool]",
    taken_off: Sequence[Doubt],
    entered: pd.DataFrame,
) -> pd.DataFrame:
    """For each report without a point, find the point and city on which the `exact` reports of its name agree.

    `taken_off` holds the doubts that took reports off false points, and `entered` those points.
    """
    if exact.all():
        return table.iloc[:0]
    rows = table[[col.PLACE_NAME, col.CITY, col.COUNTED, *POINT]].assign(
        name_key=addresses.name_keys_in(table), place_id=addresses.place_ids, nation=name_keys(table[col.COUNTRY])
    )
    whole_districts = [each.facts.get("area", "") for each in taken_off if each.facts["scale"] == Scale.DISTRICT]
    named = rows[~rows["name_key"].isin(name_keys(pd.Series(["", *whole_districts])))]
    wanting = named[named[col.LATITUDE].isna()].drop(columns=POINT)
    wanting = wanting[~is_generic(wanting[col.PLACE_NAME])]
    lenders = named[exact[named.index] & named[col.COUNTED] & named["name_key"].isin(wanting["name_key"].unique())]
    if lenders.empty:
        return table.iloc[:0]
    by_city = ["name_key", col.CITY]
    in_city = wanting.join(_middles(lenders, by_city)[POINT], on=by_city, how="inner")
    anywhere = wanting[wanting[col.CITY] == ""].drop(columns=col.CITY)
    anywhere = anywhere.join(_middles(lenders, ["name_key"]), on="name_key", how="inner")
    found = pd.concat([in_city, anywhere[_compatible(anywhere, rows[exact], addresses.within_cities)]])

    # A name that leads straight back to the centre that a row was taken off is the geocoder's word for that centre.
    too_close = pd.Series(0.0, found.index)
    for scale, km in _BACK_AT_THE_CENTRE_KM.items():
        too_close[found.index.isin(rows_of(each for each in taken_off if each.facts["scale"] == scale))] = km
    return found[~(km_between(found, entered.reindex(found.index)) < too_close)]


def _middles(lenders: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Give the lender nearest the middle of each group, for groups that mostly stand together."""
    km = km_between(lenders, lenders.groupby(keys)[POINT].transform("median"))
    lenders = lenders.assign(km=km, close=km <= SAME_PLACE_KM)
    agreeing = lenders[lenders.groupby(keys)["close"].transform("mean") >= AGREEMENT]
    middles = agreeing.sort_values(["km", *POINT]).drop_duplicates(keys)
    return middles[["name_key", col.CITY, *POINT]].assign(lender_nation=middles["nation"]).set_index(keys)


def _compatible(rows: pd.DataFrame, exact: pd.DataFrame, parts: pd.DataFrame) -> "pd.Series[bool]":
    """Tell which rows are of their lender's country, with an address that ends in a name known in the lender's city."""
    same_country = (rows["nation"] == rows["lender_nation"]) | (rows["nation"] == "") | (rows["lender_nation"] == "")
    endings = parts.drop_duplicates("place_id", keep="last").set_index("place_id")["key"]
    known = exact[[col.CITY, "place_id"]].drop_duplicates().merge(parts[["place_id", "key"]], on="place_id")
    asked = pd.MultiIndex.from_arrays([rows[col.CITY], look_up(rows["place_id"], endings)])
    return same_country & asked.isin(pd.MultiIndex.from_frame(known[[col.CITY, "key"]]))
