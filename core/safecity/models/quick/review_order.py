"""Which stories would teach a quick model most."""

import numpy as np
from numpy.typing import NDArray

from safecity.models.base import Floats


def turns(margins: Floats, unknown: NDArray[np.bool_]) -> Floats:
    """Give each story its turn to be asked about, or infinity if it has nothing to teach.

    Both arrays are stories x categories. The categories take turns, each asking for the story nearest to its threshold
    among those that have no tag for it. For a rare category these are the likeliest new examples.

    >>> unknown = np.array([[True, True]] * 3 + [[False, False]])
    >>> turns(np.array([[0.1, 5], [-0.3, 4], [2, -3], [0, 0]]), unknown).tolist()
    [1.0, 2.0, 1.0, inf]
    """
    open_to_doubt = unknown & ~np.isnan(margins)
    ranks = np.where(open_to_doubt, np.abs(margins), np.inf).argsort(axis=0, kind="stable").argsort(axis=0) + 1
    return np.where(open_to_doubt, ranks, np.inf).min(axis=1, initial=np.inf)
