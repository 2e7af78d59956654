"""What the user has chosen to count in a brief. No choice here changes the noise on a figure."""

from dataclasses import dataclass
from typing import NamedTuple

FEWEST_PLACES = 3
USUAL_PLACES = 7
MOST_PLACES = 10
MOST_COLUMNS = 3
TIMES, CIRCUMSTANCES, COMPARISONS = "times", "circumstances", "comparisons"
"""The parts that she can leave out."""


class TypedName(NamedTuple):
    """A name that reporters may have typed, which waits for the user's approval."""

    name: str
    of: str
    """One of place, city, category and answer."""
    people: int
    """How many gave it."""
    instead: str = ""
    """What is printed meanwhile."""


@dataclass(frozen=True)
class Contents:
    """Which figures a brief asks for."""

    places: int = USUAL_PLACES
    """How many are listed."""
    predictions: bool = True
    """Whether what the app reads in the stories counts, where no person has answered."""
    trends: bool = False
    """Off unless she asks, since a fall is read as success, and may only mean that outreach has moved."""
    columns: tuple[str, ...] = ()
    """The headers of the file's own columns to chart."""
    without_categories: tuple[str, ...] = ()
    without_parts: tuple[str, ...] = ()
    approved: frozenset[str] = frozenset()
    """The typed names of places, cities, categories and answers that may be printed."""
    public_sources: frozenset[str] = frozenset()
    """As `held_back.Clearance.key` makes them: the groups of reports that are all from public places."""
