import pytest

from keyword_reports import keyword_reports
from safecity.errors import SafeCityError
from safecity.models.registry import load_model
from safecity.reports.dataset import Dataset, Edits
from safecity.workspace.own_models import models_trained_on
from safecity.workspace.store import Workspace
from safecity.workspace.training import train_on

REPORTS = keyword_reports()


def test_a_model_learns_the_corrections_and_belongs_to_its_dataset():
    turned = {report: {"ogling": not tag} for report, tag in zip(REPORTS["id"], REPORTS["tag_ogling"], strict=True)}
    dataset = Workspace().keep("Ours", REPORTS, Edits(corrections=turned))
    train_on(Workspace(), dataset, "logistic", "mine")
    stared, waited = load_model("mine").probabilities(["A man stared.", "A man waited."])[:, 1]
    assert stared < 0.5 < waited
    with pytest.raises(SafeCityError, match="already"):
        train_on(Workspace(), dataset, "logistic", "mine")
    assert [checkpoint.name for checkpoint in models_trained_on(Workspace(), "Ours")] == ["mine"]


def test_an_upload_that_is_not_kept_trains_nothing(private_home):
    with pytest.raises(SafeCityError, match="keep the dataset"):
        train_on(Workspace(), Dataset("ours.csv", "upload", REPORTS), "logistic", "mine")
    assert not private_home.exists()


def test_a_model_does_not_outlive_a_dataset_deleted_while_it_trained(private_home):
    dataset = Workspace().keep("Ours", REPORTS, Edits())
    with pytest.raises(SafeCityError, match="deleted meanwhile"):
        train_on(Workspace(), dataset, "logistic", "mine", lambda share: Workspace().delete("Ours"))
    assert not list(private_home.glob("models/*"))
