"""The Map page's map, and the choice of place that it shares with the ranked list."""

from dataclasses import dataclass

import h3
import pandas as pd

from safecity.analysis.places import cells
from safecity.analysis.places.hotspots import Hotspots, count_places
from safecity.analysis.places.place import Places
from safecity.geography.areas import area_at, light_outlines
from safecity.geography.bounds import Bounds
from safecity.geography.distances import POINT
from safecity.messages import Message, msg
from safecity.reports import columns as col
from safecity.workspace.results import places as results
from ui import controls, state
from ui.components import text
from ui.places import layers, maps, own_areas

KEY = "map"
_PIN_PIXELS, _DOT_PIXELS = 1, 16


@dataclass(frozen=True)
class Picked:
    """The place or hexagon that the user has picked."""

    place: int | None = None
    cell: str | None = None
    """Set when the user asked for a whole cell; `place` is then the first listed place with a report in it."""


@dataclass(frozen=True, eq=False)
class HotspotMap:
    """The Map page's map of one ranking."""

    area: Bounds | None
    places: Places
    hotspots: Hotspots
    listed: pd.DataFrame

    @property
    def _chosen(self) -> controls.Slot[tuple[str | None, str | None] | None]:
        return controls.choice(("picked place", self.area, self.places.grouping))

    @property
    def _lasting_names(self) -> "pd.Series[str]":
        """Labels change with the reports and the areas, so a choice is held by what does not."""
        return self.places.table["place" if self.places.grouping == "areas" else "anchor"]

    def _choose(self, label: int | None, cell: str | None = None) -> None:
        self._chosen.set((None if label is None else self._lasting_names[label], cell))

    @property
    def picked(self) -> Picked:
        """The first place, until the user chooses another that has any report, or an area."""
        name, cell = self._chosen.value or (None, None)
        offered = self.places.table.index if self.places.grouping == "areas" else self.hotspots.table.index
        chosen = offered[self._lasting_names[offered] == name]
        if len(chosen) or cell:
            return Picked(int(chosen[0]) if len(chosen) else None, cell)
        return Picked(next((int(each[0]) for each in (self.hotspots.table.index, offered) if len(each)), None))

    def pick_place(self, label: int) -> None:
        """Choose a place from the list, and bring it into sight."""
        self._choose(label)
        point = self.places.table.loc[[label], POINT].dropna()
        if self.area and len(point) and not maps.camera(KEY, self.area).bounds.holds(point).all():
            maps.pan(KEY, self.area, tuple(point.iloc[0]))

    def draw(
        self, rows: pd.DataFrame, finding: Message, steps: "pd.Series[str] | None" = None, step: str | None = None
    ) -> None:
        """Draw the map, which a screen reader knows by its `finding`.

        With `steps`, only the rows of one `step` are drawn, in shades that hold for every step.
        """
        if not self.area:
            return
        camera, picked = maps.camera(KEY, self.area), self.picked
        near = rows[camera.bounds.widened().holds(rows)]
        shown = near if steps is None else near[steps[near.index] == step]
        in_step = rows if steps is None else rows[steps == step]
        sketch, resolution = own_areas.sketch(), None
        if self.places.grouping == "areas" and not sketch.value:
            reports = self.places.among(in_step).value_counts().reindex(self.places.table.index, fill_value=0)
            drawn = layers.areas(state.get(results.outlines), self.places.table.assign(reports=reports), picked.place)
            title = msg("Reports in an area:")
        elif (
            camera.zoom >= cells.PINS_FROM_ZOOM
            and len(pins := cells.count_pins(self._named(shown), camera.zoom)) <= cells.MAX_CELLS
        ):
            drawn, title = layers.dots(pins), msg("A dot is one report, or as many as it says.")
        else:
            counts = cells.count_cells(self._named(shown), resolution := cells.resolution_for(camera.zoom))
            resolution = h3.get_resolution(counts.index[0]) if len(counts) else resolution
            most = None if steps is None else cells.fullest_cell(near, resolution, steps)
            drawn, title = layers.hexagons(counts, picked.cell, most), msg("Reports in a hexagon:")
        if ground := state.session().selection.area:
            drawn = drawn._replace(shapes=[*drawn.shapes, layers.outline(light_outlines([ground])[0])])
        maps.draw(
            KEY,
            self.area,
            drawn,
            layers.rank_marks(self.listed if steps is None else self._recounted(in_step), picked.place),
            lambda latitude, longitude: self._click(latitude, longitude, shown, camera.zoom, resolution),
            sketch,
            finding,
        )
        text.legend(title, drawn.legend or {})

    def _recounted(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The listed places keep their ranks, with the counts of some of their reports."""
        counts = count_places(rows, self.places).reindex(self.listed.index)[["days", "reports"]].fillna(0).astype(int)
        return self.listed.assign(days=counts["days"], reports=counts["reports"])

    def _named(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Give each report its place's name, where a person gave that."""
        if self.places.grouping == "areas":
            return rows
        table = self.places.table
        names = table["place"].where((table["typed"] != "") | (table["own"] != ""), "")
        return rows.assign(**{col.PLACE_NAME: self.places.among(rows).map(names).reindex(rows.index, fill_value="")})

    def _click(self, latitude: float, longitude: float, rows: pd.DataFrame, zoom: int, resolution: int | None) -> None:
        """`resolution` is that of the hexagons, if any are drawn."""
        listed, labels = self.listed, self.places.among(rows)
        to_pins = cells.pixels_between(latitude, longitude, listed, zoom).dropna()
        if len(to_pins) and to_pins.min() <= _PIN_PIXELS:
            self._choose(int(to_pins.index[int(to_pins.argmin())]))
        elif self.places.grouping == "areas":
            areas, drawn = state.get(results.own_areas), self.places.table.index
            if (position := area_at([areas[label] for label in drawn], latitude, longitude)) is not None:
                self._choose(int(drawn[position]))
        elif resolution is None:
            to_dots = cells.pixels_between(latitude, longitude, rows.loc[labels.index], zoom)
            if len(to_dots) and to_dots.min() <= _DOT_PIXELS:
                self._choose(int(labels.iloc[int(to_dots.argmin())]))
        elif len(inside := cells.in_cell(rows, cell := h3.latlng_to_cell(latitude, longitude, resolution))):
            here = listed.index[listed.index.isin(self.places.among(inside))]
            self._choose(int(here[0]) if len(here) else None, cell)
