"""Files from other form tools and maps, and the things that people add to them."""

import pytest

from safecity.reports.reading import Question
from uploads import OTHER_STORY, STORY, read, read_column, shown


def test_qualtrics_has_three_header_rows_and_its_guess_of_the_reporters_home_is_no_point():
    names = ["StartDate", "EndDate", "RecordedDate", "ResponseId", "LocationLatitude", "LocationLongitude", "Q1"]
    labels = ["Start Date", "End Date", "Recorded Date", "Response ID", "Location Latitude", "Location Longitude"]
    heads = [names, [*labels, "What happened?"], [f'{{"ImportId":"{name}"}}' for name in names]]
    rows = [[*["2026-04-01 10:11:12"] * 3, f"R_{n}", -1.2841, 36.8155, STORY] for n in range(2)]
    for head in (heads, heads[:2], heads[:1]):
        reading = read([*head, *rows])
        assert (shown(reading, "id"), shown(reading, "text")) == (["R_0", "R_1"], [STORY] * 2)
        assert shown(reading, "latitude") == shown(reading, "time") == ["", ""]


def test_surveymonkey_spreads_one_question_over_its_choices():
    head = ["Respondent ID", "Collector ID", "Start Date", "Custom Data 1", "What happened?", "Type of harassment", ""]
    reading = read(
        [
            head,
            ["", "", "", "", "Open-Ended Response", "Threats", "Phone calls"],
            [114512345670, 428812345, "04/13/2026 10:11:12 AM", "", STORY, "Threats", "Phone calls"],
            [114512345671, 428812345, "04/14/2026 10:11:12 AM", "", OTHER_STORY, "", "Phone calls"],
        ]
    )
    assert shown(reading, "tags") == ["Phone calls|Threats", "Phone calls"]
    assert (shown(reading, "date"), reading.questions) == (["2026-04-13", "2026-04-14"], [])


@pytest.mark.parametrize("header", ["Network ID", "Form ID", "Hotline dialled", "Campaign code"])
def test_a_number_that_every_row_shares_is_nobody(header):
    assert read_column(header, ["4829105731"] * 6).layout.of("reporter") == ()


def test_one_number_under_an_unknown_header_is_asked_about():
    with pytest.raises(Question, match="6 reports come from 1 person") as asked:
        read_column("Nambari", ["0722 123 456"] * 6)
    assert asked.value.likely.label.startswith("No")


def test_the_clock_of_another_day_is_not_the_incidents_time():
    reading = read([["story", "Incident date", "Sync time"], [STORY, "2026-03-14", "2026-04-01 10:01:12"]])
    assert (shown(reading, "date"), shown(reading, "time")) == (["2026-03-14"], [""])


def test_epicollect_needs_no_question():
    head = ["ec5_uuid", "created_at", "title", "1_What_happened", "lat_2_Place", "long_2_Place", "UTM_Zone_2_Place"]
    reading = read([head, ["3f2a", "2026-04-01T10:11:12.000Z", "3f2a", STORY, -1.2864, 36.8172, "37M"]])
    assert (shown(reading, "longitude"), shown(reading, "place"), reading.questions) == ([36.8172], [""], [])


def test_the_names_in_a_csv_of_my_maps_are_places_and_no_reporters():
    reading = read([["WKT", "name", "description"], *[["POINT (36.8172 -1.2864)", "Kencom", STORY]] * 2])
    assert (shown(reading, "place"), reading.layout.of("reporter")) == (["Kencom"] * 2, ())


def test_a_layer_with_no_story_is_asked_about():
    pin = "<Placemark><name>Odeon</name><description>{}</description></Placemark>".format
    layers = {"Reports": pin(STORY) + pin(""), "Police stations": pin("")}
    content = "".join(f"<Folder><name>{name}</name>{pins}</Folder>" for name, pins in layers.items())
    content = f'<kml xmlns="http://www.opengis.net/kml/2.2"><Document>{content}</Document></kml>'
    with pytest.raises(Question, match="No pin under 'Police stations'") as asked:
        read(content, "map.kml")
    assert [read(content, "map.kml", **each.changes).account.read for each in asked.value.choices] == [2, 3]


