"""Locking clears every tab, and loses nothing that she was typing. `lock.js` reads that from Streamlit's own markup."""

from playwright.sync_api import expect

from backed_up import working
from driving import choose, go_to, idle, press, upload, visit
from kept_work import PASSPHRASE
from uploads import STORY, csv_bytes

KEEP_SOCKET = "WebSocket = class extends WebSocket { constructor(...given) { super(...given); window.socket = this; } }"


def unlock(page):
    page.get_by_label("Passphrase, or recovery key").first.fill(PASSPHRASE)
    return press(page, "Unlock")


def test_what_she_was_typing_is_hidden_and_comes_back(racing_page, private_home, server):
    page = racing_page
    working()
    with server(private_home) as address:
        press(
            visit(unlock(visit(page, address, "your_data")).context.new_page(), address, "follow_up"), "Record a drive"
        )
        form = page.context.pages[-1]
        form.get_by_role("spinbutton").first.click()
        form.keyboard.type("14032025")
        form.keyboard.press("Escape")
        form.get_by_text("It is still going on").click()
        go_to(page, "Follow-up").get_by_label("Who promised").press_sequentially("Abandoned")
        go_to(page, "Draft a report").locator("textarea").first.press_sequentially("He followed me, and")

        press(form, "Lock", exact=True)
        expect(page.get_by_role("heading", level=1)).to_have_text("Locked")
        assert "He followed me" not in idle(page).content()
        unlock(form)
        expect(page.locator("textarea").first).to_have_value("He followed me, and")
        expect(form.get_by_test_id("stDateInput").first).to_contain_text("14/03/2025")
        expect(form.get_by_role("checkbox", name="It is still going on")).to_be_checked()
        expect(go_to(idle(page), "Follow-up").get_by_label("Who promised")).to_be_empty()

        # A time outside a form, and a list and a number inside one.
        go_to(page, "Collect reports").get_by_test_id("stTimeInput").get_by_role("spinbutton").first.click()
        page.keyboard.type("2130")
        upload(go_to(idle(form), "Your data"), "ours.csv", csv_bytes([["story", "ward"], [STORY, "North"]]))
        form.get_by_text("Change how it is read").click()
        choose(idle(form), "Yes-or-no columns", "ward").get_by_label("Line of the headers").fill("2")
        press(form, "Lock", exact=True)
        expect(page.get_by_role("heading", level=1)).to_have_text("Locked")
        idle(page)
        unlock(form)
        expect(page.get_by_test_id("stTimeInput")).to_contain_text("21:30")
        expect(form.get_by_label("Line of the headers")).to_have_value("2")
        expect(form.get_by_test_id("stMultiSelect").filter(has_text="Yes-or-no")).to_contain_text("ward")

    # With no server to answer, the page is still hidden on time.
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 15 * 60_000; }")
    expect(page.locator("#root")).to_have_css("opacity", "0")


def test_a_tab_is_covered_while_the_app_is_silent_and_locked_when_it_starts_again(page, private_home, server):
    working()
    page.add_init_script(KEEP_SOCKET)
    cover, story = page.get_by_role("heading", name="has stopped"), page.locator("textarea").first
    with server(private_home) as address:
        go_to(unlock(visit(page, address, "your_data")), "Draft a report")
        story.press_sequentially("He followed me")
        page.route("**/_stcore/health", lambda route: route.abort())
        page.evaluate("socket.close()")
        expect(cover).to_be_visible()
        page.unroute("**/_stcore/health")
        expect(story).to_be_visible()
        expect(idle(page).locator("textarea").first).to_have_value("He followed me")
        expect(go_to(page, "Stories").get_by_text("Xylo Lane").first).to_be_visible()
    expect(cover).to_be_visible()
    expect(page.get_by_text("Xylo Lane").first).to_be_hidden()
    with server(private_home, STREAMLIT_SERVER_PORT=address.rpartition(":")[2]):
        expect(page.get_by_text("Xylo Lane")).to_have_count(0)
        expect(idle(page).get_by_text("To see your own reports, unlock")).to_be_visible()
        expect(page.get_by_role("link", name="Unlock your kept work")).to_be_visible()
