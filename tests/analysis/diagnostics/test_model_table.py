import numpy as np
import pytest
from scipy import stats

from safecity.analysis.diagnostics import curves
from safecity.analysis.diagnostics.comparison import compare_all
from studies import study_of

TAGS = np.arange(400) % 2


def erring(rows):
    chances = 0.1 + 0.8 * TAGS
    chances[rows] = 1 - chances[rows]
    return study_of(TAGS.tolist(), chances)


def accuracy(groups):
    return compare_all(groups=groups.items()).pairs.xs("hamming", level="measure")


def test_a_gap_that_passes_alone_does_not_among_many_comparisons():
    pair = {"a": [erring(slice(0, 20))], "b": [erring(slice(20, 62))]}
    alone = accuracy(pair).iloc[0]
    assert alone["p"] == pytest.approx(stats.binomtest(20, 62).pvalue, abs=0.004)  # McNemar's test
    assert alone["better"] == "a"
    others = {str(start): [erring(slice(start, start + 30))] for start in (100, 200, 300)}
    assert accuracy(pair | others).loc[("a", "b"), "better"] == ""


def test_seeds_that_disagree_take_away_a_lead_that_steady_ones_keep():
    rival = [erring(slice(300, 380))]
    steady, unsteady = ([erring(slice(0, errors)) for errors in each] for each in ((39, 40, 41), (0, 30, 90)))
    assert accuracy({"ours": steady, "rival": rival})["better"].tolist() == ["ours"]
    table = compare_all(groups=[("ours", unsteady), ("rival", rival)])
    assert table.scores.loc[("ours", "hamming"), "value"] == pytest.approx(0.9)
    assert table.scores.loc[("ours", "hamming"), "seed_sd"] == pytest.approx(np.std([0, 30, 90], ddof=1) / 400)
    assert table.scores["best"].all()
    assert "lead over rival could be chance" in table.verdict()


def test_the_models_own_threshold_is_a_point_of_its_thinned_curve():
    chance = np.random.default_rng(0)
    tags = chance.random(3000) < 0.3
    cases = study_of(tags.tolist(), 0.3 * tags + 0.7 * chance.random(3000)).cases("ogling")
    own = curves.precision_recall(cases)[0].query("own")
    assert own[["precision", "recall"]].to_numpy().tolist() == [
        pytest.approx([cases["tag"][cases["said_yes"]].mean(), cases["said_yes"][cases["tag"]].mean()])
    ]
    assert not curves.precision_recall(cases.assign(said_yes=cases["tag"]))[0]["own"].any()
