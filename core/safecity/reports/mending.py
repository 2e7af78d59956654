"""A report's story, date, time, place and point as the user sees and types them, and her answers about it."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Any

import pandas as pd

from safecity.errors import SafeCityError
from safecity.messages import msg, msg_as
from safecity.phrases import clock
from safecity.reports import columns as col
from safecity.reports.place_list import read_typed_point
from safecity.reports.reading import limits
from safecity.reports.reading.values.moments import read_clock, read_moment
from safecity.reports.tagging import Tagging

POINT = "point"
FIELDS = {
    col.TEXT: msg("Story"),
    col.DATE: msg("Date"),
    col.TIME: msg("Time"),
    col.PLACE: msg("Place"),
    POINT: msg_as("on a map", "Point"),
}
"""What she can change, with its label."""
_FIRST_YEAR = 1900


def as_typed(report: pd.Series) -> dict[str, str]:
    """Write a report's `FIELDS` as text; "" where it is not known."""
    day, time, latitude, longitude = report[[col.DATE, col.TIME, col.LATITUDE, col.LONGITUDE]]
    return {
        col.TEXT: report[col.TEXT],
        col.DATE: "" if pd.isna(day) else f"{day:%d/%m/%Y}",
        col.TIME: "" if pd.isna(time) else clock(int(time)),
        col.PLACE: report[col.PLACE],
        POINT: "" if pd.isna(latitude) else f"{latitude:.5f}, {longitude:.5f}",
    }


def read_changes(shown: Mapping[str, str], typed: Mapping[str, str]) -> dict[str, Any]:
    """Turn the fields that she changed into an entry of `Edits.mended`. Raises `SafeCityError` for one that is wrong.

    >>> read_changes({"date": "", "time": "09:00", "place": "Pier"}, {"date": "4/3/2024", "time": "", "place": "Pier"})
    {'date': '2024-03-04', 'time': None}
    """
    changes: dict[str, Any] = {}
    for name, words in typed.items():
        if (words := words.strip()).split() == shown[name].split():
            continue
        if name == POINT:
            changes[col.LATITUDE], changes[col.LONGITUDE] = read_typed_point(words) if words else (None, None)
        elif name in (col.DATE, col.TIME):
            changes[name] = (_day if name == col.DATE else _minutes)(words) if words else None
        elif limits.is_too_long(words):
            raise SafeCityError(msg("That is longer than the limit of {number} words.", number=limits.MAX_STORY_WORDS))
        else:
            changes[name] = words
    return changes


def with_answers(
    tagging: Tagging, earlier: Mapping[str, bool], given: Mapping[str, bool], said: Mapping[str, bool]
) -> dict[str, bool] | None:
    """Add the answers `given` to a report's `earlier` correction, so that they stay true if merged categories part.

    `said` is what its tags and that correction say so far.
    """
    answers = dict(earlier)
    for name, yes in given.items():
        parts = tagging.parts_of(name)
        if not yes:
            answers |= dict.fromkeys([name, *parts], False)
        # A yes that stands already may be due to one part alone.
        elif not (parts and said.get(name)):
            answers = {each: answer for each, answer in answers.items() if each not in parts} | {name: True}
    return answers or None


def _day(words: str) -> str:
    day = (moment := read_moment(words)).day_first
    # A year of two digits could stand first or last.
    if not day or str(day.year) not in words or moment.minutes is not None or moment.bad_clock:
        raise SafeCityError(msg("Write the date as day/month/year, such as 31/01/2025."))
    if day > date.today() or day.year < _FIRST_YEAR:
        raise SafeCityError(msg("The date must lie between {year} and today.", year=str(_FIRST_YEAR)))
    return day.isoformat()


def _minutes(words: str) -> int:
    # In a file, 0.25 is a quarter of a day.
    time = read_clock(re.sub(r"^0[.,]", "0:", words))
    if time.minutes is None or time.utc is not None:
        raise SafeCityError(msg("Write the time as hours and minutes, such as 18:40."))
    return time.minutes
