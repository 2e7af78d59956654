"""The Models and Errors pages."""

from dataclasses import replace

import pandas as pd
import pytest

from driving import labelled, listed, run_page, said, settled, uploaded
from keyword_reports import keyword_reports
from safecity.models.evaluation.metrics import Estimate
from safecity.models.training.new_model import training_parts
from safecity.reports.dataset import Edits
from safecity.research.paper.reproduction import MEASURE_LABELS, ModelRow, Reproduction
from safecity.workspace.store import Workspace
from tiny_transformers import save_classifier
from toys import table
from ui.workbench import paper_tables

REPORTS = keyword_reports()
ERROR_TABS = ["threshold", "slices", "words", "swaps", "suspects", "compare", "marks"]
# It misses the four stories of staring on the bus, and flags the four others in the park.
PREDICTIONS = pd.DataFrame(
    {
        "id": REPORTS["id"],
        "p_ogling": (0.05 + 0.9 * REPORTS["tag_ogling"].astype(float))
        .mask(REPORTS["id"].str.startswith("bus"), 0.3)
        .mask(REPORTS["id"].str.startswith("park"), 0.95),
    }
).to_csv(index=False)


def on_tab(app, name, group="errors"):
    app.session_state["session"].desk.choices[f"{group} tab"] = name
    return settled(app)


@pytest.fixture
def kept():
    return Workspace().keep("Ours", REPORTS, Edits())


@pytest.fixture
def imported(kept):
    return settled(run_page("errors").file_uploader[0].upload("other.csv", PREDICTIONS.encode()))


def test_imported_predictions_are_inspected_like_a_models(imported):
    assert "other.csv finds 92% of the 48 reports tagged ogling" in said(imported)
    assert listed(imported)["title"].str.contains("bus a man .*stared").tolist() == [True] * 4
    settled(labelled(imported.button, "4 false positives · tagged no, model says yes").click())
    assert listed(imported)["title"].str.contains("park").tolist() == [True] * 4

    app = on_tab(imported, "threshold")
    settled(app.slider[0].set_value(0.2))
    assert [(each.value, each.delta) for each in app.metric[:2]] == [("0", "-4"), ("8", "+4")]

    on_tab(app, "slices")
    settled(labelled(app.text_input, "Words or pattern").set_value("par, zebra"))
    assert listed(app)["title"][0] == "Any of these words: par, zebra"
    assert "8 reports. Misses 0 of 4 tagged yes" in listed(app)["detail"][0]
    assert "False alarms on 4 of 4 tagged no" in listed(app)["detail"][0]
    settled(labelled(on_tab(app, "slices").selectbox, "Define a slice").select("none"))
    assert listed(on_tab(app, "slices"))["detail"][0].startswith("88 reports.")
    assert "false alarms come most from “park”" in said(on_tab(app, "words"))
    settled(labelled(app.selectbox, "Read the errors that hold a word").select("park"))
    assert listed(app)["detail"].tolist() == ["Tagged no · the model gives 95%"] * 4
    assert "No label stands out as wrong among the 96" in said(on_tab(app, "suspects"))
    assert "come without their model" in said(on_tab(app, "swaps"))
    assert "On the same 96 reports" in said(on_tab(app, "compare"))


def test_a_mark_is_kept_and_changes_no_score_until_the_tag_is_corrected(imported, kept):
    settled(labelled(imported.segmented_control, "Your mark").set_value("tag wrong"))
    assert Workspace().edits(kept) == Edits(marks={"bus-2": {"ogling": "tag wrong"}})
    assert "of the 48 reports" in said(imported)
    settled(labelled(imported.button, "Correct it to no").click())
    assert "of the 47 reports" in said(imported)
    settled(labelled(on_tab(imported, "marks").button, "Undo my correction").click())
    assert Workspace().edits(kept).corrections == {}


