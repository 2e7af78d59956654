import shutil

from playwright.sync_api import expect

from driving import choose, idle, upload, visit
from safecity.exports.spreadsheet import to_excel
from safecity.models.checkpoint import WEIGHTS
from safecity.models.registry import find_checkpoint, load_model
from toys import table

ACTS = ["groped", "stared at", "followed", "whistled at", "robbed"]


def test_five_browsers_at_once_each_get_their_own_answer(new_page, app_address):
    stories = [f"A man {act} me near the market" for act in ACTS]
    pages = [new_page(viewport={"width": 900, "height": 700}) for _ in stories]
    for page, story in zip(pages, stories, strict=True):
        page.goto(f"{app_address}/classify")
        page.get_by_role("textbox", name="Tell what happened").fill(story)
    for page in pages:
        page.keyboard.press("Control+Enter")
    for page, story, chances in zip(pages, stories, load_model().probabilities(stories), strict=True):
        expect(page.locator(".sc-highlight")).to_have_text([story, story])
        expect(page.locator(".sc-number").first).to_have_text(f"{chances.max():.0%}")


def test_a_cut_off_upload_says_so_and_loses_nothing(page, app_address):
    upload(visit(page, app_address, "your_data"), "good.csv", b"story\nA man stared at me.\n")
    upload(page, "cut.xlsx", to_excel(table(["A man followed me."])[["text"]])[:3000])
    expect(page.get_by_role("alert")).to_contain_text("cut.xlsx")
    page.route("**/upload_file/**", lambda route: route.abort())
    upload(page, "lost.csv", b"story\nA man followed me.\n")
    expect(page.get_by_text("Network Error")).to_be_attached()
    expect(page.get_by_role("combobox", name="Dataset")).to_have_value("good.csv (not kept)")


def test_a_damaged_model_is_one_sentence(page, app_address, app_home):
    folder = shutil.copytree(find_checkpoint().folder, app_home / "models" / "broken")
    try:
        (folder / WEIGHTS).write_bytes((folder / WEIGHTS).read_bytes()[:1000])
        settings = folder / "settings.json"
        settings.write_text(settings.read_text().replace(find_checkpoint().settings.title, "Broken"))
        choose(visit(page, app_address, "words"), "Model", "Broken")
        expect(idle(page).get_by_role("alert")).to_contain_text("is missing or damaged; install or train it again")
    finally:
        shutil.rmtree(app_home / "models")
