"""Finding a town's name in a language, from Unicode's CLDR and from the other names that GeoNames has for it."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from babel import Locale
from babel.core import get_global

from safecity.geography.spellings import spelling
from safecity.geography.town_table import RIVAL_SHARE, city_names, column, countries, finder, other_names


@lru_cache(maxsize=8192)
def translated(name: str, code: str, point: tuple[float, float] | None = None) -> str:
    """Give a town's name in a language, or else the name as given. A country may follow a comma.

    With the gazetteer's `point` it is that very town. Without, the largest towns of that name must agree.
    """
    locale = Locale.parse(code, sep="-")
    town, _, country = name.rpartition(", ")
    if country_code := next((key for key, each in countries().items() if each == country), None) if town else None:
        there = [at for at in _called(town) if column("country")[at] == country_code]
        comma = "،" if locale.text_direction == "rtl" else ","
        return f"{_agreed(town, there, locale)}{comma} {locale.territories.get(country_code, country)}"
    if point:
        there = np.flatnonzero((column("latitude") == point[0]) & (column("longitude") == point[1])).tolist()
        return _agreed(name, there[:1], locale)
    return _agreed(name, _called(name), locale)


@cache
def _city_finders() -> list[Callable[[str], list[int]]]:
    return list(map(finder, city_names()))


def _called(name: str) -> list[int]:
    """Give the positions of the cities of that name, or failing those, of the ones also known by it."""
    own, others = _city_finders()
    return own(name) or others(name)


def _agreed(name: str, positions: list[int], locale: Locale) -> str:
    people, zones = column("population"), column("timezone")
    answers = {
        _from_cldr(name, zones[at], locale) or spelling(name, other_names().loc[at:at].tolist(), locale.language)
        for at in positions
        if people[at] >= RIVAL_SHARE * people[positions[0]]
    }
    return (answers.pop() if len(answers) == 1 else "") or name


def _from_cldr(name: str, zone: str, locale: Locale) -> str:
    """Give CLDR's name for a city after which a time zone is called; blank for any other."""
    if zone.rpartition("/")[2].replace("_", " ") != name:
        return ""
    city: str = locale.time_zones.get(get_global("zone_aliases").get(zone, zone), {}).get("city", "")
    # "Santiago de Chile" would be wrong for every other Santiago.
    return "" if city.startswith(name) else city
