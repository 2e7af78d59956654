"""The pins of a KML file, as Google My Maps and Google Earth save it."""

import html
import re
from collections.abc import Iterator
from typing import IO
from xml.etree import ElementTree

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.reports.reading.account import Cause
from safecity.reports.reading.formats.records import Record, Sheet
from safecity.reports.reading.lexicon.matching import is_just
from safecity.reports.reading.limits import check_shape

LAYER = "Layer"
_NAME = "Pin name"
_STORY = "Description"
_GEOMETRY = "Coordinates"
_BREAK = re.compile(r"<br ?/?>|</(p|div|tr)>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


def kml_sheet(file: IO[bytes], name: str) -> Sheet:
    """Return a row for each placemark, with its layer and a column for each of the map's own fields."""
    try:
        root = ElementTree.parse(file).getroot()
        placemarks = list(_placemarks(root, ""))
    except (ElementTree.ParseError, ValueError, RecursionError):
        raise SafeCityError(msg("{file} is a damaged KML file; export the map again.", file=name)) from None
    if not placemarks and root.find(".//{*}NetworkLink") is not None:
        raise SafeCityError(
            msg("{file} only links to a map online; export it again without 'Keep data up to date'.", file=name)
        )
    headers = tuple(dict.fromkeys(header for fields in placemarks for header, cell in fields.items() if cell))
    check_shape(name, len(placemarks), len(headers))

    def records() -> Iterator[Record]:
        for position, fields in enumerate(placemarks, 1):
            # People draw routes and wards on the same map.
            is_drawing = fields[_GEOMETRY].startswith("LINE") and not fields[_STORY]
            cells = [fields.get(header, "") for header in headers]
            yield Record(position, cells, Cause.NO_REPORT if is_drawing else None)

    return Sheet(records, headers)


def _placemarks(container: ElementTree.Element, layer: str) -> Iterator[dict[str, str]]:
    for element in container:
        name = element.tag.rpartition("}")[2]
        if name == "Placemark":
            yield _fields(element) | {LAYER: layer}
        elif name in ("Document", "Folder"):
            yield from _placemarks(element, _own_name(element) if name == "Folder" else layer)


def _fields(placemark: ElementTree.Element) -> dict[str, str]:
    data = {each.get("name", ""): _text(each, "{*}value") for each in placemark.iterfind(".//{*}Data")}
    data |= {each.get("name", ""): each.text or "" for each in placemark.iterfind(".//{*}SimpleData")}
    data.pop("gx_media_links", None)
    description = _TAG.sub("", _BREAK.sub("\n", _text(placemark, "{*}description")))
    # My Maps repeats the fields in the description, and among them may be a reporter's name.
    if any(f"{header}:" in html.unescape(description) for header in data):
        description = ""
    own = {
        _NAME: _own_name(placemark),
        _STORY: description.strip(),
        "Date": _text(placemark, "{*}TimeStamp/{*}when") or _text(placemark, "{*}TimeSpan/{*}begin"),
        "Street address": _text(placemark, "{*}address"),
        _GEOMETRY: _geometry(placemark),
    }
    return own | {header: cell for header, cell in data.items() if cell and header != _GEOMETRY}


def _own_name(element: ElementTree.Element) -> str:
    name = _text(element, "{*}name")
    return "" if is_just("unnamed", re.sub(r"\d+$", "", name)) else name


def _geometry(placemark: ElementTree.Element) -> str:
    """Give well-known text. KML writes each corner as longitude,latitude,height."""
    written = _text(placemark, ".//{*}Point/{*}coordinates") or _text(placemark, ".//{*}coordinates")
    corners = [" ".join(corner.split(",")[:2]) for corner in re.sub(r"\s*,\s*", ",", written).split()]
    return f"{'LINESTRING' if corners[1:] else 'POINT'} ({', '.join(corners)})" if corners else ""


def _text(element: ElementTree.Element, path: str) -> str:
    return element.findtext(path, "").strip()
