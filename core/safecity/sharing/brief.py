"""The brief as one HTML file that prints on two A4 pages, with no script and nothing fetched."""

import hashlib
from dataclasses import replace
from datetime import date

from safecity.geography.streets.packs import Streets, installed
from safecity.sharing import brief_map, charts, summary
from safecity.sharing.contents import TIMES, USUAL_PLACES
from safecity.sharing.cover import LIMITS
from safecity.sharing.cover import Cover as Cover
from safecity.sharing.disclosure import Disclosure
from safecity.sharing.language import ENGLISH, Language
from safecity.sharing.series import Changes, Series
from safecity.sharing.terms import TERMS
from safecity.sharing.wording import Words
from safecity.templates import render

_ROOMY_LINES = 25
_ROOMY_NOTE, _ROOMY_REQUESTS = 350, 700
"""In characters."""


def brief_html(
    disclosed: summary.Summary,
    cover: Cover,
    streets: Streets | None = None,
    language: Language = ENGLISH,
    *,
    is_draft: bool = False,
) -> str:
    """Write the brief as one HTML page, with its map over `streets`: by default, those on this computer."""
    words = Words(disclosed, language)
    return render(
        "brief.html",
        _=language,
        summary=disclosed,
        cover=cover,
        title=title_of(words, cover),
        origins=[language(TERMS[origin]) for origin in disclosed.origins],
        map=brief_map.draw_map(words, installed() if streets is None else streets),
        crowded=_list_lines(words) > _ROOMY_LINES,
        dense=_dense_pages(words, cover),
        has_times=TIMES not in disclosed.contents.without_parts,
        is_draft=is_draft,
        words=words,
        charts=charts,
        terms=summary,
    )


def title_of(words: Words, cover: Cover) -> str:
    """Give the user's title, or else the usual one."""
    return cover.title.strip() or words.title()[: LIMITS["title"]]


def issue_key(disclosed: summary.Summary, cover: Cover, language: Language) -> str:
    """Identify a brief by what it says, whichever day it is printed on."""
    said = (
        disclosed.reports,
        disclosed.scope,
        disclosed.places,
        disclosed.figures,
        list(disclosed.categories.values()),
    )
    return hashlib.sha256(repr((said, replace(cover, written=date.min), language.code)).encode()).hexdigest()[:16]


def issuing(series: Series, disclosure: Disclosure, cover: Cover, language: Language, html: str) -> Changes:
    """Give the edits that save a brief, so that no later one can be subtracted from it."""
    key, title = issue_key(disclosure.summary, cover, language), title_of(Words(disclosure.summary, language), cover)
    return series.issuing(key, title, html, disclosure.figures.rows, disclosure.counted, cover.written)


def _dense_pages(words: Words, cover: Cover) -> tuple[bool, bool]:
    """Whether each of the two pages needs smaller type."""
    asked = sum(len(each.to) + len(each.action) for each in words.requests(cover))
    return (
        len(words.summary.listed) > USUAL_PLACES or len(cover.note) > _ROOMY_NOTE,
        bool(words.summary.table("columns")) or asked > _ROOMY_REQUESTS,
    )


def _list_lines(words: Words) -> int:
    """About how many lines the list of places takes beside a full-width map."""
    return sum(
        2 + (len(words.name(place)) > 24) + len("; ".join([place.city, *words.about(place)])) // 36
        for place in words.summary.listed
    )
