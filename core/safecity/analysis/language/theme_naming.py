"""Which situations best describe a group of stories: at most one each of what, who, where and what happened next."""

from functools import reduce
from itertools import combinations
from math import prod
from operator import and_
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.analysis.situations import offered
from safecity.analysis.situations.catalogue import METHOD, NEXT, WHO

ThemeName = tuple[str, ...]
"""Situations that a story must all tell of, in the order in which they are said."""

WHAT = METHOD
WHERE = "where"
CROWD = "crowd"
_ORDER = (WHAT, WHO, CROWD, WHERE, NEXT)
CAN_BE_CROWDED = ("bus", "train", "station", "market")
_HARASSERS_VEHICLES = ("two_wheeler", "car")
GOES_WITHOUT_SAYING = ("daytime", "walking")
_MOST_PARTS = 3
_MOST_TRIED = 12
_FEWEST_STORIES = 3
_LEAST_FIT = 0.15
_NOTHING_NEW, _FULLER, _A_LITTLE_FULLER = 0.5, 1.5, 1.1
"""A name is worth less if it only repeats a category, and more for each part, though a mere street adds little."""


class _Offer(NamedTuple):
    """A name for a group. Its sets of stories are the bits of an integer, which are quick to count."""

    name: ThemeName
    group: int
    members: int
    bearers: int

    def fit(self, taken: int) -> float:
        """The F1 of the name's stories against the group's, among those that no other name has taken."""
        members, bearers = self.members & ~taken, self.bearers & ~taken
        shared = (members & bearers).bit_count()
        return 2 * shared / (members.bit_count() + bearers.bit_count()) if shared >= _FEWEST_STORIES else 0

    @property
    def weight(self) -> float:
        parts = (_A_LITTLE_FULLER if offered()[key].is_plain and part_of(key) != WHAT else _FULLER for key in self.name)
        return prod(parts) * (1 if is_news(self.name) else _NOTHING_NEW)


def part_of(key: str) -> str:
    """Give the part of a name that a situation can fill."""
    group = offered()[key].group
    if key in _HARASSERS_VEHICLES:
        return WHO
    return CROWD if key == CROWD else group if group in _ORDER else WHERE


def is_news(name: ThemeName) -> bool:
    """Tell whether a name says something that the built-in categories do not."""
    return any(offered()[key].is_news for key in name)


def choose_names(told: pd.DataFrame, groups: NDArray[np.int_]) -> dict[int, ThemeName]:
    """Name groups of stories, the best fit first. A later name must be true of other stories than the earlier ones.

    A group that nothing fits has no name.
    """
    stories = {str(key): _bits(flags.to_numpy()) for key, flags in told.items() if key not in GOES_WITHOUT_SAYING}
    offers = {
        offer: offer.weight
        for group in np.unique(groups).tolist()
        for offer in _offers(stories, _bits(groups == group), group)
    }
    names = dict[int, ThemeName]()
    taken = 0
    while worths := {
        offer: fit**2 * weight
        for offer, weight in offers.items()
        if offer.group not in names and (fit := offer.fit(taken)) >= _LEAST_FIT
    }:
        best = max(worths, key=worths.__getitem__)
        names[best.group], taken = best.name, taken | best.bearers
    return names


def bears(told: pd.DataFrame, name: ThemeName) -> NDArray[np.bool_]:
    """Tell which stories a name is true of."""
    return np.all([told[key].to_numpy(bool, na_value=False) for key in name], axis=0)


def _bits(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags).tobytes(), "big")


def _offers(stories: dict[str, int], members: int, group: int) -> list[_Offer]:
    commonest = sorted(stories, key=lambda key: -(stories[key] & members).bit_count())[:_MOST_TRIED]
    in_order = sorted(commonest, key=lambda key: _ORDER.index(part_of(key)))
    names = (name for size in range(1, _MOST_PARTS + 1) for name in combinations(in_order, size) if _can_be_said(name))
    return [_Offer(name, group, members, reduce(and_, (stories[key] for key in name))) for name in names]


def _can_be_said(name: ThemeName) -> bool:
    parts = [part_of(key) for key in name]
    if len(set(parts)) < len(parts) or (CROWD in parts and WHERE in parts and not set(name) & set(CAN_BE_CROWDED)):
        return False
    return WHAT in parts or not all(offered()[key].is_plain for key in name)
