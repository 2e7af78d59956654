"""Places and their ranking."""

from datetime import date
from typing import Any

import pandas as pd

from safecity.analysis.filters import Filters
from safecity.analysis.places.areas import find_areas, to_rank
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.places.cells import busiest_area
from safecity.analysis.places.hotspots import Hotspots, rank_hotspots
from safecity.analysis.places.place import Places
from safecity.analysis.places.proposals import propose
from safecity.analysis.view import View
from safecity.geography.areas import Area, kept_areas, light_outlines
from safecity.geography.bounds import Bounds
from safecity.geography.gazetteer import Town
from safecity.geography.streets.packs import Streets
from safecity.reports.dataset import PlaceEdits
from safecity.workspace.cache import gathered, result
from safecity.workspace.results.data import selected, view


@result(view, gathered(PlaceEdits))
def atlas(seen: View, edits: PlaceEdits, *, streets: Streets) -> Atlas:
    """Give the dataset's spots and named places, with the user's names and joins."""
    return Atlas(seen.counted, edits, streets)


@result(keep=2, private=True)
def own_areas(*, areas: dict[str, str]) -> list[Area]:
    """Give the areas that the user has drawn or loaded."""
    return kept_areas(areas)


@result(own_areas, keep=2)
def outlines(areas: list[Area]) -> list[dict[str, Any]]:
    """Give her areas' outlines, light enough to draw."""
    return light_outlines(areas)


@result(view, own_areas, keep=2)
def in_areas(seen: View, areas: list[Area]) -> Places:
    """Group all counted reports into the user's own areas."""
    return find_areas(seen.counted, areas)


@result(view)
def ground(seen: View, *, city: str) -> Bounds | None:
    """Give where the map opens for a city, or with "" for all of them: on the busiest."""
    return busiest_area(seen.counted, city)


@result(view, selected, private=True)
def for_ranking(seen: View, rows: pd.DataFrame, *, filters: Filters, places: Places) -> tuple[pd.DataFrame, Places]:
    """Give the selected reports, and the places to rank them by."""
    return to_rank(seen.counted, filters, places) if places.grouping == "areas" else (rows, places)


@result(view, for_ranking)
def hotspots(
    seen: View, chosen: tuple[pd.DataFrame, Places], *, filters: Filters, bounds: Bounds | None, split: date | None
) -> Hotspots:
    """Rank the places, or only those within some `bounds`. An area that is partly within keeps all its reports."""
    rows, places = chosen
    if bounds:
        inside = bounds.holds(rows)
        if places.grouping == "areas":
            inside |= rows.index.isin(places.labels.index[places.labels.isin(places.among(rows[inside]))])
        rows = rows[inside]
    return rank_hotspots(rows, places, seen.categories, pd.Timestamp(split) if split else None, filters)


@result(view, private=True)
def proposals(seen: View, *, streets: Streets, town: Town | None) -> pd.DataFrame:
    """Propose points for the place names that have none. `town` stands in for a city that is not known."""
    return propose(seen.counted, streets, town)
