"""Choosing a report's point: by a click on the map, from a pasted link, or from an earlier report."""

from collections.abc import Callable, Sequence
from functools import partial

import pandas as pd
import streamlit as st

from safecity.analysis.places import cells
from safecity.geography import gazetteer
from safecity.geography.bounds import Bounds
from safecity.geography.local_names import town_name
from safecity.intake.map_links import pasted_point
from safecity.messages import msg
from safecity.phrases import isolated, shortened
from safecity.reports import columns as col
from safecity.reports.place_list import EXAMPLE_POINT
from safecity.reports.reading.values.points import Point
from safecity.workspace.results import data
from ui import controls, state
from ui.components import text

_CLOSE_ENOUGH = 13
"""The zoom from which a click lands within a street or so."""
_AROUND_A_POINT, _EQUATOR = 0.6, 40_000
"""In kilometres."""
_TOWNS_OFFERED, _PLACES_NAMED, _PLACES_LISTED = 4, 40, 500


def ask(key: str, slot: controls.Slot[Point | None], shared: Sequence[Point] = ()) -> None:
    """Draw the map named `key`, and the box for a link. Other locations that she `shared` are offered too."""
    from ui.places import layers, maps, streets  # folium is slow to import

    streets.follow()
    reports, moved = state.get(data.edited), controls.choice(("area", slot.name))
    last = controls.choice("last area")
    start = Bounds.around(*shared[-1], _AROUND_A_POINT) if shared else last.value or cells.busiest_area(reports)
    if not moved.value:
        # It must not follow the dataset's points, or the map would jump under her hand.
        moved.set(start or maps.WORLD)
    area = moved.value or start or maps.WORLD
    camera = maps.camera(key, area)

    def show(bounds: Bounds) -> None:
        moved.set(bounds)
        last.set(bounds)

    def put(point: Point) -> None:
        slot.set(point)
        show(Bounds.around(*point, _AROUND_A_POINT))

    def clicked(latitude: float, longitude: float) -> None:
        if camera.zoom >= _CLOSE_ENOUGH:
            slot.set((round(latitude, 5), round(longitude, 5)))
        else:
            show(Bounds.around(latitude, longitude, max(_EQUATOR / 2 ** (camera.zoom + 4), _AROUND_A_POINT)))

    pasted = controls.Slot((slot.name, "link"), "", lambda typed: put(pasted_point(typed)) if typed.strip() else None)
    controls.words(msg("Paste a map link or coordinates"), pasted, placeholder=isolated(EXAMPLE_POINT))
    _offer_earlier_places(reports, slot, put)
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
    near = reports[camera.bounds.widened().holds(reports) & reports[col.PLACE].ne("")].drop_duplicates(col.PLACE)
    named = near[[col.LATITUDE, col.LONGITUDE, col.PLACE]][:_PLACES_NAMED].itertuples(index=False)
    labels = [layers.Label((north, east), shortened(name, 30), "name") for north, east, name in named]
    marks = [layers.Label(slot.value, "+", "rank")] if slot.value else []
    maps.draw(key, area, layers.Drawn(labels=labels), marks, clicked)
    if area != maps.WORLD:
        streets.offer_for_map(key, area)
    _find_town(show)


def _written(point: Point, decimals: int) -> str:
    return f"{point[0]:.{decimals}f}, {point[1]:.{decimals}f}"


def _offer_earlier_places(
    reports: pd.DataFrame, slot: controls.Slot[Point | None], put: Callable[[Point], None]
) -> None:
    """A list does for the keyboard what a click beside a name on the map does for the mouse."""
    known = reports[[col.LATITUDE, col.LONGITUDE, col.PLACE]].dropna()[::-1]
    known = known[known[col.PLACE] != ""].drop_duplicates(col.PLACE)[:_PLACES_LISTED]
    if places := {(north, east): name for north, east, name in known.itertuples(index=False)}:
        chosen = controls.Slot(
            (slot.name, "earlier"), slot.value, lambda point: put(point) if point else slot.set(None)
        )
        controls.select(msg("Or use the point of an earlier report"), places, chosen, places.__getitem__, optional=True)


def _find_town(show: Callable[[Bounds], None]) -> None:
    typed = controls.words(msg("Move the map to a town"), controls.choice("town for an entry"), width=260)
    towns = gazetteer.towns_called(typed)[:_TOWNS_OFFERED] if typed else []
    if typed and not towns:
        text.small(msg("No town of that name is known. Try its English name, or a larger town nearby."))
    with st.container(horizontal=True):
        for number, town in enumerate(towns):
            controls.action(
                msg("Go to {town}", town=town_name(town.full_name)), partial(show, town.box), number, type="tertiary"
            )
