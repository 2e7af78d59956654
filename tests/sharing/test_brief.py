import re
from dataclasses import replace
from datetime import date

import h3
import numpy as np
import pytest

import monaco
from brief_reports import CELLS, Literal, approved, at, brief_of, read, said
from safecity.analysis.filters import Filters
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.places.hotspots import count_places
from safecity.corpus.files import LOCATED
from safecity.corpus.sample import load_sample
from safecity.errors import SafeCityError
from safecity.geography.streets import mbtiles
from safecity.geography.streets.packs import Streets
from safecity.paths import asset
from safecity.reports.reading import read_reports
from safecity.sharing.brief import Cover, brief_html
from safecity.sharing.disclosure import disclose
from safecity.sharing.private.origin import CORPUS_FINGERPRINTS, fingerprints, origins_of
from safecity.sharing.public.aggregates import brief_csv, brief_geojson
from safecity.sharing.public.map import _labels, draw_map
from safecity.sharing.public.wording import TERMS, Words
from safecity.sharing.summary import CATEGORY, FROM_CORPUS, FROM_SAMPLE, TIME
from toys import view_of


@pytest.fixture(scope="module")
def summary():
    groups = at(0, 30, "He grabbed me on the transport"), at(0, 10), at(1, 20), at(3, 20, latitude=None, place="")
    return approved(read(*groups)).summary


def test_the_page_states_its_counts_their_age_and_their_source(summary):
    page = said(brief_html(summary, Cover("Our streets", "Night Walkers", "For Monday.", date(2026, 6, 1))))
    first, second = page.split("Page 1 of 2")
    for sentence in (
        *("Our streets", "Night Walkers", "For Monday.", "Based on 80 reports.", "at least 3 years old"),
        *("About 30 reports* come under “Groping”.", "counts are blurred on purpose", "What we ask"),
    ):
        assert sentence in first
    assert "1 Amber Chowk about 40 2022 Mostly “Groping”*" in second
    assert "Elsewhere, or not tied to a place about 20" in second


def test_the_map_has_north_up_and_a_true_scale(summary):
    drawing = draw_map(Words(summary), Streets(), (600, 400))
    north, south = (
        np.array([each.split(",") for each in shape[0].split()], float).mean(axis=0) for shape in drawing.shapes
    )
    assert north[1] < south[1]
    length, label = drawing.scale
    metres = float(label.split()[0]) * (1000 if label.endswith("km") else 1)
    drawn = np.hypot(*north - south) * metres / length
    assert drawn == pytest.approx(h3.great_circle_distance(*map(h3.cell_to_latlng, CELLS[:2]), "m"), rel=0.01)


@pytest.mark.parametrize("letters", [30, 44, 80])
def test_every_place_keeps_its_number_and_no_number_stands_beyond_the_next_place(letters):
    square = np.array([(-12, -12), (12, -12), (12, 12), (-12, 12)])
    middles = np.array([(150, 200), (186, 168), (186, 200), (186, 232)])
    labels = _labels([(rank, "m" * letters, square + at) for rank, at in enumerate(middles, 1)], [], (600, 400))
    assert [label.rank for label in labels] == [1, 2, 3, 4]
    assert labels[0].x < 186


def test_the_brief_lists_the_maps_places_over_the_streets_of_the_pack():
    mbtiles.install_file(monaco.MBTILES)
    view = read(monaco.reports().to_dict("records"))
    disclosed = disclose(view).summary
    on_the_map = count_places(view.counted, Atlas(view.counted).spots)
    assert [place.name for place in disclosed.places] == on_the_map["place"].tolist()
    assert np.abs([place.reports for place in disclosed.places] - on_the_map["reports"]).max() <= 4
    # Each is drawn at a public landmark, which no report's point has a say in.
    assert all(place.landmark for place in disclosed.places[:2])
    html = brief_html(disclosed, Cover())
    assert {"water area", "park area", "road line", "rail line"} <= set(re.findall(r'<path class="([a-z ]+)"', html))
    assert all(each in html for each in ("Monaco-Ville", "© OpenMapTiles Data from OpenStreetMap"))
    assert not re.search(r"<script|https?:|url\(|src=|href=", html)


def test_a_note_that_cannot_fit_is_refused_rather_than_cut():
    with pytest.raises(SafeCityError, match="room for 700"):
        Cover(note="x" * 701)


def test_the_sample_is_called_invented_under_any_name(summary):
    assert origins_of(view_of(load_sample().reports[:3])) == [FROM_SAMPLE]
    assert summary.origins == []
    invented = replace(summary, origins=[FROM_SAMPLE])
    assert all(
        TERMS[FROM_SAMPLE] in each
        for each in (brief_html(invented, Cover()), brief_csv(invented).decode(), brief_geojson(invented))
    )


def test_the_samples_brief_has_its_invented_streets_and_no_real_town():
    html = brief_of(disclose(view_of(load_sample().reports, Literal())).summary).html
    assert all(each in html for each in ('class="road line"', "Invented streets", "of Port Sample"))
    assert not re.search("Rajapur|GeoNames|OpenStreetMap", html)


def test_120_reports_of_the_sample_give_places_forms_times_and_requests():
    summary = disclose(view_of(load_sample().reports[:120], Literal())).summary
    assert sum(bool(place.name) for place in summary.places) >= 5
    assert len(summary.table(CATEGORY)) >= 5
    assert len(summary.table(TIME)) == 4
    assert len(brief_of(summary).words.requests) == 3


def test_the_fingerprints_are_the_corpus_s(corpus):
    assert np.array_equal(np.load(asset(CORPUS_FINGERPRINTS)), fingerprints(corpus.reports["text"]))


def test_the_located_reports_bring_their_terms_and_no_false_place_or_hour(corpus_folder):
    view = view_of(read_reports(corpus_folder / LOCATED), Literal())
    disclosures = {city: disclose(view, Filters(columns=(("city", (city,)),))) for city in ("Mumbai", "Nairobi")}
    briefs = {city: each.summary for city, each in disclosures.items()}
    assert [each.origins for each in briefs.values()] == [[FROM_CORPUS]] * 2
    assert any("Dadar" in each.name for each in disclosures["Mumbai"].unapproved)
    assert len(briefs["Mumbai"].table(TIME)) == 4
    assert briefs["Nairobi"].table(TIME) == []
    assert "Kibera" not in [each.name for each in (*briefs["Nairobi"].listed, *disclosures["Nairobi"].unapproved)]
