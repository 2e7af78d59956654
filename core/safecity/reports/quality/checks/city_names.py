"""One city under several labels."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, compress

import numpy as np
import pandas as pd
import scipy

from safecity.geography.distances import POINT, in_space, km_between, located
from safecity.reports import columns as col
from safecity.reports.place_names import name_keys
from safecity.reports.quality.addresses import Addresses
from safecity.reports.quality.cities import CITY_RADIUS_KM
from safecity.reports.quality.doubts import CheckName, Suspicion, gathered
from safecity.reports.quality.inspection import Inspection
from safecity.reports.quality.rules import CheckRule
from safecity.reports.tallies import look_up

_RARE_LABEL = 10
_SAME_STREETS_KM = 1
_POINTS_ASKED = 200
_NEIGHBOURS = 5
_MOSTLY = 0.6
_Pairs = list[tuple[str, str]]


def check(inspection: Inspection, addresses: Addresses) -> None:
    """Give each city one name: of its labels, the one that its addresses use most."""
    table = inspection.table
    rows = table[[col.CITY, *POINT]].assign(place_id=addresses.place_ids)[table[col.CITY] != ""]
    labels = rows[col.CITY].value_counts().sort_index().sort_values(ascending=False, kind="stable")
    if len(labels) < 2:
        return
    keys = name_keys(labels.index.to_series())
    named = addresses.parts[["place_id", "key"]].merge(pd.DataFrame({"key": keys.array, "other": labels.index}))
    mentions = rows[[col.CITY, "place_id"]].merge(named, on="place_id")
    if upheld := inspection.judge(CheckName.CITY_NAMES, _find(rows, mentions, labels, keys)):
        joins = {label: other for doubt in upheld for label, other in doubt.facts["joins"].items()}
        head: dict[str, str] = {}
        for label in labels.index:
            head[label] = head[joins[label]] if label in joins else label
        family = pd.Series(head, dtype="str")
        written = mentions["other"].value_counts().reindex(labels.index, fill_value=0)
        names = look_up(family, written.groupby(family).idxmax()).astype("str")
        inspection.write(rows.index, {col.CITY: look_up(table[col.CITY], names)})


def _find(
    rows: pd.DataFrame, mentions: pd.DataFrame, labels: "pd.Series[int]", keys: "pd.Series[str]"
) -> Iterator[Suspicion]:
    """Suspect the reports of each label that belongs with another. `labels` has their counts, largest first."""
    found = {
        CheckRule.NAMED_IN_ADDRESSES: _named_in_addresses(rows, mentions, labels),
        CheckRule.SAME_STREETS: _sharing_streets(rows),
    }
    # A label joins only a larger one, so that a stray label cannot bridge two cities.
    rank = {label: at for at, label in enumerate(labels.index)}
    pairs = [(*pair, rule) for rule, each in found.items() for pair in each if rank[pair[1]] < rank[pair[0]]]
    joins: dict[str, str] = {}
    rare: dict[CheckRule, list[str]] = {rule: [] for rule in found}
    for label, other, rule in sorted(pairs, key=lambda pair: (rank[pair[0]], rank[pair[1]])):
        if label in joins:
            continue
        joins[label] = other
        if labels[label] < _RARE_LABEL:
            rare[rule].append(label)
        else:
            subject = "+".join(sorted([keys[label], keys[other]]))
            own = rows.index[rows[col.CITY] == label]
            yield Suspicion(subject, own, rule, {"joins": {label: other}, "rare": False})
    by_rule = {rule: rows.index[rows[col.CITY].isin(each)] for rule, each in rare.items()}
    yield gathered("rare", by_rule, joins={each: joins[each] for each in chain(*rare.values())}, rare=True)


def _named_in_addresses(rows: pd.DataFrame, mentions: pd.DataFrame, labels: "pd.Series[int]") -> _Pairs:
    """Pair, both ways round, nearby labels of which one stands in most of the other's addresses."""
    counts = Counter(zip(mentions[col.CITY].tolist(), mentions["other"].tolist(), strict=True))
    pairs = [(label, other) for (label, other), count in counts.items() if label != other and count > labels[label] / 2]
    if not pairs:
        return []
    middles = rows.groupby(col.CITY)[POINT].median()
    far = km_between(*(middles.loc[list(ends)] for ends in zip(*pairs, strict=True))) > CITY_RADIUS_KM
    return [each for pair in compress(pairs, ~far) for each in (pair, pair[::-1])]


def _sharing_streets(rows: pd.DataFrame) -> _Pairs:
    """Pair the labels whose points mostly stand among another label's. Twin towns touch only at an edge."""
    points = located(rows).drop_duplicates([col.CITY, *POINT])
    if points.empty:
        return []
    asking = points.groupby(col.CITY).head(_POINTS_ASKED)
    tree = scipy.spatial.KDTree(in_space(points))
    _, nearest = tree.query(in_space(asking), _NEIGHBOURS, distance_upper_bound=_SAME_STREETS_KM)
    # The tree names a neighbour that is out of reach by the position after the last.
    cities, asked = [*points[col.CITY].tolist(), ""], asking[col.CITY].tolist()
    met = defaultdict[str, Counter[str]](Counter)
    for label, neighbours in zip(asked, np.asarray(nearest).tolist(), strict=True):
        met[label].update({cities[each] for each in neighbours} - {label, ""})
    usual = {label: max(sorted(others), key=others.__getitem__) for label, others in met.items() if others}
    sizes = Counter(asked)
    return [(label, other) for label, other in usual.items() if met[label][other] / sizes[label] > _MOSTLY]
