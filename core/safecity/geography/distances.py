"""Distances between reports' points."""

from typing import Any

import numpy as np
import pandas as pd
import scipy  # its parts are slow to import, and do so only when first used
from numpy.typing import ArrayLike, NDArray

from safecity.geography.points import POINT

KM_A_DEGREE = 111.2
_EARTH_RADIUS_KM = 6371.0


def in_space(points: pd.DataFrame | ArrayLike) -> NDArray[np.float64]:
    """Give positions in km from the Earth's centre, where a straight line is as good as the way over the ground."""
    latitude, longitude = np.radians(np.asarray(points[POINT] if isinstance(points, pd.DataFrame) else points, float)).T
    ring = np.cos(latitude)
    return _EARTH_RADIUS_KM * np.column_stack([ring * np.cos(longitude), ring * np.sin(longitude), np.sin(latitude)])


def km_between(these: pd.DataFrame, those: pd.DataFrame) -> NDArray[np.float64]:
    """Measure between two tables' points, row by row; missing where either has no point."""
    return np.linalg.norm(in_space(these) - in_space(those), axis=1)


def km_north_and_east(points: pd.DataFrame, origins: pd.DataFrame) -> NDArray[np.float64]:
    """Measure how far north and how far east each point lies of its origin, row by row."""
    start = origins[POINT].to_numpy(float)
    north, east = (points[POINT].to_numpy(float) - start).T
    return KM_A_DEGREE * np.column_stack([north, ((east + 180) % 360 - 180) * np.cos(np.radians(start[:, 0]))])


def circle(middle: tuple[float, float], km_across: float, sides: int) -> NDArray[np.float64]:
    """Give the latitudes and longitudes of a circle's corners. The last is the first again."""
    turns = np.linspace(0, 2 * np.pi, sides + 1)
    steps = np.column_stack([np.sin(turns), np.cos(turns) / np.cos(np.radians(middle[0]))])
    return np.array(middle) + steps * km_across / 2 / KM_A_DEGREE


def as_points(*points: tuple[float, float]) -> pd.DataFrame:
    """Make a table of some pairs of latitude and longitude."""
    return pd.DataFrame(list(points), columns=POINT, dtype=float)


def km_to_namesake(points: pd.DataFrame, witnesses: pd.DataFrame, column: str) -> NDArray[np.float64]:
    """Measure from each point to the nearest witness with the same value in `column`; missing where there is none."""
    witnesses = witnesses.loc[witnesses[column].isin(points[column].unique()), [column, *POINT]].drop_duplicates()
    if witnesses.empty:
        return np.full(len(points), np.nan)
    # A fourth axis holds each value's points further from the others' than any two on Earth, so one tree serves all.
    apart = 10 * _EARTH_RADIUS_KM
    both = pd.concat([points[[column, *POINT]], witnesses])
    space = np.column_stack([in_space(both), both[column].factorize()[0] * apart])
    km, _ = scipy.spatial.KDTree(space[len(points) :]).query(space[: len(points)], distance_upper_bound=apart / 2)
    return np.where(np.isfinite(km), km, np.nan)


def nearest_value(points: pd.DataFrame, witnesses: pd.DataFrame, column: str, within_km: float) -> "pd.Series[Any]":
    """Find the value of each point's nearest witness, for the points that have one within reach."""
    if points.empty or witnesses.empty:
        return witnesses[column].iloc[:0]
    witnesses = witnesses.drop_duplicates(POINT)
    km, nearest = scipy.spatial.KDTree(in_space(witnesses)).query(in_space(points), distance_upper_bound=within_km)
    found = np.isfinite(km)
    return witnesses[column].iloc[np.asarray(nearest)[found]].set_axis(points.index[found])


def located(table: pd.DataFrame) -> pd.DataFrame:
    """Select the rows that have a point."""
    return table[table["latitude"].notna()]
