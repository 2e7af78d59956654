"""What has passed disclosure control, as identifiers and counts. All that is shared is worded from this alone."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal

from safecity.analysis.filters import Filters
from safecity.geography.directions import Way
from safecity.reports.categories import Categories
from safecity.sharing.contents import Contents

MOST, MANY, SOME, NONE, WITHHELD = "most", "many", "some", "none", "withheld"
Amount = int | str
"""A count that the gate let through, or one of the stand-ins above."""

ALL_DAYS, ANY_TIME, WORKDAYS, WEEKEND = "all_days", "any_time", "workdays", "weekend"
CAMPAIGN, PREDICTED, KEPT_OUT, UNPLACED, UNTIMED = "campaign", "predicted", "kept_out", "unplaced", "untimed"
UNANSWERED = "unanswered"
"""The values of the "method" table."""
FROM_CORPUS, FROM_SAMPLE = "corpus", "sample"
LEADING = 2
"""How many categories are given as shares."""

Table = Literal["total", "places", "place_categories", "place_times", "categories", "times", "circumstances",
                "readings", "findings", "requests", "method", "answered", "columns"]  # fmt: skip


@dataclass(frozen=True)
class Figure:
    """How many reports have all of the traits that are not blank."""

    table: Table
    reports: Amount
    place: str = ""
    """A place's key."""
    category: str = ""
    weekdays: str = ""
    time: str = ""
    """A band or a daypart."""
    hours: tuple[range, ...] = ()
    aspect: str = ""
    """A circumstance, or the header of one of the file's own columns."""
    value: str = ""
    request: str = ""
    """The key of the request that it supports."""
    trend: str = ""
    """`ROSE`, for the reports from `month` on, or `FELL`, for those before it."""
    month: date | None = None
    predicted: bool = False
    """Whether any of it rests on the model's answer."""


@dataclass(frozen=True)
class Place:
    """A place that may be shown."""

    key: str
    name: str
    """Blank for one that is known only by a name that is not approved."""
    city: str
    """Given only where the brief covers several."""
    cell: str
    """The H3 cell that holds most of it; blank for a place known by name alone."""
    reports: Amount
    days: int
    """Separate days, rounded down to a multiple of the minimum."""
    wide: bool = False
    """Whether it is a large cell that gathers spots too small to be shown. Those come last."""
    way: Way | None = None
    """What its name says, if that tells the way to it. A number may follow in the name."""
    landmark: tuple[float, float] | None = None
    """The latitude and longitude of the public landmark at which it is drawn, in place of its cell."""


@dataclass(frozen=True)
class Period:
    """When the reports happened: all of them in whole years, or most of them in whole months."""

    first: date
    last: date
    in_months: bool


@dataclass(frozen=True)
class Scope:
    """Which reports a brief covers."""

    cities: tuple[str, ...] = ()
    elsewhere: bool = False
    """Whether enough reports are from other cities than these."""
    filters: Filters = field(default_factory=Filters)
    """Those that may be spelled out."""
    narrower: bool = False
    """Whether there are other filters too."""
    period: Period | None = None
    area: str = ""
    """The user's name for the ward or drawn area, whose brief covers only reports that may count towards a place."""


@dataclass(frozen=True)
class Summary:
    """Everything that a brief may say."""

    minimum: int
    origins: list[str]
    """`FROM_CORPUS` and `FROM_SAMPLE`, where they apply."""
    reports: int | None = None
    """None under the minimum, and then everything below is blank too."""
    scope: Scope = field(default_factory=Scope)
    categories: Categories = field(default_factory=Categories)
    places: list[Place] = field(default_factory=list)
    """In order of rank."""
    by_days: bool = False
    bands: list[str] = field(default_factory=list)
    weekdays: list[str] = field(default_factory=list)
    """With `bands`, the time grid's headings."""
    times_from_text: bool = False
    figures: list[Figure] = field(default_factory=list)
    contents: Contents = field(default_factory=Contents)
    by_people: bool = False
    """Whether anyone has several reports, which count once in each figure."""

    @property
    def listed(self) -> list[Place]:
        """The places in the table. The others are only on the map."""
        return self.places[: self.contents.places]

    def table(self, table: Table, **traits: Any) -> list[Figure]:
        """Select the figures of one table that have these traits."""
        return [
            figure
            for figure in self.figures
            if figure.table == table and all(getattr(figure, name) == value for name, value in traits.items())
        ]

    def amount(self, table: Table, **traits: Any) -> Amount | None:
        """Give the amount of the first such figure, if one is shown."""
        return next((figure.reports for figure in self.table(table, **traits)), None)
