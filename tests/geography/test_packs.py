import gzip
import sqlite3
import sys
from contextlib import closing

import mapbox_vector_tile
import mercantile
import pytest

import monaco
from safecity.errors import SafeCityError
from safecity.geography.distances import as_points
from safecity.geography.naming import landmarks_near
from safecity.geography.streets import mbtiles, packs

TILE = mercantile.Tile(8529, 5974, 14)


def changed_file(folder, *statements):
    (path := folder / "changed.mbtiles").write_bytes(monaco.MBTILES.read_bytes())
    with closing(sqlite3.connect(path)) as database, database:
        for statement in statements:
            database.execute(statement)
    return path


def test_a_pack_keeps_streets_and_no_houses_under_a_name_that_tells_nothing(private_home):
    pack = mbtiles.install_file(monaco.MBTILES.read_bytes())
    assert [each.name for each in packs.installed().packs] == ["Monaco"]
    kept = mapbox_vector_tile.decode(gzip.decompress(pack.path_of(TILE).read_bytes()))
    given = mapbox_vector_tile.decode(gzip.decompress(monaco.tiles()[14, 8529, 5974]))
    assert kept["transportation"] == given["transportation"]
    assert {"building", "housenumber"} <= given.keys() - kept.keys()
    assert "monaco" not in " ".join(path.name.lower() for path in private_home.rglob("*"))
    assert sys.platform == "win32" or pack.folder.stat().st_mode & 0o077 == 0


def test_installing_again_replaces_the_pack(private_home):
    mbtiles.install_file(monaco.MBTILES)
    newer = mbtiles.install_file(monaco.MBTILES)
    assert list((private_home / "streets").iterdir()) == [newer.folder]


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("UPDATE metadata SET value = 'png' WHERE name = 'format'", "holds pictures"),
        ("UPDATE tiles SET tile_data = substr(tile_data, 1, 999) WHERE zoom_level = 14", "are damaged"),
        ("UPDATE tiles SET tile_column = '../x' || tile_column WHERE zoom_level = 14", "are damaged"),
        ("DELETE FROM tiles", "no streets"),
        ("DROP TABLE tiles", "not an MBTiles file"),
    ],
)
def test_a_wrong_file_is_refused_and_the_installed_pack_stays(tmp_path, private_home, statement, reason):
    pack = mbtiles.install_file(monaco.MBTILES)
    with pytest.raises(SafeCityError, match=reason):
        mbtiles.install_file(changed_file(tmp_path, statement))
    assert list((private_home / "streets").iterdir()) == [pack.folder]


def test_another_kind_of_file_or_too_large_a_one_is_refused_before_anything_is_written(monkeypatch, private_home):
    for content in (b"", b"place,latitude\n" * 99):
        with pytest.raises(SafeCityError, match="not an MBTiles file"):
            mbtiles.install_file(content)
    monkeypatch.setattr(mbtiles, "MAX_TILES", 10)
    with pytest.raises(SafeCityError, match="at most"):
        mbtiles.install_file(monaco.MBTILES)
    assert not private_home.exists()


def test_a_spot_is_called_after_a_public_landmark_and_never_a_house_shop_or_clinic():
    def point(x, name, kind, subclass):
        return {"geometry": f"POINT({x} 2000)", "properties": {"name": name, "class": kind, "subclass": subclass}}

    def street(name, line, kind="minor"):
        return {"geometry": f"LINESTRING({line})", "properties": {"name": name, "class": kind}}

    # A unit of this tile is 43 cm.
    points = [
        point(500, "Rose Clinic", "hospital", "clinic"),
        point(500, "Raju Tea", "cafe", "cafe"),
        point(500, "Rose Apartments", "bus", "bus_stop"),
        point(500, "St Anne's", "school", "school"),
        point(2000, "दादर\x1b", "railway", "station"),
        point(2300, "Elm", "bus", "bus_stop"),
    ]
    streets = [
        street("Mill Road", "0 2020, 4096 2020"),
        street("Oak Lane", "3800 0, 3800 4096"),
        street("Manor Drive", "500 1900, 500 2100", "service"),
    ]
    layers = {"poi": points, "transportation_name": streets, "transportation": streets}
    content = mapbox_vector_tile.encode([{"name": name, "features": each} for name, each in layers.items()])
    packs.install([(TILE, content)], 1)
    west, south, east, north = mercantile.bounds(TILE)
    spots = [(south + (north - south) * 2000 / 4096, west + (east - west) * x / 4096) for x in (500, 2250, 3800)]
    near = [[each.name for each in found] for found in landmarks_near(as_points(*spots), packs.installed())]
    assert near[0] == ["Mill Road"]
    assert near[1][:2] == ["दादर station", "Elm stop"]
    assert near[2][0] == "Junction of Mill Road and Oak Lane"
