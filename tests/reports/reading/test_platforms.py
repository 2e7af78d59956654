"""Exports laid out as each platform writes them, with model-written stories."""

import re

import pytest

from safecity.reports.reading import Cause, Question
from uploads import CASES, EXPORTS, OTHER_STORY, STORY, read, shown

KOBO = ["_id", "_uuid", "_submission_time", "_tags", "_notes"]
USHAHIDI = ["Post ID", "Survey", "Created (UTC)", "Post Date (UTC)", "Unstructured Description"]
MUMBAI = [72.85, 19.02]


def platform_of(reading):
    return "".join(re.findall(r"an export of (.+)\.", "\n".join(reading.account.notes)))


def kobo(headers, *rows, **options):
    paperwork = ([number, f"u{number}", "2024-04-01T20:00:00", "", ""] for number in range(1, len(rows) + 1))
    return read([[*headers, *KOBO], *([*row, *own] for row, own in zip(rows, paperwork, strict=True))], **options)


def survey123(headers, *rows, **options):
    return read(
        [["ObjectID", "GlobalID", "Story", "x", "y", *headers], *([1, "", STORY, *MUMBAI, *row] for row in rows)],
        **options,
    )


@pytest.mark.parametrize(
    ("path", "platform"),
    [
        (EXPORTS / "ushahidi-v2.csv", "Ushahidi 2"),
        (EXPORTS / "ushahidi-v3.csv", "Ushahidi"),
        (EXPORTS / "kobotoolbox.csv", "KoboToolbox"),
        (EXPORTS / "google-form.csv", "Google Forms"),
        (EXPORTS / "safecity-admin.csv", ""),
        (CASES / "odk-central-has-issues.csv", "ODK Central"),
        (CASES / "survey123.csv", "Survey123"),
        (CASES / "json-list-place.csv", ""),
    ],
)
def test_a_platform_is_known_by_its_fixed_columns(path, platform):
    assert platform_of(read(path.read_bytes())) == platform


def test_surveycto():
    header = "SubmissionDate,starttime,deviceid,simid,about-story,about-when,kind,kind_groping,kind_phone_calls,"
    header += "gps-Latitude,gps-Longitude,instanceID,formdef_version,review_comments,review_status,KEY"
    made = ["Apr 2, 2024 10:30:00 AM", "Apr 2, 2024 10:01:00 AM", "d", "s"]
    rest = [19.02, 72.85, "uuid:new", "2403011", "Checked by phone, and she confirmed every part of the account."]
    reading = read(
        [
            header.split(","),
            [*made, STORY, "Mar 15, 2024 6:40:00 PM", "groping phone_calls", 1, 1, *rest, "APPROVED", "uuid:a"],
            [*made, OTHER_STORY, "Mar 16, 2024 8:05:00 AM", "groping", 1, 0, *rest, "REJECTED", "uuid:b"],
        ]
    )
    assert [shown(reading, name) for name in ("id", "text", "date", "time", "latitude", "tags")] == [
        *(["uuid:a"], [STORY], ["2024-03-15"], ["18:40"], [19.02], ["groping|phone_calls"])
    ]
    assert (platform_of(reading), reading.layout.personal) == ("SurveyCTO", ("deviceid", "simid"))


@pytest.mark.parametrize(
    "header",
    [
        "ID,Start time,Completion time,Email,Name,What happened?,Type of harassment,Name1",
        "Id,Heure de début,Heure de fin,Adresse de messagerie,Nom,Que s'est-il passé ?,Type de harcèlement,Nom1",
        "ID,Hora de inicio,Hora de finalización,Correo electrónico,Nombre,¿Qué pasó?,Tipo de acoso,Nombre1",
    ],
)
def test_microsoft_forms_gives_the_day_of_answering_and_no_time(header):
    row = [7, "3/15/24 10:01:00", "3/15/24 10:09:00", "anonymous", "", STORY, "Staring;Threats;", "Asha"]
    reading = read([header.split(","), row])
    assert [shown(reading, name) for name in ("id", "date", "time", "tags")] == [
        *(["7"], ["2024-03-15"], [""], ["Threats|ogling"])
    ]
    assert len(reading.layout.personal) == 3


def test_choices_parted_by_spaces_lose_no_tag():
    reading = kobo(["story", "type"], [STORY, "groping phone_calls"], [STORY, "sexual invites"], [STORY, "Phone Calls"])
    assert shown(reading, "tags") == ["groping|phone_calls", "sexual_invites", "Phone Calls"]


