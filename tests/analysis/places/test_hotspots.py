import numpy as np
import pandas as pd
import pytest

from invented_reports import HILL, ordinary, telling
from place_reports import METRE, at, rows_of
from safecity.analysis.filters import Filters
from safecity.analysis.places import cells, coverage, wording
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.places.grouping import find_spots
from safecity.analysis.places.hotspots import rank_hotspots
from safecity.analysis.places.peaks import Peak
from safecity.analysis.view import build_view
from safecity.reports.categories import Categories
from safecity.reports.dataset import Edits


def ranked(*groups):
    rows = rows_of(*groups)
    return rank_hotspots(rows, Atlas(rows).places(), Categories())


def listed(table, *columns):
    return table[["place", *columns]].to_numpy().tolist()


def test_one_station_is_one_row_and_two_stations_are_two():
    amber = [report for north in (-90, -30, 0, 40, 110) for report in at("Amber Station", north, [north, north + 7])]
    table = ranked(amber, at("Birch Station", 450, range(6)), at("Cedar Lane", 230, [3])).table
    assert listed(table, "reports") == [["Amber Station", 10], ["Birch Station", 7]]
    assert table["latitude"].iloc[0] == pytest.approx(16.5001, abs=20 * METRE)


def test_spots_do_not_chain_along_a_street():
    rows = rows_of(*(at("", north, [north // 50]) for north in range(0, 9000, 50)))
    spots = find_spots(rows)
    assert len(spots.labels) == len(rows)
    assert rows["latitude"].groupby(spots.labels).agg(np.ptp).max() < 700 * METRE


def test_a_stations_two_ends_join_and_distant_namesakes_are_told_apart():
    table = ranked(
        at("Amber Railway Station", 0, range(6)),
        at("Amber Station", 400, range(10, 14)),
        at("Amber Railway Station", -2000, range(3)),
    ).table
    assert listed(table, "days") == [["Amber Railway Station", 10], ["Amber Railway Station (2 km south)", 3]]


def test_the_ranking_ignores_the_order_of_rows():
    reports = [report for north in range(0, 3000, 130) for report in at("", north, range(north % 4 + 1))]
    columns = ["latitude", "reports", "days"]
    assert listed(ranked(reports).table, *columns) == listed(ranked(reports[::-1]).table, *columns)


def test_a_workshop_does_not_outrank_a_lasting_problem():
    table = ranked(at("Birch School", 2000, [5] * 40), at("Amber Station", 0, range(0, 80, 10))).table
    assert listed(table, "days", "reports", "campaign") == [["Amber Station", 8, 8, 0], ["Birch School", 1, 40, 40]]


def test_a_typists_sittings_are_days_but_not_dates():
    typed = [
        at(f"Market {step % 4}", 1000 * (step % 4), [day], time=780 + 3 * step)[0]
        for day in (40, 3)
        for step in range(24)
    ]
    table = ranked(ordinary(town=HILL), telling(typed, "at night")).table.query("city == 'Harbourton'")
    assert table[["days", "dated_days"]].to_numpy().tolist() == [[2, 0]] * 4


def test_without_dates_places_rank_by_reports_and_nothing_is_claimed():
    hotspots = ranked(at("Amber Station", 0, [None] * 4), at("Birch Park", 2000, [None] * 9), at("Elm", 4000, [1, 2]))
    assert listed(hotspots.table, "reports") == [["Birch Park", 9], ["Amber Station", 4], ["Elm", 2]]
    assert "most often in Harbourton: Birch Park (9 reports) and Amber Station (4 reports)." in wording.headline(
        hotspots
    )
    assert hotspots.evidence.findings.empty


def test_names_alone_are_ranked_city_by_city():
    table = ranked(
        at("Amber Rd", None, range(3)), at("amber road", None, [7]), at("Amber Rd", None, [1, 2], city="Hillby")
    ).table
    assert listed(table, "city", "days") == [["Amber Rd", "Harbourton", 4], ["Amber Rd", "Hillby", 2]]
    assert table["latitude"].isna().all()


def test_a_spot_says_when_it_is_no_street_corner():
    table = ranked(
        at("Amber Station", 0, range(9)),
        at("Birchwood", 2000, range(8)),
        at("Cedar Market", 4000, [0]),
        at("Cedar Market", None, range(1, 7)),
    ).table
    assert table["precision"].tolist() == ["exact", "neighbourhood", "approximate"]


def test_peak_hours_need_enough_separate_days_and_may_cross_midnight():
    late = [at("Amber Station", 0, [day], time=(22 + day % 4) % 24 * 60 + 5)[0] for day in range(12)]
    spread = [at("Birch Park", 2000, [day], time=(7 + 5 * day % 16) * 60)[0] for day in range(11)]
    workshop = at("Cedar School", 4000, [50] * 9, time=900)
    peaks = ranked(late, spread, workshop).table["peak"]
    assert list(map(wording.peak_in_words, peaks)) == ["22:00-02:00", "no clear peak", "too few known times"]


def test_stories_give_a_part_of_the_day_but_never_hours():
    (peak,) = ranked(at("Amber Station", 0, range(10), tag_time_of_day="evening or night")).table["peak"]
    assert (peak.stretches, wording.peak_in_words(peak)) == ((), "evening or night, by the stories")


def test_a_station_has_both_its_rush_hours_and_not_the_empty_hours_after_them():
    minutes = [8 * 60 + 20, 9 * 60 + 10, 17 * 60 + 50, 8 * 60 + 40, 18 * 60 + 30] * 5
    visits = [at("Amber Station", 0, [day], time=minute + day % 7) for day, minute in enumerate(minutes)]
    assert wording.peak_in_words(ranked(*visits).table["peak"].item()) == "08:00-10:00 and 17:00-19:00"


@pytest.mark.parametrize(
    ("hours", "starts"), [(range(17, 21), [17]), (range(18, 22), [17, 19]), (range(8, 10), [7]), (range(23, 26), [23])]
)
def test_a_peak_rounds_to_the_fixed_stretches_that_hold_it_or_all_but_an_hour(hours, starts):
    assert list(filter(Peak(9, (hours,)).rounds_to, range(1, 24, 2))) == starts


def test_afternoons_entered_without_pm_make_no_peak_before_dawn():
    (peak,) = ranked(at("Amber Market", 0, range(15), time=3 * 60 + 10)).table["peak"]
    assert not peak


def test_a_filter_on_the_time_of_day_makes_no_peak_of_its_own_window():
    rows = rows_of(*(at("Amber Station", 0, [day], time=(5 + day % 18) * 60 + 7) for day in range(90)))
    evening = Filters(times=("evening",))
    ranking = rank_hotspots(evening.apply(rows), find_spots(rows), Categories(), filters=evening)
    assert wording.headline(ranking).endswith("is Amber Station (20 days).")


def test_coverage_tells_age_campaigns_and_the_listed_share():
    rows = rows_of(at("Amber Station", 0, range(0, 100, 10)), at("Birch School", 2000, [45] * 30))
    hotspots = rank_hotspots(rows, find_spots(rows), Categories())
    said = " ".join(coverage.basis(hotspots, hotspots.table.head(1), pd.Timestamp("2026-04-15")))
    assert "At the listed places: 10 of the 40 reports (25%)" in said
    assert "the newest is 3 years old" in said
    assert "From campaign days: 30 of the 40 reports (75%)" in said


def test_the_map_never_gets_more_cells_than_its_limit():
    points = np.random.default_rng(0).uniform(0, 1, (5000, 2)) + np.array([16, 53])
    rows = pd.DataFrame(points, columns=["latitude", "longitude"]).assign(precision="exact", place_name="", city="")
    counts = cells.count_cells(rows, cells.FINEST)
    assert len(counts) <= cells.MAX_CELLS
    assert counts["reports"].sum() == 5000


def test_dots_that_would_cover_each_other_are_one_until_the_map_is_zoomed_in():
    rows = rows_of(at("Amber", 0, range(5)), at("Birch", 100, range(2)), at("Cedar", 900, [1]))
    assert [cells.count_pins(rows, zoom)["reports"].tolist() for zoom in (14, 16)] == [[7, 1], [5, 2, 1]]
    assert cells.count_pins(rows.iloc[:0], 14).empty


def test_on_the_corpus_no_centre_is_a_street_corner_and_no_hours_are_made_up(corpus):
    view = build_view(corpus, None)
    rows = view.counted
    table = rank_hotspots(rows, find_spots(rows), view.categories).table
    top = table.groupby("city").head(10)
    for centre in ((20.429047, 80.149403), (28.635308, 77.22496), (3.8667, 11.5167)):
        assert not np.isclose(top[["latitude", "longitude"]], centre, rtol=0, atol=1e-4).all(axis=1).any()
    assert top.loc[top["place"].str.fullmatch("Kibera( slum)?|Dwarka"), "precision"].ne("exact").all()
    assert top[top["city"] == "Mumbai"]["place"].tolist().index("Churchgate") == 4
    assert not table.duplicated(["city", "place"]).any()
    assert top[top["city"] == "Delhi"]["place"].iloc[0] == "Rajiv Chowk"
    assert not any(peak.stretches for peak in top.loc[top["city"] == "Nairobi", "peak"])


def test_kathmandus_afternoons_would_make_peaks_before_dawn_if_their_clocks_were_believed(corpus):
    def early_peaks(edits):
        rows = build_view(corpus, None, edits).counted.query("city == 'Kathmandu'")
        peaks = rank_hotspots(rows, find_spots(rows), Categories()).table["peak"]
        assert len(peaks) > 10
        return [each for peak in peaks for each in peak.stretches if each.start <= 6]

    assert early_peaks(Edits(overruled={"lost-pm:Kathmandu": True}))
    assert not early_peaks(Edits())
