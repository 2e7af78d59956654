from dataclasses import replace
from pathlib import Path

import h3
import pandas as pd
import pytest
import shapely
from safecity.sharing.aggregates import brief_csv, brief_geojson
from safecity.sharing.wording import Words

from brief_reports import APPROVED, NAMES, Literal, approved, at, read
from safecity.analysis.filters import Filters
from safecity.analysis.places.atlas import Atlas
from safecity.analysis.places.hotspots import count_places
from safecity.errors import SafeCityError
from safecity.geography.areas import Area
from safecity.reports.dataset import Edits
from safecity.reports.reading import read_reports
from safecity.sharing import private, reviews
from safecity.sharing.brief import Cover, brief_html
from safecity.sharing.contents import Contents
from safecity.sharing.disclosure import disclose
from toys import view_of

CASES = Path(__file__).parent / "cases"
NOWHERE = {"latitude": None, "longitude": None}


def everything(summary):
    return brief_html(summary, Cover()) + brief_csv(summary).decode() + brief_geojson(summary)


def listed(disclosure):
    return [place.name for place in disclosure.summary.listed]


@pytest.mark.parametrize("point", [{}, NOWHERE])
def test_no_typed_name_is_printed_until_it_is_approved_however_many_gave_it(point):
    view = read(at(0, 30, place="Ravi Kulkarni", city="Kulkarniwadi", **point), at(1, 9, place="", city="Kulkarniwadi"))
    first = disclose(view)
    assert "Kulkarni" not in everything(first.summary)
    assert [each[:3] for each in first.unapproved] == [("Ravi Kulkarni", "place", 30), ("Kulkarniwadi", "city", 39)]
    second = disclose(view, contents=Contents(approved=frozenset(each.name for each in first.unapproved)))
    assert (listed(second)[0], second.summary.scope.cities, second.unapproved) == (
        "Ravi Kulkarni",
        ("Kulkarniwadi",),
        [],
    )


@pytest.mark.parametrize("name", ["five-copies", "one-reporter"])
def test_one_person_does_not_meet_the_minimum(name):
    view = view_of(read_reports(CASES / f"{name}.csv"), Literal())
    summary = disclose(view, contents=Contents(approved=frozenset(view.table["place_name"]))).summary
    assert "Kulkarni" not in everything(summary)
    assert (summary.reports, summary.scope.cities) == (121, ("Mumbai",))
    assert not [place for place in summary.places if place.cell == h3.latlng_to_cell(19.301234, 72.951234, 8)]


def test_a_small_city_gets_specific_requests_and_its_largest_bars():
    reports = read_reports(CASES / "small-city.csv")
    settings = ["street"] * 57 + ["transport"] * 60 + ["park"] * 3
    summary = disclose(view_of(reports.assign(tag_place_type=pd.array(settings, "str")), Literal())).summary
    assert {each.request for each in summary.table("requests")} >= {"patrols", "transport"}
    assert [each.value for each in summary.table("circumstances", aspect="place_type")] == ["transport", "street"]
    assert "general requests" not in everything(summary)


def test_reviewing_just_the_deciding_reports_gives_the_maps_order():
    doubtful = [row | {"date": row["date"].replace(year=2023)} for row in at(1, 9, "Perhaps he lives there")]
    groups = at(0, 12), at(1, 9), doubtful, at(2, 6), at(2, 3, "Perhaps it was")
    view = read(*groups)
    before, on_the_map = approved(view), count_places(view.counted, Atlas(view.counted).spots)["place"].tolist()
    assert listed(before) != on_the_map
    assert (len(before.waiting), len(before.deciding)) == (12, 4)
    after = approved(read(*groups, edits=Edits(in_public=dict.fromkeys(before.deciding["id"], True))))
    assert (listed(after), len(after.deciding)) == (on_the_map, 0)


def test_an_answer_for_a_whole_source_or_place_spares_what_reads_as_a_home():
    form = {"extra:Form": "Streets"}
    view = read(at(0, 6, "Perhaps there", **form), at(0, 2, "It was a relative", **form), at(1, 5, "Perhaps here"))
    source = replace(APPROVED, public_sources=frozenset({private.source_key("Form", "Streets")}))
    assert approved(view, contents=source).kept_out.value_counts().to_dict() == {"": 6, "home": 2, "likely": 5}
    whole = replace(APPROVED, public_sources=frozenset({private.WHOLE_FILE}))
    assert approved(view, contents=whole).kept_out.value_counts().to_dict() == {"": 11, "home": 2}
    plain = approved(view)
    places = reviews.by_place(plain.waiting, plain.kept_out, Atlas(view.counted).spots)
    assert {name: len(ids) for name, ids in places.items()} == {
        f"{NAMES[0]}, Harbourton": 6,
        f"{NAMES[1]}, Harbourton": 5,
    }


def test_an_areas_brief_names_it_and_counts_no_report_from_a_home():
    view = read(at(0, 12), at(0, 7, "It was a relative"), at(8, 9))
    ward = Area.of("North Ward", shapely.box(53.39, 16.49, 53.41, 16.51))
    summary = approved(view, Filters(area=ward)).summary
    assert Words(summary).basis().startswith("Based on 12 reports from North Ward.")
    assert "relative" not in {each.value for each in summary.figures}
    with pytest.raises(SafeCityError, match="under 500 m"):
        approved(view, Filters(area=Area.of("One lane", shapely.box(53.39, 16.499, 53.45, 16.502))))


def test_she_chooses_what_goes_in():
    police = {"extra:Told the police?": "No"}
    view = read(
        at(0, 34, "He grabbed me", **police), at(0, 6), at(1, 6, "He grabbed me"), at(1, 34), at(2, 30), at(3, 20)
    )
    usual = approved(view)
    assert usual.summary.table("findings") and usual.summary.table("categories")[0].predicted
    assert "Told the police" not in everything(usual.summary)
    hers = replace(APPROVED, places=3, columns=("Told the police?",), without_findings=tuple(usual.findings))
    summary = approved(view, contents=hers).summary
    assert (len(summary.listed), summary.table("findings"), summary.amount("columns", value="No")) == (3, [], 34)
    tags_only = approved(view, contents=replace(APPROVED, predictions=False)).summary
    assert not [each for each in tags_only.figures if each.category or each.predicted]


def test_a_trend_is_given_only_if_she_asks_and_a_fall_is_no_success():
    late = [
        row | {"date": row["date"] + pd.Timedelta(days=500)}
        for row in (*at(1, 40, "He hissed"), *at(2, 40, "He hissed"))
    ]
    view = read(at(0, 45), at(1, 40), at(2, 40), late)
    assert not [each for each in approved(view).summary.figures if each.trend]
    assert "which need not mean less harassment" in everything(
        approved(view, contents=replace(APPROVED, trends=True)).summary
    )
