from dataclasses import replace

import pytest

from brief_reports import NAMES, at
from driving import labelled, run_page, said, settled, uploaded
from invented_reports import table_of
from safecity.reports.dataset import Edits
from safecity.workspace.store import Workspace

APPROVED = Edits(approved_names=dict.fromkeys(NAMES, True))


def brief_page(*groups, choices=None, **columns):
    return run_page("brief", reports=uploaded(table_of(*groups, **columns)), choices=choices)


def preview(app):
    return app.get("iframe")[0].proto.srcdoc


def press(app, label):
    return settled(labelled(app.button, label).click())


def downloads(app):
    return [button.proto.label for button in app.get("download_button")]


def in_hindi(number, count):
    return [row | {"text": f"उसने मुझे घूरा {number} {each}"} for each, row in enumerate(at(number, count))]


def test_unproven_stories_reach_the_map_through_review_and_their_place_through_approval():
    app = brief_page(in_hindi(0, 12), choices={"reviewing": "waiting", "names": True})
    assert "could not check most of these stories" in said(app)
    for number, radio in enumerate(app.radio[:9]):
        radio.set_value(number < 7)
    app = press(app, "Save my answers")
    assert "marked as private by you): 2." in said(app)
    assert "Amber Chowk" not in preview(app)
    app = press(app, "Print the ticked names")
    assert "Amber Chowk" in preview(app)

    labelled(app.text_input, "Your name for it").set_value("Old Town")
    app = press(app, "Rename")
    assert "Old Town" in preview(app)
    assert "Amber Chowk" not in preview(app)

    for radio in run_page("brief", app, choices={"reviewing": "reviewed"}).radio:
        radio.set_value(False)
    assert "Old Town" not in preview(press(app, "Save my answers"))


def test_a_kept_datasets_brief_is_composed_recorded_before_it_can_leave_and_there_next_day():
    Workspace().keep("Ours", table_of(in_hindi(0, 12)), replace(APPROVED, public_sources={"[]": True}))
    app = run_page("brief", choices={"cover": True, "requests": True})
    labelled(app.text_input, "Title").set_value("Our streets")
    app = press(app, "Put these")
    labelled(app.text_input, "Whom you ask").set_value("The ward office")
    labelled(app.text_area, "What you ask").set_value("Light the footbridge.")
    app = press(app, "Add this request")
    app = settled(labelled(app.selectbox, "Language").set_value("es"))
    assert downloads(app) == []
    assert "Download the brief" in downloads(press(app, "Finish"))

    app = run_page("brief")
    assert all(each in preview(app) for each in ("Our streets", "Light the footbridge.", "Lo que pedimos", NAMES[0]))
    assert "Download the brief" in downloads(app)
    Workspace().edit(Workspace().open("Ours"), "left_out", {"r0": True})
    app = run_page("brief")
    assert "too close to an earlier one" in said(app)
    assert (downloads(app), len(app.get("iframe"))) == ([], 0)


def test_a_file_without_cities_keeps_its_unmapped_places_in_sight_and_gets_no_false_city():
    nowhere = {"latitude": None, "longitude": None}
    app = brief_page(at(0, 12), at(1, 9), at(2, 14, **nowhere), city="")
    assert "on 35 reports" in said(app)
    assert "harassment</bdi></h1>" in preview(app)
    app = run_page("your_data", app, choices={"data tab": "placing"})
    labelled(app.text_input, "Your name for it").set_value("Harbourton")
    assert "harassment in Harbourton" in preview(run_page("brief", press(app, "Rename")))
    assert f"{NAMES[2]}, reported on 14 days, has no point" in said(run_page("map", app))


def test_the_minimum_can_be_raised():
    app = brief_page(in_hindi(0, 12), choices={"contents": True})
    assert "Fewer than 20 people" in preview(settled(labelled(app.number_input, "Smallest").set_value(20)))


@pytest.mark.parametrize(
    ("count", "lack", "sentence"),
    [(3, {}, "under 5 people, any figure could identify someone"), (12, {"date": None}, "No dates are given")],
)
def test_thin_data_is_explained(count, lack, sentence):
    assert sentence in said(brief_page(in_hindi(0, count), **lack))
