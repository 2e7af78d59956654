"""Which of the reports that are kept out of the places are worth the user's reading, and in what order."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from safecity.analysis.overview import most_common
from safecity.analysis.places.place import Places
from safecity.analysis.view import View
from safecity.reports import columns as col
from safecity.reports.categories import Categories
from safecity.sharing.private import held_back
from safecity.sharing.private.held_back import Clearance

_MOST_OFFERED = 30
_LIKELY_PUBLIC_FIRST = (
    *(held_back.UNREAD, held_back.UNPROVEN, held_back.UNGUARDED),
    *(held_back.LIKELY, held_back.ADDRESS, held_back.HOME, held_back.TAGGED),
)
_NAMES_A_SOURCE = re.compile(
    r"(?i)\b(?:source|form|survey|questionnaire|channel|campaign|project|drive|workshop|event|partner|platform"
    r"|fuente|fonte|formul[aá]rio|formulaire|encuesta|enqu[eê]te|canal|campa[nñ]a|proyecto|projet)s?\b"
    "|स्रोत|सर्वे|अभियान|مصدر|استبيان|حملة"
)
"""Where a report came from can show that it is from a public place. Who made it, or her age, cannot."""


def to_review(rows: pd.DataFrame, reasons: "pd.Series[str]") -> pd.Index:
    """List the kept-out reports that have a place and that the user has not yet read.

    Those that nothing checked come first, and of each kind those at the busiest places.
    """
    has_place = rows[col.LATITUDE].notna() | (rows[col.PLACE_NAME] != "") | (rows[col.CITY] != "")
    order = reasons.map({reason: rank for rank, reason in enumerate(_LIKELY_PUBLIC_FIRST)})[has_place].dropna()
    busy = rows.groupby([col.CITY, col.PLACE_NAME])[col.ID].transform("size").where(rows[col.PLACE_NAME] != "", 0)
    return pd.DataFrame({"order": order, "quiet": -busy[order.index]}).sort_values(["order", "quiet"]).index


def clearable(waiting: "pd.Series[str]") -> pd.Index:
    """Select, by their reasons, the waiting reports that one answer for many could let count."""
    return waiting.index[~waiting.isin(held_back.NEEDS_HER_LOOK)]


def most_doubtful(waiting: pd.DataFrame, view: View) -> pd.DataFrame:
    """Sort some reports by the model's chance that they are from a home, highest first."""
    chances = held_back.chance_of_a_home(view)[col.positions(waiting)]
    return waiting.iloc[np.argsort(-np.nan_to_num(chances), kind="stable")]


def by_place(waiting: pd.DataFrame, places: Places) -> dict[str, pd.Index]:
    """Give the positions of some reports at each place, fullest place first."""
    labels = places.among(waiting)
    names = (places.table["place"] + ", " + places.table[col.CITY]).str.removesuffix(", ")
    return {names[label]: labels.index[labels == label] for label in labels.value_counts().index[:_MOST_OFFERED]}


def clearances(waiting: pd.DataFrame, categories: Categories) -> Iterator[Clearance]:
    """Yield the groups that she can answer for at once: the dataset, each source, and each category."""
    yield Clearance()
    for header in col.extra.names(waiting):
        if _NAMES_A_SOURCE.search(header.replace("_", " ")):
            values = most_common(waiting, col.extra(header), _MOST_OFFERED).index
            yield from (Clearance(header=header, value=value) for value in values)
    yield from (Clearance(category=name) for name in categories if waiting[col.has(name)].any())
