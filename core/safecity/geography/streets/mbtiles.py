"""Installing a street pack from an MBTiles file, for a computer that is never online."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from mercantile import Tile

from safecity.errors import SafeCityError
from safecity.geography.streets.packs import Pack, install
from safecity.geography.streets.schema import TOP_ZOOM
from safecity.geography.streets.tiles import DamagedTile
from safecity.messages import msg
from safecity.progress import Progress, silent

MAX_MEGABYTES = 500
MAX_TILES = 20_000
_TOO_LARGE = msg(
    "A street pack may hold {tiles} tiles and {megabytes} MB at most; make one of a single city.",
    tiles=MAX_TILES,
    megabytes=MAX_MEGABYTES,
)
_WANTED = f"FROM tiles WHERE zoom_level BETWEEN 0 AND {TOP_ZOOM}"


def install_file(source: Path | bytes, progress: Progress = silent) -> Pack:
    """Install the vector tiles of an MBTiles file. Raises `SafeCityError` for any other file, or too large a one."""
    if (source.stat().st_size if isinstance(source, Path) else len(source)) > MAX_MEGABYTES * 2**20:
        raise SafeCityError(_TOO_LARGE)
    try:
        with closing(_opened(source)) as database:
            formats = database.execute("SELECT value FROM metadata WHERE name = 'format'").fetchone()
            if formats and formats[0] in ("png", "jpg", "jpeg", "webp"):
                raise SafeCityError(msg("This MBTiles file holds pictures; streets need vector tiles (OpenMapTiles)."))
            (count,) = database.execute(f"SELECT count(*) FROM (SELECT 1 {_WANTED} LIMIT {MAX_TILES + 1})").fetchone()
            if count > MAX_TILES:
                raise SafeCityError(_TOO_LARGE)
            return install(_tiles(database), count, progress=progress)
    except sqlite3.Error:
        raise SafeCityError(msg("This is not an MBTiles file, or it is damaged.")) from None


def _opened(source: Path | bytes) -> sqlite3.Connection:
    if isinstance(source, Path):
        return sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro&immutable=1", uri=True)
    database = sqlite3.connect(":memory:")
    # These two bytes of the header may ask for a write-ahead log, which a database in memory cannot have.
    database.deserialize(source[:18] + b"\x01\x01" + source[20:])
    return database


def _tiles(database: sqlite3.Connection) -> Iterator[tuple[Tile, bytes]]:
    for *address, content in database.execute(f"SELECT zoom_level, tile_column, tile_row, tile_data {_WANTED}"):
        zoom, column, row = address
        if not (all(isinstance(each, int) for each in address) and isinstance(content, bytes | None)):
            raise DamagedTile
        if 0 <= column < 2**zoom and 0 <= row < 2**zoom:
            # MBTiles counts rows from the south.
            yield Tile(column, 2**zoom - 1 - row, zoom), content or b""
