import pytest

from invented_reports import HARBOUR, HILL, only, ordinary, spot, table_of
from safecity.analysis.view import build_view
from safecity.reports.dataset import Dataset, Edits
from safecity.reports.quality import assess
from safecity.reports.quality.doubts import CheckName


def named(place):
    full = [row | {"place": f"{row['place']}, Harbourton, Coastal State, Examplia"} for row in ordinary(20)]
    return assess(table_of([{"place": place, "city": "Harbourton"}], full)).table.iloc[0]


@pytest.mark.parametrize(
    ("place", "name"),
    [
        ("Mill Lane, Harbourton, Coastal State 400001, Examplia", "Mill Lane"),
        ("Weir 44600, Examplia", "Weir"),
        ("12-B, Mill Lane", "Mill Lane"),
        ("Harbourton, Mill Lane", "Mill Lane"),
        ("Sector 3, Newtown, Harbourton", "Sector 3, Newtown"),
        ("mill lane (behind the school)", "Mill Lane"),
        ("नयाँ बसपार्क, Harbourton", "नयाँ बसपार्क"),
        ("harbourton 400001, Examplia", ""),
        ("Coastal State", ""),
        ("N/A", ""),
    ],
)
def test_a_place_gets_a_short_name(place, name):
    assert named(place)["place_name"] == name


def test_a_name_has_one_spelling():
    places = ["rajeev  chowk", "Rajiv Chowk", "Rajiv Chowk, Block B", "RAJIV-CHOWK"]
    assert set(assess(table_of([{"place": place} for place in places])).table["place_name"]) == {"Rajiv Chowk"}


@pytest.mark.parametrize(
    ("place", "private"),
    [
        *[
            (place, True)
            for place in ["14 Mill Lane", "Flat 3, Sea Breeze", "Rose Apartments", "my uncle's", "शान्ति निवास"]
        ],
        *[(place, False) for place in ["Sector 18", "Fishermen's Wharf", "Customs House Metro Station"]],
    ],
)
def test_homes_are_told_from_public_places(place, private):
    assert named(place)["is_address"] == private


def test_labels_on_the_same_streets_are_one_city_until_overruled():
    reports = table_of([row | {"city": "बन्दरगाह"} for row in ordinary(40, seed=1)], ordinary())
    found = assess(reports)
    assert set(found.table["city"]) == {"Harbourton"}
    kept_apart = assess(reports, Edits(overruled={only(found, "city-names").key: True}))
    assert kept_apart.table["city"].tolist() == reports["city"].tolist()


def test_a_label_whose_addresses_name_a_city_close_by_joins_it():
    suburb = {"city": "Metro", "latitude": 16.62, "longitude": 53.4}
    rows = [row | {"place": f"{row['place']}, Harbourton"} for row in ordinary(30, suburb)]
    assert set(assess(table_of(rows, ordinary())).table["city"]) == {"Harbourton"}


def test_twin_towns_stay_apart():
    twin = HARBOUR | {"city": "Overwater", "latitude": 16.565}
    assert set(assess(table_of(ordinary(), ordinary(town=twin))).table["city"]) == {"Harbourton", "Overwater"}


def test_a_report_without_a_city_gets_the_one_its_point_lies_in():
    rows = assess(table_of([spot(2, HILL) | {"city": "unknown"}], ordinary(), ordinary(town=HILL))).table
    assert rows.loc[0, "city"] == "Hillby"


def test_a_file_with_no_city_column_gets_cities_from_its_addresses():
    rows = ordinary() + ordinary(town=HILL)
    addressed = [row | {"place": f"{row['place']}, {row['city']}, Examplia"} for row in rows]
    assert assess(table_of(addressed, city="")).table["city"].tolist() == [row["city"] for row in rows]


def nameless(latitude, longitude, count=12, **columns):
    return [
        row | {"latitude": latitude + number / 3001, "longitude": longitude, "place": "", "city": ""} | columns
        for number, row in enumerate(ordinary(count))
    ]


def test_cities_that_no_address_names_are_named_from_the_gazetteer_and_namesakes_are_told_apart():
    table = table_of(nameless(31.2, 29.9), nameless(17.38, 78.47, city="Hyderabad"), nameless(25.39, 68.37))
    assert assess(table).table["city"].unique().tolist() == ["Alexandria", "Hyderabad", "Hyderabad, Pakistan"]


def test_her_name_goes_to_the_nearest_city_that_the_file_does_not_name():
    table = table_of(nameless(31.2, 29.9), nameless(31.32, 30.06, city="Abu Qir"))
    edits = Edits(city_names={"Iskandariya": [31.3, 30.05]})
    assert assess(table, edits).table["city"].unique().tolist() == ["Iskandariya", "Abu Qir"]


def test_a_ruling_stored_under_a_citys_former_label_still_holds():
    early = [row | {"time": 3 * 60 + number} for number, row in enumerate(nameless(31.2, 29.9, 40, place="Old Pump"))]
    for key in ("lost-pm:Around 31.2, 29.9", "lost-pm:Around Old Pump"):
        view = build_view(Dataset("Ours", "upload", table_of(early)), None, Edits(overruled={key: True}))
        assert [(each.key, each.overruled) for each in view.doubts if each.check == "lost-pm"] == [(key, True)]


@pytest.mark.parametrize(
    ("latitude", "place", "outcome"),
    [(12.97194, "", [True]), (12.97194, "Amber Square", [False]), (12.97294, "Amber Square", [])],
)
def test_a_gazetteers_own_point_for_a_city_is_a_geocoders_default_unless_reports_name_a_place_there(
    latitude, place, outcome
):
    pile = [row | {"latitude": latitude, "longitude": 77.59369, "place": place} for row in nameless(0, 0, 15)]
    found = assess(table_of(pile, nameless(12.93117, 77.61234, 60))).doubts
    assert [each.proven for each in found if each.check == CheckName.CENTRE] == outcome
