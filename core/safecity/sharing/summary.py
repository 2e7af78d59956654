"""What may be shared of some reports. Every page, file and picture is worded from this alone.

A count in it is of one trait, and is perturbed. Whatever joins two traits, such as a place and an hour, has no count.
"""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from safecity.errors import SafeCityError
from safecity.geography.directions import Way
from safecity.messages import msg

MINIMUM = 5
"""The fewest people of whom anything is said, unless the user raises it."""
STEP = 5
"""Counts are multiples of this."""
LANDMARK_METRES = 500
"""How wide a place is drawn round its landmark."""
FROM_CORPUS = "corpus"
FROM_SAMPLE = "sample"
NOT_CHECKED = msg("The brief has no places and cannot be finished until the model has checked the stories for homes.")

CATEGORY = "category"
SITUATION = "situation"
COLUMN = "column"
TIME = "time"
WEEKDAY = "weekday"
SETTING, ROLE, NUMBER = CIRCUMSTANCE_ASPECTS = ("place_type", "harasser_role", "harasser_number")
FOR_A_YEAR = 2
"""How many times the minimum it takes to print one year's count of a place or a category."""
NO_POLICE = "no_police"
"""The situation whose share is out of the stories that say either way."""


class Trait(NamedTuple):
    """Something that a report may have."""

    aspect: str
    """`CATEGORY`, `SITUATION`, `COLUMN`, `TIME`, `WEEKDAY` or one of `CIRCUMSTANCE_ASPECTS`."""
    value: str
    """A category's or situation's name, a circumstance's class, a band or daypart, a weekday, or a column's answer."""
    label: str = ""
    """A category's or situation's label, or a column's header. A situation's is a message."""
    situation: str = ""
    """The situation or built-in category that a category or an answer of her own is about."""

    @property
    def topic(self) -> str:
        """What it is about, for matching it to an audience or a request. An answer alone may be any word."""
        return self.situation or self.value * (self.aspect != COLUMN)


class Among(StrEnum):
    """The reports that a count is out of."""

    ALL = "all"
    TAGGED = "tagged"
    READ = "read"
    ANSWERED = "answered"
    TIMED = "timed"


@dataclass(frozen=True)
class Figure:
    """About how many people's reports have one trait."""

    trait: Trait
    reports: int
    out_of: int
    among: Among = Among.ALL
    is_most: bool = False
    """Whether the printed counts prove that it is over half."""
    is_predicted: bool = False
    """Whether the model had a part in it."""
    colour: str = ""
    is_act: bool = True
    """False for a condition or a detail, which no harasser does."""
    is_searched: bool = False
    is_leading: bool = True
    """False for a vague category, and for one that stands apart."""
    is_apart: bool = False
    """True for a category that only the model reads, in a dataset with tags of its own."""


class Usual(NamedTuple):
    """What is common at one place."""

    trait: Trait
    is_most: bool
    is_predicted: bool = False
    hours: tuple[int, int] | None = None
    """For a time, the stretch of the clock that stands in place of the trait's daypart."""


class Group(StrEnum):
    """The parts of the list of places, in their order. Within each, places stand in the order of their counts."""

    STEADY = "steady"
    BURST = "burst"
    """Most of its reports are from one or two days, as at a workshop."""
    AREA = "area"
    """A ward or neighbourhood, which gathers reports that are too scattered to name a place."""


@dataclass(frozen=True)
class Place:
    """A place that may be shown. Only the listed ones have a period, hours and traits."""

    key: str
    """It is never printed."""
    name: str
    """A message, where the gazetteer or a street pack gave it."""
    reports: int
    group: Group = Group.STEADY
    city: str = ""
    """Given only where the brief covers several."""
    way: Way | None = None
    """What its name says, if that tells the way to it. A number may follow in the name."""
    cell: str = ""
    """The H3 cell that holds most of a spot."""
    landmark: tuple[float, float] | None = None
    """The latitude and longitude of the public landmark at which a spot is drawn, in place of its cell."""
    outline: tuple[tuple[float, float], ...] = ()
    """The latitudes and longitudes round an area."""
    is_remainder: bool = False
    """True for an area whose count leaves out a place that is shown on its own."""
    is_cut_by_area: bool = False
    """True in the workbook for a place whose count leaves out its reports in an area that has a row of its own."""
    days_at_least: int = 0
    years: tuple[int, int] | None = None
    """The first and last year of most of its reports."""
    is_quiet: bool = False
    category: Usual | None = None
    time: Usual | None = None
    traits: tuple[Trait, ...] = ()
    """All that enough people report there."""

    @property
    def has_shape(self) -> bool:
        """Whether it can be drawn on the map."""
        return bool(self.cell or self.outline)


