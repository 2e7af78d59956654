"""The guide is one short text, for the docs and for the app in each of its languages."""

import re
from pathlib import Path

import pytest

from driving import run_page, said
from safecity import guide
from safecity.translations import offered
from safecity.translations.extraction import all_messages

DOCUMENT = (Path(__file__).parents[2] / "docs" / "activists.md").read_text("utf-8")


def test_the_document_is_the_apps_guide_and_is_short():
    assert guide.as_markdown() == DOCUMENT, "run: python -m safecity.guide > docs/activists.md"
    assert len(DOCUMENT.split()) < 900


def test_every_page_and_button_that_it_names_is_in_the_app():
    on_pages = {entry.id for entry in all_messages() if any(file != "safecity/guide.py" for file, _ in entry.locations)}
    named = set(re.findall(r"\*\*(.+?)\*\*", DOCUMENT))
    assert "Undo this update" in named
    assert named <= on_pages


@pytest.mark.parametrize(("code", "button"), [("en", "“Backups”"), ("hi", "“बैकअप”")])
def test_the_page_has_every_step_and_picture_in_her_language(code, button):
    app, language = run_page("guide"), offered.language(code)
    app.session_state["session"].speak(code)
    app = run_page("guide", app)
    assert button in said(app)
    assert all(language(words) in said(app) for step in guide.STEPS for words in (step.title, *step.paragraphs))
    described = [picture.alt for element in app.get("image") for picture in element.proto.imgs]
    assert described == [language(step.picture.description) for step in guide.STEPS if step.picture]
