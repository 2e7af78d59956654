import json

import numpy as np
import pytest

from place_reports import at, rows_of, square
from safecity.analysis.filters import Filters
from safecity.analysis.places.areas import find_areas, to_rank
from safecity.analysis.places.hotspots import rank_hotspots
from safecity.errors import SafeCityError
from safecity.geography.areas import MAX_DRAWN_CORNERS, drawn_area, kept_areas, light_outlines, read_areas
from safecity.reports.categories import Categories


def geojson(*features):
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


def counted(rows, areas, filters=None):
    table = rank_hotspots(*to_rank(rows, filters or Filters(), find_areas(rows, areas)), Categories()).table
    return dict(zip(table["place"], table["reports"], strict=True))


def test_an_area_counts_all_that_lies_in_it_and_areas_can_be_joined_by_a_property():
    rows = rows_of(at("Amber", 0, range(5)), at("Birch", 2000, range(3)), at("Cedar", 9000, range(7)))
    file = read_areas(
        geojson(
            square(-500, 3000, code=1, district="Old Town", WARD_NAME="Wide"),
            square(1500, 2500, code=2, district="Old Town", WARD_NAME="Inner"),
            {"type": "Feature", "properties": {}, "geometry": {"type": "Point", "coordinates": [53.4, 16.5]}},
        )
    )
    assert counted(rows, file.named_by()) == {"Wide": 8, "Inner": 3}
    assert counted(rows, file.named_by("district")) == {"Old Town": 8}
    assert find_areas(rows, file.named_by()[::-1]).table["place"].tolist() == ["Wide", "Inner"]


def test_a_city_chooses_among_areas_and_takes_no_report_out_of_one():
    rows = rows_of(
        at("Amber", 0, range(5)),
        at("Birch", 15_000, range(2)),
        at("Cedar", 15_400, range(7), city="Hillby"),
        at("Delta", 25_000, range(4), city="Hillby"),
        at("Elm", 300_000, range(6), city="Farport"),
    )
    wards = [square(14_000, 16_000, name="Edge"), square(24_000, 26_000, name="Next"), square(2e5, 4e5, name="Far")]
    areas = read_areas(geojson(*wards)).named_by()
    assert counted(rows, areas, Filters().within("Harbourton")) == {"Edge": 9, "Next": 4}
    assert counted(rows, areas, Filters(area=areas[2])) == {"Far": 6}


def test_lone_and_overlapping_areas_are_each_set_against_the_rest_of_the_city():
    rows = rows_of(
        at("Amber", 0, range(0, 300, 10), tag_groping=True), at("Birch", 5000, range(3, 300, 5), tag_groping=False)
    )
    areas = read_areas(geojson(square(-500, 500, name="Docks"), square(-900, 900, name="Beat"))).named_by()
    found = rank_hotspots(rows, find_areas(rows, areas), Categories.named(["groping"])).evidence.findings
    assert sorted(found[["place", "days", "other_days", "expected"]].to_numpy().tolist()) == [
        [0, 30, 60, 0],
        [1, 30, 60, 0],
    ]


def test_a_drawn_area_is_stored_as_json_and_selects_its_reports():
    rows = rows_of(at("Amber", 0, range(5)), at("Birch", 2000, range(3)), at("Cedar", None, range(2)))
    drawn = drawn_area(" Docks ", square(-500, 500)["geometry"]["coordinates"][0][:4])
    (area,) = kept_areas(json.loads(json.dumps({drawn.name: drawn.stored})))
    assert (area.name, Filters(area=area).apply(rows)["place"].tolist()) == ("Docks", ["Amber"] * 5)
    assert Filters(area=area).unknown(rows) == {"point": 2}
    for corners in ([[0, 0], [1, 1]], [[0, 0], [1, 1], [2, 2]]):
        with pytest.raises(SafeCityError, match="three corners"):
            drawn_area("Line", corners)


def test_an_unnamed_outline_that_crosses_itself_is_read_and_called_after_where_it_lies():
    corners = np.array([[0, 0], [2, 2], [2, 0], [0, 2], [0, 0]]) / 1000 + [77.595, 13.109]
    (area,) = read_areas(json.dumps({"type": "Polygon", "coordinates": [corners.tolist()]}).encode()).named_by()
    assert (area.name, area.outline.area) == ("1 km north of Yelahanka", pytest.approx(2e-6))


def test_an_outline_of_corners_in_random_order_is_refused():
    ring = np.random.default_rng(0).random((2000, 2)).tolist()
    with pytest.raises(SafeCityError, match="crosses itself"):
        read_areas(json.dumps({"type": "Polygon", "coordinates": [[*ring, ring[0]]]}).encode())


def test_detailed_outlines_are_drawn_with_few_corners():
    turn = np.linspace(0, 2 * np.pi, 60_000)
    ring = np.column_stack([np.cos(turn), np.sin(turn)]) * (1 + 0.001 * (-1) ** np.arange(len(turn)))[:, None]
    areas = read_areas(json.dumps({"type": "Polygon", "coordinates": [ring.tolist()]}).encode())
    (outline,) = light_outlines(areas.named_by())
    assert 8 < len(outline["coordinates"][0]) <= MAX_DRAWN_CORNERS


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"ward,name\n1,Amber", "not GeoJSON"),
        (b"[1, 2]", "not GeoJSON"),
        (b'{"type": "Topology", "objects": {}}', "not GeoJSON"),
        (b'{"type": "Polygon", "coordinates": [[[0, 0]]]}', "not GeoJSON"),
        (geojson(), "no polygons"),
        (b'{"type": "Point", "coordinates": [53, 16]}', "no polygons"),
        (b'{"type": "Polygon", "coordinates": [[[5e5, 0], [6e5, 0], [6e5, 9e4], [5e5, 0]]]}', "WGS 84"),
    ],
)
def test_a_wrong_file_of_areas_is_refused_with_its_reason(content, reason):
    with pytest.raises(SafeCityError, match=reason):
        read_areas(content)
