import json

import numpy as np
import pandas as pd
import pytest

from safecity.errors import SafeCityError
from safecity.models.base import Model, Prediction, Settings, Span
from safecity.models.encoder.training.teaching_texts import read_phrases, read_teaching
from safecity.models.evaluation.behaviour import (
    listed_labels,
    read_suite,
    run_cases,
    score_suite,
)
from safecity.models.evaluation.scorecard import evaluate, score_circumstances, score_spans
from safecity.reports.categories import FORMS
from safecity.reports.circumstances import CIRCUMSTANCES
from safecity.reports.table import new_table
from safecity.words import find_words, word_keys


class Spotter(Model):
    """Ogling 0.4 for "stared", robbery 0.9 for "stole", a relative 0.2 for "uncle"; marks "tall man" as harasser."""

    def __init__(self):
        thresholds = {"ogling": 0.3, "robbery": 0.5}
        super().__init__(Settings("", "Spotter", list(thresholds), thresholds, details={"private_threshold": 0.1}), "")

    def predict(self, texts, progress=None):
        stared, stole, uncle = (np.array([word in text for text in texts]) for word in ("stared", "stole", "uncle"))
        classes = {name: np.eye(len(one.classes))[[0] * len(texts)] for name, one in CIRCUMSTANCES.items()}
        classes["harasser_role"][uncle, :2] = 0.8, 0.2
        return Prediction(np.column_stack([0.4 * stared, 0.9 * stole]), classes)

    def all_spans(self, texts):
        return [[Span("harasser", 0, 8)] if text.startswith("tall man") else [] for text in texts]

    def piece_offsets(self, texts):
        return [[(word.start, word.end) for word in find_words(text)] for text in texts]


def table(texts, **columns):
    return new_table({"id": list(map(str, range(len(texts)))), "text": texts, **columns})


def test_each_figure_uses_its_thresholds_and_rows():
    reports = table(
        ["He stared!", "uncle stared", "he stole", "उसने घूरा"],
        tag_ogling=[False, True, False, True],
        tag_robbery=[None, None, True, False],
        tag_harasser_role=["unspecified", "relative", "", "unspecified"],
        tag_place_type=["unspecified", "unspecified", "", "street|private place"],
    )
    result = evaluate(Spotter(), reports, pd.Series(["he stared"]))
    paper = result["paper_forms"]
    assert paper["half"]["all"]["forms"]["ogling"]["recall"].value == 0
    assert paper["own"]["all"]["forms"]["ogling"]["precision"].value == 0.5
    assert (paper["own"]["unseen"]["stories"], paper["own"]["unseen"]["forms"]["ogling"]["precision"].value) == (3, 1)
    assert result["all_forms"]["own"]["all"]["hamming"].value == pytest.approx(4 / 6)
    assert (result["private"]["recall"].value, result["private"]["flagged"].value) == (0.5, 0.25)
    assert list(result["circumstances"]) == ["harasser_role", "place_type"]
    assert "spans" not in result
    assert result["unreadable"] == 1


def test_untagged_reports_are_refused():
    with pytest.raises(SafeCityError, match="tagged"):
        evaluate(Spotter(), table(["he stared"], tag_groping=[True]))


def test_any_of_several_classes_is_right():
    reports = table(["a", "b", "c", "d"], tag_time_of_day=["day|evening or night", "day", "day", ""])
    scores = score_circumstances(reports, {"time_of_day": np.eye(3)[[2, 1, 0, 0]]})["time_of_day"]
    assert scores["accuracy"] == pytest.approx(2 / 3)
    assert scores["macro_f1"] == pytest.approx((0 + 2 / 3 + 1) / 3)


def test_spans_are_scored_by_piece_and_exactly():
    spans = [json.dumps([["harasser", 0, 9]]), json.dumps([["harasser", 5, 8]]), ""]
    scores = score_spans(Spotter(), table(["tall man stared"] * 3, spans=spans))
    assert scores["harasser"] == pytest.approx({"piece_f1": 6 / 7, "exact_f1": 0.5})


def test_a_case_passes_only_if_all_that_it_asks_holds():
    cases = pd.DataFrame(
        [
            ("he stared", "", "ogling|groping", "robbery", True),
            ("he stared and stole", "", "ogling", "robbery", False),
            ("he looked", "", "ogling", "", False),
            ("Ravi stared", "Otieno stared", "", "", True),
            ("Ravi stared", "Ravi stole", "", "", False),
            ("he touched", "", "groping", "", None),
        ],
        columns=["text", "changed_text", "yes", "no", "expected"],
    )
    assert run_cases(Spotter(), cases)["passed"].tolist() == cases["expected"].dropna().tolist()


def test_a_case_may_ask_for_a_class_as_it_is_shown_or_for_privacy():
    cases = pd.DataFrame(
        [
            ("my uncle", "private|harasser_role=unspecified", "", True),
            ("my uncle", "harasser_role=relative", "", False),
            ("a man", "", "private", True),
            ("a man", "", "time_of_day=unspecified", False),
        ],
        columns=["text", "yes", "no", "expected"],
    ).assign(changed_text="")
    model = Spotter()
    assert run_cases(model, cases)["passed"].tolist() == cases["expected"].tolist()
    model.settings.details["folded"] = {"harasser_role": ["unspecified"]}
    assert not run_cases(model, cases)["passed"][0]


def test_every_language_is_scored_on_the_same_cases():
    asked = read_suite("language").groupby("language")[["kind", "part", "yes", "no"]]
    assert len({tuple(cases.to_numpy().flat) for _, cases in asked}) == 1
    scores = score_suite(Spotter(), "test", "language")
    assert set(scores) == set(read_teaching()["language"])
    assert scores["en"]["passed"].value > scores["sw"]["passed"].value


def test_suite_and_teaching_name_real_findings_and_share_no_long_run_of_words():
    suite, teaching = pd.concat([read_suite(), read_suite("language")]), read_teaching()
    assert (suite["part"] == "test").sum() >= 300
    classes = {f"{name}={option}" for name, one in CIRCUMSTANCES.items() for option in one.classes}
    assert set().union(*map(listed_labels, [*suite["yes"], *suite["no"]])) <= {*FORMS, *classes, "private"}
    assert set().union(*map(listed_labels, [*teaching["yes"], *teaching["unsure"]])) <= set(FORMS)

    def runs(texts, length=6):
        return {
            tuple(words[first : first + length])
            for words in filter(None, map(word_keys, texts))
            for first in range(max(len(words) - length, 0) + 1)
        }

    # Only the count, so that a failure does not show the suite to whoever writes teaching sentences.
    phrases = [phrase.text for slots in read_phrases().values() for slot in slots.values() for phrase in slot]
    shared = len(runs([*suite["text"], *suite["changed_text"]]) & runs([*teaching["text"], *phrases]))
    assert shared == 0
