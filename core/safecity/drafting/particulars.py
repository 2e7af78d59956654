"""The dates, clock times and places that a story mentions, each with the words around it.

A story also tells where she had lunch and when she left work, and nothing here can tell those from the incident's.
So a mention is only ever offered to her.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, time, timedelta
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

import regex as re

from safecity.languages import ENGLISH
from safecity.reports.reading.lexicon.matching import pattern
from safecity.reports.spelling import plain

T = TypeVar("T")
_SENTENCE_END = re.compile(r"(?<![ap]\.m\.|\b\d\d?\.)(?<=[.!?।؟])\s+(?=[\p{Lu}\p{Lo}])|\n")
_WORDS_AROUND = 8
_MOST_MENTIONS = 6
_NEAR = 60
"""How many letters on each side of a clock time can say which half of the day it is in."""

_DAY = r"\d\d?(?:st|nd|rd|th|er|º|\.)?"
_MONTH = r"[\p{L}\p{M}]{2,11}\.?"
_WHOLE_DATE = re.compile(
    rf"(?i)\b(?:{_DAY} (?:of |de )?{_MONTH},? (?:del? )?\d{{4}}|[a-z]{{3,9}}\.? {_DAY},? \d{{4}}"
    rf"|(?<![\d./-])\d\d?(?P<sign>[/.-])\d\d?(?P=sign)(?:\d\d)?\d\d(?![./-]\d)|(?P<iso>\d{{4}}-\d\d-\d\d))\b"
)
_A_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|o|\.)?"
_A_MONTH = r"(?P<month>\L<months>)"
_NO_YEAR = rf"(?<![\w:./-])(?:{_A_DAY} (?:of |de )?{_A_MONTH}|{_A_MONTH} {_A_DAY}(?![:.]\d| ?[ap]\.?m\b))\b"
_VERBS = re.compile(r"\b(?:may|march)\b")
"""Without a capital, these are seldom months."""
_BIRTH = re.compile(r"(?i)(?:\b(?:born|birth|d\.?o\.?b|nac[ií]|nasc|née|naissance|geb|janm)|जन्म|ولد|ميلاد)\D{0,20}$")
_DAYS_AGO = re.compile(
    r"\b(?:(?P<ago2>day before yesterday|anteayer|anteontem|avant-hier|vorgestern|परसों|parso)"
    r"|(?P<ago1>yesterday|last night|ayer|anoche|ontem|hier soir|hier matin|^hier|gestern|कल|kal|امس|امبارح)"
    r"|(?P<ago0>today|tonight|this (?:morning|afternoon|evening)|hoy|hoje|aujourd['’]hui|heute|आज|aaj|اليوم))\b"
)

_HOURS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_MINUTES_BEFORE = {
    30: "half past|साढ़े|साढे|saa?[dr]h?e",
    15: "(?:a )?quarter past|सवा|sawa",
    -15: "(?:a )?quarter to|पौने|paune",
    -30: "halb",
    5: "(?:five|5) past",
    10: "(?:ten|10) past",
    20: "(?:twenty|20) past",
}
_MINUTES_AFTER = {
    30: "thirty|y media|e meia|et demie|و ?(?:ال)?نصف",
    15: "fifteen|y cuarto|et quart|و ?(?:ال)?ربع",
    45: "forty[ -]five",
    -15: "menos cuarto|moins le quart",
}
"""The words that say how many minutes from the hour it is, by where they stand."""
_CLOCK = re.compile(
    rf"(?<![\w:./-])(?:(?P<earlier>{plain('|'.join(_MINUTES_BEFORE.values()))}) )?(?P<hour>\d\d?|{'|'.join(_HOURS)})"
    r"(?:(?P<joint>[:.h]| ?(?=\d\d ?[ap]\.? ?m\b))(?P<minute>\d\d)"
    rf"|(?: heures?| horas?)? (?P<later>{'|'.join(_MINUTES_AFTER.values())}))?(?![\d:/]|[.-]\d)"
    r"(?: ?(?:(?P<half>[ap])\.? ?m\b\.?|(?P<unit>h|hrs|uhr|horas|heures|baje|बजे|o['’]?clock)\b))?(?!\w)"
)
_NAMED_CLOCK = re.compile(
    r"\b(?:(?P<midnight>midnight|medianoche|meia-noite|minuit|mitternacht|आधी रात|منتصف الليل)"
    r"|noon|midday|mediodia|meio-dia)\b"
)
_HALVES = {
    "night": "(?:at |in the |last |that |to)?night|la nuit|raat|रात्री",
    "am": "morning|subah|सकाळी",
    "pm": "evening|afternoon|l['’]apres-midi|shaam|dopahar",
}
"""What a story says beside the words of a file's time column."""
_LEADS_TO_CLOCK = r"(?:at|around|about|by|las?|as|vers|um|gegen|करीब|लगभग|الساعة)"
_FIRST_HOUR_OF_NIGHT = 6

