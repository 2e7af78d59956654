import io
import re
from datetime import date
from xml.etree import ElementTree

import pytest
from babel.messages.pofile import read_po
from PIL import Image
from safecity.sharing.images import pictures
from safecity.sharing.language import ENGLISH, named_language, read_catalogue
from safecity.sharing.wording import Words

from brief_reports import approved, at, read
from safecity.errors import SafeCityError
from safecity.geography.streets.packs import Streets
from safecity.paths import asset
from safecity.sharing.brief import Cover, brief_html
from safecity.sharing.catalogues import empty_catalogue, messages
from safecity.sharing.cover import Request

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


def said(html):
    return " ".join(re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", html).split())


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
    assert [arabic.reports(count) for count in (7, 30, 100)] == ["7 بلاغات", "30 بلاغًا", "100 بلاغ"]
    assert Words(summary, named_language("es")).reports(12_345) == "12.345 reportes"


def test_a_language_is_added_from_one_file(summary, tmp_path):
    empty = empty_catalogue("sw").decode()
    done = empty.replace('msgid "Key findings"\nmsgstr ""', 'msgid "Key findings"\nmsgstr "Matokeo <b>makuu"')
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


def test_her_requests_replace_the_suggestions_and_a_kept_one_agrees_with_the_list(summary):
    own = Request("The ward office", "Light the footbridge.", date(2026, 9, 30)), Request(basis="transport")
    first, second = Words(summary).requests(Cover(requests=own))
    assert first == ("The ward office", "Light the footbridge.", "By 30 September 2026.", "")
    assert second.to == "Transport operators"
    hours = re.search(r"from \d\d:00 to \d\d:00", second.because)[0]
    assert hours in " ".join(Words(summary).about(summary.places[0]))
    assert Cover.saved(Cover(requests=own).entries("Pune"), "Pune").requests == own


def test_pictures_hold_the_briefs_figures_and_no_others(summary):
    files = pictures(summary, COVER, Streets(), ENGLISH)
    assert {"map.png", "map.svg", "categories.png", "place-type.svg"} <= set(files)
    shown = {str(each.reports) for each in summary.figures}
    for name in ("categories.svg", "place-type.svg"):
        amounts = [each.text for each in ElementTree.fromstring(files[name]).iter() if each.get("font-size") == "18"][
            1::2
        ]
        assert amounts and {each.rstrip("*") for each in amounts} <= shown
    assert "do not make a place safe" in said(files["map.svg"].decode())
    assert Image.open(io.BytesIO(files["map.png"])).width == 1920
