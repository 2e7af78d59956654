"""The user's own areas as places. An area counts whatever lies inside it, whatever else claims it too."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
import shapely

from safecity.analysis.filters import Filters
from safecity.analysis.places.periods import newest_date, silent_since
from safecity.analysis.places.place import AREA, Places, given_on_most_days
from safecity.geography.areas import Area, middles
from safecity.geography.distances import POINT, km_between, located
from safecity.reports import columns as col

_SAME_CITY_KM = 40


def find_areas(rows: pd.DataFrame, areas: Sequence[Area]) -> Places:
    """Put each report in every area that holds it. Labels are positions in `areas`, and the largest comes first."""
    newest = newest_date(rows)
    rows = located(rows)
    shapes = np.array([area.outline for area in areas], object)
    points = shapely.STRtree(shapely.points(rows[[col.LONGITUDE, col.LATITUDE]].to_numpy()))
    holding, inside = points.query(shapes, "intersects")
    members = rows[[col.CITY, col.DAY]].iloc[inside].reset_index(drop=True)
    cities = given_on_most_days(members, pd.Series(holding), col.CITY).reindex(range(len(areas)), fill_value="")
    table = middles(shapes).assign(place=[area.name for area in areas], city=cities, precision=AREA)
    table = table.assign(shown=table["place"]).iloc[np.argsort(-shapely.area(shapes), kind="stable")]
    labels = pd.Series(holding, rows.index[inside]).sort_index(kind="stable")
    return Places("areas", labels, table.assign(silent_since=silent_since(rows, labels, newest)))


def to_rank(counted: pd.DataFrame, filters: Filters, areas: Places) -> tuple[pd.DataFrame, Places]:
    """Give the reports and areas to rank under some filters.

    Choosing a city or an area decides which of her areas are listed. Each of those still counts all its reports.
    """
    anywhere = filters.anywhere().apply(counted)
    if filters == filters.anywhere():
        return anywhere, areas
    ground = filters.ground().apply(counted)
    near = areas.table.index.isin(areas.among(ground))
    if not filters.area:
        near |= km_between(areas.table, ground[POINT].median().to_frame().T) <= _SAME_CITY_KM
    areas = replace(areas, labels=areas.labels[areas.labels.isin(areas.table.index[near])], table=areas.table[near])
    return anywhere[anywhere.index.isin(ground.index) | anywhere.index.isin(areas.labels.index)], areas