_VENUE = (
    r"(?i:(?:metro|railway|train|bus|auto|taxi) )?(?i:station|stop|stand|stage|terminus|depot|junction|market|bazaar"
    r"|mall|college|school|university|park|beach|bridge|road|street|lane|chowk|square|underpass|temple)\b"
)
_NAMED = re.compile(
    rf"\b(?i:at|near|outside|inside|in|on|opposite|behind) (?:the )?((?:[A-Z][\w-]+ ){{1,4}}{_VENUE})(?![’']s)"
)


class Mention(NamedTuple, Generic[T]):
    """Something that a story could be saying of the incident."""

    value: T
    words: str
    """The part of the story that it was read from."""


class Particulars(NamedTuple):
    """What a story mentions, in its own order. Words that can be read in two ways give two mentions."""

    days: tuple[Mention[date], ...] = ()
    clocks: tuple[Mention[time], ...] = ()
    places: tuple[Mention[str], ...] = ()


def read_particulars(story: str, written_on: date, language: str = ENGLISH) -> Particulars:
    """Find a story's dates, clock times and, in English, its names of public places. A date of birth is passed over.

    >>> read_particulars("He followed me at 09:30 at night.", date(2025, 1, 1)).clocks
    (Mention(value=datetime.time(21, 30), words='He followed me at 09:30 at night.'),)
    """
    sentences = [" ".join(each.split()) for each in _SENTENCE_END.split(story)]
    days = (day for each in sentences for day in _days(each, written_on, language))
    places = (_mention(found[1], each, found) for each in sentences for found in _NAMED.finditer(each))
    return Particulars(
        _distinct(day for day in days if day.value <= written_on),
        _distinct(clock for each in sentences for clock in _clocks(each)),
        _distinct(places),
    )


def _distinct(mentions: Iterable[Mention[T]]) -> tuple[Mention[T], ...]:
    first: dict[T, Mention[T]] = {}
    for each in mentions:
        first.setdefault(each.value, each)
        if len(first) == _MOST_MENTIONS:
            break
    return tuple(first.values())


def _mention(value: T, sentence: str, found: re.Match[str]) -> Mention[T]:
    """Pair a value with the words round its match, counted in words since the match may be in `plain` spelling."""
    words = sentence.split()
    first, last = (found.string[:edge].count(" ") for edge in found.span())
    start = max(first - _WORDS_AROUND, 0)
    end = last + _WORDS_AROUND + 1
    return Mention(value, "…" * (start > 0) + " ".join(words[start:end]) + "…" * (end < len(words)))


def _days(sentence: str, written_on: date, language: str) -> Iterator[Mention[date]]:
    for found in _WHOLE_DATE.finditer(sentence):
        if _BIRTH.search(sentence, endpos=found.start()):
            continue
        import dateparser  # slow to import, and most stories give no date
        from dateparser.data import language_order

        languages = [code for code in (language.partition("-")[0], ENGLISH) if code in language_order]
        for order in ["YMD"] if found["iso"] else ["DMY", "MDY"]:
            settings: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "DATE_ORDER": order}
            if moment := dateparser.parse(found[0], languages=languages, settings=settings):
                yield _mention(moment.date(), sentence, found)
    yield from _days_with_no_year(sentence, written_on, language)
    for found in _DAYS_AGO.finditer(plain(sentence)):
        yield _mention(written_on - timedelta(days=int(found.lastgroup[-1])), sentence, found)


