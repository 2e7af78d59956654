"""The parts of a day and of a week: the values of the `band`, `daypart` and `weekday` columns."""

import numpy as np

from safecity.reports.circumstances import DAY, NIGHT

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
BANDS = {"morning": 5, "afternoon": 12, "evening": 17, "night": 21}
"""Each band of the clock, and the hour at which it starts."""
DAYPARTS = (DAY, NIGHT)
DAY_STARTS = BANDS["morning"]
EVENING_STARTS = BANDS["evening"]


def is_night(hours: np.ndarray) -> np.ndarray:
    """Tell which hours are in the evening or at night."""
    return (hours >= EVENING_STARTS) | (hours < DAY_STARTS)
