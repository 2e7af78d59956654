import pandas as pd
import pytest

from safecity.errors import SafeCityError
from safecity.reports.reading import Question, ReadOptions, read_file
from safecity.reports.reading.preview import preview_of
from uploads import OTHER_STORY, STORY, csv_bytes, outcomes, read, read_case, read_column, shown

PEOPLE = [
    ["What happened? (no names)", "Your name", "Q3", "Q4", "Q5", "Address", "Place name", "Age"],
    [STORY, "Asha", "a@example.org", "+91 00000 00000", "Firstname Lastname", "1 Home Lane", "Old Depot", "24"],
    [OTHER_STORY, "Bina", "", "000-000-0000", "Another Person", "2 Home Lane", "New Market", "31"],
]


@pytest.mark.parametrize(
    "headers",
    [
        ["Type of harassment/Phone calls", "Type of harassment/Threat", "Type of harassment/Spitting", "Alone"],
        ["Staring", "Threat", "Touching", "Alone"],
    ],
)
def test_yes_or_no_columns_of_her_own_are_tags(headers):
    reading = read([["story", *headers], [STORY, 0, 1, 0, 1], [STORY, 0, 0, 0, 1], [STORY, "", "", "", ""]])
    assert list(reading.layout.tag_columns) == headers[:3]
    assert reading.reports["tag_threat"].tolist() == [True, False, pd.NA]


def test_columns_of_a_few_short_answers_can_be_kept_by_guess():
    rows = [["story", "Reported to the police?", "Verified", "Route", "Ticket", "Logged", "Version", "Your name"]]
    rows += [[STORY, ["No", "Yes", ""][n % 3], "no", f"Bus {n % 4}", f"T{n}", "2024-01-02", "v1", n] for n in range(12)]
    assert read(rows, keep=None).layout.keep == ("Reported to the police?", "Verified", "Route")
    assert read(rows).layout.keep == ()


def test_personal_columns_reach_nothing():
    reading = read(PEOPLE, keep=("age",))
    assert reading.layout.personal == ("Your name", "Q3", "Q4", "Q5", "Address")
    assert reading.layout.keepable == ("Age",)
    assert [each.header for each in reading.columns if each.values] == [
        "What happened? (no names)",
        "Place name",
        "Age",
    ]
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
    with pytest.raises(Question, match="--column text=") as asked:
        read(rows)
    assert asked.value.examples == {"First": [STORY], "Second": [OTHER_STORY]}
    assert STORY not in str(asked.value)
    assert shown(read(rows, columns={"text": "second"}), "text") == [OTHER_STORY]


def test_story_among_other_prose():
    header = ["Title", "Describe the place", "Tell us about it", "Moderator notes"]
    assert read([header, [OTHER_STORY, OTHER_STORY, STORY, OTHER_STORY * 3]]).layout.of("text") == (header[2],)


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
    assert (of_the_case.account.read, of_the_case.account.notes) == (5, ())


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


@pytest.mark.parametrize(
    ("role", "headers", "cells"),
    [
        ("date", ["First day", "Last day"], ["2024-03-04", "2024-03-09"]),
        ("time", ["Time you left", "Time you arrived"], ["18:40", "19:20"]),
        ("place", ["Area", "Landmark"], ["Northside", "Depot"]),
        ("tags", ["Type 1", "Type 2"], ["groping", "stalking"]),
    ],
)
def test_two_columns_that_could_fill_a_role_are_asked_about_alone(role, headers, cells):
    content = csv_bytes([["story", "Age", "Email", *headers], [STORY, 24, "a@example.org", *cells]])
    with pytest.raises(Question, match=f"--column {role}=") as asked:
        read(content)
    assert asked.value.examples == {header: [cell] for header, cell in zip(headers, cells, strict=True)}
    _, second, *_, neither = (choice.applied_to(ReadOptions()) for choice in asked.value.choices)
    assert shown(read_file(content, "a.csv", second), role) == [cells[1]]
    assert shown(read_file(content, "a.csv", neither), role) == [""]


