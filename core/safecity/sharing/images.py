"""The brief's map and charts as pictures for a slide or a post. Like the brief, they are drawn from its summary."""

import io
import zipfile
from textwrap import wrap

from safecity.geography.streets.packs import Streets
from safecity.sharing import brief_map, charts
from safecity.sharing.cover import Cover
from safecity.sharing.language import Language
from safecity.sharing.summary import Summary
from safecity.sharing.terms import TERMS
from safecity.sharing.wording import Words
from safecity.templates import render

_LETTERS_A_LINE, _PIXELS_A_UNIT = 150, 2


def pictures(summary: Summary, cover: Cover, streets: Streets, language: Language) -> dict[str, bytes]:
    """Draw each picture as SVG and as PNG, by its file's name. Each carries what a reader must know of it."""
    from resvg_py import svg_to_bytes

    _, words = language, Words(summary, language)
    drawn = [charts.category_chart(words), charts.time_chart(words), *charts.circumstance_charts(words)]
    shared = {"_": language, "words": words, "summary": summary, "organisation": cover.organisation}
    notes = [
        words.basis(),
        _("These are reports, not all incidents: few reports do not make a place safe."),
        *(language(TERMS[origin]) for origin in summary.origins),
    ]
    images = {}
    if summary.reports and (drawing := brief_map.draw_map(words, streets)):
        lines = _lines([*notes, words.under_the_list(), *drawing.caption])
        title = _("Places most reported")
        images["map"] = render("brief_picture.html", title=title, map=drawing, chart=None, notes=lines, **shared)
    for chart in filter(lambda each: each.bars, [*drawn, *charts.column_charts(words)]):
        lines = _lines([*notes, words.predicted_note() * any(bar.is_predicted for bar in chart.bars)])
        images[chart.name] = render(
            "brief_picture.html", title=chart.title, map=None, chart=chart, notes=lines, **shared
        )
    files = {f"{name}.svg": image.encode() for name, image in images.items()}
    return files | {f"{name}.png": bytes(svg_to_bytes(image, zoom=_PIXELS_A_UNIT)) for name, image in images.items()}


def _lines(notes: list[str]) -> list[str]:
    return wrap(" ".join(filter(None, notes)), _LETTERS_A_LINE)


def zipped(files: dict[str, bytes]) -> bytes:
    """Put some files in one ZIP, in memory."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in files.items():
            archive.writestr(name, each)
    return content.getvalue()
