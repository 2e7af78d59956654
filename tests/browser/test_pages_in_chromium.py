import csv
import io
import json
from itertools import combinations

import shapely
from playwright.sync_api import expect

from driving import PAGES, choose, go_to, idle, printed, upload, visit
from safecity.research.bench.serving import server

HOSTILE = "![x](http://203.0.113.9/a.png) <img src=http://203.0.113.9/b.png onerror=alert(1)> <b>{{ 7*7 }}</b> `${7*7}`"
# No digit, or it could be a house's address, which names no spot.
PLACE = "<i>{{ x }}</i> ![x](http://example.invalid/c.png)"


def test_a_page_opens_by_its_link_on_a_cold_start(page, tmp_path):
    for name in ("map", "follow_up", "errors"):
        with server(tmp_path / "home") as address:
            page.goto(f"{address}/{name}")
            expect(page.get_by_role("heading", level=1)).to_be_visible()
            expect(page.get_by_role("combobox", name="Dataset")).to_be_visible()
            assert page.get_by_text("Page not found").count() == 0, name


def test_the_map_draws_its_cells_and_a_click_shows_their_stories(page, app_address):
    frame = visit(page, app_address, "map").frame_locator("iframe[src*=st_folium]")
    expect(frame.locator(".sc-label.name", has_text="Harbour Junction")).to_have_count(1)
    cells = frame.locator("path.leaflet-interactive")
    assert cells.count() > 20
    cells.first.click(force=True)
    expect(page.locator(".sc-story").first).to_contain_text("Port Sample")

    frame.locator("body").evaluate("() => void map.setZoom(4, { animate: false })")
    expect(frame.locator("path.ink-land")).to_have_count(1)


def test_no_name_of_a_theme_covers_another_on_a_small_laptop(new_page, app_address):
    page = visit(new_page(viewport={"width": 1100, "height": 1000}), app_address, "themes")
    page.get_by_role("slider", name="How many themes").press("End")
    frames = idle(page).locator(".annotation rect.bg")
    expect(frames.nth(13)).to_be_visible()  # more than before; how many more find room depends on the processor
    corners = "all => all.map(each => each.getBoundingClientRect()).map(r => [r.left, r.top, r.right, r.bottom])"
    boxes = [shapely.box(*each) for each in frames.evaluate_all(corners)]
    assert not any(one.intersection(other).area for one, other in combinations(boxes, 2))


def test_a_story_becomes_highlights_and_a_draft_report(page, app_address, app_home):
    story = f"Last night the conductor groped me in the bus to Qzjvkwabad. {HOSTILE}"
    visit(page, app_address, "classify").get_by_role("textbox", name="Tell what happened").fill(story)
    page.get_by_role("button", name="Read the story").click()
    expect(page.locator(".sc-lead")).to_contain_text("groping")
    expect(page.locator(".sc-highlight")).to_have_text([story, story])
    weights = (
        page.locator(".sc-highlight").first.locator("mark").evaluate_all("ms => ms.map(m => [+m.title, m.innerText])")
    )
    assert max(weights)[1] == "groped"

    page.get_by_role("link", name="Draft a report from this story").click()
    expect(page.get_by_role("checkbox", name="Groping")).not_to_be_checked()
    choose(page, "Type of place", "station or stop")
    page.get_by_role("textbox", name="Name of the place").fill("Elm Park")
    page.get_by_role("button", name="I have checked it").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save as JSON").click()
    draft = json.loads(saved.value.path().read_text("utf-8"))
    assert (draft["story"], draft["place"], draft["circumstances"]["place_type"]) == (
        story,
        "Elm Park",
        "station or stop",
    )
    assert story in printed(page, "Print the report")
    go_to(go_to(page, "Classify"), "Draft a report").get_by_role("button", name="Change something").click()
    expect(page.get_by_role("textbox", name="Name of the place")).to_have_value("Elm Park")
    assert_nowhere_on_disk("Qzjvkwabad", app_home)


def assert_nowhere_on_disk(secret, home):
    files = [path for path in home.parent.rglob("*") if path.is_file()]
    assert home.parent / "server.log" in files
    assert not [path for path in files if secret.encode() in path.read_bytes()]


def test_an_uploads_text_stays_text_and_stays_in_its_own_browser(new_page, app_address, app_home):
    file = io.StringIO()
    rows = [
        [
            f"Man {n} stared at me near Wxqzjpur and then followed me all the way home {HOSTILE}",
            f"2024-03-{n + 10}",
            19.07,
            72.87,
            PLACE,
        ]
        for n in range(12)
    ]
    csv.writer(file).writerows([["story", "date", "latitude", "longitude", "place"], *rows])
    page = upload(visit(new_page(), app_address, "your_data"), "![x](y).csv", file.getvalue().encode())
    expect(page.locator(".sc-lead")).to_contain_text("![x](y).csv is open on every page")
    for title in page.get_by_test_id("stSidebarNavLink").all_inner_texts():
        go_to(page, title)
        assert page.locator("[data-testid=stMain] img[src*='203.0']").count() == 0
        if title == "Themes":
            page.get_by_role("radiogroup", name="Themes").locator("label").first.click()
        if title in ("Stories", "Themes"):
            expect(page.locator(".sc-text").first).to_contain_text(HOSTILE)
        if title == "Map":
            expect(page.frame_locator("iframe[src*=st_folium]").locator(".sc-label.name")).to_contain_text(
                "<i>{{ x }}</i>", ignore_case=True
            )

    other = visit(new_page(), app_address)
    other.get_by_role("combobox", name="Dataset").click()
    expect(other.get_by_role("option")).to_have_text(["Invented sample"])
    assert_nowhere_on_disk("Wxqzjpur", app_home)


def test_filters_carry_from_page_to_page(page, app_address):
    choose(visit(page, app_address), "Category", "Stalking")
    narrowed = page.get_by_text("The filters in the sidebar leave").inner_text()
    for title in ("Stories", "Classify", "Themes", "Home"):
        go_to(page, title)
        expect(page.get_by_text(narrowed)).to_have_count(int(title != "Classify"), timeout=5000)
    page.get_by_role("button", name="Clear filters").click()
    expect(page.get_by_text(narrowed)).to_have_count(0)


OVERFLOWING = """() => [...document.querySelectorAll("[data-testid=stMain], .sc-table, .sc-bars, [role=tablist]")]
    .filter(each => each.scrollWidth > each.clientWidth + 1).map(each => each.className)"""


def test_no_page_is_cut_off_on_a_phone(new_page, app_address):
    page = new_page(viewport={"width": 390, "height": 800}, color_scheme="dark")
    for name in PAGES:
        assert visit(page, app_address, name).evaluate(OVERFLOWING) == [], name
    page.get_by_test_id("stExpandSidebarButton").click()
    expect(go_to(page, "Guide").get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


def test_a_month_is_named_under_its_own_bar(page, app_address):
    chart = visit(page, app_address).locator(".js-plotly-plot", has_text="Reports a month")
    name = chart.get_by_text("Jul 2024").bounding_box()
    # The sample begins in January 2024.
    july = chart.locator(".barlayer .point").nth(6).bounding_box()
    assert abs(name["x"] + name["width"] / 2 - july["x"] - july["width"] / 2) < july["width"] / 4
