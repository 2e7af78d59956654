"""The point in a link to a map. A link is never opened, so a shortened one gives none."""

import re
from urllib.parse import unquote

from safecity.errors import SafeCityError
from safecity.reports.place_list import read_typed_point
from safecity.reports.reading.values.points import Point, read_point

_DEGREES = r"(-?\d{1,3}\.\d+)"
_IN_A_LINK = [
    re.compile(each)
    for each in (
        rf"!3d{_DEGREES}!4d{_DEGREES}",
        rf"[?&]mlat={_DEGREES}&mlon={_DEGREES}",
        rf"(?:[?&](?:q|query|ll|coordinate|destination)=(?:loc:)?|/(?:place|search)/){_DEGREES},[ +]?{_DEGREES}",
        rf"#map=\d+/{_DEGREES}/{_DEGREES}",
    )
]
"""A pin comes first, since a link also says where the middle of the screen was."""


def point_in(link: str) -> Point | None:
    """Give the point of a map link or a pair of coordinates, if it has one on the Earth.

    >>> point_in("https://www.google.com/maps/place/Dadar/@19.01,72.83,15z/data=!3d19.0178!4d72.8478")
    (19.0178, 72.8478)
    """
    found = next((match for each in _IN_A_LINK if (match := each.search(unquote(link)))), None)
    point = (float(found[1]), float(found[2])) if found else read_point(link.strip())
    return point if point and abs(point[0]) <= 90 and abs(point[1]) <= 180 and any(point) else None


def pasted_point(typed: str) -> Point:
    """Read a point that the user pasted. Raises `SafeCityError` with what to paste in its place."""
    if point := point_in(typed):
        return point
    if "://" in typed:
        raise SafeCityError(
            "That link holds no coordinates. Open it in your browser, and copy the long address that it turns into."
        )
    latitude, longitude = read_typed_point(typed)
    return latitude, longitude
