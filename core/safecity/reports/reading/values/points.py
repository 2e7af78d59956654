"""Coordinates, in two cells or in one."""

import math
import re

import pandas as pd

from safecity.reports import columns as col
from safecity.reports.reading.values.cells import each, has_letters, says_nothing
from safecity.reports.reading.values.map_links import point_in_link
from safecity.reports.spelling import plain

Point = tuple[float, float]
"""Latitude and longitude."""

_NUMBER = r"\d+(?:[.,]\d+)?"
_ANGLE = re.compile(
    rf"(?P<before>[nsew+-]?) ?(?P<degrees>{_NUMBER}(?:e[+-]?\d+)?) ?"
    rf"(?:[°o] ?(?:(?P<minutes>{_NUMBER}) ?['′’] ?(?:(?P<seconds>{_NUMBER}) ?(?:\"|”|['′]{{2}}))?)?)?"
    r" ?(?P<after>[nsew]?)"
)
_DECIMAL = r"[+-]?\d{1,3}\.\d+"
_PLAIN = re.compile(_DECIMAL)
_PAIR = re.compile(
    rf"geo:({_DECIMAL})(?:,|%2c)({_DECIMAL})\S*"
    rf"|lat(?:itude)? ?[:=]? ?({_DECIMAL})[,;]? ?(?:longitude|long?|lng) ?[:=]? ?({_DECIMAL})"
    # KoboToolbox and ODK add altitude and precision.
    rf"|[(\[]?({_DECIMAL}|0)(?: ?[,;|/] ?| )({_DECIMAL}|0)(?:[ ,]+-?[\d.]+){{0,2}}[)\]]?"
    r"|\(?([+-]?\d+,\d+)(?: ?; ?|,? )([+-]?\d+,\d+)\)?"
    r"|(\d[^a-z]*[ns])[,; ]+(\d[^a-z]*[ew])"
)
_GEOMETRY = re.compile(
    r"(?:srid=\d+;)?(?P<wkt>(?:multi)?(?:point|linestring|polygon) ?z? ?\(.*)"
    r"|(?:\\x|0x)?(?P<wkb>0[01][0-9a-f]{40,})"
    r"|(?P<geojson>\{.*\"coordinates\".*\})",
    re.IGNORECASE | re.DOTALL,
)
_WIDEST_SPOT = 0.005
"""Degrees, or about 500 m. The middle of a wider line or area would be a false pin."""
_FARTHEST_WRAP = 900


def read_angle(cell: str) -> float:
    """Return a latitude or longitude in degrees, or NaN.

    >>> read_angle("19,5"), read_angle("1°30'S")
    (19.5, -1.5)
    """
    if _PLAIN.fullmatch(cell):
        return float(cell)
    match = _ANGLE.fullmatch(plain(cell).replace("−", "-").lstrip("'"))
    if not match:
        return math.nan
    degrees, minutes, seconds = (
        float((match[part] or "0").replace(",", ".")) for part in ("degrees", "minutes", "seconds")
    )
    sign = -1 if {match["before"], match["after"]} & {"-", "s", "w"} else 1
    return sign * (degrees + minutes / 60 + seconds / 3600) if max(minutes, seconds) < 60 else math.nan


def read_point(cell: str, *, longitude_first: bool = False) -> Point | None:
    """Return the point in a cell that holds both coordinates or a geometry. It may lie off the Earth.

    `longitude_first` turns a bare pair of numbers round. A geometry, a link and N, S, E or W have their own order.

    >>> read_point("-1.5, 36.75"), read_point("POINT (36.75 -1.5)"), read_point("Sector 12, 14")
    ((-1.5, 36.75), (-1.5, 36.75), None)
    """
    if geometry := _GEOMETRY.fullmatch(cell):
        return _middle(geometry)
    if is_link(cell):
        return point_in_link(cell)
    if pair := _PAIR.fullmatch(" ".join(plain(cell).replace("−", "-").split())):
        latitude, longitude = filter(None, pair.groups())
        if longitude_first and not has_letters(cell):
            latitude, longitude = longitude, latitude
        return read_angle(latitude), read_angle(longitude)
    return None


def is_geometry(cell: str) -> bool:
    """Tell whether a cell is written as a geometry, even one too wide to give a point."""
    return _GEOMETRY.fullmatch(cell) is not None


def is_link(cell: str) -> bool:
    """Tell whether a cell is only a web address."""
    return cell.startswith(("http://", "https://")) and " " not in cell


def is_point(cell: str) -> bool:
    """Tell whether a cell holds a point in degrees."""
    return all(abs(angle) <= 180 for angle in read_point(cell) or [math.nan])


def is_on_earth(latitude: float, longitude: float) -> bool:
    """Tell whether a point can be a place. Programs write 0, 0 for none."""
    return abs(latitude) <= 90 and abs(longitude) <= 180 and bool(latitude or longitude)


def _middle(geometry: re.Match[str]) -> Point | None:
    import shapely

    spelling = str(geometry.lastgroup)
    shape = getattr(shapely, f"from_{spelling}")(geometry[spelling], on_invalid="ignore")
    if shape is None or shape.is_empty:
        return None
    west, south, east, north = shape.bounds
    return ((south + north) / 2, (west + east) / 2) if max(east - west, north - south) <= _WIDEST_SPOT else None


def read_points(
    latitudes: "pd.Series[str]",
    longitudes: "pd.Series[str]",
    points: "pd.Series[str]",
    *,
    holds_names: bool,
    longitude_first: bool = False,
) -> pd.DataFrame:
    """Return columns `latitude`, `longitude` and `bad_point`. A pair that is only valid when swapped is passed on."""
    apart = ~(each(latitudes, says_nothing, bool) & each(longitudes, says_nothing, bool))
    nowhere = (math.nan, math.nan)
    pairs = each(points.mask(apart, ""), lambda cell: read_point(cell, longitude_first=longitude_first) or nowhere)
    latitude, longitude = (
        each(cells, read_angle, float).where(apart, pairs.str[position].astype(float))
        for position, cells in enumerate((latitudes, longitudes))
    )
    longitude = _unwrapped(longitude)
    given = apart | (
        latitude.notna() | each(points, is_link, bool) if holds_names else ~each(points, says_nothing, bool)
    )
    north, east = latitude.abs(), longitude.abs()
    valid = (north <= 180) & (east <= 180) & ((north <= 90) | (east <= 90))
    placed = valid & (north + east > 0)
    return pd.DataFrame(
        {col.LATITUDE: latitude.where(placed), col.LONGITUDE: longitude.where(placed), "bad_point": given & ~valid}
    )


def _unwrapped(longitudes: "pd.Series[float]") -> "pd.Series[float]":
    """Take off the 360 degrees that a web map adds each time it is dragged round the world.

    A slipped decimal point looks the same, so the result must lie near another longitude, if there is one.
    """
    beyond = longitudes.abs().between(180, _FARTHEST_WRAP, "neither")
    proper = longitudes[longitudes.abs() <= 180]
    turned = ((longitudes[beyond] + 180) % 360 - 180).round(9)
    near = {degree + step for degree in set(proper[proper != 0].round()) for step in (-1, 0, 1)}
    # Alone, a whole number is more likely a code for "unknown", such as 999.
    fits = turned.round().isin(near) if near else turned % 1 != 0
    return turned[fits].combine_first(longitudes).reindex(longitudes.index)
