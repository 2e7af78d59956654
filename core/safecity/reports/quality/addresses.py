"""Splitting each report's place into its name, districts, city and region, going by how the whole file uses them."""

from dataclasses import dataclass

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.place_names import name_keys, region_keys, short_names, split_places
from safecity.reports.quality.cities import fill_cities, tidy_labels
from safecity.reports.tallies import look_up

_MANY_ADDRESSES = 100
_LABELS_PER_OPENING = 0.3
"""A label is a city if it stands in the city column this often for each address that it opens."""


@dataclass(frozen=True, eq=False)
class Addresses:
    """What the places of a table say. Each different text has a `place_id`."""

    place_ids: "pd.Series[int]"
    parts: pd.DataFrame
    """As `split_places` gives them, with whether each is a `region`, a `city`, or a name of a `whole_city`."""
    names: pd.DataFrame
    """For each report: `place_id`, `name_key`, and whether its place is `bare` (a city at most) or `region_only`."""

    def name_keys_in(self, table: pd.DataFrame) -> "pd.Series[str]":
        """Give the key of each report's place name, or a blank where a check has dropped the name."""
        return self.names["name_key"].mask(table[col.PLACE_NAME] == "", "")


def read_addresses(table: pd.DataFrame) -> tuple[pd.DataFrame, Addresses]:
    """Give the table with a city for every point and a short name for every place, and what its places say."""
    codes, places = table[col.PLACE].factorize()
    place_ids = pd.Series(codes, table.index, name="place_id")
    parts = split_places(pd.Series(places))
    table = table.assign(**{col.CITY: tidy_labels(table[col.CITY])})
    openings = look_up(place_ids, parts[parts["position"] == 0].set_index("place_id")["key"]).value_counts()
    cities = _city_keys(table, openings)
    regions = set(name_keys(table[col.COUNTRY]).unique()) | region_keys(parts, cities)
    # The regions known from the file's own cities must not name a new city, which may show more of them.
    if (filled := fill_cities(table, place_ids, parts[~parts["key"].isin(regions)])) is not table:
        table = filled
        cities = _city_keys(filled, openings)
        regions |= region_keys(parts, cities)
    whole_cities = cities | (_city_wide_keys(table, place_ids, parts) - regions)
    keys = parts["key"]
    parts = parts.assign(region=keys.isin(regions), city=keys.isin(cities), whole_city=keys.isin(whole_cities))

    short = look_up(place_ids, short_names(parts[~(parts["region"] | parts["whole_city"])])).fillna("")
    bare = (short["name_key"] == "") & place_ids.isin(parts["place_id"])
    region_only = bare & ~place_ids.isin(parts.loc[parts["whole_city"], "place_id"])
    names = short[["name_key"]].assign(place_id=place_ids, bare=bare, region_only=region_only)
    return table.assign(**{col.PLACE_NAME: short[col.PLACE_NAME]}), Addresses(place_ids, parts, names)


def _city_keys(table: pd.DataFrame, openings: "pd.Series[int]") -> set[str]:
    """Find the labels that are cities. A district that strays into the city column far more often opens an address."""
    labelled = name_keys(table[col.CITY]).value_counts().drop("", errors="ignore")
    return set(labelled.index[labelled >= _LABELS_PER_OPENING * openings.reindex(labelled.index, fill_value=0)])


def _city_wide_keys(table: pd.DataFrame, place_ids: "pd.Series[int]", parts: pd.DataFrame) -> set[str]:
    """Find a city's other names, such as New Delhi where the label is Delhi: they end half of its addresses."""
    addresses = table[[col.CITY]].assign(place_id=place_ids)[table[col.CITY] != ""].drop_duplicates()
    if len(addresses) < _MANY_ADDRESSES:
        return set()
    endings = addresses.merge(parts.loc[(parts["position"] > 0) & ~parts["venue"], ["place_id", "key"]])
    counts = endings.groupby([col.CITY, "key"]).size().reset_index(name="count")
    half = look_up(counts[col.CITY], addresses[col.CITY].value_counts()) / 2
    return set(counts.loc[counts["count"] >= half.clip(lower=_MANY_ADDRESSES), "key"])
