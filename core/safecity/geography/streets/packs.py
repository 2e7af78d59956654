"""Street packs on disk: installing, listing, reading and removing them.

A pack is a folder of tiles, with a table of their landmarks. The folder's name is random, so that neither a listing of
files nor a guess at the app's addresses tells which cities have one.
"""

import json
import secrets
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from functools import lru_cache
from pathlib import Path

import mercantile
import pandas as pd
from mercantile import Tile

from safecity.errors import SafeCityError
from safecity.geography import gazetteer
from safecity.geography.bounds import Bounds
from safecity.geography.distances import POINT
from safecity.geography.gazetteer import Town
from safecity.geography.local_names import town_name
from safecity.geography.streets import schema
from safecity.geography.streets.landmarks import COLUMNS, landmarks_in, no_landmarks
from safecity.geography.streets.tiles import VectorTile
from safecity.messages import Message, msg
from safecity.paths import home, private_folder
from safecity.progress import Progress, silent

FOLDER = "streets"
_FORMAT = 1
_COARSER = 2
"""How many zooms a missing tile may give way to."""
_MANIFEST = "pack.json"
_LANDMARKS = "landmarks.parquet"
_HALF_MADE = ".new-"
_ABANDONED_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Pack:
    """The streets of one city."""

    folder: Path
    name: str
    bounds: Bounds
    ranges: dict[int, list[int]] = field(compare=False)
    """By zoom, the first column and row of its tiles, and the last. Some tiles within may be missing."""
    megabytes: float = field(compare=False)

    @property
    def city(self) -> Message:
        """Its name, in the reader's language."""
        return town_name(self.name)

    @property
    def news(self) -> Message:
        """The sentence that tells her that it is installed."""
        return msg("The streets of {city} are installed.", city=self.city)

    def path_of(self, tile: Tile) -> Path:
        """Give where a tile is, if the pack has it."""
        return self.folder / file_name(tile)

    def remove(self) -> None:
        """Delete the pack."""
        (self.folder / _MANIFEST).unlink(missing_ok=True)
        shutil.rmtree(self.folder, ignore_errors=True)


def file_name(tile: Tile) -> str:
    """Name a tile's file. streets.js asks for it by the same name."""
    return f"{tile.z}-{tile.x}-{tile.y}.gz"


def _extent(ranges: dict[int, list[int]]) -> Bounds:
    left, top, right, bottom = ranges[zoom := max(ranges)]
    first = mercantile.bounds(left, top, zoom)
    last = mercantile.bounds(right, bottom, zoom)
    return Bounds(last.south, first.west, first.north, last.east)


@dataclass(frozen=True)
class Streets:
    """Some packs, read as one. The newest comes first, and wins where they overlap."""

    packs: tuple[Pack, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.packs)

    def around(self, bounds: Bounds) -> "Streets":
        """Select the packs that have any of some ground."""
        return Streets(tuple(pack for pack in self.packs if pack.bounds.meets(bounds)))

    def cover(self, latitude: float, longitude: float) -> bool:
        """Tell whether any pack has a point's streets."""
        return any(pack.bounds.holds_point(latitude, longitude) for pack in self.packs)

    def landmarks(self, near: pd.DataFrame) -> pd.DataFrame:
        """Give the landmarks of every pack that holds one of some points."""
        return Streets(tuple(pack for pack in self.packs if pack.bounds.holds(near).any())).all_landmarks()

    def all_landmarks(self) -> pd.DataFrame:
        """Give the landmarks of every pack."""
        tables = list(map(_read_landmarks, self.packs))
        return pd.concat(tables, ignore_index=True) if tables else no_landmarks()

    def tiles(self, bounds: Bounds, zoom: int) -> dict[Tile, VectorTile]:
        """Read the tiles of some ground, coarsest first. One that no pack has gives way to a coarser one."""
        found: dict[Tile, Path] = {}
        for wanted in mercantile.tiles(bounds.west, bounds.south, bounds.east, bounds.north, zoom):
            west, south, east, north = mercantile.bounds(wanted)
            packs = self.around(Bounds(south, west, north, east)).packs
            steps = range(min(zoom, _COARSER) + 1)
            tiles = (Tile(wanted.x >> up, wanted.y >> up, zoom - up) for up in steps)
            paths = ((tile, pack.path_of(tile)) for tile in tiles for pack in packs)
            found.update([each for each in paths if each[1].exists()][:1])
        return {tile: VectorTile(tile, found[tile].read_bytes()) for tile in sorted(found, key=lambda tile: tile.z)}


