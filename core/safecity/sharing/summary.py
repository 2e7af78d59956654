"""What has passed disclosure control. The page, the CSV and the GeoJSON are made from this and from nothing else."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal

MOST, MANY, SOME, NONE, WITHHELD = "most", "many", "some", "none", "withheld"
Amount = int | str
"""A count that the gate let through, or one of the words above."""
ALL_DAYS, ANY_TIME = "All days", "Any time"
CAMPAIGN, PREDICTED, KEPT_OUT = "campaign days", "labelled by the model", "kept out of places"
UNPLACED, UNTIMED = "no usable location", "no time shown"
LISTED = 7
Table = Literal["total", "places", "place forms", "place times", "forms", "times", "circumstances", "findings",
                "requests", "method"]  # fmt: skip


@dataclass(frozen=True)
class Figure:
    """How many reports have all of the traits that are not blank."""

    table: Table
    reports: Amount
    place: str = ""
    """A place's key."""
    form: str = ""
    weekdays: str = ""
    time: str = ""
    aspect: str = ""
    value: str = ""
    says: str = ""
    """The claim or request that it supports, which holds no count. A request's `aspect` says to whom it is made."""


@dataclass(frozen=True)
class Place:
    key: str
    name: str
    """Blank when too few of its reports share one."""
    city: str
    """Given only where the brief covers several."""
    cell: str
    """An H3 index; blank for a place known by name alone."""
    reports: Amount
    days: int
    """Separate days, rounded down to a multiple of the minimum."""


@dataclass(frozen=True)
class Summary:
    minimum: int
    terms: list[str]
    """What must be said of the data's origin."""
    reports: int | None = None
    """None under the minimum, and then everything below is blank too."""
    where: str = ""
    scope: list[str] = field(default_factory=list)
    period: str = ""
    latest: date | None = None
    """The end of `period`."""
    places: list[Place] = field(default_factory=list)
    """In order of rank. The first `LISTED` are in the table, and the others only on the map."""
    by_days: bool = False
    bands: list[str] = field(default_factory=list)
    weekdays: list[str] = field(default_factory=list)
    """With `bands`, the time grid's headings."""
    times_from_text: bool = False
    figures: list[Figure] = field(default_factory=list)

    def table(self, table: Table, **traits: str) -> list[Figure]:
        return [
            figure
            for figure in self.figures
            if figure.table == table and all(getattr(figure, name) == value for name, value in traits.items())
        ]

    def amount(self, table: Table, **traits: str) -> Amount | None:
        return next((figure.reports for figure in self.table(table, **traits)), None)

    def name_of(self, key: str) -> str:
        rank, place = next((rank, place) for rank, place in enumerate(self.places, 1) if place.key == key)
        return place.name or f"Area {rank}"
