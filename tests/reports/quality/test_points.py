import pytest

from invented_reports import HARBOUR, HILL, NAMES, asked, fired, only, ordinary, spot, table_of
from safecity.reports.dataset import Edits
from safecity.reports.quality import assess

NOWHERE = {"city": "Midfield", "latitude": 19.123456, "longitude": 56.654321}
CENTRE = {"city": "Harbourton", "latitude": 16.534567, "longitude": 53.423456}


def test_a_point_that_holds_places_from_other_towns_is_a_fallback():
    places = [f"{name}, Harbourton" for name in NAMES[:4]] + ["Lost Lane, Hillby", "Hillby", "Midfield", "Far Field"]
    found = assess(table_of([NOWHERE | {"place": place} for place in places], ordinary(), ordinary(town=HILL)))
    rows = found.table.head(8)
    assert list(only(found, "fallback-point").rows) == list(range(8))
    assert rows["precision"].tolist() == ["approximate"] * 4 + ["city"] * 2 + ["unplaced"] * 2
    assert rows["city"].tolist() == ["Harbourton"] * 4 + ["Hillby"] * 2 + [""] * 2
    assert rows["latitude"].head(4).tolist() == [spot(number)["latitude"] for number in range(4)]
    assert rows["latitude"].tail(4).isna().all()
    assert rows["place_name"].tail(4).tolist() == ["Lost Lane", "", "", "Far Field"]


def test_a_fallback_shows_by_its_city_labels_when_there_are_no_place_names():
    piled = [NOWHERE | {"city": city} for city in ["Harbourton", "Hillby", "Dale"] * 3]
    found = assess(table_of(piled, ordinary(), place=""))
    assert list(only(found, "fallback-point").rows) == list(range(9))
    assert asked(found) == {"fallback-point"}


def test_a_lone_point_whose_addresses_end_in_another_town_is_a_fallback_once_the_file_locates_that_town():
    piled = [NOWHERE | {"place": f"{letter * 3}, Riverbend"} for letter in "bcdfghjklmnp"]
    assert set(assess(table_of(piled, ordinary())).table.head(12)["precision"]) == {"exact"}
    witness = spot(0, HILL) | {"place": "Weir, Riverbend"}
    assert set(assess(table_of(piled, [witness], ordinary())).table.head(12)["precision"]) == {"unplaced"}


@pytest.mark.parametrize(
    "places",
    [[f"{letter * 3}, Old Quarter" for letter in "bcdfghjklmnp"], [""] * 12, ["City Square"] * 12],
    ids=["names known nowhere else", "no names", "named as a centre"],
)
def test_a_point_that_only_looks_like_a_centre_stays_until_the_user_says_it_is_none(places):
    own_points = [row | {"latitude": row["latitude"] + number / 1e6} for number, row in enumerate(ordinary())]
    reports = table_of([CENTRE | {"place": place} for place in places], own_points)
    (question,) = assess(reports).questions
    assert (question.key, list(question.rows)) == ("centre:16.534567,53.423456", list(range(12)))
    for rulings, precision, one_place in (({}, "exact", [False]), ({question.key: True}, "exact", [True])):
        rows = assess(reports, Edits(overruled=rulings)).table.head(12)
        assert (set(rows["precision"]), rows["one_place"].unique().tolist()) == ({precision}, one_place)
    denied = assess(reports, Edits(overruled={question.key: False}))
    assert (set(denied.table.head(12)["precision"]), denied.questions) == ({"city"}, [])


def test_her_word_on_a_point_holds_whichever_check_suspects_it():
    reports = table_of([CENTRE | {"place": f"{name}, Old Quarter"} for name in NAMES[:12]], ordinary())
    found = assess(reports, Edits(overruled={"fallback-point:16.534567,53.423456": True}))
    assert only(found, "centre").overruled
    assert set(found.table["precision"]) == {"exact"}


