"""How many of some reports tell of each situation."""

import pandas as pd

from safecity.analysis.shares import Base, Share
from safecity.reports import columns as col


def situation_shares(found: pd.DataFrame, rows: pd.DataFrame) -> dict[str, Share]:
    """Make each situation's share of some of a view's reports. `found` is `find_situations` of the whole dataset.

    All are out of the same stories: those in a language that has a word list.
    """
    positions = col.positions(rows).to_numpy()
    is_read = found.iloc[:, 0].notna().to_numpy()[positions]
    base = Base.STORIES if is_read.sum() == rows[col.TEXT].ne("").sum() else Base.READ
    return {
        str(key): Share(told.array.to_numpy(bool, na_value=False)[positions], is_read, base)
        for key, told in found.items()
    }


def either_way(shares: dict[str, Share], one: str, other: str) -> Share:
    """Make a situation's share of the stories that tell of it or of its opposite. Silence is neither."""
    return Share.of(shares[one].members, shares[one].members | shares[other].members, Base.TOLD)
