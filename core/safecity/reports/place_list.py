"""The user's own list of places and their points."""

import re
from functools import partial

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.phrases import listed
from safecity.reports.reading.formats.sheets import read_small_table
from safecity.reports.reading.lexicon.headers import naming
from safecity.reports.reading.values.map_links import point_in_link, shows_a_view
from safecity.reports.reading.values.points import is_on_earth, read_angle, read_point

COLUMNS = ("place", "latitude", "longitude")
EXAMPLE_POINT = "19.086, 72.908"
_A_LINK = re.compile(r"://|^[\w.-]+\.[a-z]{2,}/")


def read_place_list(content: bytes, name: str) -> dict[str, list[float]]:
    """Read a file of places as place name -> [latitude, longitude]."""
    cells = read_small_table(content, name)
    latitude, longitude = (max(cells.columns, key=partial(naming, role)) for role in ("latitude", "longitude"))
    others = [header for header in cells.columns if header not in (latitude, longitude)]
    if not (others and naming("latitude", latitude) and naming("longitude", longitude)):
        raise SafeCityError(msg("{file} needs the columns {columns}.", file=name, columns=listed(COLUMNS)))
    place = max(others, key=lambda header: (naming("place", header), "name" in header.casefold()))
    points: dict[str, list[float]] = {}
    for line, named, north, east in cells[[place, latitude, longitude]].itertuples():
        point = [read_angle(north), read_angle(east)]
        if not (named and is_on_earth(*point)):
            raise SafeCityError(
                msg("Line {line} of {file} does not hold a name, a latitude and a longitude.", line=line, file=name)
            )
        if points.setdefault(named, point) != point:
            raise SafeCityError(
                msg("Line {line} of {file} gives a second point for a place; keep one.", line=line, file=name)
            )
    return points


def read_typed_point(typed: str) -> list[float]:
    """Read coordinates or a map link that the user gave. Raises `SafeCityError` with what to give in their place.

    >>> read_typed_point("19.086, 72.908")
    [19.086, 72.908]
    """
    point = list(point_in_link(typed) or read_point(typed.strip()) or (0, 0))
    if is_on_earth(*point):
        return point
    if shows_a_view(typed):
        why = msg("That link shows a wide area or a route. Drop a pin on the place, and copy its link.")
    elif _A_LINK.search(typed):
        why = msg(
            "That link holds no coordinates. Open it in your browser, and copy the long address that it turns into."
        )
    else:
        why = msg("That is not a point; give a latitude and a longitude, such as {example}.", example=EXAMPLE_POINT)
    raise SafeCityError(why)
