import numpy as np
import pandas as pd
import pytest
from scipy.stats import fisher_exact

from keyword_reports import keyword_reports
from safecity.analysis.diagnostics import drivers, slices, suspects
from safecity.analysis.diagnostics.label_noise import chance_wrong
from safecity.analysis.diagnostics.second_opinions import judged
from safecity.analysis.diagnostics.weak_slices import SliceSearch, figures_in_words
from safecity.analysis.vocabulary import build_vocabulary
from safecity.errors import SafeCityError
from studies import study_of
from toys import Additive


def vocabulary_of(study):
    return build_vocabulary(study.view.table["text"])


def weak_among(cases, **rows):
    given = {name: slices.Slice(slices.OWN, pd.Index(each)) for name, each in rows.items()}
    return SliceSearch(cases.index, given, pairs=False).table(cases)


def searched(study, **options):
    groups = slices.usual_slices(study.view, vocabulary_of(study), study.view.table.index, {"tiny": pd.Index([0, 1])})
    return SliceSearch(study.view.table.index, groups).table(study.cases("ogling"), **options)


def test_a_planted_weak_slice_is_found_once_and_its_other_names_follow():
    texts = ["He didn't stare at me"] * 20 + ["He sat next to me"] * 80
    chances = [0.9] * 14 + [0.1] * 6 + [0.9] * 6 + [0.1] * 74
    table = searched(study_of([0] * 100, chances, texts, country=["Aland", "Bland"] * 50))
    assert {"Country: Aland", "Length: up to 5 words"} < set(table.index) - {"tiny"}
    assert table["same_as"][table["weak"] != ""].to_dict() == {"Negation words: some": ""} | dict.fromkeys(
        ["Word: at", "Word: didn't", "Word: stare"], "Negation words: some"
    )
    first = table.iloc[0]
    assert first[["stories", "false_alarms", "missed", "weak"]].tolist() == [20, 14, 0, "more false alarms"]
    assert first["p"] == pytest.approx(fisher_exact([[14, 6], [6, 74]], alternative="greater").pvalue)
    assert "14 of 20 tagged no (70%, 95% interval 48% to 85%; elsewhere 8%)" in figures_in_words(first)