def _days_with_no_year(sentence: str, written_on: date, language: str) -> Iterator[Mention[date]]:
    """Take "5 March" and "on Thursday" for the latest such day."""
    text = plain(_VERBS.sub("_", _WHOLE_DATE.sub(lambda found: re.sub(r"\S", "_", found[0]), sentence)))
    months, weekdays = _calendar(language.partition("-")[0])
    for found in re.finditer(_NO_YEAR, text, months=list(months)):
        if _BIRTH.search(text, endpos=found.start()):
            continue
        month = months[found["month"]]
        day = int(found["day"])
        with suppress(ValueError):
            year = written_on.year - ((month, day) > (written_on.month, written_on.day))
            yield _mention(date(year, month, day), sentence, found)
    # Beside a date, a weekday only describes it.
    if not re.search(_NO_YEAR, text, months=list(months)) and not _WHOLE_DATE.search(sentence):
        for found in re.finditer(r"(?<!\b(?:every|each|next|cada) )\b\L<weekdays>\b", text, weekdays=list(weekdays)):
            days_ago = (written_on.weekday() - weekdays[found[0]] - 1) % 7 + 1
            yield _mention(written_on - timedelta(days=days_ago), sentence, found)


@cache
def _calendar(language: str) -> tuple[dict[str, int], dict[str, int]]:
    """Give the numbers of the months and of the weekdays by their `plain` names, in a language and in English."""
    from babel import Locale, localedata

    locales = [Locale(code) for code in (ENGLISH, language) if localedata.exists(code)]
    months = [locales[0].months["format"]["abbreviated"], *(each.months["format"]["wide"] for each in locales)]
    weekdays = [each.days["format"]["wide"] for each in locales]
    return _by_name(months), _by_name(weekdays)


def _by_name(lists: Iterable[Mapping[int, str]]) -> dict[str, int]:
    return {plain(name): number for names in lists for number, name in names.items()}


def _clocks(sentence: str) -> Iterator[Mention[time]]:
    text = plain(sentence)
    for found in _CLOCK.finditer(text):
        before = text[max(found.start() - _NEAR, 0) : found.start()]
        after = text[found.end() :][:_NEAR]
        hour = _HOURS.index(found["hour"]) + 1 if found["hour"] in _HOURS else int(found["hour"])
        minute = int(found["minute"] or 0)
        half = f"{found['half']}m" if found["half"] else _half_beside(before, after)
        shift = _minutes_in(found["earlier"], _MINUTES_BEFORE) + _minutes_in(found["later"], _MINUTES_AFTER)
        is_marked = found["half"] or found["unit"] or found["joint"] in (":", "h") or found["earlier"]
        is_worded = (half or shift) and re.search(rf"\b{_LEADS_TO_CLOCK} $", before)
        if (is_marked or is_worded) and minute < 60:
            for each in _hours(hour, half):
                yield _mention(time(*divmod((each * 60 + minute + shift) % (24 * 60), 60)), sentence, found)
    for found in _NAMED_CLOCK.finditer(text):
        yield _mention(time(0 if found["midnight"] else 12), sentence, found)


def _minutes_in(words: str | None, phrases: Mapping[int, str]) -> int:
    return next((minutes for minutes, each in phrases.items() if words and re.fullmatch(plain(each), words)), 0)


def _half_beside(before: str, after: str) -> str:
    """Give the half of the day that the words just after a clock name, or else those just before it."""
    words = {half: f"(?:{pattern(f'clock.{half}').pattern}|\\b(?:{more})\\b)" for half, more in _HALVES.items()}
    joints = rf"(?:,? (?:{_LEADS_TO_CLOCK}|a|को|में|के|ko))*,? $"
    following = (half for half in words if re.match(f" {words[half]}", after))
    return next(following, "") or next((half for half in words if re.search(words[half] + joints, before)), "")


def _hours(hour: int, half: str) -> list[int]:
    """List the hours of the 24 that an hour may mean. With no half of the day given, 9 may be 9 or 21."""
    if hour == 0 or hour > 12:
        return [hour] if hour < 24 and not (half == "am" and hour) else []
    early = hour % 12
    late = hour % 12 + 12
    return {"am": [early], "pm": [late], "night": [late if early >= _FIRST_HOUR_OF_NIGHT else early]}.get(
        half, [early, late]
    )
