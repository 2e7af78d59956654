"""The English for the identifiers in a reports table. Nothing is computed from these words, or stored under them."""

from safecity.reports import sources
from safecity.reports.circumstances import DAY, NIGHT
from safecity.reports.clock import WEEKDAYS

SOURCE_NAMES = {
    sources.YOU: "corrected by you",
    sources.SOURCE: "tagged in the source",
    sources.SEARCH: "found by your search",
    sources.MODEL: "predicted by the model",
    sources.CLOCK: "from a clock",
    sources.TEXT: "read from the text",
}
TIME_NAMES = {
    "morning": "Morning (5-12)",
    "afternoon": "Afternoon (12-17)",
    "evening": "Evening (17-21)",
    "night": "Night (21-5)",
    DAY: "day",
    NIGHT: "evening or night",
    **{day: day.capitalize() for day in WEEKDAYS},
}
"""For bands, dayparts and weekdays."""
_ANSWER_PHRASES = {
    "work-related": "by someone from work",
    "police or guard": "by a police officer or guard",
    "one": "by one person",
    "several": "by a group",
    "young": "by someone young",
    "adult": "by an adult",
    "street": "in the street",
    "transport": "on public transport",
    "station or stop": "at a station or stop",
    "private place": "in a home or other private place",
    "shops": "at shops or markets",
    "neighbourhood": "in the neighbourhood",
    "bush": "in bushes or open ground",
    "parking": "in a car park",
    "school": "at a school or college",
    DAY: "by day",
    NIGHT: "in the evening or at night",
}


def value_in_words(aspect: str, value: str) -> str:
    """Word a circumstance's class, or a daypart, so that it can follow "harassment".

    >>> value_in_words("place_type", "park"), value_in_words("harasser_role", "teacher")
    ('in a park', 'by a teacher')
    """
    return _ANSWER_PHRASES.get(value) or f"{'by' if aspect == 'harasser_role' else 'in'} a {value}"
