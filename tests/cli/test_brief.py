import json

import pytest
from typer.testing import CliRunner

from brief_reports import Literal, at
from invented_reports import table_of
from safecity.cli import app
from safecity.errors import SafeCityError
from safecity.exports.spreadsheet import selection_table, to_csv
from safecity.reports.dataset import Edits
from safecity.workspace.store import Workspace


@pytest.fixture
def brief(tmp_path, monkeypatch):
    monkeypatch.setattr("safecity.models.registry.load_model", lambda name: Literal())
    monkeypatch.chdir(tmp_path)
    elsewhere = {"city": "Hillby", "latitude": 21.2011, "longitude": 58.9013}
    reports = table_of(at(0, 14), at(1, 6), at(1, 7, "It was a relative"), at(2, 9, **elsewhere))
    (tmp_path / "reports.csv").write_bytes(to_csv(selection_table(reports)))
    return lambda *options: CliRunner().invoke(app, ["brief", "reports.csv", *options], catch_exceptions=False)


def test_one_run_writes_all_three(brief, tmp_path):
    own = ("--note", "Hello.", "--request", "The mayor|Light the bridge.|2030-01-31", "--approve", "Amber Chowk")
    result = brief("-o", "b.html", "--csv", "b.csv", "--geojson", "b.geojson", "--city", "harbourton", *own)
    html = (tmp_path / "b.html").read_text("utf-8")
    assert "Based on 27 reports" in html
    assert all(each in html for each in ("Hello.", "Light the bridge.", "By 31 January 2030."))
    assert "Birch" not in html
    assert "--approve 'Birch Chowk'" in result.stderr
    assert "places,1,Amber Chowk" in (tmp_path / "b.csv").read_text("utf-8")
    features = json.loads((tmp_path / "b.geojson").read_text("utf-8"))["features"]
    assert [feature["properties"]["reports"] for feature in features] == [14, 6]
    assert "by a relative, says the model): 7." in result.stderr


def test_the_minimum_can_only_be_raised(brief):
    result = brief("--minimum", "8", "--approve", "Amber Chowk", "--approve", "Birch Chowk")
    assert "Amber Chowk" in result.stdout
    assert "Birch Chowk" not in result.stdout
    assert "choose one with --city" in result.stderr
    assert brief("--minimum", "4").exit_code == 2


def test_a_wards_brief_in_arabic_with_pictures(brief, tmp_path):
    ring = [[53.39, 16.49], [53.41, 16.49], [53.41, 16.51], [53.39, 16.51], [53.39, 16.49]]
    ward = {"type": "Feature", "properties": {"name": "North"}, "geometry": {"type": "Polygon", "coordinates": [ring]}}
    (tmp_path / "wards.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": [ward]}))
    html = brief("--areas", "wards.geojson", "--area", "north", "--language", "ar", "--images", "slides").stdout
    assert all(each in html for each in ('dir="rtl"', "North", "14 بلاغًا"))
    assert (tmp_path / "slides" / "map.png").stat().st_size


def test_a_kept_datasets_briefs_are_saved_unless_they_are_drafts(brief):
    store = Workspace()
    kept = store.keep("Ours", table_of(at(0, 14), at(1, 6)), Edits())

    def run(*options):
        return CliRunner().invoke(app, ["brief", "--dataset", "Ours", *options], catch_exceptions=False).stdout

    assert ("Draft: not for sharing" in run("--draft"), store.edits(kept).issued) == (True, {})
    assert run() == run()
    store.edit(kept, "left_out", {"r0": True})
    with pytest.raises(SafeCityError, match="too close to an earlier one"):
        run()


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        (["--city", "Atlantis"], "busiest cities are Harbourton, Hillby"),
        (["--form", "shouting"], "--form takes one of"),
        (["--language", "klingon"], "--language takes en, ar, es or hi"),
        (["--request", "The mayor"], "needs both an addressee"),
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