def test_columns_that_agree_or_only_add_to_another_raise_no_question():
    rows = [["story", "Place", "Location", "Where? (other)"], [STORY, "Depot", "Depot", "Gate 2"]]
    assert shown(read(rows), "place") == ["Depot"]


def test_tags_from_several_columns():
    rows = [["story", "Type 1", "Type 2"], [STORY, "Staring, Threat", "Stalking"]]
    assert shown(read(rows, columns={"tags": ["Type 1", "Type 2"]}), "tags") == ["Threat|ogling|stalking"]


def test_each_answer_about_rows_with_text_in_a_rival_column():
    praise = "Well lit and friendly at all hours."
    content = csv_bytes([["Story", "Describe what you like", "Place"], [STORY, "", "Depot"], ["", praise, "Park"]])
    with pytest.raises(Question, match="Are such rows reports") as asked:
        read(content)
    readings = (read_file(content, "a.csv", choice.applied_to(ReadOptions())) for choice in asked.value.choices)
    assert [shown(reading, "text") for reading in readings] == [[STORY], [STORY, praise], [STORY, ""]]


def test_a_rival_that_is_filled_only_far_down_is_asked_about():
    rows = [["Story", "Describe what you like"], *([f"{STORY} {n}", ""] for n in range(600)), ["", "Nice and calm."]]
    with pytest.raises(Question, match="In 1 row "):
        read(rows)


def test_rows_are_left_out_by_any_columns_value():
    reading = read_column("Source", ["Web", "TEST ", "", "Phone"], leave_out={"source": ["test", "", "Fax"]})
    assert outcomes(reading) == {3: "left out", 4: "left out"}
    assert reading.account.notes == ("No row has 'fax' under 'Source'.",)
    assert len(reading.account.withheld) == 0
    assert outcomes(read_column("Round", [1, 2], leave_out={"Round": 2})) == {3: "left out"}
    assert shown(read(PEOPLE, leave_out={"Your name": "Asha"}), "text") == [OTHER_STORY]


@pytest.mark.parametrize(
    ("header", "cells"), [("is_visible", ["1", "0"]), ("Hidden", ["f", "t"]), ("Publicado", ["Sí", "No"])]
)
def test_a_flag_hides_its_row(header, cells):
    assert outcomes(read_column(header, cells)) == {3: "left out"}


def test_the_preview_words_the_three_fullest_reports():
    rows = [["story", "date", "gps", "place", "type"], [STORY, "", "", "", ""]]
    rows += [[STORY, f"2024-03-04 {clock}", "-1.5,36.75", "Depot", "Staring, Threat"] for clock in ("00:05", "12:00")]
    first, second, third = preview_of(read([*rows, [OTHER_STORY, "2024-03-05", "", "", ""]]).reports)
    assert first == (
        3,
        STORY,
        "Monday, 4 March 2024, 12:05 at night",
        "Depot · 1.5000° S, 36.7500° E",
        "Staring, Threat",
    )
    assert second.when == "Monday, 4 March 2024, 12:00 in the afternoon"
    assert third == (5, OTHER_STORY, "Tuesday, 5 March 2024, no time", "No place", "No tags")


def test_a_place_column_of_sentences_is_asked_about():
    cells = ["I was on my way to school", "We had just left the cinema", "Depot"]
    with pytest.raises(Question, match="or `--column place=`"):
        read_column("Where did it happen?", cells)
    assert shown(read_column("Where?", cells, columns={"place": "Where?"}), "place") == ["", "", "Depot"]


def test_changing_one_role_keeps_anothers_further_columns_and_forgets_a_stale_utc():
    options = ReadOptions(utc_columns=["When did it happen?"])
    layout = read_case("ushahidi-v3-datetime-field.csv", utc_columns=options.utc_columns).layout
    changed = options.with_roles({"text": "Description", "date": "Created (UTC)", "place": None}, layout)
    assert changed.columns == {
        "text": ("Description", "Unstructured Description"),
        "date": ("Created (UTC)",),
        "place": (),
    }
    assert changed.utc_columns is None
