from datetime import date

import pandas as pd
import pytest

from safecity.analysis import overview, times, wording
from safecity.analysis.filters import Filters
from safecity.analysis.view import build_view
from safecity.exports.reports import private_export
from safecity.reports import columns as col
from safecity.reports.circumstances import DAY, NIGHT
from safecity.reports.dataset import Edits
from safecity.reports.sources import CLOCK, MODEL, SOURCE, TEXT, YOU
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
    assert view.table["has_groping"].tolist() == [True, False, True, pd.NA]
    assert view.table["by_groping"].tolist() == [YOU, SOURCE, MODEL, ""]
    counts = overview.category_counts(view.counted, view.categories).loc["groping"]
    assert counts.to_dict() == {YOU: 1, SOURCE: 0, "search": 0, MODEL: 1, "reports": 2, "unknown": 1}
    assert overview.category_combinations(view.counted, view.categories) == {
        ("ogling",): 1,
        ("groping",): 1,
        ("ogling", "groping"): 1,
    }


def test_an_export_gives_what_the_pages_show_and_keeps_prediction_and_correction_apart(view):
    exported = private_export(view, view.counted.iloc[:2])
    assert exported[["tag_groping", "pred_groping", "corrected_groping"]].to_numpy().tolist() == [
        [True, 1, True],
        [False, 1, pd.NA],
    ]
    assert ["groping" in each for each in exported["categories"]] == [True, False]


def test_the_storys_own_night_stands_in_for_a_missing_clock(view):
    assert view.table["daypart"].tolist() == [NIGHT, DAY, NIGHT, ""]
    assert view.table["by_daypart"].tolist() == [CLOCK, CLOCK, TEXT, ""]
    assert view.table["band"].tolist() == ["night", "afternoon", "", ""]
    assert times.weekday_grid(view.counted, "daypart").loc[NIGHT].tolist() == [1, 0, 0, 0, 1, 0, 0]
    assert times.timeline(view.counted)["usual"].tolist() == [2, 0, 1]


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        (Filters(categories=("groping",)), ["r0", "r2"]),
        (Filters(times=(NIGHT,)), ["r0", "r2"]),
        (Filters(times=("night",)), ["r0"]),
        (Filters(since=date(2024, 3, 5), until=date(2024, 5, 10)), ["r1", "r2"]),
        (Filters(columns=(("city", ("Alpha",)), ("weekday", ("monday", "tuesday")))), ["r0"]),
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
    assert "20 reports left without a time" in view.summary()[-1]
    assert view_of(reports, TOY, Edits(overruled={"clocks:Typed": True})).table["hour"].count() == 40


def test_delhis_clocks_give_no_hours_and_mumbais_do(corpus):
    hours = build_view(corpus, None).counted.groupby("city")["hour"].count()
    assert hours.filter(regex="^(New )?Delhi$").tolist() == [0]
    assert hours["Mumbai"] > 500


def test_the_mix_of_sources_counts_reports_not_labels():
    reports = table(["a", "b", "c"], tag_ogling=[True, True, None], tag_groping=[True, False, None])
    view = view_of(reports, edits=Edits(corrections={"r1": {"groping": True}}))
    assert wording.label_mix(view.counted, view.categories) == (
        "Categories: corrected by you (1 report), tagged in the source (2 reports). Some reports mix these."
    )


def test_her_correction_in_a_category_that_stands_apart_is_not_put_down_to_the_model():
    reports = table(["he stared", "he phoned", "he phoned again"], tag_phone_calls=[True, True, True])
    view = view_of(reports, TOY, Edits(corrections={"r1": {"ogling": True}}))
    assert view.categories["ogling"].is_apart
    assert wording.label_mix(view.counted, view.categories) == (
        "Categories: corrected by you (1 report), tagged in the source (3 reports). Some reports mix these."
    )
    assert wording.models_own_categories(view.counted, view.categories).startswith("In 1 report,")


def test_a_datasets_own_categories_stand_beside_a_models_own_labels():
    reports = table(["he rang at night", "he stared", "he hummed"], tag_phone_calls=[True, None, False])
    view = view_of(reports, Additive(humming={"hummed": 0.6}), Edits(corrections={"r1": {"phone_calls": True}}))
    assert [each.label for each in view.categories.values()] == ["Phone calls", "Humming"]
    assert overview.category_counts(view.counted, view.categories)["reports"].to_dict() == {
        "phone_calls": 2,
        "humming": 1,
    }
    assert Filters(categories=("phone_calls",)).apply(view.counted)["id"].tolist() == ["r0", "r1"]
    assert Filters(categories=("groping",)).apply(view.counted).empty


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda table: table.drop(columns="hour"), "'hour' is missing"),
        (lambda table: table.assign(hours=1), "'hours' is int64, and declared as nothing"),
        (lambda table: table.astype({"has_groping": object}), "'has_groping' is object, and declared as boolean"),
    ],
)
def test_a_table_that_breaks_its_schema_is_refused(view, spoil, fault):
    with pytest.raises(TypeError, match=fault):
        col.VIEW.check(spoil(view.table))
