"""The world's towns, from GeoNames. They are read when first needed."""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
import scipy  # its parts are slow to import, and do so only when first used
from numpy.typing import ArrayLike, NDArray

from safecity.errors import SafeCityError
from safecity.geography.bounds import Bounds
from safecity.geography.distances import POINT, in_space
from safecity.geography.public_names import is_public_town
from safecity.geography.town_table import CITY_PEOPLE, RIVAL_SHARE, city_names, column, countries, finder
from safecity.messages import msg

# Translators: a source and its licence. Copy it, or write it in your language's letters.
_SOURCE = msg("GeoNames (CC BY 4.0)")
CREDIT = msg("Towns: {source}", source=_SOURCE)
_MACRON = "\N{COMBINING MACRON}"
_LEAST_REACH_KM = 2
_MOST_REACH_KM = 30
_SAME_POINT_KM = 0.008
_VOTERS = 5


@dataclass(frozen=True)
class Town:
    """A city, town or village."""

    name: str
    country: str
    """Its two-letter code."""
    latitude: float
    longitude: float
    population: int

    @property
    def full_name(self) -> str:
        """Its name with its country's."""
        country = countries().get(self.country, self.country)
        return self.name if country == self.name else f"{self.name}, {country}"

    @property
    def box(self) -> Bounds:
        """A box that holds the town and its outskirts, 16 to 50 km across. No report has any say in it."""
        return Bounds.around(self.latitude, self.longitude, min(max(math.sqrt(self.population) / 80, 8), 25))


def _town(position: int) -> Town:
    numbers = (column(name)[position].item() for name in (*POINT, "population"))
    return Town(_as_written(column("name")[position]), column("country")[position], *numbers)


@cache
def _tree(*, cities_only: bool = False) -> "scipy.spatial.KDTree":
    points = np.column_stack([column(axis) for axis in POINT])
    return scipy.spatial.KDTree(in_space(points[column("is_city")] if cities_only else points), balanced_tree=False)


def _as_written(name: str) -> str:
    """A macron marks a scholar's spelling, which no sign has.

    >>> _as_written("Thāne"), _as_written("Yaoundé")
    ('Thane', 'Yaoundé')
    """
    return _unmarked(name) if _MACRON in unicodedata.normalize("NFD", name) else name


def _unmarked(name: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))


def _table(positions: ArrayLike, index: pd.Index | None = None) -> pd.DataFrame:
    names = pd.array(list(map(_as_written, column("name")[positions])), "str")
    return pd.DataFrame({"name": names} | {name: column(name)[positions] for name in ("population", *POINT)}, index)


def _are_public(positions: NDArray[np.intp]) -> NDArray[np.bool_]:
    return np.fromiter(map(is_public_town, column("name")[positions]), bool)


def nearest_towns(points: pd.DataFrame) -> pd.DataFrame:
    """Give the `name`, `population` and point of the town nearest to each point."""
    nearest = np.asarray(_tree().query(in_space(points), k=_VOTERS)[1])
    candidates = np.unique(nearest)
    # An entry with no people is an office's seat or a mistake, and often the namesake of a real place elsewhere.
    usable = np.isin(nearest, candidates[_are_public(candidates) & (column("population")[candidates] > 0)])
    return _table(nearest[np.arange(len(points)), usable.argmax(axis=1)], points.index)


def towns_in(bounds: Bounds, limit: int | None = None) -> pd.DataFrame:
    """List the `name`, `population` and point of the towns in a box, largest first."""
    found = np.flatnonzero(bounds.holds_point(*map(column, POINT)))[:limit]
    return _table(found[_are_public(found)])


def city_at(latitude: float, longitude: float) -> Town:
    """Find the city that a point belongs to: the largest of its country that reaches it, else the nearest town."""
    (point,) = in_space([(latitude, longitude)])
    distances, nearest = (np.asarray(each) for each in _tree().query(point, k=_VOTERS))
    votes = dict.fromkeys(column("country")[nearest], 0.0)
    for country, km in zip(column("country")[nearest], distances, strict=True):
        votes[country] += 1 / (km + 0.1)
    near = np.array(_tree().query_ball_point(point, _MOST_REACH_KM, return_sorted=True), int)
    # A city of a million reaches about 9 km, and one of ten million about 29.
    reach = np.clip(np.sqrt(column("population")[near]) / 110, _LEAST_REACH_KM, _MOST_REACH_KM)
    near = near[np.linalg.norm(_tree().data[near] - point, axis=1) <= reach]
    return _town([*near[column("country")[near] == max(votes, key=votes.__getitem__)], nearest[0]][0])


def town_around(latitude: float, longitude: float) -> Town | None:
    """Find a town whose box holds a point: its city, else the nearest. None if it is far from any."""
    towns = city_at(latitude, longitude), _town(int(_tree().query(in_space([(latitude, longitude)])[0])[1]))
    return next((town for town in towns if town.box.holds_point(latitude, longitude)), None)


def is_a_citys_own_point(points: pd.DataFrame) -> NDArray[np.bool_]:
    """Tell which points are the very ones that a gazetteer gives for a city, as a map search for its name does."""
    if points.empty:
        return np.zeros(0, bool)
    return np.asarray(_tree(cities_only=True).query(in_space(points))[0] <= _SAME_POINT_KM)


def towns_called(typed: str) -> list[Town]:
    """List the towns that a name may mean, largest first. A country, or its code, may follow a comma.

    >>> [town.full_name for town in towns_called("hyderabad, PK")]
    ['Hyderabad, Pakistan']
    """
    name, _, country = (_unmarked(part).strip().lower() for part in typed.partition(","))
    codes = {code for code, each in countries().items() if not country or country in _spellings(code, each)}
    found = [town for town in map(_town, _called()(name)) if town.country in codes]
    if name and not (found and found[0].population >= CITY_PEOPLE):
        found += [town for town in map(_town, _also_called()(name)) if town.country in codes]
    return sorted(set(found), key=lambda town: (-town.population, town.latitude))


def _spellings(code: str, country: str) -> tuple[str, str]:
    return code.lower(), _unmarked(country).lower()


def likeliest(towns: list[Town]) -> list[Town]:
    """Select, of towns of one name, the largest and any that rival it."""
    return [town for town in towns if town.population >= RIVAL_SHARE * towns[0].population]


def town_called(typed: str) -> Town:
    """Find the one town that a name or a point means. Raises `SafeCityError` for none, or for several."""
    if point := re.fullmatch(r"\s*(-?[0-8]?\d(?:\.\d+)?)\s*,\s*(-?1?\d?\d(?:\.\d+)?)\s*", typed):
        return city_at(float(point[1]), float(point[2]))
    towns = towns_called(typed)
    if not towns:
        raise SafeCityError(f"No town called '{typed}' is known; try its English name, or a larger town nearby.")
    if len(rivals := likeliest(towns)) > 1:
        options = "; ".join(f"{town.full_name} at {town.latitude:.2f},{town.longitude:.2f}" for town in rivals[:5])
        raise SafeCityError(f"Several towns have that name: {options}. Add the country, or give that point instead.")
    return towns[0]


def _plain_finder(names: "pd.Series[str]") -> Callable[[str], list[int]]:
    return finder(names.str.normalize("NFD").str.replace("[\u0300-\u036f]", "", regex=True).str.lower())


@cache
def _called() -> Callable[[str], list[int]]:
    return _plain_finder(pd.Series(column("name")))


@cache
def _also_called() -> Callable[[str], list[int]]:
    """Finds cities by their other names, such as Bombay and मुंबई."""
    return _plain_finder(city_names()[1])
