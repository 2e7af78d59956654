"""What happened after the harassment, as far as the stories tell."""

from typing import NamedTuple

import numpy as np

from safecity.analysis.shares import Share
from safecity.analysis.situations.catalogue import NEXT, offered
from safecity.analysis.situations.counting import either_way

PARTS = {
    "onlookers": ("someone_helped", "nobody_helped"),
    "authorities": ("went_to_police", "no_police", "told_staff", "turned_away", "caught"),
    "response": ("spoke_up", "hit_back", "got_away", "ignored", "froze", "he_fled"),
    "telling": ("told_family", "told_nobody", "blamed"),
    "cost": ("afraid", "cried", "injured", "changed_route"),
}
_OPPOSITES = {"nobody_helped": "someone_helped", "no_police": "went_to_police"}
_FEWEST_STORIES = 5


class WhatNext(NamedTuple):
    """What some reports tell of what happened next."""

    any_told: Share
    """The stories that tell anything of it."""
    parts: dict[str, dict[str, Share]]
    """By part of `PARTS`, the share of each situation that any story tells of."""
    balances: dict[str, Share]
    """A situation's share of the stories that tell of it or of its opposite, where there are enough of those."""


def what_next(shares: dict[str, Share]) -> WhatNext:
    """Gather what happened next from some reports' `situation_shares`."""
    own = {key: share for key, share in shares.items() if offered()[key].group == NEXT}
    first = next(iter(own.values()))
    parts = {part: {key: own[key] for key in keys if key in own and own[key].part} for part, keys in PARTS.items()}
    balances = {one: either_way(own, one, other) for one, other in _OPPOSITES.items() if {one, other} <= set(own)}
    return WhatNext(
        Share.of(np.any([share.members for share in own.values()], axis=0), first.among, first.base),
        {part: told for part, told in parts.items() if told},
        {key: share for key, share in balances.items() if share.whole >= _FEWEST_STORIES},
    )
