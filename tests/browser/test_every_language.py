"""The activist's pages hold no English in another language, and nothing that axe-core finds serious."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import pseudo
from driving import choose, go_to, idle, press, printed, reload, upload, visit
from hindi_reports import hindi_export
from pseudo import disguised

TITLES = ["Guide", "Home", "Map", "Patterns", "Themes", "Stories", "Brief", "Follow-up", "Collect reports", "Your data"]
PASSPHRASE = "चार शांत बंदरगाह दीये"
# Names of products and types of file, the pages that are in English alone, languages by their own names, two towns
# that the gazetteer cannot name in Greek; and paths, ids, the recovery key and the columns of a list of places.
STAYS = re.compile(
    r"(\w{4}-){7}\w{4}|SafeCity Explorer|Leaflet|KoboToolbox|ODK Central|GeoNames|OpenFreeMap|Excel|\b[A-Z]{2,7}\b"
    r"|Classify|Words|Models|Errors|English|Español|Français|Mumbai|Dharavi|\.csv"
    r"|\S*[/\\]\S+|\br[0-9a-f]{16}|\b(place|latitude|longitude)\b"
)
_WORDS_ON_SCREEN = """() => {
    const found = [];
    const read = (root) => {
        for (const element of root.querySelectorAll("*:not(script, style, [data-testid=stIconMaterial])")) {
            if (element.shadowRoot) read(element.shadowRoot);
            if (!element.checkVisibility() || element.closest("[aria-hidden=true]:not(.js-plotly-plot)")) continue;
            for (const name of ["aria-label", "title", "placeholder", "alt"])
                found.push(element.getAttribute(name) ?? "");
            found.push(...[...element.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data));
        }
    };
    read(document.body);
    return found;
}"""
OUR_MARKUP = ".stHtml, .stBidiComponent, iframe"
# Axe is not inside the frames, so it would only wait for their answer. Their titles are still checked.
_VIOLATIONS = "async within => (await axe.run(within, {resultTypes: ['violations'], iframes: false})).violations"


class Walk:
    """Opens every tab, section and panel of a page, and notes what is wrong with each."""

    def __init__(self, page):
        self.page, self.english, self.barriers, self.seen = page, set(), set(), set()

    def look(self):
        words = {each for frame in idle(self.page).frames for each in frame.evaluate(_WORDS_ON_SCREEN)}
        self.seen |= words
        self.english |= {each for each in words if re.search("[A-Za-z]{2}", STAYS.sub("", each))}

    def audit(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        for violation in self.page.evaluate(_VIOLATIONS, OUR_MARKUP):
            if violation["impact"] in ("serious", "critical"):
                self.barriers |= {(violation["id"], node["html"][:120]) for node in violation["nodes"]}

    def unfold(self):
        closed = self.page.locator("details:not([open]) > summary:visible")
        while closed.count():
            closed.evaluate_all("all => all.forEach((summary) => summary.click())")
            idle(self.page)
        self.look()
        self.audit()

    def whole_page(self):
        self.unfold()
        panels = self.page.get_by_test_id("stMain").get_by_test_id("stPopoverButton").filter(visible=True)
        for at in range(panels.count()):
            panels.nth(at).click()
            self.look()
            self.page.keyboard.press("Escape")
        for at in range(1, idle(self.page).get_by_role("tab").count()):
            self.page.get_by_role("tab").nth(at).click()
            idle(self.page)
            self.unfold()


def test_no_english_and_no_serious_barrier_is_left_on_her_pages(new_page, tmp_path, server):
    pseudo.install(tmp_path / "home")
    page = new_page(locale="el-GR")
    walk = Walk(page)
    with server(tmp_path / "home") as address:
        upload(visit(page, address, "your_data"), "खाली.csv", b"\n")
        walk.look()
        upload(page, "सर्वे.csv", hindi_export())
        walk.unfold()
        press(page, disguised("Keep on this computer"))
        walk.look()
        for box in page.locator("input[type=password]").all():
            box.fill(PASSPHRASE)
        press(page, disguised("Lock with this passphrase"))
        for title in TITLES:
            go_to(page, disguised(title))
            walk.whole_page()
        upload(page, "नया.csv", hindi_export(170))
        walk.unfold()

        go_to(page, disguised("Draft a report")).get_by_role("textbox").first.fill("कल रात बस में उसने मुझे छुआ।")
        press(page, disguised("Read the story"))
        walk.whole_page()
        press(page, disguised("I have checked it"))
        walk.look()
        assert not re.search("[A-Za-z]{2}", STAYS.sub("", printed(page, disguised("Print the report"))))
        press(page, disguised("Lock"), exact=True)
        walk.look()

    assert len(walk.seen) > 600
    assert not walk.english | walk.barriers, "\n".join(map(str, [*sorted(walk.english), *sorted(walk.barriers)]))


def test_the_walk_finds_english_and_a_barrier_in_a_folded_section(new_page, app_address):
    walk = Walk(visit(new_page(locale="hi-IN"), app_address, "draft"))
    planted = "<details><summary>और</summary><p>Left over</p><button></button></details>"
    ours = walk.page.get_by_test_id("stMain").locator(".stHtml:visible").first
    ours.evaluate("(box, planted) => box.insertAdjacentHTML('beforeend', planted)", planted)
    walk.unfold()
    assert "Left over" in walk.english
    assert walk.barriers == {("button-name", "<button></button>")}


def test_the_app_follows_the_browser_until_she_chooses_and_two_tabs_may_differ(new_page, tmp_path, server):
    with server(tmp_path / "home") as address:
        arabic, french = (visit(new_page(locale=locale), address, "map") for locale in ("ar-EG", "fr-SN"))
        expect(arabic.locator("html")).to_have_attribute("dir", "rtl")
        expect(arabic.get_by_role("heading", level=1)).to_have_text("الخريطة")
        expect(french.get_by_role("heading", level=1)).to_have_text("Carte")
        assert arabic.get_by_test_id("stSidebar").bounding_box()["x"] > arabic.viewport_size["width"] / 2

        choose(french, "Langue", "Español")
        expect(french.get_by_role("heading", level=1)).to_have_text("Mapa")
        expect(french.get_by_test_id("stSidebarNav")).to_contain_text("Mapa")
        expect(reload(arabic).get_by_role("heading", level=1)).to_have_text("الخريطة")
        expect(visit(new_page(locale="en-GB"), address, "map").get_by_role("heading", level=1)).to_have_text("Mapa")

        main = go_to(arabic, "Words").get_by_test_id("stMain")
        expect(main).to_have_attribute("dir", "ltr")
        expect(main).to_have_attribute("lang", "en")
