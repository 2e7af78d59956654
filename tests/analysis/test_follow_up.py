"""Promises on invented reports whose answers are known. The promise is made on day 300 of 600."""

import json
import re
from dataclasses import replace
from datetime import timedelta
from functools import cache

import pytest
import shapely

from invented_reports import table_of
from place_reports import START, at, rows_of, square
from safecity.analysis.discoveries import FELL, ROSE, TOO_FEW, UNCLEAR
from safecity.analysis.follow_up import outcomes, wording
from safecity.analysis.follow_up.promises import EVERYWHERE, Drive, Promise, recording
from safecity.analysis.follow_up.sides import choices, sides_of
from safecity.analysis.places import own_edits
from safecity.analysis.places.atlas import Atlas
from safecity.errors import SafeCityError
from safecity.geography.areas import Area
from safecity.geography.streets.packs import Streets
from safecity.reports.dataset import Edits
from safecity.workspace.updates import merge_wording
from safecity.workspace.updates.colleagues import Merge
from safecity.workspace.updates.holdings import Holdings


def day(number):
    return START.date() + timedelta(number)


@cache
def town():
    return Atlas(
        rows_of(
            at("Amber Station", 0, [*range(0, 300, 30), *range(301, 600, 6)]),
            at("Birch Park", 2000, [*range(1, 300, 6), 400, 500]),
            at("Cedar Market", 4000, [*range(2, 600, 20), *[450] * 9]),
            at("Delta Stop", 6000, [10, 100, 200, None]),
            at("Elm Station", 8000, [*range(5, 600, 30), *range(150, 200)]),
            *(at(f"Market {name}", 10_000 + 1000 * n, range(n, 600, 10)) for n, name in enumerate("ABCDEF")),
        ),
        streets=Streets(),
    )


def where(name, atlas=None, areas=()):
    return next(each for each in choices(atlas or town(), areas) if each.name == name)


def judge(place, since=300, drives=(), atlas=None, areas=()):
    atlas = atlas or town()
    promise = Promise("Police", "A patrol", where(place) if isinstance(place, str) else place, day(since))
    promise = Promise.read(json.loads(json.dumps(promise.stored)))
    held = [(each, sides_of(each.where, atlas, areas)) for each in drives]
    return outcomes.follow_up(atlas.counted, {"k": (promise, sides_of(promise.where, atlas, areas))}, held)["k"]


def days(outcome):
    return [outcome.count(here=here, later=later) for here in (True, False) for later in (False, True)]


def test_a_place_is_set_against_the_rest_of_its_city_in_separate_days():
    rose, steady = judge("Amber Station"), judge("Cedar Market")
    assert (rose.verdict, days(rose)[:2], steady.verdict, days(steady)[:2]) == (ROSE, [10, 50], UNCLEAR, [15, 16])
    assert "there have been 24 reports, the latest on 5 Aug 2024" in wording.finding(steady)
    rest_before, rest_since = days(rose)[2:]
    assert (rest_before, rest_since) == (50 + 15 + 3 + 58 + 180, 2 + 16 + 10 + 180)
    stretches = outcomes.over_time(rose)
    assert stretches.groupby(stretches["first"].dt.date >= day(300))["here"].sum().tolist() == [10, 50]
    assert stretches["expected"].sum() == pytest.approx(10 + 10 * rest_since / rest_before)


def test_a_sum_over_places_is_not_called_days():
    rose = judge("Amber Station")
    headers, _, rest = wording.figures(rose)
    # The time before has only 300 days.
    assert (headers[0], rest[:2]) == ("Reports, counting one a day at each place", ["The rest of the city", "306"])
    assert "days" not in " ".join([*headers, *wording.remarks(rose)]).lower()


def test_it_says_why_it_cannot_tell():
    assert judge("Delta Stop").verdict == judge("Cedar Market", 570).verdict == TOO_FEW
    assert "Left out: 1 report from here without a date that can be trusted." in wording.remarks(judge("Delta Stop"))
    assert [judge("Amber Station", since).verdict for since in (700, 0)] == [outcomes.NOT_YET, outcomes.NO_BEFORE]
    assert judge("Harbourton").verdict == judge(EVERYWHERE).verdict == outcomes.NO_REST


