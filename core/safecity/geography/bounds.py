"""Boxes on the map."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from safecity.geography.distances import KM_A_DEGREE, POINT

_LAST_LATITUDE = 85.0
"""Web maps end here."""


@dataclass(frozen=True)
class Bounds:
    """A box on the map, in degrees."""

    south: float
    west: float
    north: float
    east: float

    @classmethod
    def around(cls, latitude: float, longitude: float, km: float) -> "Bounds":
        """Make the box that reaches `km` from a point each way, as far as a web map goes."""
        tall = km / KM_A_DEGREE
        wide = tall / math.cos(math.radians(min(abs(latitude), _LAST_LATITUDE)))
        south = max(latitude - tall, -_LAST_LATITUDE)
        north = min(latitude + tall, _LAST_LATITUDE)
        return cls(south, max(longitude - wide, -180), north, min(longitude + wide, 180))

    @property
    def middle(self) -> tuple[float, float]:
        """The latitude and longitude half way across."""
        return (self.south + self.north) / 2, (self.west + self.east) / 2

    def widened(self) -> "Bounds":
        """Add half as much again on each side, so that a short pan shows no empty edge."""
        tall, wide = (self.north - self.south) / 2, (self.east - self.west) / 2
        return Bounds(self.south - tall, self.west - wide, self.north + tall, self.east + wide)

    def holds(self, rows: pd.DataFrame) -> NDArray[np.bool_]:
        """Tell which points lie inside."""
        return np.asarray(self.holds_point(*(rows[axis].to_numpy(float) for axis in POINT)))

    def holds_point(self, latitude: Any, longitude: Any) -> Any:
        """Tell whether a point lies inside, or which of two arrays' points do."""
        return (self.south <= latitude) & (latitude <= self.north) & (self.west <= longitude) & (longitude <= self.east)

    def meets(self, other: "Bounds") -> bool:
        """Tell whether two boxes share any ground."""
        return (
            self.south < other.north and other.south < self.north and self.west < other.east and other.west < self.east
        )
