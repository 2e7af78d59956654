"""Clocks marked as UTC, made local. Read as written, they would put an evening's reports in the afternoon."""

from collections import Counter
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import pandas as pd
from tzfpy import get_tz

from safecity.errors import SafeCityError

_NEARLY_ALL = 0.9


def check_zone(name: str) -> None:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise SafeCityError(f"There is no time zone '{name}'; give one such as Asia/Kolkata.") from None


def zones_at(points: pd.DataFrame) -> "pd.Series[str]":
    """Each report's time zone, looked up offline; "" without a point."""
    known = points[["longitude", "latitude"]].dropna()
    zones = pd.Series([get_tz(*point) for point in known.to_numpy().tolist()], known.index, dtype="str")
    # The open sea has zones too, but a point there is a mistake.
    return zones.mask(zones.str.startswith("Etc/"), "").reindex(points.index, fill_value="")


def prevailing_zone(zones: Counter[str]) -> str:
    """The zone of nearly all of a file's points, which then holds for its stray and unplaced reports too; or ""."""
    known = Counter({zone: reports for zone, reports in zones.items() if zone})
    return next((zone for zone, reports in known.items() if reports >= _NEARLY_ALL * known.total()), "")


def made_local(fields: pd.DataFrame, zones: "pd.Series[str]") -> pd.DataFrame:
    """`zones` are those of the rows whose clock is in UTC. One that cannot move is dropped, as `no_zone`."""
    day, minutes = fields["date"].copy(), fields["time"].copy()
    movable = zones[(zones != "") & day[zones.index].notna()]
    for zone, rows in movable.groupby(movable).groups.items():
        universal = day[rows] + pd.to_timedelta(minutes[rows].astype(int), unit="min")
        local = universal.dt.tz_localize("UTC").dt.tz_convert(ZoneInfo(str(zone))).dt.tz_localize(None)
        day[rows], minutes[rows] = local.dt.normalize(), (local.dt.hour * 60 + local.dt.minute).astype("Int16")
    stuck = fields.index.isin(zones.index.difference(movable.index))
    return fields.assign(date=day, time=minutes.mask(stuck), no_zone=stuck)
