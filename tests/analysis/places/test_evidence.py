import numpy as np
import pytest
from scipy.stats import binomtest, fisher_exact

from place_reports import START, at, rows_of
from safecity.analysis.discoveries import FELL, MORE, ROSE, TOO_FEW, UNCLEAR, discoveries
from safecity.analysis.places import evidence, wording
from safecity.reports.categories import Categories
from safecity.reports.circumstances import NIGHT
from safecity.reports.sources import MODEL


def place(name, yes, no, **columns):
    north = 2000 * "ABCDEF".index(name[0])
    days = np.random.default_rng(north).permutation(400)[: yes + no].tolist()
    return at(name, north, days[:yes], tag_groping=True, **columns) + at(
        name, north, days[yes:], tag_groping=False, **columns
    )


def weigh(rows, **options):
    found = evidence.weigh_evidence(rows, rows["place_name"], ["groping"] * ("has_groping" in rows), **options)
    return found.tests.set_index(["place", "question"], drop=False)


def test_on_separate_days_the_test_is_fishers_with_wilsons_interval():
    tests = weigh(rows_of(place("Amber", 15, 5), place("Birch", 6, 24), place("Cedar", 4, 16)))
    (test,) = tests.loc[[("Amber", "groping")]].itertuples()
    assert test.p == pytest.approx(fisher_exact([[15, 5], [10, 40]], alternative="greater").pvalue)
    assert [test.low, test.high] == pytest.approx(list(binomtest(15, 20).proportion_ci(method="wilson")))
    assert f"{wording.claim_in_words(test, Categories(), 'Amber')} {wording.figures_in_words(test)}" == (
        "Reports at Amber are more often about groping than in the rest of the city. "
        "On about 15 of the 20 days with a tagged or read report. That is 75%, against 20% elsewhere. "
        "With more reports, it could settle anywhere from 53% to 89%."
    )
    assert test.verdict == MORE


def test_a_workshop_counts_once_and_few_days_are_too_few_to_tell():
    workshop = at("Amber", 0, [500] * 40, tag_groping=True)
    tests = weigh(rows_of(place("Amber", 2, 8), workshop, place("Birch", 10, 40), place("Cedar", 7, 0)))
    assert tests.loc[("Amber", "groping"), ["count", "days", "verdict"]].tolist() == [pytest.approx(3), 11, UNCLEAR]
    assert tests.loc[("Cedar", "groping"), "verdict"] == TOO_FEW


def test_a_place_is_set_against_its_own_city_unless_two_are_compared():
    hill = {"city": "Hillby", "longitude": 58.9}
    rows = rows_of(place("Amber", 18, 2), place("Birch", 18, 2), place("Cedar", 2, 60, **hill))
    assert weigh(rows).loc[("Amber", "groping"), "verdict"] == UNCLEAR
    pair = rows["place_name"][rows["place_name"] != "Birch"]
    found = evidence.compare_places(rows, pair, ["groping"]).findings
    assert found[["place", "question"]].to_numpy().tolist() == [["Amber", "groping"]]


def test_times_read_from_stories_are_only_compared_with_their_like():
    """Stories say "night" far more than clocks do, so a place with no clocks would otherwise seem a night place."""
    told = {"tag_time_of_day": NIGHT}
    rows = rows_of(place("Amber", 0, 20, **told), place("Birch", 0, 12, **told), place("Cedar", 0, 90, time=600))
    assert weigh(rows).loc[("Amber", NIGHT), ["expected", "verdict"]].tolist() == [1, UNCLEAR]


def test_predicted_forms_are_only_compared_with_predicted_ones():
    rows = rows_of(place("Amber", 18, 2), place("Birch", 9, 1), place("Cedar", 5, 95))
    assert weigh(rows).loc[("Amber", "groping"), "verdict"] == MORE
    rows.loc[rows["place_name"] != "Cedar", "by_groping"] = MODEL
    assert weigh(rows).loc[("Amber", "groping"), "verdict"] == UNCLEAR


def test_a_trend_is_measured_against_the_city_from_a_chosen_day():
    steady = [at(name, 2000 * number, range(number, 400, 5)) for number, name in enumerate(["Cedar", "Delta"], 2)]
    rows = rows_of(at("Amber", 0, range(301, 400, 4)), at("Birch", 2000, range(0, 200, 4)), *steady)
    tests = weigh(rows, split=START + np.timedelta64(300, "D")).xs(evidence.TREND, level=1)
    assert tests["verdict"].tolist() == [ROSE, FELL, UNCLEAR, UNCLEAR]
    assert tests.loc["Amber", ["count", "days"]].tolist() == [25, 25]


def test_a_city_that_reports_more_everywhere_has_no_rising_place():
    days = [*range(0, 200, 40), *range(200, 400, 4)]
    rows = rows_of(*(at(name, 2000 * number, days) for number, name in enumerate(["Amber", "Birch", "Cedar"])))
    assert set(weigh(rows, split=START + np.timedelta64(200, "D"))["verdict"]) == {UNCLEAR}


def test_one_campaign_day_across_the_city_makes_no_other_place_fall():
    campaign = [at(f"Market {number}", 1000 * number, [390])[0] for number in range(3, 150)]
    rows = rows_of(at("Amber", 0, range(0, 400, 20)), at("Birch", 2000, range(5, 400, 20)), campaign)
    labels = rows["latitude"].rank(method="dense")
    assert evidence.weigh_evidence(rows, labels, [], START + np.timedelta64(200, "D")).findings.empty


def test_discoveries_follow_benjamini_and_hochberg_and_untested_places_cost_nothing():
    assert discoveries([0.012, 0.024, 0.04, 0.9, np.nan]).tolist() == [True, True, False, False, False]
