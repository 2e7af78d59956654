from datetime import date

import pandas as pd
import pytest

from safecity.analysis import overview, times
from safecity.analysis.filters import Filters
from safecity.analysis.view import MODEL, SOURCE, YOU, build_view
from safecity.reports.circumstances import DAY, NIGHT
from safecity.reports.dataset import Edits
from safecity.sharing.selection import private_export
from toys import Additive, table, view_of

TOY = Additive(groping={"grabbed": 0.6}, ogling={"stared": 0.6})


@pytest.fixture
def view():
    reports = table(
        ["he grabbed me", "he grabbed and stared", "she grabbed my arm at night", "उसने मुझे घूरा"],
        tag_groping=[False, False, None, None],
        date=pd.to_datetime(["2024-03-04", "2024-03-05", "2024-05-10", None]),
        time=[4 * 60 + 59, 16 * 60 + 59, None, None],
        city=["Alpha", "Beta", "Alpha", "Alpha"],
    )
    return view_of(reports, TOY, Edits(corrections={"r0": {"groping": True, "ogling": True}}))


def test_a_count_uses_the_correction_else_the_tag_else_the_prediction(view):
    assert view.table["groping"].tolist() == [True, False, True, pd.NA]
    assert view.table["by_groping"].tolist() == [YOU, SOURCE, MODEL, ""]
    counts = overview.form_counts(view.counted, view.forms).loc["groping"]
    assert counts.to_dict() == {YOU: 1, SOURCE: 0, MODEL: 1, "reports": 2, "unknown": 1}
    assert overview.form_combinations(view.counted, view.forms) == {
        ("ogling",): 1,
        ("groping",): 1,
        ("ogling", "groping"): 1,
    }


def test_an_export_keeps_tag_prediction_and_correction_apart(view):
    exported = private_export(view, view.counted.iloc[:2])
    assert exported[["tag_groping", "pred_groping", "corrected_groping"]].to_numpy().tolist() == [
        [False, 1, True],
        [False, 1, pd.NA],
    ]


def test_the_storys_own_night_stands_in_for_a_missing_clock(view):
    assert view.table["daypart"].tolist() == [NIGHT, DAY, NIGHT, ""]
    assert view.table["by_daypart"].tolist() == [times.CLOCK, times.CLOCK, times.TEXT, ""]
    assert view.table["band"].tolist() == ["Night (21-5)", "Afternoon (12-17)", "", ""]
    assert times.weekday_grid(view.counted, "daypart").loc[NIGHT].tolist() == [1, 0, 0, 0, 1, 0, 0]
    assert times.timeline(view.counted)["usual"].tolist() == [2, 0, 1]


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        (Filters(forms=("groping",)), ["r0", "r2"]),
        (Filters(times=(NIGHT,)), ["r0", "r2"]),
        (Filters(times=("Night (21-5)",)), ["r0"]),
        (Filters(since=date(2024, 3, 5), until=date(2024, 5, 10)), ["r1", "r2"]),
        (Filters(columns=(("city", ("Alpha",)), ("weekday", ("Monday", "Tuesday")))), ["r0"]),
        (Filters(ids=frozenset()), []),
    ],
)
def test_filters(view, filters, ids):
    assert filters.apply(view.counted)["id"].tolist() == ids


def test_clocks_that_disagree_with_a_citys_stories_give_no_hours_unless_overruled():
    reports = table(
        [f"he followed me at night for {number} minutes" for number in range(40)],
        city=["Typed", "Honest"] * 20,
        date=pd.date_range("2024-01-01", periods=40, freq="3D"),
        time=[hour * 60 + number for number, hour in enumerate([11, 22] * 20)],
    )
    view = view_of(reports, TOY)
    assert view.table.groupby("city")["hour"].count().to_dict() == {"Honest": 20, "Typed": 0}
    assert (view.table["daypart"] == NIGHT).all()
    assert "20 reports left without a clock time" in view.summary()[-1]
    assert view_of(reports, TOY, Edits(overruled={"clocks:Typed": True})).table["hour"].count() == 40


def test_delhis_clocks_give_no_hours_and_mumbais_do(corpus):
    hours = build_view(corpus, None).counted.groupby("city")["hour"].count()
    assert hours.filter(regex="^(New )?Delhi$").tolist() == [0]
    assert hours["Mumbai"] > 500


def test_the_mix_of_sources_counts_reports_not_labels():
    reports = table(["a", "b", "c"], tag_ogling=[True, True, None], tag_groping=[True, False, None])
    view = view_of(reports, edits=Edits({"r1": {"groping": True}}))
    assert overview.label_mix(view.counted, view.forms) == (
        "Forms of harassment are corrected by you in 1 report and tagged in the source in 2 reports; some mix these."
    )
