import csv
import io
import random

import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook
from typer.testing import CliRunner

from safecity.analysis.filters import Filters
from safecity.cli import app
from safecity.cli import translations as command
from safecity.errors import SafeCityError
from safecity.messages import ENGLISH, msg, plural
from safecity.paths import home
from safecity.reports.dataset import Edits
from safecity.sharing.choices import Choices
from safecity.translations import offered
from safecity.translations.catalogues import key_of, read_catalogue, usual_code
from safecity.translations.extraction import brief_keys
from safecity.translations.offered import Languages
from safecity.workspace.own_languages import how_much, language_spreadsheet, load_language

ASK, WHERE, BASED = msg("What we ask"), msg("Where"), msg("Based on {reports}.", reports=7)
USED_IN, SOURCE, WORDING, NUMBERS = range(4)


def years(count):
    return plural("{count} year", "{count} years", count)


def sheet(languages, code):
    book = CalamineWorkbook.from_filelike(io.BytesIO(language_spreadsheet(languages, code)))
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python()


def filled(rows, wordings):
    """The rows, with a wording for some English, or for a pair of it and its numbers."""
    return [
        [
            *row[:WORDING],
            wordings.get(row[SOURCE], wordings.get((row[SOURCE], row[NUMBERS]), row[WORDING])),
            *row[NUMBERS:],
        ]
        for row in rows
    ]


def as_excel(rows):
    with xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True, "strings_to_formulas": False}) as book:
        page = book.add_worksheet()
        for at, row in enumerate(rows):
            page.write_row(at, 0, row)
    return content.getvalue(), "mine.xlsx"


def as_csv(rows, separator=",", encoding="utf-8-sig"):
    csv.writer(content := io.StringIO(), delimiter=separator).writerows(rows)
    return content.getvalue().encode(encoding, "replace"), "mine.csv"


def own_keys(code):
    return {key_of(each)[1] for each in read_catalogue(offered.own_file(code).read_bytes()) if each.id}


def test_the_sheet_has_the_brief_first_what_exists_and_a_row_for_each_plural_form():
    header, *rows = sheet(Languages(), "ar")
    parts = [row[USED_IN] for row in rows]
    assert parts == sorted(parts, reverse=True)
    assert (parts[0], parts[-1], header[WORDING]) == ("Brief", "App", "العربية [ar]")
    forms = [
        row[SOURCE : NUMBERS + 1] for row in rows if row[SOURCE] in ("about {count} report", "about {count} reports")
    ]
    assert [each[-1] for each in forms] == ["0", "1", "2", "3, 4, 5, 6", "11, 12, 13, 14", "100, 101, 102, 1000000"]
    assert (forms[1][0], forms[3][:2]) == ("about {count} report", ["about {count} reports", "نحو {count} بلاغات"])


@pytest.mark.parametrize("saved", [as_excel, as_csv, lambda rows: as_csv(rows, ";")])
def test_a_new_language_loads_from_sorted_and_deleted_rows(saved):
    wordings = {ASK: "=Ohun <b>tí a béèrè", "; ": "/", "Based on {reports}.": 'Lórí "{reports}",\nnìkan.'}
    rows = [row for row in filled(sheet(Languages(), "yo"), wordings) if row[SOURCE] != WHERE]
    random.Random(0).shuffle(rows)
    assert load_language(Languages(), *saved(rows)) == ("yo", [])
    yoruba = offered.language("yo")
    assert list(map(yoruba, (ASK, WHERE, BASED, msg("; ")))) == [wordings[ASK], "Where", 'Lórí "7",\nnìkan.', "/ "]
    assert how_much(yoruba) == "Translated: 1% of the brief, and 0% of the app."
    assert ("yo" in Languages().brief_codes(), "yo" in Languages().app_codes()) == (True, True)
    assert not yoruba.is_model_translated


@pytest.mark.parametrize(
    ("english", "wording", "named"),
    [
        ("Based on {reports}.", "Según {reportes}.", "{reportes} {reports}"),
        ("Based on {reports}.", "Según ellos.", "{reports}"),
        ("{count} years", "{गिनती} años", "{गिनती}"),
        ("{count} years", "{count años", "{count}"),
    ],
)
def test_a_broken_placeholder_is_named_and_stays_in_english_while_the_rest_loads(english, wording, named):
    rows = filled(sheet(Languages(), "es"), {english: wording, ASK: "Pedimos"})
    row = 1 + [each[SOURCE] for each in rows].index(english)
    _, problems = load_language(Languages(), *as_excel(rows))
    assert problems[0] == f"Row {row}: “{english}” was left out. Check these words in curly brackets: {named}"
    spanish, broken = offered.language("es"), BASED if "Based" in english else years(3)
    assert (spanish(broken), spanish(ASK)) == (broken, "Pedimos")
    assert sheet(Languages(), "es")[row - 1][WORDING] == wording


def test_a_plural_with_a_form_missing_is_named():
    rows = filled(sheet(Languages(), "de"), {"{count} year": "ein Jahr"})
    (problem,) = load_language(Languages(), *as_excel(rows)).problems
    assert "“{count} years” is left out until" in problem
    load_language(Languages(), *as_excel(filled(sheet(Languages(), "de"), {"{count} years": "{count} Jahre"})))
    assert [offered.language("de")(years(count)) for count in (1, 2000)] == ["ein Jahr", "2.000 Jahre"]


