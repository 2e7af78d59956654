"""Whether a difference is more than chance, when many are looked at together."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import scipy  # its stats take most of a second to import, and do so only when first used
from numpy.typing import NDArray

MORE = "more"
ROSE = "rose"
FELL = "fell"
UNCLEAR = "unclear"
TOO_FEW = "too_few"
_ROUNDING = 1e-6
ByChance = Callable[[NDArray[np.float64]], NDArray[np.float64]]
"""Takes ascending thresholds, and gives for each how many of a set of tests would reach it by chance alone."""


class Budget(NamedTuple):
    """How often each analysis may claim something of a city in which there is nothing to find. Together, 5%."""

    places: float = 0.02
    circumstances: float = 0.01
    patterns: float = 0.01
    follow_up: float = 0.01


BUDGET = Budget()


def chance_of_more(count: Any, total: Any, other_count: Any, other_total: Any) -> NDArray[np.float64]:
    """Run Fisher's one-sided exact test on counts of days, which are first taken to the nearest whole day.

    >>> round(float(chance_of_more(4, 4, 0, 4)), 4)  # 1 in 70
    0.0143
    """
    count, total, other_count, other_total = (np.rint(each) for each in (count, total, other_count, other_total))
    chance: NDArray[np.float64] = scipy.stats.hypergeom.sf(count - 1, total + other_total, count + other_count, total)
    return np.nan_to_num(chance, nan=1).clip(0, 1)


def more_by_chance(count: Any, total: Any, other_count: Any, other_total: Any) -> ByChance:
    """Tell what chance alone would make of some tests by `chance_of_more`.

    A test of small counts can give only a few p-values, and often no low one. Charging it for those alone finds
    more than a correction by the number of tests would.

    >>> more_by_chance([4], [4], [0], [4])(np.array([0.01, 0.2, 0.3])).round(4).tolist()  # 0, 1 and 17 in 70
    [0.0, 0.0143, 0.2429]
    """
    count, total, other_count, other_total = np.rint(np.array([count, total, other_count, other_total], float))
    marked = count + other_count
    most = np.minimum(marked, total)
    test = np.repeat(np.arange(len(most)), (most - np.maximum(marked - other_total, 0) + 1).astype(int))
    outcome = most[test] - (np.arange(len(test)) - np.searchsorted(test, test))
    likelihood = np.exp(scipy.stats.hypergeom.logpmf(outcome, (total + other_total)[test], marked[test], total[test]))
    chance = pd.Series(likelihood).groupby(test).cumsum().to_numpy() * (1 - _ROUNDING)
    return lambda limits: np.bincount(np.searchsorted(limits, chance), likelihood, len(limits) + 1).cumsum()[:-1]


def discoveries(chances: Any, rate: float = sum(BUDGET), by_chance: ByChance | None = None) -> NDArray[np.bool_]:
    """Tell which p-values stand: as many of the lowest as leaves those expected `by_chance` within a `rate` of them.

    By default each test is expected to reach any threshold as often as the threshold says, which is Benjamini and
    Hochberg's control. A missing p-value was not tested, and costs nothing.
    """
    chances = np.asarray(chances, float)
    ranked = np.sort(chances[~np.isnan(chances)])
    expected = by_chance(ranked) if by_chance else len(ranked) * ranked
    return chances <= ranked[expected <= rate * np.arange(1, len(ranked) + 1)].max(initial=-1)
