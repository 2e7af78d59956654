"""Reports grouped in H3 cells for the map."""

import h3
import numpy as np
import pandas as pd
import scipy  # its parts are slow to import, and do so only when first used
from numpy.typing import NDArray

from safecity.analysis.overview import most_common
from safecity.analysis.places.visits import commonest_at, firsts
from safecity.geography.bounds import Bounds
from safecity.geography.distances import KM_A_DEGREE, POINT, in_space, located
from safecity.reports import columns as col

COLUMNS = [*POINT, col.PRECISION, col.PLACE_NAME, col.CITY]
"""All that this module reads of a report."""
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
    points = rows[col.LATITUDE].to_numpy(float) + 1j * rows[col.LONGITUDE].to_numpy(float)
    codes, distinct = pd.factorize(points)
    cells = pd.array([h3.latlng_to_cell(point.real, point.imag, resolution) for point in distinct.tolist()], "str")
    return pd.Series(cells[codes[codes >= 0]], rows.index[codes >= 0])


def in_cell(rows: pd.DataFrame, cell: str) -> pd.DataFrame:
    """Select the reports in one cell."""
    cells = cells_of(rows, h3.get_resolution(cell))
    return rows.loc[cells.index[cells == cell]]


def count_cells(rows: pd.DataFrame, resolution: int) -> pd.DataFrame:
    """Count each cell's `reports` and `approximate` ones, with a `name`; busiest first, and coarser if too many."""
    rows = located(rows[COLUMNS])
    while (cells := cells_of(rows, resolution)).nunique() > MAX_CELLS and resolution > 0:
        resolution -= 1
    groups, index = cells.factorize(sort=True)
    return _counted(rows, groups, col.PLACE_NAME if resolution >= PLACES_FROM else col.CITY, pd.DataFrame(index=index))


def count_pins(rows: pd.DataFrame, zoom: int) -> pd.DataFrame:
    """Gather reports whose dots would cover each other, like `count_cells` but at the busiest of their points."""
    rows = located(rows[COLUMNS])
    sites = np.unique(rows[POINT].to_numpy().round(4) @ [1, 1j], return_inverse=True)[1]
    points = rows[POINT].iloc[firsts(sites)]
    space = in_space(points)
    owners = np.full(len(points), -1)
    km_a_pixel = np.cos(np.radians(points[col.LATITUDE].to_numpy())) * 360 * KM_A_DEGREE / (256 * 2**zoom)
    tree = scipy.spatial.KDTree(space)
    for point in np.argsort(-np.bincount(sites), kind="stable"):
        if owners[point] < 0:
            near = np.array(tree.query_ball_point(space[point], _DOT_PIXELS * km_a_pixel[point]))
            owners[near[owners[near] < 0]] = point
    pins, groups = np.unique(owners[sites], return_inverse=True)
    return _counted(rows, groups, col.PLACE_NAME, points.iloc[pins])


def _counted(rows: pd.DataFrame, groups: NDArray[np.intp], name_column: str, table: pd.DataFrame) -> pd.DataFrame:
    """Add counts and the commonest name to a `table` that has a row for each group, and put the busiest first."""
    names = rows[name_column]
    return table.assign(
        reports=np.bincount(groups),
        approximate=np.bincount(groups, rows[col.PRECISION] == "approximate").astype(int),
        name=names.array[commonest_at(groups, names.factorize(sort=True)[0], names != "")],
    ).sort_values("reports", ascending=False, kind="stable")


def fullest_cell(rows: pd.DataFrame, resolution: int, groups: "pd.Series[str]") -> int:
    """Give the most reports that one cell holds from one group, such as a month. Rows in the group "" do not count."""
    cells = cells_of(rows[groups[rows.index] != ""], resolution)
    return int(cells.groupby([cells, groups[cells.index]]).size().to_numpy().max(initial=1))


def busiest_area(rows: pd.DataFrame, city: str = "") -> Bounds | None:
    """Frame the bulk of a city's points: by default the busiest city's, or all points if no city is known."""
    rows = located(rows[[*POINT, col.CITY]])
    city = city or next(iter(most_common(rows, col.CITY, 1).index), "")
    if not len(points := rows[POINT].to_numpy()[rows[col.CITY] == city]):
        return None
    (south, west), (north, east) = np.quantile(points, [0.02, 0.98], axis=0).tolist()
    margin = min(max(max(north - south, east - west) / 12, 0.002), 0.008)
    return Bounds(south - margin, west - margin, north + margin, east + margin)
