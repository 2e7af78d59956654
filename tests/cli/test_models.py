import io
import json
import runpy
import sys

import pandas as pd
import pytest
from typer.testing import CliRunner

from safecity.cli import app
from safecity.errors import SafeCityError
from safecity.models.evaluation import behaviour
from safecity.models.registry import load_model
from safecity.workspace import handover
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from tiny_transformers import save_classifier


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture(autouse=True)
def short_suite(monkeypatch):
    read = behaviour.read_suite
    monkeypatch.setattr(behaviour, "read_suite", lambda by: read(by).groupby([by, "part"]).head(1))


@pytest.fixture
def tagged(tmp_path):
    rows = [f"He stared at me on day {day},Ogling\nHe groped me on day {day},Groping\n" for day in range(30)]
    (tmp_path / "ours.csv").write_text("text,tags\n" + "".join(rows))
    return tmp_path / "ours.csv"


def test_without_the_corpus_evaluate_runs_the_suite_and_says_what_is_missing():
    printed = run("evaluate")
    assert all(words in printed for words in ("negation", "invariance", "hi-Latn", "safecity fetch"))
    assert "Hamming" not in printed


def test_without_the_corpus_train_says_how_to_get_it(private_home):
    with pytest.raises(SafeCityError, match="safecity fetch"):
        run("train")
    assert not (private_home / "models").exists()


def test_a_recipe_is_not_for_a_file(tagged):
    with pytest.raises(SafeCityError, match="research corpus"):
        run("train", tagged, "--recipe", "multilingual")


def test_evaluate_scores_a_whole_file(tagged):
    printed = run("evaluate", tagged)
    assert "The paper's categories at threshold 0.5, on all 60 reports" in printed
    assert "30 of 60" in printed


ACTS = {"physical": "grabbed", "verbal": "shouted", "nonverbal": "waited"}


@pytest.fixture
def own_labels(tmp_path):
    rows = [
        f"{label}{day},On day {day} he {act} at the gate,{label}\n" for day in range(30) for label, act in ACTS.items()
    ]
    (tmp_path / "own.csv").write_text("id,text,label\n" + "".join(rows))
    return tmp_path / "own.csv"


@pytest.mark.parametrize(
    "options", [["--epochs", 1, "--no-teaching"], ["--kind", "tfidf"], ["--kind", "cnn", "--epochs", 1]]
)
def test_every_kind_learns_all_of_a_files_labels_and_is_scored_on_reports_held_out(own_labels, private_home, options):
    run("train", own_labels, "--tags-as-written", "--name", "ours", *options)
    assert load_model("ours").settings.trained_on == "own.csv"
    assert "ask safecity" in (private_home / "models/ours/README.md").read_text().lower()
    scores = json.loads(run("evaluate", own_labels, "--model", "ours", "--json"))["all_forms"]["own"]
    assert 0 < scores["all"]["stories"] == scores["unseen"]["stories"] < 30
    assert scores["all"]["forms"].keys() == ACTS.keys()
    if "tfidf" in options:
        assert run("evaluate", own_labels, "--model", "ours").count("Exact match") == 1
    if "cnn" not in options:
        assert scores["all"]["macro_f1"][0] == 1


def test_evaluate_scores_a_file_of_predictions_and_names_what_it_leaves_out(own_labels, tmp_path):
    # Verbal stories are all taken for physical ones, and those of day 0 have no prediction.
    chances = {"physical": "0.4,0.3,0.3", "verbal": "0.4,0.3,0.3", "nonverbal": "0.3,0.3,0.4"}
    rows = [f"{label}{day},{row}\n" for day in range(1, 30) for label, row in chances.items()]
    (tmp_path / "theirs.csv").write_text("id,p_physical,p_verbal,p_Threat\n" + "".join(rows))
    arguments = "evaluate", own_labels, "--predictions", tmp_path / "theirs.csv"
    scores = json.loads(run(*arguments, "--json"))["all_forms"]["own"]["all"]["forms"]
    assert {label: own["f1"][0] for label, own in scores.items()} == {"physical": pytest.approx(2 / 3), "verbal": 0}
    printed = run(*arguments)
    assert "for want of a prediction: 3 reports" in printed
    assert "no such label: nonverbal. Not scored, for want of tags: threat." in printed


def test_every_command_takes_a_hugging_face_folder(own_labels, tmp_path, monkeypatch):
    model = "--model", save_classifier(tmp_path / "tiny", list(ACTS), keywords=ACTS.values())
    assert "Accuracy 100.0" in (printed := run("evaluate", own_labels, *model))
    assert "100.0 to" not in printed
    assert ("Confusion matrix" in printed, "Hamming" in printed) == (True, False)
    swapped = run("swaps", own_labels, *model, "--swap", "{}={}".format(*ACTS.values()))
    assert "| 100.0 (" in swapped
    assert "on all 90 reports" in printed
    assert "Behaviour" not in printed
    assert pd.read_csv(io.StringIO(run("classify", own_labels, *model)))["pred_verbal"].tolist() == [0, 1, 0] * 30
    assert "lime: shouted" in run("explain", "On day 2 he shouted at the gate", *model)
    survey = json.loads(run("faithfulness", own_labels, "--stories", 2, "--json", *model))
    assert list(survey["fall"]) == ["lime", "saliency", "integrated_gradients", "random"]
    assert "Based on 90 reports" in run("brief", own_labels, *model)

    monkeypatch.setattr(handover, "HANDOVER", handover.Handover())
    monkeypatch.setattr(runpy, "run_module", lambda *_, **__: None)
    monkeypatch.setattr("safecity.cli.dashboard._preload", lambda _: None)
    monkeypatch.setattr(sys, "argv", [])
    run("dashboard", *model)
    hers, anyones = Session(Shelf()), Session(Shelf(), shared=True)
    for session in (hers, anyones):
        handover.HANDOVER.open_in(session)
    assert (hers.checkpoint.title, anyones.checkpoint.name) == ("tiny", "encoder")
