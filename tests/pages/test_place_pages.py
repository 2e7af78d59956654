"""The Map, Patterns and Follow-up pages, on reports whose answers are known."""

import json
from datetime import date

import h3
import plotly.graph_objects as go
import pytest

import monaco
from driving import labelled, listed, run_page, said, settled, uploaded
from invented_reports import table_of, three_pins
from place_reports import METRE, at, square
from safecity.geography.areas import read_areas
from safecity.geography.streets import mbtiles

GROPING = {"tag_groping": True, "tag_ogling": False, "tag_place_type": "transport", "time": 19 * 60 + 5}
OGLING = {"tag_groping": False, "tag_ogling": True, "tag_place_type": "street", "time": 9 * 60 + 5}
PLACES = (
    at("Amber Station", 0, range(0, 400, 20), **GROPING),
    at("Birch Park", 2000, range(3, 400, 30), **OGLING),
    at("Cedar Market", 4000, range(7, 400, 40), **OGLING),
    at("Delta Stop", 6000, range(9, 400, 100), "A man on a red scooter stared.", **OGLING),
    at("Elm Station", 0, range(3), city="Hillby", longitude=58.9, **OGLING),
)
TOWN = table_of(*PLACES)
TABS = ["place", "when", "dayparts", "compare", "evidence"]


@pytest.fixture(scope="module")
def town():
    return uploaded(TOWN)


def in_harbourton(reports, choices=None):
    return settled(
        labelled(run_page("map", reports=reports, choices=choices).selectbox, "Look at").select("Harbourton")
    )


def test_the_map_leads_with_a_citys_places_and_their_hours(town):
    app = in_harbourton(town)
    assert "on the most days in Harbourton: Amber Station (20 days, peak 19:00-21:00)" in said(app)
    assert listed(app)["figure"].tolist() == ["20 days", "14 days", "10 days", "4 days"]
    assert "At the listed places: " in said(run_page("map", app, choices={"basis": True}))
    assert "Reports with a clock time: 20 of 20." in said(run_page("map", app, choices={"times of a place": True}))
    settled(labelled(app.selectbox, "Look at").select("Hillby"))
    assert listed(app)["title"].tolist() == ["1. Elm Station"]


def test_the_maps_tabs_and_slider(town):
    app = in_harbourton(town, {"map tab": "when"})
    assert "In the grid: 48 of 48 reports" in said(app)
    assert "Evening or night: 20 reports" in said(run_page("map", app, choices={"map tab": "dayparts"}))
    compared = said(run_page("map", app, choices={"map tab": "compare"}))
    assert "Reports at Amber Station are more often about groping than in Birch Park." in compared
    assert "Places with too few reports to tell: 1." in said(run_page("map", app, choices={"map tab": "evidence"}))
    settled(labelled(app.selectbox, "Step through").select("clock"))
    settled(app.select_slider[0].set_value("evening"))
    assert "The map shows Evening (17-21): 20 of 48 reports." in said(app)


def test_a_workshop_stays_out_of_the_grid_and_a_chosen_day_splits_the_trend():
    workshop = at("Birch Park", 2000, [111] * 20, **OGLING)
    app = in_harbourton(table_of(*PLACES, workshop), {"map tab": "when"})
    assert "Leave 20 reports from campaign days" in labelled(app.toggle, "Leave").label
    assert "In the grid: 48 of 48 reports" in said(app)
    labelled(run_page("map", app, choices={"map tab": "evidence"}).date_input, "Start").set_value("2023-01-01")
    assert "Trend against the city: too few" in said(run_page("map", app, choices={"map tab": "place"}))


def test_own_areas_are_ranked(town):
    wards = {"features": [square(-500, 500, name="Docks"), square(500, 9000, name="Uplands")]}
    app = run_page("map", reports=town, choices={"loaded areas": read_areas(json.dumps(wards).encode())})
    settled(labelled(app.segmented_control, "Group reports by").set_value("areas"))
    settled(labelled(app.button, "Add these areas").click())
    assert listed(app)["title"].tolist() == ["1. Uplands", "2. Docks"]
    assert listed(app)["detail"].str[:10].tolist() == ["28 reports", "20 reports"]
    settled(labelled(app.button, "Look at it on every page").click())
    assert "Looking at Uplands. It has 28 of 51 reports." in said(run_page("patterns", app))
    settled(labelled(run_page("map", app).button, "Yes, remove 1 area").click())
    assert listed(app)["title"].tolist() == ["1. Docks"]


