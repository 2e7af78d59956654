"""The named reasons for which the data checks suspect reports."""

from collections.abc import Mapping
from enum import Enum, auto, unique

import numpy as np
import pandas as pd

from safecity.messages import msg


class Certainty(Enum):
    """How sure a rule is that the reports are faulty."""

    PROVEN = auto()
    """A second, independent sign in the file shows the fault, so the reports are set aside."""
    LIKELY_FAULTY = auto()
    """The user is asked, and the answer that stands ready sets the reports aside."""
    LIKELY_RIGHT = auto()
    """The user is asked, and the answer that stands ready keeps the reports."""


_PROVEN, _FAULTY, _RIGHT = Certainty


@unique
class CheckRule(Enum):
    """Each reason to suspect reports, by check. `docs/methods/data-checks.md` gives an example, which a test builds.

    A `reason` holds no text from the file. Commands print it; pages show only those about one incident.
    """

    SENT_AGAIN = _PROVEN, "A story of its own returns with the same place, date and time."
    COMMON_WORDS_RESENT = _PROVEN, "Common words meet at one place and moment twenty times more often than by chance."
    SAME_DAY = _PROVEN, "A sentence of its own returns on the same day."
    SAME_PARAGRAPH = _PROVEN, "A whole paragraph returns word for word."
    ONE_SITTING = _PROVEN, "A sentence is entered again and again within minutes."
    NOTHING_APART = _RIGHT, "The reports have no date or place to tell them apart, and the words may be from a list."
    CROWDING_ONE_DAY = _FAULTY, "A text that returns on several occasions crowds one day, or is very long."
    COMMON_WORDS_MEET = _RIGHT, "Common words meet at one place and moment a little more often than by chance."

    SAME_REPORTER = _FAULTY, msg("One person sent them from one place within an hour.")
    SAME_DETAILS = _FAULTY, msg("They are from one place within an hour, and their stories share unusual words.")
    SAME_DETAILS_THAT_DAY = _FAULTY, msg("They are from one place and day, and their stories share many unusual words.")
    SUDDEN_BURST = _RIGHT, msg("They came within an hour from a quiet place, but their stories differ.")

    IMPOSSIBLE_LATITUDE = _PROVEN, "No latitude is over 90."
    OFF_THE_ICE = _PROVEN, "As written they are near a pole; turned round, they lie among their city’s other reports."
    AMONG_NAMESAKES = _PROVEN, "Turned round, they lie among many reports of the same city or place."
    NEAR_A_POLE = _FAULTY, "As written they are near a pole, where few people live."
    MIRRORED = _FAULTY, "Turned round, they lie among other reports."

    TOWNS_FAR_AWAY = _PROVEN, "Their addresses name towns that the file puts over 60 km away."
    NAMES_FAR_AWAY = _PROVEN, "No other report is near, and the file puts their place names over 60 km away."
    MANY_CITIES = _FAULTY, "They give several cities, which the file cannot locate."

    ONLY_THE_CITY = _PROVEN, "Many of them name only the city, as reports at other points seldom do."
    LIKE_OTHER_CENTRES = _PROVEN, "They name only the city, and the file’s other centres came from a map search."
    CENTRE_IN_EVERY_TOWN = _PROVEN, "The point looks like a centre, and the file has proven centres in several towns."
    NAMES_FROM_ELSEWHERE = _PROVEN, "Four or more of their place names are of places that the file puts elsewhere."
    GAZETTEER_POINT = _PROVEN, "It is the very point that a map search gives for a city, and they agree on no place."
    GAZETTEER_SQUARE = _RIGHT, "It is the very point that a map search gives for a city, but they agree on a place."
    LISTED_PIN = _RIGHT, "It looks like a town’s centre, but the file’s points seem picked from a list."
    OFTEN_THE_CITY = _FAULTY, "Many of them name only the city, though reports elsewhere do too."
    CALLED_THE_CENTRE = _FAULTY, "Its name is that of a town’s centre."
    WHOLE_MINUTES = _FAULTY, "Its coordinates are whole minutes of arc, as lists of towns give them."
    NAMES_OF_ONE_DISTRICT = _FAULTY, "They give many different places, all in one district."
    NAMES_ON_CITY_POINT = _FAULTY, "They give several places, on the very point that a map search gives for a city."
    MANY_NAMES = _RIGHT, "They give many names, which may be corners of one place."
    NAMELESS_PIN = _FAULTY, "They name no place, in a file whose points are seldom shared."
    TOWN_AGAIN = _PROVEN, "They name only a town, more than once, in a file whose points came from a map search."
    CENTRES_GRID = _PROVEN, "Their coordinates repeat a centre’s to the last digit, as clicks on a zoomed-out map do."
    LONE_TOWN = _FAULTY, "Each names only a town, in a file whose points came from a map search."

    OUTSIDE_ITS_DISTRICT = _PROVEN, "Their addresses name a small district over 4 km from their point."

    AGREED_POINT = _PROVEN, "Other reports of the same place name agree on where it is."

    NAMED_IN_ADDRESSES = _PROVEN, "The addresses under one name mostly mention the other."
    SAME_STREETS = _PROVEN, "The points under the two names are on the same streets."

    FUTURE_DATE = _PROVEN, "The date is yet to come."
    BLANK_DATE = _PROVEN, "The date is one that programs write for no date, or is over a century ago."

    STAMP_ACROSS_CONTINENTS = _PROVEN, "Reports from different continents have the very same minute."
    STAMP_AGAINST_STORIES = _PROVEN, "Their stories name other times of day."
    FEW_STAMPS = _FAULTY, "Hundreds of one day’s reports share a few times that other days do not use."
    ODD_MINUTE = _FAULTY, "A computer’s clock gives such a minute, and people seldom do."
    ROUND_MINUTE = _RIGHT, "The time is a round one, which a crowd may share."

    RUNS_AGAINST_STORIES = _PROVEN, "The stories of the file’s runs name other times of day."
    RUN_WITH_STORIES = _RIGHT, "Its own stories name that time of day."
    RUN_BY_NIGHT = _RIGHT, "It is late in the day, when a crowd is likelier than a typist."
    RUN_BY_DAY = _FAULTY, "It is in working hours, when reports are typed in."

    ONLY_MIDNIGHT = _PROVEN, "The file has no other time."
    MIDNIGHT_AGAINST_STORIES = _PROVEN, "Their stories name other times of day than midnight."
    MIDNIGHT_AMONG_LATE_HOURS = _RIGHT, "The other times are whole hours, mostly late ones, so midnight may be meant."
    TOWERING_MIDNIGHT = _FAULTY, "00:00 is over twice as common as any other time."

    BUSY_DAY = _PROVEN, "The day has ten or more reports, and four times its city’s usual number."

    NIGHTS_BY_DAY = _PROVEN, "Far too few stories of the evening or night have such a clock time."
    REST_UNPROVEN = _PROVEN, "Most of the city’s clocks failed other checks, and the rest do not prove themselves."
    NIGHTS_MOSTLY_BY_DAY = _FAULTY, "Chance would seldom give so few stories of the night such a clock time."
    FEW_NIGHTS_BY_DAY = _RIGHT, "The stories of the night are too few to tell."

    EARLY_AGAINST_STORIES = _PROVEN, "Their stories name the afternoon or evening."
    NO_AFTERNOON = _FAULTY, "No report of the city is timed after noon."
    BUSY_SMALL_HOURS = _FAULTY, "The small hours are busier than the late evening, and it does not look like nightlife."

    def __init__(self, certainty: Certainty, reason: str) -> None:
        self.certainty = certainty
        self.reason = reason
        self.proves = certainty == Certainty.PROVEN

    def __str__(self) -> str:
        """Give its name as commands and the docs write it, such as "sent-again"."""
        return self.name.lower().replace("_", "-")


def first_to_fire(fired: Mapping[CheckRule, "pd.Series[bool]"]) -> pd.Series:
    """Give the first rule that holds for each label of the series, and leave out the labels for which none does."""
    rules = list(fired)
    holds = pd.DataFrame(dict(enumerate(fired.values()))).astype(bool)
    holds = holds[holds.any(axis="columns")]
    return pd.Series(np.array(rules, object)[holds.to_numpy().argmax(axis=1)], holds.index, object)
