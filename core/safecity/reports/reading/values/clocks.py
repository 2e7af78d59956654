"""Clock times, as people and platforms spell them."""

import re
from functools import lru_cache
from typing import NamedTuple

from safecity.reports.reading.lexicon.matching import pattern

NOON = 12 * 60
_CLOCK = re.compile(
    r"(?:~ ?|\. |a )?(?P<hour>\d\d?)(?:(?:[:.]| ?h ?|(?=\d\d(?!\d)))(?P<minute>\d\d))?(?:[:.]\d\d(?:[.,]\d+)?)?"
    r" ?(?P<unit>h|hrs|hours)?\.? ?(?:(?P<half>[apn])\.? ?m\.?)?"
    r" ?(?P<zone>z|(?:utc|gmt)? ?[+-]\d\d?(?::?\d\d)?|(?![ap]m)[a-z]{3,4})?"
)
_UTC = re.compile(r"z|utc|gmt|(utc|gmt)? ?[+-][0:]+")
UNTIL = r"(?:[-‐-―−~/]|to|till|until|and|y|e|et|a|al|au|hasta|as|ate|bis|से|الى)"
"""What stands between the two ends of a range, in `plain` text."""
_TIME = r"(\d\d?)((?:[:.]\d\d){0,2}| ?h ?(?:\d\d)?)( ?[apn]\.? ?m\.?)?"
_RANGE = re.compile(rf"(?:from |between |de |entre |von )?{_TIME} ?{UNTIL} ?{_TIME}")
_FRACTION_OF_DAY = re.compile(r"0[.,](\d{3,}|25|5|75)")
_NAMED = {"noon": "12:00", "12 noon": "12:00", "midday": "12:00", "midnight": "00:00"}
_HALVES = {"clock.night": "nm", "clock.am": "am", "clock.pm": "pm"}
"""Night has a mark of its own, since it spans midnight."""
_FIRST_HOUR_OF_NIGHT = 6


class Clock(NamedTuple):
    """A time of day, in minutes after midnight."""

    minutes: int | None = None
    utc: bool | None = None
    """None when the clock names no zone."""
    says_am: bool = False


@lru_cache(maxsize=4096)
def in_figures(text: str) -> str:
    """Return `plain` text with the words around its clock dropped, or turned into am and pm.

    >>> in_figures("a las 6:40 de la tarde"), in_figures("um 18 uhr")
    ('6:40 pm', '18 h')
    """
    for meaning, half in _HALVES.items():
        text, found = pattern(meaning).subn("", text)
        text += f" {half}" * bool(found)
    return " ".join(pattern("clock.hours").sub("h", pattern("clock.filler").sub("", text)).split())


@lru_cache(maxsize=4096)
def parse_clock(text: str) -> Clock:
    """Read a time that `in_figures` has prepared. Of a range, it reads the start."""
    text = _NAMED.get(text, text)
    if _FRACTION_OF_DAY.fullmatch(text):
        return Clock(min(round(float(text.replace(",", ".")) * 86_400) // 60, 2 * NOON - 1))
    if span := _RANGE.fullmatch(text):
        text = _start_of(span)
    match = _CLOCK.fullmatch(text)
    if not match or not (match["minute"] or match["half"] or match["unit"] == "h"):
        return Clock()
    hour = int(match["hour"])
    minute = int(match["minute"] or 0)
    half = match["half"]
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half == "p" or (half == "n" and hour % 12 >= _FIRST_HOUR_OF_NIGHT))
    if hour > 23 or minute > 59 or (half == "a" and hour > 12):
        return Clock()
    utc = bool(_UTC.fullmatch(match["zone"])) if match["zone"] else None
    return Clock(hour * 60 + minute, utc, bool(half) and hour < 12)


def _start_of(span: re.Match[str]) -> str:
    """Give the start of a range of times, or "" if its half of the day is not sure."""
    hour, rest, half, last_hour, last_rest, last_half = span.groups("")
    # "7-8 pm" lends its start the end's half of the day. "11-1 pm" crosses noon, and "06:00-7 pm" may.
    if last_half and not half and int(hour) <= 12:
        if hour.startswith("0") or int(hour) % 12 > int(last_hour) % 12:
            return ""
        half = last_half
    # Seconds before a sign mark an offset from UTC, which is no range.
    return span[0] if rest.count(":") == 2 > last_rest.count(":") and " " not in span[0] else hour + rest + half
