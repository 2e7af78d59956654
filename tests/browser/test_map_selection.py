from playwright.sync_api import expect

from driving import choose, go_to, idle, visit


def test_a_row_and_a_pin_select_each_other(page, app_address):
    frame = visit(page, app_address, "map").frame_locator("iframe[src*=st_folium]")
    selected_pin, heading = frame.locator(".sc-label.selected b"), page.locator(".sc-heading").first
    expect(selected_pin).to_have_text("1")
    expect(frame.locator(".sc-label.selected")).to_contain_text("31 days")

    page.get_by_role("radiogroup", name="Places").get_by_text("New Depot Bus Stand").click()
    expect(selected_pin).to_have_text("2")
    expect(heading).to_have_text("2. New Depot Bus Stand")

    pin = idle(page).frame_locator("iframe[src*=st_folium]").locator(".sc-label.rank b", has_text="5")
    box = pin.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(heading).to_have_text("5. Old Mill Underpass")
    expect(page.get_by_role("radio", name="Old Mill Underpass")).to_be_checked()


def test_the_map_has_its_finding_and_enter_clicks_its_middle(page, app_address):
    expect(visit(page, app_address, "map").locator("iframe[src*=st_folium]")).to_have_attribute("title", "Map")
    frame = next(each for each in page.frames if "st_folium" in each.url)
    frame.evaluate("void map.setView([16.5348, 73.4136], 15, { animate: false })")
    idle(page)
    frame.get_by_role("application", name="Harbour Junction Railway Station (31 days").press("Enter")
    expect(page.locator(".sc-heading").first).to_have_text("5. Old Mill Underpass")


def test_a_new_city_moves_the_map_without_a_second_run_and_she_finds_it_where_she_left_it(page, app_address):
    visit(page, app_address, "map")
    frame = next(each for each in page.frames if "st_folium" in each.url)
    choose(page, "Look at", "Exampur")
    assert frame.evaluate("map.getBounds().contains([16.696, 73.749]) && map.getZoom() > 11")
    assert frame.evaluate("__GLOBAL_DATA__.all_drawings") is None
    frame.evaluate("void map.setView([16.7, 73.75], 12, { animate: false })")
    go_to(go_to(idle(page), "Guide"), "Map")
    frame = next(each for each in page.frames if "st_folium" in each.url)
    assert frame.evaluate("[map.getZoom(), map.getCenter().distanceTo([16.7, 73.75]) < 50]") == [12, True]


def test_the_brief_covers_the_city_that_the_map_looks_at(page, app_address):
    choose(visit(page, app_address, "map"), "Look at", "Exampur")
    expect(go_to(page, "Brief").locator(".sc-lead")).to_contain_text("A brief on 35 reports")
