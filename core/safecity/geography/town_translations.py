"""Finding a town's name in a language, from Unicode's CLDR and from the other names that GeoNames has for it."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np
import pandas as pd
from babel import Locale
from babel.core import get_global

from safecity.geography.spellings import spelling
from safecity.geography.town_table import countries, finder, other_names, read_towns

_RIVAL_SHARE = 0.2


@lru_cache(maxsize=8192)
def translated(name: str, code: str, point: tuple[float, float] | None = None) -> str:
    """Give a town's name in a language, or else the name as given. A country may follow a comma.

    With the gazetteer's `point` it is that very town. Without, the largest towns of that name must agree.
    """
    locale, (town, _, country) = Locale.parse(code, sep="-"), name.rpartition(", ")
    towns = _towns()
    if country_code := next((key for key, each in countries().items() if each == country), None) if town else None:
        there = [at for at in _called(town) if towns["country"][at] == country_code]
        comma = "،" if locale.text_direction == "rtl" else ","
        return f"{_agreed(town, there, locale)}{comma} {locale.territories.get(country_code, country)}"
    if point:
        there = np.flatnonzero((towns["latitude"] == point[0]) & (towns["longitude"] == point[1])).tolist()
        return _agreed(name, there[:1], locale)
    return _agreed(name, _called(name), locale)


@cache
def _towns() -> dict[str, Any]:
    """Read the towns as bare arrays, which are quick enough for hundreds of look-ups."""
    towns = read_towns("name", "country", "latitude", "longitude", "population", "timezone", "is_city")
    return {str(name): each.array if each.dtype == "str" else each.to_numpy() for name, each in towns.items()}


@cache
def _city_finders() -> list[Callable[[str], list[int]]]:
    return [finder(names[_towns()["is_city"][names.index]]) for names in (pd.Series(_towns()["name"]), other_names())]


def _called(name: str) -> list[int]:
    """Give the positions of the cities of that name, or failing those, of the ones also known by it."""
    own, others = _city_finders()
    return own(name) or others(name)


def _agreed(name: str, positions: list[int], locale: Locale) -> str:
    people, zones = _towns()["population"], _towns()["timezone"]
    answers = {
        _from_cldr(name, zones[at], locale) or spelling(name, other_names().loc[at:at].tolist(), locale.language)
        for at in positions
        if people[at] >= _RIVAL_SHARE * people[positions[0]]
    }
    return (answers.pop() if len(answers) == 1 else "") or name


def _from_cldr(name: str, zone: str, locale: Locale) -> str:
    """Give CLDR's name for a city after which a time zone is called; blank for any other."""
    if zone.rpartition("/")[2].replace("_", " ") != name:
        return ""
    city: str = locale.time_zones.get(get_global("zone_aliases").get(zone, zone), {}).get("city", "")
    # "Santiago de Chile" would be wrong for every other Santiago.
    return "" if city.startswith(name) else city
