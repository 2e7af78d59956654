import pytest

from brief_reports import at
from driving import labelled, run_page, said, settled, uploaded
from invented_reports import table_of


def brief_page(*groups, **columns):
    return run_page("brief", **uploaded(table_of(*groups, **columns)))


def preview(app):
    return app.get("iframe")[0].proto.srcdoc


def in_hindi(number, count):
    return [row | {"text": f"उसने मुझे घूरा {number} {each}"} for each, row in enumerate(at(number, count))]


def test_unread_stories_reach_the_map_only_through_review_and_a_place_can_be_renamed():
    app = brief_page(in_hindi(0, 12))
    assert "could not check most of these stories" in said(app)
    assert "Amber Chowk" not in preview(app)

    app = settled(labelled(app.toggle, "Show these stories").set_value(True))
    for box in app.checkbox[:7]:
        box.check()
    app = settled(labelled(app.button, "Save these").click())
    assert "Amber Chowk" in preview(app)
    assert "marked as private by you): 5." in said(app)

    labelled(app.text_input, "Your name for it").set_value("Old Town")
    app = settled(labelled(app.button, "Rename").click())
    assert "Old Town" in preview(app)
    assert "Amber Chowk" not in preview(app)

    assert "Old Town" not in preview(settled(labelled(app.button, "Undo my 12 reviews").click()))


def test_the_cover_and_a_raised_minimum_reach_the_brief():
    app = brief_page(in_hindi(0, 12))
    labelled(app.text_area, "Your note").set_value("For the ward office.")
    app = settled(labelled(app.button, "Put these").click())
    assert "For the ward office." in preview(app)
    assert "Fewer than 20 reports" in preview(settled(labelled(app.number_input, "Smallest").set_value(20)))


@pytest.mark.parametrize(
    ("count", "lack", "sentence"),
    [(3, {}, "With 3 reports, any figure could identify someone"), (12, {"date": None}, "No dates are given")],
)
def test_thin_data_is_explained(count, lack, sentence):
    app = brief_page(in_hindi(0, count), **lack)
    assert sentence in said(app)
    assert app.get("download_button")[0].proto.label == "Download the brief"
