"""The point in what someone pasted or sent: a link to a map, or a pair of coordinates."""

import re

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.reports.place_list import read_typed_point
from safecity.reports.reading.values.map_links import point_in_link, shows_a_view
from safecity.reports.reading.values.points import Point, is_on_earth, read_point

_A_LINK = re.compile(r"://|^[\w.-]+\.[a-z]{2,}/")


def point_in(typed: str) -> Point | None:
    """Give the point of a map link or a pair of coordinates, if it marks one place on the Earth."""
    point = point_in_link(typed) or read_point(typed.strip())
    return point if point and is_on_earth(*point) else None


def pasted_point(typed: str) -> Point:
    """Read a point that the user pasted. Raises `SafeCityError` with what to paste in its place."""
    if point := point_in(typed):
        return point
    if shows_a_view(typed):
        raise SafeCityError(msg("That link shows a wide area or a route. Drop a pin on the place, and copy its link."))
    if _A_LINK.search(typed):
        raise SafeCityError(
            msg(
                "That link holds no coordinates. Open it in your browser, and copy the long address that it turns into."
            )
        )
    latitude, longitude = read_typed_point(typed)
    return latitude, longitude
