"""The point in a link to a map. A link is never opened, so a shortened one gives none."""

import re
from urllib.parse import unquote

_NORTH = r"(?P<north>-?\d{1,3}\.\d+)"
_EAST = r"(?P<east>-?\d{1,3}\.\d+)"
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
_LEAST_ZOOM = 16
_MOST_METRES = 2000
_ROUTE = re.compile(r"/dir/(?!\?)|/directions\b")


def point_in_link(link: str) -> tuple[float, float] | None:
    """Give a link's latitude and longitude, if it marks one place. A route or a wide view marks none.

    >>> point_in_link("https://www.google.com/maps/place/Dadar/@19.01,72.83,15z/data=!3d19.0178!4d72.8478")
    (19.0178, 72.8478)
    """
    link = unquote(link).strip()
    found = _first(_PINS, link) or _first(_VIEWS, link)
    return (float(found["north"]), float(found["east"])) if found and not _is_too_wide(found) else None


def shows_a_view(link: str) -> bool:
    """Tell whether a link holds the middle of a screen."""
    return _first(_VIEWS, unquote(link)) is not None


def _first(patterns: list[re.Pattern[str]], link: str) -> re.Match[str] | None:
    return next((found for each in patterns if (found := each.search(link))), None)


def _is_too_wide(found: re.Match[str]) -> bool:
    view = found.groupdict()
    is_far = int(view.get("zoom") or _LEAST_ZOOM) < _LEAST_ZOOM or int(view.get("metres") or 0) > _MOST_METRES
    return is_far or bool(_ROUTE.search(found.string))
