"""Dates and clock times, as people and platforms spell them."""

import re
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

import pandas as pd
from dateutil import parser

from safecity.reports.reading.cells import each, folded, says_nothing
from safecity.reports.reading.options import DateOrder

_ZONE = r"(?P<zone>z|(?:utc|gmt)? ?[+-]\d\d?(?::?\d\d)?|(?![ap]m)[a-z]{3,4})?"
_HALF = r"(?:(?P<half>[ap])\.? ?m\.?)"
_CLOCK = re.compile(
    r"(?:around |about |approx\.? |at |~ ?)?(?P<hour>\d\d?)(?:(?:[:.h]|(?=\d\d(?!\d)))(?P<minute>\d\d))?"
    rf"(?:[:.]\d\d(?:[.,]\d+)?)? ?{_HALF}? ?(?:h|hours)? ?{_ZONE}"
)
_CLOCK_AFTER_DATE = re.compile(r"(?:[ ,]+(?:at |- )?|(?<=\d)t)(?=\d\d?(?:[:h]\d\d|\.\d\d(?![.\d])| ?[ap]\.? ?m\b))")
_RANGE = re.compile(r"(\d\d:\d\d|.*[ap]\.?m\.?) ?(?:-|–|to) ?\d\d?(?::\d\d)?( ?[ap]\.?m\.?)?")
_FRACTION_OF_DAY = re.compile(r"0[.,](\d{3,}|25|5|75)")
_SERIAL = re.compile(r"[2-6]\d{4}([.,]\d+)?")
_EPOCH = re.compile(r"(1\d{9})(\d{3}|\.\d+)?")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/. 年]+(\d\d?)[-/. 月]+(\d\d?)[.日]?|(\d\d)(\d\d))")
_YEAR_LAST = re.compile(r"(?:[a-z]{3,9},? )?(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4}|\d\d)\.?")
_LONGEST = 60


class Moment(NamedTuple):
    day_first: date | None = None
    month_first: date | None = None
    year_first: date | None = None
    minutes: int | None = None
    utc: bool = False
    bad_clock: bool = False


def read_moment(cell: str) -> Moment:
    """A date with an optional time. Its day is given under each order.

    >>> moment = read_moment("04/03/2024 6:40 PM")
    >>> str(moment.day_first), str(moment.month_first), moment.minutes
    ('2024-03-04', '2024-04-03', 1120)
    """
    if len(cell) > _LONGEST:
        return Moment()
    cell = folded(cell)
    if _SERIAL.fullmatch(cell):
        days = float(cell.replace(",", "."))
        moment = datetime(1899, 12, 30) + timedelta(seconds=round(days * 86_400))
        return Moment(moment.date(), moment.date(), moment.date(), _minutes(moment) if days % 1 else None)
    if epoch := _EPOCH.fullmatch(cell):
        moment = datetime.fromtimestamp(int(epoch[1]), UTC)
        return Moment(moment.date(), moment.date(), moment.date(), _minutes(moment), utc=True)
    day, *clock = _CLOCK_AFTER_DATE.split(cell, maxsplit=1)
    minutes, utc = _clock(clock[0]) if clock else (None, False)
    return Moment(*_days(day), minutes, utc, bool(clock) and minutes is None)


def read_clock(cell: str) -> Moment:
    """A time, alone or after a date. Of a range, the start."""
    minutes, utc = _clock(folded(cell)) if len(cell) <= _LONGEST else (None, False)
    if minutes is None:
        return read_moment(cell)
    return Moment(minutes=minutes, utc=utc)


def joined_date(year: str, month: str, day: str) -> str:
    """
    >>> joined_date("24", "3", "4"), joined_date("2024", "March", "4"), joined_date("", "", "")
    ('2024-3-4', '4 March 2024', '')
    """
    year = str(_whole_year(int(year))) if len(year) == 2 and year.isdecimal() else year
    return f"{year}-{month}-{day}" if month.isdecimal() else f"{day} {month} {year}".strip()


