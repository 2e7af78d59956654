"""Which of the reports that are kept out of the places are worth the user's reading, and in what order."""

import json
from collections.abc import Collection

import pandas as pd

from safecity.analysis.days import mostly_dated
from safecity.analysis.overview import most_common
from safecity.analysis.places.hotspots import count_places
from safecity.analysis.places.place import Places
from safecity.reports import columns as col
from safecity.sharing import private
from safecity.sharing.shown_places import Ground

_MOST_OFFERED = 30
_LIKELY_PUBLIC_FIRST = (
    *(private.UNREAD, private.UNPROVEN, private.UNGUARDED),
    *(private.LIKELY, private.ADDRESS, private.HOME, private.TAGGED),
)


def to_review(rows: pd.DataFrame, reasons: "pd.Series[str]") -> pd.DataFrame:
    """List the kept-out reports that have a place and that the user has not yet read.

    Those that nothing checked come first, and of each kind those at the busiest places.
    """
    has_place = rows[col.LATITUDE].notna() | (rows[col.PLACE_NAME] != "") | (rows[col.CITY] != "")
    order = reasons.map({reason: rank for rank, reason in enumerate(_LIKELY_PUBLIC_FIRST)})[has_place].dropna()
    busy = rows.groupby([col.CITY, col.PLACE_NAME])[col.ID].transform("size").where(rows[col.PLACE_NAME] != "", 0)
    return rows.loc[pd.DataFrame({"order": order, "quiet": -busy[order.index]}).sort_values(["order", "quiet"]).index]


def deciding(rows: pd.DataFrame, waiting: pd.DataFrame, places: Places, ground: Ground) -> pd.DataFrame:
    """Select the fewest `waiting` reports that, if all were public, would give the listed places the Map's order.

    `rows` are all that the brief covers.
    """
    hoped_for = rows[rows.index.isin(ground.rows.index) | rows.index.isin(waiting.index)]
    labels, public = places.among(hoped_for), places.among(ground.rows)
    ranked = count_places(hoped_for, places).index.intersection(ground.enough(labels), sort=False)
    measure = (lambda own: own[col.DAY].nunique()) if mostly_dated(hoped_for) else len
    now = count_places(ground.rows, places)
    rivals = now.index.intersection(ground.enough(public), sort=False).difference(
        ranked[: ground.contents.places], False
    )
    needed: list[int] = []
    # From the foot of the list upwards, each place must pass the one below it.
    below = places.reports_at(rivals[0], ground.rows) if len(rivals) else ground.rows.iloc[:0]
    for label in reversed(ranked[: ground.contents.places]):
        here, spare = places.reports_at(label, ground.rows), places.reports_at(label, waiting)
        new_day = ~spare[col.DAY].isin(here[col.DAY]) & ~spare[col.DAY].duplicated()
        for position in spare.index[new_day].append(spare.index[~new_day]):
            enough = ground.people[here.index].nunique() >= ground.minimum
            if enough and (measure(here), len(here)) > (measure(below), len(below)):
                break
            here = rows.loc[[*here.index, position]]
            needed.append(position)
        below = here
    return waiting.loc[needed[::-1]]


def by_place(waiting: pd.DataFrame, reasons: "pd.Series[str]", places: Places) -> dict[str, list[str]]:
    """Give the ids of the waiting reports that one answer for their place could let count, fullest place first."""
    labels = places.among(waiting[~reasons[waiting.index].isin(private.NEEDS_HER_LOOK)])
    names = (places.table["place"] + ", " + places.table[col.CITY]).str.removesuffix(", ")
    fullest = labels.value_counts().index[:_MOST_OFFERED]
    return {names[label]: waiting.loc[labels.index[labels == label], col.ID].tolist() for label in fullest}


def sources(rows: pd.DataFrame, chosen: Collection[str]) -> dict[str, str]:
    """Name, by key, the sources that she can answer for: the dataset, and each answer in one of its own columns."""
    keys = [
        private.source_key(header, value)
        for header in col.extra.names(rows)
        for value in most_common(rows, col.extra(header), _MOST_OFFERED).index
    ]
    named = {key: ": ".join(json.loads(key)) for key in (*keys, *chosen) if key != private.WHOLE_FILE}
    return {private.WHOLE_FILE: "The whole dataset"} | named
