"""Cities and points for reports that lack them, from their own address, the user, or other reports of their name."""

from collections.abc import Mapping, Sequence

import pandas as pd

from safecity.geography.distances import POINT, km_between, km_to_namesake, located
from safecity.reports import columns as col
from safecity.reports.place_names import is_generic, name_keys
from safecity.reports.quality.addresses import Addresses
from safecity.reports.quality.cities import CITY_RADIUS_KM
from safecity.reports.quality.doubts import Doubt, rows_of
from safecity.reports.quality.piles import SAME_PLACE_KM, Piles, Scale, middles
from safecity.reports.tallies import look_up

_BACK_AT_THE_CENTRE_KM = {Scale.TOWN: SAME_PLACE_KM, Scale.DISTRICT: SAME_PLACE_KM / 10}


def take_city_from_address(
    table: pd.DataFrame, addresses: Addresses, labels: "pd.Series[str]", taken_off: "pd.Index[int]"
) -> pd.DataFrame:
    """Give the city that its address names to each report with none, or with that of a false point it was put on.

    `labels` holds each report's city before the names of one city were joined.
    """
    wanting = (table[col.CITY] == "") | table.index.isin(taken_off)
    if not wanting.any():
        return table
    city_by_label = table[col.CITY][labels != ""].groupby(labels).first()
    city_by_key = city_by_label.set_axis(name_keys(city_by_label.index.to_series()))
    said = addresses.parts[addresses.parts["whole_city"]]
    said = said.assign(named=look_up(said["key"], city_by_key)).dropna(subset="named")
    written = look_up(addresses.place_ids, said.drop_duplicates("place_id").set_index("place_id")["named"])
    return table.assign(**{col.CITY: table[col.CITY].mask(wanting & written.notna(), written)})


def place_by_hand(table: pd.DataFrame, addresses: Addresses, placed: Mapping[str, list[float]]) -> pd.DataFrame:
    """Give the user's own points to reports without one. A name found in several cities is placed in the one meant."""
    if not placed:
        return table
    points = pd.DataFrame(list(placed.values()), columns=POINT, dtype=float)
    points = points.set_axis(name_keys(pd.Series(list(placed)))).drop("", errors="ignore").groupby(level=0).last()
    rows = table.loc[table[col.LATITUDE].isna(), [col.PLACE, col.CITY]]
    whole = name_keys(rows[col.PLACE])
    keys = whole.where(whole.isin(points.index), addresses.name_keys_in(table))
    rows = rows.assign(key=keys).join(points, on="key", how="inner")
    km = pd.Series(km_to_namesake(rows, located(table[[*POINT, col.CITY]]), col.CITY), rows.index)
    elsewhere = (km > CITY_RADIUS_KM) & (rows.groupby("key")[col.CITY].transform("nunique") > 1)
    return table.assign(**{axis: table[axis].fillna(rows.loc[~elsewhere, axis]) for axis in POINT})


def agreed_points(
    table: pd.DataFrame, piles: Piles, exact: "pd.Series[bool]", taken_off: Sequence[Doubt]
) -> pd.DataFrame:
    """For each report without a point, find the point and city on which the `exact` reports of its name agree.

    `taken_off` holds the doubts that took reports off false points.
    """
    addresses = piles.addresses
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
    found = wanting.join(_lender_of(lenders, by_city)[POINT], on=by_city, how="inner")
    if len(anywhere := wanting[wanting[col.CITY] == ""].drop(columns=col.CITY)):
        anywhere = anywhere.join(_lender_of(lenders, ["name_key"]), on="name_key", how="inner")
        found = pd.concat([found, anywhere[_compatible(anywhere, rows[exact], addresses.parts)]])

    # A name that leads straight back to the centre that a row was taken off is the geocoder's word for that centre.
    too_close = pd.Series(0.0, found.index)
    for scale, km in _BACK_AT_THE_CENTRE_KM.items():
        too_close[found.index.isin(rows_of(each for each in taken_off if each.facts["scale"] == scale))] = km
    return found[~(km_between(found, piles.rows.reindex(found.index)) < too_close)]


def _lender_of(lenders: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Give the lender nearest the middle of each group, for groups that mostly stand together."""
    lenders = lenders.join(middles(lenders, keys)[["km", "agreed"]])
    nearest = lenders[lenders["agreed"]].sort_values(["km", *POINT]).drop_duplicates(keys)
    return nearest[["name_key", col.CITY, *POINT]].assign(lender_nation=nearest["nation"]).set_index(keys)


def _compatible(rows: pd.DataFrame, exact: pd.DataFrame, parts: pd.DataFrame) -> "pd.Series[bool]":
    """Tell which rows are of their lender's country, with an address that ends in a name known in the lender's city."""
    same_country = (rows["nation"] == rows["lender_nation"]) | (rows["nation"] == "") | (rows["lender_nation"] == "")
    parts = parts[~(parts["region"] | parts["whole_city"])]
    endings = parts.drop_duplicates("place_id", keep="last").set_index("place_id")["key"]
    known = exact[[col.CITY, "place_id"]].drop_duplicates().merge(parts[["place_id", "key"]], on="place_id")
    asked = pd.MultiIndex.from_arrays([rows[col.CITY], look_up(rows["place_id"], endings)])
    return same_country & asked.isin(pd.MultiIndex.from_frame(known[[col.CITY, "key"]]))
