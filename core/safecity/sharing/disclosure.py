"""The one step between reports and anything shared."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import pandas as pd

from safecity.analysis.filters import Filters
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.situations import find_situations
from safecity.analysis.times import finest_times
from safecity.analysis.view import View, without_predictions
from safecity.geography.areas import Area
from safecity.models.readable import with_translations
from safecity.reports import columns as col
from safecity.sharing.contents import Contents
from safecity.sharing.origin import origins_of
from safecity.sharing.private import findings, reviews, scope, traits, years
from safecity.sharing.private.held_back import reasons_kept_out
from safecity.sharing.private.names import TypedName
from safecity.sharing.private.noise import Tally
from safecity.sharing.private.place_facts import with_facts
from safecity.sharing.private.places import FoundPlaces, PlacePool, find_places
from safecity.sharing.summary import MINIMUM, Summary

_NO_FILTERS, _USUAL = Filters(), Contents()


@dataclass(frozen=True, eq=False)
class Disclosure:
    """Only `summary` may be shared. The rest is for the user's own screen."""

    summary: Summary
    rows: pd.DataFrame
    """The reports that pass the filters."""
    kept_out: "pd.Series[str]"
    """Why each of them stays out of place-level figures, or ""."""
    tally: Tally
    pool: PlacePool
    widened: bool
    """Whether the filter's dates were widened to whole months."""
    unknown: dict[str, int]
    """Reports that the filters leave out only for want of a date, a time or a point."""
    found: FoundPlaces | None = None
    """The Map's places behind the summary's."""
    counted: list[traits.Counted] = field(default_factory=list)
    """The reports behind each figure."""
    unapproved: list[TypedName] = field(default_factory=list)

    @cached_property
    def waiting(self) -> pd.DataFrame:
        """The kept-out reports that the user's review could let count, most useful first."""
        return reviews.to_review(self.rows, self.kept_out)


def disclose(
    view: View,
    filters: Filters = _NO_FILTERS,
    minimum: int = MINIMUM,
    atlas: Atlas | None = None,
    contents: Contents = _USUAL,
    areas: Sequence[Area] = (),
    situations: pd.DataFrame | None = None,
) -> Disclosure:
    """Work out everything that may be shared of some reports. The same reports always give the same figures.

    `atlas` has the view's places with the user's names for them, `areas` her wards, and `situations` what
    `find_situations` gives for its stories.
    Raises `SafeCityError` for an area that is too small, or a minimum under five.
    """
    if filters.area:
        scope.check_area(filters.area)
    everything = view.counted if contents.predictions else without_predictions(view.counted)
    widened = scope.whole_months(filters)
    rows, reasons = widened.apply(everything), reasons_kept_out(view, everything, contents.public_sources)
    kept_out = reasons[rows.index]
    public = rows[kept_out == ""]
    # Every figure of an area's brief is about that area, so none of them counts a report that may be from a home.
    covered = public if filters.area else rows
    people = view.people
    tally = Tally(
        covered, view.edited.loc[covered.index], people[covered.index], minimum, is_whole=filters == Filters()
    )
    wards = [area for area in areas if area != filters.area and scope.is_wide_enough(area)]
    pool = PlacePool(atlas or Atlas(view.counted), everything[reasons == ""], public, people, wards, contents.approved)
    summary = Summary(minimum, origins_of(view), is_checked=view.is_read)
    disclosure = Disclosure(summary, rows, kept_out, tally, pool, widened != filters, widened.unknown(everything))
    if not tally.total:
        return disclosure

    cities, typed_cities = scope.named_cities(tally, pool)
    situations = find_situations(with_translations(view.edited)) if situations is None else situations
    counted, typed_traits = traits.count_traits(tally, view.categories, filters, contents, situations)
    summary = replace(
        summary,
        reports=tally.total,
        is_exact=filters == Filters(),
        scope=scope.scope_of(tally, widened, cities, traits.named_categories(view.categories, contents)),
        figures=traits.charted(counted, contents),
        times_from_text=finest_times(covered) != col.BAND,
        is_mostly_campaigns=tally.is_most(covered[col.CAMPAIGN], tally.everyone),
    )
    if not summary.is_checked:
        return replace(disclosure, summary=replace(summary, findings=findings.overall(summary, counted)))

    found = find_places(tally, pool, cities)
    listed = with_facts(tally, pool, found, found.places[: contents.places], counted)
    summary = replace(
        summary,
        places=[*listed, *found.places[len(listed) :]],
        listed_places=len(listed),
        elsewhere=tally.shown(~found.at_any(listed, tally)) if listed else None,
    )
    summary = replace(
        summary,
        findings=findings.on_offer(summary, tally, found, counted, contents),
        by_year=years.by_year(summary, tally, pool, found, counted),
    )
    unapproved = [*found.unapproved, *typed_cities, *typed_traits]
    return replace(disclosure, summary=summary, found=found, counted=counted, unapproved=unapproved)
