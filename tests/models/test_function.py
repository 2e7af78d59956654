import numpy as np
import pandas as pd
import pytest

import safecity
from safecity.errors import SafeCityError
from safecity.models.function import function_model

STORIES = ["He honked at me.", "He waited."]


def honks(texts):
    return np.array([0.1 + 0.7 * ("honked" in text) for text in texts])


@pytest.mark.parametrize(
    "model",
    [
        lambda texts: [{"Loud Horn": chance, "quiet": 1 - chance} for chance in honks(texts)],
        lambda texts: pd.DataFrame({"Loud Horn": honks(texts)}),
        lambda texts: {"Loud Horn": honks(texts)},
        lambda texts: [[{"label": "Loud Horn", "score": chance}] for chance in honks(texts)],
        function_model(honks, ["Loud Horn"]),
        function_model(lambda texts: np.c_[1 - honks(texts), honks(texts)], ["quiet", "Loud Horn"]),
    ],
)
def test_a_function_is_scored_and_explained_whatever_shape_it_answers_in(model):
    scored = safecity.classify(STORIES, model)
    assert scored["p_loud_horn"].tolist() == pytest.approx([0.8, 0.1])
    assert scored["pred_loud_horn"].tolist() == [1, 0]
    (lime,) = safecity.explain(STORIES[0], model).attributions.values()
    assert lime.ranked("loud_horn")[0] == ("honked", pytest.approx(0.7, abs=1e-4))


def test_probabilities_that_add_up_are_single_labels_unless_she_says_otherwise():
    def answers(**options):
        model = function_model(lambda texts: [[0.3, 0.4, 0.3]] * len(texts), list("abc"), **options)
        return safecity.classify("He waited.", model).filter(like="pred_").iloc[0].tolist()

    assert [answers(), answers(single_label=False), answers(thresholds={"C": 0.2})] == [[0, 1, 0], [0] * 3, [0, 0, 1]]


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (honks, "Name each of the function's columns"),
        (lambda texts: [{"a": 0.5}], "a row of probabilities for each"),
        (lambda texts: ["yes"] * len(texts), "a row of probabilities for each"),
        (lambda texts: {"a": 3 * honks(texts)}, "other than a probability"),
        (lambda texts: [{"b" if "honked" in text else "a": 0.5} for text in texts], "other than a probability"),
        (lambda texts: {"a": honks(texts), "b": [0.9] * len(texts)}, "do not always add up"),
    ],
)
def test_anything_but_probabilities_is_refused(function, message):
    with pytest.raises(SafeCityError, match=message):
        safecity.classify(STORIES, function)
