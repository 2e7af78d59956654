"""An unclear file, from its questions to the reports as they are understood."""

from playwright.sync_api import expect

from driving import choose, idle, press, reload, upload, visit
from uploads import OTHER_STORY, STORY, csv_bytes

MARKUP = "![x](http://example.org/x.png) *Stop*"
FILE = csv_bytes(
    [
        ["Story", "Describe what you like", "When?", "Area", f"{MARKUP} landmark", "Source", "Email"],
        [STORY, "", "2024-03-15 13:10", "Northside", "Depot", "web", "a@example.org"],
        [OTHER_STORY, "", "2024-03-18 15:40", "Southside", "<b>Market</b>", "test", "b@example.org"],
        ["", "Well lit and friendly at all hours.", "2024-03-21 02:35", "Northside", "Park", "web", ""],
    ]
)


def test_questions_preview_utc_and_leaving_out_rows(page, app_address):
    upload(visit(page, app_address, "your_data"), "ours.csv", FILE)
    table, lead = page.locator(".sc-table", has=page.locator("th", has_text="Where")), page.locator(".sc-lead").first
    expect(lead).to_contain_text("Check ours.csv before it opens")
    expect(page.get_by_role("radio", name="No: leave them out")).to_be_checked()
    expect(table).to_contain_text("Southside")
    page.get_by_role("radiogroup").get_by_text(f"{MARKUP} landmark").click()
    expect(table).to_contain_text("<b>Market</b>")
    press(reload(page), "Yes, that is right")
    expect(lead).to_contain_text("2 read, 1 left out")
    page.get_by_text("How your file was understood").click()
    expect(table).to_contain_text("Friday, 15 March 2024, 1:10 in the afternoon")
    expect(table).to_contain_text("<b>Market</b>")

    page.get_by_text("Change how it is read").click()
    choose(idle(page), "Columns whose times are in UTC", "When?")
    expect(table).to_contain_text("Friday, 15 March 2024, no time")
    choose(page, "Which time zone are the reports from?", "Asia/Kolkata", typed="Kolkata")
    expect(table).to_contain_text("Friday, 15 March 2024, 6:40 in the evening")

    idle(page).get_by_text("Leave out rows", exact=True).click()
    choose(idle(page), "By the column", "Source")
    choose(page, "Values to leave out", "test")
    expect(lead).to_contain_text("1 read, 2 left out")

    press(reload(page), "Read it this way")
    expect(lead).to_contain_text("1 read, 2 left out")
    expect(table).to_contain_text("6:40 in the evening")
    assert "@example.org" not in page.content()

    choose(page, "Values to leave out", "web")
    expect(lead).to_contain_text("0 read, 3 left out")
