"""The brief as a Word file that can be edited. Its charts are tables, and only its map and logo are pictures."""

import io
from base64 import b64decode
from collections.abc import Sequence
from datetime import datetime, time
from typing import Any

from docx import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_TABLE_DIRECTION
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Emu, Mm, Pt, RGBColor

from safecity.geography.streets.packs import Streets
from safecity.messages import msg
from safecity.phrases import isolated, sentences
from safecity.sharing.public.charts import BarChart, charts_of
from safecity.sharing.public.map import draw_map
from safecity.sharing.public.outline import HEADING, MUTED, outline
from safecity.sharing.public.pictures import map_picture
from safecity.sharing.public.wording import Words

_WIDTH_MM, _MAP_SIZE = 167, (630, 300)
_BLOCKS = 24
"""The letters in the longest bar."""
_FENCE = "\N{FIRST STRONG ISOLATE}"
_INDIAN_SCRIPTS = "Nirmala UI"
"""Every Windows has it, and not every Windows has Word's usual Mangal and Tunga. Other systems put in their own."""
_SMALL = "Small print"
_STYLES = {"Normal": 10, "Title": 20, "Heading 1": 12.5, "Heading 2": 10.5, _SMALL: 8.5}
_STYLE_NAMES = {
    "title": "Title",
    "heading": "Heading 1",
    "body": "Normal",
    "small": _SMALL,
    "finding": "List Bullet",
    "request": "List Number",
}
_AFTER_DIRECTION = (
    *("w:adjustRightInd", "w:snapToGrid", "w:spacing", "w:ind", "w:contextualSpacing", "w:jc", "w:outlineLvl", "w:rPr"),
)
"""Word refuses a paragraph whose properties are not in the schema's order."""


def write_word_file(words: Words, streets: Streets) -> bytes:
    """Write a .docx file with all that the two pages say."""
    words.summary.require_checked()
    file = _File(words)
    if words.cover.logo:
        file.picture(b64decode(words.cover.logo), words.own("organisation"), most_mm=(50, 14))
    for style, plain, strong, under in outline(words):
        runs = (strong, True), " " * bool(strong and plain), plain, "\n" * bool(under), under
        file.paragraph(*runs, style=_STYLE_NAMES[style])
    if drawing := draw_map(words, streets, _MAP_SIZE):
        file.paragraph(msg("Where"), style="Heading 1")
        file.picture(map_picture(words, drawing), msg("Places most reported"), most_mm=(_WIDTH_MM, 100))
        file.paragraph(sentences(*drawing.caption), style=_SMALL)
    if words.summary.listed:
        file.paragraph(msg("Places most reported"), style="Heading 1")
        _places(file, words)
    for chart in charts_of(words):
        _chart(file, chart)
    file.paragraph(msg("Method and limits"), style="Heading 1")
    for each in words.method():
        file.paragraph(each, style=_SMALL)
    footer = file.document.sections[0].footer.paragraphs[0]
    footer.style = file.document.styles[_SMALL]
    file.fill(footer, words.predicted_note(), "\n" * bool(words.predicted_note()), words.credit())
    file.document.save(content := io.BytesIO())
    return content.getvalue()


def _places(file: "_File", words: Words) -> None:
    headers, parts = words.place_table
    used = [at for at, header in enumerate(headers) if header or not at]
    table = file.table([(8, 56, 22, 26, 62)[at] for at in used])
    file.row(table, [(headers[at], True) for at in used])
    for heading, rows in parts:
        if heading:
            cells = table.add_row().cells
            file.fill(cells[0].merge(cells[-1]).paragraphs[0], (heading, True))
        for row in rows:
            file.row(table, [row[at] for at in used])
    file.paragraph(words.under_the_list(), style=_SMALL)


def _chart(file: "_File", chart: BarChart) -> None:
    file.paragraph(chart.title, style="Heading 2")
    table = file.table([68, 28, 78])
    for bar in chart.bars:
        blocks = ("▓" if bar.is_predicted else "█") * max(round(_BLOCKS * bar.length), 1)
        cells = file.row(table, [bar.label, bar.amount, blocks])
        cells[-1].paragraphs[0].runs[0].font.color.rgb = RGBColor.from_string(bar.colour.lstrip("#"))
    file.paragraph(chart.note, style=_SMALL)


