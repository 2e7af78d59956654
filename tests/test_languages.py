import pytest
from hypothesis import given
from hypothesis import strategies as st

from safecity.languages import identify, language_name, small_words
from safecity.models.evaluation.behaviour import read_suite
from safecity.words import find_words, word_keys

TEXTS = {
    "en": [
        *("ogling", "comenting", "eveteasing", "GROPED IN ANDHERI LOCAL", "he tuchd me in d bus", "Sexual invites"),
        *("he folowd me hom frm skool", "a makanga touched me in the matatu", "auto wala bhaiya was staring"),
    ],
    "es": ["acoso callejero", "me tocó", "Tocamientos", "manoseo en el bus", "me siguio"],
    "de": ["angefasst", "Anmache im Bus", "dumme Sprüche", "er hat mich angestarrt"],
    "hi-Latn": ["bus mein ek aadmi ne mujhe galat tarike se chhua", "Kuch ladke school ke bahar comments karte hain"],
    "hi": ["metro में उसने घूरा"],
    "ar": ["تحرش", "واحد فضل ماشي ورايا"],
    "sw": ["Mwanaume Alinishika Kwenye Matatu"],
    "bn": ["একজন লোক আমাকে অনুসরণ করেছিল"],
    "und": ["", "12:30 45", "asdfgh qwrty zxcvb"],
}


@pytest.mark.parametrize(("language", "texts"), TEXTS.items())
def test_short_and_misspelt_texts(language, texts):
    assert {text: identify(text) for text in texts} == dict.fromkeys(texts, language)


def test_the_suites_are_told_apart_and_nothing_passes_for_english():
    suite = read_suite("language").assign(found=lambda cases: cases["text"].map(identify))
    assert suite["found"].eq(suite["language"]).groupby(suite["language"]).mean().min() >= 0.9
    assert set(suite.loc[suite["found"] == "en", "language"]) == {"en"}
    assert read_suite()["text"].map(identify).eq("en").mean() > 0.99


@given(st.text())
def test_any_text_has_a_named_language_and_one_set_of_words(text):
    assert language_name(identify(text))
    assert all(word.key and text[word.start : word.end] for word in find_words(text))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("लड़कियों को घूरता है।", ["लड़कियों", "को", "घूरता", "है"]),
        ("दुसर्\u200dया दिवशी", ["दुसर्या", "दिवशी"]),
        ("لَمَسَنِي رجـــل، أمس؟", ["لمسني", "رجل", "امس"]),
        ("siguio\u0301 跟踪", ["siguió", "跟", "踪"]),
    ],
)
def test_words_are_whole_in_every_script(text, words):
    assert word_keys(text) == [word.key for word in find_words(text)] == word_keys(" ".join(words))
    assert len(word_keys(text)) == len(words)


def test_small_words_spare_those_that_matter_here():
    assert {"el", "que"} <= small_words("es") and "detrás" not in small_words("es")
    assert "मलाई" in small_words("ne") and not {"behind", "followed"} & small_words("en")
