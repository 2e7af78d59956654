"""Invented (model-written) files, each with a kind of fault that real files have."""

import csv
import io
import re

import pytest

from safecity.errors import SafeCityError
from safecity.exports.spreadsheet import csv_text, standard_columns
from safecity.reports.reading import Cause, Question
from uploads import CASES, read_case, shown

ANSWERS = {"good-spots-counted": {"storyless": "leave-out"}}
DAYS, TIMES = ["2024-03-15", "2024-03-18", "2024-03-21"], ["18:40", "21:10", "08:05"]


@pytest.mark.parametrize("case", sorted(path.name.partition(".")[0] for path in CASES.glob("*.expected.csv")))
def test_case_gives_its_expected_columns(case):
    reading = read_case(next(CASES.glob(f"{case}.?sv")).name, **ANSWERS.get(case, {}))
    with (CASES / f"{case}.expected.csv").open(encoding="utf-8") as file:
        expected = list(csv.DictReader(file))
    written = csv.DictReader(io.StringIO(csv_text(standard_columns(reading.reports))))
    assert [{name: row[name] for name in expected[0]} for row in written] == expected


@pytest.mark.parametrize(
    ("case", "rows"),
    [
        ("kobo-enter-a-date.csv", 3),
        ("survey123.csv", 3),
        ("ushahidi-v3-datetime-field.csv", 3),
        ("ushahidi-v3-two-surveys.csv", 3),
        ("ushahidi-v3-plain.csv", 2),
        ("odk-central-has-issues.csv", 2),
    ],
)
def test_the_incidents_local_day_and_time(case, rows):
    reading = read_case(case)
    assert (shown(reading, "date")[:3], shown(reading, "time")[:3]) == (DAYS[:rows], TIMES[:rows])


def test_a_groups_other_questions_are_no_tags():
    reading = read_case("kobo-group-yes-no.csv")
    assert set(shown(reading, "tags")) == {"groping", "stalking", "other"}
    assert {"incident/alone", "incident/told_police"} <= set(reading.layout.keepable)


def test_a_groups_name_is_no_part_of_its_questions():
    reading = read_case("kobo-xml-group-location.xlsx", all_statuses=True)
    assert reading.layout.of("text") == ("time_and_location/description",)
    assert shown(reading, "place") == ["Dadar station", "Andheri subway", "Bandra market"]
    assert shown(reading, "tags") == ["groping", "stalking", "commenting|ogling"]


def test_odk_leaves_out_only_the_rejected_row():
    reading = read_case("odk-central-has-issues.csv")
    assert (reading.account.read, reading.account.lines(Cause.WITHHELD)) == (2, [4])
    assert reading.layout.personal == ("SubmitterID", "SubmitterName", "DeviceID")


def test_survey123_gives_its_id_and_hides_its_editors():
    reading = read_case("survey123.csv")
    assert shown(reading, "id")[0] == "6f1c2a9e-0b1d-4c55-9a51-1d2f3e4a5b60"
    assert reading.layout.personal == ("Creator", "Editor")


def test_survey123_without_a_date_question_gives_the_day_of_creation():
    reading = read_case("survey123-no-date-question.csv")
    assert (shown(reading, "date"), shown(reading, "time")) == (DAYS, [""] * 3)


def test_a_second_surveys_post_has_its_story_point_and_tags():
    last = read_case("ushahidi-v3-two-surveys.csv").reports.iloc[-1]
    assert last[["id", "latitude", "longitude", "tags"]].tolist() == ["102", 19.0544, 72.8406, "commenting|ogling"]
    assert last["text"].startswith("A shopkeeper")


@pytest.mark.parametrize("options", [{}, {"columns": {"text": "description_negative"}}])
def test_praise_of_a_place_is_asked_about(options):
    with pytest.raises(Question, match=r"3 rows .*'description_positive'") as asked:
        read_case("good-spots-counted.csv", **options)
    assert list(asked.value.examples) == ["description_positive"]
    assert read_case("good-spots-counted.csv", leave_out={"spot_type": "good"}, **options).account.read == 5


def test_names_of_institutions_are_no_stories():
    with pytest.raises(Question, match="the stories"):
        read_case("no-story-column.tsv")


def test_a_file_cut_in_a_letter_says_so():
    with pytest.raises(SafeCityError, match="cut off"):
        read_case("cut-midletter.csv")


def test_no_control_code_is_left_in_cells_or_notes():
    reading = read_case("control-codes.csv")
    told = [*reading.reports[["text", "place", "city"]].to_numpy().ravel(), *reading.account.explanations()]
    assert reading.reports["city"].tolist() == ["Pune"] * 12
    assert not re.search(r"[\x00-\x1f\x7f-\x9f]", "".join(told))
