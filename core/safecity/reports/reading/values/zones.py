"""Clocks marked as UTC, made local. Read as written, they would put an evening's reports in the afternoon."""

from collections import Counter
from collections.abc import Callable
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import pandas as pd

from safecity.errors import SafeCityError
from safecity.reports import columns as col
from safecity.reports.reading.values.clocks import NOON

_NEARLY_ALL = 0.9


def check_zone(name: str) -> None:
    """Refuse a name that is no time zone."""
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise SafeCityError(f"There is no time zone '{name}'; give one such as Asia/Kolkata.") from None


def zones_at(points: pd.DataFrame) -> "pd.Series[str]":
    """Return each report's time zone, looked up offline; "" without a point."""
    from tzfpy import get_tz

    known = points[[col.LONGITUDE, col.LATITUDE]].dropna()
    zones = pd.Series([get_tz(*point) for point in known.to_numpy().tolist()], known.index, dtype="str")
    # The open sea has zones too, but a point there is a mistake.
    return zones.mask(zones.str.startswith("Etc/"), "").reindex(points.index, fill_value="")


def prevailing_zone(zones: Counter[str]) -> str:
    """Return the zone of nearly all of a file's points, or "". It then holds for stray and unplaced reports too."""
    return next((zone for zone, reports in zones.items() if reports >= _NEARLY_ALL * zones.total()), "")


def made_local(
    fields: pd.DataFrame, zones_of: Callable[[pd.DataFrame], "pd.Series[str]"], padding: list[int]
) -> pd.DataFrame:
    """Move the columns of `read_moments` into the `zones_of` the rows that have a `utc_clock`.

    A time that cannot be moved is dropped, and marked in `no_zone`. So is, unmarked, a `padding` clock that turns out
    to be local midnight or noon: that is how forms store a day with no time.
    """
    day = fields[col.DATE].copy()
    written = fields["utc_clock"]
    if written.isna().all():
        return fields.assign(no_zone=False)
    minutes = pd.Series(pd.NA, fields.index, "Int16")
    zones = zones_of(fields[written.notna()])
    movable = zones[(zones != "") & day[zones.index].notna()]
    for zone, rows in movable.groupby(movable).groups.items():
        universal = day[rows] + pd.to_timedelta(written[rows].astype(int), unit="min")
        local = universal.dt.tz_localize("UTC").dt.tz_convert(ZoneInfo(str(zone))).dt.tz_localize(None)
        day[rows] = local.dt.normalize()
        minutes[rows] = (local.dt.hour * 60 + local.dt.minute).astype("Int16")
    time = fields[col.TIME].mask(fields["utc"], minutes.mask(written.isin(padding) & minutes.isin([0, NOON])))
    return fields.assign(date=day, time=time, no_zone=fields["utc"] & minutes.isna())
