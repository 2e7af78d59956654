"""The user's own list of places and their points."""

from functools import partial

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.phrases import listed
from safecity.reports.reading.formats.sheets import read_small_table
from safecity.reports.reading.lexicon.headers import naming
from safecity.reports.reading.values.points import is_on_earth, read_angle, read_point

COLUMNS = ("place", "latitude", "longitude")
EXAMPLE_POINT = "19.086, 72.908"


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
    """Read a point that the user typed, or refuse it.

    >>> read_typed_point("19.086, 72.908")
    [19.086, 72.908]
    """
    point = list(read_point(typed.strip()) or (0, 0))
    if not is_on_earth(*point):
        raise SafeCityError(
            msg("That is not a point; give a latitude and a longitude, such as {example}.", example=EXAMPLE_POINT)
        )
    return point
