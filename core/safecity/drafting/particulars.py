"""The date, clock time and place that a story states. Where it could mean several, it gives none."""

from collections.abc import Iterable
from datetime import date, time
from typing import Any, NamedTuple, TypeVar

import regex as re

from safecity.languages import ENGLISH
from safecity.reports.reading.values.clocks import parse_clock

T = TypeVar("T")
_SENTENCE_END = re.compile(r"(?<![ap]\.m\.|\b\d\d?\.)(?<=[.!?।؟])\s+(?=[\p{Lu}\p{Lo}])|\n")
_AFTERWARDS = {
    ENGLISH: r"\b(?:complain|report|filed|lodged|afterwards|later\b|next (?:day|morning|week))",
    "es": r"\b(?:denunci|queja|después|luego|siguiente)",
    "pt": r"\b(?:den[uú]nci|queixa|boletim|depois|seguinte)",
    "fr": r"\b(?:plainte|main courante|signal|ensuite|plus tard|lendemain)",
    "de": r"anzeige|angezeigt|gemeldet|später|danach|nächsten",
    "hi": r"शिकायत|रिपोर्ट|एफआईआर|बाद|अगले",
    "hi-Latn": r"\b(?:shikayat|fir|baad|agle)\b",
    "mr": r"तक्रार|नंतर|दुसऱ्या",
    "ne": r"उजुरी|जाहेरी|भोलिपल्ट|पछि\b",
    "ar": r"بلاغ|بلغت|محضر|شكوى|بعدها|بعدين|التالي",
    "sw": r"ripoti|lalami|baadaye|kesho yake",
}
"""What marks a sentence as one on what she did next. Without these, a date could be that of her complaint."""
_DAY, _MONTH = r"\d\d?(?:st|nd|rd|th|er|º|\.)?", r"[\p{L}\p{M}]{2,11}\.?"
_WHOLE_DATE = re.compile(
    rf"(?i)\b(?:{_DAY} (?:of |de )?{_MONTH},? (?:del? )?\d{{4}}|[a-z]{{3,9}}\.? {_DAY},? \d{{4}}"
    rf"|\d\d?[/.-]\d\d?[/.-]\d{{4}})\b"
)
_ISO_DATE = re.compile(r"\b\d{4}-\d\d-\d\d\b")
_CLOCK = re.compile(r"(?i)(?<![\d:./-])(?:\d\d?(?:[:.]\d\d)? ?[ap]\.?m\b|\d\d?:\d\d(?![\d:]))")
_HOURS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")
_WORDED_CLOCK = re.compile(
    rf"(?i)(?<=\b(?:at|around|about) )({'|'.join(_HOURS)}|(?:1[01]|[1-9])(?::\d\d)?)"
    r"(?: o['’]clock)? in the (morning|afternoon|evening)\b"
)
_TRANSPORT = re.compile(r"(?i) ?(?:bus|train|local|metro|flight|ferry|zug|बस|ट्रेन|लोकल|की|ची|ki|wali)\b")
_VENUE = (
    r"(?i:(?:metro|railway|train|bus|auto|taxi) )?(?i:station|stop|stand|stage|terminus|depot|junction|market|bazaar"
    r"|mall|college|school|university|park|beach|bridge|road|street|lane|chowk|square|underpass|temple)\b"
)
_NAMED = re.compile(
    rf"\b(?i:at|near|outside|inside|in|on|opposite|behind) (?:the )?((?:[A-Z][\w-]+ ){{1,4}}{_VENUE})(?![’']s)"
)


class Particulars(NamedTuple):
    """What a story says of when and where it happened."""

    day: date | None = None
    clock: time | None = None
    place: str = ""


def read_particulars(story: str, today: date, language: str = ENGLISH) -> Particulars:
    """Find the one whole date, clock time and public place's name that a story gives for the incident.

    "Yesterday" gives no date, since the story may have been written earlier. A place is found in English only.

    >>> read_particulars("On 14 March 2024 at 9:40 pm he followed me at Elm Park station.", date(2025, 1, 1))
    Particulars(day=datetime.date(2024, 3, 14), clock=datetime.time(21, 40), place='Elm Park station')
    """
    if language not in _AFTERWARDS:
        return Particulars()
    afterwards = re.compile(f"{_AFTERWARDS[ENGLISH]}|{_AFTERWARDS[language]}", re.IGNORECASE)
    told = " . ".join(sentence for sentence in _SENTENCE_END.split(story) if not afterwards.search(sentence))
    told = _WORDED_CLOCK.sub(_as_a_clock, told)
    day = _only(_days(told, language))
    return Particulars(day if day and day <= today else None, _only(_clocks(told)), _only(_NAMED.findall(told)) or "")


def _only(values: Iterable[T]) -> T | None:
    first, *others = set(values) or [None]
    return None if others else first


def _days(text: str, language: str) -> Iterable[date]:
    """Both readings of 04/03/2024 are given, which leaves it in doubt."""
    written = [(each, order) for each in _WHOLE_DATE.findall(text) for order in ("DMY", "MDY")]
    for each, order in [*written, *((each, "YMD") for each in _ISO_DATE.findall(text))]:
        import dateparser  # slow to import, and most stories give no date

        settings: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "DATE_ORDER": order}
        if moment := dateparser.parse(each, languages=[language.partition("-")[0], ENGLISH], settings=settings):
            yield moment.date()


def _clocks(text: str) -> Iterable[time | None]:
    """A bare 9:40 may be either half of the day, and the 6:15 train is no time of an incident."""
    for match in _CLOCK.finditer(text):
        written = match[0].lower()
        if (minutes := parse_clock(written).minutes) is not None and not _TRANSPORT.match(text, match.end()):
            sure = written.endswith("m") or written.startswith("0") or minutes >= 13 * 60
            yield time(*divmod(minutes, 60)) if sure else None


def _as_a_clock(worded: re.Match[str]) -> str:
    hour = worded[1].lower()
    return f"{_HOURS.index(hour) + 1 if hour in _HOURS else hour} {'am' if worded[2].lower() == 'morning' else 'pm'}"
