"""What the user chose or did stays so: across pages, reloads, restarts, double clicks and tabs."""

import shutil

import pytest
from playwright.sync_api import expect

from brief_reports import at
from driving import begin_visit, choose, go_to, idle, press, printed, reload, upload, visit
from invented_reports import table_of
from safecity.models.checkpoint import WEIGHTS
from safecity.models.registry import find_checkpoint
from safecity.reports.dataset import Edits
from safecity.workspace.store import Workspace
from toys import table
from uploads import OTHER_STORY, STORY, csv_bytes

FILE = csv_bytes([["story", "date"], [STORY, "04/03/2024"], [OTHER_STORY, "05/03/2024"]])


@pytest.fixture(scope="module")
def kept_app(tmp_path_factory, server):
    home = tmp_path_factory.mktemp("kept") / "home"
    with server(home) as address:
        yield home, address


@pytest.fixture
def store(kept_app, monkeypatch):
    """The empty workspace of a running app. Each test names its datasets differently."""
    monkeypatch.setenv("SAFECITY_HOME", str(kept_app[0]))
    Workspace().lock.decline()
    yield Workspace()
    for name in Workspace().datasets():
        Workspace().delete(name)


@pytest.fixture
def address(kept_app):
    return kept_app[1]


def dataset_box(page):
    return page.get_by_role("combobox", name="Dataset")


def test_a_second_click_on_the_same_spot_deletes_no_second_dataset(racing_page, store, address):
    page = racing_page
    for name in ("Alpha", "Beta", "Gamma"):
        store.keep(name, table([STORY]), Edits())
    visit(page, address, "your_data").get_by_role("tab", name="Kept datasets").click()
    idle(page).get_by_role("button", name="Delete", exact=True).nth(1).click()
    spot = idle(page).get_by_role("button", name="Delete for good").bounding_box()
    page.mouse.dblclick(spot["x"] + 10, spot["y"] + 10)
    for _ in range(2):
        idle(page).mouse.click(spot["x"] + 10, spot["y"] + 10)
    idle(page)
    assert list(store.datasets()) == ["Alpha", "Gamma"]

    choose(page, "Dataset", "Alpha").get_by_role("tab", name="Kept datasets").click()
    idle(page).get_by_role("button", name="Delete", exact=True).first.click()
    press(idle(page), "Delete for good")
    assert list(store.datasets()) == ["Gamma"]
    expect(page.get_by_role("tab", name="Kept datasets")).to_have_attribute("aria-selected", "true")


def test_an_upload_is_taken_once_and_keeps_its_reading_choices(racing_page, store, address):
    page = racing_page
    visit(page, address, "your_data").locator("input[type=file]").set_input_files(
        {"name": "ours.csv", "mimeType": "text/csv", "buffer": FILE}
    )
    for tab in ("Kept datasets", "Data checks") * 3:
        page.get_by_role("tab", name=tab).click()
    idle(page).get_by_role("radiogroup").get_by_text("Month first").click()
    press(idle(page), "Yes, that is right")
    page.get_by_role("tab", name="Kept datasets").click()
    expect(go_to(reload(idle(page)), "Home").locator(".sc-lead")).to_contain_text("April 2024 to May 2024")
    dataset_box(page).click()
    expect(page.get_by_role("option")).to_have_text(["ours.csv (not kept)", "Invented sample"])

    page.get_by_role("option", name="Invented sample").click()
    expect(go_to(idle(page), "Your data").get_by_text("is open on every page")).to_have_count(0)
    expect(choose(page, "Dataset", "ours.csv").get_by_text("ours.csv is open on every page")).to_be_visible()
    page.get_by_role("button", name="Keep on this computer").dblclick()
    expect(page.get_by_text("Kept as “ours”")).to_be_visible()
    expect(idle(page).get_by_role("alert")).to_have_count(0)


def test_a_story_corrected_in_two_tabs_takes_the_second_answer_and_says_so(new_page, store, address):
    kept = store.keep("Twice", table([STORY], tag_ogling=[True]), Edits())
    tabs = [visit(new_page(), address, "stories") for _ in range(2)]
    for tab, category in zip(tabs, ("Robbery", "Stalking"), strict=True):
        tab.get_by_test_id("stForm").get_by_text(category).click()
        press(tab, "Save my answer")
    expect(tabs[1].get_by_text("in place of an answer")).to_be_visible()
    assert store.edits(kept).corrections["r0"] == {"stalking": True}


def test_reviews_on_several_pages_are_saved_together(page, store, address):
    unread = [row | {"text": f"उसने मुझे घूरा {number}"} for number, row in enumerate(at(0, 14))]
    kept = store.keep("Reviews", table_of(unread), Edits())
    visit(page, address, "brief").get_by_text("Reports kept out of the places", exact=True).click()
    choose(idle(page), "Read stories, at the foot of the page", "Stories waiting for your review")
    idle(page).get_by_text("Neither: let it count").first.click()
    idle(page).get_by_role("spinbutton", name="Page (of 2)").fill("2")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Keep it out")).to_have_count(4)
    idle(page).get_by_text("Keep it out").last.click()
    press(page, "Save my answers")
    assert store.edits(kept).in_public == {"r0": True, "r13": False}


