import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics as reference
from sklearn.calibration import calibration_curve

from safecity.models.evaluation.metrics import (
    calibration_error,
    estimate,
    f1_thresholds,
    point_scores,
    recall_threshold,
    resampled_scores,
    score_labels,
    share,
)

NAMES = ["a", "b", "c"]


def answers(stories=400, wrong=0.2, seed=0):
    generator = np.random.default_rng(seed)
    truth = generator.random((stories, 3)) < [0.5, 0.2, 0.05]
    return truth.astype(float), truth ^ (generator.random(truth.shape) < wrong)


@pytest.mark.parametrize("never_yes", [False, True])
def test_scores_agree_with_scikit_learn(never_yes):
    truth, yes = answers()
    yes[:, 2] &= not never_yes
    scores = score_labels(truth, yes, NAMES)
    precision, recall, f1, _ = reference.precision_recall_fscore_support(truth, yes, zero_division=0)
    for column, figures in enumerate(scores["forms"].values()):
        expected = [reference.accuracy_score(truth[:, column], yes[:, column]), precision[column], recall[column]]
        assert [figures[name].value for name in ("accuracy", "precision", "recall")] == pytest.approx(expected)
    assert scores["macro_f1"].value == pytest.approx(f1.mean())
    assert scores["exact_match"].value == pytest.approx(reference.accuracy_score(truth, yes))
    assert scores["hamming"].value == pytest.approx(1 - reference.hamming_loss(truth, yes))


def test_unknown_tags_count_neither_way():
    truth, yes = answers()
    truth[:150, 0] = truth[:, 2] = truth[:10] = np.nan
    scores = point_scores(truth, yes)
    f1 = [reference.f1_score(truth[150:, 0], yes[150:, 0]), reference.f1_score(truth[10:, 1], yes[10:, 1])]
    assert scores["macro_f1"] == pytest.approx(np.mean(f1))
    flipped = point_scores(truth, yes ^ np.isnan(truth))
    assert all(np.array_equal(scores[name], flipped[name]) for name in scores)
    assert point_scores(truth, truth == 1)["exact_match"] == 1


def test_intervals_match_the_binomial_and_repeat():
    flags = np.arange(1000) < 700
    exact = binomtest(700, 1000).proportion_ci(method="wilson")
    assert share(flags) == pytest.approx((0.7, exact.low, exact.high), abs=0.005)
    assert score_labels(np.ones((1000, 1)), flags[:, None], ["a"])["hamming"] == pytest.approx(share(flags))


def test_pairing_finds_a_gain_that_separate_intervals_hide():
    truth, worse = answers()
    better = worse.copy()
    better[:20] = truth[:20]
    assert score_labels(truth, better, NAMES)["hamming"].low < score_labels(truth, worse, NAMES)["hamming"].value
    gain = estimate(resampled_scores(truth, better)["hamming"] - resampled_scores(truth, worse)["hamming"])
    assert gain.value == pytest.approx((better != worse).mean())
    assert gain.low > 0


def test_calibration_error_agrees_with_the_calibration_curve():
    generator = np.random.default_rng(1)
    probabilities = generator.random(2000)
    truth = (generator.random(2000) < probabilities**2).astype(float)
    observed, stated = calibration_curve(truth, probabilities, n_bins=10)
    sizes = np.histogram(probabilities, 10, (0, 1))[0]
    assert calibration_error(truth, probabilities) == pytest.approx(np.average(abs(observed - stated), weights=sizes))


def test_f1_threshold_of_calibrated_probabilities_is_half_the_best_f1():
    generator = np.random.default_rng(2)
    probabilities = generator.beta(1, 3, (30_000, 1))
    truth = (generator.random(probabilities.shape) < probabilities).astype(float)
    (threshold,) = f1_thresholds(truth, probabilities)
    assert threshold == pytest.approx(reference.f1_score(truth, probabilities >= threshold) / 2, abs=0.03)
    assert f1_thresholds(truth, probabilities, lean=0.2) < threshold
    assert f1_thresholds(np.zeros_like(truth), probabilities) == [0.5]


@pytest.mark.parametrize(("count", "missed"), [(19, 0), (34, 1), (100, 3)])
def test_recall_threshold_misses_as_many_as_it_may(count, missed):
    positives = np.linspace(1, 0, count)
    assert (positives < recall_threshold(positives, 0.97)).sum() == missed
