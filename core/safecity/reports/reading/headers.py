"""What a column's name says about its role."""

import re

from safecity.reports.reading.cells import words_of

OWN_COLUMNS = ("id", "text", "date", "time", "latitude", "longitude", "place", "tags")
"""The columns of every table that this program writes."""

EXACT, LIKELY = 3, 2

_OF_INCIDENT = r"(?:(?:the |your )?(?:incident|report|event|harassment) ?)?"
_SUBMISSION = re.compile(
    r"\b(creat|submi|updat|modif|upload|export|enter|entry|receiv|record|complet|regist|logg|fil(ed|ing)|publish|approv)"
    r"|\b(post|posted|reported|reporting|added|today|interview)\b|^(start|end)( ?time)?$|report date|date of report"
)
_INCIDENT_MOMENT = re.compile(
    r"happen|occur|(took|take) place|(date|time) of (the )?(incident|event|harassment)|(incident|event) (date|time)$"
)
# For each role: its plain names, words that make it likely, words that make it possible, and words that rule it out.
_WORDINGS = {
    "text": (
        rf"(your |full )?{_OF_INCIDENT}(text|story|stories|description|narrative|testimony)|what happened",
        r"\b(story|stories|descri\w+|narrati\w+|testimon\w+|what happened|tell us|own words|experienced?"
        r"|historia|relato|r[eé]cit|t[eé]moignage|beschreibung|maelezo|kya hua)\b|विवरण|कहानी|क्या हुआ",
        r"\b(text|details?|incidents?|reports?|account|message|body|content|comments?|notes?|summary|complaint|desc)\b",
        r"\b(title|id|type|category|url|link)\b|\b(location|place|harasser|perpetrator|suspect) descri"
        r"|descri\w+ (of )?(the )?(location|place|harasser|perpetrator|person|suspect|man)\b",
    ),
    "id": (
        r"((post|report|incident|record|case|story|submission|response|entry|unique) ?)?id",
        r"^(#|uuid|guid|ref|reference|(report|incident|case|ref|reference) (no|number|#|ref|code))$",
        r"^(key|instance id|meta instance id)$",
        r"$^",
    ),
    "date": (
        rf"{_OF_INCIDENT}date( ?(and )?time)?|date of {_OF_INCIDENT}",
        r"\b(dates?|datetime|when|day|occurred|happened|fecha|datum|data|tarehe)\b|तारीख|दिनांक",
        r"\b(time ?stamp|time)\b",
        r"\b(birth\w*|dob|to|until|ended)$|birth",
    ),
    "time": (
        rf"{_OF_INCIDENT}time( from)?|time of {_OF_INCIDENT}",
        r"\b(time|hour|clock|hora|heure|uhrzeit|saa)\b|समय",
        r"\bwhen\b",
        r"\b(zone|stamp|to|until|end|ended|duration|long|many)$|\b(how long|duration|end time)\b",
    ),
    "latitude": (r"lat|latitude", r"\b(lat|latitude?|breitengrad)\b|अक्षांश", r"^(gps |coord\w* )?y$", r"$^"),
    "longitude": (
        r"lon|lng|long|longitude",
        r"\b(lon|lng|longitude?|längengrad)\b|\blong$|देशांतर",
        r"^(gps |coord\w* )?x$",
        r"how long",
    ),
    "point": (r"geometry|coordinates|gps", r"\b(geo\w*|coord\w*|gps|point|lat ?(lon|lng|long))\b", r"$^", r"$^"),
    "place": (
        rf"{_OF_INCIDENT}(place|location)( ?name)?|(place|location) of {_OF_INCIDENT}",
        r"\b(place|location|where|lugar|ubicaci[oó]n|lieu|ort|mahali)\b|स्थान|जगह",
        r"\b(area|neighbou?rhood|locality|landmark|spot|site|venue|station|stop|street|address)\b",
        r"\b(id|type|kind|category|altitude|precision|accuracy|lat|latitude|lon|longitude|police|light\w*|body|touch\w*"
        r"|hear|take place on)\b|^when\b",
    ),
    "city": (r"city|town", r"\b(city|town|ciudad|ville|stadt|cidade)\b|शहर", r"\b(village|municipality)\b", r"\bid\b"),
    "country": (r"country", r"\b(country|pa[ií]s|pays)\b|देश$", r"$^", r"\b(id|origin)\b"),
    "tags": (
        rf"{_OF_INCIDENT}(tags?|labels?|category|categories)( title| names?)?",
        r"\b(types?|kinds?|forms?|category|nature) of (the |sexual )?(harass|incident|violence|abuse)"
        r"|\b(harassment|incident|violence|abuse) (types?|forms?)\b",
        r"\b(types?|kinds?|forms?|tags?|categor\w+|tipo)\b",
        r"\bid\b",
    ),
}
_PATTERNS = {role: tuple(map(re.compile, wording)) for role, wording in _WORDINGS.items()}
_DERIVED = re.compile(r"(p|pred|predicted|prediction|predictions|extra)\b")


def rank(role: str, header: str) -> int:
    """How strongly a header names a role, from 0 to `EXACT`.

    >>> rank("text", "Incident description"), rank("text", "Tell us more"), rank("text", "Incident title")
    (3, 2, 0)
    """
    exact, likely, possible, never = _PATTERNS[role]
    words = words_of(header)
    if not words or never.search(words) or is_derived(header):
        return 0
    return EXACT if exact.fullmatch(words) else LIKELY if likely.search(words) else bool(possible.search(words))


def find_date_parts(headers: tuple[str, ...]) -> list[int]:
    """The positions of a year, a month and a day, where a file has all three as columns.

    >>> find_date_parts(("Story", "Day", "Incident month", "Year")), find_date_parts(("Year", "Month"))
    ([3, 2, 1], [])
    """
    names = [re.sub(rf"^{_OF_INCIDENT}| of {_OF_INCIDENT}(month)?$", "", words_of(header)) for header in headers]
    parts = ("year", "month", "day")
    return [names.index(part) for part in parts] if set(parts) <= set(names) else []


def is_derived(header: str) -> bool:
    """A model's output or a kept filter, which no guess may take for something that a person reported."""
    return _DERIVED.match(words_of(header)) is not None


def is_submission(header: str) -> bool:
    """Whether a date is of the paperwork, not of the incident."""
    return _SUBMISSION.search(words_of(header)) is not None and not is_of_incident(header)


def is_of_incident(header: str) -> bool:
    """Whether a date or time says itself that it is the incident's, which a bare "Date" does not."""
    return _INCIDENT_MOMENT.search(words_of(header)) is not None


def is_timestamp(header: str) -> bool:
    """Form tools call the submission so, and other files the incident."""
    return words_of(header) in ("timestamp", "time stamp")


def is_utc(header: str) -> bool:
    return re.search(r"\b(utc|gmt)$", words_of(header)) is not None
