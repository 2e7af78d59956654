import re
from dataclasses import replace
from datetime import date
from functools import cache

import pytest
from safecity.sharing.language import named_language

from brief_reports import CELLS, Literal
from safecity.analysis.filters import Filters
from safecity.analysis.patterns.request_wording import REQUESTS
from safecity.corpus.sample import load_sample
from safecity.reports.categories import FORMS, Categories
from safecity.reports.circumstances import NIGHT
from safecity.sharing.brief import Cover, brief_html
from safecity.sharing.contents import MOST_PLACES, USUAL_PLACES, Contents
from safecity.sharing.cover import LIMITS, REQUEST_LIMITS, Request
from safecity.sharing.disclosure import disclose
from safecity.sharing.summary import FROM_CORPUS, Figure
from toys import view_of

LONG = "Maharashtra Metropolitan Women's Welfare Committee Bus Terminus West " * 12
OVERRUN = """() => [...document.querySelectorAll('.page, .where, .beside')]
    .filter(box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
    .map(box => box.className)"""


@cache
def crowded(listed, columns):
    """The sample's brief with every name, list and sentence at its longest."""
    summary = disclose(view_of(load_sample().reports, Literal())).summary
    places = [
        replace(summary.places[0], key=str(rank), name=LONG, city=LONG, cell=CELLS[rank % len(CELLS)], way=None)
        for rank in range(listed)
    ]
    places[-1] = replace(places[-1], wide=True)
    keys = [place.key for place in places]
    figures = [each for each in summary.figures if each.table in ("total", "times")]
    figures += [Figure("method", 123, value=each.value) for each in summary.table("method")]
    figures += [Figure("categories", 123, category=category) for category in list(FORMS)[: 7 if columns else None]]
    figures += [Figure("columns", 123, aspect=LONG, value=LONG, predicted=True)] * 4 * bool(columns)
    figures += [Figure("place_categories", 123, key, "indecent_exposure") for key in keys] * 2
    figures += [Figure("place_times", 123, key, time=NIGHT) for key in keys]
    figures += [Figure("findings", 123, key, time=NIGHT) for key in keys[:2]]
    figures += [Figure("findings", 123, category="indecent_exposure", aspect="place_type", value="station or stop")] * 2
    figures += [Figure("circumstances", 123, aspect="place_type", value="station or stop")] * 5
    longest = sorted(REQUESTS, key=lambda key: -len("".join(REQUESTS[key])))[:4]
    requests = [Figure("requests", 123, request=key) for key in longest]
    figures += requests + [replace(each, place=keys[0]) for each in requests]
    scope = replace(summary.scope, cities=(LONG,), narrower=True, filters=Filters(("groping", "commenting")))
    contents = Contents(listed, columns=columns)
    return replace(
        summary,
        contents=contents,
        places=places,
        figures=figures,
        origins=[FROM_CORPUS],
        scope=scope,
        categories=Categories.named(FORMS),
    )


@pytest.mark.parametrize(
    ("share", "space", "listed", "columns", "language"),
    [
        (0, " ", USUAL_PLACES, (), "en"),
        (0.65, "\n", USUAL_PLACES, (), "es"),
        (1, " ", USUAL_PLACES, (LONG,), "es"),
        (1, "\n", MOST_PLACES, (LONG,), "es"),
        (1, "\n", MOST_PLACES, (LONG,), "ar"),
    ],
)
def test_the_fullest_brief_fits_two_a4_pages(page, share, space, listed, columns, language):
    words, summary = LONG.replace("West ", f"West{space}"), crowded(listed, columns)
    own = {name: words[: int(limit * share)] for name, limit in LIMITS.items()}
    asked = [LONG[: int(limit * share)] for limit in REQUEST_LIMITS.values()]
    requests = tuple(Request(*asked, date(2030, 9, 30), each.request) for each in summary.table("requests", place=""))
    page.set_content(brief_html(summary, Cover(**own, requests=requests), language=named_language(language)))
    assert page.evaluate(OVERRUN) == []
    pdf = page.pdf(prefer_css_page_size=True)
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    assert [(round(float(width)), round(float(height))) for width, height in sizes] == [(595, 842)] * 2