def test_files_of_one_name_are_both_kept_and_can_be_seeds_of_one_row(imported):
    for content in (PREDICTIONS.replace("0.3", "0.6"), PREDICTIONS):
        settled(imported.file_uploader[0].upload("other.csv", content.encode()))
    assert labelled(imported.selectbox, "Answers of").options[1:] == ["other.csv", "other.csv (2)"]
    app = run_page("models", imported)
    assert "other.csv has a macro-F1" in said(app)
    for number in (0, 1):
        settled(on_tab(app, "compare", "models").text_input[number].set_value("Ours"))
    assert '>Ours</td><td data-name="Seeds">2<' in said(app)


def test_a_single_label_story_is_given_its_right_label_and_the_correction_is_undone_whole():
    frame = table(["He stared.", "He grabbed me.", "He leered."], tag_ogling=[1, 1, 1], tag_groping=[0, 0, 0])
    app = run_page("errors", reports=uploaded(frame))
    answers = b"id,p_ogling,p_groping\nr0,0.9,0.1\nr1,0.2,0.8\nr2,0.7,0.3"
    settled(app.file_uploader[0].upload("theirs.csv", answers))
    settled(labelled(app.segmented_control, "Your mark").set_value("tag wrong"))
    settled(labelled(app.button, "Correct it").click())
    page = said(run_page("models", app))
    assert ("right label to 100%" in page, "macro-F1 of 100.0" in page, "Hamming score 1" in page) == (
        True,
        True,
        False,
    )
    settled(labelled(on_tab(run_page("errors", app), "marks").button, "Undo my correction").click())
    assert app.session_state["session"].edits.corrections == {}
    app.session_state["session"].edit("marks", {"r0": {"ogling": "unclear", "groping": "unclear"}})
    assert "Choose another category to see its marks" in said(on_tab(app, "marks"))


def test_her_own_swaps_are_counted_and_their_stories_shown():
    reports = table(["A man kept staring at me on the bus."], tag_ogling=[True])
    app = run_page("errors", reports=uploaded(reports), choices={"errors tab": "swaps", "swaps": "own"})
    assert "Write each swap like" in said(settled(labelled(app.text_input, "Swaps").set_value("staring")))
    assert "in 1 of the 1 story" in said(
        settled(labelled(app.text_input, "Swaps").set_value("kept staring at = robbed"))
    )
    assert listed(app)["title"][0] == "A man robbed me on the bus."


def test_a_bad_file_is_named_and_the_page_goes_on(kept):
    app = settled(run_page("errors").file_uploader[0].upload("other.csv", b"id,score\nbus-0,1\n"))
    assert "has no column of predictions" in said(app)
    assert "Scored on 96 tagged reports" in said(app)


def test_editing_a_story_moves_its_probability_and_explanations_are_tested():
    app = run_page("errors", reports=uploaded(table(["A man kept staring at me on the bus."], tag_ogling=[True])))
    assert "With only 1 tagged report" in said(app)
    assert "points for LIME" in said(on_tab(app, "trust", "case"))
    assert "Changing 1 word turns the answer for ogling to no" in said(on_tab(app, "change", "case"))
    assert "so the answer is yes" in said(on_tab(app, "edit", "case"))
    assert "so the answer is no" in said(settled(app.text_area[0].set_value("A man snatched my bag.")))
    assert "Not scored: no words" in said(settled(app.text_area[0].set_value("")))


def test_every_tab_copes_with_three_reports():
    app = run_page("errors", reports=uploaded(REPORTS[:3]))
    for name in ERROR_TABS:
        assert not {"nan", "nan%", "<NA>"} & set(said(on_tab(app, name)).replace(".", " ").split()), name
    run_page("models", app)
    assert "say little about the model" in said(on_tab(app, "here", "models"))
    assert "could be chance" in said(on_tab(app, "compare", "models"))


