"""Reports grouped in H3 cells for the map."""

import h3
import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from safecity.analysis.overview import most_common
from safecity.geography.bounds import Bounds
from safecity.geography.distances import KM_A_DEGREE, POINT, in_space, located
from safecity.reports import columns as col
from safecity.reports.tallies import commonest

MAX_CELLS = 1500
FINEST = 9
PLACES_FROM = 6
"""A cell of a coarser resolution is named after its city."""
PINS_FROM_ZOOM = 14
"""From this zoom a cell would hide the street, so reports stand where they were made."""
_DOT_PIXELS = 22
_RESOLUTION_AT_ZOOM = (1, 1, 1, 2, 2, 3, 4, 4, 5, 6, 6, 7, 8, 8)
"""Cells about 20 to 45 pixels across; closer in, `FINEST`, about 350 m."""


def pixels_between(latitude: float, longitude: float, points: pd.DataFrame, zoom: int) -> "pd.Series[float]":
    """Measure how far each point is drawn from another on a web map."""
    north = (points[col.LATITUDE] - latitude) / np.cos(np.radians(latitude))
    return (north**2 + (points[col.LONGITUDE] - longitude) ** 2) ** 0.5 * 256 * 2**zoom / 360


def resolution_for(zoom: float) -> int:
    """Choose the size of cell that suits a zoom."""
    return _RESOLUTION_AT_ZOOM[max(0, int(zoom))] if zoom < len(_RESOLUTION_AT_ZOOM) else FINEST


def cells_of(rows: pd.DataFrame, resolution: int) -> "pd.Series[str]":
    """Give the cell of each placed report."""
    points = rows[[col.LATITUDE, col.LONGITUDE]].dropna()
    codes, distinct = pd.factorize(points[col.LATITUDE].to_numpy() + 1j * points[col.LONGITUDE].to_numpy())
    cells = np.array([h3.latlng_to_cell(point.real, point.imag, resolution) for point in distinct], dtype=str)
    return pd.Series(cells[codes], points.index, dtype="str")


def in_cell(rows: pd.DataFrame, cell: str) -> pd.DataFrame:
    """Select the reports in one cell."""
    cells = cells_of(rows, h3.get_resolution(cell))
    return rows.loc[cells.index[cells == cell]]


def count_cells(rows: pd.DataFrame, resolution: int) -> pd.DataFrame:
    """Count each cell's `reports` and `approximate` ones, with a `name`; busiest first, and coarser if too many."""
    rows = rows.loc[rows[col.LATITUDE].notna(), [col.LATITUDE, col.LONGITUDE, col.PRECISION, col.PLACE_NAME, col.CITY]]
    while (cells := cells_of(rows, resolution)).nunique() > MAX_CELLS and resolution > 0:
        resolution -= 1
    names = rows[col.PLACE_NAME if resolution >= PLACES_FROM else col.CITY]
    frame = pd.DataFrame({"cell": cells, "name": names, "approximate": rows[col.PRECISION] == "approximate"})
    table = frame.groupby("cell").agg(reports=("name", "size"), approximate=("approximate", "sum"))
    table["name"] = commonest(frame[frame["name"] != ""], "cell", "name")["name"]
    return table.fillna({"name": ""}).sort_values("reports", ascending=False, kind="stable")


def count_pins(rows: pd.DataFrame, zoom: int) -> pd.DataFrame:
    """Gather reports whose dots would cover each other, like `count_cells` but at the busiest of their points."""
    rows = located(rows)
    rows = rows[[*POINT, col.PLACE_NAME]].assign(reports=1, approximate=rows[col.PRECISION] == "approximate")
    summed = {"reports": "sum", "approximate": "sum", col.PLACE_NAME: "first"} | dict.fromkeys(POINT, "first")
    points = rows.groupby([rows[axis].round(4).to_numpy() for axis in POINT]).agg(summed)
    points = points.sort_values("reports", ascending=False, kind="stable", ignore_index=True)
    space, owners = in_space(points), np.full(len(points), -1)
    km_a_pixel = np.cos(np.radians(points[col.LATITUDE].to_numpy())) * 360 * KM_A_DEGREE / (256 * 2**zoom)
    tree = KDTree(space)
    for point in range(len(points)):
        if owners[point] < 0:
            near = np.array(tree.query_ball_point(space[point], _DOT_PIXELS * km_a_pixel[point]))
            owners[near[owners[near] < 0]] = point
    pins = points.groupby(owners).agg(summed).rename(columns={col.PLACE_NAME: "name"})
    return pins.sort_values("reports", ascending=False, kind="stable")


def fullest_cell(rows: pd.DataFrame, resolution: int, groups: "pd.Series[str]") -> int:
    """Give the most reports that one cell holds from one group, such as a month. Rows in the group "" do not count."""
    cells = cells_of(rows[groups[rows.index] != ""], resolution)
    return int(cells.groupby([cells, groups[cells.index]]).size().to_numpy().max(initial=1))


def busiest_area(rows: pd.DataFrame) -> Bounds | None:
    """Frame the bulk of the busiest city's points, or of all points if no city is known."""
    rows = located(rows[[*POINT, col.CITY]])
    city = most_common(rows, col.CITY, 1)
    return whole_area(rows[rows[col.CITY] == city.index[0]] if len(city) else rows)


def whole_area(rows: pd.DataFrame) -> Bounds | None:
    """Frame the bulk of all points, whatever their city."""
    rows = located(rows)
    if rows.empty:
        return None
    (south, west), (north, east) = np.quantile(rows[[col.LATITUDE, col.LONGITUDE]], [0.02, 0.98], axis=0)
    margin = float(np.clip(max(north - south, east - west) / 12, 0.002, 0.008))
    return Bounds(south - margin, west - margin, north + margin, east + margin)
