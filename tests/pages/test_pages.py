"""Every page draws, and says something useful, whatever the dataset lacks."""

import asyncio
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from sqlcipher3 import dbapi2
from starlette.requests import Request

from driving import PAGES, labelled, listed, run_page, said, settled, uploaded
from safecity.analysis import wording
from safecity.corpus.sample import load_sample
from safecity.models.function import checkpoint_of, function_model
from safecity.reports.dataset import Edits
from safecity.reports.table import new_table
from safecity.workspace.keeping import DRAFTS
from safecity.workspace.results import data
from safecity.workspace.selection import DatasetId
from safecity.workspace.store import Workspace

SOME = load_sample().reports.iloc[::5]
TAGS = [column for column in SOME if column.startswith("tag")]
THIN = {
    "no reports": SOME[:0],
    "three reports": SOME[:3],
    "no tags": SOME.drop(columns=TAGS),
    "no coordinates": SOME.drop(columns=["latitude", "longitude"]),
    "no dates": SOME.drop(columns=["date", "time"]),
    "nothing readable": pd.DataFrame({"id": SOME["id"], "text": [f"?! {n}" for n in range(len(SOME))]}),
}


@pytest.mark.parametrize("lack", THIN)
def test_thin_data(lack):
    upload = uploaded(THIN[lack])
    for name in PAGES:
        app = run_page(name, reports=upload)
        assert app.title, name
        assert len(said(app).split()) > 10, name
        assert not {"nan", "<NA>", "NaT"} & set(said(app).replace(".", " ").split()), name


@pytest.mark.parametrize("name", sorted(set(PAGES) - {"classify", "collect", "draft", "guide", "models"}))
def test_the_sample_is_marked_as_invented(name):
    assert "Invented sample: a language model wrote" in said(run_page(name))


def test_themes_show_no_story_until_one_is_chosen_and_then_narrow_the_map():
    app = run_page("themes")
    themes = listed(app)
    assert 'class="sc-story"' not in said(app)
    app = run_page("themes", app, choices={("theme", None, len(themes)): int(themes["value"][0])})
    assert 'class="sc-story"' in said(app)
    settled(labelled(app.button, "Show on the map").click())
    assert app.title[0].value == "Map"
    assert f"leave {themes['figure'][0]} of 300 reports. Only: the theme “{themes['title'][0]}”." in said(app)


def test_a_model_is_chosen_only_where_it_is_studied_and_other_pages_say_so():
    app = run_page("models")
    other = next(name for name in app.session_state["session"].checkpoints if name != "encoder")
    settled(labelled(app.selectbox, "Model").select(other))
    assert "come from the model that you chose" in said(run_page("home", app))
    assert "Model" not in [box.label for box in app.selectbox]
    assert "that you chose" not in said(settled(labelled(app.button, "Go back to the usual model").click()))


def test_home_offers_what_the_dataset_needs_next():
    def offered(app):
        return [column.button[0].label for column in app.columns[:2]]

    assert offered(run_page("home")) == ["Load your own reports", "Collect reports"]
    unplaced = pd.DataFrame({"id": ["a"], "text": ["A man stared."], "place": ["Elm Park"]})
    app = run_page("home", reports=uploaded(unplaced))
    assert offered(app) == ["Keep these reports", "Put places on the map"]
    assert "have a name but no point" in said(settled(labelled(app.button, "Put places").click()))


def test_home_does_not_take_the_models_answers_for_tags_to_learn_from():
    stories = [*(f"A man stared at me at stop {number} of the bus." for number in range(25)), "N/A"]
    app = run_page("home", reports=uploaded(pd.DataFrame({"id": list(map(str, range(26))), "text": stories})))
    assert "the model finds most" in said(app)
    assert "Learn from my tags" not in [button.label for button in app.button]


def test_words_follow_the_filters():
    app = run_page("words", choices={"word": "hand"})
    settled(labelled(app.selectbox, "City").select("Exampur"))
    reports = load_sample().reports.query("city == 'Exampur'")
    using = reports["text"].str.contains(r"(?i)\bhand\b").sum()
    assert re.search(rf">{using} reports? with “hand”", said(app))


def test_a_fault_shows_a_sentence_and_logs_no_story(monkeypatch, caplog):
    def fail(name, rows, *_):
        raise ValueError(f"could not convert {rows['text'].iloc[0]}")

    monkeypatch.setattr(wording, "headline", fail)
    with pytest.raises(AssertionError, match="captured log"):
        run_page("home", reports=uploaded(pd.DataFrame({"id": ["a"], "text": ["A man in Qzjvkwabad stared."]})))
    assert "in fail" in caplog.text
    assert "ValueError" in caplog.text
    assert "Qzjvkwabad" not in caplog.text


def test_a_correction_that_cannot_be_saved_says_why_and_changes_nothing(monkeypatch):
    kept = Workspace().keep("Ours", new_table(SOME[:3]), Edits(corrections={"earlier": {"ogling": True}}))
    app, connect = run_page("stories"), dbapi2.connect
    with monkeypatch.context() as patch:
        patch.setattr(dbapi2, "connect", lambda path, **options: connect(f"file:{path}?mode=ro", uri=True, **options))
        assert "can be written to" in said(settled(labelled(app.button, "Confirm every box").click()))
    assert Workspace().edits(kept).corrections == {"earlier": {"ogling": True}}


def test_adding_to_a_story_keeps_her_answers_and_a_new_story_does_not():
    app = run_page("draft", story="A man groped me on the bus.")
    labelled(app.checkbox, "Robbery").check()
    settled(labelled(app.text_input, "Name of the place").set_value("Elm Park"))
    for story, kept in (("A man groped me on the bus. He had a beard.", True), ("Two boys were whistling.", False)):
        settled(app.text_area[0].set_value(story))
        assert labelled(app.checkbox, "Robbery").value is kept
        assert labelled(app.text_input, "Name of the place").value == "Elm Park" * kept