@pytest.mark.parametrize(
    ("reports", "advice"),
    [(table(["He stared."]), "Tag some on the Stories page"), (table(["..."], tag_ogling=[True]), "has no answer")],
)
def test_with_nothing_to_score_the_page_says_why(reports, advice):
    assert advice in said(run_page("errors", reports=uploaded(reports)))


def test_a_trained_model_joins_the_list_and_is_scored_on_its_held_out_stories(kept):
    app = on_tab(run_page("models"), "train", "models")
    labelled(app.selectbox, "Kind of model").set_value("logistic")
    settled(labelled(app.button, "Train").click())
    settled(labelled(app.button, "Use it now").click())
    held_out = len(training_parts(REPORTS)["test"])
    page = said(run_page("errors", app))
    assert "my-model (Logistic regression trained on Ours) finds" in page
    assert f"Scored on {held_out} tagged reports. Left out: {96 - held_out} whose text is among" in page
    assert "By shared words" in page


def test_a_training_that_fails_says_why_and_gives_the_form_back(private_home):
    Workspace().keep("Few", REPORTS[:8], Edits())
    app = on_tab(run_page("models"), "train", "models")
    assert "needs at least 50 tagged stories" in said(settled(labelled(app.button, "Train").click()))
    assert not list(private_home.glob("models/*"))
    assert labelled(on_tab(app, "train", "models").selectbox, "Kind of model")


def test_training_is_offered_neither_for_an_upload_nor_in_shared_mode(kept, monkeypatch):
    app = on_tab(run_page("models", reports=uploaded(REPORTS)), "train", "models")
    assert "chosen to keep" in said(app)
    monkeypatch.setenv("SAFECITY_SHARED", "1")
    app = run_page("models", choices={"models tab": "train"})
    assert "not offered in shared mode" in said(app)
    assert not app.button


def test_our_rows_stand_beside_the_published_ones_and_missing_rows_are_counted(monkeypatch):
    scores = dict.fromkeys(MEASURE_LABELS, Estimate(0.8, 0.79, 0.81))
    near = ModelRow("multi-cnn", "CNN", [2], scores, scores, {"exact_match": 0.537, "hamming": 0.802}, [])
    short = replace(near, name="multi-rnn", title="LSTM", published={"exact_match": 0.571, "hamming": 0.825})
    monkeypatch.setattr(paper_tables, "load_reproduction", lambda: Reproduction(1701, 1478, [near, short]))
    app = run_page("models")
    assert "Not measured yet: 10" in said(app)
    assert '80.0 (79.0\xa0to\xa081.0)</td><td data-name="Hamming score, published">80.2<' in said(app)


def open_own_model(app, name):
    labelled(on_tab(app, "own", "models").text_input, "Its folder").set_value(str(name))
    return settled(labelled(app.button, "Open the model").click())


def test_a_hugging_face_model_serves_every_page_that_studies_one(tmp_path):
    app = run_page("models", reports=uploaded(REPORTS))
    assert "There is no model" in said(open_own_model(app, tmp_path / "missing"))
    labels = ["Ogling", "<b>Threat</b>"]
    for run in ("first", "second"):
        folder = save_classifier(tmp_path / run / "best", labels, problem_type="multi_label_classification", run=run)
        page = said(open_own_model(app, folder))
    assert "best (2) has a macro-F1" in page
    assert "no such label: commenting, groping. Not scored, for want of tags: b_threat_b." in page
    assert "words that stand in several stories" in said(run_page("words", app))
    assert " in 96 reports" in said(run_page("themes", app))
    page = said(on_tab(run_page("errors", app), "trust", "case"))
    assert "Integrated gradients add up" in page
    assert "What this model learnt from is not known" in page


def test_in_shared_mode_no_model_can_be_opened(monkeypatch):
    monkeypatch.setenv("SAFECITY_SHARED", "1")
    app = run_page("models", choices={"models tab": "own"})
    assert "only the shipped models" in said(app)
    assert not app.text_input