class _File:
    """A document on A4, in the brief's language and direction."""

    def __init__(self, words: Words) -> None:
        self._language = words.language
        self.document, self._is_backwards = Document(), words.language.direction == "rtl"
        section, properties = self.document.sections[0], self.document.core_properties
        section.page_width, section.page_height = Mm(210), Mm(297)
        section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(18)
        properties.title = words.language(words.title())
        properties.author, properties.comments = words.own("organisation"), ""
        properties.created = properties.modified = datetime.combine(words.cover.written, time())
        properties.language = words.language.code
        self.document.styles.add_style(_SMALL, WD_STYLE_TYPE.PARAGRAPH).base_style = self.document.styles["Normal"]
        for name, points in _STYLES.items():
            style, is_heading = self.document.styles[name], name not in ("Normal", _SMALL)
            style.element.get_or_add_rPr().clear()
            style.font.name, style.font.size, style.font.bold = "Arial", Pt(points), is_heading
            style.font.cs_bold = is_heading
            style.element.rPr.rFonts.set(qn("w:cs"), "Arial" if self._is_backwards else _INDIAN_SCRIPTS)
            if name != "Normal":
                style.font.color.rgb = RGBColor.from_string((HEADING if is_heading else MUTED).lstrip("#"))
            # Arabic and Hindi take their size and language from properties of their own.
            style.element.rPr.append(_element("w:szCs", val=str(round(2 * points))))
            style.element.rPr.append(_element("w:lang", val=words.language.code, bidi=words.language.code))
            spacing = style.paragraph_format
            spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(8 * is_heading), Pt(3), 1.0

    def paragraph(self, *runs: str | tuple[str, bool], style: str = "Normal") -> None:
        """Add a paragraph, unless it is empty. A run in a pair with True is bold."""
        if any(run[0] if isinstance(run, tuple) else run for run in runs):
            self.fill(self.document.add_paragraph(style=style), *runs)

    def fill(self, paragraph: Any, *runs: str | tuple[str, bool]) -> None:
        """Write runs into a paragraph."""
        if self._is_backwards:
            paragraph._p.get_or_add_pPr().insert_element_before(_element("w:bidi"), *_AFTER_DIRECTION)
        for words, is_bold in (run if isinstance(run, tuple) else (run, False) for run in runs):
            # Word draws the marks that fence in a name as boxes. It parts directions by runs instead.
            for piece in filter(
                None, self._language(words).replace("\N{POP DIRECTIONAL ISOLATE}", _FENCE).split(_FENCE)
            ):
                font = paragraph.add_run(piece).font
                font.bold = font.cs_bold = is_bold or None
                font.rtl = isolated(piece) != piece or (self._is_backwards and not any(map(str.isalpha, piece))) or None

    def picture(self, png: bytes, description: str, most_mm: tuple[int, int]) -> None:
        """Add a picture, as large as fits."""
        self.fill(paragraph := self.document.add_paragraph())
        shape = paragraph.add_run().add_picture(io.BytesIO(png))
        scale = min(Mm(most_mm[0]) / shape.width, Mm(most_mm[1]) / shape.height)
        shape.width, shape.height = Emu(round(scale * shape.width)), Emu(round(scale * shape.height))
        shape._inline.docPr.set("descr", self._language(description))

    def table(self, widths_mm: Sequence[int]) -> Any:
        """Add a table with no rows yet."""
        table = self.document.add_table(0, len(widths_mm))
        table.autofit = False
        if self._is_backwards:
            table.table_direction = WD_TABLE_DIRECTION.RTL
        for column, width in zip(table.columns, widths_mm, strict=True):
            column.width = Mm(width)
        return table

    def row(self, table: Any, texts: Sequence[str | tuple[str, bool]]) -> Any:
        """Add a row that stays with the next, and give its cells."""
        cells = table.add_row().cells
        for cell, words in zip(cells, texts, strict=True):
            cell.paragraphs[0].paragraph_format.keep_with_next = True
            self.fill(cell.paragraphs[0], words)
        return cells


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})
