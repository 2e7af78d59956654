"""An invented city, with workshops, campaign days and a few planted places."""

from enum import IntEnum

import numpy as np
import pandas as pd

from safecity.reports import columns as col
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.table import new_table

FORM_SHARES = {
    "commenting": 0.4, "ogling": 0.25, "groping": 0.25, "catcalling": 0.2, "sexual_invites": 0.08, "stalking": 0.08,
    "taking_pictures": 0.05, "indecent_exposure": 0.05, "sexual_assault": 0.04, "robbery": 0.03, "poor_lighting": 0.04,
}  # fmt: skip
NIGHT_SHARE = 0.3
YOUNG_GROUP_SHARE = 0.3
BUSY_PLACES = 25
QUIET_PLACES = 100
WORKSHOPS = 8
CAMPAIGNS = 6
RARE_PATTERN_REPORTS = 4
_DAYS = 730
_FIRST_DAY = pd.Timestamp("2022-01-01")
_SPACING, _SCATTER = 0.007, 0.0005
"""In degrees: places stand about 750 m apart, and their reports about 55 m from them."""
_WHO = {
    "A man": 0.85, "A man on a bike": 0.05, "A man on a red bike": 0.01, "An old man": 0.04, "A drunk man": 0.02,
    "The conductor": 0.02, "A guard": 0.01,
}  # fmt: skip


class Planted(IntEnum):
    """The number of each planted place. All but the last have twice the usual share of something."""

    REPORTS = 0
    GROPING = 1
    NIGHT = 2
    RISE = 3
    COMMON_PATTERN = 4
    RARE_PATTERN = 5


def place_name(number: int) -> str:
    """Name one of the invented city's places."""
    return f"Number {number} Market"


def invent_city(random: np.random.Generator, days: int) -> pd.DataFrame:
    """Invent a reports table in which a busy place is usually reported on about `days` days of two years."""
    usual = np.array([days] * BUSY_PLACES + [2] * QUIET_PLACES)
    usual[Planted.REPORTS] *= 2
    place = np.repeat(range(len(usual)), random.poisson(usual))
    later = random.random(len(place)) < np.where(place == Planted.RISE, 2 / 3, 1 / 2)
    lasting = pd.DataFrame({"place": place, "day": random.integers(_DAYS // 2, size=len(place)) + later * _DAYS // 2})
    swept = {
        "place": random.integers(len(usual), size=CAMPAIGNS * 30),
        "day": np.repeat(random.integers(_DAYS, size=CAMPAIGNS), 30),
    }
    workshops = {
        "place": random.integers(len(Planted), len(usual), WORKSHOPS),
        "day": random.integers(_DAYS, size=WORKSHOPS),
    }
    events = _what_happened(
        random, pd.concat([lasting, pd.DataFrame(swept), pd.DataFrame(workshops)], ignore_index=True)
    )
    # The worst case: all of a workshop's 40 reports give the same answers.
    repeats = np.where(events.index >= len(events) - WORKSHOPS, 40, 1)
    return _as_reports(random, events.loc[events.index.repeat(repeats)].sample(frac=1, random_state=random))


def _what_happened(random: np.random.Generator, events: pd.DataFrame) -> pd.DataFrame:
    size = len(events)

    def draw(share: float, doubled_at: int | None = None) -> np.ndarray:
        return np.asarray(random.random(size) < share * np.where(events["place"] == doubled_at, 2, 1))

    for category, share in FORM_SHARES.items():
        events[col.tag(category)] = draw(share, Planted.GROPING if category == "groping" else None)
    night = draw(NIGHT_SHARE, Planted.NIGHT)
    events["hour"] = np.where(night, random.integers(17, 24, size), random.integers(7, 17, size))
    young_group = draw(YOUNG_GROUP_SHARE, Planted.COMMON_PATTERN)
    events[col.ANNOTATED[col.HARASSER_NUMBER]] = np.where(young_group, "several", "one")
    events[col.ANNOTATED[col.HARASSER_AGE]] = np.where(
        young_group, "young", random.choice(["adult", "young", ""], size)
    )
    for name in ("harasser_role", "place_type"):
        classes = CIRCUMSTANCES[name].classes
        events[col.ANNOTATED[name]] = np.where(draw(0.2), random.choice(classes, size), classes[0])
    events["who"] = random.choice(list(_WHO), size, p=list(_WHO.values()))
    rare = events.index[events["place"] == Planted.RARE_PATTERN][:RARE_PATTERN_REPORTS]
    events.loc[rare, "who"] = "A man on a red bike"
    events.loc[rare, col.tag("indecent_exposure")] = True
    return events


def _as_reports(random: np.random.Generator, events: pd.DataFrame) -> pd.DataFrame:
    size = len(events)
    events = events.reset_index(drop=True)
    row, column = np.divmod(events["place"], 12)
    # Numbers stand in for the words that make each story a person's own.
    own_words = [" ".join(map(str, numbers)) for numbers in random.integers(10_000, size=(size, 4))]
    reports = events.filter(like=col.tag.prefix).assign(
        id=events.index.astype("str"),
        text=events["who"] + " did it. " + own_words,
        date=_FIRST_DAY + pd.to_timedelta(events["day"], "D"),
        time=60 * events["hour"] + random.integers(60, size=size),
        latitude=16.5 + _SPACING * row + random.normal(0, _SCATTER, size),
        longitude=53.4 + _SPACING * column + random.normal(0, _SCATTER, size),
        place=events["place"].map(place_name),
        city="Invented City",
    )
    return new_table(reports)