def test_a_hexagon_and_an_areas_corners_need_no_mouse(town):
    app = in_harbourton(town)
    hexagons = labelled(app.selectbox, "Open a hexagon")
    assert hexagons.options[:2] == ["Amber Station · 20 reports", "Birch Park · 14 reports"]
    cell = h3.latlng_to_cell(16.5001 + 2000 * METRE, 53.4001, 8)
    assert "14 reports in this hexagon" in said(settled(hexagons.set_value(cell)))

    settled(labelled(app.segmented_control, "Group reports by").set_value("areas"))
    settled(labelled(app.button, "Draw an area").click())
    ring = square(-500, 2500)["geometry"]["coordinates"][0][:4]
    labelled(app.text_area, "Or type each corner").set_value("\n".join(f"{y:.5f}, {x}" for x, y in ring))
    labelled(app.text_input, "Name of the area").set_value("Docks")
    settled(labelled(app.button, "Save the area").click())
    assert listed(app).iloc[0][["title", "figure"]].tolist() == ["1. Docks", "34 days"]


def test_a_renamed_and_joined_place_is_the_same_on_other_pages():
    app = run_page("map", reports=uploaded(TOWN), choices={"mending": True})
    settled((near := labelled(app.multiselect, "These are part of it")).select(near.options[0]))
    settled(labelled(app.button, "Join them").click())
    labelled(app.text_input, "Your name for it").set_value("Old Town")
    settled(labelled(app.button, "Rename").click())
    assert listed(app).iloc[0][["title", "figure"]].tolist() == ["1. Old Town, Harbourton", "34 days"]
    assert "Old Town" in run_page("brief", app).get("iframe")[0].proto.srcdoc


def test_a_filter_says_how_many_reports_it_drops_for_an_unknown_time():
    app = run_page("map", reports=uploaded(table_of(*PLACES, at("Fir Lane", 9000, range(7)))))
    settled(labelled(app.multiselect, "Time of day").select("evening"))
    assert "Left out: 7 reports with an unknown time." in said(app)
    assert "peak" not in listed(app)["detail"].item()


@pytest.mark.parametrize("lacking", [["latitude", "longitude"], ["date", "time"], ["latitude", "longitude", "place"]])
def test_every_tab_of_the_map_copes_with_missing_columns(lacking):
    app = run_page("map", reports=uploaded(table_of(TOWN.drop(columns=lacking).to_dict("records"))))
    assert ("no places to list" if "place" in lacking else "Amber Station (20 ") in said(app)
    for tab in TABS[1:]:
        assert "nan" not in said(run_page("map", app, choices={"map tab": tab})).split()


def test_a_circumstance_opens_its_stories_and_does_not_narrow_its_own_page(town):
    app = run_page("patterns", reports=town)
    assert "In the street: 31 of the 51 reports that say where (61%)." in said(app)
    settled(app.pills[0].set_value("groping"))
    finding = "20 of the 20 reports that say where (100%)."
    assert finding in said(app)
    settled(labelled(app.button, "Read the stories").click())
    assert (app.title[0].value, len(listed(app))) == ("Stories", 20)
    assert finding in said(run_page("patterns", app))
    requests = said(run_page("patterns", app, choices={"patterns tab": "requests"}))
    assert "Transport operators: Train crews" in requests


def test_a_recurring_pattern_shows_what_its_stories_share(town):
    page = said(run_page("patterns", reports=town, choices={"patterns tab": "recurring"}))
    assert "Ogling · Delta Stop, Harbourton. Described in each story: someone on a two-wheeler (colour: red)" in page
    assert "4 reports on 4 different days" in page
    assert "Chance alone would give no such day here" in page
    assert "a lead to review" in page


