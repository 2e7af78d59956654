"""Nothing is guessed in silence: a file gives the right reports, or a question with the right answer ready."""

import csv
import io
import random
import string

import pytest

from safecity.errors import SafeCityError
from safecity.paths import asset
from safecity.reports.reading import Cause, Question, Reader, ReadOptions, read_reports
from uploads import CASES, EXPORTS, OTHER_STORY, STORY, csv_bytes, read, read_case, read_column, shown

LATITUDES = [19.0178, 19.0288, 19.0398, 19.0508, 19.0618, 19.0728]
LONGITUDES = [72.8478, 72.8548, 72.8618, 72.8688, 72.8758, 72.8828]


def likely(content, name="upload.csv", answers=None, **options):
    """Read a file as the page does, under the likely answers."""
    content = content if isinstance(content, bytes) else csv_bytes(content)
    reader = Reader(content, name, ReadOptions(**options), answers or {})
    return reader.read()


def likely_case(name):
    return likely((CASES / name).read_bytes(), name)


def stopping(reading):
    return [question.prompt for question in reading.questions if question.stops]


@pytest.mark.parametrize("path", [asset("sample.csv"), *sorted(EXPORTS.glob("*.csv"))], ids=lambda path: path.name)
def test_a_clean_file_raises_no_question(path):
    assert likely(path.read_bytes(), keep=None).questions == []


@pytest.mark.parametrize("case", ["odk-form-version.csv", "case-number-as-phone.csv", "link-as-reporter.csv"])
def test_paperwork_and_links_are_nobody(case):
    reading = read_case(case)
    assert (reading.layout.of("reporter"), reading.reports["reporter_number"].count()) == ((), 0)


def test_a_case_number_is_an_id():
    assert shown(read_case("case-number-as-phone.csv"), "id")[:2] == ["2403140017", "2403150027"]


@pytest.mark.parametrize(
    ("case", "asks"),
    [("geocoder-beats-pin", True), ("points-unused", True), ("lon-lat-cell", False), ("wrapped-longitude", False)],
)
def test_the_true_points(case, asks):
    reading = likely_case(f"{case}.csv")
    assert (shown(reading, "latitude"), shown(reading, "longitude")) == (LATITUDES, LONGITUDES)
    assert bool(stopping(reading)) == asks


def test_half_a_point_is_asked_about():
    with pytest.raises(Question, match="--column longitude=lgt"):
        read_case("half-a-point.csv")


def test_a_slipped_decimal_point_is_not_taken_for_a_wrapped_longitude():
    reading = read([["story", "lat", "lon"], [STORY, -1.29, 36.82], [STORY, -1.29, 368.2], [STORY, -1.29, 396.83]])
    assert shown(reading, "longitude") == [36.82, "", 36.83]


def test_pairs_that_lie_at_sea_are_asked_about_and_probabilities_are_no_points():
    reading = likely([["story", "GPS"], [STORY, "72.8478, 19.0178"]])
    assert (shown(reading, "latitude"), len(stopping(reading))) == ([19.0178], 1)
    assert likely([["story", "first", "second"], [STORY, 0.1234, 0.8766]]).questions == []


def test_of_a_range_the_start_is_read():
    assert shown(read_case("time-range-end.csv"), "time") == ["19:00", "14:15", "23:15", "08:00", "18:40", "21:10"]
    assert shown(read_case("date-range.csv"), "time") == ["18:40", "08:05", "21:10", "23:30", "13:15", "19:50"]
    spans = ["2024-03-15T18:40/2024-03-16T01:00", "15/03/2024 6:40 pm to 7 pm", "15 Mar 2024 18:40 – 16 Mar 2024 02:00"]
    reading = read_column("When", spans)
    assert set(zip(shown(reading, "date"), shown(reading, "time"), strict=True)) == {("2024-03-15", "18:40")}


