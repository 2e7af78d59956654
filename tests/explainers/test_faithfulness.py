import numpy as np
import pandas as pd
import pytest

from safecity.errors import SafeCityError
from safecity.explainers import lime
from safecity.explainers.base import Attribution
from safecity.explainers.faithfulness import RANDOM, Faithfulness, measure, verdict
from safecity.research.faithfulness_survey import survey
from safecity.words import find_words
from toys import Additive

MODEL = Additive(ogling={"stared": 0.4, "eyes": 0.2, "never": -0.15})
STORY = "He stared and stared with cold eyes at me"


def measured(text, model=MODEL, **others):
    return measure(model, "ogling", {"lime": lime.attribute(model, text), **others})


def test_deleting_top_words_removes_their_known_effects_wherever_they_stand():
    result = measured(STORY)
    assert result.probability == pytest.approx(0.8)
    assert result.falls["lime"].to_dict() == pytest.approx({1: 0.4, 2: 0.6, 3: 0.6, 5: 0.6})
    # One of eight different words carries an eighth of the effects on average.
    assert result.falls[RANDOM].tolist() == pytest.approx(0.6 * np.array([1, 2, 3, 5]) / 8)


def test_an_explanation_of_the_wrong_words_does_no_better_than_random():
    words = find_words(STORY)
    wrong = Attribution(
        STORY, words, {"ogling": np.array([word.key not in ("stared", "eyes") for word in words]) * 1.0}
    )
    assert measured(STORY, saliency=wrong).falls["saliency"].tolist() == pytest.approx([0, 0, 0, 0])


def test_under_a_low_probability_the_words_against_the_form_are_deleted():
    assert measured("He never came near").falls["lime"].to_dict() == pytest.approx({1: -0.15, 2: -0.15, 3: -0.15})


def test_lime_is_stable_on_a_linear_model_and_unstable_on_noise():
    class Noise(Additive):
        def estimate(self, texts, progress=None):
            return np.array([[np.random.default_rng(list(text.encode())).random()] for text in texts])

    long = " ".join(f"w{number}" for number in range(40)) + " stared eyes"
    assert measured(long).lime_correlation > 0.999
    noisy = measured(long, Noise(ogling={}))
    assert noisy.lime_correlation < 0.5
    assert noisy.lime_overlap < 0.5


def test_one_word_cannot_be_tested():
    with pytest.raises(SafeCityError, match="one word"):
        measured("Stared, stared!")


def test_the_survey_takes_long_enough_stories_with_a_form_and_repeats_itself():
    wanted = [f"A man stared at me near the {place}" for place in ("gate", "shop", "bridge")]
    texts = [*wanted, *wanted, "He stared", "We walked home along the river that day"]
    result = survey(MODEL, texts, 10)
    assert result["stories"] == 3
    assert result["fall"]["lime"][1] == pytest.approx((0.4, 0.4, 0.4))
    assert result["beyond_random"]["lime"].low > 0.15
    assert survey(MODEL, texts, 2, seed=4) == survey(MODEL, texts[::-1], 2, seed=4)
    with pytest.raises(SafeCityError, match="fewer than two"):
        survey(MODEL, texts[-2:], 10)


@pytest.mark.parametrize(
    ("probability", "fall", "is_trusted"), [(0.12, 0.04, True), (0.12, 0.01, False), (0.9, 0.04, False)]
)
def test_a_fall_is_judged_against_the_room_that_it_has(probability, fall, is_trusted):
    falls = pd.DataFrame({"lime": [fall], RANDOM: [0.0]})
    said = verdict(Faithfulness(probability, falls, 1, 1, {}))
    assert ("Do not rely" not in said) == is_trusted
