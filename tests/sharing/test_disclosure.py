import io
import json
import re
from dataclasses import replace
from datetime import date

import h3
import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from safecity.sharing.aggregates import brief_csv, brief_geojson
from safecity.sharing.cautions import refused_table
from safecity.sharing.gate import Gate
from safecity.sharing.shown_places import metres_across
from safecity.sharing.wording import Words

import monaco
from brief_reports import CELLS, approved, at, random_reports, read
from invented_reports import NAMES, table_of
from recovery import recovered
from safecity.analysis.filters import Filters
from safecity.analysis.places.atlas import Atlas
from safecity.geography.streets import mbtiles
from safecity.reports.dataset import Edits
from safecity.sharing import private
from safecity.sharing.brief import Cover, brief_html
from safecity.sharing.summary import ALL_DAYS, CAMPAIGN, KEPT_OUT, PREDICTED
from toys import Additive, view_of


def outputs(summary):
    return (
        brief_html(summary, Cover(written=date(2023, 1, 1))),
        brief_csv(summary).decode("utf-8-sig"),
        brief_geojson(summary),
    )


def ranked(view, *arguments):
    return [(place.name, place.reports) for place in approved(view, *arguments).summary.places]


def test_her_categories_are_briefed_and_what_reporters_typed_is_not():
    groups = [
        at(0, 20, "A man grabbed me", tags="Phone Calls"),
        at(1, 11, tags="<b>Rank</b>"),
        at(2, 6, tags="Other: my uncle Ramesh"),
        at(3, 7, tags="Suresh"),
    ]
    disclosure = approved(view := read(*groups))
    html, csv, geojson = outputs(disclosure.summary)
    assert "People describe phone calls in 20 " in html
    assert "read in the stories by a model: groping (20*)" in html
    assert "<b>Rank" not in html
    assert [each.name for each in disclosure.unapproved if each.of == "category"] == ["Suresh"]
    narrowed = outputs(approved(view, Filters(categories=("suresh", "phone_calls"))).summary)
    assert not re.search("(?i)ramesh|suresh", "".join([html, csv, geojson, *narrowed]))

    renamed = "".join(outputs(approved(read(*groups, edits=Edits(category_names={"suresh": "Landlords"}))).summary))
    assert ("Landlords" in renamed, ",landlords," in renamed, "suresh" in renamed.lower()) == (True, True, False)


@settings(max_examples=14, phases=[Phase.generate])
@given(
    st.integers(0, 10**6),
    st.sampled_from([3, 7, 12, 25, 40, 60, 120, 200]),
    st.sampled_from([5, 5, 7]),
    st.sampled_from([Filters(), Filters(categories=("groping",)), Filters(times=("day",))]),
)
def test_no_small_count_can_be_recovered_from_the_three_outputs(seed, count, minimum, filters):
    view = read(random_reports(seed, count if minimum == 5 else min(count, 50)))
    disclosure = approved(view, filters, minimum)
    assert not recovered(disclosure)

    # The attack read the CSV, so the other two must hold no count that it lacks.
    html, csv, geojson = outputs(disclosure.summary)
    lines = pd.read_csv(io.StringIO(csv), dtype=str, keep_default_na=False)
    known = {*lines["reports"], "–", str(minimum)}
    for table, limit in (("places", 7), ("times", None)):
        shown = lines[(lines["table"] == table) & lines["weekdays"].isin(["", "All days"])].head(limit)["reports"]
        known.add(str(shown[shown.str.isdigit()].astype(int).sum()))
    body = re.sub(r"(?s)<(style|svg).*?</\1>", "", html)
    assert set(re.findall(r'(?:class="number">|class="all">|\(|of )(\d+)(?:<|\)| |\*)', body)) - {"2"} <= known
    assert set(re.findall(r"(\d+) reports", body)) <= known
    for feature in json.loads(geojson)["features"]:
        own = lines[lines["cell"] == feature["properties"]["cell"]]
        assert {str(feature["properties"].get(name, "")) for name in ("reports", "groping")} <= {"", *own["reports"]}
        assert metres_across(feature["properties"]["cell"]) > 500

    shared, reports = html + csv + geojson, view.dataset.reports
    clocks = [f"{time // 60:02}:{time % 60:02}" for time in reports["time"].dropna()]
    secrets = [*clocks, *reports["date"].dt.strftime("%Y-%m-%d"), *map("{:.5f}".format, reports["latitude"].dropna())]
    assert not [secret for secret in [*secrets, "came up to me"] if secret in shared]


def test_the_attack_succeeds_when_only_small_counts_are_hidden(monkeypatch):
    monkeypatch.setattr(Gate, "count", lambda gate, members: size if (size := int(np.sum(members))) >= 5 else None)
    assert all(recovered(approved(read(random_reports(seed, 60)))) for seed in range(3))


