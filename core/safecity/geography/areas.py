"""The user's own areas, such as wards or police districts: from a GeoJSON file, or drawn on the map."""

import json
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import shapely
from shapely.errors import ShapelyError
from shapely.geometry import shape

from safecity.errors import SafeCityError
from safecity.geography.bounds import Bounds
from safecity.geography.distances import POINT
from safecity.geography.naming import descriptions, numbered
from safecity.geography.streets.packs import Streets
from safecity.messages import msg

MAX_MEGABYTES = 50
MAX_DRAWN_CORNERS = 40_000
MAX_CROSSINGS = 500
BY_POSITION = "(where it lies)"
_MANY_CORNERS = 200_000
_METRE = 1e-5


@dataclass(frozen=True)
class Area:
    """A named piece of ground."""

    name: str
    stored: str = field(repr=False)
    """Its outline as `Edits.areas` holds it: well-known binary, in base 64."""

    @classmethod
    def of(cls, name: str, outline: Any) -> "Area":
        """Make an area from a Shapely outline in longitude and latitude."""
        return cls(name, b64encode(shapely.to_wkb(outline)).decode())

    @cached_property
    def outline(self) -> Any:
        """Its Shapely outline."""
        return shapely.from_wkb(b64decode(self.stored))

    @property
    def bounds(self) -> Bounds:
        """The box that holds it."""
        west, south, east, north = self.outline.bounds
        return Bounds(south, west, north, east)

    def holds(self, rows: pd.DataFrame) -> "pd.Series[bool]":
        """Tell which points lie inside it, or on its edge."""
        latitudes, longitudes = rows[POINT].to_numpy(float).T
        # A prepared outline must not be shared between threads.
        outline = shapely.from_wkb(b64decode(self.stored))
        shapely.prepare(outline)
        return pd.Series(shapely.intersects_xy(outline, longitudes, latitudes), rows.index)


def kept_areas(stored: Mapping[str, str]) -> list[Area]:
    """Give the areas of `Edits.areas`, in order of name."""
    return [Area(name, stored[name]) for name in sorted(stored)]


def drawn_area(name: str, corners: Sequence[Sequence[float]]) -> Area:
    """Make an area from the longitudes and latitudes of its corners. Raises `SafeCityError` if they enclose nothing."""
    outline = _mended(np.array([shapely.Polygon(corners)]))[0] if len(corners) >= 3 else None
    if outline is None or not outline.area:
        raise SafeCityError(msg("Click at least three corners on the map, around the area."))
    if not name.strip():
        raise SafeCityError(msg("Give the area a name."))
    return Area.of(name.strip(), outline)


@dataclass(frozen=True, eq=False)
class AreaFile:
    """The polygons of a GeoJSON file, with their properties."""

    shapes: np.ndarray
    properties: pd.DataFrame
    """As text, a row a shape. The likeliest name comes first."""

    def named_by(self, column: str | None = None) -> list[Area]:
        """Give its areas. Shapes that share a name are one area, and one with no name is called after where it lies."""
        if column is not None and column not in self.properties:
            raise SafeCityError(
                f"The areas have no property '{column}'; they have {', '.join(self.properties.columns)}."
            )
        names = self.properties[column or self.properties.columns[0]].tolist()
        nameless = [number for number, name in enumerate(names) if not name]
        taken = set(names)
        for number, (rough, _) in zip(nameless, descriptions(middles(self.shapes[nameless]), Streets()), strict=True):
            names[number] = next(str.__str__(name) for name in numbered(rough) if name not in taken)
            taken.add(names[number])
        by_name = pd.Series(self.shapes).groupby(np.array(names, object), sort=False)
        return [Area.of(str(name), shapely.union_all(parts.to_numpy())) for name, parts in by_name]


def middles(outlines: np.ndarray) -> pd.DataFrame:
    """Give a point well inside each outline."""
    return pd.DataFrame(shapely.get_coordinates(shapely.point_on_surface(outlines))[:, ::-1], columns=POINT)