def test_a_links_pin_is_read_and_no_link_is_a_place():
    cells = [
        "https://www.google.com/maps/place/Kencom/@-1.3,36.9,12z/data=!4m6!3m5!8m2!3d-1.2864!4d36.8172",
        "https://www.openstreetmap.org/?mlat=-1.2864&mlon=36.8172#map=12/-1.3/36.9",
        "https://www.openstreetmap.org/#map=19/-1.2864/36.8172",
        "Latitude: -1.2864\nLongitude: 36.8172",
        "https://maps.app.goo.gl/AbCdEf123",
        "Kencom",
    ]
    reading = read_column("Location", cells)
    assert shown(reading, "latitude") == [-1.2864] * 4 + ["", ""]
    assert shown(reading, "place") == [""] * 5 + ["Kencom"]
    assert reading.account.rows()["line"].tolist() == [7]


def test_x_and_y_that_lie_at_sea_are_asked_about():
    assert shown(read([["story", "X", "Y"], [STORY, 36.8172, -1.2864]]), "latitude") == [-1.2864]
    with pytest.raises(Question, match="Which columns hold the coordinates") as asked:
        read([["story", "X", "Y"], [STORY, -1.2864, 36.8172]])
    assert asked.value.likely.label == "Latitude from 'X', longitude from 'Y' (near Nairobi, Kenya)"


def test_metres_are_named_as_the_reason_for_no_points():
    reading = read([["story", "Easting", "Northing"], [STORY, 257120, 9857720]])
    assert (reading.questions, "cannot be mapped" in reading.account.notes[0]) == ([], True)


def test_a_range_of_days_may_name_its_month_and_year_once():
    starts = {
        "14-16 March 2026": "2026-03-14",
        "between 14th and 16th March 2026": "2026-03-14",
        "March 14-16, 2026": "2026-03-14",
        "del 14 al 16 de marzo de 2026": "2026-03-14",
        "28 Feb - 2 March 2026": "2026-02-28",
        "30-2 March 2026": "",
        "30 Dec - 2 Jan 2026": "",
        "14 March 2026": "2026-03-14",
    }
    assert shown(read_column("Date", list(starts)), "date") == list(starts.values())


def test_a_footnote_under_the_stories_is_no_report():
    notes = ["Exported on 2 April 2026 by Grace", "Confidential - do not share", "Source: the helpline's register"]
    kept = [STORY, "Confidential please: he followed me home."]
    assert shown(read([["Story", "Date"], *([text, ""] for text in (*kept, *notes))]), "text") == kept


def test_beside_semicolons_a_comma_is_part_of_a_tag():
    reading = read_column("Category", ["Threats;Hissing, kissing noises", "Shoving, pushing", "Threats"])
    assert shown(reading, "tags") == ["Hissing, kissing noises|Threats", "Shoving, pushing", "Threats"]


def test_a_refusal_of_consent_is_asked_about():
    answers = ["Yes", "No", "No, keep it private", ""]
    with pytest.raises(Question, match="Some rows say no") as asked:
        read_column("May we use your story?", answers)
    counted = [
        read_column("May we use your story?", answers, **each.changes).account.read for each in asked.value.choices
    ]
    assert counted == [2, 4]
    for header in (
        "Do you consent to be contacted?",
        "I agree that streets are unsafe",
        "Did he take photos without permission?",
    ):
        assert read_column(header, answers[:2]).account.read == 2


@pytest.mark.parametrize("whose", ["Home ", "Police station ", "geoip_"])
def test_the_point_of_something_else_is_not_the_incidents(whose):
    reading = read([["story", f"{whose}latitude", f"{whose}longitude"], [STORY, -1.2864, 36.8172]])
    assert shown(reading, "latitude") == [""]


@pytest.mark.parametrize("cell", ['Threats,"Shoving, pushing"', "Threats;#Shoving, pushing"])
def test_lists_as_airtable_and_sharepoint_write_them(cell):
    assert shown(read_column("Category", [cell, "Threats"]), "tags") == ["Shoving, pushing|Threats", "Threats"]


def test_a_second_incident_in_one_row_is_said_not_to_count():
    with pytest.raises(Question, match="Which column holds the stories"):
        read(rows := [["What happened (1)", "What happened (2)"], [STORY, OTHER_STORY]])
    assert "a row of its own" in read(rows, columns={"text": "What happened (1)"}).account.notes[0]
