import json
import re
from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

from invented_reports import three_pins
from place_reports import at, square
from safecity.cli import app
from safecity.errors import SafeCityError

REPORTS = [
    *at("Birch School", 2000, [5] * 12, tags="commenting"),
    *at("Amber Station", 0, range(0, 80, 10), tags="groping"),
    *at("Cedar Market", 0, range(3), tags="Phone Calls", city="Hillby", longitude=58.9),
]


@pytest.fixture
def hotspots(tmp_path):
    def run(*options, without=()):
        pd.DataFrame(REPORTS).drop(columns=list(without)).to_csv(tmp_path / "reports.csv", index=False)
        arguments = ["hotspots", tmp_path / "reports.csv", "--tags-only", *options]
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout) if "--json" in options else result.stdout

    return run


def test_json_is_a_ranked_list_with_points_and_counts(hotspots):
    places = hotspots("--json")
    assert [(each["place"], each["reports"], each["days"]) for each in places] == [
        ("Amber Station", 8, 8),
        ("Cedar Market", 3, 3),
        ("Birch School", 12, 1),
    ]
    assert (places[0]["latitude"], places[0]["longitude"], places[0]["forms"]) == (16.5001, 53.4001, {"groping": 8})


def test_text_filters_and_an_empty_selection(hotspots):
    assert hotspots("--city", "harbourton", "--form", "commenting").startswith("1. Birch School, Harbourton (16.518")
    assert [each["reports"] for each in hotspots("--json", "--since", "2023-02-01")] == [4]
    assert [each["forms"] for each in hotspots("--json", "--form", "Phone Calls")] == [{"phone_calls": 3}]
    assert hotspots("--json", "--since", "2024-01-01") == []


def test_a_file_without_coordinates_ranks_its_names(hotspots):
    (first,) = hotspots("--json", "--top", 1, without=["latitude", "longitude"])
    assert (first["place"], first["latitude"], first["precision"]) == ("Amber Station", None, "name")


def test_own_areas(hotspots, tmp_path):
    (wards := tmp_path / "wards.geojson").write_text(json.dumps(square(-500, 2500, name="Ward 1")))
    assert [(each["place"], each["reports"]) for each in hotspots("--json", "--areas", wards)] == [("Ward 1", 20)]
    with pytest.raises(SafeCityError, match="no property 'zone'"):
        hotspots("--areas", wards, "--area-name", "zone")


def test_an_unknown_city_is_told_with_the_known_ones(hotspots):
    with pytest.raises(SafeCityError, match="Harbourton, Hillby"):
        hotspots("--city", "Elsewhere")


def test_a_question_is_printed_with_the_option_that_answers_it():
    def run(*options):
        file = Path(__file__).parents[1] / "reports" / "quality" / "honest" / "station-one-pin.csv"
        result = CliRunner().invoke(
            app, ["hotspots", str(file), "--tags-only", "--json", *options], catch_exceptions=False
        )
        return json.loads(result.stdout)[0], result.stderr

    first, notes = run()
    assert (first["reports"], first["precision"]) == (120, "neighbourhood")
    assert "Question: 120 reports share one pin. Is it one place?" in notes
    yes, no = re.findall(r"--answer (\S+)", notes)
    first, notes = run("--answer", yes, "--answer", "midnight:all=no")
    assert (first["reports"], first["precision"]) == (120, "exact")
    assert "Question" not in notes
    assert "Nothing in this file matches --answer midnight:all." in notes
    assert run("--answer", no)[0]["reports"] < 30


def test_questions_of_one_kind_are_printed_together_with_the_options_that_confirm_them(tmp_path):
    three_pins()[["text", "latitude", "longitude", "place", "city"]].to_csv(file := tmp_path / "pins.csv", index=False)

    def notes(*options):
        return CliRunner().invoke(app, ["hotspots", str(file), "--tags-only", *options], catch_exceptions=False).stderr

    asked = notes()
    assert re.findall("Question: .*", asked) == ["Question: Is each of these pins one place?"]
    assert re.findall(r"Likely: (\w+)", asked) == ["yes", "no", "no"]
    confirmed = notes(*re.findall("To confirm them, add (.*)", asked)[0].split())
    assert "Question" not in confirmed
    assert "21 reports taken off a point" in confirmed


@pytest.mark.parametrize("answer", ["yes", "centre:1,2=perhaps", "center:1,2=yes"])
def test_a_malformed_answer_is_refused(hotspots, answer):
    with pytest.raises(SafeCityError, match="=yes or =no"):
        hotspots("--answer", answer)
