"""The words for the identifiers in a reports table. Nothing is computed from these words, or stored under them."""

from safecity.messages import Message, msg, msg_as
from safecity.phrases import opening, weekday_name
from safecity.reports import sources
from safecity.reports.circumstances import DAY, NIGHT, UNSPECIFIED
from safecity.reports.clock import WEEKDAYS

SOURCE_NAMES = {
    sources.YOU: msg("corrected by you"),
    sources.SOURCE: msg("tagged in the source"),
    sources.SEARCH: msg("found by your search"),
    sources.MODEL: msg("predicted by the model"),
    sources.CLOCK: msg("from a clock"),
    sources.TEXT: msg("read from the text"),
}
TIME_NAMES = {
    "morning": msg("Morning (5-12)"),
    "afternoon": msg("Afternoon (12-17)"),
    "evening": msg("Evening (17-21)"),
    "night": msg("Night (21-5)"),
    DAY: msg_as("time of day", "day"),
    NIGHT: msg("evening or night"),
    **{day: opening(weekday_name(at)) for at, day in enumerate(WEEKDAYS)},
}
"""For bands, dayparts and weekdays."""
_ANSWER_PHRASES = {
    "relative": msg("by a relative"),
    "teacher": msg("by a teacher"),
    "classmate": msg("by a classmate"),
    "friend": msg("by a friend"),
    "neighbour": msg("by a neighbour"),
    "driver or conductor": msg("by a driver or conductor"),
    "work-related": msg("by someone from work"),
    "police or guard": msg("by a police officer or guard"),
    "one": msg("by one person"),
    "several": msg("by a group"),
    "young": msg("by someone young"),
    "adult": msg("by an adult"),
    "street": msg("in the street"),
    "transport": msg("on public transport"),
    "station or stop": msg("at a station or stop"),
    "private place": msg("in a home or other private place"),
    "shops": msg("at shops or markets"),
    "neighbourhood": msg("in the neighbourhood"),
    "bush": msg("in bushes or open ground"),
    "parking": msg("in a car park"),
    "school": msg("at a school or college"),
    "park": msg("in a park"),
    "hotel": msg("in a hotel"),
    "restaurant": msg("in a restaurant"),
    DAY: msg("by day"),
    NIGHT: msg("in the evening or at night"),
}


_ANSWER_NAMES = {
    "relative": msg_as("who did it", "relative"),
    "teacher": msg_as("who did it", "teacher"),
    "classmate": msg_as("who did it", "classmate"),
    "friend": msg_as("who did it", "friend"),
    "neighbour": msg_as("who did it", "neighbour"),
    "driver or conductor": msg_as("who did it", "driver or conductor"),
    "work-related": msg_as("who did it", "work-related"),
    "police or guard": msg_as("who did it", "police or guard"),
    "one": msg_as("how many did it", "one"),
    "several": msg_as("how many did it", "several"),
    "young": msg_as("how old they were", "young"),
    "adult": msg_as("how old they were", "adult"),
    "street": msg_as("type of place", "street"),
    "transport": msg_as("type of place", "transport"),
    "station or stop": msg_as("type of place", "station or stop"),
    "private place": msg_as("type of place", "private place"),
    "shops": msg_as("type of place", "shops"),
    "neighbourhood": msg_as("type of place", "neighbourhood"),
    "park": msg_as("type of place", "park"),
    "hotel": msg_as("type of place", "hotel"),
    "bush": msg_as("type of place", "bush"),
    "parking": msg_as("type of place", "parking"),
    "school": msg_as("type of place", "school"),
    "restaurant": msg_as("type of place", "restaurant"),
    "other": msg_as("none of the listed answers", "other"),
    UNSPECIFIED: msg_as("the story does not say", "unspecified"),
    **TIME_NAMES,
}


def answer_name(value: str) -> str:
    """Name a circumstance's class, a daypart, a band or a weekday by itself, for a chart or a list."""
    return _ANSWER_NAMES.get(value, value)


def value_in_words(aspect: str, value: str) -> Message:
    """Word a circumstance's class, or a daypart, so that it can follow "harassment".

    >>> value_in_words("place_type", "park"), value_in_words("harasser_role", "teacher")
    ('in a park', 'by a teacher')
    """
    return _ANSWER_PHRASES.get(value) or (
        msg("by someone else") if aspect == "harasser_role" else msg("in some other place")
    )
