"""Cities whose clocks disagree with what their stories say of the time."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd
from scipy.special import bdtr

from safecity.intervals import wilson
from safecity.reports import columns as col
from safecity.reports.circumstances import NIGHT
from safecity.reports.clock import EVENING_STARTS
from safecity.reports.quality.check import ClockCheck, Suspicion
from safecity.reports.quality.doubts import CheckName
from safecity.reports.quality.rules import Certainty, Rule, first_to_fire
from safecity.reports.quality.story_times import speaks_of_night

NIGHTS_BY_DAY = Rule(
    "nights-by-day", Certainty.PROVEN, "Far too few stories of the evening or night have such a clock time."
)
REST_UNPROVEN = Rule(
    "rest-unproven",
    Certainty.PROVEN,
    "Most of the city’s clocks failed other checks, and the rest do not prove themselves.",
)
NIGHTS_MOSTLY_BY_DAY = Rule(
    "nights-mostly-by-day",
    Certainty.LIKELY_FAULTY,
    "Chance would seldom give so few stories of the night such a clock time.",
)
FEW_NIGHTS_BY_DAY = Rule("few-nights-by-day", Certainty.LIKELY_RIGHT, "The stories of the night are too few to tell.")

# Where clocks are the incident's own, about seven in ten night stories carry a night clock; where they are the
# typist's, about three.
_TRUSTED_AGREEMENT = 0.6
_PROOF, _DOUBT = 0.001, 0.025
_NIGHT_ENDS_BY = 7
"""A night out may end at dawn."""
_FEW_NIGHT_STORIES, _DOUBTED_AGREEMENT = 3, 0.2
"""Too few stories for a proof may be enough for a question."""


@dataclass(frozen=True)
class StoryClocks(ClockCheck):
    name = CheckName.STORY_CLOCKS

    entered: "pd.Series[int]"
    """Each clock before any check."""

    def find(self, table: pd.DataFrame) -> Iterator[Suspicion]:
        clocked = table[col.COUNTED] & self.entered.notna()
        unread = clocked & (table[col.by(col.TIME_OF_DAY)] == "")
        by_words = speaks_of_night(table.loc[unread, col.TEXT]).reindex(table.index, fill_value=False)
        cities = table.loc[clocked & ((table[col.TIME_OF_DAY] == NIGHT) | by_words), col.CITY]
        undoubted = table[col.TIME].mask(table[col.DOUBTED_TIME])
        before, after = (_agreement(clocks, cities) for clocks in (self.entered, undoubted))
        trusted = wilson(after["agreeing"], after["stories"])[0] >= _TRUSTED_AGREEMENT
        mostly_suspect = after["stories"] < before["stories"] / 2
        hardly_any = after["agreeing"] <= _DOUBTED_AGREEMENT * after["stories"]
        fired = {
            NIGHTS_BY_DAY: _chance(after) < _PROOF,
            REST_UNPROVEN: mostly_suspect & (_chance(before) < _PROOF) & ~trusted,
            NIGHTS_MOSTLY_BY_DAY: _chance(after) < _DOUBT,
            FEW_NIGHTS_BY_DAY: hardly_any & (after["stories"] >= _FEW_NIGHT_STORIES),
        }
        rules = first_to_fire(fired)
        for city, rule in zip(rules.index, rules, strict=True):
            votes = (before if rule == REST_UNPROVEN else after).loc[city]
            rows = table.index[(table[col.CITY] == city) & table[col.TIME].notna()]
            yield Suspicion(city, rows, rule, {"area": city, **votes.to_dict()})


def _agreement(clocks: "pd.Series[int]", cities: "pd.Series[str]") -> pd.DataFrame:
    """Count by city the night stories that carry a night clock, and those that carry any."""
    hours = clocks.loc[cities.index] // 60
    at_night = ((hours >= EVENING_STARTS) | (hours < _NIGHT_ENDS_BY)).fillna(False).astype(bool)
    return pd.DataFrame({"agreeing": at_night, "stories": hours.notna()}).groupby(cities).sum()


def _chance(votes: pd.DataFrame) -> "pd.Series[float]":
    """Give the chance that so few stories would agree with clocks that can be trusted."""
    return pd.Series(bdtr(votes["agreeing"].astype(int), votes["stories"].astype(int), _TRUSTED_AGREEMENT), votes.index)
