"""The brief as one HTML file that prints on two A4 pages, with no script and nothing fetched."""

from safecity.geography.streets.packs import Streets
from safecity.sharing.public.charts import charts_of
from safecity.sharing.public.map import draw_map
from safecity.sharing.public.page_fit import fit_pages
from safecity.sharing.public.wording import Words
from safecity.templates import render


def write_page(words: Words, streets: Streets, *, is_draft: bool = False) -> str:
    """Write the two pages. Findings, requests and the map are on the first; with no map, the places take its room."""
    if not is_draft:
        words.summary.require_checked()
    charts = charts_of(words)
    fit = fit_pages(words, charts)
    return render(
        "brief.html",
        words.language,
        words=words,
        cover=words.cover,
        map=draw_map(words, streets, fit.map_size),
        charts=charts,
        places_first=fit.places_first,
        is_one_page=fit.is_one_page,
        zooms=fit.zooms,
        is_draft=is_draft,
    )
