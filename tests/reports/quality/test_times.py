import numpy as np
import pandas as pd
import pytest

from invented_reports import HILL, asked, fired, only, ordinary, spot, table_of, telling
from safecity.reports.dataset import Edits
from safecity.reports.quality import assess, wording

DAY = pd.Timestamp("2022-08-15")
OVERSEAS = {"city": "Farport", "latitude": -6.2, "longitude": 12.9}
SLOTS = [8 * 60, 14 * 60, 17 * 60, 21 * 60]


def on_the_day(times, **town):
    return [spot(number % 30, **town) | {"date": DAY, "time": time} for number, time in enumerate(times)]


def in_time_order(rows):
    return sorted(rows, key=lambda row: (row["date"], row["time"]))


def in_slots(rows):
    return [row | {"time": SLOTS[row["time"] % 4]} for row in rows]


def assert_only_the_first_lose_their_moment(found, count):
    unknown = found.table[["date", "time"]].isna()
    assert unknown.head(count).all(axis=None)
    assert not unknown.iloc[count:].any(axis=None)
    assert found.table["counted"].all()


def test_a_batch_whose_stories_name_other_times_has_no_date_or_time():
    found = assess(table_of(telling(on_the_day([480] * 60), "in the evening"), ordinary()))
    assert "15 August 2022" in wording.detail(only(found, "bulk-timestamp"))
    assert_only_the_first_lose_their_moment(found, 60)


def test_a_batch_coded_by_time_of_day_on_two_continents_has_no_date_or_time():
    assert_only_the_first_lose_their_moment(
        assess(table_of(on_the_day(SLOTS * 20), on_the_day(SLOTS * 10, town=OVERSEAS), ordinary())), 120
    )


@pytest.mark.parametrize(
    "times",
    [
        [13 * 60 + minute for minute in (1, 3, 4, 4, 9, 12, 21, 22)],
        [12 * 60 + 53, 12 * 60 + 57, 12 * 60 + 59, 61, 63, 66],
    ],
    ids=["steady", "slipping from 12:59 to 01:00"],
)
@pytest.mark.parametrize("order", ["as entered", "newest first", "shuffled, with lines"])
def test_a_typing_run_has_no_date_or_time(times, order):
    reports = table_of(
        telling(on_the_day(times[::-1] if order == "newest first" else times), "one evening"), ordinary(40)
    )
    found = assess(reports.sample(frac=1, random_state=0) if order.startswith("shuffled") else reports)
    assert sorted(only(found, "typing-run").rows) == list(range(len(times)))
    assert sorted(found.table.index[found.table["time"].isna() & found.table["date"].isna()]) == list(range(len(times)))


def test_a_typist_who_picks_only_the_hour_is_found_in_a_typed_file():
    hours = [15, 9, 16, 13, 10, 8, 14, 11]
    picked = [
        row | {"date": DAY + pd.Timedelta(days=1)} for row in on_the_day(h * 60 + 31 + n for n, h in enumerate(hours))
    ]
    typed, picked = telling(on_the_day(range(781, 821, 2)), "at night"), telling(picked, "before dawn, at night")
    assert_only_the_first_lose_their_moment(assess(table_of(typed, picked, ordinary())), 28)


@pytest.mark.parametrize(
    ("rows", "check"),
    [
        (on_the_day([480] * 60), "bulk-timestamp"),
        (on_the_day(range(781, 821, 2)), "typing-run"),
        (telling(on_the_day(range(1301, 1341, 2)), "at night"), "typing-run"),
        ([row | {"time": 781 + 2 * number} for number, row in enumerate(ordinary(20, seed=1))], "typing-run"),
        ([row | {"time": 0} for row in ordinary(30, seed=1)], "midnight"),
    ],
    ids=["one minute", "minutes apart", "a busy night", "minutes apart on other dates", "midnight"],
)
def test_times_that_only_look_entered_are_kept_in_doubt_until_the_user_answers(rows, check):
    reports = table_of(rows, ordinary())
    found, suspects = assess(reports), [True] * len(rows) + [False] * 120
    assert asked(found) == {check}
    pd.testing.assert_frame_equal(found.table[["date", "time"]], reports[["date", "time"]])
    assert found.table["doubted_time"].tolist() == suspects
    yes, no = (assess(reports, Edits(overruled={only(found, check).key: answer})) for answer in (True, False))
    assert yes.table["time"].notna().all()
    assert no.table["time"].isna().tolist() == suspects
    assert not (yes.questions or no.questions or yes.table["doubted_time"].any())


