"""An activist loads a messy export with her own categories, finds its places, prints the brief, and adds more."""

import re

from playwright.sync_api import expect

from driving import go_to, idle, press, printed, reload, upload, visit
from safecity.corpus.sample import load_sample

PASSPHRASE = "four quiet harbour lamps"
TAGS = ["Phone Calls", "Spitting", "Online abuse", "रास्ता रोकना", "Phone calls, Spitting", "Other: my uncle Ramesh"]


def export(size, rejected=()):
    """The sample as a spreadsheet might save it: a title, semicolons, decimal commas, her own tags, and phones."""
    reports = load_sample().reports.head(size)
    table = reports[["text", "place", "latitude", "longitude"]].set_axis(
        ["What happened?", "Where", "Lat", "Lng"], axis=1
    )
    table["Date of incident"] = reports["date"].dt.strftime("%d/%m/%Y")
    table["Time"] = reports["time"].map(lambda time: f"{int(time) // 60}:{int(time) % 60:02}", na_action="ignore")
    table["Type of harassment"] = [
        "Threat" if "Lantern" in place or row % 7 == 0 else TAGS[row % len(TAGS)]
        for row, place in enumerate(reports["place"])
    ]
    table["Reported to the police?"] = ["No" if row % 4 else "Yes" for row in table.index]
    table["Mobile number"] = "0000000000"
    table["Status"] = ["rejected" if row in rejected else "published" for row in table.index]
    return ("Street survey;;;;;;;;;\r\n" + table.to_csv(sep=";", decimal=",", index=False)).encode("utf-8-sig")


def test_upload_find_correct_print_keep_restart_and_add(page, new_page, tmp_path, server):
    with server(tmp_path / "home") as address:
        upload(visit(page, address, "your_data"), "survey.csv", export(200))
        expect(page.locator(".sc-lead")).to_contain_text("200 read")
        page.get_by_role("tab", name="Categories").click()
        page.get_by_role("radiogroup", name="Categories").get_by_text("Threat", exact=True).click()
        expect(name := idle(page).get_by_role("textbox", name="Name", exact=True)).to_have_value("Threat")
        name.fill("Intimidation")
        press(page, "Rename")

        places = go_to(page, "Map").get_by_role("radiogroup", name="Places").locator("label").all_inner_texts()[:5]
        assert [place for place in places if "Lantern Bazaar" in place and "intimidation" in place]
        for name in ("Harbour Junction", "New Depot", "Seaview College", "Lantern Bazaar", "Old Mill"):
            assert [place for place in places if name in place and re.search(r"peak \d\d:00", place)], name

        go_to(page, "Stories")
        expect(page.get_by_text("This file is not kept yet")).to_be_visible()
        page.get_by_test_id("stForm").get_by_text("Robbery").click()
        page.get_by_role("button", name="Save my answer").click()
        expect(page.get_by_text("Robbery, your correction")).to_be_visible()

        press(go_to(idle(page), "Brief"), "Tick them all")
        press(page, "Print only the ticked").get_by_text("Your title, note and logo").click()
        idle(page).get_by_role("textbox", name="Title").fill("Our streets")
        paper = printed(press(page, "Finish, to print"), "Print, or save as PDF")
        assert all(words in paper for words in ("Our streets", "Lantern Bazaar", "Page 2 of 2"))
        assert all(label in paper for label in ("Intimidation", *TAGS[:4]))
        assert "Ramesh" not in paper
        assert not any(story in paper for story in load_sample().reports["text"] if len(story) > 20)

        press(go_to(page, "Your data"), "Keep on this computer")
        for label in ("Passphrase, such as", "Type it again"):
            page.get_by_label(label).first.fill(PASSPHRASE)
        page.get_by_role("button", name="Lock with this passphrase").dblclick()
        expect(page.get_by_text("Kept as “survey”")).to_be_visible()
        key = re.search(r"(\w{4}-){7}\w{4}", printed(idle(page), "Print the key"))[0]

    with server(tmp_path / "home") as address:
        upload(visit(page, address, "your_data"), "newer.csv", export(300, rejected=[7]))
        page.get_by_label("Passphrase, or recovery key").first.fill(key)
        press(page, "Unlock")
        expect(page.get_by_text("100 new, 0 changed, 1 withdrawn, 199 unchanged.")).to_be_visible()
        reload(go_to(press(page, "Update the dataset"), "Stories"))
        expect(page.get_by_text("Robbery, your correction")).to_be_visible()
        expect(page.get_by_text("299 reports. Categories:")).to_be_visible()
        expect(page.get_by_test_id("stForm").get_by_text("Intimidation")).to_be_visible()

        tabs = (visit(each, address, "your_data") for each in (page.context.new_page(), new_page()))
        hers, anothers = (tab.get_by_role("combobox", name="Dataset") for tab in tabs)
        expect(hers).to_have_value("survey (kept)")
        expect(anothers).to_have_value("Invented sample")
        page.get_by_role("button", name="Lock", exact=True).click()
        expect(hers).to_have_value("Invented sample")
