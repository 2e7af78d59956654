import pytest

from safecity.errors import SafeCityError
from safecity.reports.reading import StoryQuestion
from uploads import OTHER_STORY, STORY, outcomes, read, read_column, shown

PEOPLE = [
    ["What happened? (no names)", "Your name", "Q3", "Q4", "Q5", "Address", "Place name", "Age"],
    [STORY, "Asha", "a@example.org", "+91 00000 00000", "Firstname Lastname", "1 Home Lane", "Old Depot", "24"],
    [OTHER_STORY, "Bina", "", "000-000-0000", "Another Person", "2 Home Lane", "New Market", "31"],
]


def test_personal_columns_reach_nothing():
    reading = read(PEOPLE, keep=("age",))
    assert reading.layout.personal == ("Your name", "Q3", "Q4", "Q5", "Address")
    assert reading.layout.keepable == ("Age",)
    assert list(reading.preview) == ["What happened? (no names)", "Place name", "Age"]
    assert reading.reports[["place", "extra:Age"]].values.tolist() == [["Old Depot", "24"], ["New Market", "31"]]


@pytest.mark.parametrize("options", [{"keep": ("Q3",)}, {"keep": ("Q5",)}, {"columns": {"place": "Your name"}}])
def test_personal_columns_cannot_be_asked_for(options):
    with pytest.raises(SafeCityError, match="identify people"):
        read(PEOPLE, **options)


def test_a_contact_far_down_a_kept_column_is_dropped():
    reports = read_column("Route", ["42"] * 600 + ["call 0000000000"], keep=("Route",)).reports
    assert set(reports["extra:Route"]) == {"42", ""}


def test_two_equal_claims_to_the_story_are_asked_about():
    rows = [["First", "Second", "Email"], [STORY, OTHER_STORY, "a@example.org"]]
    with pytest.raises(StoryQuestion, match="--column text=") as asked:
        read(rows)
    assert asked.value.headers == ("First", "Second")
    assert asked.value.preview.values.tolist() == [[STORY, OTHER_STORY]]
    assert shown(read(rows, columns={"text": "second"}), "text") == [OTHER_STORY]


def test_story_among_other_prose():
    header = ["Title", "Describe the place", "Tell us about it", "Moderator notes"]
    assert read([header, [OTHER_STORY, OTHER_STORY, STORY, OTHER_STORY * 3]]).layout.columns["text"] == header[2]


def test_guesses_can_be_changed_or_removed():
    rows = [["story", "place", "Stop", "date"], [STORY, "Depot", "Gate 2", "04/03/2024"]]
    reading = read(rows, columns={"place": "Stop", "date": None})
    assert (shown(reading, "place"), shown(reading, "date")) == (["Gate 2"], [""])
    with pytest.raises(SafeCityError, match="no column 'Halt'"):
        read(rows, columns={"place": "Halt"})


@pytest.mark.parametrize("paperwork", ["Date", "Timestamp", "created_at", "Date reported"])
def test_the_incidents_date_is_preferred(paperwork):
    reading = read([[paperwork, "story", "When did it happen?"], ["2024-08-01 11:30", STORY, "2024-03-04"]])
    assert (shown(reading, "date"), shown(reading, "time")) == (["2024-03-04"], [""])


def test_a_submissions_clock_is_used_only_on_request():
    reading = read_column("Submitted", ["2024-08-01 11:30"])
    assert (shown(reading, "date"), shown(reading, "time")) == (["2024-08-01"], [""])
    both = {"date": "Submitted", "time": "Submitted"}
    assert shown(read_column("Submitted", ["2024-08-01 11:30"], columns=both), "time") == ["11:30"]


def test_moderators_decisions_are_known_under_any_header_but_a_cases():
    decisions = ["Approved", "Rejected", "Duplicate", "Pending", "Approved"]
    assert outcomes(read_column("Checked by team", decisions)) == dict.fromkeys((3, 4, 5), "left out")
    of_the_case = read_column("Compensation claim", decisions)
    assert (of_the_case.account.read, of_the_case.account.notes) == (5, ("Not used: 'Compensation claim'.",))


def test_statuses():
    statuses = ["Published", "approved", "", "REJECTED", "trashed", "Archived", "draft", "pending_approval", "Pending"]
    reading = read_column("Status", statuses)
    assert outcomes(reading) == dict.fromkeys(range(5, 11), "left out")
    assert read_column("Status", statuses, all_statuses=True).account.read == 9


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Police complaint status", ["Rejected", "Filed"]),
        ("Status", ["Pending", "Closed"]),
        ("Verified", ["NO", "YES"]),
    ],
)
def test_casework_hides_no_report(header, cells):
    assert read_column(header, cells).account.read == 2


def test_a_report_without_a_story_still_counts():
    reading = read([["story", "date", "note"], ["", "(day)", "(text)"], [STORY, "", ""], ["", "2024-03-04", ""]])
    assert shown(reading, "text") == [STORY, ""]
    assert outcomes(reading) == {2: "left out", 4: "read in part"}


def test_a_blank_story_keeps_its_row_in_a_single_column():
    assert shown(read([["text"], [""], [STORY], [], [""]]), "text") == ["", STORY, ""]
