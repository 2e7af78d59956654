import pytest

from safecity.errors import SafeCityError
from safecity.reports.reading import Cause, Question
from safecity.reports.reading.values.tags import forms_in_tag
from uploads import STORY, outcomes, read, read_column, shown


def test_date_spellings():
    spellings = ["2024-03-15", "2024/3/15", "20240315", "15.03.2024", "15-3-24", "15 Mar 2024", "15-Mar-24", "45366"]
    spellings += ["March 15th, 2024", "Friday, 15 March 2024", "Fri 15/03/2024", "१५/०३/२०२४", "2024年3月15日"]
    reading = read_column("Date", spellings)
    assert shown(reading, "date") == ["2024-03-15"] * len(spellings)
    assert reading.reports["time"].isna().all()


def test_times_beside_dates():
    spellings = ["2024-03-15T18:40:00.000+05:30", "15/03/2024, 6:40 pm", "15 March 2024 at 6.40 P.M.", "45366.777778"]
    spellings += ["15.03.2024 18.40", "2024/03/15 6:40:00 PM GMT+5:30", "2024-03-15 18:40:59 IST"]
    reading = read_column("When", spellings)
    assert set(zip(shown(reading, "date"), shown(reading, "time"), strict=True)) == {("2024-03-15", "18:40")}


def test_time_spellings():
    times = {"6pm": "18:00", "12:05 AM": "00:05", "12:05 PM": "12:05", "18h40": "18:40", "1840 hrs": "18:40"}
    times |= {"0.75": "18:00", "noon": "12:00", "00:00:00": "00:00", "18:00-19:00": "18:00", "around 9 am": "09:00"}
    times |= {"evening": "", "25:00": "", "7": "", "11-1 pm": "", "13:00 am": "", "06:30-7 pm": ""}
    times |= {"6-7 pm": "18:00", "6:30 to 7 pm": "18:30", "11:15 PM ‐ 1:00 AM": "23:15", "entre 18h et 19h": "18:00"}
    times |= {"18:00:00-19:00:00": "18:00", "18:00:00-05:00": "18:00", "de 6:40 a 7:10 de la tarde": "18:40"}
    reading = read_column("Time", times)
    assert shown(reading, "time") == list(times.values())
    assert len(outcomes(reading)) == 6


def test_one_late_date_settles_the_whole_column():
    reading = read_column("Date", ["04/03/2024"] * 10_001 + ["04/13/2024"])
    assert reading.layout.date_order == "month-first"
    assert set(shown(reading, "date")) == {"2024-04-03", "2024-04-13"}


@pytest.mark.parametrize(
    "dates", [["05/05/2024", "04/03/2024"], ["2024-01-20", "04/03/2024", "13/03/2024", "03/13/2024"]]
)
def test_unsettled_order_is_asked(dates):
    with pytest.raises(Question, match=r"(?s)Line 3 .*04/03/2024.*--date-order") as asked:
        read_column("Date", dates)
    assert list(asked.value.examples) == ["Date"]
    assert shown(read_column("Date", dates, date_order="day-first"), "date")[1] == "2024-03-04"
    assert shown(read_column("Date", dates, date_order="month-first"), "date")[1] == "2024-04-03"


def test_one_slip_does_not_unsettle_a_column():
    reading = read_column("Date", ["03/25/2024", *["25/03/2024"] * 30])
    assert shown(reading, "date")[:2] == ["", "2024-03-25"]
    assert outcomes(reading) == {2: "read in part"}


def test_bad_dates_keep_their_stories_and_odd_ones_pass():
    reading = read_column("Date", ["2024-02-30", "March 2024", "last week", "n/a", "2099-01-01", "1900-01-01"])
    assert shown(reading, "date") == ["", "", "", "", "2099-01-01", "1900-01-01"]
    assert outcomes(reading) == dict.fromkeys((2, 3, 4), "read in part")


def test_midnight_as_padding_is_no_time():
    assert shown(read_column("Date", ["2024-03-04 00:00:00", "2024-03-05 00:00:00"]), "time") == ["", ""]
    assert shown(read_column("Date", ["2024-03-04 00:00", "2024-03-05 09:00"]), "time") == ["00:00", "09:00"]


def test_utc_becomes_local_in_a_named_zone():
    moments = ["2024-03-04T20:00:00Z", "2024-03-04T20:00:00+01:00", "1709582400"]
    local = read_column("Date", moments, timezone="Asia/Kolkata")
    assert shown(local, "time") == ["01:30", "20:00", "01:30"]
    assert shown(local, "date") == ["2024-03-05", "2024-03-04", "2024-03-05"]
    assert local.reports["id"].equals(read_column("Date", moments).reports["id"])