def test_a_misspelt_place_joins_its_namesake_and_another_takes_typed_coordinates():
    reports = table_of(*PLACES, at("Ambr Stn", None, [1, 2, 4]), at("Fir Lane", None, [5]))
    app = run_page("your_data", reports=uploaded(reports), choices={"data tab": "placing"})
    places = labelled(app.selectbox, "Or use the point")
    settled(places.select_index(places.options.index("Amber Station")))
    assert not app.session_state["session"].edits.placed
    labelled(app.button, "Put it on the map").click()
    run_page("your_data", app, choices={"data tab": "placing"})
    settled(labelled(app.text_input, "Paste").set_value("16.7, 53.4"))
    labelled(app.button, "Put it on the map").click()
    run_page("your_data", app, choices={"data tab": "placing"})
    places = listed(run_page("map", app)).set_index("title")["figure"]
    assert (places["1. Amber Station, Harbourton"], places["6. Fir Lane, Harbourton (approximate)"]) == (
        "23 days",
        "1 day",
    )


def test_suggestions_place_only_the_names_that_she_confirms():
    mbtiles.install_file(monaco.MBTILES)
    names = ["stade louis II", "Marche Condamine", "Jardin Japonnais"]
    reports = table_of(*(at(name, None, range(5 - number), city="Monaco") for number, name in enumerate(names)))
    app = run_page("your_data", reports=uploaded(reports), choices={"data tab": "placing"})
    assert [radio.value for radio in app.radio] == [None] * len(app.radio)
    assert not app.session_state["session"].edits.placed
    for name in ("Stade", "Jardin"):
        radio = next(each for each in app.radio if name.lower() in each.label.lower())
        radio.set_value(list(app.radio).index(radio))
    settled(labelled(app.button, "Place those").click())
    assert listed(run_page("map", app, choices={"rank by": "spots"}))["figure"].tolist() == ["5 days", "3 days"]


def test_a_promise_is_recorded_changed_and_removed(town):
    app = run_page("follow_up", reports=town)
    assert "Say who promised" in said(settled(labelled(app.button, "Save the promise").click()))
    labelled(app.text_input, "Who promised").set_value("Railway police")
    labelled(app.text_input, "What").set_value("<b>A patrol</b>")
    labelled(app.date_input, "From when").set_value(date(2023, 7, 1))
    labelled(app.selectbox, "Where").select("Amber Station, Harbourton")
    page = said(settled(labelled(app.button, "Save the promise").click()))
    assert "Amber Station: Since the promise there have been 10 reports, the latest on 16 Jan 2024." in page
    assert "Before, in 10 reports: groping (10)." in page
    assert "&lt;b&gt;A patrol" in "".join(each.proto.body for each in app.get("html"))
    chart = go.Figure(json.loads(app.get("plotly_chart")[0].proto.spec))
    assert (sum(chart.data[0].y), chart.layout.shapes[0].x0[:10]) == (20, "2023-07-01")

    session = app.session_state["session"]
    session.select(session.selection.looking_at("Hillby"))
    assert "10 reports" in said(settled(labelled(app.button, "Read the stories since").click()))
    assert session.selection.ground == ""
    app = run_page("follow_up", app)

    settled(labelled(app.button, "Change or remove").click())
    labelled(app.selectbox, "Where").select("Delta Stop, Harbourton")
    assert "too few reports to tell" in said(settled(labelled(app.button, "Save the promise").click()))
    settled(labelled(app.button, "Change or remove").click())
    assert "record it here" in said(settled(labelled(app.button, "Remove the promise").click()))


def test_questions_of_one_kind_come_together_and_are_confirmed_once():
    app = run_page("your_data", reports=uploaded(three_pins()))
    assert [each.value for each in app.radio] == ["yes", "no", "no"]
    app.radio[2].set_value("unsure")
    settled(labelled(app.button, "Confirm these 3 answers").click())
    assert list(app.session_state["session"].edits.overruled.values()) == [True, False]
    assert "10 reports share one pin. Is it one place?" in said(app)