@lru_cache(maxsize=8)
def _read_landmarks(pack: Pack) -> pd.DataFrame:
    try:
        landmarks = pd.read_parquet(pack.folder / _LANDMARKS)
    except (OSError, ValueError):
        raise SafeCityError(
            msg("The streets of {city} are damaged. Remove them, and get them again.", city=pack.city)
        ) from None
    # The first packs kept no names by language.
    return landmarks if "by_language" in landmarks else landmarks.assign(by_language="{}")


def installed() -> Streets:
    """Find the packs on this computer."""
    found = []
    for manifest in (home() / FOLDER).glob(f"[!.]*/{_MANIFEST}"):
        with suppress(OSError, ValueError, LookupError, TypeError):
            said = json.loads(manifest.read_text("utf-8"))
            if said["format"] == _FORMAT:
                ranges = {int(zoom): corners for zoom, corners in said["ranges"].items()}
                bounds = Bounds(*said["bounds"])
                found.append(
                    (said["installed"], Pack(manifest.parent, said["name"], bounds, ranges, said["megabytes"]))
                )
    return Streets(tuple(pack for _, pack in sorted(found, key=lambda pair: -pair[0])))


def install(
    tiles: Iterable[tuple[Tile, bytes]], count: int, town: Town | None = None, progress: Progress = silent
) -> Pack:
    """Make a pack of `count` tiles, in place of any of the same ground. It appears whole or not at all.

    It covers a `town`'s box; or with none, the ground of its finest tiles, under the name of its landmarks' city.
    """
    shelf = private_folder(FOLDER)
    token = secrets.token_hex(12)
    for left in shelf.glob(f"{_HALF_MADE}*"):
        if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
            shutil.rmtree(left, ignore_errors=True)
    scratch = private_folder(FOLDER, _HALF_MADE + token)
    earlier = installed()
    try:
        ranges, landmarks = _write_tiles(scratch, tiles, lambda done: progress(done / count))
        bounds = town.box if town else _extent(ranges)
        middle = landmarks[POINT].median().tolist() if len(landmarks) else bounds.middle
        landmarks.to_parquet(scratch / _LANDMARKS, index=False)
        megabytes = sum(path.stat().st_size for path in scratch.iterdir()) / 2**20
        pack = Pack(shelf / token, (town or gazetteer.city_at(*middle)).full_name, bounds, ranges, megabytes)
        said = {
            "format": _FORMAT,
            "installed": time.time(),
            "name": pack.name,
            "bounds": astuple(bounds),
            "ranges": ranges,
            "megabytes": megabytes,
        }
        (scratch / _MANIFEST).write_text(json.dumps(said), "utf-8")
        scratch.rename(pack.folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    for each in earlier.packs:
        if each.bounds == pack.bounds:
            each.remove()
    return pack


def _write_tiles(
    folder: Path, tiles: Iterable[tuple[Tile, bytes]], advance: Progress
) -> tuple[dict[int, list[int]], pd.DataFrame]:
    ranges: dict[int, list[int]] = {}
    landmarks = [no_landmarks()]
    layers = set()
    for done, (tile, content) in enumerate(tiles, 1):
        read = VectorTile(tile, content)
        (folder / file_name(tile)).write_bytes(read.packed())
        left, top, right, bottom = ranges.get(tile.z, [tile.x, tile.y] * 2)
        ranges[tile.z] = [min(left, tile.x), min(top, tile.y), max(right, tile.x), max(bottom, tile.y)]
        layers |= read.layers
        if tile.z == schema.TOP_ZOOM:
            landmarks.append(landmarks_in(read))
        advance(done)
    if "transportation" not in layers:
        raise SafeCityError(msg("These tiles hold no streets in the OpenMapTiles schema, so they were not installed."))
    return ranges, pd.concat(landmarks, ignore_index=True).astype(COLUMNS)