def test_a_citys_brief_stays_that_citys_and_every_page_says_so(page, app_address):
    choose(choose(visit(page, app_address, "map"), "Look at", "Exampur"), "Category", "Groping")
    expect(go_to(page, "Patterns").get_by_text("Looking at Exampur. The filters in the sidebar leave")).to_be_visible()
    go_to(page, "Brief").get_by_text("Your title, note and logo").click()
    idle(page).get_by_role("textbox", name="Title").fill("Groping in Exampur")
    page.keyboard.press("Enter")
    press(idle(page), "Clear filters")
    expect(title := page.get_by_role("textbox", name="Title")).to_have_value("")
    title.fill("Exampur's streets")
    page.keyboard.press("Enter")
    press(press(idle(page), "Tick them all"), "Print only the ticked")
    paper = printed(press(reload(page), "Finish, to print"), "Print, or save as PDF")
    assert all(words in paper for words in ("Exampur's streets", "Based on about 35 reports from Exampur"))
    press(choose(page, "Look at", "Port Sample"), "Finish, to print")
    assert "Exampur's streets" not in printed(page, "Print, or save as PDF")


def test_each_pages_own_choices_outlast_going_back_and_a_reload(page, app_address):
    visit(page, app_address, "words").get_by_role("textbox", name="Look up any word").fill("conductor")
    page.keyboard.press("Enter")
    go_to(idle(page), "Stories").get_by_role("textbox", name="Search").fill("a crowded bus")
    page.get_by_text("Meaning", exact=True).click()
    go_to(idle(page), "Errors").get_by_role("tab", name="Threshold").click()
    idle(page).get_by_role("slider", name="Say yes from").press("End")

    count = go_to(idle(page), "Themes").get_by_role("slider", name="How many themes")
    count.press("Home")
    idle(page).get_by_role("radiogroup", name="Themes").locator("label").first.click()
    press(idle(page), "Rename").get_by_role("textbox", name="Your name for this theme").fill("Our theme")
    press(page, "Save the name").keyboard.press("Escape")
    expect(press(page, "Show on the map").get_by_text("Only: the theme “Our theme”.")).to_be_visible()
    page.go_back()
    expect(idle(page).locator(".sc-lead")).to_contain_text("reports, such as “Our theme”")
    expect(reload(page).locator(".sc-lead")).to_contain_text("finds 2 themes")
    press(page, "Show all reports again")

    expect(go_to(page, "Words").get_by_role("textbox", name="Look up any word")).to_have_value("conductor")
    expect(go_to(page, "Stories").get_by_text("nearest in meaning")).to_be_visible()
    expect(go_to(page, "Errors").get_by_role("slider", name="Say yes from")).to_have_value("0.99")
    assert "?" not in page.url


def test_a_reload_or_a_restart_opens_her_dataset(page, private_home, server):
    for name in ("Alpha", "Zulu"):
        Workspace().keep(name, table(["घूरा"]), Edits())
    with server(private_home) as address:
        begin_visit(page, address, "models")
        expect(dataset_box(reload(choose(page, "Dataset", "Zulu")))).to_have_value("Zulu (kept)")
    with server(private_home) as address:
        expect(dataset_box(visit(page, address, "models"))).to_have_value("Zulu (kept)")


def test_a_long_list_keeps_her_place_and_goes_past_the_hundredth(page, app_address):
    visit(page, app_address, "stories").get_by_text("Review queue").click()
    rows, story = idle(page).get_by_role("radiogroup", name="Stories").locator("label"), page.locator(".sc-text").first
    seventh = rows.nth(6).locator("span").inner_text()
    rows.nth(5).click()
    expect(press(idle(page), "Save my answer").locator(".sc-text").first).to_contain_text(seventh)
    expect(rows.nth(5).get_by_role("radio")).to_be_checked()

    rows.nth(99).click()
    hundredth = idle(page).locator(".sc-text").first.inner_text()
    expect(press(page, "Next story").get_by_role("spinbutton", name="Page")).to_have_value("2")
    expect(story).not_to_have_text(hundredth)
    expect(rows.first.get_by_role("radio")).to_be_checked()


def test_a_corrected_error_gives_way_to_the_next(page, app_address):
    rows = press(visit(page, app_address, "errors"), "true positives").get_by_role("radiogroup", name="true positives")
    rows = rows.locator("label")
    seventh = rows.nth(6).locator("span").inner_text()
    rows.nth(5).click()
    idle(page).get_by_text("Tag wrong", exact=True).click()
    expect(press(idle(page), "Correct it to no").locator(".sc-story .sc-text")).to_contain_text(seventh)


def test_a_job_that_failed_is_tried_again(page, store, kept_app, address):
    folder = shutil.copytree(find_checkpoint("cnn-rnn-char").folder, kept_app[0] / "models" / "shaky")
    store.keep("Shaky", table([STORY]), Edits())
    visit(page, address, "words")
    (folder / WEIGHTS).rename(folder / "away")
    expect(choose(page, "Model", "shaky").get_by_role("alert")).to_contain_text("is missing or damaged")
    (folder / "away").rename(folder / WEIGHTS)
    expect(go_to(press(page, "Try again"), "Home").locator(".sc-lead")).to_contain_text("Shaky: 1 report")
    shutil.rmtree(folder)


def test_a_new_tab_gets_nothing_of_anothers_upload(page, app_address):
    upload(visit(page, app_address, "your_data"), "ours.csv", csv_bytes([["story"], [STORY]]))
    with page.context.expect_page() as opened:
        page.evaluate("window.open(location.href)")
    expect(dataset_box(opened.value)).to_have_value("Invented sample")


def test_a_word_from_the_lock_that_crosses_a_change_of_page_leaves_the_new_page_standing(page, app_address):
    visit(page, app_address, "guide").evaluate(
        """() => {
            document.querySelector("[data-testid=stSidebarNav] a[href$=patterns]").click();
            safecityLock.send("asked", "in use");
        }"""
    )
    assert idle(page).get_by_role("heading", level=1).all_inner_texts() == ["Patterns"]
