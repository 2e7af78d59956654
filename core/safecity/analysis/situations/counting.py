"""How many of some reports tell of each situation."""

import pandas as pd

from safecity.analysis.shares import Base, Share
from safecity.reports import columns as col


def situation_shares(found: pd.DataFrame, rows: pd.DataFrame) -> dict[str, Share]:
    """Make each situation's share of some of a view's reports. `found` is `find_situations` of the whole dataset.

    All are out of the same stories: those in a language that has a word list.
    """
    own = found.iloc[col.positions(rows)]
    is_read = own.iloc[:, 0].notna().to_numpy()
    base = Base.STORIES if is_read.sum() == rows[col.TEXT].ne("").sum() else Base.READ
    return {str(key): Share.of(answers, is_read, base) for key, answers in own.items()}


def either_way(shares: dict[str, Share], one: str, other: str) -> Share:
    """Make a situation's share of the stories that tell of it or of its opposite. Silence is neither."""
    return Share.of(shares[one].members, shares[one].members | shares[other].members, Base.TOLD)
