"""Counting the days with reports, so that forty reports from one workshop count as one day."""

import pandas as pd

from safecity.reports import columns as col


def mostly_dated(rows: pd.DataFrame) -> bool:
    """Tell whether places can be ranked by their days. If not, they are ranked by their reports."""
    return bool(rows[col.DAY].notna().sum() >= len(rows) / 2)


def separate_days(days: "pd.Series[pd.Timestamp]") -> int:
    """Count the different days of some reports, taking each undated report for a day of its own."""
    return days.nunique() + int(days.isna().sum())


def day_weights(rows: pd.DataFrame, *keys: str) -> "pd.Series[float]":
    """Give each report's share of its day within `keys`, so that the day adds up to one.

    Undated reports share one day.
    """
    return 1 / rows.groupby([*keys, col.DAY], dropna=False, observed=True)[col.DAY].transform("size")
