"""Counting the days with reports, so that forty reports from one workshop count as one day."""

import pandas as pd


def separate_days(days: "pd.Series[pd.Timestamp]") -> int:
    """Count the different days of some reports, taking each undated report for a day of its own."""
    return days.nunique() + int(days.isna().sum())
