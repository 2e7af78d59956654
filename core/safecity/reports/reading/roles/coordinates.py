"""Questions about coordinates: those that no header names, half a pair, two that disagree, and their order."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import mode
from typing import Any

import pandas as pd

from safecity.messages import msg
from safecity.reports.reading.file_column import FileColumn
from safecity.reports.reading.lexicon.headers import Naming
from safecity.reports.reading.lexicon.matching import says
from safecity.reports.reading.options import PointOrder
from safecity.reports.reading.questions import Choice, Question
from safecity.reports.reading.values.points import is_point, read_angle, read_points
from safecity.reports.reading.values.zones import zones_at

_PRECISE_ANGLE = re.compile(r"[+-]?\d{1,3}[.,]\d{3,}|.*\d ?°.*")
_BARE_PAIR = re.compile(r"[^a-zA-Z]+")
_MOST = 0.6
_APART = 0.002
"""Degrees, or about 200 m."""
_DIFFERING = 0.05
_MOST_SOURCES = 6
_POINTS_TRIED = 20
_NO_POINT: dict[str, str | None] = dict.fromkeys(("latitude", "longitude", "point"))


@dataclass(frozen=True)
class _Source:
    """Columns that give a point: a latitude and a longitude, or one that holds both."""

    columns: tuple[FileColumn, ...]
    longitude_first: bool = False

    @cached_property
    def points(self) -> pd.DataFrame:
        first, *second = (pd.Series(each.cells, dtype="str") for each in self.columns)
        none = first.str[:0]
        given = (first, second[0], none) if second else (none, none, first)
        return read_points(*given, holds_names=True, longitude_first=self.longitude_first).drop(columns="bad_point")

    @cached_property
    def town(self) -> str:
        """The town near which most of the points are; "" if there is none."""
        # These are slow to import, and few files raise a question about points.
        from safecity.geography import gazetteer, local_names

        points = self.points.dropna().query("abs(latitude) <= 90")
        towns = (gazetteer.town_around(*point) for point in points.head(_POINTS_TRIED).to_numpy())
        found = [town.full_name for town in towns if town]
        is_peopled = found and len(found) >= _MOST * min(len(self.points.dropna()), _POINTS_TRIED)
        return local_names.town_name(mode(found)) if is_peopled else ""

    @property
    def is_at_sea(self) -> bool:
        """Whether many of its points lie in no country's time zone, which is far quicker to look up than a town."""
        zones = zones_at(self.points.query("abs(latitude) <= 90"))
        return bool(zones.str.match("(?!Antarctica|Arctic).").sum() < _MOST * len(self.points.dropna()))

    def choice(self, label: str, **changes: Any) -> Choice:
        if self.town:
            # Translators: {choice} is one way of reading the coordinates, such as "Longitude first".
            return Choice(msg("{choice} (near {town})", choice=label, town=self.town), **changes)
        return Choice(msg("{choice} (far from any town)", choice=label), **changes)

    @property
    def as_roles(self) -> Choice:
        first, *second = (each.header for each in self.columns)
        if not second:
            return self.choice(first, columns=_NO_POINT | {"point": first})
        label = msg("Latitude from '{first}', longitude from '{second}'", first=first, second=second[0])
        return self.choice(label, columns=_NO_POINT | {"latitude": first, "longitude": second[0]})


def order_in_header(header: str) -> PointOrder | None:
    """Tell which coordinate a header names first, if it names both.

    >>> order_in_header("Location (lon, lat)"), order_in_header("lat/long"), order_in_header("GPS")
    ('lon-lat', 'lat-lon', None)
    """
    return "lon-lat" if says("lon_lat", header) else "lat-lon" if says("lat_lon", header) else None


