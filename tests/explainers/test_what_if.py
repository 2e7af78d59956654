import pandas as pd
import pytest
from scipy.stats import binomtest

import safecity
from safecity.errors import SafeCityError
from safecity.explainers.flips import measure_flips
from safecity.explainers.swaps import Swap, swapped, swaps_for
from toys import Additive


def test_one_word_that_decides_is_found_and_the_new_story_really_flips():
    model = Additive(ogling={"stared": 0.6, "leered": 0.6})
    found = safecity.counterfactuals("He stared and Stared at me.", model)
    assert found["edits"].eq(1).all()
    assert found["text"][:2].tolist() == ["He and at me.", "He looked and Looked at me."]
    assert (model.probabilities(found["text"].tolist()) < 0.5).all()


def test_as_many_words_go_as_must_and_no_more():
    model = Additive(ogling={"gaze": 0.2, "eyes": 0.19, "glare": 0.18, "long": 0.17})
    found = safecity.counterfactuals("His long gaze, his eyes and his glare were on me all the way home.", model)
    assert found["edits"].eq(3).all()
    assert found["change"][0] == "delete “eyes”, delete “gaze”, delete “glare”"
    assert len(found) == 4


def test_a_no_is_turned_by_a_like_word_or_her_own_and_otherwise_nothing_is_claimed():
    model = Additive(ogling={"stared": 0.6, "gawped": 0.7})
    assert safecity.counterfactuals("He looked at me.", model)["text"].tolist() == ["He stared at me."]
    assert safecity.counterfactuals("He sat by me.", model, swaps={"sat by": "gawped at"})["says_yes"].all()
    assert safecity.counterfactuals("Nobody came.", model).empty


def test_a_single_label_model_is_turned_to_another_label():
    def kinds(texts):
        return [{"Calm": 0.2, "Threat": 0.8} if "knife" in text else {"Calm": 0.9, "Threat": 0.1} for text in texts]

    assert safecity.counterfactuals("He had a knife.", kinds).loc[0, ["label", "answer"]].tolist() == ["threat", "calm"]
    with pytest.raises(SafeCityError, match="500 words"):
        safecity.counterfactuals("He had a knife. " * 200, kinds)


@pytest.mark.parametrize(
    ("text", "pairs", "result"),
    [
        ("The heat, he said.", {"he": "she"}, "The heat, she said."),
        ("He saw her; she saw him.", {"he": "she", "she": "he"}, "She saw her; he saw him."),
        ("बस में छुआ", {"बस": "ट्रेन"}, "ट्रेन में छुआ"),
        ("Very bad, very", {"very": ""}, "bad,"),
        ("a bus", {"bus": r"\1"}, r"a \1"),
    ],
)
def test_whole_words_are_swapped_at_once(text, pairs, result):
    assert swapped(text, pairs) == result


def test_each_ready_set_changes_only_its_own_thing():
    assert Swap("gender").versions("He pulled the girl's hair and her bag, and hit her.")[1] == (
        "He pulled the boy's hair and his bag, and hit him."
    )
    assert Swap("gender").versions("He hit me.") == ("I am a woman. He hit me.", "I am a man. He hit me.")
    story = "An old man followed me home"
    for name in ("names", "places", "typos"):
        before, after = Swap(name).versions(story)
        assert sum(one != other for one, other in zip(before.split(), after.split(), strict=True)) == 1
        assert (before, after) == Swap(name).versions(story)
    assert Swap("places").versions("Me siguió.", is_english=False) == ("Me siguió.",) * 2
    assert "Lima" not in Swap("places").versions("Me siguió en Lima.", is_english=False)[1]


def test_flips_are_counted_among_the_different_stories_that_a_swap_changes():
    texts = [f"He stared on bus {n}" for n in range(3)] + [f"He sat on bus {n}" for n in range(7)] + ["He stared"]
    model = Additive(ogling={"stared": 0.4, "train": -0.15}, groping={})
    flips = measure_flips(model, pd.Series(texts * 2), swaps_for([("bus", "train"), ("zebra", "horse")]))
    rates, interval = flips.rates(), binomtest(3, 10).proportion_ci(method="wilson")
    assert rates.loc[("bus → train", "ogling")].tolist() == pytest.approx([10, 3, 0.3, *interval, 0, 3, -0.15])
    assert rates.loc[("all together", "(all)"), "flipped"] == 3
    assert rates.loc["zebra → horse", "rate"].isna().all()
    assert set(flips.flipped().index) == {0, 1, 2}
    assert measure_flips(model, pd.Series(texts), swaps_for({"zebra": "horse"})).flipped().empty


@pytest.mark.parametrize("wanted", ["genders", [], ["he", "she"], {"...": "x"}, {"he": 1}])
def test_a_mistaken_swap_is_one_sentence(wanted):
    with pytest.raises(SafeCityError):
        swaps_for(wanted)