def test_a_pair_of_her_columns_is_found_where_neither_is_weak_alone():
    number = np.arange(400)
    columns = {"extra:form": np.where(number % 2, "web", "sms"), "extra:age": (number // 2 % 40 + 15).astype(str)}
    young, web = number // 2 % 40 < 10, number % 2 == 1
    wrong = np.where(young, web & (number < 240), ~web & (number % 5 == 0))
    table = searched(study_of([1] * 400, 0.9 - 0.8 * wrong, **columns))
    assert table.index[0] == "form: web & age: 15 to 24"
    assert table.loc["form: web", "weak"] == ""


def test_a_slice_is_not_weak_merely_because_the_form_is_common_in_it():
    tags = [1] * 100 + [0] * 200 + [1] * 20
    cases = study_of(tags, [0.9, 0.1] * 50 + [0.1] * 200 + [0.9, 0.1] * 10).cases("ogling")
    assert weak_among(cases, common=range(100))["weak"].tolist() == [""]
    assert weak_among(cases, missed=range(1, 40, 2))["weak"].tolist() == ["more misses"]


def test_a_slice_that_would_pass_alone_is_not_weak_among_many():
    cases = study_of([0] * 200, [0.9] * 5 + [0.1] * 160 + [0.9] * 35).cases("ogling")
    assert 0.01 < fisher_exact([[5, 5], [35, 155]], alternative="greater").pvalue < 0.05
    others = {f"other {start}": range(start, start + 10) for start in range(10, 160, 10)}
    assert weak_among(cases, lucky=range(10))["weak"].ne("").all()
    assert not weak_among(cases, lucky=range(10), **others)["weak"].ne("").any()


def test_shuffled_errors_seldom_give_a_finding():
    chance = np.random.default_rng(0)
    rows = pd.RangeIndex(600)
    groups = {str(number): slices.Slice(slices.WORD, rows[chance.random(600) < 0.2]) for number in range(20)}
    search, tags = SliceSearch(rows, groups), chance.random(600) < 0.4
    tables = (search.table(pd.DataFrame({"tag": tags, "wrong": chance.random(600) < 0.2})) for _ in range(60))
    assert len(search) > 200
    assert sum(table["weak"].ne("").any() for table in tables) <= 3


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
    found = drivers.driving_words(vocabulary_of(study), study=study, category="ogling")
    assert found[drivers.YES].index[:2].tolist() == ["stared", "park"]
    assert found[drivers.FALSE_ALARMS].iloc[0][["stories", "hits"]].tolist() == [12, 12]
    assert [found[kind].index[0] for kind in (drivers.FALSE_ALARMS, drivers.MISSES)] == ["park", "bus"]


def suspects_in(study):
    return suspects.Suspects(study, *suspects.weigh(suspects.evidence(study), None, single_label=False))


def test_a_wrong_tag_that_the_model_memorised_is_still_suspected():
    reports = keyword_reports()
    tags = reports["tag_ogling"].tolist()
    tags[2], tags[95] = False, False
    chances = np.where(tags, 0.99, 0.01)
    chances[95] = 0.99
    found = suspects_in(study_of(tags, chances, reports["text"].tolist(), trained=range(48)))
    assert found.ranked.query("suspected")["suggested"].to_dict() == {2: "ogling", 95: "ogling"}
    assert found.confident_disagreements("ogling")["judged_by"].to_dict() == {95: "Toy", 2: suspects.CROSS_VALIDATED}


def test_copies_do_not_vouch_for_a_wrong_tag():
    reports, text = keyword_reports(), "Near Quixby xylophone works a man stared and stared."
    texts, tags = [*reports["text"], *[text, text.upper()] * 2], [*reports["tag_ogling"], *[False] * 4]
    found = suspects_in(study_of(tags, [0.5] * 100, texts))
    assert sorted(found.ranked.index[:4]) == [96, 97, 98, 99]


@pytest.mark.parametrize("planted", [0, 40])
def test_wrong_labels_are_counted_in_each_class_and_a_rare_one_is_not_accused(planted):
    chance = np.random.default_rng(0)
    true = chance.choice(3, 600, p=[0.6, 0.35, 0.05])
    rows = 3.3 * np.eye(3, 12)[true] + chance.normal(size=(600, 12))
    given, changed = true.copy(), np.flatnonzero(true == 0)[:planted]
    given[changed] = 1
    tags = np.eye(3)[given]
    believed = judged([rows], tags, np.arange(600), one_each=True).with_label
    doubts = chance_wrong(tags, believed, one_each=True)
    assert np.bincount(given, doubts) == pytest.approx([0, planted, 0], abs=7)
    assert np.isin(np.argsort(-doubts)[:planted], changed).sum() >= 0.85 * planted


def test_vague_stories_do_not_excuse_the_wrong_labels_of_clear_ones():
    chance = np.random.default_rng(1)
    true = chance.choice(4, 600, p=[0.4, 0.25, 0.1, 0.25])
    is_vague = np.arange(600) >= 520
    rows = np.hstack([2 * np.eye(5)[np.where(is_vague, 4, true)], *np.eye(7)[chance.integers(7, size=(3, 600))]])
    given = np.where(np.arange(600) < 20, (true + chance.integers(1, 4, 600)) % 4, true)
    tags = np.eye(4)[given]
    doubts = chance_wrong(tags, judged([rows], tags, np.arange(600), one_each=True).with_label, one_each=True)
    assert doubts.sum() == pytest.approx(20, abs=4)


def test_identical_texts_with_different_tags_stand_together():
    texts = ["Staring", "He leered at us.", "staring!", "Same", "same", "he leered at us", "", "...", "STARING"]
    twins = suspects.conflicting_twins(study_of([1, 0, 0, 1, 1, 1, 1, 0, 1], [0.5] * 9, texts), "ogling")
    assert twins.index.tolist() == [0, 2, 5, 1]
    assert twins.loc[2, ["twins_yes", "twins_no"]].tolist() == [2, 1]
