import re
from dataclasses import replace
from datetime import date

import h3
import numpy as np
import pandas as pd
import pytest
import shapely

import monaco
from brief_reports import APPROVED, CELLS, NAMES, approved, at, brief_of, case, cleared, everything, read, said
from invented_reports import table_of
from safecity.analysis.filters import Filters
from safecity.analysis.places.atlas import Atlas
from safecity.errors import SafeCityError
from safecity.geography.areas import Area
from safecity.geography.streets import mbtiles
from safecity.geography.streets.packs import installed
from safecity.reports.dataset import Edits
from safecity.sharing.private import held_back, reviews
from safecity.sharing.private.held_back import Clearance
from safecity.sharing.public.wording import Words
from safecity.sharing.summary import CATEGORY, TIME, WEEKDAY, Group
from toys import Additive, view_of

NOWHERE = {"latitude": None, "longitude": None}


def ranked(view, *arguments, **options):
    return [(place.name, place.reports) for place in approved(view, *arguments, **options).summary.places]


@pytest.mark.parametrize(
    ("group", "reason"),
    [
        (at(1, 10, "It was a relative"), held_back.HOME),
        (at(1, 10, "Perhaps he lives there"), held_back.LIKELY),
        (at(1, 10, tag_place_type="street|private place"), held_back.TAGGED),
        (at(1, 10, place="14 Mill Lane"), held_back.ADDRESS),
        (at(1, 10, text="उसने मुझे घूरा और मेरा पीछा किया"), held_back.UNREAD),
    ],
)
def test_what_may_be_private_counts_towards_no_place_until_it_is_reviewed(group, reason):
    disclosure = approved(read(at(0, 15), group))
    assert [place.cell for place in disclosure.summary.places] == [CELLS[0]]
    assert (disclosure.summary.reports, disclosure.summary.elsewhere) == (25, 10)
    assert set(disclosure.kept_out) == {"", reason}

    reviewed = approved(
        read(
            at(0, 15),
            group,
            edits=Edits(in_public=dict.fromkeys(disclosure.rows["id"][disclosure.waiting.index], True)),
        )
    ).summary
    assert [place.reports for place in reviewed.places] == [15, 10]
    assert not {"relative", "private place"} & {trait.value for place in reviewed.places for trait in place.traits}
    assert "Mill" not in brief_of(reviewed).html


@pytest.mark.parametrize("model", [None, Additive(groping={})])
def test_a_model_that_cannot_tell_homes_clears_no_story(model):
    assert ranked(view_of(table_of(at(0, 12), at(1, 8)), model)) == []


def test_the_user_can_keep_out_what_the_model_passed():
    edits = Edits(in_public={f"r{number}": False for number in range(5)})
    assert ranked(read(at(0, 15), edits=edits)) == [(NAMES[0], 10)]


@pytest.mark.parametrize(
    ("group", "left"),
    [
        (Clearance(), {}),
        (Clearance("Form", "Streets"), {"likely": 5}),
        (Clearance(category="spitting"), {"likely": 5}),
        (Clearance(search="métro, tram"), {"likely": 5}),
    ],
)
def test_an_answer_for_a_whole_group_spares_what_reads_as_a_home(group, left):
    ours = {"extra:Form": "Streets", "tags": "Spitting", "extra:Gender": "female"}
    groups = at(0, 6, "Perhaps in the metro", **ours), at(0, 2, "A relative in the metro", **ours)
    view = read(*groups, at(1, 5, "Perhaps here", tags="Shouting"))
    disclosure = approved(view, contents=replace(APPROVED, public_sources=frozenset([group.key])))
    assert disclosure.kept_out[disclosure.kept_out != ""].value_counts().to_dict() == {"home": 2} | left
    assert Clearance.read(group.key) == group

    plain = approved(view)
    waiting = plain.rows.loc[reviews.clearable(plain.waiting)]
    assert {each.header for each in reviews.clearances(waiting, view.categories)} == {"", "Form"}
    assert [len(each) for each in reviews.by_place(waiting, Atlas(view.counted).spots).values()] == [6, 5]


