import pandas as pd
import pytest

from safecity.analysis.diagnostics.answers import model_answers
from safecity.analysis.diagnostics.prediction_files import read_predictions
from safecity.errors import SafeCityError
from safecity.exports.spreadsheet import to_csv
from safecity.models.scoring import classify, score
from toys import Additive, table

REPORTS = table(["He stared at me.", "He sat down.", "उसने मुझे घूरा", "he stared at me"])


def read(content):
    return read_predictions(content.encode(), "other.csv", REPORTS)


def chances(answers):
    return answers.probabilities["ogling"].fillna(-1).tolist()


@pytest.mark.parametrize("private", [False, True])
def test_the_products_own_output_reads_back_in_any_order(private):
    model = Additive(ogling={"stared": 0.5})
    content = to_csv(classify(REPORTS[["id", "text"]], model)[::-1], private=private)
    answers, own = read_predictions(content, "own.csv", REPORTS), model_answers(score(REPORTS["text"], model), "", "")
    pd.testing.assert_frame_equal(answers.probabilities, own.probabilities)
    pd.testing.assert_frame_equal(answers.said_yes, own.said_yes)


def test_ids_match_with_semicolons_and_decimal_commas():
    answers = read("ID;P_Ogling\nr1;0,25\nelsewhere;1\nr0;0,5\n")
    assert chances(answers) == [0.5, 0.25, -1, -1]
    assert "1 row went unused, from line 3" in answers.caveat
    assert answers.said_yes["ogling"].tolist() == [True, False, False, False]


def test_texts_match_when_ids_are_absent_or_belong_to_other_stories():
    assert chances(read("Description,pred_ogling\nHE STARED AT ME,True\nHe sat down,no\n")) == [1, 0, -1, 1]
    assert chances(read("id,text,p_ogling\nr0,He sat down,0.1\nr1,He stared at me,0.9\n")) == [0.9, 0.1, -1, 0.9]


def test_the_files_own_answers_set_its_threshold():
    answers = read("id,p_ogling,pred_ogling\nr0,0.3,1\nr1,0.2,0\nr3,0.8,1\n")
    assert (answers.thresholds, answers.said_yes["ogling"].tolist()) == ({"ogling": 0.3}, [True, False, False, True])


@pytest.mark.parametrize(
    ("content", "single_label", "second"),
    [
        ("id,p_Phone Calls,p_threat,p_none\nr0,0.8,0.1,0.1\nr1,0.3,0.4,0.3\n", True, ["threat"]),
        ("id,p_Phone Calls,p_threat,p_none\nr0,0.8,0.6,0.1\nr1,0.3,0.4,0.3\n", False, []),
        ("id,prediction\nr0,Phone Calls\nr1,THREAT\nr2,\nr3,none\n", True, ["threat"]),
        ("id,pred,p_phone_calls,p_none,p_threat\nr0,0,0.8,0.1,0.1\nr1,2.0,0.3,0.3,0.4\n", True, ["threat"]),
        ("id,pred_label,p_phone_calls\nr0,Phone Calls,0.9\nr1,threat|none,0.1\n", False, ["none", "threat"]),
    ],
)
def test_every_label_of_the_file_is_kept_whatever_the_dataset_has(content, single_label, second):
    answers = read(content)
    assert (sorted(answers.labels), answers.single_label) == (["none", "phone_calls", "threat"], single_label)
    assert answers.said_yes["phone_calls"].tolist() == [True, False, False, False]
    assert sorted(answers.said_yes.columns[answers.said_yes.iloc[1]]) == second
    assert answers.probabilities.iloc[2].isna().all()


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("", "is empty"),
        ("id,ogling\nr0,1\n", "no column of predictions"),
        ("id,prediction\nr0,0.83\n", "Line 2 .* a fraction for a label"),
        ("id,prediction,p_ogling\nr0,LABEL_1,0.8\n", "names none of the labels"),
        ("row,p_ogling\n1,1\n", "needs an id or a text"),
        ("id,p_ogling\n", "no prediction for a report"),
        ("id,p_ogling\nx,1\n", "no prediction for a report"),
        ("id,p_ogling\nr0,1\nr0,0\n", "Line 3 .* repeats an id"),
        ("id,p_ogling\nr0,0.5\nr1,-2.3\n", "Line 3 .* from 0 to 1"),
        ("id,p_ogling\nr0,high\n", "Line 2 .* from 0 to 1"),
        ("id,p_ogling\nr0,1\nr1,0\nr2,0\nr9,0\nr3,0,5\n", "Line 6 .* cannot be read"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused(content, problem):
    with pytest.raises(SafeCityError, match=problem):
        read(content)
