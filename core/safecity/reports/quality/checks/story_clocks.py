"""Cities whose clocks disagree with what their stories say of the time."""

from collections.abc import Iterator

import pandas as pd
import scipy

from safecity.intervals import wilson
from safecity.reports import columns as col
from safecity.reports.circumstances import NIGHT
from safecity.reports.clock import EVENING_STARTS
from safecity.reports.quality.doubts import Suspicion
from safecity.reports.quality.rules import CheckRule, first_to_fire
from safecity.reports.quality.story_times import speaks_of_night

# Where clocks are the incident's own, about seven in ten night stories carry a night clock; where they are the
# typist's, about three.
_TRUSTED_AGREEMENT = 0.6
_PROOF, _DOUBT = 0.001, 0.025
_NIGHT_ENDS_BY = 7
"""A night out may end at dawn."""
_FEW_NIGHT_STORIES, _DOUBTED_AGREEMENT = 3, 0.2
"""Too few stories for a proof may be enough for a question."""


def find(table: pd.DataFrame, entered: "pd.Series[int]") -> Iterator[Suspicion]:
    """Suspect the clocks of each city whose night stories are timed by day. `entered` has them before any check."""
    clocked = table[col.COUNTED] & entered.notna()
    unread = clocked & (table[col.by(col.TIME_OF_DAY)] == "")
    by_words = speaks_of_night(table.loc[unread, col.TEXT]).reindex(table.index, fill_value=False)
    cities = table.loc[clocked & ((table[col.TIME_OF_DAY] == NIGHT) | by_words), col.CITY]
    undoubted = table[col.TIME].mask(table[col.DOUBTED_TIME])
    before, after = (_agreement(clocks, cities) for clocks in (entered, undoubted))
    trusted = wilson(after["agreeing"], after["stories"])[0] >= _TRUSTED_AGREEMENT
    mostly_suspect = after["stories"] < before["stories"] / 2
    hardly_any = after["agreeing"] <= _DOUBTED_AGREEMENT * after["stories"]
    fired = {
        CheckRule.NIGHTS_BY_DAY: _chance(after) < _PROOF,
        CheckRule.REST_UNPROVEN: mostly_suspect & (_chance(before) < _PROOF) & ~trusted,
        CheckRule.NIGHTS_MOSTLY_BY_DAY: _chance(after) < _DOUBT,
        CheckRule.FEW_NIGHTS_BY_DAY: hardly_any & (after["stories"] >= _FEW_NIGHT_STORIES),
    }
    rules = first_to_fire(fired)
    for city, rule in zip(rules.index, rules, strict=True):
        votes = (before if rule == CheckRule.REST_UNPROVEN else after).loc[city]
        rows = table.index[(table[col.CITY] == city) & table[col.TIME].notna()]
        yield Suspicion(city, rows, rule, {"cities": [city], **votes.to_dict()})


def _agreement(clocks: "pd.Series[int]", cities: "pd.Series[str]") -> pd.DataFrame:
    """Count by city the night stories that carry a night clock, and those that carry any."""
    hours = clocks.loc[cities.index] // 60
    at_night = ((hours >= EVENING_STARTS) | (hours < _NIGHT_ENDS_BY)).fillna(False).astype(bool)
    return pd.DataFrame({"agreeing": at_night, "stories": hours.notna()}).groupby(cities).sum()


def _chance(votes: pd.DataFrame) -> "pd.Series[float]":
    """Give the chance that so few stories would agree with clocks that can be trusted."""
    return pd.Series(
        scipy.special.bdtr(votes["agreeing"].astype(int), votes["stories"].astype(int), _TRUSTED_AGREEMENT), votes.index
    )
