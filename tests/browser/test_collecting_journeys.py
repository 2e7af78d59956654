"""From no data to the Map without a spreadsheet, and from a form's export through a refresh to what is new."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from collecting import ANSWERS, TOKEN, calculated, kobo_content, kobo_export, serving
from driving import choose, go_to, idle, press, reload, upload, visit
from kept_work import PASSPHRASE

CHAT = (Path(__file__).parents[1] / "intake" / "whatsapp-android.txt").read_bytes()


@pytest.fixture
def address(tmp_path, server):
    with server(tmp_path / "kept") as address:
        yield address


def fill(page, label, words):
    page.get_by_role("textbox", name=label).fill(words)
    page.get_by_role("textbox", name=label).blur()
    return idle(page)


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    return idle(page)


def choose_passphrase(page):
    for box in page.locator("input[type=password]").all():
        box.fill(PASSPHRASE)
    return press(press(page, "Lock with this passphrase"), "I have put it away")


def test_from_no_data_through_three_reports_by_hand_and_a_chat_to_the_map(page, address):
    choose_passphrase(press(visit(page, address, "collect"), "Start an empty dataset"))
    fill(page, "What happened", "A man groped me at 09:30 at night near Ferry Road.")
    press(press(choose(page, "Categories", "Groping", typed="Groping"), "Use 21:30"), "Use Ferry Road")
    fill(page, "Paste a map link", "https://maps.google.com/?q=16.54340,73.37440")
    press(fill(page, "Who told you", "+44 7700 900123"), "Add this report")

    page.locator("iframe[src*=st_folium]").click()
    expect(idle(page).get_by_text("Point: 16.54")).to_be_visible()
    press(choose(page, "Categories", "Threat", typed="Threat"), "Add this report")

    press(fill(page, "What happened", "Two boys whistled at me by the ferry."), "Add this report")
    press(page, "Take back the last one")
    press(fill(page, "Paste a map link", "16.5436, 73.3741"), "Add this report")
    expect(page.get_by_text("which has 3 reports")).to_be_visible()

    press(upload(go_to(page, "Your data"), "WhatsApp Chat.txt", CHAT), "Show the messages")
    expect(page.get_by_text("To go through: 2 possible reports")).to_be_visible()
    expect(page.frame_locator("iframe[src*=st_folium]").get_by_text("Leaflet")).to_be_visible()
    press(press(reload(page), "Accept as a report"), "Use 13 March 2026")
    assert "900456" not in page.content()
    press(press(page, "Accept as a report"), "Close this chat")
    press(upload(page, "WhatsApp Chat.txt", CHAT), "Show the messages")
    expect(page.get_by_text("Nothing new is left in this chat")).to_be_visible()
    expect(page.get_by_text("which has 5 reports")).to_be_visible()

    expect(go_to(page, "Map").locator("iframe[src*=st_folium]")).to_be_visible()
    expect(page.locator(".sc-lead").first).to_contain_text("Ferry Road (4 reports)")


def test_from_the_forms_export_through_a_refresh_to_what_is_new(page, address):
    tab(visit(page, address, "collect"), "A ready form")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save the form").click()
    content = kobo_content(saved.value.path().read_bytes())
    sent = [calculated(each | {"categories": "stalking"} if "story" in each else each) for each in ANSWERS]
    upload(go_to(page, "Your data"), "Tell us.csv", kobo_export(content, sent, language=1))
    expect(page.get_by_text("is open on every page")).to_be_visible()
    choose_passphrase(press(page, "Keep on this computer"))

    with serving(content, sent) as kobo:
        tab(go_to(page, "Collect reports"), "Refresh from your form")
        page.get_by_label("The server's address").fill(kobo.address)
        page.get_by_label("API key").first.fill(TOKEN)
        press(press(page, "Sign in and list my forms"), "Connect to this form")
        kobo.submissions[5] = calculated({"consent_to_count": "yes", "story": "Two boys whistled at the college gate."})
        del kobo.submissions[3]
        go_to(page, "Home")
        assert not [path for path, _ in kobo.requests if "/data/" in path]
        press(page, "Refresh from KoboToolbox")
    expect(page.get_by_text("1 new, 0 changed, 0 withdrawn, 2 unchanged")).to_be_visible()
    expect(page.get_by_text("Deleted on the server: 1 report.")).to_be_visible()
    assert TOKEN not in page.content() + page.url

    press(press(page, "Update the dataset"), "Read the new reports")
    expect(page.get_by_text("leave 1 of 4 reports. Only: new in the last update")).to_be_visible()
    expect(page.locator(".sc-story").first).to_contain_text("whistled at the college gate")
