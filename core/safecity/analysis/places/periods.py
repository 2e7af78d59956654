"""Which places have long had no report. That says nothing of whether they are safe."""

import pandas as pd

from safecity.reports import columns as col

SILENT_DAYS = 365
_HALF_A_YEAR, _DAYS_MISSED = 182, 5
"""A shorter silence is long too where the place's own pace would have brought so many days with reports."""


def newest_date(rows: pd.DataFrame) -> pd.Timestamp:
    """Give the day up to which some reports tell anything: their last trusted date, or `NaT`."""
    return pd.Timestamp(rows[col.DATE].max())


def silent_since(rows: pd.DataFrame, labels: pd.Series, newest: pd.Timestamp) -> "pd.Series[pd.Timestamp]":
    """Give, by label, the last day of each place whose reports ended long before `newest`; `NaT` for the others.

    The day on which a report was typed in counts as news of its place, though it is no date of an incident.
    """
    days = rows.loc[labels.index, col.DAY]
    heard = days.where(days <= pd.Timestamp.today()).groupby(labels.to_numpy()).agg(["min", "max", "nunique"])
    silence = (newest - heard["max"]).dt.days
    span = (heard["max"] - heard["min"]).dt.days
    missed = silence * (heard["nunique"] - 1) / span.clip(lower=_HALF_A_YEAR)
    return heard["max"].where((silence >= SILENT_DAYS) | ((silence >= _HALF_A_YEAR) & (missed >= _DAYS_MISSED)))
