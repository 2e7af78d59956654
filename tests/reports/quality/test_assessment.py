from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from invented_reports import HILL, NAMES, fired, ordinary, spot, table_of, telling
from safecity.reports.dataset import Edits
from safecity.reports.quality import CheckName, assess, wording
from safecity.reports.reading import read_reports
from safecity.reports.table import new_table

TRUSTED = ["date", "time", "latitude", "longitude"]
CHECKS = [check for check in CheckName if check not in (CheckName.STORY_CLOCKS, CheckName.LOST_PM, CheckName.INCIDENT)]
"""Those that `assess` can prove without a model."""
TRAPS = [
    [spot(0) | {"text": "The very same story, entered twice.", "date": pd.Timestamp("2022-02-02")}] * 2,
    [spot(1) | {"latitude": spot(1)["longitude"], "longitude": spot(1)["latitude"]}],
    [{"place": f"{name}, Hillby", "city": "Midfield", "latitude": 19.1234, "longitude": 56.6543} for name in NAMES],
    [{"place": "Harbourton", "city": "Harbourton", "latitude": 16.5345, "longitude": 53.4234}] * 12
    + [{"place": "Quay", "city": "Harbourton", "latitude": 16.5345, "longitude": 53.4234}],
    [row | {"city": "New Harbourton"} for row in ordinary(20, seed=2)],
    [spot(2) | {"date": pd.Timestamp("2205-01-01")}],
    telling([spot(n % 30) | {"date": pd.Timestamp("2021-05-05"), "time": 480} for n in range(40)], "at night"),
    telling([spot(n) | {"date": pd.Timestamp("2021-06-06"), "time": 781 + 2 * n} for n in range(8)], "at night"),
    telling([row | {"time": 0} for row in ordinary(90, seed=3)], "at noon"),
    [
        spot(n % 20) | {"place": f"Wharf {n % 20}, Old Quay", "latitude": 16.5 + n % 20 / 3e3, "longitude": 53.4}
        for n in range(40)
    ],
    [spot(29) | {"place": "Sail Loft, Old Quay"}] * 12,
    ordinary(),
    ordinary(town=HILL, seed=4),
]


@pytest.fixture(scope="module")
def reports():
    return table_of(*TRAPS).rename(index=lambda number: f"row {number}")


@pytest.fixture(scope="module")
def found(reports):
    return assess(reports)


def test_every_row_stays_in_order_and_the_source_is_untouched(reports, found):
    assert fired(found) == set(CHECKS)
    pd.testing.assert_frame_equal(reports, table_of(*TRAPS).set_axis(reports.index))
    pd.testing.assert_frame_equal(found.table[["id", "text", "place"]], reports[["id", "text", "place"]])
    assert found.table.dtypes[reports.columns].equals(reports.dtypes)
    assert list(found.doubts[0].rows) == ["row 1"]


def test_overruling_everything_gives_back_the_file(reports, found):
    restored = assess(reports, Edits(overruled={doubt.key: True for doubt in found.doubts}))
    # Other checks see the restored rows for the first time.
    restored = assess(reports, Edits(overruled={doubt.key: True for doubt in found.doubts + restored.doubts}))
    pd.testing.assert_frame_equal(restored.table[TRUSTED], reports[TRUSTED])
    assert restored.table["counted"].all()
    assert not restored.table["campaign"].any()
    assert restored.summary() == []


@pytest.mark.parametrize("check", CHECKS)
def test_an_overruled_doubt_stays_listed_and_changes_its_rows(reports, found, check):
    doubt = next(doubt for doubt in found.doubts if doubt.check == check)
    again = assess(reports, Edits(overruled={doubt.key: True}))
    assert [listed.key for listed in again.doubts if listed.overruled] == [doubt.key]
    assert not again.table.loc[doubt.rows].equals(found.table.loc[doubt.rows])


def test_keys_are_unique_and_survive_next_months_rows(found):
    keys = [doubt.key for doubt in found.doubts]
    later = assess(table_of(ordinary(30, seed=5), *TRAPS, ordinary(30, seed=6)))
    assert len(set(keys)) == len(keys)
    assert set(keys) == {doubt.key for doubt in later.doubts}


def test_the_summary_has_a_line_for_each_outcome_and_no_text_from_the_file(found):
    # The three kinds of false point share a line, as do the two kinds of typist's clock.
    assert len(found.summary()) == len(CHECKS) - 3
    assert found.summary()[0].startswith("1 report not counted")
    ours = " ".join(found.summary() + [wording.WORDS[doubt.check].title for doubt in found.doubts])
    assert not any(name in ours for name in ("Harbourton", "Midfield", "Chowk"))


def test_every_check_has_its_words():
    assert sorted(CheckName) == sorted(wording.WORDS)


def test_the_first_releases_name_for_the_doubts_still_gives_them(found):
    assert found.findings == found.doubts != []


def test_each_doubts_evidence_gives_its_size_or_its_names(found):
    for doubt in found.doubts:
        assert str(len(doubt.rows)) in wording.detail(doubt) or "New Harbourton" in wording.detail(doubt)


def test_the_invented_sample_comes_through_clean():
    sample = read_reports(Path(__file__).parents[3] / "assets" / "sample.csv")
    found = assess(sample)
    assert found.doubts == []
    assert set(found.table.loc[sample["latitude"].notna(), "precision"]) == {"exact"}


def test_an_empty_table_has_no_doubts():
    found = assess(new_table({"id": [], "text": []}))
    assert found.table.empty
    assert found.doubts == []


ROW = st.fixed_dictionaries(
    {
        "place": st.sampled_from(["", ",", "12", "Weir", "Weir, Dale", "Dale", "Bus stop", "(", "घर"]),
        "city": st.sampled_from(["", "-", "Dale", "dale", "Weir"]),
        "date": st.sampled_from([None, pd.Timestamp("2022-01-01"), pd.Timestamp("0202-01-01")]),
        "time": st.sampled_from([None, 0, 61, 63]),
    }
)
POINT = st.sampled_from([(None, None), (16.5, 53.4), (53.4, 16.5), (16.5001, 53.4), (120.0, 200.0)])


@settings(max_examples=20)
@given(st.lists(st.tuples(ROW, POINT, st.sampled_from([1, 2, 40])), min_size=1, max_size=6))
def test_a_row_has_a_point_exactly_when_its_precision_says_so(groups):
    reports = table_of(*[[row | {"latitude": y, "longitude": x}] * times for row, (y, x), times in groups])
    rows = assess(reports, Edits(placed={"Bus stop": [16.5, 53.4]})).table
    assert (rows["latitude"].notna() == rows["precision"].isin(["exact", "approximate"])).all()
    assert ((rows["city"] == "") == (rows["precision"] == "unplaced")).all()
    assert rows[["counted", "city", "place_name", "is_address", "campaign"]].notna().all(axis=None)
