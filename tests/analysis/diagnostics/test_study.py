from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from safecity.analysis.diagnostics import curves
from safecity.analysis.diagnostics.comparison import compare, disagreements, shared_truth, verdict
from safecity.analysis.diagnostics.study import with_marks
from safecity.errors import SafeCityError
from safecity.exports.cases import cases_export, marks_export
from safecity.exports.spreadsheet import csv_text
from safecity.reports.dataset import Edits
from studies import study_of
from toys import Additive, table, view_of

TAGS = [1, 1, 1, 0, 0, 0, 0, None, 1]
CHANCES = [0.9, 0.4, 0.1, 0.6, 0.8, 0.2, 0.3, 0.9, None]


def test_cells_hold_their_stories_most_confident_first():
    cases = study_of(TAGS, CHANCES).cases("ogling")
    assert cases.groupby("outcome")["id"].agg(list).to_dict() == {
        "true positive": ["r0"],
        "false negative": ["r2", "r1"],
        "false positive": ["r4", "r3"],
        "true negative": ["r5", "r6"],
    }


def test_training_stories_are_left_out_until_asked_for_and_every_report_is_accounted_for():
    study = study_of(TAGS, CHANCES, trained=[0, 7])
    assert study.left_out("ogling") == {"untagged": 1, "unanswered": 1, "trained": 1}
    assert study.scores["ogling"]["recall"].value == 0
    counted = replace(study, with_trained=True)
    assert counted.scores["ogling"]["recall"].value == pytest.approx(1 / 3)
    assert counted.cases("ogling").query("trained")["id"].tolist() == ["r0"]


def test_a_split_is_scored_alone_with_its_copies():
    copy = "A man stared at me from the far side of the platform until the last train had come in"
    study = replace(study_of([1, 1, 1], [0.9] * 3, [copy] * 3, split=["test", "test", "dev"]), split="test")
    assert not study.view.table["counted"].all()
    assert study.cases("ogling")["id"].tolist() == ["r0", "r1"]


def test_the_truth_is_a_correction_or_a_tag_and_never_a_prediction():
    reports = table(["He stared at me"] * 3, tag_ogling=[True, True, None])
    view = view_of(reports, Additive(ogling={"stared": 0.7}), Edits(corrections={"r1": {"ogling": False}}))
    assert view.table["has_ogling"][2]
    assert replace(study_of([1] * 3, [0.9] * 3), view=view).tags["ogling"].fillna(-1).tolist() == [1, 0, -1]


def test_moving_the_threshold_trades_misses_for_false_alarms():
    cases = study_of(TAGS, CHANCES).cases("ogling")
    table = curves.trade_off(cases, [0.3, 0.85])
    assert table[["found", "missed", "false_alarms"]].to_numpy().tolist() == [[2, 1, 3], [1, 2, 0]]
    assert table.loc[0.3, ["precision", "recall", "f1"]].tolist() == pytest.approx([2 / 5, 2 / 3, 1 / 2])
    assert sorted(curves.changed_answers(cases, 0.3)["id"]) == ["r1", "r6"]
    assert curves.precision_recall(cases)[1] == pytest.approx((1 + 2 / 4 + 3 / 7) / 3)


def test_reliability_sets_mean_probability_against_the_share_tagged():
    bins = curves.reliability(study_of([0, 0, 1, 0, 1], [0.01, 0.09, 0.9, 0.95, 1.0]).cases("ogling"))
    assert bins["probability"].tolist() == pytest.approx([0.05, 0.95])
    assert bins["share"].tolist() == pytest.approx([0, 2 / 3])


def said_of(first, second, threshold=None):
    table = compare(first=first, second=second, threshold=threshold)
    return verdict(table, first, second, "ogling", at_own_thresholds=threshold is None)


@pytest.mark.parametrize(
    ("first_wrong", "second_wrong", "winner"), [(0, 20, "first"), (20, 0, "second"), (9, 11, ""), (0, 5, "")]
)
def test_models_differ_only_when_chance_cannot_explain_it(first_wrong, second_wrong, winner):
    tags = [0, 1] * 50
    first = study_of(tags, [abs(tag - (n < first_wrong)) for n, tag in enumerate(tags)])
    second = study_of(tags, [abs(tag - (n >= 100 - second_wrong)) for n, tag in enumerate(tags)])
    row = compare(first=first, second=second).loc["(all)"].loc["hamming"]
    assert row["difference"] == pytest.approx((second_wrong - first_wrong) / 100)
    assert row["better"] == winner


def test_a_gap_that_calibration_alone_makes_is_not_called_a_better_ranking():
    tags, chances = [0, 1] * 50, np.array([0.1, 0.8] * 50)
    first, second = study_of(tags, chances), study_of(tags, chances / 2)
    better = compare(first=first, second=second)["better"]["(all)"]
    assert (better["macro_f1"], better["average_precision"]) == ("first", "")
    assert "neither model ranks the stories clearly better" in said_of(first, second)
    assert compare(first=first, second=second, threshold=0.3)["better"]["(all)"]["macro_f1"] == ""


@pytest.mark.parametrize(
    ("found_at_a_half", "ending"), [(30, "lead of 42.9 points is 17.9."), (20, "lead of 42.9 points is gone.")]
)
def test_the_part_of_a_lead_that_thresholds_make_is_measured(found_at_a_half, ending):
    # Of 50 tagged stories, finding 50, 30 and 20 gives an F1 of 100, 75 and 57.1.
    tags = [1] * 50 + [0] * 50
    lenient, strict = (study_of(tags, [0.9] * n + [0.4] * (50 - n) + [0.1] * 50) for n in (found_at_a_half, 20))
    lenient = replace(lenient, answers=replace(lenient.answers, said_yes=lenient.answers.probabilities >= 0.3))
    assert said_of(lenient, strict).endswith(ending)
    assert said_of(strict, lenient).endswith(ending)
    assert "50%" not in said_of(lenient, strict, 0.5)


def test_a_story_that_either_model_learnt_from_counts_for_neither():
    first, second = study_of([1] * 4, [0.9, 0.6, 0.9, 0.9]), study_of([1] * 4, [0.1, 0.4, 0.2, 0.7], trained=[0])
    assert len(shared_truth([first, second])) == 3
    assert disagreements(first, second, "ogling")["id"].tolist() == ["r2", "r1"]
    with pytest.raises(SafeCityError, match="all of these models"):
        compare(first=first, second=study_of([1] * 4, [0.5] * 4, trained=range(4)))


def test_marks_are_exported_with_the_sources_tag_apart_from_a_correction():
    edits = Edits(
        corrections={"r0": {"ogling": False}}, marks={"r0": {"ogling": "tag wrong", "groping": "unclear"}, "gone": {}}
    )
    study = study_of([1, 1], [0.25, None], ["=1+1", "Unread"], edits=edits)
    assert csv_text(marks_export(study.view, edits.marks)).splitlines()[1:] == [
        "r0,'=1+1,,ogling,tag wrong,1,0",
        "r0,'=1+1,,groping,unclear,,",
    ]
    exported = cases_export(with_marks(study.cases("ogling", everywhere=True), edits.marks), "Toy")
    assert exported["mark"].tolist() == ["tag wrong", ""]
    assert pd.isna(exported["said_yes"][1])
