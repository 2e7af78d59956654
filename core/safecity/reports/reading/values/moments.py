"""Dates, with or without a clock time, as people and platforms spell them."""

import re
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from typing import Any, NamedTuple

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.reading.options import DateOrder
from safecity.reports.reading.values.cells import each, has_letters, says_nothing
from safecity.reports.reading.values.clocks import UNTIL, Clock, in_figures, parse_clock
from safecity.reports.spelling import plain

_CLOCK_AFTER_DATE = re.compile(
    r"(?:[ ,،]+(?:a |- )?|(?<=\d)t)(?=\d\d?(?::\d\d| ?h(?![a-z])|\.\d\d(?![.\d])| ?[apn]\.? ?m\b))"
)
_CLOCK_BEFORE_DATE = re.compile(r"^(\d\d?:[\d:]+(?: ?[ap]m)?),? (\d+[-/.]\d+[-/.]\d+)")
_STAMP = re.compile(r"([\d/.-]{6,10}|[a-z]{3} \d\d?, \d{4})[ t](\d\d?:[\d:.+-]+(?:z| [ap]m)?)")
"""How programs write a moment. It needs no search for words, which is slow."""
_RANGE = re.compile(rf"(?:from |between |del? |du |vom )?(.*?\d.{{4,}}?)(?: {UNTIL} |[–—/](?=\d{{4}}-)|[–—])(.*\d.*)")
_DAYS_OF_A_YEAR = re.compile(
    rf"(?:from |between |entre |del? |du |vom )?"
    r"(?P<start>(?:[^\d\s]{3,} )?(?P<day>\d\d?)(?:st|nd|rd|th|\.)?(?: [^\d\s]{3,})??)"
    rf" ?{UNTIL} ?(?P<end>(?:[^\d\s]{{3,}} )?\d\d?(?:,|[^\d]{{3,}}) ?(?P<year>\d{{4}}))"
)
"""A range that writes its year, and perhaps its month, only once: "14-16 March 2026"."""
_DIGIT = re.compile(r"\d")
_STARTS_WITH_CLOCK = re.compile(r"\D*\d\d?(?::\d\d| ?[ap]\.?m| ?h|\.\d\d ?[^\d.]| ?[^\d\s./]\D* \d\d?:)")
_SERIAL = re.compile(r"[2-6]\d{4}([.,]\d+)?")
_EPOCH = re.compile(r"(1\d{9})(\d{3}|\.\d+)?")
_WEEKDAY = r"(?:[a-z-]{3,13}\.?,? )?"
_YEAR_FIRST = re.compile(_WEEKDAY + r"(\d{4})(?:[-/. 年]+(\d\d?)[-/. 月]+(\d\d?)[.日]?|(\d\d)(\d\d))")
_YEAR_LAST = re.compile(_WEEKDAY + r"(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4}|\d\d)\.?(?:,? \(?[a-z]{3,9}\)?)?")
_DAY_AND_YEAR = re.compile(r"\D*\d\d?\D+(\d\d|\d{4})\D*|\D*\d{4}\D+\d\d?\D*")
_LOCALES = (("en", "es", "pt", "fr", "de", "hi", "ar"), ("ar-SY",), ("ar-DZ",), ("ar-MA",))
"""Arabic has four sets of month names, and one parser takes one set."""
_LONGEST = 70
_FIRST_YEAR_OF_1900S = 69

Days = tuple[date | None, date | None, date | None]


class Moment(NamedTuple):
    """A cell's day under each order of its parts, and its clock."""

    day_first: date | None = None
    month_first: date | None = None
    year_first: date | None = None
    minutes: int | None = None
    utc: bool | None = None
    says_am: bool = False
    bad_clock: bool = False


def read_moment(cell: str) -> Moment:
    """Read a date with an optional time. Of a range, it reads the start.

    >>> moment = read_moment("04/03/2024 6:40 PM")
    >>> str(moment.day_first), str(moment.month_first), moment.minutes
    ('2024-03-04', '2024-04-03', 1120)
    """
    if len(cell) > _LONGEST or not _DIGIT.search(cell):
        return Moment()
    cell = plain(cell)
    if (span := _DAYS_OF_A_YEAR.fullmatch(cell)) and (first := _first_day(span)):
        return Moment(first, first, first)
    if (span := _RANGE.fullmatch(cell)) and is_date(span[2]) and is_date(span[1]):
        cell = span[1]
    if _SERIAL.fullmatch(cell):
        days = float(cell.replace(",", "."))
        moment = datetime(1899, 12, 30) + timedelta(seconds=round(days * 86_400))
        return Moment(moment.date(), moment.date(), moment.date(), _minutes(moment) if days % 1 else None)
    if epoch := _EPOCH.fullmatch(cell):
        moment = datetime.fromtimestamp(int(epoch[1]), UTC)
        return Moment(moment.date(), moment.date(), moment.date(), _minutes(moment), utc=True)
    if stamp := _STAMP.fullmatch(cell):
        day, *rest = stamp.groups()
    else:
        day, *rest = _CLOCK_AFTER_DATE.split(_CLOCK_BEFORE_DATE.sub(r"\2 \1", in_figures(cell)), maxsplit=1)
    clock = parse_clock(rest[0]) if rest else Clock()
    return Moment(*_days(day), *clock, bool(rest) and clock.minutes is None)