def test_a_draft_offers_the_open_datasets_own_categories_under_her_names():
    tagged = pd.DataFrame({"id": list("abcdef"), "text": "He rang me all night.", "tags": "Phone Calls"})
    app = run_page("draft", reports=uploaded(tagged), story="He keeps ringing me.")
    app.session_state["session"].edit("category_names", {"phone_calls": "Nuisance calls"})
    labelled(settled(app).checkbox, "Nuisance calls").check()
    assert "Nuisance calls" in said(settled(labelled(app.button, "I have checked it").click()))


def test_words_says_what_a_plain_function_lacks_and_does_not_offer_to_try_again():
    app = run_page("home")
    session = app.session_state["session"]
    session.use_model(session.add_model(checkpoint_of(function_model(lambda texts: [0.9] * len(texts), ["negative"]))))
    assert "needs a model's word vectors" in said(run_page("words", app))
    assert "Try again" not in [each.label for each in app.button]


def test_a_draft_never_uses_a_model_that_is_being_studied_and_classify_says_why_its_box_is_locked():
    app = run_page("classify", story="A man groped me on the bus.")
    mood = function_model(lambda texts: [[0.99]] * len(texts), ["negative"])
    session = app.session_state["session"]
    session.use_model(session.add_model(checkpoint_of(mood)))
    assert "negative" in (page := said(run_page("classify", app)))
    session.wait_for(data.scores)
    assert session.get(data.view).declared["negative"].colour in page
    assert "possible" in labelled(run_page("draft", app).checkbox, "Groping").check().label
    settled(labelled(settled(app).button, "I have checked it").click())
    assert session.notebook.checked.categories == ["groping"]
    assert "so it is locked" in said(run_page("classify", app))
    assert not settled(labelled(app.button, "Change the story").click()).text_area[0].disabled


def test_broken_helplines_do_not_stop_a_draft(private_home):
    private_home.mkdir()
    (private_home / "helplines.csv").write_text("who,phone\nUs,1\n")
    app = run_page("draft", story="A man groped me on the bus.")
    assert "needs the columns country, name and number" in said(app)
    assert not labelled(app.checkbox, "Groping").value


def test_no_form_never_reads_as_no_harassment():
    assert "does not mean that it was not harassment" in said(run_page("classify", story="We had lunch at home today."))


def test_an_unreadable_story_is_not_scored_but_can_still_be_reported():
    app = run_page("classify", story="?! 12")
    assert "cannot read this (no words)" in said(app)
    app = run_page("draft", app)
    assert not any(box.value for box in app.checkbox)
    labelled(app.checkbox, "Ogling").check()
    settled(labelled(app.button, "I have checked it").click())
    settled(labelled(app.button, "Add to my drafts").click())
    settled(labelled(app.selectbox, "Dataset").select(DRAFTS))
    assert "My drafts: 1 report. The category reported most is ogling, in 1 of the 1 tagged report (100%)." in said(
        run_page("home", app)
    )


def test_a_correction_reaches_the_counts_and_an_upload_leaves_no_file(private_home):
    app = run_page("stories", reports=uploaded(pd.DataFrame({"id": ["a"], "text": ["A man groped me on the bus."]})))
    assert "not kept yet" in said(app)
    for box in app.checkbox:
        box.set_value(box.label.startswith("Robbery"))
    settled(labelled(app.button, "Save my answer").click())
    saved = app.session_state["session"].edits.corrections["a"]
    assert (saved["robbery"], saved["groping"], "stalking" in saved) == (True, False, False)
    home = said(run_page("home", app))
    assert "reported most is robbery" in home
    assert "all corrected by you" in home
    assert not private_home.exists()


def test_shared_mode_neither_shows_nor_keeps(monkeypatch):
    Workspace().keep("Ours", new_table(SOME), Edits())
    assert "Ours: 60 reports" in said(run_page("home"))
    monkeypatch.setenv("SAFECITY_SHARED", "1")
    app = run_page("your_data", reports=uploaded(SOME))
    assert labelled(app.selectbox, "Dataset").options == ["ours (not kept)", "Invented sample"]
    assert not [button for button in app.button if "Keep" in button.label]
    app.session_state["session"].open(DatasetId("kept", "Ours"))
    assert "Ours" not in said(run_page("home", app))
    # A visitor whose network fails keeps her page, and is not told to start the app.
    told = " ".join(element.proto.json for element in app.get("bidi_component"))
    assert "Check your connection" in told
    assert "has stopped" not in told
    assert "Start it again" not in told


def test_a_damaged_workspace_is_named_and_the_app_goes_on(private_home):
    private_home.mkdir()
    Workspace().path.write_text("not a database" * 100)
    page = said(run_page("home"))
    assert "is damaged" in page
    assert "Invented sample: 300 reports" in page


def test_a_large_upload_is_not_spilled_to_a_temporary_file(monkeypatch):
    run_page("your_data")
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda *_, **__: pytest.fail("the upload reached the disk"))
    body = (
        b'--x\r\nContent-Disposition: form-data; name="f"; filename="f"\r\n\r\n' + b"a" * 3_000_000 + b"\r\n--x--\r\n"
    )

    async def receive():
        return {"type": "http.request", "body": body}

    async def size():
        headers = [(b"content-type", b"multipart/form-data; boundary=x")]
        return (await Request({"type": "http", "headers": headers}, receive).form())["f"].size

    # In a thread of its own, because Playwright may be running an event loop in this one.
    with ThreadPoolExecutor() as pool:
        assert pool.submit(asyncio.run, size()).result() == 3_000_000
