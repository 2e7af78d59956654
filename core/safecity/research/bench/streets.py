"""A dense city's street pack: installing it, naming spots from it, opening the Map over it, and panning."""

import gzip
import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import mercantile
import numpy as np
import pandas as pd
from mapbox_vector_tile.decoder import TileData
from playwright.sync_api import Page

from safecity.analysis.places.atlas import Atlas
from safecity.analysis.view import build_view
from safecity.errors import SafeCityError
from safecity.geography.streets import packs
from safecity.hosting import FILE_VARIABLE
from safecity.paths import app_root
from safecity.reports.dataset import Dataset
from safecity.reports.reading import read_reports
from safecity.research.bench.app import chromium
from safecity.research.bench.serving import server
from safecity.research.bench.timing import Row, timed

_MIDDLE = (12.97, 77.59)
_REPORTS = 2000
_DENSITY = 3
_TILES = [
    mercantile.Tile(middle.x + across, middle.y + down, zoom)
    for zoom, side in ((14, 19), (13, 10), (12, 5), (11, 3), (10, 3))
    for middle in [mercantile.tile(_MIDDLE[1], _MIDDLE[0], zoom)]
    for across in range(-(side // 2), side - side // 2)
    for down in range(-(side // 2), side - side // 2)
]
_NOTE_FRAMES = """() => {
  window.frames_at = [];
  const note = (time) => (frames_at.push(time), requestAnimationFrame(note));
  requestAnimationFrame(note);
}"""


def measure() -> Iterator[Row]:
    """Time a pack in which every tile is three times as full as the fullest of Monaco."""
    content = _dense_tile()
    with tempfile.TemporaryDirectory() as scratch, patch.dict(os.environ, SAFECITY_HOME=f"{scratch}/home"):
        seconds, _ = timed(lambda: packs.install(((tile, content) for tile in _TILES), len(_TILES)))
        yield Row(f"Installing {len(_TILES)} tiles of {len(content) / 1024:.0f} KB, once", f"{seconds:.1f} s")

        points = np.random.default_rng(0).normal(_MIDDLE, 0.05, (_REPORTS, 2)).round(6)
        reports = pd.DataFrame(points, columns=["latitude", "longitude"]).assign(text="Someone followed me.")
        reports.to_csv(file := Path(scratch) / "reports.csv", index=False)
        counted = build_view(Dataset("Invented", "upload", read_reports(file)), None).counted
        seconds, spots = timed(lambda: Atlas(counted).spots)
        yield Row(f"Finding and naming {len(spots.table):,} spots from it", f"{seconds:.1f} s")

        with server(Path(scratch) / "home", command=(), **{FILE_VARIABLE: str(file)}) as address, chromium() as browser:
            page = browser.new_page(viewport={"width": 1400, "height": 1100})
            page.set_default_timeout(240_000)
            page.goto(address)
            page.locator(".sc-lead").first.wait_for()
            page.get_by_test_id("stProgress").wait_for(state="detached")
            yield from _on_the_map(page)


def _dense_tile() -> bytes:
    if not (path := app_root() / "tests" / "geography" / "monaco.mbtiles").exists():
        raise SafeCityError("Measuring streets needs the test tiles; run it in a checkout of the project.")
    with closing(sqlite3.connect(path)) as database:
        (content,) = database.execute("SELECT tile_data FROM tiles ORDER BY length(tile_data) DESC").fetchone()
    tile = TileData(gzip.decompress(content)).tile
    for layer in tile.layers:
        layer.features.extend(list(layer.features) * (_DENSITY - 1))
    return gzip.compress(tile.SerializeToString())


def _on_the_map(page: Page) -> Iterator[Row]:
    began = time.perf_counter()
    page.get_by_test_id("stSidebarNav").get_by_role("link", name="Map", exact=True).click()
    holder = page.locator("iframe[src*=st_folium]")
    holder.content_frame.locator(".leaflet-streets-pane .leaflet-tile-loaded").first.wait_for(state="attached")
    yield Row("From a first click on Map to its streets", f"{time.perf_counter() - began:.1f} s")

    frame = next(each for each in page.frames if "st_folium" in each.url)
    box = holder.bounding_box()
    assert box
    left, top = box["x"] + 60, box["y"] + 300
    frame.evaluate(_NOTE_FRAMES)
    for zoom in (13, 15):
        frame.evaluate(f"void map.setZoom({zoom})")
        page.wait_for_timeout(4000)
        frame.evaluate("frames_at.length = 0")
        for _ in range(4):
            page.mouse.move(left + 500, top)
            page.mouse.down()
            page.mouse.move(left, top + 40, steps=40)
            page.mouse.up()
        usual, slow, worst = np.percentile(np.diff(frame.evaluate("frames_at")), [50, 95, 100])
        yield Row(
            f"A frame while panning at zoom {zoom}: median, 95th percentile, worst",
            f"{usual:.0f}, {slow:.0f}, {worst:.0f} ms",
        )
