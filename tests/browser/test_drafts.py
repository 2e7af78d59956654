"""A draft report holds one woman's details, all of them, and as she last left them."""

import re

import pytest
from playwright.sync_api import expect

from driving import choose, go_to, idle, press, printed, reload, visit

FIRST = "A man groped me on the bus near the market."
SECOND = "A man groped me on the train near the market."


def tell(page, story):
    page.get_by_role("textbox", name="Tell what happened").fill(story)
    return press(page, "Read the story")


def place(page):
    return page.get_by_role("textbox", name="Name of the place")


def type_date(page, digits):
    page.get_by_test_id("stDateInput").get_by_role("spinbutton").first.click()
    page.keyboard.type(digits)


@pytest.fixture
def filled(page, app_address):
    tell(visit(page, app_address, "draft"), FIRST)
    page.get_by_text("Robbery").click()
    choose(idle(page), "Harasser's role", "teacher")
    type_date(page, "14032024")
    place(page).fill("Elm Park")
    return page


def confirmed(page):
    return printed(press(page, "I have checked it"), "Print the report")


@pytest.mark.parametrize("way", ["emptied", "typed over", "button"])
def test_nothing_of_one_story_stands_in_the_next_report(filled, way):
    if way == "emptied":
        tell(filled, "")
    elif way == "button":
        press(filled, "Start a new report")
    paper = confirmed(tell(filled, SECOND))
    assert SECOND in paper
    assert not [each for each in ("Elm Park", "2024", "teacher", "Robbery") if each in paper]


def test_the_copy_holds_the_last_edit_and_never_an_earlier_date(filled):
    paper = confirmed(filled)
    assert all(each in paper for each in ("Elm Park", "Thursday, 14 March 2024"))
    expect(filled.get_by_role("textbox").and_(filled.locator(":enabled"))).to_have_count(0)

    type_date(press(filled, "Change something"), "14032099")
    expect(press(filled, "I have checked it").get_by_role("alert")).to_contain_text("14 March 2099 is yet to come")
    expect(filled.get_by_role("button", name="Print the report")).to_have_count(0)

    type_date(filled, "15032024")
    place(filled).fill("Oak Lane")
    paper = printed(reload(press(filled, "I have checked it")), "Print the report")
    assert all(each in paper for each in (FIRST, "Oak Lane", "Friday, 15 March 2024", "teacher", "Robbery"))
    assert "?" not in filled.url


def test_a_date_and_time_enter_when_she_accepts_them_and_can_be_emptied(page, app_address):
    tell(visit(page, app_address, "draft"), "On 14 March 2024 at 09:30 at night a man groped me.")
    assert not re.search("Thursday, 14 March 2024|21:30", confirmed_again(page))
    press(press(page, "Use 14 March 2024"), "Use 21:30")
    assert re.search("(?s)Thursday, 14 March 2024.*21:30.*evening or night", confirmed_again(page))
    for box in ("stDateInput", "stTimeInput"):
        page.get_by_test_id(box).get_by_role("button", name="Clear").click()
        idle(page)
    assert not re.search("Thursday, 14 March 2024|21:30|evening or night", confirmed(page))


def confirmed_again(page):
    paper = confirmed(page)
    press(page, "Change something")
    return paper


def test_a_report_that_is_added_and_then_changed_replaces_its_old_version(filled):
    press(press(filled, "I have checked it"), "Add to my drafts")
    place(press(filled, "Change something")).fill("Oak Lane")
    expect(press(filled, "I have checked it").get_by_text("Added to")).to_have_count(0)
    expect(press(filled, "Replace the version that I added").get_by_text("Added to")).to_be_visible()
    cards = choose(go_to(filled, "Stories"), "Dataset", "My drafts").locator(".sc-story")
    expect(cards).to_have_count(1)
    expect(cards).to_contain_text("Oak Lane")
