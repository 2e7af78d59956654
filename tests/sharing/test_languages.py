import re
from datetime import date

import pytest

from brief_reports import approved, at, read, said
from safecity.geography.streets.packs import Streets
from safecity.sharing.brief import Cover, brief_html
from safecity.sharing.public.wording import Words
from safecity.translations import offered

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
