"""A few reports in words, by which the user can see that her file was read rightly. Show them as plain text."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from safecity.messages import Message, msg
from safecity.phrases import full_date, in_a_row, weekday_name
from safecity.reports import columns as col
from safecity.reports.reading.questions import in_one_line
from safecity.reports.reading.source_tags import spellings_of

_REPORTS_SHOWN = 3
_CHARACTERS_SHOWN = 240


class Understood(NamedTuple):
    """One report, as it was understood."""

    line: int
    story: str
    when: Message
    where: Message
    tags: Message


def preview_of(reports: pd.DataFrame) -> list[Understood]:
    """Word three reports: the first of those that fill the most fields."""
    filled = reports[[col.DATE, col.TIME, col.LATITUDE]].notna().join(reports[[col.TEXT, col.PLACE, col.TAGS]].ne(""))
    fullest = reports.loc[filled.sum(axis="columns").nlargest(_REPORTS_SHOWN).index].sort_index()
    return [_understood(report) for report in fullest.to_dict("records")]


def moment_in_words(day: Any, minutes: Any) -> Message:
    """Word a date and a time so that neither can be taken in two ways.

    >>> moment_in_words(pd.Timestamp(2024, 3, 4), 18 * 60 + 40)
    'Monday, 4 March 2024, 6:40 in the evening'
    """
    date = [msg("No date")] if pd.isna(day) else [weekday_name(day.weekday()), full_date(day)]
    return in_a_row([*date, msg("no time") if pd.isna(minutes) else _time_in_words(*divmod(int(minutes), 60))])


def _time_in_words(hour: int, minute: int) -> Message:
    time = f"{hour % 12 or 12}:{minute:02}"
    if hour < 5 or hour >= 21:
        # Translators: {time} is on the 12-hour clock, such as 6:40.
        return msg("{time} at night", time=time)
    if hour < 12:
        return msg("{time} in the morning", time=time)
    return msg("{time} in the afternoon", time=time) if hour < 17 else msg("{time} in the evening", time=time)


def _point_in_words(latitude: float, longitude: float) -> Message:
    north, east = f"{abs(latitude):.4f}", f"{abs(longitude):.4f}"
    # Translators: N, S, E and W are north, south, east and west.
    first = msg("{degrees}° N", degrees=north) if latitude >= 0 else msg("{degrees}° S", degrees=north)
    return in_a_row([first, msg("{degrees}° E", degrees=east) if longitude >= 0 else msg("{degrees}° W", degrees=east)])


def _understood(report: Mapping[Any, Any]) -> Understood:
    names = in_a_row([report[col.PLACE], report[col.CITY], report[col.COUNTRY]])
    point = "" if pd.isna(report[col.LATITUDE]) else _point_in_words(report[col.LATITUDE], report[col.LONGITUDE])
    return Understood(
        report[col.LINE],
        in_one_line(report[col.TEXT], _CHARACTERS_SHOWN) or msg("No story"),
        moment_in_words(report[col.DATE], report[col.TIME]),
        in_a_row([names, point], " · ") or msg("No place"),
        in_a_row(sorted(spellings_of(report[col.TAGS], report[col.SPELLINGS]))) or msg("No tags"),
    )
