"""Requests to those who run a place, each following from a count. None asks anything of those who are harassed."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from safecity.analysis.view import has
from safecity.reports import columns as col

MIN_REPORTS, MIN_DAYS, MIN_SHARE = 5, 3, 0.02
_OUTDOORS = ("street", "neighbourhood", "park", "bush", "parking", "station or stop")
_Test = Callable[[pd.DataFrame], "pd.Series[bool]"]


@dataclass(frozen=True)
class Request:
    """Something to ask for, and which reports support it."""

    key: str
    test: _Test
    private: bool = False
    """It is about homes or relatives, so it must never stand beside a place in anything shared."""


@dataclass(frozen=True, eq=False)
class Advice:
    """A request with the reports behind it."""

    request: Request
    rows: "pd.Index[int]"
    days: int

    @property
    def reports(self) -> int:
        """How many reports support it."""
        return len(self.rows)


def _is(column: str, *values: str) -> _Test:
    return lambda rows: rows[column].isin(values)


_REQUESTS = (
    Request("lighting", lambda rows: has(rows, "poor_lighting")),
    Request("patrols", _is(col.PLACE_TYPE, *_OUTDOORS)),
    Request("groups", lambda rows: (rows[col.HARASSER_NUMBER] == "several") & rows[col.PLACE_TYPE].isin(_OUTDOORS)),
    Request("transport", _is(col.PLACE_TYPE, "transport")),
    Request("stations", _is(col.PLACE_TYPE, "station or stop")),
    Request("drivers", _is(col.HARASSER_ROLE, "driver or conductor")),
    Request(
        "schools",
        lambda rows: (rows[col.PLACE_TYPE] == "school") | rows[col.HARASSER_ROLE].isin(["teacher", "classmate"]),
    ),
    Request("markets", _is(col.PLACE_TYPE, "shops", "restaurant", "hotel")),
    Request("parks", _is(col.PLACE_TYPE, "park", "bush", "parking")),
    Request("guards", _is(col.HARASSER_ROLE, "police or guard")),
    Request("work", _is(col.HARASSER_ROLE, "work-related")),
    Request(
        "homes",
        lambda rows: (rows[col.PLACE_TYPE] == "private place") | (rows[col.HARASSER_ROLE] == "relative"),
        private=True,
    ),
)


def advise(rows: pd.DataFrame, min_reports: int = MIN_REPORTS) -> list[Advice]:
    """List the requests that enough reports support, most days first."""
    advice = []
    for request in _REQUESTS:
        days = rows.loc[request.test(rows), col.DAY]
        if len(days) >= max(min_reports, MIN_SHARE * len(rows)) and days.nunique() + days.isna().sum() >= MIN_DAYS:
            advice.append(Advice(request, days.index, days.nunique()))
    return sorted(advice, key=lambda each: (-each.days, -each.reports))
