"""The workbook's figures: all the reports, each area and each category, year by year."""

from safecity.analysis.shares import Flags
from safecity.reports import columns as col
from safecity.sharing.private.noise import Tally
from safecity.sharing.private.places import FoundPlaces, PlacePool, in_ward
from safecity.sharing.private.traits import Counted
from safecity.sharing.summary import CATEGORY, FOR_A_YEAR, Summary, YearRow

_MOST_PLACES = 30


def by_year(
    summary: Summary, tally: Tally, pool: PlacePool, found: FoundPlaces, counted: list[Counted]
) -> list[YearRow]:
    """Count by year. The areas are the user's wards if she has any, and else the brief's places."""
    dated = tally.rows[col.DATE].dt.year
    years = {int(year): (dated == year).to_numpy() for year in sorted(dated.dropna().unique())}
    totals = {year: count for year, members in years.items() if (count := tally.shown(members))}

    def row(members: Flags, total: int) -> tuple[tuple[int, int], ...]:
        counts = {year: tally.shown(members & years[year]) for year in totals}
        # These are second counts of the same reports, and one report shows most where they are small.
        enough = {year: count for year, count in counts.items() if count and count >= FOR_A_YEAR * tally.minimum}
        return tuple((year, min(count, total, totals[year])) for year, count in enough.items())

    areas = sorted(
        (pair for ward in pool.wards for pair in in_ward(tally, pool, ward)), key=lambda pair: tally.rank(pair[1])
    )
    areas = areas or [(place, found.at[place.key]) for place in summary.places[:_MOST_PLACES]]
    categories = [(each.figure, each.members) for each in counted if each.figure.trait.aspect == CATEGORY]
    categories.sort(key=lambda pair: pair[0].is_apart)
    return [
        YearRow(None, tuple(totals.items())),
        *(YearRow(place, row(members, place.reports)) for place, members in areas),
        *(YearRow(figure, row(members, figure.reports)) for figure, members in categories),
    ]