def _first_day(span: re.Match[str]) -> date | None:
    """Give a range's first day, with the month and year of its end if need be. A range across New Year gives none."""
    last = _days(span["end"])[0]
    if first := _days(f"{span['start']} {span['year']}")[0]:
        return first if not last or first <= last else None
    return last.replace(day=int(span["day"])) if last and 0 < int(span["day"]) < last.day else None


def read_clock(cell: str) -> Clock:
    """Read a time, alone or after a date."""
    clock = parse_clock(in_figures(plain(cell))) if len(cell) <= _LONGEST else Clock()
    if clock.minutes is not None:
        return clock
    # What stands before the clock may be the start of a range that was not understood, and no date.
    moment = read_moment(cell)
    return Clock(*moment[3:6]) if any(moment[:3]) or not _STARTS_WITH_CLOCK.match(plain(cell)) else Clock()


def joined_date(year: str, month: str, day: str) -> str:
    """Join the cells of three columns into one date that has only one reading.

    >>> joined_date("24", "3", "4"), joined_date("2024", "March", "4"), joined_date("", "", "")
    ('2024-3-4', '4 March 2024', '')
    """
    year = str(_whole_year(int(year))) if len(year) == 2 and year.isdecimal() else year
    return f"{year}-{month}-{day}" if month.isdecimal() else f"{day} {month} {year}".strip()


def is_date(cell: str) -> bool:
    """Tell whether a cell holds a whole calendar date."""
    return any(read_moment(cell)[:3])


def is_clock(cell: str) -> bool:
    """Tell whether a cell holds a clock time, alone or after a date."""
    return read_clock(cell).minutes is not None


def _minutes(moment: datetime) -> int:
    return moment.hour * 60 + moment.minute


@lru_cache(maxsize=16384)
def _days(text: str) -> Days:
    if match := _YEAR_FIRST.fullmatch(text):
        day = _day(*(int(part) for part in match.groups() if part))
        return day, day, day
    if match := _YEAR_LAST.fullmatch(text):
        first, second, last = map(int, match.groups())
        short = len(match[3]) == 2
        year = _whole_year(last) if short else last
        year_first = _day(_whole_year(first), second, last) if short and len(match[1]) == 2 else None
        return _day(year, second, first), _day(year, first, second), year_first
    day = _worded_day(text) if _DAY_AND_YEAR.fullmatch(text) and has_letters(text) else None
    return day, day, day


def _whole_year(two_digits: int) -> int:
    return two_digits + (1900 if two_digits >= _FIRST_YEAR_OF_1900S else 2000)


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if 1000 <= year < 9999 else None
    except ValueError:
        return None


def _worded_day(text: str) -> date | None:
    for locales in _LOCALES[:1] if text.isascii() else _LOCALES:
        if found := _parser(locales).get_date_data(text).date_obj:
            return _day(found.year, found.month, found.day)
    return None


@cache
def _parser(locales: tuple[str, ...]) -> Any:
    from dateparser.date import DateDataParser

    # Only whole dates: "last week" and "March 2024" name no day.
    settings: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "DATE_ORDER": "DMY"}
    return DateDataParser(locales=list(locales), use_given_order=True, settings=settings)


def read_moments(
    dates: "pd.Series[str]",
    times: "pd.Series[str]",
    made: "pd.Series[str]",
    *,
    order: DateOrder | None,
    pads_with_midnight: bool,
    dates_in_utc: bool,
    times_in_utc: bool,
) -> pd.DataFrame:
    """Return each row's `date` and `time` as written, with `bad_date` and `bad_time`.

    A clock beside the date is the time, unless the row has a time of its own or was `made` at that very minute.
    `utc` marks a time that is not yet local. `utc_clock` is the clock in UTC that decides the local day.
    """
    moments = each(dates, read_moment)
    days = pd.DataFrame(moments.tolist(), dates.index, list(Moment._fields))
    clocks = pd.DataFrame(each(times, read_clock).tolist(), times.index, list(Clock._fields))
    day = days[(order or "day-first").replace("-", "_")].astype("datetime64[s]")
    beside_date = days["minutes"].astype("Int16")
    beside_date = beside_date.mask(beside_date.eq(0).fillna(False) & pads_with_midnight)
    from_date = each(times, says_nothing, bool)
    when_made = moments.eq(moments if made.equals(dates) else each(made, read_moment))
    minutes = clocks["minutes"].astype("Int16").mask(from_date, beside_date.mask(when_made))
    day_in_utc = days["utc"].astype("boolean").fillna(dates_in_utc).astype(bool)
    clock_in_utc = clocks["utc"].astype("boolean").fillna(times_in_utc).astype(bool)
    utc = clock_in_utc.mask(from_date, day_in_utc) & minutes.notna()
    says_am = clocks["says_am"].mask(from_date, days["says_am"]).astype("boolean")
    return pd.DataFrame(
        {
            col.DATE: day,
            col.TIME: minutes,
            col.SAYS_AM: says_am.where(says_am & minutes.notna()),
            "bad_date": day.isna() & ~each(dates, says_nothing, bool),
            "bad_time": minutes.isna() & (~from_date | days["bad_clock"].astype(bool)),
            "utc": utc,
            "utc_clock": minutes.where(utc, beside_date.where(day_in_utc)),
        }
    )