def read_areas(content: bytes) -> AreaFile:
    """Read GeoJSON polygons. Raises `SafeCityError` for anything else, or for too large a file."""
    if len(content) > MAX_MEGABYTES * 2**20:
        raise SafeCityError(
            msg("A file of areas may be {megabytes} MB at most; simplify its outlines first.", megabytes=MAX_MEGABYTES)
        )
    try:
        whole = json.loads(content)
        features = [
            {"geometry": each} if each["type"] != "Feature" else each for each in whole.get("features", [whole])
        ]
        features = [each for each in features if each.get("geometry")]
        shapes = _mended(shapely.force_2d(np.array([shape(each["geometry"]) for each in features], object)))
        properties = [dict(each.get("properties") or {}) for each in features]
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, ShapelyError):
        raise SafeCityError(msg("This file is not GeoJSON; export the areas as GeoJSON polygons.")) from None
    is_area = shapely.area(shapes) > 0
    if not is_area.any():
        raise SafeCityError(msg("This GeoJSON file holds no polygons; areas need outlines, not points or lines."))
    if not (np.abs(shapely.total_bounds(shapes := shapes[is_area])) <= [180, 90, 180, 90]).all():
        raise SafeCityError(msg("These areas are not in longitude and latitude; export them in WGS 84 (EPSG:4326)."))
    if shapely.get_num_coordinates(shapes).sum() > _MANY_CORNERS:
        shapes = shapely.simplify(shapes, _METRE)
    return AreaFile(shapes, _as_names(pd.DataFrame(properties, dtype=object)[is_area].reset_index(drop=True)))


def _mended(shapes: np.ndarray) -> np.ndarray:
    """Mend outlines that cross themselves. Raises `SafeCityError` for one with so many crossings that it is slow."""
    mended = shapes.copy()
    for number in np.flatnonzero(~shapely.is_valid(shapes)):
        if _is_tangled(shapes[number]):
            raise SafeCityError(
                msg(
                    "An outline crosses itself over {number} times, so its corners are probably out of order.",
                    number=MAX_CROSSINGS,
                )
            )
        mended[number] = shapely.make_valid(shapes[number], method="structure", keep_collapsed=False)
    return mended


def _is_tangled(outline: Any) -> bool:
    rings = shapely.get_rings(shapely.get_parts(shapely.get_parts(outline)))
    corners, ring = shapely.get_coordinates(rings, return_index=True)
    sides = shapely.linestrings(np.stack([corners[:-1], corners[1:]], axis=1)[ring[:-1] == ring[1:]])
    tree = shapely.STRtree(sides)
    found = 0
    for start in range(0, len(sides), 16):
        # Each crossing is met from both its sides.
        if (found := found + tree.query(sides[start : start + 16], "crosses").shape[1]) > 2 * MAX_CROSSINGS:
            return True
    return False


def _as_names(properties: pd.DataFrame) -> pd.DataFrame:
    texts = properties.map(lambda value: str(value).strip(), na_action="ignore").fillna("").astype("str")

    def likelihood(column: str) -> tuple[bool, bool, bool, int]:
        values = texts[column]
        tells_apart = values.nunique() > len(values) / 2
        return tells_apart, "name" in column.lower(), bool(values.str.contains(r"\p{L}").all()), values.nunique()

    return texts[sorted(texts.columns, key=likelihood, reverse=True)].assign(**{BY_POSITION: ""})


def light_outlines(areas: Sequence[Area]) -> list[dict[str, Any]]:
    """Give the areas as GeoJSON geometries with few enough corners to draw."""
    shapes = np.array([area.outline for area in areas])
    for degrees in np.geomspace(3e-5, 0.1, 8):
        if shapely.get_num_coordinates(shapes := shapely.simplify(shapes, degrees)).sum() <= MAX_DRAWN_CORNERS:
            break
    return [shapely.geometry.mapping(each) for each in shapely.transform(shapes, lambda corners: corners.round(5))]
