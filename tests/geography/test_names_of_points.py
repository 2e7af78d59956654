import mapbox_vector_tile
from mercantile import Tile

from safecity.geography import gazetteer
from safecity.geography.distances import as_points
from safecity.geography.streets.landmarks import landmarks_in
from safecity.geography.streets.tiles import VectorTile


def test_no_way_leads_from_a_town_without_people():
    dhaula_kuan = as_points((28.5918, 77.1615))
    assert gazetteer.nearest_towns(dhaula_kuan)["name"].tolist() == ["Delhi Cantonment"]


def test_a_junction_called_after_a_house_is_no_street():
    features = [
        {
            "geometry": "POINT (100 100)",
            "properties": {"name": "Sharma House", "class": "motorway", "subclass": "junction"},
        },
        {
            "geometry": "POINT (900 100)",
            "properties": {"name": "North Cross", "class": "motorway", "subclass": "junction"},
        },
        {"geometry": "LINESTRING (0 0, 50 0)", "properties": {"name": "Customs House Road", "class": "primary"}},
    ]
    content = mapbox_vector_tile.encode([{"name": "transportation_name", "features": features}])
    found = landmarks_in(VectorTile(Tile(8529, 5974, 14), content))
    assert set(zip(found["name"], found["kind"], strict=True)) == {
        ("North Cross", "junction"),
        ("Customs House Road", "street"),
    }