def test_stories_are_offered_by_their_cells_whatever_the_header():
    with pytest.raises(Question) as asked:
        read_case("story-under-name.csv")
    assert list(asked.value.examples) == ["name"]


def test_each_answer_about_storyless_rows_does_what_it_says():
    content = (CASES / "storyless-advice.csv").read_bytes()
    question = likely(content).questions[0]
    read_so = {
        each.label: likely(content, answers={question.key: each.arguments}).account.read for each in question.choices
    }
    assert read_so == {
        "No: leave them out": 11,
        "Yes: count them, with that text as the story": 13,
        "Yes: count them, with no story": 13,
        "No: leave out all rows with no story (7)": 6,
    }


@pytest.mark.parametrize("footer", ["Total: 8", "8 reports", "Total de casos = 8", "Exported on 4 March 2024"])
def test_a_footer_is_no_report(footer):
    assert read([["Ref No.", "text"], ["A 1", STORY], ["A 2", ""], [footer, ""]]).account.read == 2
    assert read_case("total-footer.csv").account.read == 8


def test_a_placeholder_is_no_story():
    reading = read_case("placeholder-stories.csv")
    assert [bool(story) for story in shown(reading, "text")] == [True] * 6 + [False] * 6


def test_own_categories_under_a_vague_header_are_asked_about():
    reading = likely([["relato", "Tipo"], [STORY, "Golpes"], [OTHER_STORY, "Amenaza"]])
    assert (stopping(reading), shown(reading, "tags")) == (["What does the column 'Tipo' hold?"], ["Golpes", "Amenaza"])


def test_a_second_column_of_dates_stops_only_if_its_header_says_nothing():
    def asked(header, day="2024-04-09"):
        return [each.stops for each in likely([["story", "Date", header], [STORY, "2024-03-15", day]]).questions]

    assert (asked("Q7"), asked("Date of the hearing"), asked("Submitted"), asked("Q7", "15 March 2024")) == (
        *([True], [False], [], []),
    )


def test_cells_alone_give_no_role_against_the_header():
    assert stopping(likely([["story", "Version"], [STORY, "2024-03-15"]])) == [
        "Which column holds the date of the incident?"
    ]
    assert likely([["story", "Ticket no"], *[[STORY, "9820012345"]] * 3]).layout.of("reporter") == ()


def test_300_reports_by_three_people_are_asked_about():
    rows = [["story", "Email"], *([f"{STORY} {n}", f"{n % 3}@example.org"] for n in range(300))]
    reading = likely(rows)
    assert stopping(reading) == ["Going by 'Email', 300 reports come from 3 people. Is that who was harassed?"]
    assert reading.reports["reporter_number"].count() == 0
    assert "example.org" not in repr((reading.columns, [each.examples for each in reading.questions]))
    assert read(rows, columns={"reporter": "Email"}).reports["reporter_number"].nunique() == 3


@pytest.mark.parametrize(
    ("header", "is_hers"),
    [
        *((header, True) for header in ("Your name (optional)", "Nombre completo", "Name of the survivor", "आपका नाम")),
        *((header, False) for header in ("Harasser's name", "Name of volunteer", "Name of your friend", "Bank name")),
    ],
)
def test_only_her_own_name_tells_reporters_apart(header, is_hers):
    reading = read_column(header, ["Meera Rao", "Bina Das", "meera rao"])
    assert reading.reports["reporter_number"].nunique() == 2 * is_hers
    assert "Meera" not in repr(reading.columns)


def test_pending_rows_are_held_and_an_unknown_status_is_asked_about():
    statuses = ["Withdrawn", "Consent withdrawn", "Parked", "Pending", "Approved", "parked", "Resolved"]
    with pytest.raises(Question, match="--status Parked=hold"):
        read_column("Moderation status", statuses)
    for meaning, counts in {"count": (4, 1, 2), "hold": (2, 3, 2), "withdraw": (2, 1, 4)}.items():
        account = read_column("Moderation status", statuses, statuses={"PARKED": meaning}).account
        assert (account.read, len(account.held), len(account.withheld)) == counts
    assert account.lines(Cause.HELD) == [5]


