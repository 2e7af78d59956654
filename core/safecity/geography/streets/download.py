"""Downloading one city's streets from OpenFreeMap, within its terms for offline areas.

Those allow about 50 MB that a user asks for, three requests at a time, with a pause after any error. What is asked for,
and in what order, follows from the town alone, so the server learns nothing of the reports.
"""

import gzip
import json
import os
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import mercantile
import requests
from mercantile import Tile

from safecity.errors import SafeCityError
from safecity.geography.gazetteer import Town
from safecity.geography.local_names import town_name
from safecity.geography.streets import packs
from safecity.geography.streets.schema import TOP_ZOOM
from safecity.geography.streets.tiles import MAX_TILE_BYTES, DamagedTile, VectorTile
from safecity.messages import Message, msg
from safecity.paths import atomic_write, home, private_folder
from safecity.phrases import sentences
from safecity.progress import Progress, silent

SOURCE_VARIABLE = "SAFECITY_STREETS_URL"
OPENFREEMAP = "https://tiles.openfreemap.org/planet"
MAX_MEGABYTES = 50
PAUSES = (1.0, 3.0, 9.0)
"""Seconds before each further try."""
_AT_A_TIME, _FIRST_ZOOM = 3, 6
_TIMEOUT_SECONDS = 30
_LONGEST_PAUSE = 120
_FETCHING_SHARE = 0.8
_UNFINISHED = ".unfinished"
_PLAN = "plan.json"
_RESUME = msg("Try again later; it goes on from where it stopped.")
_one_download = threading.Lock()


def source() -> str:
    """Give the address of the TileJSON that says where the tiles are."""
    return os.environ.get(SOURCE_VARIABLE) or OPENFREEMAP


def what_it_reveals(town: Town) -> Message:
    """Say what a download asks for, and what the server learns."""
    server = "OpenFreeMap" if source() == OPENFREEMAP else urlsplit(source()).hostname
    return msg(
        "This downloads the streets of all of {city}, up to {megabytes} MB, from {server}. That server "
        "learns your internet address and the city. It learns nothing of your reports or where they lie.",
        city=town_name(town.full_name),
        megabytes=MAX_MEGABYTES,
        server=server,
    )


def download(town: Town, progress: Progress = silent) -> Message:
    """Download and install a town's streets, going on from any earlier try, and say what came of it.

    Raises `SafeCityError` if it must stop.
    """
    if not _one_download.acquire(blocking=False):
        raise SafeCityError(msg("Streets are already being downloaded; wait for that to end."))
    try:
        tiles, client = tiles_of(town), _Client()
        template = client.template()
        try:
            files = _fetch(tiles, template, client, progress)
        except _Missing:
            # The service drops its old tiles when it publishes new ones, and two versions may not match at their edges.
            if (newer := client.template()) == template:
                raise
            files = _fetch(tiles, newer, _Client(), progress)
        contents = ((tile, path.read_bytes()) for tile, path in files.items())
        try:
            pack = packs.install(
                contents, len(files), town, lambda share: progress(_FETCHING_SHARE + share * (1 - _FETCHING_SHARE))
            )
        except SafeCityError:
            discard_unfinished()
            raise
        discard_unfinished()
    finally:
        _one_download.release()
    cut = msg("The limit of {megabytes} MB was reached, so the outskirts have less detail.", megabytes=MAX_MEGABYTES)
    return sentences(pack.news, cut if len(files) < len(tiles) else "")


def discard_unfinished() -> None:
    """Delete what a download that was cut short has left."""
    shutil.rmtree(home() / packs.FOLDER / _UNFINISHED, ignore_errors=True)


def tiles_of(town: Town) -> list[Tile]:
    """List a town's tiles: the coarsest first, and of each zoom those nearest its middle, which matter most."""

    def order(tile: Tile) -> tuple[int, int]:
        middle = mercantile.tile(town.longitude, town.latitude, tile.z)
        return tile.z, (tile.x - middle.x) ** 2 + (tile.y - middle.y) ** 2

    box = town.box
    return sorted(
        mercantile.tiles(box.west, box.south, box.east, box.north, range(_FIRST_ZOOM, TOP_ZOOM + 1)), key=order
    )


