"""Vehicles' number plates in a text, however they are spaced or cased.

A text is cut into runs of letters and runs of digits. Neighbouring runs are a plate when, put together, they have a
country's format and are not ordinary words and numbers, such as "at 1030 pm" or "Rs 1500".
"""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

_INDIAN_STATES = (
    "AN|AP|AR|AS|BR|CG|CH|DD|DL|DN|GA|GJ|HP|HR|JH|JK|KA|KL|LA|LD|MH|ML|MN|MP|MZ|NL|OD|OR|PB|PY|RJ|SK|TG|TN|TR|TS|UA|UK"
    "|UP|WB"
)
# Formats whose region's code leaves no doubt.
_CODED = regex.compile(
    "|".join(
        (
            rf"(?:{_INDIAN_STATES})(?:\d\d?[A-Z]{{1,3}}\d{{3,4}}|\d{{6}})|\d\dBH\d{{4}}[A-Z]{{1,2}}",  # India
            r"(?:BA|ME|KO|SA|JA|NA|GA|LU|DHA?|RA|BHE|KA|SE|MA)\d\d?(?:[BCGJKPT]H{0,2}A|YA)\d{3,4}",  # Nepal
            r"(?:बा|मे|को|स|ज|ना|ग|लु|ध|रा|भे|क|से|म)\d\d?[कखगघचजझञपफबतह]\d{3,4}",
            r"(?:DHAKA|CHATTO|CHATTA)METRO[A-Z]{2,3}\d{6}",  # Bangladesh
        )
    )
)
# Formats that little else has. L is a letter and D a digit.
_DISTINCT = regex.compile(
    "|".join(
        (
            "L{3,4}DDDL",  # Kenya, Uganda
            "L{1,3}D{3,4}L{2,3}",  # Nigeria, Tanzania, Cameroon, Indonesia, France, Italy, Argentina, Poland
            "LLDDLLLL?",  # Britain, South Africa
            "DLLLDDD|LLLDLDD|DDL{1,3}D{3,4}",  # California, Brazil, Turkey
            "LDDDLLD{2,3}",  # Russia
        )
    )
)
# Formats that a bus route, a car's model or a law has too: Pakistan, Egypt, Peru, Mexico, Germany, Spain and others.
_PLAIN = regex.compile("L{2,5}D{3,6}|D{3,4}L{2,3}|LDLDDD|LLLLLDD|LLDDDDL|LLLDDDDL")
_LONGEST = 19
_DIGITS = regex.compile(r"\d\D{0,4}\d")
_LEADING_ZEROS = regex.compile(r"(?<!\d)0+(?=\d)")
_RUN = regex.compile(r"\p{Nd}+|[\p{L}\p{M}]+")
_GAP = regex.compile(r"[\s\-–.·/]{0,3}")
_AFTER_A_NUMBER = regex.compile(r"\d[:,./-]$|[+₹$€£]\s?$")
_GOES_ON = regex.compile(r"(?<=\d)(?:[:,./-]\d|\s?%)")
_MEASURE = regex.compile(
    r"(?i)\d[./]\d|\d\W*(?:[ap]m|hrs?|kms?|mts?|ft|rs|cc|ish)$|^(?:rs|inr|ksh)\W*\d|^\d\d?(?:st|nd|rd|th)"
    r"|(?<!\p{L})(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\W*(?:19|20)\d\d"
    r"|^[a-z]{1,2}\d\d \d[a-z]{2}$"
)
"""A date, a time, a distance, a sum of money or a British postcode."""
_NO_WORD = regex.compile(r"(?i)[b-df-hj-np-tv-xz]+|[a-z]")
_ORDINARY = frozenset(
    regex.findall(
        r"\w+",
        """A I AN AS AT BE BY DO GO HE IF IN IS IT ME MY NO OF ON OR SO TO UP US WE AND ARE BUT FOR HAD HAS HER HIM HIS
        NOT THE WAS WHO HIT RAN GOT SAW OLD MAN MEN BUS CAR CAB VAN NUM NOS AM PM HRS MIN KM KMS MTS YRS RS INR KSH USD
        JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC ST ND RD TH SEC IPC KA KE KI KO SE NE PE PAR HAI THA THI
        DE DEL EL LA LAS LOS EN ES ERA CON POR QUE UN UNA LE LES ET DU EM DA UM UHR DER DIE DAS UND IST WAR NA YA NI
        Y E O NEAR WITH FROM AUTO BIKE TAXI PLATE PLACA""",
    )
)
_NUMBER = r"(?:numbers?|num|no|nr|nos|n[uú]mero|nummer|nambari|नंबर|नम्बर|نمبر|رقم\w*)"
_VEHICLE = (
    r"(?:car|cab|taxi|auto|rickshaw|van|truck|lorry|jeep|vehicle|(?:motor)?(?:bike|cycle)|scoot(?:er|y)|moto\w*|carro"
    r"|coche|voiture|gaa?di|gari|गाड़?ी|गाड़ी|\w*(?:سيار|عربي|تاكسي)\w*)"
)
_PLATE = (
    r"(?:(?:number)?plates?|registration|regn?|rego|placas?|patente|matr[ií]cula|plaque|immatricul\w+|kennzeichen"
    r"|nummernschild|plaka\w*|plat|targa|प्लेट|\w*(?:لوح[ةتها]|نمر[ةته])\w*)"
)
_CALLED_A_PLATE = regex.compile(
    rf"(?i)\b(?:{_PLATE}|{_VEHICLE}\W+(?:\w+\W+){{0,2}}{_NUMBER}|{_NUMBER}\W+(?:\w+\W+){{0,2}}{_VEHICLE})"
    r"\W+(?:\w+\W+){0,2}$"
)
_CALLED_SOMETHING_ELSE = regex.compile(
    r"(?i)\b(?:route|line|ruta|l[ií]nea|linie|flight|train|flat|room|house|plot|ticket|case|fir|class|std)"
    rf"\W+(?:{_NUMBER}\W+)?$"
)
_LOOK_BACK = 60


