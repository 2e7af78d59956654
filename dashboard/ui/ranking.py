"""The Map page's ranked list, and the choice of what it ranks."""

import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import pandas as pd
import streamlit as st

from safecity.analysis.areas import Areas, find_areas, light_outlines, read_areas
from safecity.analysis.coverage import CAVEATS, usual_forms
from safecity.analysis.discoveries import FELL, ROSE
from safecity.analysis.overview import most_common
from safecity.analysis.places import Kind, Places, find_places, usual_kind
from safecity.analysis.view import View
from safecity.errors import SafeCityError
from ui import datasets, filters, state, text

KINDS: dict[Kind, str] = {"spots": "Spots", "names": "Place names", "areas": "My areas"}
ALL_CITIES = "All cities"
_ROW_HEIGHT = 65
"""The least at which a cell's text wraps."""


@dataclass(frozen=True, eq=False)
class Grouping:
    places: Places
    key: Hashable
    outlines: list[dict[str, Any]] | None = None
    """For the user's own areas."""


def places(view: View, kind: Kind) -> Places:
    return state.remember(view, ("places", kind), lambda: find_places(view.counted, kind))


def choose_city(rows: pd.DataFrame) -> str:
    """The busiest, until the user picks another; "" for all. The sidebar's choice of cities narrows the options."""
    cities = most_common(rows, "city", filters.MAX_OPTIONS).index.tolist()
    if rows["city"].nunique() < 2:
        return cities[0] if cities else ""
    # A city that is only a small part of the file must not hide the places that name none.
    cityless = (rows["city"] == "") & (rows["latitude"].notna() | (rows["place_name"] != ""))
    mostly_named = (rows["city"] == cities[0]).sum() >= cityless.sum()
    options = [*cities, ALL_CITIES] if mostly_named else [ALL_CITIES, *cities]
    city = st.selectbox("Look at", options, key=filters.key("look at"), width=220, persist_state="session")
    return "" if city == ALL_CITIES else city


def choose_kind(view: View) -> Kind:
    kind: Kind = st.segmented_control(
        "Rank",
        list(KINDS),
        format_func=KINDS.__getitem__,
        default=usual_kind(view.counted),
        required=True,
        key=f"rank by:{datasets.choice()}",
        persist_state="session",
        help="A spot is a few hundred metres across. Place names need no coordinates.",
    )
    return kind


def grouping(view: View, kind: Kind) -> Grouping:
    """Spots stand in for the user's areas until she has loaded some."""
    if kind == "areas" and (own := _own_areas(view)):
        return own
    kind = "spots" if kind == "areas" else kind
    return Grouping(places(view, kind), kind)


def _own_areas(view: View) -> Grouping | None:
    picker, naming = st.columns([3, 2], gap="medium")
    file = picker.file_uploader(
        "Wards, police districts or other areas, as GeoJSON. They stay in memory.", ["geojson", "json"]
    )
    # Kept apart from the uploader, which forgets its file on a change of page.
    loaded: tuple[str, Areas] | None = st.session_state.get("own areas")
    if file and (digest := hashlib.sha256(file.getvalue()).hexdigest()) != (loaded and loaded[0]):
        try:
            loaded = st.session_state["own areas"] = (digest, read_areas(file.getvalue()))
        except SafeCityError as error:
            text.notice(str(error), "problem")
    if not loaded:
        return None
    digest, areas = loaded
    column = naming.selectbox(
        "Name them by", areas.properties.columns, key=f"area names:{digest}", persist_state="session"
    )

    def group() -> Grouping:
        outlines = areas.named_by(column)
        return Grouping(find_areas(view.counted, outlines), (digest, column), light_outlines(outlines))

    return state.private_memo().get(("areas", digest, column, view.dataset.digest, view.edits.digest), group, keep=2)


def table(ranked: pd.DataFrame, selected: int | None, on_pick: Callable[[int], None], height: int) -> None:
    """The head of `Hotspots.table`."""
    several_cities = ranked["city"].nunique() > 1
    shown = pd.DataFrame(
        {
            "#": ranked["rank"],
            "Place": [_name(place, with_city=several_cities) for _, place in ranked.iterrows()],
            "Days": ranked["days"],
            "Reports": ranked["reports"],
            "What and when": [_what_and_when(place) for _, place in ranked.iterrows()],
        }
    )
    key = f"ranking:{hash(tuple(ranked.index))}:{selected}"

    def picked() -> None:
        selection = st.session_state[key].selection
        if rows := [row for row, _ in selection.cells] or selection.rows:
            on_pick(int(ranked.index[rows[0]]))

    st.dataframe(
        shown if ranked["days"].any() else shown.drop(columns="Days"),
        column_config={
            "#": st.column_config.NumberColumn(width=30),
            "Place": st.column_config.TextColumn(width=135),
            "Days": st.column_config.NumberColumn(width=48, help="Separate days reported. A workshop is one day."),
            "Reports": st.column_config.NumberColumn(width=62),
            "What and when": st.column_config.TextColumn(width=170),
        },
        hide_index=True,
        row_height=_ROW_HEIGHT,
        height=min(height, 38 + _ROW_HEIGHT * len(shown)),
        key=key,
        on_select=picked,
        selection_mode=["single-row", "single-cell"],
        selection_default={
            "selection": {"rows": [ranked.index.tolist().index(selected)] if selected in ranked.index else []}
        },
    )


def _name(place: "pd.Series[Any]", *, with_city: bool) -> str:
    name = ", ".join(filter(None, (place["place"], place["city"] if with_city else "")))
    return f"{name} ({place['precision']})" if place["precision"] in CAVEATS else name


def _what_and_when(place: "pd.Series[Any]") -> str:
    trend = place["trend"] if place["trend"] in (ROSE, FELL) else ""
    return "; ".join(filter(None, (usual_forms(place), str(place["peak"]), trend))).capitalize()
