"""A Folium map that needs no network: Leaflet, the land outlines and the street packs are served by the app itself."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, cast

import folium
import numpy as np
import streamlit.components.v1 as components
from streamlit_folium import st_folium
from xstatic.pkg import leaflet

from safecity.corpus import sample_streets
from safecity.exports.figure_style import ACCENT
from safecity.geography import gazetteer
from safecity.geography.bounds import Bounds
from safecity.geography.distances import POINT
from safecity.geography.naming import town_names
from safecity.geography.streets import schema
from safecity.geography.streets.packs import Streets
from safecity.messages import msg
from safecity.paths import asset
from ui import controls, events, state
from ui.places.layers import Drawn, Label, Script, encoded, layer
from ui.translation import language, say

HEIGHT, USUAL_WIDTH = 600, 720
WORLD = Bounds(-45, -100, 60, 140)
ONLINE = "online streets"
"""Names the choice that puts OpenStreetMap's own tiles under ground that no pack covers."""
_COAST_UNTIL_ZOOM = 5
"""Natural Earth's coast may be 5 km out, which is a pixel at this zoom."""
_PACKS_FROM_ZOOM, _CLOSEST_FIT, _TOWNS = 9, 16, 25
_OWN_GROUND_KM = 25
_OPENSTREETMAP_TERMS = "https://www.openstreetmap.org/copyright"
_SCHEMA = {
    "strokes": schema.STROKES,
    "names": [
        ("city", schema.CITIES, 0),
        *((name, kind.match, kind.from_zoom) for name, kind in schema.LANDMARK_TYPES.items()),
        ("water", schema.WATERS, 0),
    ],
    "firstZoom": _PACKS_FROM_ZOOM,
}
_WORDS = {
    "title": msg("Map"),
    "zoomIn": msg("Zoom in"),
    "zoomOut": msg("Zoom out"),
    "keys": msg("Arrow keys move the map. Enter clicks its middle."),
    "m": msg("{distance} m"),
    "km": msg("{distance} km"),
    "names": msg("On the map: {names}"),
}
"""For map.js, which fills in the blanks that are left."""


@dataclass(frozen=True)
class Camera:
    """What a map shows."""

    zoom: int
    bounds: Bounds
    centre: tuple[float, float]


class Sketch(NamedTuple):
    """An area that the user is drawing."""

    name: str
    """Tells it from any earlier one."""
    corners: list[list[float]]
    """Longitudes and latitudes."""


def camera(key: str, area: Bounds) -> Camera:
    """Give what a map shows now: `area`, until the user moves it."""
    moved: Camera | None = controls.choice(("camera", key, area)).value
    return moved or Camera(_zoom_to_fit(area), area.widened(), area.middle)


def pan(key: str, area: Bounds, to: tuple[float, ...]) -> None:
    """Move a map to a point."""
    _pans()[key, area] = to


def _pans() -> dict[tuple[str, Bounds], Any]:
    return state.during_visit("pans", dict)


def _zoom_to_fit(area: Bounds) -> int:
    stretch = 1 / math.cos(math.radians((area.south + area.north) / 2))
    pixels_a_degree = min(USUAL_WIDTH / (area.east - area.west), HEIGHT / (stretch * (area.north - area.south)))
    return int(np.clip(math.log2(pixels_a_degree * 360 / 256), 2, _CLOSEST_FIT))


def streets_for(area: Bounds) -> Streets:
    """Give the packs that a map may draw. A shared app shows a visitor only those of her own ground."""
    session = state.session()
    if session.current.origin == "sample":
        # Invented reports must not seem to be from real streets.
        return sample_streets.sample_streets()
    return session.streets.around(Bounds.around(*area.middle, _OWN_GROUND_KM)) if session.shared else session.streets


def has_streets(area: Bounds, seen: Camera) -> bool:
    """Tell whether a pack's streets lie under the middle of a map."""
    drawable = Streets(tuple(pack for pack in streets_for(area).packs if min(pack.ranges) < seen.zoom))
    return seen.zoom >= _PACKS_FROM_ZOOM and drawable.cover(*seen.centre)


