from dataclasses import replace

import pandas as pd
import pytest

import safecity
from safecity.models.readable import languages_learnt, unreadable_reason
from toys import Additive, settings

SPANISH, ENGLISH = "Un hombre me agarró de la cintura en el bus.", "A man grabbed me by the waist on the bus."


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (ENGLISH, ""),
        ("oglng", ""),
        (SPANISH, "not in English"),
        ("उसने मुझे घूरा", "not in English"),
        ("12 ...", "no words"),
    ],
)
def test_an_english_model_refuses_other_languages(text, reason):
    assert unreadable_reason(text, settings("groping")) == reason


def test_a_model_reads_the_languages_that_it_declares():
    assert unreadable_reason(SPANISH, replace(settings("groping"), languages=None)) == ""
    assert (
        unreadable_reason(ENGLISH, replace(settings("groping"), languages=["es", "fr"])) == "not in Spanish or French"
    )
    assert languages_learnt(pd.Series([SPANISH] * 20 + [ENGLISH] * 4 + ["Il m'a suivie dans la rue."])) == ["en", "es"]


def test_a_whole_english_translation_is_read_in_the_storys_place():
    translations = [ENGLISH, "grabbed", "Un homme m'a attrapée par la taille dans le bus.", ""]
    stories = pd.DataFrame({"text": SPANISH, "translation": translations})
    scored = safecity.classify(stories, Additive(groping={"grabbed": 0.6}))
    assert scored["language"].tolist() == ["es"] * 4
    assert scored["status"].tolist() == ["ok", *["not in English"] * 3]
    assert scored["pred_groping"][0] == 1


def test_a_story_past_the_limit_is_not_scored():
    assert unreadable_reason("he stared " * 10_000) == ""
    assert unreadable_reason("he stared " * 10_000 + "again") == "longer than the limit of 20,000 words"


@pytest.mark.parametrize("placeholder", ["N/A", " none ", "Prefer not to say.", "Sin comentarios", "कुछ नहीं"])
def test_a_placeholder_is_no_story_and_gets_no_prediction(placeholder):
    scores = safecity.classify(
        [placeholder, "No comments, he only stared"], lambda texts: [{"ogling": 0.9}] * len(texts)
    )
    assert scores["status"].tolist() == ["no story", "ok"]
    assert scores["p_ogling"].isna().tolist() == [True, False]