class PlateMention(NamedTuple):
    """Characters of a text that could be a plate."""

    key: str
    """The same for every way of writing it."""
    start: int
    end: int
    is_sure: bool
    """Whether the text alone shows that it is one."""


def plates_in(text: str) -> list[str]:
    """List the plates that a text surely names, as it writes them.

    >>> plates_in("At 1030 pm a white car mh-12 ab 1234 hit bus 534A. I paid Rs 1500 to the taxi, plate LEB 4821.")
    ['mh-12 ab 1234', 'LEB 4821']
    """
    return [text[each.start : each.end] for each in mentions(text) if each.is_sure]


def holds_a_plate(name: str) -> bool:
    """Tell whether a short name, such as a category's, may hold a plate.

    >>> holds_a_plate("LEB 4821"), holds_a_plate("Bus 534")
    (True, False)
    """
    return bool(plates_in(f"Plate {name}"))


def mentions(text: str) -> list[PlateMention]:
    """Find the sure plates, and all else outside them that has a plate's format."""
    found: list[PlateMention] = []
    for each in sorted(_candidates(text), key=lambda each: (not each.is_sure, each.start - each.end)):
        if not any(other.is_sure and other.start < each.end and each.start < other.end for other in found):
            found.append(each)
    return sorted(found, key=lambda each: each.start)


def _candidates(text: str) -> Iterator[PlateMention]:
    if not _DIGITS.search(text):
        return
    runs = list(_RUN.finditer(text))
    gaps = [" " * 9, *(text[left.end() : right.start()] for left, right in pairwise(runs)), " " * 9]
    spelt = ["".join(str(unicodedata.decimal(each, each)) for each in run[0].upper()) for run in runs]
    for first in (at for at in range(len(runs)) if gaps[at]):
        joined = ""
        for last in range(first, len(runs)):
            if len(joined := joined + spelt[last]) > _LONGEST:
                break
            if gaps[last + 1] and (layout := _format_of(joined)):
                start = runs[first].start()
                end = runs[last].end()
                if not (_AFTER_A_NUMBER.search(text, max(start - 2, 0), start) or _GOES_ON.match(text, end)):
                    alone = [runs[at][0] for at in range(first, last + 1) if gaps[at] and gaps[at + 1]]
                    words = [run for run in alone if not run.isdecimal()]
                    key = _LEADING_ZEROS.sub("", joined)
                    yield PlateMention(key, start, end, _is_sure(layout, text, start, end, words))
            if not _GAP.fullmatch(gaps[last + 1]):
                break


@lru_cache(maxsize=4096)
def _format_of_shape(shape: str) -> "regex.Pattern[str] | None":
    return next((each for each in (_DISTINCT, _PLAIN) if each.fullmatch(shape)), None)


def _format_of(joined: str) -> "regex.Pattern[str] | None":
    if joined.isalpha():
        return None
    if _CODED.fullmatch(joined):
        return _CODED
    return _format_of_shape("".join("D" if character.isdecimal() else "L" for character in joined))


def _is_sure(layout: "regex.Pattern[str]", text: str, start: int, end: int, words: list[str]) -> bool:
    """Tell whether a match is surely a plate. `words` are its runs of letters that touch no digit."""
    before, written = text[max(start - _LOOK_BACK, 0) : start], text[start:end]
    if _CALLED_SOMETHING_ELSE.search(before):
        return False
    called = bool(_CALLED_A_PLATE.search(before))
    capitals = written.isupper() and not text.isupper()
    ordinary = [word for word in words if word.upper() in _ORDINARY and not (capitals and len(word) == 1)]
    if layout is _CODED:
        # "up 10 to 2000" is not from Uttar Pradesh.
        return called or capitals or not (_MEASURE.search(written) or (words and ordinary == words))
    if _MEASURE.search(written) or (ordinary and not (called and capitals and "NO" not in ordinary)):
        return False
    if not written.islower() and any(map(str.islower, words)):
        return False
    if layout is _PLAIN:
        return called and (capitals or all(len(word) < 4 for word in words))
    return called or capitals or all(_NO_WORD.fullmatch(word) for word in words)