@pytest.mark.parametrize(
    "places",
    [["Harbourton"] * 9 + ["Pier Head"] * 3, [f"{name}, Old Quarter" for name in NAMES[:12]]],
    ids=["bare city names", "names known elsewhere"],
)
def test_a_proven_centre_counts_for_its_city_and_loses_its_point(places):
    found = assess(table_of([CENTRE | {"place": place} for place in places], ordinary()))
    rows = found.table.head(12)
    assert list(only(found, "centre").rows) == list(range(12))
    assert set(rows["precision"]) <= {"city", "approximate"}
    assert set(rows["city"]) == {"Harbourton"}
    assert not (rows["latitude"] == CENTRE["latitude"]).any()
    assert rows["place_name"].iloc[-1] != ""


def test_the_address_that_a_geocoder_gave_a_centre_is_no_place_name():
    places = ["Harbourton"] * 10 + ["Palace Ward, Harbourton"] * 15
    assert set(
        assess(table_of([CENTRE | {"place": place} for place in places], ordinary())).table.head(25)["place_name"]
    ) == {""}


def test_a_town_on_whole_minutes_of_arc_is_asked_about_unless_the_whole_file_is_rounded():
    reports = table_of([{"place": "Ridge", "city": "Harbourton", "latitude": 16.6, "longitude": 53.5}] * 12, ordinary())
    assert asked(assess(reports)) == {"centre"}
    assert fired(assess(reports.round({"latitude": 2, "longitude": 2}))) == set()


@pytest.mark.parametrize(
    "places",
    [
        ["Grand Station"],
        ["Grand Station"] * 7 + ["Grand Stn", "grand railway station", "Harbourton"],
        [f"Grand {part}" for part in ["station", "bridge", "stairs", "exit", "subway", "ramp", "yard", "hall", "lift"]],
        [f"{part}, Grand Station" for part in ["Stairs", "Exit", "Subway", "Ramp", "Yard", "Hall", "Lift", "Kiosk"]],
    ],
    ids=["one name", "several spellings", "names that share a word", "parts of one venue"],
)
def test_a_really_busy_station_survives(places):
    found = assess(table_of([CENTRE | {"place": place} for place in places * 40], ordinary()))
    assert found.doubts == []
    assert set(found.table["precision"]) == {"exact"}


def test_points_survive_in_a_file_whose_places_are_only_ever_the_city():
    assert assess(table_of(ordinary(400), place="Harbourton")).doubts == []


def test_swapped_coordinates_are_turned_round():
    right = spot(3)
    found = assess(table_of([right | {"latitude": right["longitude"], "longitude": right["latitude"]}], ordinary()))
    assert list(only(found, "swapped-coordinates").rows) == [0]
    assert found.table.loc[0, ["latitude", "longitude"]].tolist() == [right["latitude"], right["longitude"]]


def test_a_whole_file_in_the_arctic_is_turned_only_on_the_users_word():
    reports = table_of([{"latitude": 77.21 + step / 100, "longitude": 28.61} for step in range(5)])
    assert set(assess(reports).table["longitude"]) == {28.61}
    assert set(assess(reports, Edits(overruled={assess(reports).questions[0].key: False})).table["latitude"]) == {28.61}


def test_a_latitude_beyond_the_pole_is_a_longitude():
    assert assess(table_of([{"latitude": 103.8, "longitude": 1.3}])).table["latitude"].tolist() == [1.3]


def test_a_real_town_at_the_mirror_image_of_another_stays():
    mirror = {"city": "Mirrorton", "latitude": HARBOUR["longitude"], "longitude": HARBOUR["latitude"]}
    assert assess(table_of(ordinary(), ordinary(5, mirror))).doubts == []