MUMBAI, NAIROBI, LONDON = "19.07,72.87", "-1.29,36.82", "51.51,-0.12"


def in_utc(points, moment="2024-07-04T20:00:00Z"):
    return read([["story", "date", "gps"], *([STORY, moment, point] for point in points)])


def test_utc_takes_the_zone_of_each_point_summer_time_included():
    reading = in_utc([MUMBAI, NAIROBI, LONDON, ""])
    assert shown(reading, "time") == ["01:30", "23:00", "21:00", ""]
    assert shown(reading, "date") == ["2024-07-05", "2024-07-04", "2024-07-04", "2024-07-04"]
    assert outcomes(reading) == {5: "read in part"}


def test_a_file_from_one_zone_lends_it_to_stray_and_unplaced_reports():
    reading = in_utc([MUMBAI] * 12 + ["72.87,19.07", ""])
    assert set(shown(reading, "time")) == {"01:30"}
    assert "made local to Asia/Kolkata, in 14 reports" in reading.account.notes[0]


def test_a_utc_clock_that_nothing_places_is_unknown_rather_than_wrong():
    reading = read_column("Date", ["2024-03-04T20:00:00Z"])
    assert (shown(reading, "date"), shown(reading, "time")) == (["2024-03-04"], [""])
    assert "in UTC" in next(reading.account.explanations())


def test_two_digit_years_that_may_come_first_are_asked_about():
    dates = ["24-03-15", "24-03-20", "24-04-02"]
    with pytest.raises(Question, match="day-first` or `--date-order year-first"):
        read_column("Date", dates)
    reading = read_column("Date", dates, date_order="year-first")
    assert shown(reading, "date") == ["2024-03-15", "2024-03-20", "2024-04-02"]
    assert shown(read_column("Date", ["15/03/24", "20/03/24"]), "date") == ["2024-03-15", "2024-03-20"]


def test_year_month_and_day_in_three_columns():
    rows = [["4", "3", "2024"], ["15", "March", "24"], ["", "3", "2024"], ["", "", ""]]
    reading = read([["Story", "Day", "Month", "Year"], *([STORY, *row] for row in rows)])
    assert shown(reading, "date") == ["2024-03-04", "2024-03-15", "", ""]
    assert outcomes(reading) == {4: "read in part"}


def test_points_in_one_cell():
    cells = ["-1.5,36.75", "(-1.5, 36.75)", "-1.5 36.75 1700 5", "-1,5; 36,75", "POINT (36.75 -1.5)"]
    cells += ["1°30'0\"S 36°45'0\"E", "https://maps.example/@-1.5,36.75,17z"]
    reading = read_column("Location", [*cells, "Sector 12, 14"])
    assert shown(reading, "latitude") == [-1.5] * len(cells) + [""]
    assert shown(reading, "longitude") == [36.75] * len(cells) + [""]
    assert shown(reading, "place") == [""] * len(cells) + ["Sector 12, 14"]


def test_points_that_are_none_swapped_or_bad():
    pairs = [("0", "0"), ("0", "32.5"), ("121.5", "14.5"), ("−1,5", "36.5 W"), ("95", "95"), ("19.1", ""), ("inf", "1")]
    reading = read([["story", "lat", "lng"], *([STORY, *pair] for pair in pairs)])
    assert shown(reading, "latitude") == ["", 0, 121.5, -1.5, "", "", ""]
    assert shown(reading, "longitude") == ["", 32.5, 14.5, -36.5, "", "", ""]
    assert outcomes(reading) == dict.fromkeys((6, 7, 8), "read in part")


def answers(reading, form):
    return reading.reports[f"tag_{form}"].to_numpy(object, na_value=None).tolist()


def test_no_is_said_only_of_forms_that_the_file_offers():
    reading = read_column("Category", ["STARING; Eve teasing", "", "Commenting/Sexual Invites", "None", "n/a"])
    assert shown(reading, "tags") == ["Eve teasing|ogling", "", "Commenting/Sexual Invites", "None", ""]
    assert answers(reading, "ogling") == [True, None, False, False, None]
    assert answers(reading, "stalking") == [None] * 5


def test_file_without_tags_is_unknown():
    assert read([["text"], [STORY]]).reports.filter(like="tag_").select_dtypes("boolean").isna().all(axis=None)