class Says(StrEnum):
    """The kinds of finding."""

    PLACES = "places"
    CATEGORIES = "categories"
    SHARE = "share"
    MOSTLY_AT = "mostly at"
    MORE_AT = "more at"
    """A place has more of a trait than the rest of its city, beyond chance."""
    MORE_WITH = "more with"
    """A category has more of a trait than the other categories, beyond chance."""
    ROSE = "rose"
    FELL = "fell"


@dataclass(frozen=True)
class Finding:
    """Something true that a brief can lead with."""

    says: Says
    figure: Figure | None = None
    """The trait that it is about, with its count in all the reports."""
    place: str = ""
    """A place's key."""
    category: Trait | None = None
    month: date | None = None

    @property
    def key(self) -> str:
        """Names it among the user's choices, whatever its figures are."""
        trait = self.figure.trait if self.figure else Trait("", "")
        claim = ("" if self.says == Says.SHARE else self.says, self.place, self.category.value if self.category else "")
        parts = (*claim, trait.aspect, trait.label * (trait.aspect == COLUMN), trait.value)
        return ":".join(filter(None, parts)).replace(" ", "-")


class Period(NamedTuple):
    """When most of the reports happened."""

    first: date
    last: date
    in_months: bool
    """False where there are too few for anything finer than years."""


@dataclass(frozen=True)
class Scope:
    """Which reports a brief covers."""

    ground: tuple[str, ...] = ()
    """The name of the area, or those of the largest cities."""
    is_whole_ground: bool = False
    """Whether every report is from there, because the user chose it."""
    elsewhere: bool = False
    """Whether enough reports are from other cities than these."""
    is_area: bool = False
    """An area's brief covers only reports that may count towards a place."""
    limits: tuple[tuple[Trait, ...], ...] = ()
    """The filters that may be spelled out. A report has one trait of each."""
    since: date | None = None
    until: date | None = None
    narrower: bool = False
    """Whether there are other filters too."""
    period: Period | None = None


class YearRow(NamedTuple):
    """One line of the workbook."""

    about: Place | Figure | None
    """None for all the reports."""
    years: tuple[tuple[int, int], ...]
    """Pairs of a year and its count, for the years that have enough."""


@dataclass(frozen=True)
class Summary:
    """Everything that a brief may say."""

    minimum: int
    origins: list[str]
    """`FROM_CORPUS` and `FROM_SAMPLE`, where they apply."""
    reports: int | None = None
    """None under the minimum, and then everything below is blank too."""
    is_exact: bool = False
    """Whether that total is the true one. Only a whole dataset's is."""
    scope: Scope = field(default_factory=Scope)
    places: list[Place] = field(default_factory=list)
    """In the order of the list. Those beyond `listed_places` are only on the map."""
    listed_places: int = 0
    elsewhere: int | None = None
    """The reports that are at no listed place."""
    figures: list[Figure] = field(default_factory=list)
    """Those of the charts."""
    findings: list[Finding] = field(default_factory=list)
    """All that are on offer. The `Cover` says which are printed."""
    times_from_text: bool = False
    is_mostly_campaigns: bool = False
    by_year: list[YearRow] = field(default_factory=list)
    is_checked: bool = field(default=True, repr=False)
    """Whether the model has read every story for homes. Until then there is no place, and only a draft is written."""

    def require_checked(self) -> None:
        """Raise `SafeCityError` unless this may be handed over. Whatever writes a file of it calls this first."""
        if not self.is_checked:
            raise SafeCityError(NOT_CHECKED)

    @property
    def listed(self) -> list[Place]:
        """The places in the table."""
        return self.places[: self.listed_places]

    @property
    def foremost(self) -> list[Place]:
        """The places in the first part of the table."""
        return [each for each in self.listed if each.group == self.places[0].group]

    @cached_property
    def leading(self) -> list[Figure]:
        """The categories that tell what happened, largest first."""
        return [each for each in self.table(CATEGORY) if each.is_leading and each.is_act]

    def table(self, aspect: str) -> list[Figure]:
        """Select the figures of one aspect."""
        return [figure for figure in self.figures if figure.trait.aspect == aspect]

    def place(self, key: str) -> Place:
        """Look a place up by its key."""
        return next(place for place in self.places if place.key == key)
