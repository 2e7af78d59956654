import json

import pytest
from typer.testing import CliRunner

from brief_reports import Literal, at
from invented_reports import table_of
from safecity.cli import app
from safecity.errors import SafeCityError
from safecity.exports.spreadsheet import selection_table, to_csv
from safecity.reports.dataset import Edits
from safecity.translations.offered import Languages
from safecity.workspace.store import Workspace


@pytest.fixture
def brief(tmp_path, monkeypatch):
    monkeypatch.setattr("safecity.models.registry.load_model", lambda name: Literal())
    monkeypatch.chdir(tmp_path)
    elsewhere = {"city": "Hillby", "latitude": 21.2011, "longitude": 58.9013}
    reports = table_of(at(0, 15), at(1, 10), at(1, 10, "It was a relative"), at(2, 10, **elsewhere))
    (tmp_path / "reports.csv").write_bytes(to_csv(selection_table(reports)))
    return lambda *options: CliRunner().invoke(app, ["brief", "reports.csv", *options], catch_exceptions=False)


def test_one_run_writes_everything(brief, tmp_path):
    own = ("--note", "Hello.", "--request", "The mayor|Light the bridge.|2030-01-31", "--approve", "Amber Chowk")
    files = ("--csv", "b.csv", "--geojson", "b.geojson", "--docx", "b.docx", "--tables", "b.xlsx", "--picture", "b.png")
    result = brief("-o", "b.html", *files, "--city", "harbourton", "--for", "council", "--contact", "555 0100", *own)
    html = (tmp_path / "b.html").read_text("utf-8")
    assert all(each in html for each in ("Based on about 35 reports", "for the council", "555 0100", "Hello."))
    assert all(each in html for each in ("Light the bridge.", "By 31 January 2030."))
    assert "Birch" not in html
    assert "--approve 'Birch Chowk'" in result.stderr
    csv = (tmp_path / "b.csv").read_text("utf-8-sig")
    assert (csv.startswith("table,"), "places,1,Amber Chowk" in csv) == (True, True)
    features = json.loads((tmp_path / "b.geojson").read_text("utf-8"))["features"]
    assert [feature["properties"]["reports"] for feature in features] == [15, 10]
    assert [(tmp_path / name).read_bytes()[:2] for name in ("b.docx", "b.xlsx", "b.png")] == [b"PK", b"PK", b"\x89P"]
    assert "predicted to be in a home or by a relative): 10." in result.stderr


def test_findings_are_offered_and_picked_by_their_keys(brief):
    assert "--finding harasser_role:relative   About 10 reports* tell of harassment by a relative." in brief().stderr
    page = brief("--finding", "harasser_role:relative").stdout
    assert ("harassment by a relative" in page, "The places reported most" in page) == (True, False)


def test_the_minimum_can_only_be_raised(brief):
    result = brief("--minimum", "11", "--approve", "Amber Chowk", "--approve", "Birch Chowk")
    assert "Amber Chowk" in result.stdout
    assert "Birch Chowk" not in result.stdout
    assert "choose one with --city" in result.stderr
    assert brief("--minimum", "4").exit_code == 2


def test_a_wards_brief_in_arabic_with_pictures(brief, tmp_path):
    ring = [[53.39, 16.49], [53.41, 16.49], [53.41, 16.51], [53.39, 16.51], [53.39, 16.49]]
    ward = {"type": "Feature", "properties": {"name": "North"}, "geometry": {"type": "Polygon", "coordinates": [ring]}}
    (tmp_path / "wards.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": [ward]}))
    html = brief("--areas", "wards.geojson", "--area", "north", "--language", "ar", "--images", "slides").stdout
    assert all(each in html for each in ('dir="rtl"', "North", "15 بلاغًا"))
    assert (tmp_path / "slides" / "map.png").stat().st_size


def test_a_language_of_her_own_is_begun_by_one_command_and_printed_by_the_other(brief, tmp_path):
    for name in ("de.po", "es.xlsx"):
        CliRunner().invoke(app, ["brief-language", name[:2], "-o", str(tmp_path / name)], catch_exceptions=False)
    empty = (tmp_path / "de.po").read_text("utf-8")
    done = empty.replace('"What we ask"\nmsgstr ""', '"What we ask"\nmsgstr "Wir <b>fordern"')
    done = done.replace('on {reports}."\nmsgstr ""', 'on {reports}."\nmsgstr "Aus {Berichte}."')
    (tmp_path / "de.po").write_text(done, "utf-8-sig", newline="\r\n")
    german = brief("--language", "de.po")
    assert all(each in german.stdout for each in ('lang="de"', "Wir &lt;b&gt;fordern", "Based on", "Method and limits"))
    assert "Translated by a language model" not in german.stdout
    assert "“Based on {reports}.” was left out" in german.stderr
    assert brief("--language", "es.xlsx").stdout == brief("--language", "es").stdout
    assert Languages().own_codes() == []


def test_a_kept_datasets_saved_choices_hold_and_its_briefs_are_kept_unless_they_are_drafts(brief):
    store, choices = Workspace(), {"language": "es", "minimum": 15, "audience": "campus"}
    kept = store.keep("Ours", table_of(at(0, 15), at(1, 10)), Edits(brief_choices=choices))

    def run(*options):
        return CliRunner().invoke(app, ["brief", "--dataset", "Ours", *options], catch_exceptions=False).stdout

    assert ("Draft: not for sharing" in run("--draft", "--language", "en"), store.edits(kept).issued) == (True, {})
    assert all(each in run() for each in ("Informe para el campus", "al menos 15 personas"))
    assert run() == run()
    store.edit(kept, "left_out", {"r0": True})
    assert "24 reportes" in run()
    assert "unos 2" in run("--city", "Harbourton")
    assert len(store.edits(kept).issued) == 3


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        (["--city", "Atlantis"], "busiest cities are Harbourton, Hillby"),
        (["--form", "shouting"], "--form takes one of"),
        (["--language", "klingon"], "--language takes en, ar, es"),
        (["--request", "The mayor"], "needs both an addressee"),
        (["--finding", "category:unicorns"], "do not bear out"),
        (["--docx", "b.doc"], "ends in .docx"),
        (["--logo", "reports.csv"], "must be a PNG"),
        (["--public-form", "shouting"], "--public-form takes one of"),
        (["--area", "North"], "needs a file of --areas"),
        (["-o", "brief.pdf"], "prints to PDF"),
        (["--csv", "reports.csv"], "is the file being read"),
        (["--csv", "same", "--geojson", "same"], "each needs its own"),
        (["--geojson", "nowhere/b.geojson"], "There is no folder"),
    ],
)
def test_mistakes(brief, options, sentence):
    with pytest.raises(SafeCityError, match=sentence):
        brief(*options)
