"""Invented datasets in which every report is true, in the shapes that real ways of collecting reports give them."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.random import Generator
from numpy.typing import NDArray

from safecity.reports import columns as col

Shape = Callable[[Generator, int], pd.DataFrame]

TOWN = "Harbourton"
MIDDLE = (16.5, 53.4)
DAY = 24 * 60
_FIRST_DAY = pd.Timestamp("2022-01-01")
_DAYS = 730
_TOWN_DEGREES = 0.04
_STREET_DEGREES = 0.0006
_NAME_THE_TIME, _NAME_IT_LOOSELY = 0.15, 0.6
"""The share of stories that name a time of day, and of those the share that name one at random.

About seven in ten then agree with their clocks, as in the corpus's reports from Mumbai.
"""
_PARTS_OF_THE_DAY = np.array([" at night", " in the morning", " in the afternoon", " in the evening", " at night"])
_SYLLABLES = ("ba", "dor", "fen", "gal", "hin", "kor", "lam", "mir", "nat", "pel", "ras", "tun", "vel", "zan")
_AT_A_STATION = (
    *("Escalator", "Ticket counter", "East exit", "Platform 2", "By the tea stall", "Flower seller", "Taxi rank"),
    *("Under the clock", "Cloakroom", "Las escaleras", "Water cooler", "Newspaper kiosk", "Last carriage", "Benches"),
)
_ANSWERS = (
    "Someone stared at me",
    "Someone followed me on foot",
    "Someone touched me without my consent in a crowded public place",
    "Someone made sexual comments or gestures at me as I was walking past them",
    "Someone took photographs or a video of me without asking, and went on doing so after I had noticed it and had "
    "clearly told them to stop at once",
)


def made_up_names(count: int, first: int = 0) -> NDArray[np.str_]:
    """Make different place names that share no word."""
    digits = np.unravel_index(np.arange(first, first + count), (len(_SYLLABLES),) * 4)
    return np.array(["".join(_SYLLABLES[each] for each in name).title() for name in zip(*digits, strict=True)])


def streets(random: Generator, size: int, places: int | None = None, scatter: float = _STREET_DEGREES) -> pd.DataFrame:
    """Make two years of reports from a town's named places, each with a phone's point and a story of its own."""
    places = places or int(3 * size**0.5)
    popularity = 1 / np.arange(3, places + 3)
    place = random.choice(places, size, p=popularity / popularity.sum())
    points = random.normal(MIDDLE, _TOWN_DEGREES, (places, 2))[place] + random.normal(0, scatter, (size, 2))
    rush = random.normal(random.choice([9 * 60, 18 * 60 + 30], size), 70)
    reports = pd.DataFrame(
        {
            col.DATE: _FIRST_DAY + pd.to_timedelta(random.integers(_DAYS, size=size), "D"),
            col.LATITUDE: points[:, 0].round(6),
            col.LONGITUDE: points[:, 1].round(6),
            col.PLACE: made_up_names(places)[place],
            col.CITY: TOWN,
        }
    )
    return _timed(random, reports, np.where(random.random(size) < 0.5, rush, random.integers(6 * 60, DAY, size)))


def _timed(random: Generator, reports: pd.DataFrame, minutes: NDArray) -> pd.DataFrame:
    """Give reports their times, and stories of which some name the time of day."""
    size = len(reports)
    minutes = minutes.astype(int) % DAY
    meant = np.where(random.random(size) < _NAME_IT_LOOSELY, random.integers(DAY, size=size), minutes)
    part = _PARTS_OF_THE_DAY[np.searchsorted([5, 12, 17, 21], meant // 60, side="right")]
    when = np.where(random.random(size) < _NAME_THE_TIME, part, "")
    # A number stands in for the words that make each story a person's own.
    own_words = pd.Series(random.integers(10**15, size=size), reports.index).astype("str")
    text = "A man whom I had never seen before harassed me" + pd.Series(when, reports.index, "str") + ". " + own_words
    return reports.assign(**{col.TIME: minutes, col.TEXT: text})


def _in_order(reports: pd.DataFrame) -> pd.DataFrame:
    return reports.sort_values([col.DATE, col.TIME])


def _nameless(random: Generator, size: int) -> pd.DataFrame:
    return streets(random, size).assign(**{col.PLACE: "", col.CITY: ""})


def _drop_down(random: Generator, size: int) -> pd.DataFrame:
    choices = dict(zip(made_up_names(4), ("City Centre", "Downtown", "City Square", TOWN), strict=True))
    return streets(random, size, 15, scatter=0).replace({col.PLACE: choices})


def _station_pin(random: Generator, size: int) -> pd.DataFrame:
    station = streets(random, size // 3, 1, scatter=0).assign(**{col.PLACE: random.choice(_AT_A_STATION, size // 3)})
    return pd.concat([streets(random, size - len(station)), station]).sample(frac=1, random_state=random)


def _pins_in_own_words(random: Generator, size: int) -> pd.DataFrame:
    return streets(random, size, 25, scatter=0).assign(**{col.PLACE: random.choice(_AT_A_STATION, size)})


def _pins_named_by_the_town(random: Generator, size: int) -> pd.DataFrame:
    reports = streets(random, size, 20, scatter=0)
    return reports.assign(**{col.PLACE: reports[col.PLACE].mask(random.random(size) < 0.3, TOWN)})


def _rounded(random: Generator, size: int) -> pd.DataFrame:
    return streets(random, size).round({col.LATITUDE: 2, col.LONGITUDE: 2})


def _moved(reports: pd.DataFrame, latitude: float, longitude: float, city: str) -> pd.DataFrame:
    north, east = latitude - MIDDLE[0], longitude - MIDDLE[1]
    moved = {col.LATITUDE: reports[col.LATITUDE] + north, col.LONGITUDE: reports[col.LONGITUDE] + east}
    return reports.assign(**moved, **{col.CITY: city})


def _towns_with_namesakes(random: Generator, size: int) -> pd.DataFrame:
    towns = [_moved(_station_pin(random, size // 3), 12 + 3 * each, 50, f"Town {'ABC'[each]}ton") for each in range(3)]
    return pd.concat(towns).sample(frac=1, random_state=random)


def _mirrored_towns(random: Generator, size: int) -> pd.DataFrame:
    coast = _moved(_nameless(random, size // 5), MIDDLE[1], MIDDLE[0], "")
    return pd.concat([_nameless(random, size - len(coast)), coast]).sample(frac=1, random_state=random)


def _arctic_town(random: Generator, size: int) -> pd.DataFrame:
    return _moved(streets(random, size), 78.2, 15.6, TOWN)


def _pick_list(random: Generator, size: int) -> pd.DataFrame:
    days = _FIRST_DAY + pd.to_timedelta(random.integers(5, size=size), "D")
    return streets(random, size).assign(**{col.TEXT: random.choice(_ANSWERS, size)}, **{col.DATE: days})


def _everything_picked(random: Generator, size: int) -> pd.DataFrame:
    picked = {col.TEXT: random.choice(_ANSWERS, size), col.TIME: 60 * random.choice([8, 14, 17, 21], size)}
    return _drop_down(random, size).assign(**picked, **{col.DATE: _FIRST_DAY})


def _pick_list_alone(random: Generator, size: int) -> pd.DataFrame:
    return pd.DataFrame({col.TEXT: random.choice(_ANSWERS, size), col.PLACE: "", col.CITY: TOWN})


def _some_picked(random: Generator, size: int) -> pd.DataFrame:
    reports = _drop_down(random, size).drop(columns=col.TIME)
    texts = reports[col.TEXT].mask(random.random(size) < 0.2, random.choice(_ANSWERS, size))
    return reports.assign(**{col.TEXT: texts})


def _one_night(random: Generator, size: int, minutes: NDArray) -> pd.DataFrame:
    """Make a town's reports, of which some are from one night at a few of its places."""
    reports = streets(random, size)
    busiest = reports.index[reports[col.PLACE].isin(made_up_names(6))][: len(minutes)]
    night = _timed(random, reports.loc[busiest], minutes[: len(busiest)])
    return pd.concat([reports.drop(busiest), night.assign(**{col.DATE: pd.Timestamp("2022-12-31")})])


