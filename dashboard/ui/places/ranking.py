"""The Map page's ranked list, and the choice of what it ranks."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from safecity.analysis.discoveries import FELL, ROSE
from safecity.analysis.filters import Filters
from safecity.analysis.places.grouping import usual_kind
from safecity.analysis.places.place import Kind, Places
from safecity.analysis.places.wording import (
    CAVEATS,
    VERDICT_NAMES,
    peak_in_words,
    period_in_words,
    usual_categories,
    with_rank,
)
from safecity.analysis.view import View
from safecity.workspace.results import places as results
from ui import controls, state
from ui.components import lists, text

KINDS: dict[Kind, str] = {"spots": "Nearby points", "names": "Place name", "areas": "My areas"}


def choose_kind(view: View) -> Kind:
    """Draw the choice of what to rank."""
    slot = controls.choice("rank by", usual_kind(view.counted))
    hint = "Points within about 300 m count as one place. Place names need no points on the map."
    kind: Kind = controls.buttons("Group reports by", KINDS, slot, KINDS.__getitem__, help=hint)
    return kind


def places_of(kind: Kind) -> Places:
    """Give the places to rank. Spots stand in for the user's areas until she has some."""
    if kind == "areas" and state.session().edits.areas:
        return state.get(results.in_areas)
    return state.get(results.atlas).places("spots" if kind == "areas" else kind)


def table(
    ranked: pd.DataFrame, filters: Filters, selected: int | None, on_pick: Callable[[int], None], height: int
) -> None:
    """Draw the head of `Hotspots.table`."""
    several_cities = ranked["city"].nunique() > 1
    items = {
        int(label): lists.Item(
            with_rank(place["rank"], _name(place, with_city=several_cities)),
            _what_and_when(place, filters),
            text.count(place["days"], "day") if place["days"] else "",
        )
        for label, (_, place) in zip(ranked.index, ranked.iterrows(), strict=True)
    }
    lists.pick_list("Places", items, selected, on_pick, height)


def _name(place: "pd.Series[Any]", *, with_city: bool) -> str:
    name = ", ".join(filter(None, (place["place"], place["city"] if with_city else "")))
    return f"{name} ({place['precision']})" if place["precision"] in CAVEATS else name


def _what_and_when(place: "pd.Series[Any]", filters: Filters) -> str:
    trend = f"its share {VERDICT_NAMES[place['trend']]}" if place["trend"] in (ROSE, FELL) else ""
    hours = f"peak {peak_in_words(place['peak'])}" if place["peak"] else ""
    people = f"from {text.count(place['people'], 'person', 'people')}" if place["weight"] < place["days"] else ""
    reports = " ".join(filter(None, (text.count(place["reports"]), people)))
    repeats = f"{place['unconfirmed']:,} may be repeats" if place["unconfirmed"] > 1 else ""
    period = period_in_words(place["first"], place["last"], "%b %Y")
    silence = "" if pd.isna(place["silent_since"]) else f"no report since {place['silent_since']:%b %Y}"
    categories = usual_categories(place, state.categories(), filters)
    return " · ".join(filter(None, (reports, repeats, period, silence, categories, hours, trend)))