def test_a_checks_name_answers_its_questions_and_overrules_no_proof():
    later = [row | {"date": DAY + pd.Timedelta(days=9)} for row in on_the_day([480] * 40)]
    reports = table_of(telling(on_the_day([480] * 40), "at night"), later, ordinary(1000))
    found = assess(reports, Edits(overruled={"bulk-timestamp": True}))
    assert found.questions == []
    assert_only_the_first_lose_their_moment(found, 40)


def test_a_festival_keeps_its_night_in_a_file_that_was_mostly_typed_in():
    festival = [row | {"date": DAY + pd.Timedelta(days=9)} for row in on_the_day(range(1301, 1341, 2))]
    typed = telling(on_the_day(range(601, 801, 2)), "at night")
    assert_only_the_first_lose_their_moment(assess(table_of(typed, telling(festival, "at night"), ordinary())), 100)


def test_a_steady_sitting_is_found_even_in_a_sorted_file():
    found = assess(table_of(in_time_order(on_the_day(range(781, 821, 2)) + ordinary(60))))
    assert len(only(found, "typing-run").rows) == 20


@pytest.mark.parametrize(
    "rows",
    [
        ordinary(8),
        in_time_order(ordinary(3000, days=12)),
        in_time_order(ordinary(3000, days=12))[::-1],
        sorted(ordinary(1000), key=lambda row: row["time"]),
        sorted(in_time_order(ordinary(3000, days=2)), key=lambda row: row["place"]),
        [row | {"time": None} for row in ordinary(3000, days=12)],
        in_slots(ordinary(3000, days=12)),
        [row | {"time": row["time"] % 4 * 360} for row in ordinary(500)],
    ],
    ids=["small", "busy", "newest first", "by clock", "by place", "dates only", "slots", "slots from midnight"],
)
def test_a_clean_file_keeps_every_date_and_time(rows):
    reports = table_of(rows)
    found = assess(reports)
    assert found.doubts == []
    pd.testing.assert_frame_equal(found.table[["date", "time"]], reports[["date", "time"]])


@pytest.mark.parametrize(
    "rows",
    [
        on_the_day(np.random.default_rng(1).integers(17 * 60, 23 * 60, 90)) + ordinary(),
        in_time_order(on_the_day(np.random.default_rng(1).integers(17 * 60, 23 * 60, 90)) + ordinary()),
        on_the_day([18 * 60, 19 * 60, 20 * 60] * 30) + ordinary(),
        on_the_day([SLOTS[2]] * 60 + SLOTS * 8) + in_slots(ordinary()),
        [row | {"time": None} for row in on_the_day(range(90)) + ordinary()],
    ],
    ids=["any minute", "sorted", "round hours", "slots", "dates only"],
)
def test_a_festival_is_marked_and_keeps_its_date_and_times(rows):
    reports = table_of(rows)
    found = assess(reports)
    assert fired(found) - asked(found) == {"campaign-day"}
    assert found.table["campaign"].tolist() == (reports["date"] == DAY).tolist()
    pd.testing.assert_frame_equal(found.table[["date", "time"]], reports[["date", "time"]])


def test_a_campaign_is_judged_against_its_own_city():
    workshop = on_the_day([None] * 15, town=HILL)
    rows = assess(table_of(workshop, ordinary(40, HILL), ordinary(4000, days=250))).table
    assert rows["campaign"].tolist() == ((rows["city"] == "Hillby") & (rows["date"] == DAY)).tolist()


def test_midnight_under_stories_of_the_morning_is_no_time():
    found = assess(table_of(telling([row | {"time": 0} for row in ordinary(30, seed=1)], "one morning"), ordinary()))
    assert found.table["time"].isna().tolist() == [True] * 30 + [False] * 120
    assert found.table["date"].notna().all()


def test_midnight_is_no_time_in_a_file_that_has_no_other():
    assert assess(table_of(ordinary(), time=0)).table["time"].isna().all()


def test_a_few_real_midnights_stay():
    assert assess(table_of([row | {"time": 0} for row in ordinary(3, seed=1)], ordinary())).doubts == []


def test_impossible_dates_are_unknown_and_a_childhood_memory_is_not():
    dates = [pd.Timestamp(day) for day in ("2205-03-01", "1899-12-30", "1970-01-01", "1968-05-04")]
    found = assess(table_of([{"date": date} for date in dates]))
    assert fired(found) == {"impossible-dates"}
    assert found.table["date"].isna().tolist() == [True, True, True, False]
