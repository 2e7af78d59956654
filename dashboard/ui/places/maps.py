"""A Folium map that needs no network: Leaflet, the land outlines and the street packs are served by the app itself."""

import json
import math
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import astuple
from pathlib import Path
from typing import Any, NamedTuple, cast

import folium
import streamlit.components.v1 as components
from folium.template import Template
from streamlit_folium import st_folium
from xstatic.pkg import leaflet

from safecity.corpus import sample_streets
from safecity.exports.figure_style import ACCENT
from safecity.geography import gazetteer
from safecity.geography.bounds import Bounds
from safecity.geography.distances import KM_A_DEGREE, POINT
from safecity.geography.naming import town_names
from safecity.geography.streets import schema
from safecity.geography.streets.packs import Streets
from safecity.messages import msg
from safecity.paths import asset
from ui import controls, events, state
from ui.places.layers import Drawn, Label
from ui.translation import language, say

HEIGHT = 600
"""In pixels. A map is taken to be as wide, until it says otherwise."""
WORLD = Bounds(-45, -100, 60, 140)
ONLINE = "online streets"
"""Names the choice that puts OpenStreetMap's own tiles under ground that no pack covers."""
_COAST_UNTIL_ZOOM = 5
"""Natural Earth's coast may be 5 km out, which is a pixel at this zoom."""
_PACKS_FROM_ZOOM = 9
_CLOSEST_FIT = 16
_TOWNS = 25
_OWN_GROUND_KM = 25
_KEY_PIXELS = 16
"""How far an arrow key moves the map: less than a hexagon, so that Enter can reach each one."""
_OPENSTREETMAP_TERMS = "https://www.openstreetmap.org/copyright"
_STYLES = "".join(path.read_text("utf-8") for path in (Path(leaflet.BASE_DIR, "leaflet.css"), asset("map/map.css")))
_SCHEMA = {
    "strokes": schema.STROKES,
    "names": [
        ("city", schema.CITIES, 0),
        *((name, each.match, each.from_zoom) for name, each in schema.LANDMARK_TYPES.items()),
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


class Camera(NamedTuple):
    """What a map shows."""

    turn: str
    """Changes when the app moves the map, and stays while the user does."""
    centre: tuple[float, float]
    zoom: int
    bounds: Bounds


class Sketch(NamedTuple):
    """An area that the user is drawing."""

    name: str
    """Tells it from any earlier one."""
    corners: list[list[float]]
    """Longitudes and latitudes."""


class _Call(folium.MacroElement):
    """A call into map.js, with the map or layer that this is added to, and a value that no template can misread."""

    _template = Template("{% macro script(this, kwargs) %}{{ this.call(this._parent.get_name()) }}{% endmacro %}")

    def __init__(self, function: str, value: object) -> None:
        super().__init__()
        encoded = b64encode(json.dumps(value).encode()).decode()
        self.call = lambda parent: f'SafeCityMap.{function}({parent}, JSON.parse(atob("{encoded}")));'

    def render(self, **_: Any) -> str:
        """Spare Folium the work, since the component reads the template itself."""
        return ""


def camera(key: str, area: Bounds) -> Camera:
    """Give what a map shows now: `area`, until the user moves it."""
    if not controls.choice(("camera", key, area)).value:
        tall = (area.north - area.south) / math.cos(math.radians(area.middle[0]))
        fit = math.log2(HEIGHT / max(area.east - area.west, tall) * 360 / 256)
        _aim(key, area, area.middle, int(min(max(fit, 2), _CLOSEST_FIT)))
    seen: Camera = controls.choice(("camera", key, area)).value
    return seen


def bring_into_sight(key: str, area: Bounds, point: tuple[float, float]) -> None:
    """Move a map to a point, unless it shows that already."""
    if not (seen := camera(key, area)).bounds.holds_point(*point):
        _aim(key, area, point, seen.zoom)


def _aim(key: str, area: Bounds, centre: tuple[float, float], zoom: int) -> None:
    km = HEIGHT / 2 * 360 / (256 * 2**zoom) * KM_A_DEGREE * math.cos(math.radians(centre[0]))
    controls.choice(("camera", key, area)).set(Camera(events.new_key(), centre, zoom, Bounds.around(*centre, km)))


def streets_for(area: Bounds) -> Streets:
    """Give the packs that a map may draw. A shared app shows a visitor only those of her own ground."""
    session = state.session()
    if _is_invented():
        # Invented reports must not seem to be from real streets.
        return sample_streets.sample_streets()
    return session.streets.around(Bounds.around(*area.middle, _OWN_GROUND_KM)) if session.shared else session.streets


def draw(
    key: str,
    area: Bounds,
    drawn: Drawn,
    marks: Sequence[Label] = (),
    on_click: Callable[[float, float], None] | None = None,
    sketch: controls.Slot[Sketch | None] | None = None,
    finding: str = "",
    *,
    measured: bool = False,
) -> None:
    """Draw a map where the user last left it for this `area`.

    `marks` get room before other labels. While `sketch` holds one, clicks add corners to it. A screen reader gets the
    `finding` in place of the picture. A `measured` map reports its true bounds at once, which draws the page again.
    """
    seen = camera(key, area)
    sketched = sketch.value if sketch else None
    streets = streets_for(area)
    last_click = _news(events.value_of(key)).get("click")

    def changed(value: dict[str, Any]) -> None:
        if (news := _news(value)).get("turn") != seen.turn:
            return
        moved = Camera(seen.turn, tuple(news["centre"]), news["zoom"], Bounds(*news["bounds"]))
        controls.choice(("camera", key, area)).set(moved)
        if sketch and sketched:
            if news["sketch"][0] == sketched.name:
                sketch.set(Sketch(*news["sketch"]))
        # The map repeats its last click with every pan and zoom.
        elif on_click and (click := news["click"]) and click != last_click:
            on_click(click["lat"], click["lng"])

    layer = folium.FeatureGroup()
    is_covered = streets.cover(*seen.centre)
    credits = [msg("Land: {source}", source="Natural Earth")] if seen.zoom <= _COAST_UNTIL_ZOOM else []
    drawable = Streets(tuple(pack for pack in streets.packs if min(pack.ranges) < seen.zoom))
    has_streets = seen.zoom >= _PACKS_FROM_ZOOM and drawable.cover(*seen.centre)
    # A pack names the streets and districts itself, and a listed place needs its name only once.
    said = {mark.text for mark in marks}
    labels = [each for each in drawn.labels if each.classes != "name" or not (has_streets or each.text in said)]
    if controls.choice(ONLINE).value and not is_covered and not _is_invented():
        credit = _as_html(msg("© OpenStreetMap contributors"))
        link = f'<a href="{_OPENSTREETMAP_TERMS}">{credit}</a>'
        folium.TileLayer("OpenStreetMap", attr=link, referrer_policy="origin").add_to(layer)
    elif not has_streets and not _is_invented():
        credits.append(gazetteer.CREDIT)
        labels = [*_towns(seen.bounds, said | {each.text for each in labels}), *labels]
    if drawn.shapes:
        features = {"type": "FeatureCollection", "features": drawn.shapes}
        folium.GeoJson(features, on_each_feature=folium.JsCode("SafeCityMap.shape")).add_to(layer)
    scene = {
        "language": language().code,
        "words": {name: say(each) for name, each in (_WORDS | {"finding": finding}).items()},
        "camera": [*seen[:3], astuple(area), measured],
        "streets": _streets(streets),
        "credits": list(map(_as_html, credits)),
        "sketch": [*(sketched or ("", [])), ACCENT],
        "dots": drawn.dots,
        "labels": [(at, say(words), classes, say(amount)) for at, words, classes, amount in (*marks, *labels)],
    }
    st_folium(
        _base_map(),
        key=key,
        height=HEIGHT,
        use_container_width=True,
        render=False,
        feature_group_to_add=layer.add_child(_Call("draw", scene)),
        # With the bounds among these, every map would report as it opens, and so have its page drawn twice.
        returned_objects=["all_drawings"],
    )
    events.listen(key, changed)


def _news(value: dict[str, Any] | None) -> dict[str, Any]:
    """Give what map.js last told, which it passes off as the map's one drawing."""
    return next(iter((value or {}).get("all_drawings") or ()), {})


def _base_map() -> folium.Map:
    """Make the empty map. It is always the same, since any change would load it again."""
    base = folium.Map(tiles=None, minZoom=2, maxZoom=18, keyboardPanDelta=_KEY_PIXELS)
    library = _serve("leaflet", Path(leaflet.BASE_DIR))
    own = _serve("map", asset("map"))
    scripts = [(name, f"{own}{name}.js") for name in ("tiles", "streets", "map")]
    base.default_js = [("leaflet", f"{library}leaflet.js"), *scripts]
    base.default_css = []
    # Inlined, because the component does not wait for linked style sheets.
    styles = folium.Element(f"{{% raw %}}<style>{_STYLES}</style>{{% endraw %}}")
    cast(folium.Figure, base.get_root()).header.add_child(styles)
    _Call("open", _COAST_UNTIL_ZOOM).add_to(base)
    return base


def _is_invented() -> bool:
    return state.session().current.origin == "sample"


def _streets(streets: Streets) -> list[Any]:
    """Give the packs and their style, as streets.js takes them."""
    packs = [
        {"address": _serve(f"streets_{each.folder.name}", each.folder), "ranges": each.ranges} for each in streets.packs
    ]
    code = language().locale.language
    # English keeps the local names, as the list of places does.
    name_field = "name" if code == "en" else f"name:{code}"
    credit, top_zoom = (
        (sample_streets.CREDIT, sample_streets.ZOOM) if _is_invented() else (schema.CREDIT, schema.TOP_ZOOM)
    )
    return [packs, _SCHEMA | {"nameField": name_field, "credit": _as_html(credit), "topZoom": top_zoom}]


def _towns(bounds: Bounds, said: set[str]) -> list[Label]:
    towns = gazetteer.towns_in(bounds, _TOWNS)
    named = zip(town_names(towns), towns[POINT].to_numpy().tolist(), strict=True)
    return [Label(point, name, "town") for name, point in named if name not in said]


def _as_html(words: str) -> str:
    """Leaflet reads a credit as HTML, and Folium as Jinja, so every letter goes by its number."""
    return f"<bdi>{''.join(f'&#{ord(letter)};' for letter in say(words))}</bdi>"


def _serve(name: str, folder: Path) -> str:
    """Serve a folder as a component does, and give its address as seen from the map's frame."""
    return f"../{components.declare_component(name, path=str(folder)).name}/"
