"""Where one point lies from another, in words that are never finer than half a kilometre."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

from babel.numbers import format_decimal

from safecity.geography import gazetteer
from safecity.geography.distances import KM_A_DEGREE, as_points, km_north_and_east
from safecity.geography.local_names import as_name, is_legible, town_name
from safecity.messages import Language, Message, msg

_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_AT_KM = 0.6
LARGE_CITY_PEOPLE = 500_000
Leg = tuple[float, str]
"""So many km towards a point of the compass."""


class Way(NamedTuple):
    """The way to a point from a named one."""

    origin: str
    """A message, where the gazetteer or a street pack gave it."""
    legs: tuple[Leg, ...] = ()
    """Empty if the point is all but there."""
    origin_type: Literal["spot", "town", "large city"] = "town"
    """Ways lead from a large city's centre, since "2 km west of Bengaluru" would seem to lie outside it."""
    end: tuple[float, float] | None = None
    """Where it leads, as `end_of` gives it. In a language with no name for the origin, it then starts from the city."""

    def __str__(self) -> str:
        """Word it in English.

        >>> [str(Way("Pune", legs)) for legs in ((), roughly(1.2, 0.1), closely(3.4, -0.9))]
        ['Central Pune', '1 km north of Pune', '3.5 km north and 1 km west of Pune']
        """
        return str.__str__(self.in_words)

    @property
    def in_words(self) -> Message:
        """The way as a name for the place that it leads to."""
        return as_name(Message(self._said_in))

    def _said_in(self, language: Language) -> str:
        told = self
        if self.end and not is_legible(self.origin, language):
            from_city = _from_its_city(*self.end)
            told = from_city if is_legible(from_city.origin, language) else self
        return language(told._worded(told.origin))

    def _worded(self, place: str) -> Message:
        if not self.legs:
            return (
                msg("Near {place}", place=place) if self.origin_type == "spot" else msg("Central {place}", place=place)
            )
        first, *more = map(_in_words, self.legs)
        # Translators: each is a distance and a direction, such as "2 km north".
        way = msg("{first} and {second}", first=first, second=more[0]) if more else first
        if self.origin_type == "large city":
            # Translators: {way} is such as "2 km north", and {place} is a city.
            return msg("{way} of central {place}", way=way, place=place)
        # Translators: {way} is such as "2 km north".
        return msg("{way} of {place}", way=way, place=place)


@lru_cache(maxsize=4096)
def _from_its_city(latitude: float, longitude: float) -> Way:
    """Tell the way to a point from its city's centre, in two legs since one compass point is too rough that far."""
    city = gazetteer.city_at(latitude, longitude)
    centre = city.latitude, city.longitude
    legs = closely(*km_north_and_east(as_points((latitude, longitude)), as_points(centre))[0].tolist())
    return Way(town_name(city.name, centre), legs, "large city" if city.population >= LARGE_CITY_PEOPLE else "town")


def end_of(origin: tuple[float, float], north: float, east: float) -> tuple[float, float]:
    """Give the point that `closely` leads to. A way to it from another origin then reveals nothing finer."""
    latitude, longitude = origin
    north, east = (round(2 * km) / 2 / KM_A_DEGREE for km in (north, east))
    return latitude + north, longitude + east / math.cos(math.radians(latitude))


@lru_cache(maxsize=1024)
def _in_words(leg: Leg) -> Message:
    points = (msg("north"), msg("north-east"), msg("east"), msg("south-east"))
    others = (msg("south"), msg("south-west"), msg("west"), msg("north-west"))
    km = Message(lambda language: format_decimal(leg[0], locale=language.locale, group_separator=False))
    # Translators: {direction} is a point of the compass, such as "north".
    return msg("{distance} km {direction}", distance=km, direction=(*points, *others)[_COMPASS.index(leg[1])])


def _straight(north: float, east: float, step: float) -> Leg:
    return max(round(math.hypot(north, east) / step), 1) * step, _COMPASS[
        round(math.atan2(east, north) / (math.pi / 4))
    ]


def way(north: float, east: float, step: float = 1) -> Message:
    """Word an offset in km as a distance, rounded to `step`, and a point of the compass.

    >>> way(1.2, 0.1), way(-0.3, -0.3, 0.5)
    ('1 km north', '0.5 km south-west')
    """
    return _in_words(_straight(north, east, step))


def roughly(north: float, east: float) -> tuple[Leg, ...]:
    """Give an offset in km as one leg of whole km; as none if it is all but nothing."""
    return () if math.hypot(north, east) < _AT_KM else (_straight(north, east, 1),)


def closely(north: float, east: float) -> tuple[Leg, ...]:
    """Give an offset on a grid of half kilometres, which tells apart most points that `roughly` does not."""
    axes = ((round(2 * north) / 2, "north", "south"), (round(2 * east) / 2, "east", "west"))
    return tuple((abs(km), forth if km > 0 else back) for km, forth, back in axes if km)
