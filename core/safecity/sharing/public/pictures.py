"""The brief as pictures: one that reads on a phone, and its map and each chart for a slide."""

from typing import NamedTuple

from safecity.geography.streets.packs import Streets
from safecity.messages import Language, msg, without_controls
from safecity.phrases import sentences
from safecity.sharing.public import raster
from safecity.sharing.public.charts import Bar, BarChart, charts_of, place_chart
from safecity.sharing.public.map import Drawing, draw_map
from safecity.sharing.public.outline import HEADING, INK, MUTED, Paragraph, outline
from safecity.sharing.public.phrasing import only_if
from safecity.sharing.public.wording import Words
from safecity.templates import render

_PHONE, _SLIDE = 540, (960, 540)
_MARGIN = 28
_LEADING = 1.38
_LOGO_HEIGHT = 52
_PHONE_BARS = 6
_SPACES = {"ltr": raster.SPACE, "rtl": 0.42}
"""In ems. The fonts for Arabic have wider spaces, and their words end short of their boxes."""


class _Text(NamedTuple):
    words: str
    size: float
    colour: str = INK
    is_bold: bool = False
    gap: float = 6
    """The space above it."""
    beside: str = ""
    """Stands at the other end of its first line."""


_Block = _Text | Bar | Drawing
_ON_A_PHONE = {
    "title": _Text("", 30, HEADING, True, 10),
    "heading": _Text("", 22, HEADING, True, 28),
    "body": _Text("", 17, gap=10),
    "small": _Text("", 15, MUTED, gap=10),
    "finding": _Text("", 20, gap=14),
    "request": _Text("", 19, gap=14),
}


def tall_picture(words: Words, streets: Streets) -> bytes:
    """Draw the findings, requests, map and first chart as one PNG, 1,080 pixels wide."""
    words.summary.require_checked()
    blocks = [block for each in outline(words) for block in _set(each)]
    if words.summary.listed:
        places = place_chart(words)
        drawing = draw_map(words, streets, (round((_PHONE - 2 * _MARGIN) / 1.25), 340))
        blocks += _set(Paragraph("heading", places.title))
        blocks += [drawing, _Text(sentences(*drawing.caption), 14, MUTED)] if drawing else []
        blocks += _bars(places, 17)
    for chart in charts_of(words)[:1]:
        blocks += [*_set(Paragraph("heading", chart.title)), *_bars(chart._replace(bars=chart.bars[:_PHONE_BARS]), 17)]
    for note in (words.predicted_note(), words.searched(), sentences(words.source(), words.credit())):
        blocks += _set(Paragraph("small", note))
    return raster.to_png(_laid_out(words, blocks, (_PHONE, 0), words.cover.logo))


def slides(words: Words, streets: Streets) -> dict[str, bytes]:
    """Draw the map and each chart as SVG and as PNG, by file name. Each carries what a reader must know of it."""
    words.summary.require_checked()
    bodies = dict[str, tuple[str, list[_Block]]]()
    if drawing := draw_map(words, streets, (_SLIDE[0] - 2 * _MARGIN, 400)):
        bodies["map"] = msg("Places most reported"), [drawing, _Text(sentences(*drawing.caption), 12, MUTED)]
    charts = [place_chart(words)] if words.summary.listed else []
    for chart in [*charts, *charts_of(words)]:
        predicted = only_if(any(bar.is_predicted for bar in chart.bars), words.predicted_note())
        bodies[chart.name] = chart.title, [*_bars(chart, 18), _Text(predicted, 12, MUTED)]
    notes = sentences(words.basis(), words.not_all_incidents(), words.why_about(), *words.terms())
    files: dict[str, bytes] = {}
    for name, (title, body) in bodies.items():
        top = [_Text(words.own("organisation"), 13), _Text(title, 26, HEADING, True)]
        svg = _laid_out(words, [*top, *body, _Text(notes, 12, MUTED)], _SLIDE)
        files |= {f"{name}.svg": svg.encode(), f"{name}.png": raster.to_png(svg)}
    return files


def map_picture(words: Words, drawing: Drawing) -> bytes:
    """Draw a map alone as a PNG."""
    placed = {"texts": [], "bars": [], "maps": [(0, 0, *drawing.size, drawing)], "logo": ""}
    return raster.to_png(
        render("brief_picture.html", words.language, fonts=raster.FONTS, size=drawing.size, **placed), 3
    )