def _fetch(tiles: list[Tile], template: str, client: "_Client", progress: Progress) -> dict[Tile, Path]:
    """Fill the folder of the unfinished download as far as the size limit, and give the tiles that it has."""
    plan = json.dumps([template, tiles])
    folder = private_folder(packs.FOLDER, _UNFINISHED)
    if not (folder / _PLAN).exists() or (folder / _PLAN).read_text("utf-8") != plan:
        discard_unfinished()
        (private_folder(packs.FOLDER, _UNFINISHED) / _PLAN).write_text(plan, "utf-8")
    sizes = [path.stat().st_size for path in folder.glob("[!.]*.gz")]
    stopped = threading.Event()

    def fetch(tile: Tile) -> None:
        path = folder / packs.file_name(tile)
        if stopped.is_set() or path.exists() or sum(sizes) >= MAX_MEGABYTES * 2**20:
            return
        try:
            content = client.get(
                template.replace("{z}", f"{tile.z}").replace("{x}", f"{tile.x}").replace("{y}", f"{tile.y}")
            )
            VectorTile(tile, content)
            with atomic_write(path) as scratch:
                sizes.append(
                    scratch.write_bytes(content if content.startswith(b"\x1f\x8b") else gzip.compress(content, 6))
                )
        except BaseException:
            stopped.set()
            raise

    with ThreadPoolExecutor(_AT_A_TIME) as pool:
        try:
            for done, _ in enumerate(pool.map(fetch, tiles), 1):
                progress(_FETCHING_SHARE * done / len(tiles))
        except DamagedTile:
            raise SafeCityError(
                sentences(msg("The street server sent something that is not a map."), _RESUME)
            ) from None
        finally:
            stopped.set()
    return {tile: path for tile in tiles if (path := folder / packs.file_name(tile)).exists()}


class _Missing(SafeCityError):
    """The server does not have what was asked for."""


class _Client:
    """Asks the street server. After an error every thread pauses, and not only the one that met it."""

    def __init__(self) -> None:
        self._not_before = 0.0
        self._session = requests.Session()
        # The product's own name would tell the server why the map is wanted.
        self._session.headers["User-Agent"] = f"map-pack-downloader/{version('safecity-explorer')}"

    def template(self) -> str:
        """Ask for the tiles' address, which names their version. They must be on the server that she was told of."""
        try:
            template = urljoin(source(), json.loads(self.get(source()))["tiles"][0])
        except (ValueError, LookupError, TypeError):
            template = ""
        if urlsplit(template)[:2] != urlsplit(source())[:2] or not all(f"{{{each}}}" in template for each in "zxy"):
            raise SafeCityError(
                msg("The street server did not answer as expected; if this network has a sign-in page, use it first.")
            )
        return template

    def get(self, address: str) -> bytes:
        """Give what is at an address, trying again after a pause while the fault may pass."""
        for pause in (*PAUSES, None):
            while (wait := self._not_before - time.monotonic()) > 0:
                time.sleep(wait)
            status, content, asked_pause = self._ask(address)
            if status in (200, 204):
                return content
            if status in (404, 410):
                raise _Missing(sentences(msg("The street server lacks a part of the map."), _RESUME))
            if pause is None or asked_pause > _LONGEST_PAUSE or (status and status != 429 and status < 500):
                break
            self._not_before = max(self._not_before, time.monotonic() + max(pause, asked_pause))
        faults = {0: msg("The street server could not be reached."), 429: msg("The street server is busy.")}
        refusal = msg("The street server refused (error {code}).", code=str(status))
        raise SafeCityError(sentences(faults.get(status, refusal), _RESUME))

    def _ask(self, address: str) -> tuple[int, bytes, float]:
        """Give the status, which is 0 for a failed connection, the content, and any pause that the server asks for."""
        content = bytearray()
        try:
            with self._session.get(address, timeout=_TIMEOUT_SECONDS, stream=True, allow_redirects=False) as reply:
                for chunk in reply.iter_content(2**16):
                    content += chunk
                    if len(content) > MAX_TILE_BYTES:
                        raise DamagedTile
        except requests.RequestException:
            return 0, b"", 0
        pause = reply.headers.get("Retry-After", "")
        return reply.status_code, bytes(content), float(pause) if pause.isdecimal() else 0
