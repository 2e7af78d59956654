import re
import unicodedata
from dataclasses import replace
from datetime import date
from functools import cache
from html import unescape

import pytest

import firefox
from brief_reports import CELLS, Literal
from safecity.corpus.sample import load_sample
from safecity.reports.categories import FORMS
from safecity.reports.circumstances import CIRCUMSTANCES, NIGHT
from safecity.sharing.brief import Cover, brief_html
from safecity.sharing.contents import MOST_PLACES, USUAL_PLACES
from safecity.sharing.cover import LIMITS, REQUEST_LIMITS, Request
from safecity.sharing.disclosure import disclose
from safecity.sharing.summary import (
    CATEGORY,
    CIRCUMSTANCE_ASPECTS,
    COLUMN,
    FROM_CORPUS,
    TIME,
    WEEKDAY,
    Among,
    Figure,
    Finding,
    Group,
    Place,
    Says,
    Trait,
    Usual,
)
from safecity.translations import offered
from toys import view_of

LONG = "Maharashtra Metropolitan Women's Welfare Committee Bus Terminus West " * 12
OVERRUN = """() => [...document.querySelectorAll('.page, figure')]
    .filter(box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
    .map(box => box.className)"""


@cache
def sample():
    return disclose(view_of(load_sample().reports, Literal())).summary


def crowded(listed, columns, letters):
    """The sample's brief with every list at its longest, and names of so many letters."""
    summary, name = sample(), LONG[:letters]
    usual = {"category": Usual(Trait(CATEGORY, "own", name[:40]), True, True), "time": Usual(Trait(TIME, NIGHT), True)}
    places = [
        Place(str(rank), name, 125, cell=CELLS[rank % len(CELLS)], years=(2011, 2019), is_quiet=rank < 3, **usual)
        for rank in range(listed)
    ]
    places[-2:] = [replace(place, group=group) for place, group in zip(places[-2:], list(Group)[1:], strict=True)]
    figures = [each for each in summary.figures if each.trait.aspect in (TIME, WEEKDAY)]
    figures += [Figure(Trait(CATEGORY, form.name, form.label), 125, 200, is_predicted=True) for form in FORMS.values()]
    figures += [replace(each, is_apart=True) for each in figures[-5:]]
    for aspect in CIRCUMSTANCE_ASPECTS:
        figures += [Figure(Trait(aspect, value), 125, 200, Among.READ) for value in CIRCUMSTANCES[aspect].classes[1:6]]
    answers = [
        Figure(Trait(COLUMN, f"{at % 4} {name[:30]}", f"{at // 4} {name}"), 50, 200, Among.ANSWERED) for at in range(12)
    ]
    findings = [Finding(Says.PLACES), Finding(Says.CATEGORIES), *(Finding(Says.SHARE, each) for each in answers[:3])]
    scope = replace(summary.scope, ground=(name,), is_whole_ground=True, narrower=True)
    changes = {"places": places, "listed_places": listed, "figures": figures + answers[: 4 * columns], "scope": scope}
    return replace(summary, origins=[FROM_CORPUS], findings=findings, **changes)


def fullest(share, space, listed, columns, letters, language):
    """A crowded brief, with that share of the room for her own words filled."""
    words, summary = LONG.replace("West ", f"West{space}"), crowded(listed, columns, letters)
    own = {name: words[: int(limit * share)] for name, limit in LIMITS.items()}
    asked = [LONG[: int(limit * share)] for limit in REQUEST_LIMITS.values()]
    requests = tuple(Request(*asked, date(2030, 9, 30), key) for key in ("patrols", "walk", "stations", "lighting"))
    cover = Cover(**own, requests=requests, findings=tuple(each.key for each in summary.findings))
    return brief_html(summary, cover, language=offered.language(language))


@pytest.mark.parametrize(
    ("share", "space", "listed", "columns", "letters", "language"),
    [
        (0, " ", USUAL_PLACES, 0, 25, "en"),
        (0.65, "\n", USUAL_PLACES, 1, 40, "es"),
        (1, " ", MOST_PLACES, 3, 80, "es"),
        (1, "\n", MOST_PLACES, 3, 80, "hi"),
        (1, "\n", MOST_PLACES, 3, 80, "ar"),
    ],
)
def test_the_fullest_brief_fits_two_a4_pages(page, share, space, listed, columns, letters, language):
    page.set_content(fullest(share, space, listed, columns, letters, language))
    assert page.evaluate(OVERRUN) == []
    assert page.locator("svg").bounding_box()["height"] > 100
    pdf = page.pdf(prefer_css_page_size=True)
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert [(round(float(width)), round(float(height))) for width, height in sizes] == [(595, 842)] * 2


@pytest.mark.skipif(not firefox.IS_HERE, reason="needs Firefox and pdftotext")
@pytest.mark.parametrize("listed", [USUAL_PLACES, MOST_PLACES])
def test_firefox_prints_two_a4_pages_with_every_word(page, tmp_path, listed):
    html = brief_html(sample(), Cover()) if listed == USUAL_PLACES else fullest(1, "\n", listed, 3, 80, "es")
    sheets = firefox.print_from_button(html, tmp_path)
    assert [sheet.size for sheet in sheets] == [pytest.approx((595, 842), abs=1)] * 2
    page.set_content(html)
    # Firefox prints the map's labels as outlines.
    page.locator("svg").evaluate("map => map.remove()")
    for sheet, shown in zip(sheets, page.locator(".page").all(), strict=True):
        words = words_in(unescape(re.sub("<.*?>", " ", shown.inner_html())))
        assert len(words) > 50
        assert words - words_in(sheet.text) == set()


def words_in(text):
    return set(re.findall(r"\w+", unicodedata.normalize("NFKC", text).lower()))
