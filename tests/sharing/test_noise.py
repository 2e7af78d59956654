import re
from collections import Counter
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from brief_reports import ALL_PUBLIC, APPROVED, NAMES, approved, at, brief_of, case, cleared, random_reports, read, said
from invented_reports import table_of
from safecity.analysis.filters import Filters
from safecity.errors import SafeCityError
from safecity.reports.dataset import Edits
from safecity.research.brief_attack import AS_PRINTED, EXACT, InventedTown, two_briefs
from safecity.sharing.disclosure import disclose
from safecity.sharing.private.noise import Tally, as_written
from safecity.sharing.summary import CATEGORY, SETTING, TIME, Says
from toys import view_of

BANDS = {"morning": (8,), "afternoon": (14,), "evening": (18,), "night": (22,), "day": (8, 14)}
BANDS["evening or night"] = (18, 22)


def tally_of(rows):
    return Tally(rows, as_written(rows, range(len(rows))), 5)


def counts(summary):
    return [(each.trait.value, each.reports) for each in summary.figures], [each.reports for each in summary.places]


@pytest.fixture(scope="module")
def stories():
    return view_of(table_of(at(0, 330))).edited


@settings(max_examples=10, phases=[Phase.generate])
@given(
    st.integers(0, 10**6),
    st.sampled_from([7, 12, 25, 40, 60, 120, 200]),
    st.sampled_from([5, 5, 7]),
    st.sampled_from([Filters(), Filters(categories=("groping",))]),
)
def test_every_count_is_within_4_and_no_order_or_word_belies_one(seed, count, minimum, filters):
    rows = pd.DataFrame(random_reports(seed, count))
    summary = approved(read(rows.to_dict("records")), filters, minimum).summary
    rows = rows[rows["tag_groping"]] if filters.categories else rows
    if not summary.reports:
        assert len(rows) < minimum + 5
        return
    assert summary.reports == len(rows) if summary.is_exact else summary.reports % 5 == 0
    assert summary.is_exact == (not filters.categories)
    public = rows[~rows["text"].str.contains("private place")]
    truth = {
        CATEGORY: lambda name: rows[f"tag_{name}"].sum(),
        SETTING: lambda name: rows["text"].str.contains(name).sum(),
        TIME: lambda name: (rows["time"] // 60).isin(BANDS[name]).sum(),
    }
    pairs = [
        (each.reports, truth[each.trait.aspect](each.trait.value))
        for each in summary.figures
        if each.trait.aspect in truth
    ]
    pairs += [(each.reports, (public["place"] == each.name).sum()) for each in summary.places]
    for printed, true in pairs:
        assert (abs(printed - true) <= 4, printed % 5, minimum <= true, minimum <= printed <= summary.reports) == (
            True,
            0,
            True,
            True,
        )
    for figure in (each for each in summary.figures if each.is_most and each.trait.aspect in truth):
        assert 2 * figure.reports > figure.out_of >= figure.reports
        assert figure.trait.aspect == TIME or 2 * truth[figure.trait.aspect](figure.trait.value) > len(rows)
    for place in (each for each in summary.listed if each.category and each.category.is_most):
        assert public.loc[public["place"] == place.name, f"tag_{place.category.trait.value}"].mean() > 0.5
    for order in (summary.table(SETTING), summary.table(CATEGORY), summary.places):
        assert [each.reports for each in order] == sorted((each.reports for each in order), reverse=True)

    brief = brief_of(summary)
    shared = brief.html + brief.csv().decode() + brief.geojson()
    clocks = [f"{time // 60:02.0f}:{time % 60:02.0f}" for time in rows["time"].dropna()]
    secrets = [*clocks, *rows["date"].dt.strftime("%Y-%m-%d"), *map("{:.5f}".format, rows["latitude"].dropna())]
    assert not [secret for secret in [*secrets, "came up to me"] if secret in shared]
    assert set(re.findall(r"(?<![Aa]bout )\b(\d+) reports", said(brief.html))) <= {str(len(rows))}


def test_noise_is_fair_and_fresh_for_each_new_report_wherever_it_lies(stories):
    written = as_written(stories, range(len(stories)))
    tallies = [Tally(stories[:size], written[:size], 5) for size in range(30, 330)]
    twelve = Counter(each.about(np.arange(len(each.rows)) < 12) for each in tallies)
    assert set(twelve) == {10, 15}
    assert twelve[15] / 300 == pytest.approx(0.4, abs=0.08)
    for size, often in ((4, 0), (5, 0.6), (6, 0.8), (7, 1)):
        shown = [bool(each.shown(np.arange(len(each.rows)) < size)) for each in tallies]
        assert np.mean(shown) == pytest.approx(often, abs=0.08 * (0 < often < 1))


def test_the_same_reports_give_the_same_figures_whatever_their_ids_order_names_or_layout():
    rows = random_reports(3, 200)
    first = approved(read(rows)).summary
    shuffled = [row | {"id": f"other-{at}"} for at, row in enumerate(reversed(rows))]
    assert counts(approved(read(shuffled)).summary) == counts(first)
    renamed = read(rows, edits=Edits(category_names={"groping": "Touching"}))
    assert counts(disclose(renamed, contents=replace(APPROVED, places=3, approved=frozenset())).summary) == counts(
        first
    )
    assert brief_of(first, "ar", title="Ours").csv() == brief_of(first).csv()

    outside = at(5, 9, city="Hillby", latitude=21.2, longitude=58.9)
    ours = Filters().within("Harbourton")
    assert counts(approved(read(rows, outside), ours).summary) == counts(approved(read(rows), ours).summary)


def test_a_count_is_drawn_afresh_when_any_covered_report_is_corrected(stories):
    def draws(rows):
        tally = tally_of(rows)
        return [tally.draw(np.arange(40) < size, 5) for size in range(5, 30)]

    rows = stories[:40].assign(corrected_groping=pd.array([None] * 40, "boolean"))
    assert (
        draws(rows)
        == draws(stories[:40])
        != draws(rows.assign(corrected_groping=pd.array([None] * 39 + [True], "boolean")))
    )


def test_a_reader_cannot_work_out_the_noise_of_tick_boxes_from_their_table():
    ticks = [{"text": "", "place": NAMES[at % 2], "tags": ("groping", "ogling")[at % 3 == 0]} for at in range(30)]
    rows = view_of(table_of(ticks)).edited
    guess = rows.sort_values(["place", "tags"])
    draws = [[tally_of(each).draw(each["tags"] == "groping", 5, str(at)) for at in range(12)] for each in (rows, guess)]
    assert draws[0] != draws[1]


def test_the_attack_that_succeeds_on_exact_counts_fails():
    scores = two_briefs(InventedTown(80, tick_boxes=True), 30, 160)
    printed, exact = (
        np.mean([each.right / each.cases for (_, own), each in scores.items() if own == source])
        for source in (AS_PRINTED, EXACT)
    )
    assert exact > 0.95
    # The target is 62%, and so few cases leave 5 points of doubt.
    assert printed < 0.67


@pytest.mark.parametrize("name", ["file", "tick-boxes"])
def test_two_briefs_that_differ_by_one_report_do_not_differ_by_it_alone(name):
    before, after = (cleared(case(f"sharing/cases/{name}-{size}.csv")).summary for size in (30, 31))
    assert (before.reports, after.reports) == (30, 31)
    assert all(each.reports % 5 == 0 for summary in (before, after) for each in (*summary.figures, *summary.places))


def test_the_twelfth_monthly_brief_and_a_wards_are_as_full_as_any():
    view = case("sharing/cases/series-360.csv")
    summary = cleared(view).summary
    assert len(summary.listed) == 7
    assert all(place.name and place.years for place in summary.listed)
    assert len(re.findall(r"about \d+", said(brief_of(summary).html))) > 30
    month = disclose(
        view, Filters(since=date(2025, 12, 1)), contents=replace(APPROVED, public_sources=ALL_PUBLIC)
    ).summary
    assert (month.is_exact, abs(month.reports - 30) <= 4) == (False, True)


def test_nothing_is_said_of_every_report_at_a_small_place_nor_all_of_any():
    summary = approved(read(at(0, 6, "He grabbed me"), at(1, 24, "He grabbed me"), at(2, 30))).summary
    assert {place.name: place.category.is_most for place in summary.listed if place.category} == {NAMES[1]: True}
    whole = approved(read(at(0, 7, "He grabbed me"))).summary
    assert not re.search(r"\b[Aa]ll (the )?reports", said(brief_of(whole).html))
    assert not [each for each in whole.findings if each.says == Says.MOSTLY_AT]


def test_the_minimum_cannot_be_lowered():
    with pytest.raises(SafeCityError, match="not set below 5"):
        approved(read(at(0, 12)), Filters(), 4)
