"""What the user is looking at, which every page shares."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from safecity.analysis.filters import Filters
from safecity.geography.areas import Area
from safecity.reports.dataset import Origin


class DatasetId(NamedTuple):
    """A dataset that can be opened. Only uploads and kept datasets need a name to tell them apart."""

    origin: Origin
    name: str = ""


SAMPLE = DatasetId("sample")
CORPUS = DatasetId("corpus")


@dataclass(frozen=True)
class Focus:
    """Some reports that the user asked to see, such as a theme's or a finding's."""

    name: str
    ids: frozenset[str]
    page: str
    """The page that found them. It is not narrowed to them, or its finding would prove itself."""
    within: "Focus | None" = None
    """What that page was narrowed to."""


@dataclass(frozen=True)
class Selection:
    """Which reports of the open dataset are in view."""

    city: str = ""
    """Blank for all. Clearing the filters leaves it."""
    filters: Filters = field(default_factory=Filters)
    focus: Focus | None = None
    area: Area | None = None
    """One of the user's own areas, in place of a city."""

    @property
    def ground(self) -> str:
        """The name of the area or city; blank for all."""
        return self.area.name if self.area else self.city

    def looking_at(self, ground: str | Area) -> "Selection":
        """Give a copy for one area or city, or with "" for all."""
        return (
            replace(self, city="", area=ground) if isinstance(ground, Area) else replace(self, city=ground, area=None)
        )

    def cleared(self) -> "Selection":
        """Give a copy with the same city or area, and no filter or focus."""
        return Selection(self.city, area=self.area)

    def focus_on(self, page: str) -> Focus | None:
        """Give the focus that narrows a page."""
        return self.focus.within if self.focus and self.focus.page == page else self.focus

    def filters_on(self, page: str) -> Filters:
        """Give all that narrows a page, as one set of filters."""
        focus = self.focus_on(page)
        return replace(self.filters.within(self.city), ids=focus.ids if focus else None, area=self.area)

    def focused(self, name: str, ids: frozenset[str], page: str) -> "Selection":
        """Give a copy that narrows the other pages to some reports that `page` found."""
        within = self.focus_on(page)
        return replace(self, focus=Focus(name, ids, page, within))
