"""The workbook's figures: all the reports, each area and each category, year by year."""

from collections.abc import Iterable

import numpy as np

from safecity.analysis.shares import Flags
from safecity.reports import columns as col
from safecity.sharing.private.noise import Tally
from safecity.sharing.private.places import Site
from safecity.sharing.private.traits import Counted
from safecity.sharing.summary import CATEGORY, FOR_A_YEAR, Figure, Place, YearRow


def by_year(tally: Tally, areas: Iterable[Site], counted: list[Counted]) -> list[YearRow]:
    """Count all the reports, some areas and the categories by year."""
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
        *(row(site.place, site.members) for site in areas),
        *(row(each.figure, each.members) for each in sorted(categories, key=lambda each: each.figure.is_apart)),
    ]
