"""KML, ZIP files with attachments, and forms with repeat groups or recordings. The stories are model-written."""

import io
import zipfile

import pytest

from safecity import read_reports
from safecity.errors import SafeCityError
from safecity.reports.reading import limits
from safecity.reports.reading.formats.grid import Grid
from safecity.reports.reading.formats.opening import open_sheets
from safecity.reports.reading.questions import Question
from uploads import CASES, OTHER_STORY, STORY, csv_bytes, read, read_case, shown, workbook_bytes

MY_MAP = f"""<?xml version="1.0" encoding="UTF-8"?>
<kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>Ours</name>
<Folder><name>Groping</name>
  <Placemark><name>Point 1</name>
    <description><![CDATA[What happened: {STORY}<br>Your name: Meera Rao<br>Date: 2024-03-15]]></description>
    <ExtendedData>
      <Data name="What happened"><value>{STORY}</value></Data><Data name="Your name"><value>Meera Rao</value></Data>
      <Data name="Date"><value>2024-03-15</value></Data>
    </ExtendedData>
    <Point><coordinates>72.8478,19.0178,0</coordinates></Point></Placemark>
</Folder>
<Folder><name>Stalking</name>
  <Placemark><name>Quince Market</name>
    <ExtendedData><Data name="What happened"><value>{OTHER_STORY}</value></Data></ExtendedData>
    <Point><coordinates>72.8548, 19.0288</coordinates></Point></Placemark>
  <Placemark><name>Walk</name><LineString><coordinates>72.8,19.0,0 72.9,19.1,0</coordinates></LineString></Placemark>
</Folder></Document></kml>"""


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, inner in members.items():
            archive.writestr(name, inner)
    return content.getvalue()


def test_kml_and_kmz():
    kml = (CASES / "my-maps.kml").read_bytes()
    for reading in (read(kml, "ours.kml"), read(zipped({"doc.kml": kml, "images/icon-1.png": b"\x89PNG"}), "ours.kmz")):
        assert reading.account.read == reading.reports["latitude"].count() == 6
        first = reading.reports.iloc[0]
        assert first[["place", "latitude", "longitude"]].tolist() == ["Heron Tram Stop", 19.0178, 72.8478]


def test_a_maps_fields_and_layers_are_columns_and_its_drawings_are_no_reports():
    reading = read(MY_MAP, "ours.kml")
    assert [shown(reading, name) for name in ("text", "date", "place", "longitude", "tags")] == [
        *([STORY, OTHER_STORY], ["2024-03-15", ""], ["", "Quince Market"], [72.8478, 72.8548], ["groping", "stalking"])
    ]
    assert "Meera" not in repr(reading.columns)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (MY_MAP[:400], "damaged KML"),
        ("<kml><Document><NetworkLink><Link><href>x</href></Link></NetworkLink></Document></kml>", "only links"),
    ],
)
def test_a_map_that_holds_no_pins_says_why(content, message):
    with pytest.raises(SafeCityError, match=message):
        read(content, "ours.kml")


def test_attachments_and_the_audit_log_are_passed_over(tmp_path, monkeypatch):
    assert read_case("odk-zip-photo.zip").account.read == 6
    table = csv_bytes([["description", "KEY", "SubmissionDate"], [STORY, "uuid:a", "2024-03-15T10:00:00Z"]])
    audit = csv_bytes([["instance ID", "event", "node", "description"], ["uuid:a", "question", "/data/x", OTHER_STORY]])
    content = zipped({"bus.csv": table, "bus - audit.csv": audit, "media/list.csv": audit, "media/1.jpg": bytes(2**21)})
    assert shown(read(content, "bus.zip"), "text") == [STORY]
    (path := tmp_path / "bus.zip").write_bytes(content)
    monkeypatch.setattr(limits, "MAX_MEGABYTES", 1)
    assert len(read_reports(path)) == 1
    with pytest.raises(SafeCityError, match="limit of 1 MB"):
        limits.read_within_limit(path)


def test_a_kobo_repeat_group_takes_its_day_point_and_person_from_its_submission():
    reading = read_case("kobo-repeat-group.xlsx")
    assert shown(reading, "date") == [f"2024-03-{day}" for day in (14, 14, 15, 15, 17, 17)]
    assert shown(reading, "latitude") == [19.0178, 19.0178, 19.0288, 19.0288, 19.0398, 19.0398]
    assert reading.reports["reporter_number"].tolist() == [1, 1, 2, 2, 3, 3]
    assert reading.reports["id"].is_unique


