"""Requests to those who run a place, each following from a count. None asks anything of those who are harassed."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from safecity.analysis.shares import Share, category_share, circumstance_share, share_of_all
from safecity.reports import columns as col

MIN_REPORTS, MIN_DAYS, MIN_SHARE = 5, 3, 0.02
_OUTDOORS = ("street", "neighbourhood", "park", "bush", "parking", "station or stop")
_Support = Callable[[pd.DataFrame], Share]


@dataclass(frozen=True)
class RequestRule:
    """Something to ask for, and which reports support it."""

    key: str
    support: _Support
    private: bool = False
    """It is about homes or relatives, so it must never stand beside a place in anything shared."""


@dataclass(frozen=True, eq=False)
class Advice:
    """A request with the reports behind it."""

    request: RequestRule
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


_REQUESTS = (
    RequestRule("lighting", _poorly_lit),
    RequestRule("patrols", _tells(place_type=_OUTDOORS)),
    RequestRule("groups", _groups_outdoors),
    RequestRule("transport", _tells(place_type=("transport",))),
    RequestRule("stations", _tells(place_type=("station or stop",))),
    RequestRule("drivers", _tells(harasser_role=("driver or conductor",))),
    RequestRule("schools", _tells(place_type=("school",), harasser_role=("teacher", "classmate"))),
    RequestRule("markets", _tells(place_type=("shops", "restaurant", "hotel"))),
    RequestRule("parks", _tells(place_type=("park", "bush", "parking"))),
    RequestRule("guards", _tells(harasser_role=("police or guard",))),
    RequestRule("work", _tells(harasser_role=("work-related",))),
    RequestRule("homes", _tells(place_type=("private place",), harasser_role=("relative",)), private=True),
)


def advise(rows: pd.DataFrame, min_reports: int = MIN_REPORTS) -> list[Advice]:
    """List the requests that enough reports support, most days first."""
    advice = []
    for request in _REQUESTS:
        share = request.support(rows)
        days = rows.loc[share.members, col.DAY]
        if share.part >= min_reports and share.ratio >= MIN_SHARE and days.nunique() + days.isna().sum() >= MIN_DAYS:
            advice.append(Advice(request, days.index, days.nunique(), share))
    return sorted(advice, key=lambda each: (-each.days, -each.reports))
