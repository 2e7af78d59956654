"""The Map over a street pack. Like every browser test, it fails if a request leaves loopback."""

import gzip

import mapbox_vector_tile
import pytest
from playwright.sync_api import expect

import monaco
from driving import idle, press, visit
from safecity.hosting import FILE_VARIABLE
from safecity.paths import asset
from street_server import street_server

OPEN_SEA = (43.728, 7.432)
GROUND_AT = """([latitude, longitude]) => {
  const at = map.latLngToContainerPoint([latitude, longitude]);
  for (const canvas of document.querySelectorAll(".leaflet-streets-pane canvas")) {
    const box = canvas.getBoundingClientRect();
    if (box.left <= at.x && at.x < box.right && box.top <= at.y && at.y < box.bottom)
      return [...canvas.getContext("2d").getImageData(at.x - box.left, at.y - box.top, 1, 1).data].join();
  }
}"""


def test_the_browser_reads_a_tile_as_the_library_does(page):
    content = gzip.decompress(monaco.tiles()[14, 8529, 5974])
    layer = mapbox_vector_tile.decode(content, default_options={"y_coord_down": True})["transportation_name"]
    page.add_script_tag(path=asset("map/tiles.js"))
    found = page.evaluate(
        """bytes => SafeCityTiles.read(new Uint8Array(bytes))(["transportation_name", "class", ["primary"]])
            .map(feature => [feature.text("name"), feature.parts().flat()])""",
        list(content),
    )
    roads = [each for each in layer["features"] if each["properties"]["class"] == "primary"]
    assert len(found) == len(roads) > 100
    for (name, corners), road in zip(found, roads, strict=True):
        assert name == road["properties"].get("name", "")
        assert [each * layer["extent"] for each in corners] == flattened(road["geometry"]["coordinates"])


def flattened(nested):
    return [each for part in nested for each in flattened(part)] if isinstance(nested, list) else [nested]


@pytest.fixture
def streets():
    with street_server() as running:
        yield running


def test_one_button_gets_the_streets_and_then_she_draws_an_area_offline(page, tmp_path, streets, server):
    monaco.reports().to_csv(file := tmp_path / "reports.csv", index=False)
    environment = {FILE_VARIABLE: str(file), "SAFECITY_STREETS_URL": streets.address, "NO_PROXY": "127.0.0.1"}
    with server(tmp_path / "home", **environment) as address:
        press(visit(page, address, "map"), "Get streets for this city")
        frame = next(each for each in page.frames if "st_folium" in each.url)
        expect(frame.locator("path.ink-land")).to_have_count(0)
        expect(page.get_by_text("learns your internet address and the city")).to_be_visible()
        assert streets.asked == []
        press(page, "Download the streets")
        expect(page.locator(".sc-lead")).to_contain_text("Monaco - Monte Carlo station (40 days), Stade Louis-II (28")
        asked = len(streets.asked)

        frame.evaluate("void map.setView([43.731, 7.422], 15, { animate: false })")
        expect(frame.locator(".sc-street-names[aria-label*='Monaco-Ville']")).to_be_attached()
        expect(frame.get_by_text("© OpenMapTiles Data from OpenStreetMap")).to_be_visible()
        frame.wait_for_function(f"at => ({GROUND_AT})(at) === '207,223,233,255'", arg=OPEN_SEA)
        assert frame.evaluate(GROUND_AT, monaco.STADIUM) != frame.evaluate(GROUND_AT, OPEN_SEA)
        page.emulate_media(color_scheme="dark")
        frame.wait_for_function(f"at => ({GROUND_AT})(at) === '20,34,49,255'", arg=OPEN_SEA)

        page.get_by_role("radio", name="My areas").click()
        press(idle(page), "Draw an area")
        expect(frame.locator(".drawing")).to_be_visible()
        for corner in ([43.725, 7.412], [43.725, 7.420], [43.730, 7.420], [43.730, 7.412]):
            frame.locator("#map_div").click(
                position=frame.evaluate("at => ({ ...map.latLngToContainerPoint(at) })", corner)
            )
        expect(page.get_by_text("So far: 4 corners.")).to_be_visible()
        page.get_by_label("Name of the area").fill("South beat")
        expect(press(page, "Save the area").locator(".sc-lead")).to_contain_text("South beat (28 days)")
        assert len(streets.asked) == asked
