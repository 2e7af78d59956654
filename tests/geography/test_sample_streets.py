"""The invented streets under the sample's map."""

import gzip

import numpy as np
import pytest
import shapely

from safecity.corpus import sample_streets
from safecity.corpus.sample import load_sample
from safecity.geography.bounds import Bounds
from safecity.geography.distances import KM_A_DEGREE, POINT
from safecity.geography.streets.packs import installed
from safecity.geography.streets.schema import Match
from safecity.geography.streets.tiles import to_degrees


def shapes(layer, make):
    tiles = sample_streets.sample_streets().tiles(Bounds(16.4, 73.3, 16.8, 73.8), sample_streets.ZOOM).values()
    parts = ((tile, part) for tile in tiles for feature in tile.features(Match(layer)) for part in feature.parts)
    return [make(to_degrees(tile.on_map(layer, part))) for tile, part in parts]


def test_every_sample_report_is_on_land_and_near_a_street():
    points = shapely.points(load_sample().reports[POINT].dropna().to_numpy(float))
    assert not shapely.intersects(points[:, None], np.array(shapes("water", shapely.Polygon))).any()
    streets = shapely.multilinestrings(shapes("transportation", shapely.LineString))
    assert shapely.distance(points, streets).max() * KM_A_DEGREE < 0.5


@pytest.mark.filterwarnings("ignore::DeprecationWarning:mapbox_vector_tile")
def test_the_shipped_tiles_are_those_that_are_drawn_and_are_not_installed():
    (pack,) = sample_streets.sample_streets().packs
    shipped = {file.name: gzip.decompress(file.read_bytes()) for file in pack.folder.iterdir()}
    assert shipped == {name: gzip.decompress(content) for name, content in sample_streets.tiles().items()}
    assert not installed()
