"""How large the brief's map and type can be, so that it stays on two A4 pages."""

from functools import partial
from math import ceil
from typing import NamedTuple

from safecity.messages import Language
from safecity.phrases import sentences
from safecity.sharing.public.charts import BarChart
from safecity.sharing.public.outline import Paragraph, outline
from safecity.sharing.public.wording import Words

_PAGE_MM = 272
_LINE_MM = 4.9
_HEADING_MM = 11
_LETTERS_A_LINE = 100
_LEAST_MAP_MM = 70
_MOST_MAP_MM = 130
_MAP_WIDTH_MM = 180
_UNITS_A_MM = 3.6
_FRAME_MM = 21
_LOGO_MM = 10
_TYPE = {
    "title": (48, 2 * _LINE_MM, 0),
    "heading": (_LETTERS_A_LINE, 0, _HEADING_MM),
    "body": (_LETTERS_A_LINE, _LINE_MM, 0),
    "small": (130, _LINE_MM, 0),
    "finding": (84, _LINE_MM, 1.6),
    "request": (_LETTERS_A_LINE, _LINE_MM, 1.6),
}
"""For each style, the letters in a line, a line's height, and the space round a paragraph."""
_SMALLEST_TYPE = 0.6


class PageFit(NamedTuple):
    """The sizes at which a brief fits its pages."""

    map_size: tuple[int, int]
    zooms: list[float]
    """Each page's type, as a share of its usual size."""
    places_first: bool
    """Whether the list of places stands on the first page, in the room of a map."""
    is_one_page: bool


def fit_pages(words: Words, charts: list[BarChart], most_map_mm: int = _MOST_MAP_MM) -> PageFit:
    """Estimate from the length of its words how a brief fits."""
    words_mm = _first_page_mm(words)
    places_mm = _places_mm(words)
    has_map = any(place.has_shape for place in words.summary.listed)
    first_mm = words_mm + (_LEAST_MAP_MM + 2 * _HEADING_MM) * has_map
    places_first = not has_map and words_mm + places_mm <= _PAGE_MM
    second_mm = places_mm * (not places_first) + _second_page_mm(words, charts)
    map_mm = min(max(_PAGE_MM - words_mm - 2 * _HEADING_MM, _LEAST_MAP_MM), most_map_mm)
    return PageFit(
        map_size=(round(_MAP_WIDTH_MM * _UNITS_A_MM), round(map_mm * _UNITS_A_MM)),
        # A page that holds much takes smaller type, so that the brief stays on two. Its lines then hold more, too.
        zooms=[round(max(min((_PAGE_MM / each) ** 0.85, 1), _SMALLEST_TYPE), 2) for each in (first_mm, second_mm)],
        places_first=places_first,
        is_one_page=first_mm + places_mm * places_first + second_mm <= 0.9 * _PAGE_MM and not has_map,
    )


def _lines(language: Language, *texts: str, letters: int = _LETTERS_A_LINE) -> int:
    return sum(ceil(len(language(text)) / letters) for text in texts)


def _first_page_mm(words: Words) -> float:
    """Estimate the height of all that stands above the map, and of the footer."""
    height: float = _FRAME_MM + _LOGO_MM * bool(words.cover.logo)
    for style, plain, strong, under in (*outline(words), Paragraph("small", words.predicted_note())):
        letters, line_mm, gap_mm = _TYPE[style]
        lines = _lines(words.language, sentences(strong, plain), letters=letters) + _lines(words.language, under)
        height += line_mm * lines + gap_mm
    return height


def _places_mm(words: Words) -> float:
    parts = words.place_table[1]
    lines_of = partial(_lines, words.language)
    lines = [max(lines_of(row.name, letters=32), lines_of(row.facts, letters=48)) for _, rows in parts for row in rows]
    return (4.2 * sum(lines) + 2 * len(lines) + 7 * len(parts) + _HEADING_MM + 6) * bool(parts)


def _second_page_mm(words: Words, charts: list[BarChart]) -> float:
    """Estimate the height of the method and the charts, which stand in two columns and are never split."""
    lines_of = partial(_lines, words.language)
    heights = [
        4.8 * lines_of(*(bar.label for bar in chart.bars), letters=30) + 4 * lines_of(chart.note, letters=62) + 14
        + 5 * (len(words.language(chart.title)) // 42)
        for chart in charts
    ]  # fmt: skip
    columns = min(max(sum(heights[:at]), sum(heights[at:])) for at in range(len(heights) + 1))
    return columns + _LINE_MM * lines_of(*words.method(), words.predicted_note()) + 2 * _HEADING_MM
