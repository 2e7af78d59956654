"""What is drawn and what is named, in the terms of the OpenMapTiles schema. The screen and the brief both read this."""

from typing import NamedTuple

from safecity.messages import msg

CREDIT = msg("© OpenMapTiles Data from OpenStreetMap")
TOP_ZOOM = 14
"""The schema's most detailed tiles, and the only ones that hold every landmark."""


class Match(NamedTuple):
    """The features of a layer whose `field` has one of `values`; with no field, all of them."""

    layer: str
    field: str = ""
    values: tuple[str, ...] = ()


class Stroke(NamedTuple):
    """Features that are drawn alike."""

    match: Match
    ink: str
    """Names a colour in the map's and the brief's style sheets."""
    width: float
    """Of a line, in pixels at zoom 14. With 0, areas are filled."""
    from_zoom: int = 0


def _roads(*classes: str) -> Match:
    return Match("transportation", "class", classes)


STROKES = (
    Stroke(Match("landcover", "class", ("grass", "wood")), "park", 0),
    Stroke(Match("landuse", "class", ("stadium", "pitch", "playground", "cemetery")), "park", 0),
    Stroke(Match("water"), "water", 0),
    Stroke(Match("waterway", "class", ("river", "canal")), "water", 2),
    Stroke(_roads("path", "track", "service", "pier"), "lane", 0.4, 15),
    Stroke(_roads("minor"), "lane", 1, 12),
    Stroke(_roads("secondary", "tertiary", "busway"), "road", 1.8, 10),
    Stroke(_roads("motorway", "trunk", "primary"), "road", 2.8),
    Stroke(_roads("rail", "transit"), "rail", 1, 9),
)
"""From the bottom up."""


class LandmarkType(NamedTuple):
    """A type of public landmark. Homes, shops, schools, clinics and places of worship are never landmarks."""

    match: Match
    reach_m: int
    """How far away a local would still call a spot after it."""
    from_zoom: int = 15
    """Where the map starts to show its name."""


def _points(*subclasses: str) -> Match:
    return Match("poi", "subclass", subclasses)


STATION = "station"
STOP = "stop"
STREET = "street"
NEIGHBOURHOOD = "neighbourhood"
_STREET_CLASSES = ("motorway", "trunk", "primary", "secondary", "tertiary", "minor")
LANDMARK_TYPES = {
    NEIGHBOURHOOD: LandmarkType(Match("place", "class", ("suburb", "quarter", "neighbourhood", "village")), 500, 12),
    STATION: LandmarkType(_points("station", "subway", "halt"), 350, 13),
    "bus station": LandmarkType(_points("bus_station"), 250, 14),
    "ferry": LandmarkType(_points("ferry_terminal"), 150),
    "stadium": LandmarkType(_points("stadium"), 300, 14),
    "market": LandmarkType(_points("marketplace", "mall"), 200),
    "college": LandmarkType(_points("university", "college"), 150),
    "park": LandmarkType(Match("poi", "class", ("park",)), 150),
    "junction": LandmarkType(Match("transportation_name", "subclass", ("junction",)), 150),
    STREET: LandmarkType(Match("transportation_name", "class", _STREET_CLASSES), 80, 13),
    STOP: LandmarkType(_points("bus_stop", "tram_stop"), 110, 17),
}
"""In the order in which their names get room on a map."""
CITIES = Match("place", "class", ("city", "town"))
WATERS = Match("water_name")
LAYERS = frozenset(
    {*(stroke.match.layer for stroke in STROKES), *(kind.match.layer for kind in LANDMARK_TYPES.values()), WATERS.layer}
)
"""All that a pack keeps. Buildings and house numbers are not among them."""