def is_date(cell: str) -> bool:
    return any(read_moment(cell)[:3])


def is_clock(cell: str) -> bool:
    return read_clock(cell).minutes is not None


def _minutes(moment: datetime) -> int:
    return moment.hour * 60 + moment.minute


@lru_cache(maxsize=4096)
def _clock(cell: str) -> tuple[int | None, bool]:
    cell = {"noon": "12:00", "12 noon": "12:00", "midday": "12:00", "midnight": "00:00"}.get(cell, cell)
    if _FRACTION_OF_DAY.fullmatch(cell):
        return min(round(float(cell.replace(",", ".")) * 86_400) // 60, 1439), False
    # "06:00-7 pm" gives its start no half of the day.
    if (span := _RANGE.fullmatch(cell)) and (not span[2] or "m" in span[1]):
        cell = span[1]
    match = _CLOCK.fullmatch(cell)
    if not match or not (match["minute"] or match["half"]):
        return None, False
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    if match["half"] and hour <= 12:
        hour = hour % 12 + 12 * (match["half"] == "p")
    if hour > 23 or minute > 59 or (match["half"] == "a" and hour > 12):
        return None, False
    return hour * 60 + minute, bool(re.fullmatch(r"z|utc|gmt|(utc|gmt)? ?[+-][0:]+", match["zone"] or ""))


@lru_cache(maxsize=4096)
def _days(text: str) -> tuple[date | None, date | None, date | None]:
    if match := _YEAR_FIRST.fullmatch(text):
        day = _day(*(int(part) for part in match.groups() if part))
        return day, day, day
    if match := _YEAR_LAST.fullmatch(text):
        first, second, last = map(int, match.groups())
        short = len(match[3]) == 2
        year = _whole_year(last) if short else last
        year_first = _day(_whole_year(first), second, last) if short and len(match[1]) == 2 else None
        return _day(year, second, first), _day(year, first, second), year_first
    day = _worded_day(text) if re.search(r"\d", text) and re.search(r"[a-z]{3}", text) else None
    return day, day, day


def _whole_year(two_digits: int) -> int:
    return two_digits + (1900 if two_digits >= 69 else 2000)


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if 1000 <= year < 9999 else None
    except ValueError:
        return None


def _worded_day(text: str) -> date | None:
    # dateutil fills what is missing from its default: two defaults agree only on a whole date.
    try:
        one, other = (
            parser.parse(text, default=default, dayfirst=True, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
        )
    except (ValueError, OverflowError):
        return None
    return _day(one.year, one.month, one.day) if one == other else None


def read_moments(
    dates: "pd.Series[str]",
    times: "pd.Series[str]",
    *,
    order: DateOrder | None,
    pads_with_midnight: bool,
    clock_from_date: bool,
    marked_utc: bool,
) -> pd.DataFrame:
    """Columns `date` and `time`, with `bad_date`, `bad_time`, and `utc` for a clock that is not yet local."""
    fields = list(Moment._fields)
    days, clocks = (
        pd.DataFrame(each(cells, read).tolist(), index=cells.index, columns=fields)
        for cells, read in ((dates, read_moment), (times, read_clock))
    )
    day = days[(order or "day-first").replace("-", "_")].astype("datetime64[s]")
    from_date = each(times, says_nothing, bool)
    beside_date = days["minutes"].astype("Int16")
    unusable = (beside_date.eq(0).fillna(False) & pads_with_midnight) | (not clock_from_date)
    minutes = clocks["minutes"].astype("Int16").mask(from_date, beside_date.mask(unusable))
    utc = (clocks["utc"].mask(from_date, days["utc"]).astype(bool) | marked_utc) & minutes.notna()
    return pd.DataFrame(
        {
            "date": day,
            "time": minutes,
            "bad_date": day.isna() & ~each(dates, says_nothing, bool),
            "bad_time": minutes.isna() & (~from_date | days["bad_clock"].astype(bool)),
            "utc": utc,
        }
    )