def test_columns_added_to_our_own_layout_are_understood():
    rows = list(csv.reader(io.StringIO(asset("sample.csv").read_text("utf-8"))))[:13]
    added = [["Route", "Status"], *([f"Bus {n % 2}", "Rejected" if n == 0 else "Approved"] for n in range(12))]
    reading = read([own + more for own, more in zip(rows, added, strict=True)], keep=None)
    assert (reading.layout.keep, reading.account.read) == (("Route",), 11)


def test_questions_come_together_and_their_answers_settle_the_file():
    rows = [["Story", "When?", "Area", "Landmark", "Status"], [STORY, "04/03/2024", "Northside", "Depot", "Approved"]]
    rows += [[OTHER_STORY, "05/03/2024", "Southside", "Market", "Parked"]]
    reading = likely(rows, answers={"role:place": "--column place=Landmark"})
    assert len(stopping(reading)) == 3
    assert [each.header for each in reading.columns if each.in_doubt] == ["When?", "Area", "Landmark", "Status"]
    again = likely(rows, **vars(reading.options))
    assert (again.questions, shown(again, "place"), shown(again, "date")) == ([], ["Depot"], ["2024-03-04"])


def test_python_warns_of_a_lesser_doubt(tmp_path):
    (path := tmp_path / "ours.csv").write_bytes(csv_bytes([["Story", "Then what?"], [STORY, OTHER_STORY]]))
    with pytest.warns(UserWarning, match="Which column holds the stories"):
        assert read_reports(path)["text"].tolist() == [STORY]


def test_a_project_file_is_sent_where_it_belongs():
    with pytest.raises(SafeCityError, match="project file; open it in the app"):
        read(random.Random(0).randbytes(4096), "ours.safecity")


RENAMED = [
    *(path for path in sorted(EXPORTS.glob("*.csv"))),
    *(CASES / f"{name}.csv" for name in ("lon-lat-cell", "date-range", "time-range-end", "wrapped-longitude")),
    *(CASES / f"{name}.csv" for name in ("odk-form-version", "case-number-as-phone", "kobo-enter-a-date")),
]
TOLD = ["text", "date", "time", "latitude", "longitude", "place", "city", "country", "tags"]


@pytest.mark.parametrize("path", RENAMED, ids=lambda path: path.stem)
def test_a_header_renamed_to_nonsense_gives_the_same_reports_or_a_question(path):
    text, chance = path.read_text("utf-8-sig"), random.Random(path.name)
    header, *rows = csv.reader(io.StringIO(text), delimiter=";" if path.stem.startswith("kobo") else ",")
    original = likely([header, *rows]).reports
    for position, name in enumerate(header):
        nonsense = "".join(chance.choices(string.ascii_lowercase, k=7))
        renamed = likely([[*header[:position], nonsense, *header[position + 1 :]], *rows])
        same = renamed.reports[["id", *TOLD]].equals(original[["id", *TOLD]])
        assert same or any(nonsense in question.examples for question in renamed.questions), name
        # A command goes on only where nothing that is counted or mapped has changed.
        weighty = [each for each in TOLD if each not in ("city", "country")]
        assert stopping(renamed) or renamed.reports[weighty].equals(original[weighty]), name


def test_a_link_to_a_wide_view_or_a_route_is_no_point():
    links = ["@19.0178,72.8478,17z", "@19.0178,72.8478,11z", "dir/A/B/@19.0178,72.8478,17z"]
    reading = read_column("GPS", [f"https://www.google.com/maps/{link}" for link in links])
    assert (shown(reading, "latitude"), reading.account.lines(Cause.BAD_POINT)) == ([19.0178, "", ""], [3, 4])
