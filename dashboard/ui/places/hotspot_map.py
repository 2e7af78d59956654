"""The Map page's map, and the choice of place that it shares with the ranked list."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import h3
import pandas as pd
import streamlit as st

from safecity.analysis.places import cells
from safecity.analysis.places.hotspots import Hotspots, Ranked, count_places, first_places
from safecity.geography.areas import light_outlines
from safecity.geography.bounds import Bounds
from safecity.geography.distances import as_points
from safecity.messages import Message, msg
from safecity.reports import columns as col
from safecity.workspace.results import places as results
from ui import controls, state
from ui.components import text
from ui.places import layers, maps, own_areas
from ui.translation import say

KEY = "map"
_PIN_PIXELS, _DOT_PIXELS = 1, 16
_HEXAGONS_LISTED = 20


class Picked(NamedTuple):
    """The place or hexagon that the user has picked."""

    place: int | None = None
    cell: str | None = None
    """Set when the user asked for a whole cell; `place` is then the first listed place with a report in it."""


@dataclass(frozen=True, eq=False)
class HotspotMap:
    """The Map page's map of one ranking."""

    area: Bounds | None
    hotspots: Hotspots
    listed: dict[int, Ranked]

    @property
    def _of_areas(self) -> bool:
        return self.hotspots.places.grouping == "areas"

    @property
    def _chosen(self) -> controls.Slot[tuple[str | None, str | None] | None]:
        return controls.choice(("picked place", self.area, self.hotspots.places.grouping))

    @property
    def _lasting_names(self) -> "pd.Series[str]":
        """Labels change with the reports and the areas, so a choice is held by what does not."""
        return self.hotspots.places.table["place" if self._of_areas else "anchor"]

    def _choose(self, label: int | None, cell: str | None = None) -> None:
        self._chosen.set((None if label is None else self._lasting_names[label], cell))

    @cached_property
    def picked(self) -> Picked:
        """The first place, until the user chooses another that has any report, or an area."""
        name, cell = self._chosen.value or (None, None)
        offered = (self.hotspots.places if self._of_areas else self.hotspots).table.index
        chosen = offered.intersection(self._lasting_names.index[self._lasting_names == name])
        return Picked(next(map(int, [*chosen, *([] if cell else [*self.listed, *offered[:1]])]), None), cell)

    def pick_place(self, label: int) -> None:
        """Choose a place from the list, and bring it into sight."""
        self._choose(label)
        if self.area and pd.notna(latitude := self.listed[label][col.LATITUDE]):
            maps.bring_into_sight(KEY, self.area, (latitude, self.listed[label][col.LONGITUDE]))

    def draw(self, rows: pd.DataFrame, finding: Message, steps: "pd.Series[str] | None", step: str | None) -> None:
        """Draw the map, which a screen reader knows by its `finding`.

        With `steps`, only the rows of one `step` are drawn, in shades that hold for every step.
        """
        assert self.area
        camera = maps.camera(KEY, self.area)
        picked = self.picked
        places = self.hotspots.places
        near = self._named(rows[cells.COLUMNS][camera.bounds.widened().holds(rows)])
        shown = near
        listed = self.listed
        sketch = own_areas.sketch()
        hexagons = None
        if steps is not None:
            shown = near[steps[near.index] == step]
            rows = rows[steps == step]
            # The listed places keep their ranks, with the counts of this step.
            counts = count_places(rows, places)[["days", "reports"]].reindex(list(listed), fill_value=0)
            listed = {label: {**listed[label], **each} for label, each in first_places(counts).items()}
        if self._of_areas and not sketch.value:
            reports = places.among(rows).value_counts().reindex(places.table.index, fill_value=0)
            drawn = layers.areas(state.get(results.outlines), places.table.assign(reports=reports), picked.place)
            title = msg("Reports in an area:")
        elif (
            camera.zoom >= cells.PINS_FROM_ZOOM and len(pins := cells.count_pins(shown, camera.zoom)) <= cells.MAX_CELLS
        ):
            drawn = layers.dots(pins)
            title = msg("A dot is one report, or as many as it says.")
        else:
            hexagons = cells.count_cells(shown, cells.resolution_for(camera.zoom))
            most = None if steps is None or hexagons.empty else cells.fullest_cell(near, _resolution(hexagons), steps)
            drawn = layers.hexagons(hexagons, picked.cell, most)
            title = msg("Reports in a hexagon:")
        if ground := state.session().selection.area:
            drawn = drawn._replace(shapes=[*drawn.shapes, layers.outline(light_outlines([ground])[0])])

        def click(latitude: float, longitude: float) -> None:
            self._click((latitude, longitude), shown, camera.zoom, hexagons)

        marks = layers.rank_marks(listed, picked.place)
        maps.draw(KEY, self.area, drawn, marks, click, sketch, finding, measured=bool(in_sight().value))
        with st.container(horizontal=True, vertical_alignment="center"):
            text.legend(title, drawn.legend or {})
            if hexagons is not None and len(hexagons) and not self._of_areas:
                self._list_hexagons(hexagons, shown)

    def _list_hexagons(self, hexagons: pd.DataFrame, rows: pd.DataFrame) -> None:
        """A list does for the keyboard what a click on a hexagon does for the mouse."""
        busiest = hexagons.head(_HEXAGONS_LISTED).itertuples()
        names = {cell: say(layers.tooltip(name, reports, 0)) for cell, reports, _, name in busiest}
        slot = controls.Slot("hexagon", self.picked.cell, lambda cell: self._choose_cell(cell, rows))
        label = msg("Open a hexagon")
        looks = {"label_visibility": "collapsed", "width": 200}
        controls.select(label, names, slot, names.__getitem__, optional=True, placeholder=label, **looks)

    def _named(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Give each report its place's name, where a person gave that."""
        if self._of_areas:
            return rows
        table, labels = self.hotspots.places.table, self.hotspots.places.labels
        names = table["place"][(table["typed"] != "") | (table["own"] != "")]
        return rows.assign(**{col.PLACE_NAME: names.reindex(labels.reindex(rows.index), fill_value="").array})

    def _click(self, point: tuple[float, float], rows: pd.DataFrame, zoom: int, hexagons: pd.DataFrame | None) -> None:
        def nearest(points: pd.DataFrame, pixels: int) -> int | None:
            away = cells.pixels_between(*point, points, zoom)
            return int(away.index[int(away.argmin())]) if (away <= pixels).any() else None

        places = self.hotspots.places
        if (label := nearest(self.hotspots.table.head(len(self.listed)), _PIN_PIXELS)) is not None:
            self._choose(label)
        elif self._of_areas:
            areas = state.get(results.own_areas)
            at = as_points(point)
            # The smallest comes last, and lies on top.
            if holding := [label for label in places.table.index if areas[label].holds(at).any()]:
                self._choose(holding[-1])
        elif hexagons is None:
            if (report := nearest(rows.loc[places.among(rows).index], _DOT_PIXELS)) is not None:
                self._choose(places.labels[report])
        elif len(hexagons) and (cell := h3.latlng_to_cell(*point, _resolution(hexagons))) in hexagons.index:
            self._choose_cell(cell, rows)

    def _choose_cell(self, cell: str | None, rows: pd.DataFrame) -> None:
        here = set(self.hotspots.places.among(cells.in_cell(rows, cell))) if cell else set()
        self._choose(next((label for label in self.listed if label in here), None), cell)


def in_sight() -> controls.Slot[bool]:
    """Give the choice to rank only what the map shows."""
    return controls.choice("in sight")


def _resolution(hexagons: pd.DataFrame) -> int:
    return int(h3.get_resolution(hexagons.index[0]))
