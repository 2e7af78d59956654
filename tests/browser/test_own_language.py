import io

import xlsxwriter
from playwright.sync_api import expect
from python_calamine import load_workbook

from driving import choose, idle, visit
from safecity.translations.offered import Languages
from safecity.workspace.own_languages import language_spreadsheet

GERMAN = {"What we ask": "Wir fordern", "Dataset": "Datensatz", "Based on {reports}.": "Aus {Berichte}."}


def filled(file):
    rows = load_workbook(io.BytesIO(file.read_bytes())).get_sheet_by_index(0, load_merged_cells=False).to_python()
    with xlsxwriter.Workbook(file.with_name("de.xlsx")) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, [*row[:2], GERMAN.get(row[1], row[2]), *row[3:]])
    return book.filename


def test_a_language_is_added_in_the_sidebar_reaches_the_brief_and_is_removed(page, tmp_path, server):
    with server(tmp_path / "home") as address:
        sidebar = visit(page, address, "brief").get_by_test_id("stSidebar")
        sidebar.get_by_text("Add or mend a language").click()
        choose(idle(page), "Language to translate into", "German", "German")
        with page.expect_download() as download:
            sidebar.get_by_role("button", name="Download the spreadsheet").click()
        download.value.save_as(tmp_path / "blank.xlsx")
        sidebar.locator("input[type=file]").set_input_files(filled(tmp_path / "blank.xlsx"))
        expect(sidebar).to_contain_text("“Based on {reports}.” was left out")
        expect(sidebar).to_contain_text("Datensatz")
        expect(page.frame_locator(".st-key-brief-preview iframe").locator("body")).to_contain_text("Wir fordern")

        idle(page).get_by_test_id("stMain").get_by_role("button", name="Add or mend a language").click()
        page.get_by_test_id("stPopoverBody").get_by_role("button", name="Remove my translations").click()
        expect(sidebar).not_to_contain_text("Datensatz")
        idle(page).get_by_test_id("stPopoverBody").get_by_role("button", name="Undo the last change").click()
        expect(sidebar.get_by_role("button", name="Remove my translations")).to_be_visible()


def test_starting_a_language_does_not_put_a_reader_of_spanish_into_english(new_page, tmp_path, server):
    (blank := tmp_path / "blank.xlsx").write_bytes(language_spreadsheet(Languages(shared=True), "de"))
    with server(tmp_path / "home") as address:
        page = visit(new_page(locale="es-MX"), address, "draft")
        title, sidebar = page.get_by_role("heading", level=1).inner_text(), page.get_by_test_id("stSidebar")
        sidebar.locator("summary").first.click()
        sidebar.locator("input[type=file]").set_input_files(filled(blank))
        expect(sidebar).to_contain_text("Based on {reports}.")
        assert idle(page).get_by_role("heading", level=1).inner_text() == title != "Draft a report"