def draw(
    key: str,
    area: Bounds,
    drawn: Drawn,
    marks: Sequence[Label] = (),
    on_click: Callable[[float, float], None] | None = None,
    sketch: controls.Slot[Sketch | None] | None = None,
    finding: str = "",
) -> None:
    """Draw a map where the user last left it. It opens afresh when `area` changes.

    `marks` get room before other labels. While `sketch` holds one, clicks add corners to it.
    A screen reader gets the `finding` in place of the picture.
    """
    position, seen = controls.choice(("camera", key, area)), camera(key, area)
    # Any change to the base map would load it again, so it keeps the view with which it came on screen.
    on_screen = state.during_visit("maps", dict[str, tuple[Bounds, str, Camera | None]])
    if key not in on_screen or on_screen[key][0] != area:
        on_screen[key] = area, events.new_key(), position.value
        _pans().pop((key, area), None)
    _, name, opened_at = on_screen[key]
    base = _base_map(area, opened_at)
    sketched = sketch.value if sketch else None
    earlier = events.value_of(name) or {}

    def changed(reported: dict[str, Any]) -> None:
        corners = reported.get("bounds", {})
        if (low := corners.get("_southWest")) and low["lat"] is not None:
            bounds = Bounds(low["lat"], low["lng"], corners["_northEast"]["lat"], corners["_northEast"]["lng"])
            position.set(Camera(reported["zoom"], bounds, bounds.middle))
        if sketch and sketched:
            line = reported.get("last_active_drawing") or {"properties": {}}
            if line["properties"].get("name") == sketched.name:
                sketch.set(sketched._replace(corners=line["geometry"]["coordinates"]))
        # The component repeats its last click with every pan and zoom.
        elif on_click and (click := reported.get("last_clicked")) and click != earlier.get("last_clicked"):
            on_click(click["lat"], (click["lng"] + 180) % 360 - 180)

    ground, towns = _ground(area, seen)
    words = {name: encoded(each) for name, each in (_WORDS | {"finding": finding}).items()}
    if seen.zoom <= _COAST_UNTIL_ZOOM:
        Script("credit", _as_html(msg("Land: {source}", source="Natural Earth"))).add_to(ground)
    Script("speak", language().code, words).add_to(ground)
    Script("sketch", *(sketched or ("", [])), ACCENT).add_to(ground)
    # A pack names the streets and districts itself, and a listed place needs its name only once.
    said = {mark.text for mark in marks}
    labels = [
        each for each in drawn.labels if each.kind != "name" or not (each.text in said or has_streets(area, seen))
    ]
    towns = [town for town in towns if town.text not in said | {each.text for each in labels}]
    st_folium(
        base,
        key=name,
        height=HEIGHT,
        center=_pans().get((key, area)),
        use_container_width=True,
        feature_group_to_add=[ground, layer(drawn._replace(labels=[*marks, *towns, *labels]), seen.zoom)],
        returned_objects=["zoom", "bounds", "last_clicked", *["last_active_drawing"] * bool(sketch)],
    )
    events.listen(name, changed)


def _base_map(area: Bounds, left_at: Camera | None) -> folium.Map:
    centre, zoom = (left_at.centre, left_at.zoom) if left_at else (area.middle, _zoom_to_fit(area))
    base = folium.Map(centre, tiles=None, zoom_start=zoom, minZoom=2, maxZoom=18)
    library, own = _serve("leaflet", Path(leaflet.BASE_DIR)), _serve("map", asset("map"))
    scripts = [(name, f"{own}{name}.js") for name in ("land", "tiles", "streets", "map")]
    base.default_js, base.default_css = [("leaflet", f"{library}leaflet.js"), *scripts], []
    # Inlined, because the component does not wait for linked style sheets.
    styles = "".join(path.read_text("utf-8") for path in (Path(leaflet.BASE_DIR) / "leaflet.css", asset("map/map.css")))
    page = cast(folium.Figure, base.get_root())
    page.header.add_child(folium.Element(f"{{% raw %}}<style>{styles}</style>{{% endraw %}}"))
    fit = None if left_at else [[area.south, area.west], [area.north, area.east]]
    Script("open", _COAST_UNTIL_ZOOM, fit, _CLOSEST_FIT).add_to(base)
    return base


def _ground(area: Bounds, seen: Camera) -> tuple[folium.FeatureGroup, list[Label]]:
    """Give what lies under the reports: a pack's streets, else online ones if she asked, else the names of towns."""
    group, streets = folium.FeatureGroup(), streets_for(area)
    packs = [
        {"address": _serve(f"streets_{each.folder.name}", each.folder), "ranges": each.ranges} for each in streets.packs
    ]
    code = language().locale.language
    # English keeps the local names, as the list of places does.
    name_field = "name" if code == "en" else f"name:{code}"
    is_invented = state.session().current.origin == "sample"
    credit, top_zoom = (sample_streets.CREDIT, sample_streets.ZOOM) if is_invented else (schema.CREDIT, schema.TOP_ZOOM)
    style = _SCHEMA | {"nameField": name_field, "credit": _as_html(credit), "topZoom": top_zoom}
    Script("streets", packs, style).add_to(group)
    if is_invented:
        return group, []
    if streets.cover(*seen.centre):
        if has_streets(area, seen):
            return group, []
    elif controls.choice(ONLINE).value:
        makers = _as_html(msg("© OpenStreetMap contributors"))
        link = f'<a href="{_OPENSTREETMAP_TERMS}">{makers}</a>'
        folium.TileLayer("OpenStreetMap", attr=link, referrer_policy="origin").add_to(group)
        return group, []
    Script("credit", _as_html(gazetteer.CREDIT)).add_to(group)
    towns = gazetteer.towns_in(seen.bounds, _TOWNS)
    named = zip(town_names(towns), towns[POINT].to_numpy(), strict=True)
    return group, [Label((latitude, longitude), name, "town") for name, (latitude, longitude) in named]


def _as_html(words: str) -> str:
    """Leaflet reads a credit as HTML, and Folium as Jinja, so every letter goes by its number."""
    return f"<bdi>{''.join(f'&#{ord(letter)};' for letter in say(words))}</bdi>"


def _serve(name: str, folder: Path) -> str:
    """Serve a folder as a component does, and give its address as seen from the map's frame."""
    return f"../{components.declare_component(name, path=str(folder)).name}/"