def point_questions(unused: list[FileColumn], roles: Mapping[str, Sequence[FileColumn]]) -> Iterator[Question]:
    """Ask which columns hold the coordinates, if unused ones give other points than those that are read."""
    latitude, longitude, point = (next(iter(roles[role]), None) for role in ("latitude", "longitude", "point"))
    # Where each survey has its own columns, every row has one pair.
    if roles["latitude"][1:] or roles["point"][1:]:
        return
    read = [_Source((latitude, longitude))] if latitude and longitude else []
    read += [_whole(point)] if point and point.share(is_point) else []
    others = [_whole(column) for column in unused if column.share(is_point, _MOST)]
    angles = [column for column in unused if _holds_angles(column)]
    if bool(latitude) != bool(longitude):
        loose = [each for each in unused if each.share(lambda cell: abs(read_angle(cell)) <= 360, _MOST)]
        others += [_Source((latitude or each, longitude or each)) for each in angles or loose]
    else:
        others += _pairs(angles)
    sources = read[:1] + [each for each in (*read[1:], *others) if not read or _disagree(read[0], each, each in read)]
    # People fill columns such as X and Y either way round.
    if latitude and longitude and latitude.names("latitude") == Naming.POSSIBLE and read[0].is_at_sea:
        sources += [turned for turned in [_Source((longitude, latitude))] if turned.town]
    if len(sources) == len(read[:1]):
        return
    sources = sorted(sources[:_MOST_SOURCES], key=lambda each: (not each.town, _is_geocoded(each)))
    is_likely = bool(sources[0].town or latitude or longitude or point)
    choices = [*(each.as_roles for each in sources), Choice(msg("None of them"), columns=_NO_POINT)]
    cells = {column.header: column.cells for each in sources for column in each.columns}
    prompt = msg("Which columns hold the coordinates?")
    yield Question("coordinates", prompt, choices, cells, likely=is_likely - 1, stops=is_likely)


def order_questions(point: FileColumn) -> Iterator[Question]:
    """Ask about pairs of numbers that lie at sea as they are written, and near a town the other way round."""
    if not point.share(_BARE_PAIR.fullmatch, _MOST):
        return
    written, turned = _Source((point,)), _Source((point,), longitude_first=True)
    if written.is_at_sea and turned.town:
        choices = [turned.choice(msg("Longitude first"), point_order="lon-lat")]
        choices.append(written.choice(msg("Latitude first"), point_order="lat-lon"))
        prompt = msg("Which coordinate comes first under '{column}'?", column=point.header)
        yield Question("point order", prompt, choices, {point.header: point.cells})


def _whole(column: FileColumn) -> _Source:
    return _Source((column,), order_in_header(column.label) == "lon-lat")


def _holds_angles(column: FileColumn) -> bool:
    precise = column.share(lambda cell: _PRECISE_ANGLE.fullmatch(cell) and abs(read_angle(cell)) <= 360, _MOST)
    return bool(precise) and not column.says("other_question")


def _pairs(angles: list[FileColumn]) -> Iterator[_Source]:
    """Pair neighbouring columns of angles, both ways round unless a header tells. Probabilities are passed over."""
    for pair in pairwise(angles):
        if any(abs(read_angle(cell)) > 1 for column in pair for cell in column.values):
            for north, east in (pair, pair[::-1]):
                if not (north.names("longitude") or east.names("latitude")):
                    yield _Source((north, east))


def _disagree(first: _Source, second: _Source, fills_gaps: bool) -> bool:
    """Tell whether two sources give different points. A point that the first lacks counts, unless `fills_gaps`."""
    ours = first.points
    theirs = second.points.dropna()
    # The same numbers the other way round say nothing new.
    both_ways = (theirs.to_numpy(), theirs.to_numpy()[:, ::-1])
    gaps = [(ours.loc[theirs.index] - each).abs().max(axis="columns") for each in both_ways]
    differing = min(int(((gap > _APART) | (gap.isna() & (not fills_gaps))).sum()) for gap in gaps)
    return differing > _DIFFERING * len(theirs)


def _is_geocoded(source: _Source) -> bool:
    return any(says("geocoded", column.header) for column in source.columns)
