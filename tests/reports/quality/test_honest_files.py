"""Invented files in which every report is true, though each has the shape of a fault."""

import zipfile
from pathlib import Path

import pandas as pd
import pytest

from invented_reports import ordinary, spot, table_of, telling
from safecity.analysis.places.grouping import find_spots
from safecity.analysis.places.hotspots import rank_hotspots
from safecity.analysis.places.wording import peak_in_words
from safecity.analysis.view import build_view
from safecity.reports.categories import Categories
from safecity.reports.dataset import Dataset, Edits
from safecity.reports.quality import wording
from safecity.reports.reading import read_reports

FOLDER = Path(__file__).parent / "honest"
VALUES = ["date", "time", "latitude", "longitude"]
STATION = "centre:19.018432,72.843217"


def view_of(reports, rulings=()):
    return build_view(Dataset("honest", "upload", reports), None, Edits(overruled=dict(rulings)))


def places_of(view):
    return rank_hotspots(view.counted, find_spots(view.counted), Categories()).table


@pytest.mark.parametrize(
    ("name", "questions"),
    [
        ("station-one-pin.csv", [STATION]),
        ("dropdown-city-centre.csv", []),
        ("coast-town.csv", ["swapped-coordinates:all"]),
        ("nightlife-ampm.csv", []),
        ("festival-live.csv", ["typing-run:2024-12-31"]),
        ("festival-countdown.csv", ["bulk-timestamp:2025-01-01"]),
        ("arrival-order.csv.zip", []),
        ("picklist-5-days.csv", []),
    ],
)
def test_no_true_report_loses_anything(name, questions, tmp_path):
    path = FOLDER / name
    reports = read_reports(zipfile.ZipFile(path).extract(path.stem, tmp_path) if path.suffix == ".zip" else path)
    view = view_of(reports)
    pd.testing.assert_frame_equal(view.counted[VALUES], reports[VALUES], check_names=False)
    assert [doubt.key for doubt in view.questions()] == questions


def test_a_station_on_one_pin_ranks_first_and_is_exact_on_the_users_word():
    reports = read_reports(FOLDER / "station-one-pin.csv")
    view = view_of(reports)
    assert wording.question(view.questions()[0]) == "120 reports share one pin. Is it one place?"
    assert view.questions(view.counted[view.counted["latitude"] != 19.018432]) == []
    asked, yes, no = (places_of(view_of(reports, said)).iloc[0] for said in ({}, {STATION: True}, {STATION: False}))
    assert (asked["reports"], asked["precision"], asked["place"][:5]) == (120, "neighbourhood", "Dadar")
    assert (yes["reports"], yes["precision"]) == (120, "exact")
    assert no["reports"] < 30


def test_every_choice_of_a_drop_down_is_a_place():
    names = places_of(view_of(read_reports(FOLDER / "dropdown-city-centre.csv")))["place"].tolist()
    assert len(names) == 15
    assert {"City Centre", "Downtown"} <= set(names)


def test_a_nightlife_campaign_peaks_after_midnight():
    peak = places_of(view_of(read_reports(FOLDER / "nightlife-ampm.csv")))["peak"].iloc[0]
    assert {0, 1, 2} <= {hour % 24 for hour in peak.stretches[0]}


def early_at_one_place():
    return [
        row | spot(0) | {"time": 120 + 7 * number % 50 + 60 * (number % 2)}
        for number, row in enumerate(ordinary(60, seed=1))
    ]


def test_a_peak_that_may_have_lost_its_pm_is_held_back_until_the_user_answers():
    reports = table_of(early_at_one_place(), ordinary())
    views = [view_of(reports, said) for said in ({}, {"lost-pm:Harbourton": True}, {"lost-pm:Harbourton": False})]
    assert [view.table["hour"].head(60).count() for view in views] == [60, 60, 0]
    asked, yes, no = (peak_in_words(places_of(view)["peak"].iloc[0]) for view in views)
    assert asked == "held back, as its times are in doubt"
    assert yes.startswith("02:00")
    assert no == "no clear peak"


@pytest.mark.parametrize(("words", "kept"), [("in the afternoon", 0), ("at two in the morning", 60), ("de noche", 60)])
def test_stories_settle_whether_the_small_hours_are_meant(words, kept):
    view = view_of(table_of(telling(early_at_one_place(), words), ordinary()))
    assert view.table["time"].head(60).count() == kept
    assert view.questions() == []


@pytest.mark.parametrize(
    ("spelling", "questions"),
    [("{date},{clock}", 1), ("{date},{clock} AM", 0), ("{date} {clock} a.m.,", 0), ("{date},{clock} de la mañana", 0)],
)
def test_an_explicit_am_is_never_doubted(spelling, questions, tmp_path):
    clocks = [f"{hour}:{minute}0" for minute in range(6) for hour in (2, 9, 3, 10)]
    days = pd.date_range("2023-01-01", periods=len(clocks), freq="9D").strftime("%Y-%m-%d")
    lines = [
        f"A man followed me on {day} as I walked.,{spelling.format(date=day, clock=clock)}"
        for day, clock in zip(days, clocks, strict=True)
    ]
    (tmp_path / "early.csv").write_text("\n".join(["story,date,time", *lines]), encoding="utf-8")
    view = view_of(read_reports(tmp_path / "early.csv"))
    assert sorted(set(view.table["hour"])) == [2, 3, 9, 10]
    assert (len(view.questions()), view.table["doubted_time"].any()) == (questions, bool(questions))


def test_a_night_out_that_ends_at_dawn_keeps_its_clocks():
    dawn = [row | {"time": 180 + row["time"] % 240} for row in ordinary(300)]
    view = view_of(table_of(telling(dawn, "on a night out")))
    assert view.table["time"].notna().all()


def test_one_false_batch_does_not_cost_a_city_its_other_clocks():
    batch = [row | {"date": pd.Timestamp("2021-05-05"), "time": 600} for row in ordinary(60, seed=1)]
    loosely_told = [row | {"time": (780, 1260, 1320)[n % 3] + n % 50} for n, row in enumerate(ordinary(90))]
    view = view_of(table_of(telling(batch + loosely_told, "at night")))
    assert view.table["time"].notna().tolist() == [False] * 60 + [True] * 90


def test_a_few_night_stories_under_daytime_clocks_raise_a_question_and_many_are_proof():
    def view_with(stories):
        return view_of(table_of(telling([row | {"time": 600} for row in ordinary(stories)], "at night"), ordinary(40)))

    assert [doubt.key for doubt in view_with(4).questions()] == ["clocks:Harbourton"]
    assert view_with(4).table["time"].notna().all()
    assert view_with(12).table["time"].isna().all()
