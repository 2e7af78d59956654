"""The one step between reports and anything shared."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import pandas as pd

from safecity.analysis.filters import Filters
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.places.place import Places
from safecity.analysis.situations import find_situations
from safecity.analysis.times import finest_times
from safecity.analysis.view import View
from safecity.geography.areas import Area
from safecity.models.readable import with_translations
from safecity.reports import columns as col
from safecity.sharing.contents import Contents, TypedName
from safecity.sharing.private import findings, scope, traits
from safecity.sharing.private.noise import Tally
from safecity.sharing.private.place_facts import with_facts
from safecity.sharing.private.places import Site, at_any, find_sites
from safecity.sharing.private.pool import Pool
from safecity.sharing.private.years import by_year, yearly_sites
from safecity.sharing.summary import MINIMUM, Summary

_NO_FILTERS = Filters()
_USUAL = Contents()


@dataclass(frozen=True, eq=False)
class Disclosure:
    """Only `summary` may be shared. The rest is for the user's own screen."""

    summary: Summary
    pool: Pool
    filters: Filters
    rows: pd.DataFrame
    """The reports that pass them, once their dates are widened to whole months."""
    tally: Tally
    on_the_map: Places | None = None
    sites: list[Site] = field(default_factory=list)
    """The reports behind each of the summary's places."""
    counted: list[traits.Counted] = field(default_factory=list)
    """The reports behind each figure."""
    unapproved: list[TypedName] = field(default_factory=list)

    @cached_property
    def kept_out(self) -> "pd.Series[str]":
        """Why each of the reports stays out of place-level figures, or ""."""
        return self.pool.kept_out[self.rows.index]

    @cached_property
    def waiting(self) -> "pd.Series[str]":
        """The same for those that the user's review could let count, most useful first."""
        return self.pool.waiting[self.pool.waiting.index.isin(self.rows.index)]


def disclose(
    view: View,
    filters: Filters = _NO_FILTERS,
    minimum: int = MINIMUM,
    atlas: Atlas | None = None,
    contents: Contents = _USUAL,
    areas: Sequence[Area] = (),
) -> Disclosure:
    """Work out everything that may be shared of some reports. The same reports always give the same figures.

    `atlas` has the view's places with the user's names for them, and `areas` her wards.
    Raises `SafeCityError` for an area that is too small, or a minimum under five.
    """
    situations = find_situations(with_translations(view.edited))
    return disclose_from(Pool(view, minimum, atlas or Atlas(view.counted), contents, areas, situations), filters)


def disclose_from(pool: Pool, filters: Filters) -> Disclosure:
    """Do as `disclose` does, for a caller that keeps the pool between filters."""
    if filters.area:
        scope.check_area(filters.area)
    widened = scope.whole_months(filters)
    contents = pool.contents
    is_whole = filters == Filters()
    rows = widened.apply(pool.rows)
    # Every figure of an area's brief is about that area, so none of them counts a report that may be from a home.
    covered = rows[rows.index.isin(pool.public.index)] if filters.area else rows
    tally = Tally(covered, pool.written.loc[covered.index], pool.minimum, is_whole=is_whole)
    summary = Summary(pool.minimum, pool.origins, is_checked=pool.view.is_read)
    if not tally.total:
        return Disclosure(summary, pool, filters, rows, tally)

    cities, typed_cities = scope.named_cities(tally, pool.cities)
    named = traits.named_categories(pool.view.categories, contents)
    counted, typed_traits = traits.count_traits(tally, pool, filters, named)
    summary = replace(
        summary,
        reports=tally.total,
        is_exact=is_whole,
        scope=scope.scope_of(tally, widened, cities, named),
        figures=traits.charted(counted, contents),
        times_from_text=finest_times(covered) != col.BAND,
        is_mostly_campaigns=tally.is_most(covered[col.CAMPAIGN], tally.everyone),
    )
    if not summary.is_checked:
        return Disclosure(replace(summary, findings=findings.overall(summary, counted)), pool, filters, rows, tally)

    wards = [area for area in pool.areas if scope.is_wide_enough(area) and not _surrounds(area, filters.area)]
    on_the_map, sites, typed_places = find_sites(tally, pool, cities, wards)
    listed = with_facts(tally, pool, on_the_map, sites[: contents.places], counted)
    sites = listed + sites[len(listed) :]
    yearly = yearly_sites(tally, wards, sites, covered.index.isin(pool.public.index))
    summary = replace(
        summary,
        places=[site.place for site in sites],
        listed_places=len(listed),
        elsewhere=tally.shown(~at_any(tally, listed)) if listed else None,
        findings=findings.on_offer(summary, tally, pool, on_the_map, listed, counted),
        by_year=by_year(tally, yearly, counted),
    )
    unapproved = [*typed_places, *typed_cities, *typed_traits]
    return Disclosure(summary, pool, filters, rows, tally, on_the_map, sites, counted, unapproved)


def _surrounds(area: Area, subject: Area | None) -> bool:
    """Tell whether an area holds all of the one that a brief is about. Its count would only be the brief's total."""
    return subject is not None and bool(area.outline.covers(subject.outline))