def test_a_name_is_borrowed_where_other_rows_agree_and_in_a_compatible_city():
    both = [spot(0, town) | {"place": "Clock Tower"} for town in (HARBOUR, HILL)]
    scattered = [spot(number) | {"place": "Long Road"} for number in (0, 14, 29)]
    asking = [
        {"place": "amber chowk", "city": "Harbourton"},
        {"place": "Amber Chowk"},
        {"place": "Clock Tower", "city": "Hillby"},
        {"place": "Clock Tower"},
        {"place": "Amber Chowk", "city": "Hillby"},
        {"place": "Amber Chowk, Riverbend"},
        {"place": "Long Road", "city": "Harbourton"},
        {"place": "Bus stand", "city": "Harbourton"},
        {"text": "It happened at Amber Chowk in Harbourton."},
    ]
    rows = assess(table_of(asking, both, scattered, [spot(5) | {"place": "Bus stand"}], ordinary())).table.head(9)
    assert rows["precision"].tolist() == [
        *["approximate"] * 3,
        *["unplaced", "city", "unplaced", "city", "city", "unplaced"],
    ]
    assert rows["latitude"].head(3).tolist() == [spot(0)["latitude"]] * 2 + [spot(0, HILL)["latitude"]]
    assert rows["city"].head(3).tolist() == ["Harbourton", "Harbourton", "Hillby"]


def test_the_user_places_a_name_once():
    asking = [{"place": "Old Pump, Harbourton"}, {"place": "old pump"}, {"place": "Old Pump", "city": "Hillby"}]
    reports = table_of(asking, [spot(0) | {"place": "Old Pump"}], ordinary(), ordinary(town=HILL))
    rows = assess(reports, Edits(placed={"Old Pump": [16.52, 53.43]})).table.head(4)
    assert rows["precision"].tolist() == ["approximate", "approximate", "city", "exact"]
    assert rows["latitude"].fillna(0).tolist() == [16.52, 16.52, 0, spot(0)["latitude"]]
    assert rows["city"].tolist() == ["Harbourton", "Harbourton", "Hillby", "Harbourton"]


def test_a_name_can_be_placed_in_a_file_with_no_coordinates():
    rows = assess(table_of([{"place": "Old Pump"}, {"place": "Weir"}]), Edits(placed={"Old Pump": [31.2, 29.9]})).table
    assert rows["precision"].tolist() == ["approximate", "unplaced"]
    assert rows["city"].tolist() == ["Alexandria", ""]


def test_points_rounded_for_privacy_are_not_centres():
    rows = [spot(number // 10) | {"place": NAMES[number % 30]} for number in range(60)]
    assert assess(table_of(rows * 3).round({"latitude": 2, "longitude": 2})).doubts == []


def test_a_busy_place_is_not_taken_for_the_city_in_a_file_with_no_city_column():
    busy = [spot(0) | {"place": "Amber Chowk, Harbourton"}] * 40
    beside = [row | {"latitude": row["latitude"] + step / 1e5} for step, row in enumerate(busy)]
    others = [row | {"place": f"{row['place']}, Harbourton"} for row in ordinary(8)]
    found = assess(table_of(busy, beside, others, city=""))
    assert found.doubts == []
    assert set(found.table["city"]) == {"Harbourton"}


def test_a_districts_centre_with_an_odd_label_is_no_fallback():
    piled = [CENTRE | {"city": "Metro", "place": f"{letter * 3}, Harbourton"} for letter in "bcdfghjklmnp"]
    found = assess(table_of(piled, ordinary()))
    assert fired(found) == {"centre", "city-names"}
    assert set(found.table["city"]) == {"Harbourton"}


def test_a_busy_point_far_from_the_small_district_that_it_names_is_cleared():
    def in_district(number, north):
        return spot(0) | {"place": f"{NAMES[number]}, Old Quay", "latitude": HARBOUR["latitude"] + north}

    district = [in_district(number % 20, 0.00031 * (number % 20)) for number in range(60)]
    table = assess(
        table_of(ordinary(200), district, [in_district(25, 0.0611)] * 12, [in_district(26, 0.0711)] * 2)
    ).table
    assert table["precision"].tolist()[200:260] == ["exact"] * 60
    assert (table["precision"][260:272] != "exact").all()
    assert table["precision"].tolist()[272:] == ["exact"] * 2