def test_fewer_reports_are_never_good_news():
    fell, silent = judge("Birch Park"), judge("Delta Stop")
    assert fell.verdict == FELL
    assert "does not show that harassment has stopped" in wording.finding(silent)
    assert "fewer at Birch Park, which does not show that there is less" in wording.headline([fell, silent])
    said = " ".join([*wording.remarks(fell), wording.finding(fell), wording.FEWER_REPORTS, *wording.METHOD])
    assert not re.search("succe|improv|safe|better|solved|worked|effective", said)


def test_outreach_that_came_and_went_is_no_fall():
    drive = Drive(where("Elm Station"), day(150), day(199))
    assert judge("Elm Station").verdict == FELL
    allowed = judge("Elm Station", drives=[drive])
    assert (allowed.verdict, days(allowed)[:2]) == (UNCLEAR, [8, 10])
    assert judge("Elm Station", drives=[Drive(where("Harbourton"), day(290), None)]).verdict == outcomes.OUTREACH
    # For any other place, Elm Station is no part of the rest of the city, before or since.
    plain, without = days(judge("Cedar Market")), days(judge("Cedar Market", drives=[drive]))
    assert [a - b for a, b in zip(plain, without, strict=True)] == [0, 0, 58, 10]


def test_an_area_counts_a_day_at_each_of_its_spots_and_outlasts_its_name():
    area = Area.of("Markets", shapely.geometry.shape(square(9500, 11_500)["geometry"]))
    recorded = where("Markets", areas=[area])
    assert days(judge(recorded, areas=[area]))[:2] == days(judge(recorded))[:2] == [60, 60]
    assert judge(recorded, areas=[replace(area, name="Ward 4")]).promise.where.name == "Ward 4"
    redrawn = Area.of("Markets", shapely.geometry.shape(square(9500, 10_500)["geometry"]))
    assert days(judge(recorded, areas=[redrawn]))[:2] == [30, 30]


@pytest.mark.parametrize("kind", ["spots", "names"])
def test_a_promise_follows_its_place_through_a_join_a_rename_and_newer_reports(kind):
    north, south = (0, 1000) if kind == "spots" else (None, None)
    first = [at("North Gate", north, [1, 2]), at("South Gate", south, [3, 4, 5])]
    recorded = where("North Gate", Atlas(rows_of(*first), streets=Streets()))
    rows = rows_of(at("West Gate", south and 3000, range(9)), at("North Gate", north, [400]), *first)
    places = Atlas(rows, streets=Streets()).places()
    labels = {name: label for label, name in places.table["place"].items()}
    changes = own_edits.joining(places, labels["South Gate"], labels["North Gate"])
    changes |= own_edits.renaming(places, labels["South Gate"], "The gates")
    sides = sides_of(recorded, Atlas(rows, Edits(**changes), Streets()), [])
    assert (recorded.kind, sides.where.name, len(sides.here), len(sides.rest)) == (kind, "The gates", 6, 9)
    assert judge(recorded, atlas=Atlas(rows[:9], streets=Streets())).verdict == outcomes.GONE


def test_a_city_is_known_again_under_a_new_name():
    renamed = Atlas(town().counted.assign(city="Newport"), streets=Streets())
    assert sides_of(where("Harbourton"), renamed, []).where.name == "Newport"


def test_what_is_missing_impossible_or_repeated_is_refused():
    promise = Promise.typed(" Police ", "A\npatrol", EVERYWHERE, day(1))
    assert (promise.by, promise.what) == ("Police", "A patrol")
    with pytest.raises(SafeCityError, match="who promised"):
        Promise.typed(" ", "A patrol", EVERYWHERE, day(1))
    with pytest.raises(SafeCityError, match="cannot come before"):
        Drive.typed(EVERYWHERE, day(2), day(1), ongoing=False)
    with pytest.raises(SafeCityError, match="already"):
        recording(promise, recording(promise, {}))


def test_a_merge_adds_a_colleagues_promises_and_words_a_conflict():
    ours, holdings = Promise("Police", "A patrol", EVERYWHERE, day(1)), Holdings.of(table_of(at("Gate", 0, [1])))
    theirs = {"shared": replace(ours, what="Lights").stored} | recording(replace(ours, by="Metro"), {})
    merge = Merge(holdings, {"promises": {"shared": ours.stored}}, holdings, {"promises": theirs})
    assert [each["by"] for each in merge.additions["promises"].values()] == ["Metro"]
    assert merge_wording.conflict(merge, *merge.conflicts)[2].endswith("by Police, from 2 Jan 2023: Lights")