def test_her_own_name_for_a_place_needs_no_approval():
    view = read(at(0, 10, place="Kiosk Lane"), at(2, 15))
    assert ranked(view) == [(NAMES[2], 15), (f"7 km south of {NAMES[2]}", 10)]
    stored = Atlas(view.counted, Edits(brief_names={CELLS[0]: "Old Town"}))
    assert ranked(view, Filters(), 5, stored)[1] == ("Old Town", 10)


def test_reports_from_a_home_have_no_say_in_where_a_place_is_said_to_be():
    mbtiles.install_file(monaco.MBTILES)

    def brief_with_a_home_at(latitude, longitude):
        at_the_stop = at(0, 10, place="", latitude=43.7460, longitude=7.4338)
        at_home = at(0, 30, "It was a relative", place="", latitude=latitude, longitude=longitude)
        view = read(at_the_stop, at_home)
        (place,) = approved(view).summary.places
        return Atlas(view.counted).spots.table["place"].item(), (place.name, place.cell, place.reports)

    (one, shown), (other, also_shown) = brief_with_a_home_at(43.7475, 7.4322), brief_with_a_home_at(43.7448, 7.4315)
    assert len({one, other, shown[0]}) == 3
    assert shown == also_shown == ("Plages stop", h3.latlng_to_cell(43.7460, 7.4338, 8), 10)


def test_what_a_filter_forces_is_no_finding():
    view = read(at(0, 30, "He grabbed me", time=18 * 60 + 30), at(1, 20, "He grabbed me", time=19 * 60 + 30), at(2, 20))
    summary = approved(view, Filters(("groping",), ("evening",))).summary
    assert [(place.reports, place.category, place.time) for place in summary.places] == [
        (30, None, None),
        (20, None, None),
    ]
    assert summary.table(CATEGORY) + summary.table(TIME) == []


def test_one_workshop_stands_apart_and_is_not_where_to_start():
    summary = approved(read(at(0, 40, days=1), at(1, 10), at(2, 25))).summary
    assert [(each.reports, each.group) for each in summary.places] == [
        (25, Group.STEADY),
        (10, Group.STEADY),
        (40, Group.BURST),
    ]
    page = said(brief_of(summary, audience="police").html)
    assert f"as at a workshop 3 {NAMES[0]} about 40" in page
    assert f"Start at {NAMES[2]}" in page


def test_each_place_has_its_period_and_a_quiet_one_is_not_where_to_start():
    summary = cleared(case("reports/counting/quiet-place-and-one-incident.csv")).summary
    quiet, active = summary.listed[:2]
    assert (quiet.name, quiet.is_quiet, quiet.years[1] <= 2023) == ("Seaview College Gate", True, True)
    assert (active.is_quiet, active.years[1] > 2023) == (False, True)
    page = said(brief_of(summary, audience="police").html)
    assert f"Start at {active.name}" in page
    assert "Few or no recent reports are from Seaview College Gate, which does not show" in page
    assert not re.search("Start at Seaview|Baker", page)


