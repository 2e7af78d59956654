"""Requests to those who run a place, each following from a count. None asks anything of those who are harassed."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from safecity.analysis.view import has
from safecity.reports.circumstances import NIGHT

MIN_REPORTS, MIN_DAYS, MIN_SHARE = 5, 3, 0.02
_OUTDOORS = ("street", "neighbourhood", "park", "bush", "parking", "station or stop")
_Test = Callable[[pd.DataFrame], "pd.Series[bool]"]


@dataclass(frozen=True)
class Request:
    key: str
    to: str
    action: str
    because: str
    """Follows a count of reports: "31 reports ..."."""
    test: _Test
    private: bool = False
    """It is about homes or relatives, so it must never stand beside a place in anything shared."""


@dataclass(frozen=True, eq=False)
class Advice:
    request: Request
    rows: "pd.Index[int]"
    days: int

    @property
    def reports(self) -> int:
        return len(self.rows)


def _is(column: str, *values: str) -> _Test:
    return lambda rows: rows[column].isin(values)


_REQUESTS = (
    Request(
        "lighting", "The city's lighting department", "Inspect the streets after dark, and repair or add lights.",
        "mention poor lighting", lambda rows: has(rows, "poor_lighting"),
    ),
    Request(
        "night patrols", "The police", "Put foot patrols on streets and at stops from 17:00 onwards.",
        "tell of the outdoors in the evening or at night",
        lambda rows: (rows["daypart"] == NIGHT) & rows["place_type"].isin(_OUTDOORS),
    ),
    Request(
        "groups", "The police and ward officers", "Visit the corners where groups gather, and act on complaints there.",
        "describe a group harassing people outdoors",
        lambda rows: (rows["harasser_number"] == "several") & rows["place_type"].isin(_OUTDOORS),
    ),
    Request(
        "transport", "Transport operators",
        "Train crews to step in and record complaints, and show a helpline in every vehicle.",
        "tell of public transport", _is("place_type", "transport"),
    ),
    Request(
        "stations", "Station and stop managers", "Post trained staff and a help point on platforms, bridges and exits.",
        "tell of a station or stop", _is("place_type", "station or stop"),
    ),
    Request(
        "drivers", "Transport licensing authorities",
        "Require training and visible identification for drivers and conductors, and follow up each complaint.",
        "are about a driver or conductor", _is("harasser_role", "driver or conductor"),
    ),
    Request(
        "schools", "Schools and colleges",
        "Staff the gates at opening and closing times, and give students a confidential way to complain.",
        "tell of a school, college, teacher or classmate",
        lambda rows: (rows["place_type"] == "school") | rows["harasser_role"].isin(["teacher", "classmate"]),
    ),
    Request(
        "markets", "Market associations and venue owners",
        "Train shop and security staff to step in, and name a place where people can get help.",
        "tell of shops, markets, restaurants or hotels", _is("place_type", "shops", "restaurant", "hotel"),
    ),
    Request(
        "parks", "Those who run parks and open ground", "Keep paths lit and in clear view, and post attendants.",
        "tell of parks, open ground or car parks", _is("place_type", "park", "bush", "parking"),
    ),
    Request(
        "guards", "Police chiefs and security firms",
        "Provide an independent route for complaints about officers and guards, and train them.",
        "are about a police officer or guard", _is("harasser_role", "police or guard"),
    ),
    Request(
        "work", "Employers", "Set up a complaints committee with an outside member, and protect those who use it.",
        "are about someone from work", _is("harasser_role", "work-related"),
    ),
    Request(
        "homes", "Health and social services", "Fund confidential counselling, legal aid and shelter.",
        "tell of a private place or a relative",
        lambda rows: (rows["place_type"] == "private place") | (rows["harasser_role"] == "relative"), private=True,
    ),
)  # fmt: skip


def advise(rows: pd.DataFrame, min_reports: int = MIN_REPORTS) -> list[Advice]:
    """The requests that enough reports support, most days first."""
    advice = []
    for request in _REQUESTS:
        days = rows.loc[request.test(rows), "day"]
        if len(days) >= max(min_reports, MIN_SHARE * len(rows)) and days.nunique() + days.isna().sum() >= MIN_DAYS:
            advice.append(Advice(request, days.index, days.nunique()))
    return sorted(advice, key=lambda each: (-each.days, -each.reports))