def test_a_column_for_each_tag():
    header = ["story", "Type/Staring", "Type/Stalking", "Type/Other", "May we stay in touch?"]
    reading = read([header, [STORY, 1, 0, 1, "yes"], [STORY, 0, 0, 0, "no"], [STORY, "", "", "", "no"]])
    assert shown(reading, "tags") == ["Other|ogling", "", ""]
    assert answers(reading, "stalking") == [False, False, None]
    assert answers(reading, "groping") == [None] * 3


def test_ticked_columns():
    reading = read([["story", "Staring", "Groping"], [STORY, "x", ""], [STORY, "", "X"], [STORY, "", ""]])
    assert answers(reading, "groping") == [False, True, None]


def test_predictions_are_never_tags():
    reading = read([["text", "p_groping", "pred_groping", "predicted category"], [STORY, 1, 1, "groping"]])
    assert answers(reading, "groping") == [None]


@pytest.mark.parametrize(
    ("tag", "forms"),
    [
        ("Poor / No Street Lighting", ["poor_lighting"]),
        ("Rape / Sexual Assault", ["sexual_assault"]),
        ("Being followed", ["stalking"]),
        *((tag, []) for tag in ("Non-verbal", "No touching", "None of the following", "Rape threats", "Good lighting")),
    ],
)
def test_tag_spellings(tag, forms):
    assert list(forms_in_tag(tag)) == forms


@pytest.mark.parametrize("said", ["Day", "Clock"])
def test_a_column_can_be_said_to_be_utc(said):
    rows = [["story", "Day", "Clock"], [STORY, "2024-03-04", "20:00"], [STORY, "2024-03-04", "20:00+05:30"]]
    reading = read(rows, utc_columns=said, timezone="Asia/Kolkata")
    assert (shown(reading, "date"), shown(reading, "time")) == (["2024-03-05", "2024-03-04"], ["01:30", "20:00"])
    assert shown(reading, "id") == shown(read(rows), "id")


def test_only_the_date_or_time_can_be_said_to_be_utc():
    with pytest.raises(SafeCityError, match="'Route' is not read as the date or the time"):
        read_column("Route", ["42"], utc_columns=["Route"])


def test_geometries_in_a_cell():
    cells = ["SRID=4326;POINT(36.75 -1.5)", '{"type": "Point", "coordinates": [36.75, -1.5]}']
    cells += ["MULTIPOINT ((36.75 -1.5))", "01010000000000000000604240000000000000F8BF"]
    cells += ["LINESTRING (36.749 -1.5, 36.751 -1.5)"]
    reading = read_column("shape", [*cells, "POLYGON ((36 -1, 37 -1, 37 -2, 36 -1))", "POINT (4090991 -166998)"])
    assert shown(reading, "latitude") == [-1.5] * 5 + [""] * 2
    assert shown(reading, "longitude") == [36.75] * 5 + [""] * 2
    assert reading.account.lines(Cause.BAD_POINT) == [7, 8]


def test_a_sentence_never_becomes_a_place():
    names = [
        "Okhla Industrial Area Phase I",
        "outside gate 2 of the metro station, by the flower stalls",
        "<i> 7 b/c x",
    ]
    reading = read_column("Where?", [*names, "I was walking home with my aunt", "No sé", '["Bus", "Street"]'])
    assert shown(reading, "place") == [*names, "", "", "Bus, Street"]
    assert reading.account.lines(Cause.BAD_PLACE) == [5]


def test_a_slash_is_part_of_a_tag_unless_the_file_shows_otherwise():
    tags = {"Poor / No Street Lighting": "poor_lighting", "Ogling/Facial Expressions/Staring": "ogling"}
    tags |= {
        "Threats/Stalking": "Threats/Stalking",
        "Open 24/7": "Open 24/7",
        "Calls and/or texts": "Calls and/or texts",
    }
    tags |= {"Online (chat/email)": "Online (chat/email)", "['Groping', 'Phone Calls']": "Phone Calls|groping"}
    assert shown(read_column("Category", tags), "tags") == list(tags.values())


def test_text_is_repaired_and_otherwise_left_as_typed():
    typed = [
        "He said “smile” – I didn’t.",
        "ﬁne, ＯＫ",
        "NÃO, irmão!",
        "R&D and a&not",
        "बस में “वह” था",
        "[name removed]",
    ]
    garbled = [text.encode().decode("latin-1") for text in typed]
    assert shown(read([["id", "story"], *enumerate(typed + garbled)]), "text") == typed * 2