def test_scattered_reports_go_to_a_named_ward_or_neighbourhood_or_else_elsewhere():
    view = read(at(0, 10), *(at(number, 3) for number in range(1, 6)))
    assert (ranked(view), approved(view).summary.elsewhere) == ([(NAMES[0], 10)], 15)
    ward = Area.of("North Ward", shapely.box(53.38, 16.48, 53.45, 16.58))
    lane = Area.of("One lane", shapely.box(53.39, 16.529, 53.45, 16.532))
    page = said(brief_of(approved(view, areas=[lane, ward]).summary).html)
    assert "2 Elsewhere in North Ward about 15" in page
    assert "lane" not in page

    mbtiles.install_file(monaco.MBTILES)
    landmarks = installed().all_landmarks().query("kind == 'neighbourhood'").set_index("name")
    north, east = landmarks.loc[["Fontvieille"], ["latitude", "longitude"]].to_numpy()[0]
    round_it = [
        at(
            0,
            2 + n % 2,
            f"Case {n} in the street",
            place="",
            latitude=north + 0.002 * (n // 2 - 0.5),
            longitude=east + 0.004 * (n % 2 - 0.5),
        )
        for n in range(4)
    ]
    assert [(each.name, each.group) for each in approved(read(*round_it), Filters(), 7).summary.places] == [
        ("Fontvieille", Group.AREA)
    ]


def test_without_points_places_are_names_and_then_cities():
    assert ranked(read(at(0, 15, **NOWHERE), at(1, 10, **NOWHERE))) == [(NAMES[0], 15), (NAMES[1], 10)]
    towns = read(at(0, 15, **NOWHERE, place=""), at(1, 10, **NOWHERE, place="", city="Hillby"))
    assert ranked(towns) == [("Harbourton", 15), ("Hillby", 10)]


def test_times_are_as_fine_as_the_reports_can_fill():
    def bars(count, timed):
        clocks = [(8, 14, 18, 22)[number % 4] * 60 + number % 53 + 1 for number in range(timed)] + [None] * count
        rows = [row | {"time": time} for row, time in zip(at(0, count, days=130), clocks, strict=False)]
        summary = approved(read(rows)).summary
        return len(summary.table(TIME)), len(summary.table(WEEKDAY))

    assert [bars(110, 110), bars(20, 20), bars(110, 20)] == [(4, 7), (2, 0), (0, 7)]


def test_filters_disclose_no_day_no_theme_and_no_value_of_the_file():
    day = date(2022, 1, 14)
    view = read([row | {"extra:case": "Asha's case"} for number in range(5) for row in at(number, 9)])
    filters = Filters(since=day, until=day, columns=(("extra:case", ("Asha's case",)),))
    summary = approved(view, filters).summary
    assert summary.reports == 15
    assert Words(summary).limits() == ["from January 2022", "until January 2022", "a selection made by the authors"]
    few = approved(view, replace(filters, ids=frozenset({"r0", "r1"}))).summary
    assert not re.search("Asha|Harbourton|January 2022", everything(few))


def test_under_the_minimum_the_brief_is_the_same_whatever_was_reported():
    one, other = (
        everything(approved(read(rows)).summary) for rows in (at(0, 3), at(5, 1, "He grabbed me", city="Hillby"))
    )
    assert one == other == everything(approved(read(at(0, 9)), Filters(categories=("groping",))).summary)
    assert all(words in one for words in ("too few reports to give any figure", "What we ask"))


def test_a_station_on_a_cells_border_stays_one_place():
    here, there = (np.array(h3.cell_to_latlng(cell)) for cell in (CELLS[0], sorted(h3.grid_ring(CELLS[0], 1))[0]))
    points = [here + share * (there - here) for share in [0.45] * 8 + [0.55] * 7]
    rows = [row | {"latitude": north, "longitude": east} for row, (north, east) in zip(at(0, 15), points, strict=True)]
    assert [(place.cell, place.reports) for place in approved(read(rows)).summary.places] == [(CELLS[0], 15)]


def test_an_areas_brief_names_it_and_counts_no_report_from_a_home():
    view = read(at(0, 15), at(0, 7, "It was a relative"), at(8, 9))
    summary = approved(view, Filters(area=Area.of("North Ward", shapely.box(53.39, 16.49, 53.41, 16.51)))).summary
    assert Words(summary).basis().startswith("Based on about 15 reports from North Ward.")
    assert "relative" not in {each.trait.value for each in summary.figures}
    with pytest.raises(SafeCityError, match="under 500 m"):
        approved(view, Filters(area=Area.of("One lane", shapely.box(53.39, 16.499, 53.45, 16.502))))


@pytest.mark.parametrize("city", ["", "Hillby"])
def test_a_report_400_km_away_is_not_said_to_be_from_the_city(city):
    view = read(at(0, 20), at(1, 10), at(2, 1, city=city, latitude=20.1013, longitude=53.4017))
    assert Words(approved(view).summary).basis().startswith("Based on 31 reports. ")
    ours = approved(view, Filters().within("Harbourton"))
    assert (len(ours.rows), Words(ours.summary).basis().startswith("Based on about 30 reports from Harbourton")) == (
        30,
        True,
    )


def test_a_trend_is_given_only_if_she_asks_and_a_fall_is_no_success():
    late = [
        row | {"date": row["date"] + pd.Timedelta(days=500)}
        for row in (*at(1, 40, "He hissed"), *at(2, 40, "He hissed"))
    ]
    view = read(at(0, 45), at(1, 40), at(2, 40), late)
    assert not [each for each in approved(view).summary.findings if each.month]
    assert (
        "need not mean less harassment"
        in brief_of(approved(view, contents=replace(APPROVED, trends=True)).summary).html
    )
