import io
import re
from datetime import date

import pytest
from babel.messages.pofile import read_po

from brief_reports import approved, at, read, said
from safecity.errors import SafeCityError
from safecity.geography.streets.packs import Streets
from safecity.paths import asset
from safecity.sharing.brief import Cover, brief_html
from safecity.sharing.catalogues import empty_catalogue, messages
from safecity.sharing.public.language import named_language, read_catalogue
from safecity.sharing.public.wording import Words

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


@pytest.mark.parametrize("code", ["ar", "es", "hi"])
def test_each_catalogue_is_whole_current_and_marked_as_model_translated(code):
    catalogue = read_po(io.BytesIO(asset(f"locales/{code}.po").read_bytes()))
    translated = [each for each in catalogue if each.id and all(each.string if each.pluralizable else [each.string])]
    assert {each.id for each in translated} == set(messages())
    assert named_language(code).is_model_translated


@pytest.mark.parametrize(("code", "direction", "day"), [("ar", "rtl", "1 يونيو 2026"), ("hi", "ltr", "1 जून 2026")])
def test_nothing_but_names_stays_in_english(summary, code, direction, day):
    html = brief_html(summary, COVER, Streets(), named_language(code))
    assert f'<html lang="{code}" dir="{direction}">' in html
    assert day in said(html)
    names = {"Amber", "Chowk", "Harbourton", "SafeCity", "Explorer", "GeoNames", "Towns", "from"}
    assert set(re.findall("[A-Za-z]{3,}", said(html))) <= names


def test_plurals_are_the_languages_own(summary):
    arabic = Words(summary, named_language("ar"))
    assert [arabic.reports(count) for count in (7, 30, 100)] == ["نحو 7 بلاغات", "نحو 30 بلاغًا", "نحو 100 بلاغ"]
    assert Words(summary, named_language("es")).reports(12_345) == "unos 12.345 reportes"


def test_a_language_is_added_from_one_file(summary, tmp_path):
    empty = empty_catalogue("sw").decode()
    done = empty.replace('msgid "What we ask"\nmsgstr ""', 'msgid "What we ask"\nmsgstr "Matokeo <b>makuu"')
    (tmp_path / "sw.po").write_text(done, "utf-8-sig", newline="\r\n")
    html = brief_html(summary, COVER, Streets(), named_language(str(tmp_path / "sw.po")))
    assert all(each in html for each in ("Matokeo &lt;b&gt;makuu", "1 Juni 2026", "Method and limits"))
    assert "Translated by a language model" not in html
    for wrong, cause in (
        (empty.replace('{reports}."\nmsgstr ""', '{reports}."\nmsgstr "{ripoti}"'), "curly brackets"),
        (empty.replace("Language: sw", "Language: zz"), "no language's code"),
        ("id,text\n1,hello", "not a .po file"),
    ):
        with pytest.raises(SafeCityError, match=cause):
            read_catalogue(wrong.encode())
