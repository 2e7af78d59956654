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
from safecity.analysis.places.suggestions import suggest
from safecity.analysis.view import View
from safecity.geography.areas import Area, kept_areas, light_outlines
from safecity.geography.bounds import Bounds
from safecity.geography.gazetteer import Town
from safecity.geography.streets.packs import Streets
from safecity.reports.dataset import PlaceEdits
from safecity.workspace.cache import gathered, result
from safecity.workspace.results.data import view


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
    return busiest_area(Filters().within(city).apply(seen.counted))


@result(view, private=True)
def ranked(seen: View, *, filters: Filters, places: Places) -> tuple[pd.DataFrame, Places]:
    """Give the selected reports, and the places to rank them by."""
    return to_rank(seen.counted, filters, places)


@result(ranked)
def in_sight(chosen: tuple[pd.DataFrame, Places], *, bounds: Bounds | None) -> pd.DataFrame:
    """Give the selected reports within some bounds, or all of them. An area in sight keeps all its reports."""
    rows, places = chosen
    if not bounds:
        return rows
    seen = rows[bounds.holds(rows)]
    if places.grouping != "areas":
        return seen
    whole = places.labels.index[places.labels.isin(places.among(seen))]
    return rows[rows.index.isin(seen.index) | rows.index.isin(whole)]


@result(view, ranked, in_sight)
def hotspots(
    seen: View, chosen: tuple[pd.DataFrame, Places], rows: pd.DataFrame, *, filters: Filters, split: date | None
) -> Hotspots:
    """Rank the places."""
    return rank_hotspots(rows, chosen[1], seen.categories, pd.Timestamp(split) if split else None, filters)


@result(view, private=True)
def suggestions(seen: View, *, streets: Streets, town: Town | None) -> pd.DataFrame:
    """Suggest points for the place names that have none. `town` stands in for a city that is not known."""
    return suggest(seen.counted, streets, town)
