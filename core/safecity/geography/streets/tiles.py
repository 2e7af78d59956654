"""Reading one vector tile."""

import gzip
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from google.protobuf.message import DecodeError
from mapbox_vector_tile.decoder import TileData
from mercantile import Tile
from numpy.typing import ArrayLike, NDArray

from safecity.errors import SafeCityError
from safecity.geography.streets.schema import LAYERS, Match
from safecity.messages import msg

MAX_TILE_BYTES = 16 * 2**20
_GZIP = b"\x1f\x8b"
_NAME_FIELDS = ("name", "name:en", "name_en", "name:latin", "name:hi", "name:ar", "name:es", "name:fr")
_IN_A_LANGUAGE = re.compile("name:([a-z]{2,3})")
_NESTING = {"Point": 0, "MultiPoint": 1, "LineString": 1, "MultiLineString": 2, "Polygon": 2, "MultiPolygon": 3}


class DamagedTile(SafeCityError):
    """A tile cannot be read."""

    def __init__(self) -> None:
        super().__init__(msg("These streets are damaged, so they were not installed."))


class Feature(NamedTuple):
    """A point, line or area in a tile."""

    names: list[str]
    """The local name first, then any others."""
    parts: list[list[list[int]]]
    """Its points, lines or rings, in its layer's units. See `VectorTile.on_map`."""
    is_area: bool
    by_language: dict[str, str]
    """Its names, by the code of their language."""


class VectorTile:
    """One tile's layers. Only the features that are asked for are decoded, since a city's tile holds thousands."""

    def __init__(self, tile: Tile, content: bytes) -> None:
        self._tile = tile
        try:
            if content.startswith(_GZIP):
                unpacker = zlib.decompressobj(zlib.MAX_WBITS | 16)
                content = unpacker.decompress(content, MAX_TILE_BYTES)
                if not unpacker.eof:
                    raise DamagedTile
            self._data = TileData(content)
        except (zlib.error, DecodeError):
            raise DamagedTile from None
        self._layers = {layer.name: layer for layer in self._data.tile.layers if layer.name in LAYERS}
        self._fields: dict[tuple[str, str], dict[str, list[Any]]] = {}

    @property
    def layers(self) -> set[str]:
        """The names of the layers that it has, of those that a pack keeps."""
        return set(self._layers)

    def packed(self) -> bytes:
        """Give the layers that a pack keeps, as a gzipped tile."""
        kept = type(self._data.tile)(layers=self._layers.values())
        return gzip.compress(kept.SerializePartialToString(), 3, mtime=0)

    def features(self, match: Match, *, named: bool = False) -> Iterator[Feature]:
        """Yield the features that match, or only the `named` ones."""
        if (layer := self._layers.get(match.layer)) is None:
            return
        try:
            by_value = self._by_value(match) if match.field else {}
            chosen = (
                [each for value in match.values for each in by_value.get(value, ())] if match.field else layer.features
            )
            keys = {key: number for number, key in enumerate(layer.keys)}
            name_keys = [keys[field] for field in _NAME_FIELDS if field in keys] if named else []
            languages = {number: found[1] for key, number in keys.items() if (found := _IN_A_LANGUAGE.fullmatch(key))}
            for feature in chosen:
                tags = _tags(feature) if named else {}
                names = [_clean(layer.values[tags[key]].string_value) for key in name_keys if key in tags]
                if (names := list(dict.fromkeys(filter(None, names)))) or not named:
                    tagged = ((languages[key], value) for key, value in tags.items() if key in languages)
                    others = {
                        code: name for code, value in tagged if (name := _clean(layer.values[value].string_value))
                    }
                    yield self._decoded(feature, names, others)
        except (IndexError, ValueError, TypeError, AttributeError):
            raise DamagedTile from None

    def on_map(self, layer: str, corners: ArrayLike) -> NDArray[np.float64]:
        """Turn a layer's units into positions on a web map of the world that is 1 wide, from the north-west."""
        within = np.asarray(corners, float) / max(self._layers[layer].extent, 1)
        return np.asarray((within + np.array([self._tile.x, self._tile.y])) / 2**self._tile.z)

    def _by_value(self, match: Match) -> dict[str, list[Any]]:
        if (match.layer, match.field) not in self._fields:
            layer = self._layers[match.layer]
            by_value = defaultdict(list)
            key = next((number for number, name in enumerate(layer.keys) if name == match.field), None)
            text = cache(lambda number: layer.values[number].string_value)
            for feature in layer.features:
                if key in (fields := (tags := feature.tags[:])[::2]):
                    by_value[text(tags[2 * fields.index(key) + 1])].append(feature)
            self._fields[match.layer, match.field] = by_value
        return self._fields[match.layer, match.field]

    def _decoded(self, feature: Any, names: list[str], by_language: dict[str, str]) -> Feature:
        shape = self._data.parse_geometry(feature.geometry[:], feature.type, 0, True, None)
        nested = shape["coordinates"]
        depth = _NESTING[shape["type"]]
        parts = [[nested]] if depth == 0 else [nested] if depth == 1 else nested
        parts = [ring for polygon in parts for ring in polygon] if depth == 3 else parts
        return Feature(names, list(filter(None, parts)), shape["type"].endswith("Polygon"), by_language)


def _tags(feature: Any) -> dict[int, int]:
    tags = feature.tags[:]
    return dict(zip(tags[::2], tags[1::2], strict=True))


@lru_cache(maxsize=4096)
def _clean(name: str) -> str:
    """Shorten a name and remove its control codes, since anyone can edit a map's names."""
    return " ".join("".join(each for each in name[:120] if each >= " " and not "\x7f" <= each <= "\x9f").split())


def to_degrees(on_map: NDArray[np.float64]) -> NDArray[np.float64]:
    """Turn positions on a web map of the world into latitudes and longitudes.

    >>> to_degrees(np.array([[0.75, 0.5]])).tolist()
    [[0.0, 90.0]]
    """
    across, down = on_map.T
    return np.column_stack([np.degrees(np.arctan(np.sinh(np.pi * (1 - 2 * down)))), 360 * across - 180])
