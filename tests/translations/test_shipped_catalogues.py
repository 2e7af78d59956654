import csv
import re

import pytest

from safecity.messages import PLACEHOLDER
from safecity.paths import asset
from safecity.reports.categories import FORMS
from safecity.reports.reading.values.tags import synonym_of
from safecity.translations import offered
from safecity.translations.catalogues import english_variants, key_of, read_catalogue, translated_variants
from safecity.translations.extraction import brief_first, brief_keys

APP, BRIEF_ONLY = ["ar", "es", "fr", "hi"], ["kn", "mr", "ne", "pt", "sw"]
LETTERS = {"ar": "[ء-ي]", "hi": "[ऀ-ॿ]", "mr": "[ऀ-ॿ]", "ne": "[ऀ-ॿ]", "kn": "[ಀ-೿]"}


def test_these_languages_are_shipped():
    assert (sorted(offered.WHOLE_APP), offered.shipped_codes()[1:]) == (sorted(["en", *APP]), sorted(APP + BRIEF_ONLY))


@pytest.mark.parametrize("code", APP + BRIEF_ONLY)
def test_a_catalogue_is_whole_and_keeps_its_placeholders(code):
    """After a change of wording, `safecity translations` lists what to translate."""
    catalogue = read_catalogue(offered.shipped(code))
    entries = {key_of(each): each for each in catalogue if each.id}
    wanted = {key_of(each): each for each in brief_first() if code in APP or key_of(each) in brief_keys()}
    assert set(entries) == set(wanted)
    for key, source in wanted.items():
        forms, english = translated_variants(entries[key]), english_variants(source)
        assert len(forms) == (catalogue.num_plurals if source.pluralizable else 1), key
        names, may_go = set(PLACEHOLDER.findall(english[-1])), {"count"} if source.pluralizable else set()
        for form in forms:
            assert form and names - may_go <= set(PLACEHOLDER.findall(form)) <= names, key
            assert not re.search("[{}]", PLACEHOLDER.sub("", form)) or "{" in PLACEHOLDER.sub("", english[0]), key
        assert not source.pluralizable or "{count}" in forms[-1] or "{count}" not in english[-1], key
        if len(re.findall("[a-z]{3,}", PLACEHOLDER.sub("", english[0]))) > 4:
            assert forms[0] != english[0] and re.search(LETTERS.get(code, "[a-z]"), forms[0]), key
    assert offered.language(code).is_model_translated


@pytest.mark.parametrize("code", APP + BRIEF_ONLY)
def test_a_glossary_settles_the_words_that_must_be_respectful(code):
    with asset(f"locales/glossaries/{code}.csv").open(encoding="utf-8", newline="") as file:
        glossary = {row["english"].lower(): row["translation"] for row in csv.DictReader(file)}
    assert all(glossary.get(word) for word in ("survivor", "harassment", "report"))


@pytest.mark.parametrize("code", APP)
def test_a_tag_copied_from_the_screen_is_that_built_in_category(code):
    said = offered.language(code)
    assert [synonym_of(said(form.plain_label)) for form in FORMS.values()] == list(FORMS)
    assert [synonym_of(theft) for theft in ("Vol", "Vol de sac", "السرقة", "سرقة هاتف", "Hurto", "चोरी")] == [""] * 6
