"""The one step between reports and anything shared.

Nothing is said of a group of reports, even in words, unless it holds the minimum of people.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property

import pandas as pd

from safecity.analysis.days import mostly_dated
from safecity.analysis.filters import Filters
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.times import finest_times
from safecity.analysis.view import View, has, without_predictions
from safecity.reports import columns as col
from safecity.reports.people import people_of
from safecity.sharing import reviews, scope
from safecity.sharing.contents import Contents
from safecity.sharing.figures import Figures, Flags
from safecity.sharing.gate import MINIMUM, Gate
from safecity.sharing.origin import origins_of
from safecity.sharing.private import reasons_kept_out
from safecity.sharing.public_names import Typed, is_public_city
from safecity.sharing.series import Issued, Series
from safecity.sharing.shown_places import Ground, ShownPlaces, shown_places
from safecity.sharing.summary import Figure, Summary
from safecity.sharing.tables import Tables
from safecity.sharing.time_grid import finest_grid

_NO_FILTERS, _USUAL, _FIRST = Filters(), Contents(), Series()
_CITIES_LOOKED_UP = 30


@dataclass(frozen=True, eq=False)
class Disclosure:
    """Only `summary` may be shared. The rest is for the user's own screen."""

    summary: Summary
    rows: pd.DataFrame
    """The reports that pass the filters."""
    kept_out: "pd.Series[str]"
    """Why each of them stays out of place-level figures, or ""."""
    figures: Figures
    widened: bool
    """Whether the filter's dates were widened to whole months."""
    unknown: dict[str, int]
    """Reports that the filters leave out only for want of a date, a time or a point."""
    earlier: list[Issued]
    """The briefs that have counted some of the same reports."""
    ground: Ground
    shown: ShownPlaces | None = None
    """The Map's places behind the summary's."""
    unapproved: list[Typed] = field(default_factory=list)
    findings: dict[str, Figure] = field(default_factory=dict)
    """Those that she can leave out, by key, whether or not she has."""
    suggestions: list[str] = field(default_factory=list)
    """The keys of the requests that enough reports support, best first."""

    @property
    def refused(self) -> list[Figure]:
        """What was asked for and withheld, with its true count."""
        return self.figures.refused

    @property
    def counted(self) -> list[Flags]:
        """The reports behind each count, among `figures.rows`."""
        return self.figures.counted

    @property
    def repeats_earlier(self) -> bool:
        """Whether there is no brief because even its total, set against earlier briefs, would single someone out."""
        return self.summary.reports is None and self.figures.size(self.figures.everyone) >= self.summary.minimum

    @property
    def unlisted(self) -> int:
        """How many reports may count towards a place, but stand in none that is shown."""
        keys = [place.key for place in self.summary.places]
        return len(self.ground.rows) - int(self.shown.keys.isin(keys).sum()) if self.shown else 0

    @cached_property
    def waiting(self) -> pd.DataFrame:
        """The kept-out reports that the user's review could let count, most useful first."""
        return reviews.to_review(self.rows, self.kept_out)

    @cached_property
    def deciding(self) -> pd.DataFrame:
        """Those of them on which the order of the listed places depends."""
        places = self.ground.atlas.places()
        return reviews.deciding(self.rows, self.waiting, self.shown.places if self.shown else places, self.ground)


def disclose(
    view: View,
    filters: Filters = _NO_FILTERS,
    minimum: int = MINIMUM,
    atlas: Atlas | None = None,
    contents: Contents = _USUAL,
    series: Series = _FIRST,
) -> Disclosure:
    """Work out everything that may be shared of some reports. The same arguments always give the same summary.

    `atlas` has the view's places with the user's names for them, and `series` the briefs that are out already.
    Raises `SafeCityError` for an area that is too small.
    """
    if filters.area:
        scope.check_area(filters.area)
    everything = view.counted if contents.predictions else without_predictions(view.counted)
    widened, people = scope.whole_months(filters), people_of(view.table)
    rows, reasons = widened.apply(everything), reasons_kept_out(view, everything, contents.public_sources)
    kept_out, atlas = reasons[rows.index], atlas or Atlas(view.counted)
    ground = Ground(atlas, everything[reasons == ""], rows[kept_out == ""], people, minimum, contents)
    # Every figure of an area's brief is about that area, so none of them counts a report that may be from a home.
    covered = ground.rows if filters.area else rows
    numbers, earlier = series.earlier_counts(view.table, people, covered)
    figures = Figures(covered, numbers, Gate(earlier.shape[1], minimum, earlier))
    summary = Summary(minimum, origins_of(view), contents=contents)
    unknown, overlapping = widened.unknown(everything), series.overlapping(covered)
    disclosure = Disclosure(summary, rows, kept_out, figures, widened != filters, unknown, overlapping, ground)
    if not (total := figures.ask("total", figures.everyone)):
        return disclosure

    one_each = covered[~people[covered.index].duplicated()]
    large = scope.nameable_cities(one_each, minimum)[:_CITIES_LOOKED_UP]
    cities = [city for city in large if is_public_city(city, atlas, contents.approved)]
    wanted = view.categories.where(lambda each: each.name not in contents.without_categories)
    named = wanted.where(lambda each: each.may_be_shared or each.label in contents.approved)
    shown, grid = shown_places(ground, cities), finest_grid(covered, minimum)
    tables = Tables(figures, ground, shown, filters, view.categories, named)
    places = tables.ask_for_all(grid)
    summary = replace(
        summary, reports=int(total), scope=scope.scope_of(one_each, widened, minimum, named, cities), categories=named,
        places=places, by_days=mostly_dated(ground.rows), bands=grid.bands, weekdays=grid.weekdays,
        times_from_text=finest_times(covered) != col.BAND, figures=figures.given, by_people=total != len(covered),
    )  # fmt: skip
    sizes = {each.label: figures.size(has(covered, name)) for name, each in wanted.items() if name not in named}
    unapproved = [
        *shown.unapproved,
        *(Typed(city, "city", figures.size(covered[col.CITY] == city)) for city in large[:3] if city not in cities),
        *(Typed(label, "category", size) for label, size in sizes.items() if size >= minimum),
    ]
    findings, suggestions = tables.findings, tables.suggestions
    return replace(
        disclosure, summary=summary, shown=shown, unapproved=unapproved, findings=findings, suggestions=suggestions
    )
