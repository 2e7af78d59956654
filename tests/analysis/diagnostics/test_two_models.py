"""Two models on many labels, where some gap is always large by chance."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats

from safecity.analysis.diagnostics.comparison import compare, disagreements, verdict
from safecity.errors import SafeCityError
from safecity.models.evaluation import metrics
from safecity.reports.categories import FORMS
from studies import study_of, study_of_labels

TAGS = pd.DataFrame(np.random.default_rng(0).random((300, 11)) < np.geomspace(0.4, 0.03, 11), columns=list(FORMS))


def noisy(seed, skill=2.0):
    """Models of one `skill` are equally good: only their noise differs."""
    noise = np.random.default_rng(seed).normal(size=TAGS.shape)
    return study_of_labels(TAGS, special.expit(skill * (TAGS - 0.7) + noise))


def test_equally_good_models_are_seldom_called_different(monkeypatch):
    monkeypatch.setattr(metrics, "RESAMPLES", 100)
    tables = [compare(first=noisy(seed), second=noisy(seed + 1)) for seed in range(1, 25, 2)]
    assert sum(each["p"].lt(0.05).any() for each in tables) >= 6  # what no correction would claim
    assert sum(each["better"].any() for each in tables) <= 2  # 98% of the time, if each errs in 5%


def test_a_model_that_is_clearly_better_on_one_of_eleven_labels_is_found_and_the_verdict_follows_the_table():
    plain, skilled = noisy(1), noisy(2, skill=np.where(TAGS.columns == "commenting", 5, 2))
    table = compare(first=plain, second=skilled)
    found = table.xs("commenting").loc[["average_precision", "f1"]]
    assert found["better"].tolist() == ["second", "second"]
    assert found["difference_high"].lt(0).all()
    for label in TAGS:
        said, better = verdict(table, plain, skilled, label, at_own_thresholds=False), table["better"][label]
        assert ("clearly higher F1" in said) == bool(better["f1"])
        assert ("neither model ranks" in said) != bool(better["average_precision"])


def test_a_few_answers_that_are_all_right_do_not_prove_a_better_precision():
    tags = [1] * 9 + [0] * 91
    lucky = study_of(tags, [0.9] * 8 + [0.1] * 92)
    unlucky = study_of(tags, [0.9] * 4 + [0.1] * 5 + [0.9] * 6 + [0.1] * 85)
    exact = stats.fisher_exact([[8, 0], [4, 6]]).pvalue
    assert exact / 4 < compare(first=lucky, second=unlucky)["p"]["ogling"]["precision"] < exact * 4


@pytest.mark.parametrize(
    ("own", "advice"), [("groping", "do not share ogling; choose groping"), ("stalking", "choose other models")]
)
def test_another_category_is_advised_only_where_one_would_help(own, advice):
    whole = noisy(1)
    first, second = (
        replace(whole, answers=replace(whole.answers, thresholds=dict.fromkeys(labels, 0.5)))
        for labels in (["ogling", "groping"], [own])
    )
    with pytest.raises(SafeCityError, match=advice):
        disagreements(first, second, "ogling")