def _festival(random: Generator, size: int) -> pd.DataFrame:
    return _in_order(_one_night(random, size, random.integers(21 * 60, DAY, size // 4)))


def _countdown(random: Generator, size: int) -> pd.DataFrame:
    return _one_night(random, size, random.choice([0, -15, -30, 30], size // 3, p=[0.7, 0.1, 0.1, 0.1]))


def _weekly_patrol(random: Generator, size: int) -> pd.DataFrame:
    saturdays = _FIRST_DAY + pd.to_timedelta(7 * random.integers(min(size // 12, 100), size=size), "D")
    reports = _timed(random, streets(random, size), random.integers(20 * 60, 22 * 60, size))
    return _in_order(reports.assign(**{col.DATE: saturdays}))


def _nightlife(random: Generator, size: int) -> pd.DataFrame:
    return _timed(random, streets(random, size), random.normal(120, 100, size))


def _night_shifts(random: Generator, size: int) -> pd.DataFrame:
    return _timed(random, streets(random, size), random.normal(random.choice([3 * 60, 10 * 60, 16 * 60], size), 70))


def _about_midnight(random: Generator, size: int) -> pd.DataFrame:
    hours = np.where(random.random(size) < 0.35, 0, random.integers(17, 27, size))
    return _timed(random, streets(random, size), 60 * hours)


def _arrival_order(random: Generator, size: int) -> pd.DataFrame:
    reports = streets(random, size)
    happened = (reports[col.DATE] - _FIRST_DAY).dt.days * DAY + reports[col.TIME]
    delay = random.exponential(np.where(random.random(size) < 0.9, 15, 2 * DAY))
    return reports.iloc[np.argsort(happened + delay)]


SHAPES: dict[str, Shape] = {
    "Phones' points at named places": streets,
    "Points without names": _nameless,
    "Points rounded to 1 km": _rounded,
    'A drop-down of pins, with "City Centre"': _drop_down,
    "One station's pin, in people's own words": _station_pin,
    "Only pins, in people's own words": _pins_in_own_words,
    "Pins, often named by the town alone": _pins_named_by_the_town,
    "Three towns with the same place names": _towns_with_namesakes,
    "Two towns at mirrored coordinates": _mirrored_towns,
    "A town in the Arctic": _arctic_town,
    "Stories from a pick list, over five days": _pick_list,
    "Story, place and time picked, on one day": _everything_picked,
    "A pick list with no date or place": _pick_list_alone,
    "A fifth of the stories picked, with no times": _some_picked,
    "A festival night, reported live": _festival,
    "A countdown to midnight": _countdown,
    "A weekly patrol, reported live": _weekly_patrol,
    "Nightlife": _nightlife,
    "Day and night shifts": _night_shifts,
    "Whole hours, many at midnight": _about_midnight,
    "In order of arrival": _arrival_order,
    "Sorted by date and time": lambda random, size: _in_order(streets(random, size)),
    "Sorted by place and clock": lambda random, size: streets(random, size).sort_values([col.PLACE, col.TIME]),
}