def _set(paragraph: Paragraph) -> list[_Block]:
    style = _ON_A_PHONE[paragraph.style]
    plain = style._replace(words=paragraph.words, gap=0 if paragraph.strong else style.gap)
    return [style._replace(words=paragraph.strong, is_bold=True), plain, _Text(paragraph.under, 17, MUTED, gap=2)]


def _bars(chart: BarChart, size: float) -> list[_Block]:
    pairs = ((_Text(bar.label, size, gap=9, beside=bar.amount), bar) for bar in chart.bars)
    return [*(block for pair in pairs for block in pair), _Text(chart.note, size - 3, MUTED, gap=8)]


def _laid_out(words: Words, blocks: list[_Block], size: tuple[int, int], logo: str = "") -> str:
    """Set blocks one under another, in an SVG of this width and at least this height."""
    language = words.language
    width = size[0] - 2 * _MARGIN
    blocks = [
        each._replace(words=language(each.words), beside=language(each.beside)) if isinstance(each, _Text) else each
        for each in blocks
    ]
    start, end = (size[0] - _MARGIN, _MARGIN) if language.direction == "rtl" else (_MARGIN, size[0] - _MARGIN)
    anchors = ("end", "start") if language.direction == "rtl" else ("start", "end")
    lettered = [each for each in blocks if isinstance(each, _Text)]
    ems = {}
    for bold in (False, True):
        pieces = [piece for each in lettered if each.is_bold == bold for piece in each.words.split()]
        pieces += [each.beside for each in lettered] * bold
        # A word takes the font of its line, which a line's direction can decide.
        measured = raster.widths((_line(piece, language) for piece in pieces), bold=bold)
        ems[bold] = {piece: measured[_line(piece, language)] for piece in pieces}
    texts = []
    bars = []
    maps = []
    y = float(_MARGIN + _LOGO_HEIGHT * bool(logo))
    for block in blocks:
        if isinstance(block, Drawing):
            height = round(width * block.size[1] / block.size[0])
            maps.append((_MARGIN, y + 10, width, height, block))
            y += height + 10
        elif isinstance(block, Bar):
            length = width * block.length
            bars.append((start - length * (language.direction == "rtl"), y + 2, length, block))
            y += 14
        elif block.words:
            y += block.gap
            if block.beside:
                texts.append(
                    (end, y + block.size, anchors[1], _line(block.beside, language), block._replace(is_bold=True))
                )
            room = width / block.size - (ems[True][block.beside] + 1) * bool(block.beside)
            for line in _wrapped(block.words, room, ems[block.is_bold], _SPACES[language.direction]):
                texts.append((start, y + block.size, anchors[0], _line(line, language), block))
                y += _LEADING * block.size
    size = size[0], max(round(y) + _MARGIN, size[1])
    return render(
        "brief_picture.html", language, fonts=raster.FONTS, size=size, texts=texts, bars=bars, maps=maps, logo=logo
    )


def _line(words: str, language: Language) -> str:
    """Fix the direction of one line of text. Marks that fence a name are dropped if the line break parted them."""
    if language.direction == "ltr":
        return words
    is_whole = words.count("\N{FIRST STRONG ISOLATE}") == words.count("\N{POP DIRECTIONAL ISOLATE}")
    return f"\N{RIGHT-TO-LEFT ISOLATE}{words if is_whole else without_controls(words)}\N{POP DIRECTIONAL ISOLATE}"


def _wrapped(words: str, room: float, ems: dict[str, float], space: float) -> list[str]:
    """Break words into lines of so many ems. A word that is longer than a line is cut."""
    lines, used = list[str](), room
    for word in words.split():
        letters = len(word) if ems[word] <= room else max(int(len(word) * room / ems[word]), 1)
        for piece in (word[at : at + letters] for at in range(0, len(word), letters)):
            needed = space + ems[word] * len(piece) / len(word)
            if used + needed > room:
                lines = [*lines, piece]
                used = needed - space
            else:
                lines[-1], used = f"{lines[-1]} {piece}", used + needed
    return lines