def test_only_her_changes_are_kept_so_that_later_improvements_reach_her(monkeypatch):
    rows = filled(sheet(Languages(), "es"), {ASK: "Pedimos", "{count} year": "un año"})
    improved = offered.shipped("es").replace(b'msgid "Where"\nmsgstr "', b'msgid "Where"\nmsgstr "Mejor: ')
    for module in ("translations.offered", "workspace.own_languages"):
        monkeypatch.setattr(f"safecity.{module}.shipped", lambda _: improved)
    load_language(Languages(), *as_excel(rows))
    spanish = offered.language("es")
    assert own_keys("es") == {ASK, "{count} year"}
    assert [spanish(each) for each in (ASK, years(1), years(3))] == ["Pedimos", "un año", "3 años"]
    assert (spanish(WHERE).startswith("Mejor: "), spanish.is_model_translated) == (True, True)


def test_two_people_fill_in_copies_and_a_sheet_carries_her_changes_to_another_computer():
    blank = sheet(Languages(), "de")
    for part in ({ASK: "Wir fordern"}, {WHERE: "Wo"}):
        load_language(Languages(), *as_excel(filled(blank, part)))
    both = sheet(Languages(), "de")
    Languages().save("de", b"")
    load_language(Languages(), *as_excel(both))
    assert own_keys("de") == {ASK, WHERE}
    load_language(Languages(), *as_excel(filled(both, {ASK: ""})))
    assert own_keys("de") == {WHERE}


@pytest.mark.parametrize("shared", [False, True])
def test_loading_and_removing_can_be_taken_back_and_shared_mode_keeps_nothing(shared):
    hers = Languages(shared=shared)
    assert not hers.can_take_back("de")
    for wording in ("Wo", "Wohin"):
        load_language(hers, *as_excel(filled(sheet(hers, "de"), {WHERE: wording})))
    hers.take_back("de")
    assert hers.language("de")(WHERE) == "Wo"
    assert (Languages(shared=True).language("de") is ENGLISH, any(home().rglob("*.po"))) == (shared, not shared)
    hers.save("de", b"")
    assert ("de" in hers.app_codes(), hers.can_take_back("de")) == (False, True)
    hers.take_back("de")
    assert hers.language("de")(WHERE) == "Wo"


def test_a_wrong_file_is_refused_and_changes_nothing():
    rows = sheet(Languages(), "hi")
    for wrong, cause in (
        (as_csv(rows, encoding="cp1252"), "question marks"),
        (as_csv(rows[1:]), "keep its first row"),
        ((b"id,text\n1,hello\n", "reports.csv"), "not a spreadsheet of translations"),
        ((b"id,text\n1,hello\n", "hi.po"), "not a .po file"),
        ((b'msgid ""\nmsgstr "Language: zz\\n"\n', "zz.po"), "no language's code"),
    ):
        with pytest.raises(SafeCityError, match=cause):
            load_language(Languages(), *wrong)
    assert Languages().own_codes() == []


def test_a_catalogue_kept_with_a_dataset_holds_under_her_later_changes():
    stored = 'msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "Where"\nmsgstr "Wo"\n\nmsgid "What we ask"\nmsgstr "Bitte"\n'
    edits = Edits(brief_choices={"catalogue:de": stored, "language": "de"})
    load_language(Languages(), *as_excel(filled(sheet(Languages(), "de"), {ASK: "Wir fordern"})))
    assert list(map(Choices.saved(edits, Filters()).language, (WHERE, ASK))) == ["Wo", "Wir fordern"]


def test_the_brief_follows_the_apps_language_until_she_chooses():
    chosen = Edits(brief_choices={"language": "en"})
    assert [Choices.saved(each, Filters(), of_the_app="hi").language.code for each in (Edits(), chosen)] == ["hi", "en"]


def test_a_reader_of_hindi_has_it_under_the_english_of_any_other_language():
    def sources(code):
        book = CalamineWorkbook.from_filelike(
            io.BytesIO(language_spreadsheet(Languages(), code, offered.language("hi")))
        )
        return {row[SOURCE] for row in book.get_sheet_by_index(0, load_merged_cells=False).to_python()}

    assert {"Where\nकहाँ", "{count} month\n{count} महीना", "{count} months\n{count} महीने"} <= sources("ta")
    assert "Where" in sources("hi")


def test_every_language_on_offer_goes_by_the_code_that_it_is_kept_under():
    names = offered.every_language(ENGLISH)
    assert (names["yo"], [code for code in names if usual_code(code) != code]) == ("Yoruba", [])


def test_the_maintainers_command_adds_drops_and_lists_and_then_changes_nothing(tmp_path, monkeypatch):
    file = tmp_path / "locales" / "de.po"
    file.parent.mkdir()
    file.write_text('msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "Where"\nmsgstr "Wo"\n\nmsgid "Gone"\nmsgstr "Weg"\n')
    for module in (command, offered):
        monkeypatch.setattr(module, "asset", tmp_path.joinpath)
    missing = CliRunner().invoke(app, ["translations", "de"], catch_exceptions=False).stdout.splitlines()
    written = file.read_bytes()
    assert ("de\tWhat we ask" in missing, "de\tWhere" in missing) == (True, False)
    assert {key_of(each) for each in read_catalogue(written) if each.id} == brief_keys()
    assert (offered.language("de")(WHERE), b"#: " in written, b"-Date" in written) == ("Wo", False, False)
    assert CliRunner().invoke(app, ["translations", "de", "fr"]).exit_code == 0
    assert (file.read_bytes(), len(read_catalogue(offered.shipped("fr"))) > len(brief_keys())) == (written, True)
    assert CliRunner().invoke(app, ["translations", "--check"]).exit_code == 1
