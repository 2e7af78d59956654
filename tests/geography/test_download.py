"""Downloading streets, from a server on loopback."""

import mercantile
import pytest

import monaco
from safecity.errors import SafeCityError
from safecity.geography.gazetteer import Town
from safecity.geography.streets import download, packs
from street_server import street_server

TOWN = Town("Monaco", "MC", 43.73718, 7.42145, 32_965)
TILES = download.tiles_of(TOWN)
WHOLE = "The streets of Monaco are installed."


@pytest.fixture
def server(monkeypatch):
    with street_server() as running:
        monkeypatch.setenv(download.SOURCE_VARIABLE, running.address)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(download, "PAUSES", (0.01, 0.01))
        yield running


def stopped(server, fault, reason):
    server.fault = fault
    with pytest.raises(SafeCityError, match=reason):
        download.download(TOWN)
    assert not packs.installed()
    server.fault, asked, server.asked = lambda number: None, server.asked, []
    return asked


def test_the_whole_city_is_asked_for_three_tiles_at_a_time_and_empty_tiles_are_no_fault(server, private_home):
    server.delay, shares = 0.003, []
    got = download.download(TOWN, shares.append)
    # Eight km each way, at this latitude.
    box = mercantile.tiles(7.33, 43.67, 7.52, 43.80, 14)
    assert {("v1", tile.z, tile.x, tile.y) for tile in box} <= set(server.asked)
    assert len(server.asked) == len(set(server.asked)) > 5 * len(monaco.tiles())
    assert 1 < server.most_at_once <= 3
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)
    assert got == WHOLE
    assert "Stade Louis-II" in packs.installed().all_landmarks()["name"].tolist()
    assert list((private_home / "streets").iterdir()) == [packs.installed().packs[0].folder]


def test_a_busy_server_is_left_alone_for_as_long_as_it_asks(server):
    server.fault, server.retry_after = {20: 429}.get, "1"
    assert download.download(TOWN) == WHOLE
    # The two other requests under way may still arrive, and a few more before the answer is read.
    assert max(later - earlier for earlier, later in zip(server.times[19:], server.times[20:], strict=False)) > 0.7
    assert len(server.asked) == len(TILES) + 1


@pytest.mark.parametrize(
    ("fault", "reason"), [("cut", "could not be reached"), (429, "is busy"), ("portal", "not a map")]
)
def test_a_download_that_is_stopped_goes_on_from_where_it_was(server, fault, reason):
    before = stopped(server, lambda number: fault if number > 60 else None, reason)
    assert len(before) <= 60 + 3 * 3
    assert download.download(TOWN) == WHOLE
    assert len(server.asked) == len(TILES) - 60
    assert set(server.asked).isdisjoint(before[:60])


def test_tiles_of_two_versions_are_never_mixed(server):
    stopped(server, lambda number: 403 if number > 60 else None, "error 403")
    server.version = "v2"

    def publish(number):
        server.version = "v3" if number >= 30 else "v2"

    server.fault = publish
    assert download.download(TOWN) == WHOLE
    assert sum(version == "v3" for version, *_ in server.asked) == len(TILES)


def test_at_the_size_limit_the_middle_of_the_city_is_kept(server, monkeypatch):
    monkeypatch.setattr(download, "MAX_MEGABYTES", 0.1)
    got = download.download(TOWN)
    assert "outskirts have less detail" in got
    (pack,) = packs.installed().packs
    assert pack.path_of(mercantile.tile(*monaco.STATION[::-1], 14)).exists()
    assert sum(zoom == 14 for _, zoom, *_ in server.asked) < 50 < sum(tile.z == 14 for tile in TILES)
    assert pack.bounds.holds_point(43.80, 7.51)


def test_tiles_on_a_server_that_she_was_not_told_of_are_not_asked_for(server):
    with street_server() as other:
        server.host = other.host
        stopped(server, server.fault, "did not answer as expected")
        assert other.asked == []
