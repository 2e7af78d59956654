import numpy as np
import pandas as pd
import pytest
from scipy.stats import fisher_exact

from keyword_reports import keyword_reports
from safecity.analysis.diagnostics import drivers, slices, suspects
from safecity.analysis.language.vocabulary import build_vocabulary
from safecity.errors import SafeCityError
from studies import study_of
from toys import Additive


def vocabulary_of(study):
    return build_vocabulary(study.view.table["text"])


def test_a_planted_weak_slice_is_found_and_no_other():
    texts = ["He didn't stare at me"] * 20 + ["He sat next to me"] * 80
    chances = [0.9] * 14 + [0.1] * 6 + [0.9] * 6 + [0.1] * 74
    study = study_of([0] * 100, chances, texts, country=["Aland", "Bland"] * 50)
    groups = slices.usual_slices(study.view, vocabulary_of(study), {"tiny": pd.Index([0, 1, 2])})
    table = slices.slice_table(study.cases("ogling"), groups)
    assert set(table.index) == {
        *("Negation words: some", "Negation words: none", "Length: up to 5 words", "Country: Aland", "Country: Bland")
    }
    assert table["weak"][table["weak"] != ""].to_dict() == {"Negation words: some": "more false alarms"}
    first = table.iloc[0]
    assert first[["stories", "false_alarms", "missed"]].tolist() == [20, 14, 0]
    assert "14 of 20 tagged no (70%, 95% interval 48% to 85%; elsewhere 8%)" in slices.figures_in_words(first)


def test_a_slice_is_not_weak_merely_because_the_form_is_common_in_it():
    tags = [1] * 100 + [0] * 200 + [1] * 20
    cases = study_of(tags, [0.9, 0.1] * 50 + [0.1] * 200 + [0.9, 0.1] * 10).cases("ogling")
    assert slices.slice_table(cases, {"common": pd.RangeIndex(100)})["weak"].tolist() == [""]
    assert slices.slice_table(cases, {"missed": pd.RangeIndex(1, 40, 2)})["weak"].tolist() == ["more misses"]


def test_a_slice_that_would_pass_alone_is_not_weak_among_many():
    cases = study_of([0] * 200, [0.9] * 5 + [0.1] * 160 + [0.9] * 35).cases("ogling")
    assert 0.01 < fisher_exact([[5, 5], [35, 155]], alternative="greater").pvalue < 0.05
    lucky = {"lucky": pd.RangeIndex(10)}
    others = {f"other {start}": pd.RangeIndex(start, start + 10) for start in range(10, 160, 10)}
    assert slices.slice_table(cases, lucky)["weak"].ne("").all()
    assert not slices.slice_table(cases, lucky | others)["weak"].ne("").any()


def test_a_pattern_ignores_case_cannot_hang_and_is_refused_when_broken():
    texts = pd.Series(["He STARED", "staring", "a star", "a" * 5000 + "!"], [3, 5, 7, 9], dtype="str")
    assert slices.matching(texts, r"star(ed|ing)\b").tolist() == [3, 5]
    assert slices.matching(texts, r"^(a|aa)+$").empty
    for pattern in ("star(", "(a{1000}){1000}"):
        with pytest.raises(SafeCityError, match="pattern"):
            slices.matching(texts, pattern)


def test_driving_words_recover_a_models_known_effects():
    reports = keyword_reports()
    texts = reports["text"].tolist() * 3
    model = Additive(ogling={"stared": 0.45, "park": 0.32, "bus": -0.19})
    study = study_of(reports["tag_ogling"].tolist() * 3, model.probabilities(texts)[:, 0], texts)
    found = drivers.driving_words(study, "ogling", vocabulary_of(study))
    assert found[drivers.YES].index[:2].tolist() == ["stared", "park"]
    assert found[drivers.FALSE_ALARMS].iloc[0][["stories", "hits"]].tolist() == [12, 12]
    assert [found[kind].index[0] for kind in (drivers.FALSE_ALARMS, drivers.MISSES)] == ["park", "bus"]


def test_a_wrong_tag_that_the_model_memorised_is_still_suspected():
    reports = keyword_reports()
    tags = reports["tag_ogling"].tolist()
    tags[2], tags[95] = False, False
    chances = np.where(tags, 0.99, 0.01)
    chances[95] = 0.99
    study = study_of(tags, chances, reports["text"].tolist(), trained=range(90))
    study.view.table["status"] = "ok"
    learnt = suspects.trained_reports(study)
    opinion = pd.Series(suspects.second_opinion(learnt, ["ogling"])[:, 0], learnt.index)
    doubted = suspects.confident_disagreements(study, "ogling", opinion, 0.65)
    assert doubted["judged_by"].to_dict() == {95: "Toy", 2: suspects.CROSS_VALIDATED}
    assert suspects.confident_disagreements(study, "ogling", opinion[:0], 0.65).index.tolist() == [95]


def test_identical_texts_with_different_tags_stand_together():
    texts = ["Staring", "He leered at us.", "staring!", "Same", "same", "he leered at us", "", "...", "STARING"]
    twins = suspects.conflicting_twins(study_of([1, 0, 0, 1, 1, 1, 1, 0, 1], [0.5] * 9, texts), "ogling")
    assert twins.index.tolist() == [0, 2, 5, 1]
    assert twins.loc[2, ["twins_yes", "twins_no"]].tolist() == [2, 1]