def test_choices_without_their_questions_column_and_a_group_of_questions():
    headers = ["a/story", "a/type/staring", "a/type/online", "b/groping", "b/alone", "stalking_part/told"]
    reading = kobo(headers, [STORY, 1, 1, "yes", "yes", "yes"], [STORY, 0, 0, "no", "yes", "yes"])
    assert shown(reading, "tags") == ["groping|ogling|online", ""]


def test_a_slash_in_a_question_is_no_group():
    reading = kobo(["Story", "Date/time", "Name/nickname"], [STORY, "2024-03-15T18:40:00.000+05:30", "Asha"])
    assert (shown(reading, "time"), reading.layout.personal) == (["18:40"], ("Name/nickname",))


def test_kobos_submission_time_is_utc():
    assert shown(kobo(["story", "gps"], [STORY, "19.02 72.85 0 5"]), "date") == ["2024-04-02"]


def test_of_two_gps_questions_one_is_asked_for_and_gives_both_coordinates():
    headers = ["story", *(f"_{name}_{part}" for name in ("from", "to") for part in ("latitude", "longitude"))]
    with pytest.raises(Question, match="latitude"):
        kobo(headers, [STORY, 1.5, 2.5, 3.5, 4.5])
    chosen = kobo(headers, [STORY, 1.5, 2.5, 3.5, 4.5], columns={"latitude": "_to_latitude"})
    assert shown(chosen, "longitude") == [4.5]


def test_where_the_phone_was_is_not_where_it_happened():
    reading = kobo(["story", "start-geopoint", "_start-geopoint_latitude"], [STORY, "19.02 72.85 0 5", 19.02])
    assert shown(reading, "latitude") == [""]


def test_surveys_that_word_their_questions_differently_and_a_text_message():
    made, message = "2024-04-02 05:00:00", "He keeps waiting at my stop every day."
    reading = read(
        [
            [*USHAHIDI, "Description", "When?", "Spot.lon", "Spot.lat", "Tell us what happened", "At.lon", "At.lat"],
            [1, "Street", made, made, "", STORY, "2024-03-15 13:10:00", *MUMBAI, "", "", ""],
            [2, "Bus", made, "2024-03-18 15:40:00", "", "", "", "", "", OTHER_STORY, 72.84, 19.11],
            [3, "Unstructured", made, made, message, *[""] * 7],
        ]
    )
    assert shown(reading, "text") == [STORY, OTHER_STORY, message]
    assert shown(reading, "latitude") == [19.02, 19.11, ""]
    assert shown(reading, "date") == ["2024-03-15", "2024-03-18", "2024-04-02"]
    assert shown(reading, "time") == ["18:40", "21:10", ""]


def test_a_day_stored_as_local_midnight_or_noon_has_no_time():
    for clock in ("6:30:00 PM", "6:30:00 AM"):
        reading = survey123(["Date"], *([f"3/{day}/2024 {clock}"] for day in (14, 17, 20)))
        assert shown(reading, "time") == [""] * 3
    assert shown(reading, "date") == ["2024-03-14", "2024-03-17", "2024-03-20"]


def test_a_typed_time_beside_a_utc_date_stays_as_typed():
    reading = survey123(["Date", "Time"], ["3/14/2024 6:30:00 PM", "18:40"])
    assert (shown(reading, "date"), shown(reading, "time")) == (["2024-03-15"], ["18:40"])


def test_a_platforms_utc_can_be_overruled():
    assert shown(survey123(["Date"], ["3/14/2024 6:40:00 PM"], utc_columns=()), "time") == ["18:40"]


def test_a_platforms_utc_with_no_point_is_unknown_and_says_why():
    reading = read([USHAHIDI, [1, "Unstructured", "2024-04-02 05:00:00", "2024-03-15 13:10:00", STORY]])
    assert (shown(reading, "time"), reading.account.lines(Cause.NO_ZONE)) == ([""], [2])


def test_groups_are_known_once_the_fixed_columns_are_deleted():
    headers = ["time_and_location/description", "a/type", "a/type/staring", "a/type/other", "a/alone"]
    reading = read([headers, [STORY, "staring", 1, 0, "yes"]])
    assert (shown(reading, "text"), shown(reading, "tags")) == ([STORY], ["ogling"])
