"""Choosing a point: by a click on the map, from a pasted link, or from an earlier report."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from safecity.analysis.places import cells
from safecity.geography import gazetteer
from safecity.geography.bounds import Bounds
from safecity.geography.gazetteer import Town
from safecity.geography.local_names import town_name
from safecity.geography.points import POINT
from safecity.messages import msg
from safecity.phrases import isolated, shortened
from safecity.reports import columns as col
from safecity.reports.place_list import EXAMPLE_POINT, read_typed_point
from safecity.reports.reading.values.points import Point
from ui import controls
from ui.components import text

_CLOSE_ENOUGH = 13
"""The zoom from which a click lands within a street or so."""
_AROUND_A_POINT, _EQUATOR = 0.6, 40_000
"""In kilometres."""
_TOWNS_OFFERED = 4
_PLACES_NAMED = 40
_PLACES_LISTED = 500


def ask(
    key: str, slot: controls.Slot[Any], known: pd.DataFrame, town: Town | None = None, shared: Sequence[Point] = ()
) -> Bounds:
    """Draw the map named `key` and the other ways to give a point, and give the area at which the map opened.

    The places that are `known` are offered in their order, as are locations that she `shared`. With none of either,
    the map opens at the `town`.
    """
    from ui.places import layers, maps  # folium is slow to import

    moved = controls.choice(("area", slot.name, town))
    last = controls.choice(("last area", key, town))
    start = Bounds.around(*shared[-1], _AROUND_A_POINT) if shared else last.value
    # It must not follow the dataset's points, or the map would jump under her hand.
    moved.set(area := moved.value or start or cells.busiest_area(known) or (town and town.box) or maps.WORLD)
    camera = maps.camera(key, area)
    known = known.loc[known[col.PLACE] != "", [*POINT, col.PLACE]].dropna()

    def show(bounds: Bounds) -> None:
        moved.set(bounds)
        last.set(bounds)

    def put(point: Sequence[float] | None) -> None:
        slot.set(point and tuple(point))
        if point:
            show(Bounds.around(point[0], point[1], _AROUND_A_POINT))

    def clicked(latitude: float, longitude: float) -> None:
        if camera.zoom >= _CLOSE_ENOUGH:
            slot.set((round(latitude, 5), round(longitude, 5)))
        else:
            show(Bounds.around(latitude, longitude, max(_EQUATOR / 2 ** (camera.zoom + 4), _AROUND_A_POINT)))

    pasted = controls.Slot(
        (slot.name, "link"), "", lambda typed: put(read_typed_point(typed)) if typed.strip() else None
    )
    controls.words(msg("Paste a map link or coordinates"), pasted, placeholder=isolated(EXAMPLE_POINT))
    # A list does for the keyboard what a click beside a name on the map does for the mouse.
    listed = known.drop_duplicates(col.PLACE)[:_PLACES_LISTED].itertuples(index=False)
    if places := {(north, east): name for north, east, name in listed}:
        chosen = controls.Slot((slot.name, "earlier"), slot.value, put)
        controls.select(msg("Or use the point of an earlier report"), places, chosen, places.__getitem__, optional=True)
    with st.container(horizontal=True, vertical_alignment="center"):
        if slot.value:
            text.line(msg("Point: {coordinates}", coordinates=_written(slot.value, 5)))
            controls.action(msg("Remove the point"), partial(slot.set, None), slot.name, type="tertiary")
        else:
            close = camera.zoom >= _CLOSE_ENOUGH
            text.small(msg("Or click the map where it happened.") if close else msg("Or click the map to come closer."))
        for point in (each for each in shared if each != slot.value):
            controls.action(
                msg("Use her location {coordinates}", coordinates=_written(point, 4)), partial(put, point), slot.name
            )
    # With no streets installed, the places of earlier reports are all that she has to go by.
    named = known[camera.bounds.widened().holds(known)].drop_duplicates(col.PLACE)[:_PLACES_NAMED].to_numpy()
    labels = [layers.Label((north, east), shortened(name, 30), "name") for north, east, name in named]
    marks = [layers.Label(slot.value, "+", "rank")] if slot.value else []
    maps.draw(key, area, layers.Drawn(labels=labels), marks, clicked)
    towns = towns_typed(msg("Move the map to a town"), controls.choice(("town", key)))
    with st.container(horizontal=True):
        for number, each in enumerate(towns[:_TOWNS_OFFERED]):
            label = msg("Go to {town}", town=town_name(each.full_name))
            controls.action(label, partial(show, each.box), number, type="tertiary")
    return area


def _written(point: Point, decimals: int) -> str:
    return f"{point[0]:.{decimals}f}, {point[1]:.{decimals}f}"


def towns_typed(label: str, slot: controls.Slot[str]) -> list[Town]:
    """Draw a box for a town's name, and give the towns that it may mean, largest first."""
    typed = controls.words(label, slot, width=260)
    towns = gazetteer.towns_called(typed) if typed else []
    if typed and not towns:
        text.small(msg("No town of that name is known. Try its English name, or a larger town nearby."))
    return towns
