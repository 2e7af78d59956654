import io
import re
import zipfile
from dataclasses import replace
from datetime import date

import pytest

import pseudo
from brief_reports import approved, at, brief_of, cleared, read, said
from safecity.analysis.filters import Filters
from safecity.analysis.patterns.asks import ASKS, AUDIENCES
from safecity.analysis.situations import offered as situations
from safecity.corpus import files
from safecity.corpus.sample import load_sample
from safecity.geography.streets.packs import Streets
from safecity.messages import Language
from safecity.reports.categories import FORMS
from safecity.reports.circumstances import CIRCUMSTANCES, UNSPECIFIED
from safecity.sharing.brief import Brief, Cover, brief_html
from safecity.sharing.cover import Request
from safecity.sharing.public.wording import TERMS, Words
from safecity.sharing.summary import CATEGORY, FROM_CORPUS, SITUATION, Trait
from safecity.translations import offered
from safecity.translations.catalogues import language_of, read_catalogue
from safecity.translations.extraction import brief_keys
from toys import view_of

COVER = Cover(written=date(2026, 6, 1))


@pytest.fixture(scope="module")
def summary():
    evening = {"time": 19 * 60 + 5}
    groups = (
        at(0, 30, "He grabbed me on the transport", **evening),
        at(0, 10),
        at(1, 20, place=""),
        at(2, 12, place="<b>&"),
    )
    return approved(read(*groups)).summary


@pytest.mark.parametrize(("code", "direction", "day"), [("ar", "rtl", "1 يونيو 2026"), ("hi", "ltr", "1 जून 2026")])
def test_nothing_but_names_stays_in_english(summary, code, direction, day):
    html = brief_html(summary, COVER, Streets(), offered.language(code))
    assert f'<html lang="{code}" dir="{direction}">' in html
    assert day in said(html)
    names = {"Amber", "Chowk", "Harbourton", "SafeCity", "Explorer", "GeoNames", "Towns", "from"}
    assert set(re.findall("[A-Za-z]{3,}", said(html))) <= names


def test_plurals_are_the_languages_own(summary):
    arabic = Words(summary, offered.language("ar"))
    assert [arabic.language(arabic.reports(count)) for count in (7, 30, 100)] == [
        "نحو 7 بلاغات",
        "نحو 30 بلاغًا",
        "نحو 100 بلاغ",
    ]
    assert offered.language("es")(arabic.reports(12_345)) == "unos 12.345 reportes"


class Asked(dict):
    """Translates nothing, and notes what it was asked for."""

    def get(self, key, default=None):
        self[key] = ()
        return default


@pytest.fixture(scope="module")
def sample():
    return cleared(view_of(load_sample().reports)).summary


def test_the_briefs_messages_are_all_that_any_brief_asks_for(summary, sample):
    listening = Language("es", asked := Asked())
    narrowed = approved(read(at(0, 40)), Filters(since=date(2022, 2, 1), until=date(2023, 1, 1))).summary
    for each in (summary, sample, narrowed, replace(approved(read(at(0, 2))).summary, origins=list(TERMS))):
        for audience in AUDIENCES:
            brief = Brief(Words(each, listening, Cover(audience=audience, contact="555")), Streets())
            assert brief.draft()
        covers = [Cover(findings=(finding.key,)) for finding in each.findings]
        covers += [Cover(requests=(Request(basis=key, by=date(2027, 1, 1)),)) for key in ASKS]
        worded = [Words(each, listening, cover) for cover in covers]
        said_too = [part for words in worded for line in (*words.findings, *words.requests) for part in line]
        assert list(map(listening, said_too))
    brief = Brief(Words(summary, listening), Streets())
    assert all([brief.word_file(), brief.workbook(), brief.pictures()])
    traits = [Trait(CATEGORY, name, form.label) for name, form in FORMS.items()]
    traits += [Trait(SITUATION, key, each.label) for key, each in situations().items()]
    for aspect, circumstance in CIRCUMSTANCES.items():
        traits += [Trait(aspect, each) for each in circumstance.classes if each not in (UNSPECIFIED, "other")]
    assert all(listening(brief.words.label(each)) for each in traits)

    assert set(asked) - brief_keys() == set()
    assert len(asked) > 0.7 * len(brief_keys())


def test_no_english_is_left_in_the_word_file_or_the_workbook(summary):
    brief = Brief(Words(summary, language_of(read_catalogue(pseudo.catalogue())), COVER), Streets())
    for content, part in ((brief.word_file(), "word/document.xml"), (brief.workbook(), "xl/sharedStrings.xml")):
        words = re.sub("<[^>]*>|&\\w+;", " ", zipfile.ZipFile(io.BytesIO(content)).read(part).decode())
        assert set(re.findall("[A-Za-z]{3,}", words)) == {"Amber", "Chowk", "Harbourton"}


def test_an_arabic_brief_has_no_latin_letters_beside_a_town_with_no_arabic_name():
    in_nasr_city = at(0, 30, city="Cairo", latitude=30.073, longitude=31.346, place="")
    found = cleared(read(in_nasr_city, at(1, 20, city="Cairo", latitude=30.05, longitude=31.24, place=""))).summary
    assert "Madinat an Nasr" in brief_of(found).html
    html = Brief(Words(found, offered.language("ar")), Streets()).html
    on_the_map = " ".join(re.findall("<text[^>]*>([^<]*)", html))
    assert "القاهرة" in on_the_map
    assert re.findall("[A-Za-z]+", said(html) + on_the_map) == []


def test_an_arabic_brief_names_cities_and_other_in_arabic():
    cairo = at(0, 30, city="Cairo", latitude=30.05, longitude=31.24, place="", tag_other=True)
    giza = at(1, 20, city="Giza", latitude=30.009, longitude=31.209, place="", tag_other=True)
    found = cleared(read(cairo, giza)).summary
    assert all(each in brief_of(found).html for each in ("Cairo", "Giza", "Other"))
    arabic = replace(offered.language("ar"), translations={("", "Other"): ("أخرى",)})
    brief = Brief(Words(found, arabic, COVER), Streets())
    books = [zipfile.ZipFile(io.BytesIO(each)) for each in (brief.word_file(), brief.workbook())]
    for printed in (
        brief.html,
        books[0].read("word/document.xml").decode(),
        books[1].read("xl/sharedStrings.xml").decode(),
    ):
        assert all(each in printed for each in ("القاهرة", "الجيزة", "أخرى"))
        assert not re.findall(r"\b(?:Cairo|Giza|Other)\b", printed)


def test_the_corpuss_terms_are_printed_whole():
    assert TERMS[FROM_CORPUS].endswith(files.TERMS)
