"""What can and cannot be done while the model is still reading a file."""

import threading
from dataclasses import replace

import pytest

from brief_reports import ALL_PUBLIC, NAMES, Literal, at, brief_of, cleared, everything
from driving import label_of, labelled, run_page, said, settled, uploaded
from invented_reports import table_of
from safecity.errors import SafeCityError
from safecity.models.scoring import score
from safecity.progress import silent
from safecity.reports.dataset import Edits
from safecity.sharing.summary import NOT_CHECKED
from safecity.workspace.briefs import finish, make_brief
from safecity.workspace.cache import Pending
from safecity.workspace.results import data
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from toys import view_of

AT_HOME = "My uncle, a relative, grabbed me in our own home, a private place"
REPORTS = table_of(at(0, 20, tag_groping=True), at(1, 20, AT_HOME, tag_groping=True))
ALL_CLEARED = Edits(approved_names=dict.fromkeys(NAMES, True), public_sources=dict.fromkeys(ALL_PUBLIC, True))


@pytest.fixture
def may_end(monkeypatch):
    """A file's scoring lasts until this is set. A single story is read at once."""
    event = threading.Event()

    def held_up(stories, model, *more):
        assert len(stories) == 1 or event.wait(120)
        return score(stories, model, *more)

    monkeypatch.setattr(data, "score", held_up)
    yield event
    event.set()


def opened(page):
    """A page on the reports, all of which she has declared public, drawn once."""
    app = run_page("draft", reports=uploaded(REPORTS), story="He stared at me.")
    app.session_state["session"].desk.unsaved = ALL_CLEARED
    return app.switch_page(f"../pages/{page}.py").run()


@pytest.mark.parametrize(
    "form", ["html", "word_file", "tall_picture", "pictures", "workbook", "csv", "geojson", "zipped_pictures"]
)
def test_no_form_of_a_brief_is_written_before_the_check_for_homes(form):
    brief = brief_of(cleared(view_of(REPORTS)).summary)
    with pytest.raises(SafeCityError, match="checked the stories for homes"):
        getattr(brief, form)()


def test_a_draft_shows_no_place_before_the_check_whatever_she_has_cleared():
    reviewed = Edits(in_public=dict.fromkeys(REPORTS["id"][:20], True))
    unread, read = (view_of(REPORTS, model, reviewed) for model in (None, Literal()))
    one_read = score(REPORTS["text"][:1], Literal()).among_unread(0, len(REPORTS))
    for view in (unread, replace(unread, scores=one_read)):
        summary = cleared(view).summary
        assert (summary.reports, summary.places, summary.is_checked) == (40, [], False)
        assert not any(name in brief_of(summary).draft() for name in NAMES)
    assert [name in everything(cleared(read).summary) for name in NAMES[:2]] == [True, False]


def test_a_brief_is_previewed_from_tags_and_finished_only_after_the_check(may_end):
    app = opened("brief")
    session, preview = app.session_state["session"], app.get("iframe")[0].proto.srcdoc
    assert NOT_CHECKED in said(app)
    assert "Draft: not for sharing" in preview
    assert "groping" in preview.lower()
    assert not any(name in preview for name in NAMES)
    assert not app.get("download_button")
    assert not any(label_of(button).startswith("Finish") for button in app.button)
    with pytest.raises(SafeCityError, match="checked the stories for homes"):
        finish(session, make_brief(session).brief)
    assert not session.edits.issued

    may_end.set()
    app = settled(labelled(settled(app).button, "Finish").click())
    assert [name in app.get("iframe")[0].proto.srcdoc for name in NAMES[:2]] == [True, False]
    assert len(session.edits.issued) == 1


def test_the_story_on_screen_has_its_final_scores_while_the_others_wait(may_end):
    app = labelled(opened("stories").button, "Next story").click().run()
    while len(app.get("progress")) > 1:
        app.run()
    assert app.session_state["session"].get(data.view).scores is None
    early = [(label_of(box), box.value) for box in app.checkbox]
    assert sum("%" in label for label, _ in early) == 11
    may_end.set()
    assert [(label_of(box), box.value) for box in settled(app).checkbox] == early


def test_scoring_pauses_while_a_page_is_drawn(monkeypatch):
    session, steps, paused = Session(Shelf()), [], threading.Event()

    class Stepping(Literal):
        def predict(self, texts, progress=silent):
            session.drawn.clear()
            paused.set()
            progress(0.5)
            steps.append(session.drawn.is_set())
            return super().predict(texts)

    monkeypatch.setattr(data, "load_checkpoint", lambda checkpoint: Stepping())
    session.open_upload(uploaded(REPORTS))
    with pytest.raises(Pending) as pending:
        session.get(data.scores)
    assert paused.wait(120)
    assert not pending.value.job.done(0.1)
    session.drawn.set()
    pending.value.job.result()
    assert steps == [True]
