"""A place's period, its silence, and the people and incidents behind it."""

from pathlib import Path

import pandas as pd
import pytest

from place_reports import START, at, rows_of, square
from safecity.analysis.filters import Filters
from safecity.analysis.places import listing, own_edits, wording
from safecity.analysis.places.areas import find_areas
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.places.hotspots import count_places, rank_hotspots
from safecity.analysis.view import build_view
from safecity.geography.areas import read_areas
from safecity.reports.categories import Categories
from safecity.reports.dataset import Dataset, Edits
from safecity.reports.reading import read_reports
from safecity.research.brief_attack import SaysNothing
from safecity.sharing.contents import Contents
from safecity.sharing.disclosure import disclose
from safecity.sharing.private.held_back import Clearance
from toys import view_of

CASES = Path(__file__).parents[2] / "reports" / "counting"
NO_CATEGORIES = Categories.named([])


def case(name, **options):
    return build_view(Dataset(name, "upload", read_reports(CASES / f"{name}.csv", **options)), None).counted


def ranked(rows, places=None):
    return rank_hotspots(rows, places or Atlas(rows).places(), NO_CATEGORIES)


def lines_of(hotspots, place):
    (record,) = listing.records(hotspots, hotspots.table[hotspots.table["place"] == place], NO_CATEGORIES)
    return "\n".join(listing.record_lines(record))


def test_each_place_has_its_period_and_a_silent_one_says_so():
    rows = case("quiet-place-and-one-incident")
    hotspots = ranked(rows)
    silent, busy = (lines_of(hotspots, place) for place in ("Seaview College Gate", "Old Mill Underpass"))
    assert "Period: February 2022 to August 2023." in silent
    assert "No report here is dated after August 2023. That does not show that the place is safe." in silent
    assert "Period: March 2025 to August 2026." in busy
    assert "No report" not in busy
    headline = wording.headline(hotspots)
    assert "no report since August 2023)" in headline
    assert "Baker Lane" not in headline
    assert "4 of its reports may be repeats" in lines_of(hotspots, "Baker Lane")


@pytest.mark.parametrize("kind", ["spots", "names"])
def test_a_silence_is_long_after_a_year_or_sooner_where_reports_came_often(kind):
    rows = rows_of(
        at("Amber Station", 0, [0, 700]),
        at("Birch Park", 2000, [100, 335]),
        at("Cedar Market", 4000, [100, 336]),
        at("Delta Bridge", 6000, range(300, 500, 7)),
        at("Elm College", 8000, range(350, 550, 7)),
        at("Fern Depot", 10_000, [None, None]),
    )
    silent = Atlas(rows).places(kind).table.set_index("place")["silent_since"].dropna()
    assert (silent - START).dt.days.to_dict() == {"Birch Park": 335, "Delta Bridge": 496}


def test_a_filter_narrows_the_period_and_makes_no_silence():
    rows = rows_of(at("Amber Station", 0, [0, 40, 900]), at("Birch Park", 2000, [0, 900]))
    early = Filters(until=(START + pd.Timedelta(days=100)).date()).apply(rows)
    place = count_places(early, Atlas(rows).spots).iloc[0]
    assert wording.period_in_words(place["first"], place["last"]) == "January 2023 to February 2023"
    assert pd.isna(place["silent_since"])


def test_one_womans_lane_is_no_hotspot():
    rows = rows_of(
        at("Rose Lane", 0, range(14), reporter_number=1),
        at("Amber Station", 2000, range(3)),
        at("Birch Park", 4000, range(2)),
    )
    hotspots = ranked(rows)
    assert hotspots.table["place"].tolist() == ["Amber Station", "Birch Park", "Rose Lane"]
    assert "Rose Lane" not in wording.headline(hotspots)
    assert "Its reports are from 1 person." in lines_of(hotspots, "Rose Lane")
    assert "by three or more people" in wording.headline(ranked(rows[:14]))


def areas_of(rows, *squares):
    content = pd.Series({"type": "FeatureCollection", "features": squares}).to_json().encode()
    return find_areas(rows, read_areas(content).named_by("name"))


def test_the_only_area_is_not_said_to_have_the_most():
    rows = rows_of(at("Amber Station", 0, range(4)), at("Birch Park", 2000, range(600, 609)))
    headline = wording.headline(ranked(rows, areas_of(rows, square(-100, 100, name="Docks"))))
    assert "most" not in headline
    assert "Docks (4 days, no report since January 2023)" in headline


def test_a_place_that_ties_with_the_last_one_named_is_owned_to():
    names = ("Amber Station", "Birch Park", "Cedar Market", "Delta Bridge", "Elm College")
    rows = rows_of(*(at(name, 2000 * n, range(5 if n else 9)) for n, name in enumerate(names)))
    assert "2 more places have 5 days too." in wording.headline(ranked(rows))


@pytest.mark.parametrize(
    ("counts", "usual"),
    [((5, 3, 1), "commenting, ogling"), ((5, 3, 3), "commenting"), ((3, 3, 3), "commenting, ogling, groping")],
)
def test_of_categories_that_tie_none_is_put_before_another(counts, usual):
    place = dict(zip(("has_commenting", "has_ogling", "has_groping"), counts, strict=True))
    assert wording.usual_categories(place, Categories.named(["commenting", "ogling", "groping"]), Filters()) == usual


def name_of(*groups):
    (name,) = Atlas(rows_of(*groups)).spots.table["place"]
    return name


def test_one_stray_report_does_not_name_a_spot():
    assert Atlas(case("spot-named-by-one")).spots.table["place"].tolist() == ["Mercy Hospital"]
    stray = at("Copper Bridge", 10, [50])
    assert name_of(at("Bus stand", 0, range(19)), stray) == "Bus stand"
    for others in ("", "14 Rose Villa"):
        assert name_of(at(others, 0, range(19)), stray) not in ("Copper Bridge", others)
    assert name_of(at("", 0, range(3)), stray) == "Copper Bridge"


def test_several_spots_are_joined_in_one_step_and_parted_in_one():
    names = ("Amber Station", "Birch Park", "Cedar Market", "Delta Bridge")
    rows = rows_of(*(at(name, 700 * n, range(10 * n, 10 * n + 5 - n)) for n, name in enumerate(names)))
    spots = Atlas(rows).spots
    main, *others = spots.table.index
    edits = Edits(**own_edits.joining(spots, main, *others[:2]))
    joined = Atlas(rows, edits).spots
    assert count_places(rows, joined).set_index("place")["reports"].to_dict() == {
        "Amber Station": 12,
        "Delta Bridge": 2,
    }
    assert not edits.changed("place_joins", own_edits.parting(joined, main)["place_joins"]).place_joins


def test_one_name_on_fourteen_rows_is_one_person_and_no_place_of_a_brief():
    view = view_of(read_reports(CASES / "one-woman.csv"), SaysNothing())
    places = Atlas(view.counted).places()
    (lane,) = count_places(view.counted, places).query("people == 1 and reports == 14").index
    assert places.table["place"][lane] not in wording.headline(ranked(view.counted))
    sites = disclose(view, contents=Contents(public_sources=frozenset([Clearance().key]))).sites
    listed = [site.label for site in sites]
    assert listed
    assert lane not in listed
