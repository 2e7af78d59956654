"""One city under several labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from safecity.geography.distances import POINT, in_space, km_between, located
from safecity.reports import columns as col
from safecity.reports.place_names import name_keys
from safecity.reports.quality.addresses import Addresses
from safecity.reports.quality.check import Check, Suspicion
from safecity.reports.quality.cities import CITY_RADIUS_KM
from safecity.reports.quality.doubts import CheckName, Doubt
from safecity.reports.quality.rules import Certainty, Rule
from safecity.reports.tallies import commonest, look_up, share

NAMED_IN_ADDRESSES = Rule(
    "named-in-addresses", Certainty.PROVEN, "The addresses under one name mostly mention the other."
)
SAME_STREETS = Rule("same-streets", Certainty.PROVEN, "The points under the two names are on the same streets.")

RARE = "rare"
_RARE_LABEL = 10
_SAME_STREETS_KM = 1
_POINTS_ASKED, _NEIGHBOURS = 200, 5
_MOSTLY = 0.6


@dataclass(frozen=True)
class CityNames(Check):
    name = CheckName.CITY_NAMES

    addresses: Addresses

    def find(self, table: pd.DataFrame) -> Iterator[Suspicion]:
        rows, labels = self._labelled(table)
        if len(labels) < 2:
            return
        named = _named_in_addresses(rows, self._mentions(rows, labels), labels)
        pairs = pd.concat(
            [named.assign(rule=NAMED_IN_ADDRESSES.name), _sharing_streets(rows).assign(rule=SAME_STREETS.name)]
        )
        # A label joins only a larger one, so that a stray label cannot bridge two cities.
        rank = pd.Series(np.arange(len(labels)), index=labels.index)
        pairs = pairs.assign(rank=look_up(pairs[col.CITY], rank), other_rank=look_up(pairs["other"], rank))
        pairs = pairs[pairs["other_rank"] < pairs["rank"]].sort_values(["rank", "other_rank"]).drop_duplicates(col.CITY)
        joins = dict(zip(pairs[col.CITY], pairs["other"], strict=True))
        rare = {label: other for label, other in joins.items() if labels[label] < _RARE_LABEL}
        by_rule = {rule: pairs.loc[pairs["rule"] == rule.name, col.CITY] for rule in (NAMED_IN_ADDRESSES, SAME_STREETS)}
        found = {rule: rows.index[rows[col.CITY].isin(each[each.isin(rare)])] for rule, each in by_rule.items()}
        yield Suspicion.gathered(RARE, found, {"joins": rare, RARE: True})
        keys = name_keys(labels.index.to_series())
        for rule, joined in by_rule.items():
            for label in joined[~joined.isin(rare)]:
                subject = "+".join(sorted([keys[label], keys[joins[label]]]))
                facts = {"joins": {label: joins[label]}, RARE: False}
                yield Suspicion(subject, rows.index[rows[col.CITY] == label], rule, facts)

    def act(self, table: pd.DataFrame, upheld: Sequence[Doubt]) -> pd.DataFrame:
        rows, labels = self._labelled(table)
        joins = {label: other for doubt in upheld for label, other in doubt.facts["joins"].items()}
        head: dict[str, str] = {}
        for label in labels.index:
            head[label] = head[joins[label]] if label in joins else label
        # Of a city's labels, the one that its addresses use most is its name.
        family = pd.Series(head, dtype="str")
        written = self._mentions(rows, labels)["other"].value_counts().reindex(labels.index, fill_value=0)
        names = look_up(family, written.groupby(family).idxmax()).astype("str")
        return table.assign(**{col.CITY: look_up(table[col.CITY], names).fillna("")})

    def _labelled(self, table: pd.DataFrame) -> tuple[pd.DataFrame, "pd.Series[int]"]:
        """Give the reports that have a city, and each label's count, largest first."""
        rows = table[[col.CITY, *POINT]].assign(place_id=self.addresses.place_ids)[table[col.CITY] != ""]
        return rows, rows[col.CITY].value_counts().sort_index().sort_values(ascending=False, kind="stable")

    def _mentions(self, rows: pd.DataFrame, labels: "pd.Series[int]") -> pd.DataFrame:
        """Give a row for each label, as `other`, that a report's address names."""
        parts, keys = self.addresses.parts, name_keys(labels.index.to_series())
        named = parts.loc[parts["key"].isin(keys), ["place_id", "key"]]
        named = named.assign(other=look_up(named["key"], pd.Series(keys.index, index=keys.to_numpy())))
        return rows[[col.CITY, "place_id"]].merge(named[["place_id", "other"]], on="place_id")


def _named_in_addresses(rows: pd.DataFrame, mentions: pd.DataFrame, labels: "pd.Series[int]") -> pd.DataFrame:
    """Pair nearby labels of which one stands in most of the other's addresses."""
    pairs = mentions.groupby([col.CITY, "other"]).size().reset_index(name="count")
    pairs = pairs[pairs["count"] > look_up(pairs[col.CITY], labels) / 2]
    pairs = pd.concat([pairs, pairs.rename(columns={col.CITY: "other", "other": col.CITY})])
    middles = rows.groupby(col.CITY)[POINT].median()
    far = km_between(middles.loc[pairs[col.CITY]], middles.loc[pairs["other"]]) > CITY_RADIUS_KM
    return pairs.loc[~far, [col.CITY, "other"]]


def _sharing_streets(rows: pd.DataFrame) -> pd.DataFrame:
    """Pair the labels whose points mostly stand among another label's. Twin towns touch only at an edge."""
    points = located(rows).drop_duplicates([col.CITY, *POINT])
    if points[col.CITY].nunique() < 2:
        return points[[col.CITY]].assign(other=points[col.CITY]).iloc[:0]
    asking = points.groupby(col.CITY).head(_POINTS_ASKED)
    km, nearest = KDTree(in_space(points)).query(in_space(asking), k=_NEIGHBOURS, distance_upper_bound=_SAME_STREETS_KM)
    asker, neighbour = np.nonzero(np.isfinite(km))
    met = pd.DataFrame(
        {
            "asker": asker,
            col.CITY: asking[col.CITY].array[asker],
            "other": points[col.CITY].array[np.asarray(nearest)[asker, neighbour]],
        }
    ).drop_duplicates()
    usual = commonest(met[met[col.CITY] != met["other"]], col.CITY, "other")
    mixed = share(usual["count"], asking[col.CITY].value_counts()) > _MOSTLY
    return usual.loc[mixed.index[mixed], ["other"]].reset_index()
