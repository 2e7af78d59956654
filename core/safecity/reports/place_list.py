"""The user's own list of places and their points."""

from functools import partial

from safecity.errors import SafeCityError
from safecity.reports.reading.headers import rank
from safecity.reports.reading.points import read_angle, split_point
from safecity.reports.reading.small_tables import read_small_table


def read_place_list(content: bytes, name: str) -> dict[str, list[float]]:
    """Place name -> [latitude, longitude]."""
    cells = read_small_table(content, name)
    latitude, longitude = (max(cells.columns, key=partial(rank, role)) for role in ("latitude", "longitude"))
    others = [header for header in cells.columns if header not in (latitude, longitude)]
    if not (others and rank("latitude", latitude) and rank("longitude", longitude)):
        raise SafeCityError(f"{name} needs the columns place, latitude and longitude.")
    place = max(others, key=lambda header: (rank("place", header), "name" in header.casefold()))
    points: dict[str, list[float]] = {}
    for line, named, north, east in cells[[place, latitude, longitude]].itertuples():
        point = [read_angle(north), read_angle(east)]
        if not (named and _is_on_earth(point)):
            raise SafeCityError(f"Line {line} of {name} does not hold a name, a latitude and a longitude.")
        if points.setdefault(named, point) != point:
            raise SafeCityError(f"Line {line} of {name} gives a second point for a place; keep one.")
    return points


def read_point(typed: str) -> list[float]:
    """
    >>> read_point("19.086, 72.908")
    [19.086, 72.908]
    """
    point = [read_angle(angle) for angle in split_point(typed.strip()) or ("", "")]
    if not _is_on_earth(point):
        raise SafeCityError("That is not a point; give a latitude and a longitude, such as 19.086, 72.908.")
    return point


def _is_on_earth(point: list[float]) -> bool:
    return abs(point[0]) <= 90 and abs(point[1]) <= 180 and any(point)
