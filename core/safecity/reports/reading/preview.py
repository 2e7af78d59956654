"""A few reports in words, by which the user can see that her file was read rightly. Show them as plain text."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.reading.source_tags import spellings_of

_REPORTS_SHOWN = 3
_CHARACTERS_SHOWN = 240
_PARTS_OF_DAY = {0: "at night", 5: "in the morning", 12: "in the afternoon", 17: "in the evening", 21: "at night"}
"""By their first hour."""


class Understood(NamedTuple):
    """One report, as it was understood."""

    line: int
    story: str
    when: str
    where: str
    tags: str


def preview_of(reports: pd.DataFrame) -> list[Understood]:
    """Word three reports: the first of those that fill the most fields."""
    filled = reports[[col.DATE, col.TIME, col.LATITUDE]].notna().join(reports[[col.TEXT, col.PLACE, col.TAGS]].ne(""))
    fullest = reports.loc[filled.sum(axis="columns").nlargest(_REPORTS_SHOWN).index].sort_index()
    return [_understood(report) for report in fullest.to_dict("records")]


def moment_in_words(day: Any, minutes: Any) -> str:
    """Word a date and a time so that neither can be taken in two ways.

    >>> moment_in_words(pd.Timestamp(2024, 3, 4), 18 * 60 + 40)
    'Monday 4 March 2024, 6:40 in the evening'
    """
    date = "No date" if pd.isna(day) else f"{day.day_name()} {day.day} {day.month_name()} {day.year}"
    if pd.isna(minutes):
        return f"{date}, no time"
    hour, minute = divmod(int(minutes), 60)
    part = _PARTS_OF_DAY[max(first for first in _PARTS_OF_DAY if first <= hour)]
    return f"{date}, {hour % 12 or 12}:{minute:02} {part}"


def _understood(report: Mapping[Any, Any]) -> Understood:
    story = " ".join(report[col.TEXT].split())
    names = ", ".join(filter(None, (report[col.PLACE], report[col.CITY], report[col.COUNTRY])))
    north, east = report[col.LATITUDE], report[col.LONGITUDE]
    point = "" if pd.isna(north) else f"{abs(north):.4f}° {'NS'[north < 0]}, {abs(east):.4f}° {'EW'[east < 0]}"
    return Understood(
        report[col.LINE],
        story[:_CHARACTERS_SHOWN] + "…" * (len(story) > _CHARACTERS_SHOWN) or "No story",
        moment_in_words(report[col.DATE], report[col.TIME]),
        f"{names} ({point})" if names and point else names or point or "No place",
        ", ".join(sorted(spellings_of(report[col.TAGS], report[col.SPELLINGS]))) or "No tags",
    )
