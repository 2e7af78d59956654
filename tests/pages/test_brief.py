from dataclasses import replace
from html import unescape

import pytest

from brief_reports import NAMES, at
from driving import labelled, run_page, said, settled, uploaded
from invented_reports import table_of
from safecity.reports.dataset import Edits
from safecity.workspace.briefs import finished_briefs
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
    app = brief_page(in_hindi(0, 12), choices={"reviewing": "waiting", "names": True, "left out": True})
    assert "could not check most of these stories" in said(app)
    for number, radio in enumerate(app.radio[:9]):
        radio.set_value(number < 7)
    app = press(app, "Save my answers")
    assert "marked as private by you): 2." in said(app)
    assert "Amber Chowk" not in preview(app)
    labelled(app.checkbox, "Amber Chowk").check()
    app = press(app, "Print only the ticked")
    assert "Amber Chowk" in preview(app)

    labelled(app.text_input, "Your name for it").set_value("Old Town")
    app = press(app, "Rename")
    assert "Old Town" in preview(app)
    assert "Amber Chowk" not in preview(app)

    for radio in run_page("brief", app, choices={"reviewing": "reviewed"}).radio:
        radio.set_value(False)
    assert "Old Town" not in preview(press(app, "Save my answers"))


def test_a_kept_datasets_brief_is_composed_finished_and_there_next_day():
    Workspace().keep("Ours", table_of(in_hindi(0, 15)), replace(APPROVED, public_sources={"[]": True}))
    app = run_page("brief", choices={"cover": True, "new request": True, "contents": True})
    app = settled(labelled(app.get("button_group"), "Whom is it for").set_value("council"))
    app = settled(labelled(app.checkbox, "The council: Walk").uncheck())
    app = settled(labelled(app.text_input, "Whom you ask").set_value("The ward office"))
    app = settled(labelled(app.text_input, "What you ask").set_value("Light the footbridge."))
    app = settled(labelled(app.number_input, "Fewest people").set_value(10))
    assert downloads(app) == []
    labelled(app.text_input, "Title").set_value("Our streets")
    app = press(app, "Finish")
    assert "Word file" in downloads(app)
    assert "Walk the streets" not in preview(app)

    app = run_page("brief", choices={"finished": True})
    assert all(
        each in preview(app) for each in ("Our streets", "Light the footbridge.", "at least 10 people", NAMES[0])
    )
    assert {"Download the brief", "Download it again"} <= set(downloads(app))
    assert [each.title for each in finished_briefs(app.session_state["session"].edits.issued).values()] == [
        "Our streets"
    ]
    app = settled(labelled(app.checkbox, "About 15 reports are from").uncheck())
    assert "About 15 reports are from" not in preview(app)


def test_nothing_comes_ticked_and_a_search_is_cleared_after_a_few_stories():
    app = brief_page([row | {"text": f"{row['text']} मेट्रो"} for row in in_hindi(0, 15)], in_hindi(1, 10))
    app = settled(labelled(app.text_input, "Words that show a public place").set_value("मेट्रो"))
    assert said(app).count('<div class="sc-story">') == 3
    app = press(app, "They are from public places: let 15 reports count")
    assert not any(box.value for box in app.checkbox if "given by" in box.label)
    app = press(press(app, "Tick them all"), "Print only the ticked")
    assert (NAMES[0] in preview(app), NAMES[1] in preview(app)) == (True, False)
    app = run_page("brief", app, choices={"kept out": True})
    assert NAMES[0] not in preview(settled(labelled(app.checkbox, "From public places").uncheck()))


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
    assert "too few reports to give" in preview(settled(labelled(app.number_input, "Fewest").set_value(20)))


@pytest.mark.parametrize(
    ("count", "lack", "sentence"),
    [(3, {}, "so few people, any figure could identify someone"), (12, {"date": None}, "No dates are given")],
)
def test_thin_data_is_explained(count, lack, sentence):
    assert sentence in said(brief_page(in_hindi(0, count), choices={"left out": True}, **lack))


def test_all_typed_words_but_one_are_approved_in_three_actions():
    app = brief_page(in_hindi(0, 12), in_hindi(1, 12))
    app.session_state["session"].edit("public_sources", {"[]": True})
    app = press(settled(app), "Tick them all")
    assert NAMES[0] not in preview(app)
    labelled(app.checkbox, NAMES[1]).uncheck()
    app = press(app, "Print only the ticked")
    assert (NAMES[0] in preview(app), NAMES[1] in preview(app)) == (True, False)


def test_findings_are_offered_in_the_apps_language_whatever_the_briefs():
    app = brief_page(in_hindi(0, 15))
    app.session_state["session"].edit("public_sources", {"[]": True})
    app.session_state["session"].edit("approved_names", {NAMES[0]: True})
    app = settled(labelled(settled(app).selectbox, "Language of the brief").set_value("es"))
    assert f"Unos 15 reportes son de {NAMES[0]}." in preview(app)
    assert labelled(app.checkbox, "About 15 reports are from").value


def test_a_less_useful_finding_is_added_from_the_list():
    app = run_page("brief", choices={"Add another finding": True})
    others = labelled(app.selectbox, "Add another finding")
    claim = others.options[-1]
    assert claim not in unescape(preview(app))
    app = settled(others.select_index(len(others.options) - 1))
    assert claim in unescape(preview(app))
    assert labelled(app.checkbox, claim).value


def test_she_is_told_why_the_total_is_lower_and_when_her_note_is_not_printed():
    app = brief_page(at(0, 12), at(1, 4, reporter_number=1), choices={"cover": True})
    assert all(each in said(app) for each in ("A brief on 16 reports", "so it gives a total of 13."))
    app = settled(labelled(app.text_area, "Your note").set_value("We meet on Fridays."))
    assert "in another language" not in said(app)
    app = settled(labelled(app.selectbox, "Language of the brief").select("es"))
    assert ("in another language" in said(app), "Fridays" in preview(app)) == (True, False)
