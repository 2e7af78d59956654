import re
import sys

import pandas as pd
import pytest
from typer.testing import CliRunner

from keyword_reports import PLACES, keyword_reports
from safecity.cli import app
from safecity.errors import SafeCityError
from safecity.models.checkpoint import VOCABULARY, write_model
from safecity.models.registry import load_model, model_folders
from safecity.models.trainers.any_model import TRAINERS, TrainingPlan
from safecity.models.training.new_model import new_model_folder, split_reports
from safecity.reports.categories import PAPER_FORMS
from safecity.reports.dataset import Edits
from safecity.reports.editing import apply_edits

REPORTS = keyword_reports([f"{side} {place}" for side in ("old", "new") for place in PLACES])


def train_model(trainer, reports, name, **choices):
    plan = TrainingPlan(trainer, reports, **choices)
    write_model(plan.run(), folder := new_model_folder(name, replace=True))
    return folder


def says_yes(model, text):
    probabilities = zip(model.labels, model.probabilities([text])[0], strict=True)
    return [label for label, probability in probabilities if probability >= model.settings.thresholds[label]]


def test_a_users_model_is_listed_private_and_names_its_dataset(private_home):
    folder = train_model("tfidf", REPORTS, "ward-7", trained_on="Ward 7 survey")
    model = load_model("ward-7")
    assert model_folders()["ward-7"] == folder == private_home / "models" / "ward-7"
    assert sys.platform == "win32" or folder.stat().st_mode & 0o077 == 0
    assert model.settings.trained_on == "Ward 7 survey"
    assert model.labels == list(PAPER_FORMS)
    assert says_yes(model, "At the old pier a man stared.") == ["ogling"]


def test_corrections_are_learnt_in_place_of_tags():
    shouts = REPORTS["text"].str.contains("shouted")
    edits = Edits(corrections={report: {"groping": yes} for report, yes in zip(REPORTS["id"], shouts, strict=True)})
    train_model("logistic", apply_edits(REPORTS, edits), "mine", trained_on="survey", categories=["groping"])
    assert says_yes(load_model("mine"), "At the old pier a man shouted.") == ["groping"]
    assert says_yes(load_model("mine"), "At the old pier a man grabbed.") == []


def test_a_correction_changes_its_own_cell_only():
    table = apply_edits(
        REPORTS[:2],
        Edits(corrections={REPORTS["id"][1]: {"groping": False, "robbery": True}, "gone": {"ogling": True}}),
    )
    assert table["tag_groping"].tolist() == [False, False]
    assert table["tag_robbery"].tolist() == [pd.NA, True]
    assert table["tag_ogling"].tolist() == [False, False]


def test_held_out_reports_leave_no_word_in_the_model():
    reports = REPORTS.assign(split="")
    for name, part in split_reports(REPORTS).items():
        reports.loc[part.index, "split"] = name
        reports.loc[part.index, "text"] += f" It was on the {name}side."
    words = (train_model("logistic", reports, "mine", trained_on="survey") / VOCABULARY).read_text()
    assert [f"{name}side" in words for name in ("train", "dev", "test")] == [True, False, False]


def test_a_form_with_too_few_examples_is_left_out_aloud_or_refused():
    reports, notes = REPORTS.assign(tag_robbery=pd.array(REPORTS.index < 4, "boolean")), []
    train_model("logistic", reports, "mine", trained_on="survey", note=notes.append)
    assert "robbery" not in load_model("mine").labels
    assert "robbery" in notes[0]
    with pytest.raises(SafeCityError, match="to learn robbery"):
        train_model("logistic", reports, "other", trained_on="survey", categories=["robbery"])


@pytest.mark.parametrize(
    ("kind", "choices", "message"),
    [
        ("transformer", {}, "no kind of model"),
        ("cnn", {"categories": ["leering"]}, "no category 'leering'"),
        ("encoder", {"categories": ["ogling"]}, "every category at once"),
        ("svm", {"epochs": 3}, "not trained in epochs"),
        ("tfidf", {"trained_on": "corpus"}, "another name"),
    ],
)
def test_a_mistaken_choice_is_refused_before_any_training(kind, choices, message):
    with pytest.raises(SafeCityError, match=message):
        TrainingPlan(kind, REPORTS, **{"trained_on": "survey"} | choices)


def test_the_commands_help_names_every_kind():
    words = re.findall(r"[\w-]+", CliRunner().invoke(app, ["train", "--help"]).stdout)
    assert set(TRAINERS) <= set(words)