@pytest.fixture(scope="module")
def kobo_sheets():
    sheets = open_sheets(CASES / "kobo-repeat-group.xlsx", "kobo.xlsx", None)
    return {sheet.name: Grid(sheet, "kobo.xlsx").whole() for sheet in sheets}


def saved(sheets):
    return workbook_bytes(**{name: [table.columns, *table.to_numpy()] for name, table in sheets.items()})


@pytest.mark.parametrize("sheets", [["Safety walk"], ["incidents"], ["Safety walk", "incidents"]], ids=" and ".join)
@pytest.mark.parametrize(
    "tidied",
    [
        lambda table: table.rename(columns=str.upper),
        lambda table: table.rename(columns=lambda header: header.replace("_", " ").strip().title()),
        lambda table: table.rename(columns={"_index": "No.", "_parent_index": "Walk no."}),
        lambda table: table.drop(columns=table.filter(regex="index|uuid|table_name").columns),
    ],
    ids=["recased", "as words", "renamed", "deleted"],
)
def test_a_kobo_repeat_group_finds_its_submission_after_the_headers_are_tidied(kobo_sheets, tidied, sheets):
    book = saved(kobo_sheets | {name: tidied(kobo_sheets[name]) for name in sheets})
    # Written as words, Kobo's `_status` could be a moderator's, and is asked about.
    reading = read(book, statuses={"submitted_via_web": "count"})
    assert shown(reading, "date") == [f"2024-03-{day}" for day in (14, 14, 15, 15, 17, 17)]
    assert shown(reading, "latitude") == [19.0178, 19.0178, 19.0288, 19.0288, 19.0398, 19.0398]


def test_a_repeat_group_cut_off_from_its_submissions_is_not_dated_by_them_unasked(kobo_sheets):
    unlinked = saved(kobo_sheets | {"Safety walk": kobo_sheets["Safety walk"][["Date of incident", "Location"]]})
    for content in (unlinked, kobo_sheets["incidents"].to_csv(index=False)):
        with pytest.raises(Question, match=r"main sheet is missing or cannot be linked.*date of the incident"):
            read(content)
        assert shown(read(content, columns={"date": None}), "date") == [""] * 6


def test_an_odk_repeat_group_takes_its_submissions_status_too():
    walks = [["SubmissionDate", "date", "KEY", "ReviewState"]]
    walks += [
        ["2024-04-01T10:00:00Z", "2024-03-15", "uuid:a", ""],
        ["2024-04-01T10:00:00Z", "2024-03-18", "uuid:b", "rejected"],
    ]
    told = [
        ["description", "PARENT_KEY", "KEY"],
        [OTHER_STORY, "uuid:b", "uuid:b/told[1]"],
        [STORY, "uuid:a", "uuid:a/told[1]"],
    ]
    reading = read(zipped({"walk.csv": csv_bytes(walks), "walk-told.csv": csv_bytes(told)}), "walk.zip")
    assert [shown(reading, name) for name in ("id", "text", "date")] == [["uuid:a/told[1]"], [STORY], ["2024-03-15"]]
    assert len(reading.account.withheld) == 1


def test_a_repeat_whose_row_ends_early_is_still_withdrawn_with_its_submission():
    walks = [["SubmissionDate", "KEY", "ReviewState"], ["2024-04-01T10:00:00Z", "uuid:b", "rejected"]]
    told = [["description", "PARENT_KEY", "KEY"], [STORY, "uuid:b", "uuid:b/told[1]"], [OTHER_STORY, "uuid:b"]]
    reading = read(zipped({"walk.csv": csv_bytes(walks), "walk-told.csv": csv_bytes(told)}), "walk.zip")
    assert (reading.account.read, len(reading.account.withheld)) == (0, 2)


def test_kobos_transcripts_are_the_stories():
    reports = read_case("kobo-transcripts.csv").reports
    assert [story.split()[1] for story in reports["text"]] == [
        "hombre",
        "me",
        "chicos",
        "passenger",
        "older",
        "cyclist",
    ]
    assert reports["translation"].ne("").tolist() == [True] * 3 + [False] * 3
