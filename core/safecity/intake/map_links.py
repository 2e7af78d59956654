"""The point in a link to a map. A link is never opened, so a shortened one gives none."""

import re
from urllib.parse import unquote

from safecity.errors import SafeCityError
from safecity.reports.place_list import read_typed_point
from safecity.reports.reading.values.points import Point, read_point

_NORTH, _EAST = r"(?P<north>-?\d{1,3}\.\d+)", r"(?P<east>-?\d{1,3}\.\d+)"
_PINS = [
    re.compile(each)
    for each in (
        # Google lists the places that she looked at earlier before the one that is open.
        rf"^.*!3d{_NORTH}!4d{_EAST}",
        rf"[?&]mlat={_NORTH}&mlon={_EAST}",
        rf"^\S*yandex\.\S*[?&](?:pt|whatshere\[point\]|poi\[point\])={_EAST},{_NORTH}",
        rf"^(?!\S*yandex\.).*?(?:[?&](?:q|query|ll|coordinate|destination)=(?:loc:)?|/(?:place|search)/)"
        rf"{_NORTH},[ +]?{_EAST}",
    )
]
_VIEWS = [
    re.compile(each)
    for each in (
        rf"@{_NORTH},{_EAST}(?:,(?P<zoom>\d+)[\d.]*z|,(?P<metres>\d+)m)?",
        rf"#map=(?P<zoom>\d+)/{_NORTH}/{_EAST}",
        rf"[?&]cp={_NORTH}~{_EAST}(?:.*&lvl=(?P<zoom>\d+))?",
        rf"yandex\.\S*[?&]ll={_EAST},{_NORTH}(?:.*&z=(?P<zoom>\d+))?",
    )
]
"""These give the middle of the screen, which is the place that she means only from close up."""
_LEAST_ZOOM, _MOST_METRES = 16, 2000
_ROUTE = re.compile(r"/dir/(?!\?)|/directions\b")
_A_LINK = re.compile(r"://|^[\w.-]+\.[a-z]{2,}/")


def point_in(link: str) -> Point | None:
    """Give the point of a map link or a pair of coordinates, if it marks one place on the Earth.

    >>> point_in("https://www.google.com/maps/place/Dadar/@19.01,72.83,15z/data=!3d19.0178!4d72.8478")
    (19.0178, 72.8478)
    """
    link = unquote(link).strip()
    if not (found := _first(_PINS, link) or _first(_VIEWS, link)):
        point = read_point(link)
    else:
        point = None if _is_too_wide(found) else (float(found["north"]), float(found["east"]))
    return point if point and abs(point[0]) <= 90 and abs(point[1]) <= 180 and any(point) else None


def _first(patterns: list[re.Pattern[str]], link: str) -> re.Match[str] | None:
    return next((found for each in patterns if (found := each.search(link))), None)


def _is_too_wide(found: re.Match[str]) -> bool:
    view = found.groupdict()
    is_far = int(view.get("zoom") or _LEAST_ZOOM) < _LEAST_ZOOM or int(view.get("metres") or 0) > _MOST_METRES
    return is_far or bool(_ROUTE.search(found.string))


def pasted_point(typed: str) -> Point:
    """Read a point that the user pasted. Raises `SafeCityError` with what to paste in its place."""
    if point := point_in(typed):
        return point
    if _first(_VIEWS, unquote(typed)):
        raise SafeCityError("That link shows a wide area or a route. Drop a pin on the place, and copy its link.")
    if _A_LINK.search(typed):
        raise SafeCityError(
            "That link holds no coordinates. Open it in your browser, and copy the long address that it turns into."
        )
    latitude, longitude = read_typed_point(typed)
    return latitude, longitude
