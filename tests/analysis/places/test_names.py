"""What places are called, and what the user can change of them."""

import json
from pathlib import Path

import h3
import numpy as np
import pytest

import monaco
from place_reports import at, rows_of
from safecity.analysis.places import own_edits
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.places.hotspots import count_places
from safecity.analysis.places.proposals import matching_names, propose
from safecity.errors import SafeCityError
from safecity.geography.gazetteer import town_called
from safecity.geography.streets import mbtiles, packs
from safecity.reports.dataset import Edits

TOWN = (at("Amber Station", 0, range(9)), at("Birch Park", 900, range(20, 26)), at("Cedar Market", 2500, range(40, 44)))


def counts(rows, edits=None, kind="spots"):
    table = count_places(rows, Atlas(rows, edits or Edits()).places(kind))
    return list(zip(table["place"], table["reports"], strict=True))


def edited(rows, edits, change, *names, kind="spots", then=()):
    places = Atlas(rows, edits).places(kind)
    labels = [places.table.index[places.table["place"] == name].item() for name in names]
    for field, entries in change(places, *labels, *then).items():
        edits = edits.changed(field, json.loads(json.dumps(entries)))
    return edits


def test_points_without_names_are_each_described_differently():
    points = np.random.default_rng(0).normal([13.05, 77.59], 0.03, (300, 2))
    rows = rows_of(*(at("", 0, [1], latitude=north, longitude=east) for north, east in points))
    names = Atlas(rows).spots.table["place"]
    assert len(names) > 150
    assert names.is_unique
    assert names.str.fullmatch(r"(Central|[\d.]+ km [a-z-]+( and [\d.]+ km [a-z]+)? of( central)?) [A-Z].*").all()


def test_with_a_pack_a_landmark_beats_one_reporters_words_and_a_house_but_not_a_shared_name():
    mbtiles.install_file(monaco.MBTILES)
    table = monaco.reports().assign(place="")
    table.loc[0, "place"], table.loc[40:67, "place"], table.loc[68:83, "place"] = (
        "By the lift",
        "Flat 3, Le Titien",
        "Les Halles",
    )
    assert counts(rows_of(table.to_dict("records"))) == [
        ("Monaco - Monte Carlo station", 40), ("Stade Louis-II", 28), ("Les Halles", 16), ("Plages stop", 9)
    ]  # fmt: skip


def test_adjoining_spots_whose_addresses_open_alike_are_one_place():
    rows = rows_of(at("Amber, Harbourton", 0, range(8)), at("Amber, Mill Road, Amber, Harbourton", 380, range(10, 15)))
    assert counts(rows) == [("Amber", 13)]


def test_a_name_and_a_join_hold_through_an_update_and_can_be_undone():
    rows = rows_of(*TOWN)
    edits = edited(rows, Edits(), own_edits.renaming, "Birch Park", then=["The green"])
    edits = edited(rows, edits, own_edits.joining, "The green", "Cedar Market")
    assert counts(rows, edits) == counts(rows, edits, "names") == [("The green", 10), ("Amber Station", 9)]

    # A busier point, under another name, now lies at the edge of her place.
    later = rows_of(at("Elm Corner", 640, range(50, 80)), at("Birch Park", 930, [90]), *TOWN[::-1])
    assert counts(later, edits) == [("The green", 41), ("Amber Station", 9)]
    edits = edited(later, edits, own_edits.parting, "The green")
    assert edited(later, edits, own_edits.renaming, "The green", then=[" "]) == Edits()


def test_renaming_moves_no_report():
    points = np.random.default_rng(1).uniform(0, 4000, 150)
    rows = rows_of(*(at("", north, [day]) for day, north in enumerate(points)))
    before, edits = Atlas(rows).spots, Edits()
    for number, name in enumerate(before.table["place"].iloc[[-1, -3]]):
        edits = edited(rows, edits, own_edits.renaming, name, then=[f"Mine {number}"])
    assert Atlas(rows, edits).spots.labels.equals(before.labels)


def test_edits_to_a_name_without_a_point_follow_it_onto_the_map():
    unplaced = rows_of(at("Amber Stn", None, range(5)), at("Ambar Gate", None, range(3)))
    edits = edited(unplaced, Edits(), own_edits.joining, "Amber Stn", "Ambar Gate", kind="names")
    assert counts(rows_of(at("Amber Station", 0, range(5)), at("Ambar Gate", 900, range(3))), edits) == [
        ("Amber Station", 8)
    ]


def test_two_places_cannot_be_given_one_name():
    with pytest.raises(SafeCityError, match="join them"):
        edited(rows_of(*TOWN), Edits(), own_edits.renaming, "Birch Park", then=["amber station"])


def test_names_stored_for_a_briefs_cells_and_names_still_apply_until_she_changes_them():
    stored = json.loads((Path(__file__).parents[2] / "workspace/format-1/expected.json").read_text("utf-8"))
    assert '"8860f6589bfffff": "Temple steps"' in json.dumps(stored)
    latitude, longitude = h3.cell_to_latlng("8860f6589bfffff")
    rows = rows_of(at("Amber", 0, range(6), latitude=latitude, longitude=longitude), at("Birch", None, range(2)))
    edits = Edits(brief_names={"8860f6589bfffff": "Temple steps", "name:Harbourton:Birch": "The green"})
    assert counts(rows, edits) == [("Temple steps", 6)]
    assert ("The green", 2) in counts(rows, edits, "names")
    assert counts(rows, edited(rows, edits, own_edits.renaming, "Temple steps", then=[""])) == [("Amber", 6)]


def test_proposals_forgive_spelling_and_stay_within_the_city():
    mbtiles.install_file(monaco.MBTILES)
    names = ["stade louis II", "Fontvielle", "rue grimaldy", "Bus stop", "Rue Xylophone", "Yelahanka"]
    rows = rows_of(*(at(name, None, [1], city="Monaco") for name in names), at("Larvotto", None, [1], city="Pune"))
    best = propose(rows, packs.installed()).drop_duplicates("name").set_index("name")
    assert dict(best["offer"]) == {
        "Fontvielle": "Fontvieille",
        "Rue Grimaldy": "Rue Grimaldi",
        "stade louis II": "Stade Louis-II",
    }
    assert best.loc["stade louis II", ["latitude", "longitude"]].tolist() == pytest.approx(monaco.STADIUM, abs=0.001)
    assert rows["latitude"].isna().all()


def test_a_shortened_name_is_offered_the_whole_one():
    mbtiles.install_file(monaco.MBTILES)
    offers = propose(rows_of(at("Monte Carlo station", None, [1], city="Monaco")), packs.installed())["offer"]
    assert "Monaco - Monte Carlo station" in offers.tolist()


def test_without_a_known_city_nothing_is_proposed_until_she_names_one():
    rows = rows_of(at("Yelahankaa", None, [1], city=""))
    assert propose(rows, packs.Streets()).empty
    assert propose(rows, packs.Streets(), town_called("Bengaluru"))["offer"].tolist() == ["Yelahanka"]


def test_another_number_is_no_misspelling_and_a_list_places_only_names_that_match():
    rows = rows_of(at("Amber Sector 12", 0, [1]), at("Amber Sector 21", None, [2]), at("Ambr Sector 12", None, [3]))
    assert propose(rows, packs.Streets())[["name", "offer"]].to_numpy().tolist() == [
        ["Ambr Sector 12", "Amber Sector 12"]
    ]
    assert matching_names(rows, ["amber sec 21", "Amber Sector 12", "Elsewhere"], []) == ["amber sec 21"]
