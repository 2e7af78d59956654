import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import SVC

from keyword_reports import PLACES, keyword_reports
from safecity.models.checkpoint import model_files, write_model
from safecity.models.classical.learners import LEARNERS
from safecity.models.evaluation.metrics import tag_matrix
from safecity.models.registry import load_model
from safecity.models.trainers.paper_models import CLASSICAL, train_paper_model
from safecity.reports.categories import PAPER_FORMS

TRAIN, DEV, TEST = keyword_reports(PLACES[:6]), keyword_reports(PLACES[6:9]), keyword_reports(PLACES[9:])


@pytest.mark.parametrize("kind", [kind for kind in CLASSICAL if kind != "always-no"])
def test_learns_keywords_and_survives_save_and_load(kind, tmp_path):
    write_model(model_files(*train_paper_model(kind, TRAIN, DEV, ["groping"])), tmp_path)
    model, texts = load_model(tmp_path), [*TEST["text"], ""]
    probabilities = model.probabilities(texts)
    assert ((probabilities[:-1] >= 0.5) == tag_matrix(TEST, ["groping"])).all()
    np.testing.assert_allclose(model.probabilities(texts[3:4])[0], probabilities[3])
    assert model.probabilities([]).shape == (0, 1)


def test_always_no_says_no(tmp_path):
    write_model(model_files(*train_paper_model("always-no", TRAIN, DEV, PAPER_FORMS)), tmp_path)
    assert load_model(tmp_path).probabilities(["He grabbed me.", ""]).tolist() == [[0, 0, 0]] * 2


@pytest.mark.parametrize(
    ("kind", "setting", "reference"),
    [
        ("gaussian-nb", {"smoothing": 0.1}, GaussianNB(var_smoothing=0.1)),
        ("svm", {"cost": 3}, SVC(C=3, gamma=1)),
        ("random-forest", {"leaf_size": 3}, RandomForestClassifier(min_samples_leaf=3, random_state=0)),
    ],
)
def test_kept_arrays_answer_as_scikit_learn_does(kind, setting, reference):
    generator = np.random.default_rng(0)
    values = generator.random((120, 12)) * (generator.random((120, 12)) < 0.4)
    tags = (values[:80, 0] + generator.random(80) > 0.7) * 1.0
    rows, learner = sparse.csr_matrix(values), LEARNERS[kind]
    logits = learner.logits(learner.fit(rows[:80], tags, **setting), rows[80:])
    reference.fit(values[:80] if kind == "gaussian-nb" else rows[:80], tags)
    if kind == "svm":
        np.testing.assert_allclose(logits, reference.decision_function(rows[80:]), atol=1e-9)
    else:
        np.testing.assert_allclose(expit(logits), reference.predict_proba(values[80:])[:, 1], atol=1e-9)
