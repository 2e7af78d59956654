"""Requests to those who run a place, each following from a count. None asks anything of those who are harassed."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from safecity.analysis.days import separate_days
from safecity.analysis.shares import Share, category_share, circumstance_share, share_of_all
from safecity.reports import columns as col

MIN_REPORTS, MIN_DAYS, MIN_SHARE = 5, 3, 0.02
_OUTDOORS = ("street", "neighbourhood", "park", "bush", "parking", "station or stop")
_Support = Callable[[pd.DataFrame], Share]


@dataclass(frozen=True, eq=False)
class Advice:
    """A request with the reports behind it."""

    key: str
    rows: "pd.Index[int]"
    days: int
    share: Share
    """The same reports, out of those that could have supported it."""

    @property
    def reports(self) -> int:
        """How many reports support it."""
        return len(self.rows)


def _tells(**classes: tuple[str, ...]) -> _Support:
    """Count the reports in which any of some circumstances has one of its classes."""
    return lambda rows: circumstance_share(rows, rows[list(classes)].isin(classes).any(axis="columns"), *classes)


def _poorly_lit(rows: pd.DataFrame) -> Share:
    if col.has("poor_lighting") not in rows:
        return share_of_all(np.zeros(len(rows), bool))
    return category_share(rows, "poor_lighting")


def _groups_outdoors(rows: pd.DataFrame) -> Share:
    members = rows[col.HARASSER_NUMBER].eq("several") & rows[col.PLACE_TYPE].isin(_OUTDOORS)
    return circumstance_share(rows, members, col.HARASSER_NUMBER)


_SUPPORT: dict[str, _Support] = {
    "lighting": _poorly_lit,
    "patrols": _tells(place_type=_OUTDOORS),
    "groups": _groups_outdoors,
    "transport": _tells(place_type=("transport",)),
    "stations": _tells(place_type=("station or stop",)),
    "drivers": _tells(harasser_role=("driver or conductor",)),
    "schools": _tells(place_type=("school",), harasser_role=("teacher", "classmate")),
    "markets": _tells(place_type=("shops", "restaurant", "hotel")),
    "parks": _tells(place_type=("park", "bush", "parking")),
    "guards": _tells(harasser_role=("police or guard",)),
    "work": _tells(harasser_role=("work-related",)),
    "homes": _tells(place_type=("private place",), harasser_role=("relative",)),
}
"""By the key of a request in `request_wording.REQUESTS`, the reports that support it."""


def advise(rows: pd.DataFrame) -> list[Advice]:
    """List the requests that enough reports support, most days first."""
    advice = []
    for key, support in _SUPPORT.items():
        share = support(rows)
        days = rows.loc[share.members, col.DAY]
        if share.part >= MIN_REPORTS and share.ratio >= MIN_SHARE and separate_days(days) >= MIN_DAYS:
            advice.append(Advice(key, days.index, days.nunique(), share))
    return sorted(advice, key=lambda each: (-each.days, -each.reports))