def test_a_last_place_keeps_its_name_when_its_count_would_tell_the_remainder():
    view = read(at(0, 30), at(1, 20), at(2, 2))
    assert ranked(view) == [(NAMES[0], 30), (NAMES[1], "withheld")]
    disclosure = approved(view)
    assert disclosure.summary.places[1].days == 0
    assert [NAMES[1], 20] in refused_table(disclosure.summary, disclosure.refused).to_numpy().tolist()


def test_a_form_of_nearly_all_reports_is_a_word():
    summary = approved(read(at(0, 28, "He grabbed me"), at(1, 2))).summary
    assert summary.amount("categories", category="groping") == summary.amount("method", value=PREDICTED) == "most"


def test_a_places_hours_are_given_without_a_count_when_all_its_reports_share_them():
    summary = approved(read(at(0, 30, time=8 * 60 + 30), at(1, 20, time=19 * 60 + 30))).summary
    assert [(each.hours, each.reports) for each in summary.table("place_times")] == [
        ((range(8, 10),), "most"),
        ((range(19, 21),), "most"),
    ]


def test_a_large_answer_whose_count_is_withheld_is_still_named():
    view = read(at(0, 30), at(1, 20, "A man shouted on public transport"), at(2, 2, "A man shouted"))
    answers = approved(view).summary.table("circumstances", aspect="place_type")
    assert [(each.value, each.reports) for each in answers] == [("street", 30), ("transport", "many")]


def test_nothing_is_said_of_every_report_at_a_small_place():
    summary = approved(read(at(0, 6, "He grabbed me"), at(1, 9), at(1, 8, "He grabbed me"))).summary
    assert [(Words(summary).name(each.place), each.reports) for each in summary.table("place_categories")] == [
        (NAMES[1], 8)
    ]


@pytest.mark.parametrize(
    ("group", "reason"),
    [
        (at(1, 8, "It was a relative"), private.HOME),
        (at(1, 8, "Perhaps he lives there"), private.LIKELY),
        (at(1, 8, tag_place_type="street|private place"), private.TAGGED),
        (at(1, 8, place="14 Mill Lane"), private.ADDRESS),
        (at(1, 8, text="उसने मुझे घूरा और मेरा पीछा किया"), private.UNREAD),
    ],
)
def test_what_may_be_private_counts_towards_no_place_until_it_is_reviewed(group, reason):
    disclosure = approved(read(at(0, 12), group))
    assert [place.cell for place in disclosure.summary.places] == [CELLS[0]]
    assert (disclosure.summary.reports, disclosure.summary.amount("method", value=KEPT_OUT)) == (20, 8)
    assert set(disclosure.kept_out) == {"", reason}

    waiting = disclosure.waiting["id"]
    reviewed = approved(read(at(0, 12), group, edits=Edits(in_public=dict.fromkeys(waiting, True)))).summary
    assert [place.reports for place in reviewed.places] == [12, 8]
    assert "Mill" not in "".join(outputs(reviewed))


@pytest.mark.parametrize("model", [None, Additive(groping={})])
def test_a_model_that_cannot_tell_homes_clears_no_story(model):
    assert ranked(view_of(table_of(at(0, 12), at(1, 8)), model)) == []


def test_the_user_can_keep_out_what_the_model_passed():
    edits = Edits(in_public={f"r{number}": False for number in range(5)})
    assert ranked(read(at(0, 12), edits=edits)) == [(NAMES[0], 7)]


def test_her_own_name_for_a_place_needs_no_approval():
    view = read(at(0, 7, place="Kiosk Lane"), at(2, 9))
    assert ranked(view) == [(NAMES[2], 9), (f"7 km south of {NAMES[2]}", 7)]
    stored = Atlas(view.counted, Edits(brief_names={CELLS[0]: "Old Town"}))
    assert ranked(view, Filters(), 5, stored)[1] == ("Old Town", 7)


def test_reports_from_a_home_have_no_say_in_where_a_place_is_said_to_be():
    mbtiles.install_file(monaco.MBTILES)

    def brief_with_a_home_at(latitude, longitude):
        at_the_stop = at(0, 8, place="", latitude=43.7460, longitude=7.4338)
        at_home = at(0, 30, "It was a relative", place="", latitude=latitude, longitude=longitude)
        view = read(at_the_stop, at_home)
        (place,) = approved(view).summary.places
        return Atlas(view.counted).spots.table["place"].item(), (place.name, place.cell, place.reports)

    (one, shown), (other, also_shown) = brief_with_a_home_at(43.7475, 7.4322), brief_with_a_home_at(43.7448, 7.4315)
    assert len({one, other, shown[0]}) == 3
    assert shown == also_shown == ("Plages stop", h3.latlng_to_cell(43.7460, 7.4338, 8), 8)


