"""The workbook's figures: all the reports, each area or place and each category, year by year."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from safecity.analysis.shares import Flags
from safecity.geography.areas import Area
from safecity.reports import columns as col
from safecity.sharing.private.noise import Tally
from safecity.sharing.private.places import Site, at_any, in_ward
from safecity.sharing.private.traits import Counted
from safecity.sharing.summary import CATEGORY, FOR_A_YEAR, Figure, Place, YearRow

_MOST_PLACES = 30


def yearly_sites(tally: Tally, wards: Iterable[Area], sites: Iterable[Site], is_public: Flags) -> list[Site]:
    """Choose the workbook's rows: each of her areas whole, and then what lies outside them of the brief's `sites`.

    A place inside an area has no row, since the two would count the same reports, and differ by the area's other ones.
    """
    areas = [site for ward in wards for site in in_ward(tally, ward, is_public)]
    areas.sort(key=lambda site: tally.rank(site.members))
    in_areas = at_any(tally, areas)
    places = []
    for site in sites:
        outside = site.members & ~in_areas
        # To cut a few reports off a place would tell that they exist, and on which side of the boundary.
        if not tally.shown(site.members & in_areas):
            places.append(site)
        elif reports := tally.shown(outside):
            places.append(Site(replace(site.place, reports=reports, is_cut_by_area=True), outside))
    return areas + places[:_MOST_PLACES]


def by_year(tally: Tally, sites: Iterable[Site], counted: list[Counted]) -> list[YearRow]:
    """Count all the reports, some sites and the categories by year."""
    dated = tally.rows[col.DATE].dt.year.to_numpy(float)
    years = {int(year): dated == year for year in np.unique(dated[~np.isnan(dated)])}
    totals = {year: count for year, members in years.items() if (count := tally.shown(members))}

    def row(about: Place | Figure, members: Flags) -> YearRow:
        counts = {year: tally.shown(members & years[year]) for year in totals}
        # These are second counts of the same reports, and one report shows most where they are small.
        enough = {year: count for year, count in counts.items() if count and count >= FOR_A_YEAR * tally.minimum}
        return YearRow(about, tuple((year, min(count, about.reports, totals[year])) for year, count in enough.items()))

    categories = (each for each in counted if each.figure.trait.aspect == CATEGORY)
    return [
        YearRow(None, tuple(totals.items())),
        *(row(site.place, site.members) for site in sites),
        *(row(each.figure, each.members) for each in sorted(categories, key=lambda each: each.figure.is_apart)),
    ]
