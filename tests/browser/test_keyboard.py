"""From a file to a finished brief with no mouse."""

import pytest
from playwright.sync_api import expect

from driving import idle, visit
from hindi_reports import hindi_export

_MOST_STOPS = 250
# Past the page's end lies the browser's own toolbar, which a headless browser lacks, so she goes back as anyone would.
_KEY_TOWARDS = """target => {
    if (target.matches(":focus-visible")) return null;
    const place = document.activeElement.compareDocumentPosition(target.getRootNode().host ?? target);
    return place & Node.DOCUMENT_POSITION_PRECEDING ? "Shift+Tab" : "Tab";
}"""


def tab_to(target):
    """Press Tab or Shift+Tab until an element has the focus, and check that she can see where that is."""
    for _ in range(_MOST_STOPS):
        if not (key := target.evaluate(_KEY_TOWARDS)):
            return target.page.keyboard
        target.page.keyboard.press(key)
    pytest.fail(f"Tab never reaches {target}")


def enter(page, role, name):
    tab_to(page.get_by_role(role, name=name).first).press("Enter")
    return idle(page)


def test_the_journey_needs_no_mouse(page, tmp_path, server):
    (file := tmp_path / "survey.csv").write_bytes(hindi_export(90))
    with server(tmp_path / "home") as address:
        enter(visit(page, address, "home"), "link", "Your data")
        with page.expect_file_chooser() as chooser:
            tab_to(page.get_by_test_id("stFileUploaderDropzone").get_by_test_id("stBaseButton-secondary")).press(
                "Enter"
            )
        chooser.value.set_files(file)
        expect(page.locator(".sc-lead")).to_contain_text("91")

        enter(idle(page), "button", "Keep on this computer").keyboard.press("Tab")
        assert page.evaluate("document.activeElement.type") == "password"
        for box in page.locator("input[type=password]").all():
            tab_to(box).type("four quiet harbour lamps")
        enter(page, "button", "Lock with this passphrase")
        expect(page.get_by_text("Kept as “survey”")).to_be_visible()

        places = enter(page, "link", "Map").get_by_role("radiogroup", name="Places").get_by_role("radio")
        tab_to(places.first).press("ArrowDown")
        expect(idle(page).get_by_role("tabpanel").first).to_contain_text("नया बाज़ार")
        tab_to(page.get_by_role("tab", name="Selected place")).press("ArrowRight")
        expect(idle(page).get_by_role("tab", name="When")).to_have_attribute("aria-selected", "true")

        tab_to(enter(page, "link", "Stories").get_by_role("checkbox", name="Robbery")).press("Space")
        enter(page, "button", "Save my answer")
        expect(page.get_by_text("Robbery, your correction")).to_be_visible()

        enter(page, "link", "Brief")
        for button in ("Tick them all", "Print only the ticked", "Finish, to print"):
            enter(page, "button", button)
        with page.expect_download() as saved:
            enter(page, "button", "Download the brief")
        assert "दादर स्टेशन" in saved.value.path().read_text("utf-8")