def test_what_a_filter_forces_is_no_finding():
    view = read(at(0, 30, "He grabbed me", time=18 * 60 + 30), at(1, 20, "He grabbed me", time=19 * 60 + 30), at(2, 20))
    summary = approved(view, Filters(("groping",), ("evening",))).summary
    assert [place.reports for place in summary.places] == [30, 20]
    assert summary.table("categories") + summary.table("place_categories") + summary.table("place_times") == []


def test_one_workshop_does_not_outrank_many_days():
    summary = approved(read(at(0, 40, days=1), at(1, 12), at(2, 23))).summary
    assert [(place.reports, place.days) for place in summary.places] == [(23, 20), (12, 10), (40, 0)]
    assert summary.amount("method", value=CAMPAIGN) == 40
    assert 20 < sum(figure.reports for figure in summary.table("times")) <= 35


def test_thin_data_falls_back_to_larger_cells_then_names_then_cities():
    summary = approved(read(at(0, 6), *(at(number, 4) for number in range(1, 9)))).summary
    first, second, *_ = summary.places
    assert (first.name, first.reports, first.cell) == (NAMES[0], 6, CELLS[0])
    assert h3.get_resolution(second.cell) < 8
    assert re.fullmatch(rf"Wider area: \d km [a-z-]+ of {NAMES[0]}", Words(summary).name(second))
    nowhere = {"latitude": None, "longitude": None}
    assert ranked(read(at(0, 9, **nowhere), at(1, 6, **nowhere))) == [(NAMES[0], 9), (NAMES[1], 6)]
    towns = read(at(0, 9, **nowhere, place=""), at(1, 6, **nowhere, place="", city="Hillby"))
    assert ranked(towns) == [("Harbourton", 9), ("Hillby", 6)]


def test_times_are_as_fine_as_the_reports_can_fill():
    def grid(count, timed):
        clocks = [(8, 14, 18, 22)[number % 4] * 60 + number % 53 + 1 for number in range(timed)] + [None] * count
        rows = [row | {"time": time} for row, time in zip(at(0, count, days=130), clocks, strict=False)]
        summary = approved(read(rows)).summary
        return len(summary.bands), len(summary.weekdays), bool(summary.table("times", weekdays=ALL_DAYS))

    assert [grid(280, 280), grid(100, 100), grid(12, 12), grid(100, 20)] == [
        (4, 7, True), (2, 7, True), (2, 0, True), (1, 7, False)
    ]  # fmt: skip


def test_a_planted_difference_is_stated_with_its_counts():
    groups = [at(0, 34, "He grabbed me"), at(0, 6), at(1, 6, "He grabbed me"), at(1, 34), at(2, 40)]
    html, _, _ = outputs(approved(read(*groups)).summary)
    assert re.search(r"Stands out</dt><dd>[^.]* at Amber Chowk [^.]* groping [^.]*\(34\* of 40 reports\)\.</dd>", html)


def test_filters_disclose_no_day_no_theme_and_no_value_of_the_file():
    day = date(2022, 1, 14)
    view = read([row | {"extra:case": "Asha's case"} for number in range(4) for row in at(number, 9)])
    filters = Filters(since=day, until=day, columns=(("extra:case", ("Asha's case",)),))
    summary = approved(view, filters).summary
    assert summary.reports == 12
    assert Words(summary).limits() == ["from January 2022", "until January 2022", "a selection made by the authors"]
    few = approved(view, replace(filters, ids=frozenset({"r0", "r1"}))).summary
    assert not re.search("Asha|Harbourton|January 2022", "".join(outputs(few)))


def test_under_the_minimum_the_brief_is_the_same_whatever_was_reported():
    one, other = (
        outputs(approved(read(rows)).summary) for rows in (at(0, 3), at(5, 1, "He grabbed me", city="Hillby"))
    )
    assert one == other
    assert "Fewer than 5 people" in one[0]
    assert "What we ask" in one[0]


def test_a_station_on_a_cells_border_stays_one_place():
    here, there = (np.array(h3.cell_to_latlng(cell)) for cell in (CELLS[0], sorted(h3.grid_ring(CELLS[0], 1))[0]))
    points = [here + share * (there - here) for share in [0.45] * 8 + [0.55] * 7]
    rows = [row | {"latitude": north, "longitude": east} for row, (north, east) in zip(at(0, 15), points, strict=True)]
    assert [(place.cell, place.reports) for place in approved(read(rows)).summary.places] == [(CELLS[0], 15)]
