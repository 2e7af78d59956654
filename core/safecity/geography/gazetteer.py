"""The world's towns, from GeoNames. They are read when first needed."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
import scipy  # its parts are slow to import, and do so only when first used
from numpy.typing import NDArray

from safecity.errors import SafeCityError
from safecity.geography.bounds import Bounds
from safecity.geography.distances import POINT, as_points, in_space
from safecity.geography.public_names import is_public_town
from safecity.geography.town_table import CITY_PEOPLE, countries, finder, other_names, read_towns
from safecity.messages import msg

# Translators: a source and its licence. Copy it, or write it in your language's letters.
_SOURCE = msg("GeoNames (CC BY 4.0)")
CREDIT = msg("Towns: {source}", source=_SOURCE)
_MACRON = "\N{COMBINING MACRON}"
_LEAST_REACH_KM, _MOST_REACH_KM = 2, 30
_SAME_POINT_KM = 0.008
_VOTERS = 5
_RIVAL_SHARE = 0.2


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


@dataclass(frozen=True, eq=False)
class _World:
    towns: pd.DataFrame
    """The fields of `Town`, largest first."""
    tree: "scipy.spatial.KDTree"

    def town(self, position: int) -> Town:
        name, country, latitude, longitude, population = self.towns.iloc[position]
        return Town(_as_written(name), country, float(latitude), float(longitude), int(population))


@cache
def _world() -> _World:
    towns = read_towns("name", "country", *POINT, "population")
    return _World(towns, scipy.spatial.KDTree(in_space(towns), balanced_tree=False))


@cache
def _city_points() -> "scipy.spatial.KDTree":
    return scipy.spatial.KDTree(in_space(read_towns(*POINT, "is_city").query("is_city")), balanced_tree=False)


def _as_written(name: str) -> str:
    """A macron marks a scholar's spelling, which no sign has.

    >>> _as_written("Thāne"), _as_written("Yaoundé")
    ('Thane', 'Yaoundé')
    """
    return _unmarked(name) if _MACRON in unicodedata.normalize("NFD", name) else name


def _unmarked(name: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))


def _table(positions: NDArray[np.intp] | pd.Index) -> pd.DataFrame:
    towns = _world().towns.iloc[positions]
    return towns.assign(name=towns["name"].map(_as_written).astype("str"))


def nearest_towns(points: pd.DataFrame) -> pd.DataFrame:
    """Give the `name`, `population` and point of the town nearest to each point."""
    world = _world()
    nearest = np.asarray(world.tree.query(in_space(points), k=_VOTERS)[1])
    candidates = np.unique(nearest)
    # An entry with no people is an office's seat or a mistake, and often the namesake of a real place elsewhere.
    known = world.towns.iloc[candidates]
    public = np.isin(nearest, candidates[known["name"].map(is_public_town).to_numpy(bool) & (known["population"] > 0)])
    towns = _table(nearest[np.arange(len(points)), public.argmax(axis=1)])
    return towns[["name", "population", *POINT]].set_axis(points.index)


def towns_in(bounds: Bounds, limit: int | None = None) -> pd.DataFrame:
    """List the towns in a box, largest first, with the fields of `Town`."""
    towns = _world().towns
    found = _table(towns.index[bounds.holds(towns)][:limit])
    return found[found["name"].map(is_public_town).astype(bool)]


def city_at(latitude: float, longitude: float) -> Town:
    """Find the city that a point belongs to: the largest of its country that reaches it, else the nearest town."""
    world, point = _world(), in_space(as_points((latitude, longitude)))[0]
    distances, nearest = (np.asarray(each) for each in world.tree.query(point, k=_VOTERS))
    votes: dict[str, float] = defaultdict(float)
    for country, km in zip(world.towns["country"].iloc[nearest], distances, strict=True):
        votes[country] += 1 / (km + 0.1)
    near = world.towns.iloc[sorted(world.tree.query_ball_point(point, _MOST_REACH_KM))]
    # A city of a million reaches about 9 km, and one of ten million about 29.
    reach = np.clip(np.sqrt(near["population"]) / 110, _LEAST_REACH_KM, _MOST_REACH_KM)
    holding = (np.linalg.norm(in_space(near) - point, axis=1) <= reach) & (
        near["country"] == max(votes, key=votes.__getitem__)
    )
    return world.town(int(holding.idxmax() if holding.any() else nearest[0]))


def town_around(latitude: float, longitude: float) -> Town | None:
    """Find a town whose box holds a point: its city, else the nearest. None if it is far from any."""
    world = _world()
    nearest = world.town(int(world.tree.query(in_space(as_points((latitude, longitude)))[0])[1]))
    return next(
        (town for town in (city_at(latitude, longitude), nearest) if town.box.holds_point(latitude, longitude)), None
    )


def is_a_citys_own_point(points: pd.DataFrame) -> NDArray[np.bool_]:
    """Tell which points are the very ones that a gazetteer gives for a city, as a map search for its name does."""
    if points.empty:
        return np.zeros(0, bool)
    return np.asarray(_city_points().query(in_space(points))[0] <= _SAME_POINT_KM)


def towns_called(typed: str) -> list[Town]:
    """List the towns that a name may mean, largest first. A country, or its code, may follow a comma.

    >>> [town.full_name for town in towns_called("hyderabad, PK")]
    ['Hyderabad, Pakistan']
    """
    name, _, country = (_unmarked(part).strip().lower() for part in typed.partition(","))
    codes = {code for code, each in countries().items() if not country or country in _spellings(code, each)}
    found = [town for town in map(_world().town, _called()(name)) if town.country in codes]
    if name and not (found and found[0].population >= CITY_PEOPLE):
        found += [town for town in map(_world().town, _also_called()(name)) if town.country in codes]
    return sorted(set(found), key=lambda town: (-town.population, town.latitude))


def _spellings(code: str, country: str) -> tuple[str, str]:
    return code.lower(), _unmarked(country).lower()


def likeliest(towns: list[Town]) -> list[Town]:
    """Select, of towns of one name, the largest and any that rival it."""
    return [town for town in towns if town.population >= _RIVAL_SHARE * towns[0].population]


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
    return _plain_finder(_world().towns["name"])


@cache
def _also_called() -> Callable[[str], list[int]]:
    """Finds cities by their other names, such as Bombay and मुंबई."""
    return _plain_finder(other_names()[read_towns("is_city")["is_city"].to_numpy()[other_names().index]])
