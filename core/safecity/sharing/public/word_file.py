"""The brief as a Word file that can be edited. Its charts are tables, and only its map and logo are pictures."""

import io
import re
from base64 import b64decode
from collections.abc import Sequence
from datetime import datetime, time
from typing import Any

from docx import Document
from docx.enum.section import WD_SECTION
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
from safecity.sharing.public.page_fit import fit_pages
from safecity.sharing.public.pictures import map_picture
from safecity.sharing.public.wording import Words

_WIDTH_MM = 180
_MOST_MAP_MM = 80
_BLOCKS = 24
"""The letters in the longest bar."""
_FENCES = "\N{FIRST STRONG ISOLATE}\N{POP DIRECTIONAL ISOLATE}"
_FENCED_DIGITS = re.compile(rf"(?<={_FENCES[0]})(?=[-+()\d ./]+{_FENCES[1]})")
_FORWARDS = "\N{LEFT-TO-RIGHT MARK}"
_INDIAN_SCRIPTS = "Nirmala UI"
"""Every Windows has it, and not every Windows has Word's usual Mangal and Tunga. Other systems put in their own."""
_SMALL = "Small print"
_CELL = "Table text"
_STYLES = {"Normal": 10, "Title": 20, "Heading 1": 11.5, "Heading 2": 10, _SMALL: 8, _CELL: 8.5}
_ON_SECOND_PAGE = ("Heading 2", _CELL)
_LEADING = 1.32
"""Lines are this many times their type, exactly. Left to its font, a line of Hindi or Arabic is up to twice as tall."""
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
    charts = charts_of(words)
    fit = fit_pages(words, charts, _MOST_MAP_MM)
    file = _File(words, fit.zooms)
    if words.cover.logo:
        file.picture(b64decode(words.cover.logo), words.own("organisation"), most_mm=(50, 14))
    for style, plain, strong, under in outline(words):
        runs = (strong, True), " " * bool(strong and plain), plain, "\n" * bool(under), under
        file.paragraph(*runs, style=_STYLE_NAMES[style])
    if drawing := draw_map(words, streets, fit.map_size):
        file.paragraph(msg("Where"), style="Heading 1")
        file.picture(map_picture(words, drawing), msg("Places most reported"), most_mm=(_WIDTH_MM, _MOST_MAP_MM))
        file.paragraph(sentences(*drawing.caption), style=_SMALL)
    if words.summary.listed:
        file.paragraph(msg("Places most reported"), style="Heading 1")
        _places(file, words)
    if charts:
        file.end_section(columns=1)
        for chart in charts:
            _chart(file, chart)
        file.end_section(columns=2)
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
    table = file.table([(8, 54, 23, 25, 70)[at] for at in used])
    file.row(table, [(headers[at], True) for at in used])
    for heading, rows in parts:
        if heading:
            cells = file.row(table, [(heading, True), *[""] * (len(used) - 1)])
            cells[0].merge(cells[-1])
        for row in rows:
            file.row(table, [row[at] for at in used])
    file.paragraph(words.under_the_list(), style=_SMALL)


def _chart(file: "_File", chart: BarChart) -> None:
    file.paragraph(chart.title, style="Heading 2")
    table = file.table([39, 21, 27])
    for bar in chart.bars:
        blocks = ("▓" if bar.is_predicted else "█") * max(round(_BLOCKS * bar.length), 1)
        cells = file.row(table, [bar.label, bar.amount, blocks])
        run = cells[-1].paragraphs[0].runs[0]
        run.font.color.rgb = RGBColor.from_string(bar.colour.lstrip("#"))
        run.element.rPr.color.addnext(_element("w:w", val="45"))  # per cent of a letter's width
    file.paragraph(chart.note, style=_SMALL)


class _File:
    """A document on A4, in the brief's language and direction."""

    def __init__(self, words: Words, zooms: Sequence[float]) -> None:
        self._language = words.language
        self.document = Document()
        self._is_backwards = words.language.direction == "rtl"
        section = self.document.sections[0]
        properties = self.document.core_properties
        section.page_width, section.page_height = Mm(210), Mm(297)
        section.left_margin = section.right_margin = section.bottom_margin = Mm(15)
        section.top_margin, section.footer_distance = Mm(13), Mm(9)
        section.start_type = WD_SECTION.CONTINUOUS
        if self._is_backwards:
            section._sectPr.find(qn("w:cols")).addnext(_element("w:bidi"))
        properties.title = words.language(words.title())
        properties.author = words.own("organisation")
        properties.comments = ""
        properties.created = properties.modified = datetime.combine(words.cover.written, time())
        properties.language = words.language.code
        for name in (_SMALL, _CELL):
            self.document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = self.document.styles["Normal"]
        for name, usual_points in _STYLES.items():
            points = round(2 * usual_points * zooms[name in _ON_SECOND_PAGE]) / 2  # Word counts in half points
            style = self.document.styles[name]
            is_heading = name not in ("Normal", _SMALL, _CELL)
            style.element.get_or_add_rPr().clear()
            style.font.name = "Arial"
            style.font.size = Pt(points)
            style.font.bold = is_heading
            style.font.cs_bold = is_heading
            style.element.rPr.rFonts.set(qn("w:cs"), "Arial" if self._is_backwards else _INDIAN_SCRIPTS)
            if is_heading or name == _SMALL:
                style.font.color.rgb = RGBColor.from_string((HEADING if is_heading else MUTED).lstrip("#"))
            # Arabic and Hindi take their size and language from properties of their own.
            style.element.rPr.append(_element("w:szCs", val=str(round(2 * points))))
            style.element.rPr.append(_element("w:lang", val=words.language.code, bidi=words.language.code))
            spacing = style.paragraph_format
            spacing.space_before = Pt(7 * is_heading)
            spacing.space_after = Pt(1 if name == _CELL else 3)
            spacing.line_spacing = Pt(_LEADING * points)

    def end_section(self, columns: int) -> None:
        """Set all since the last section in so many columns, and go on below it on the same page."""
        self.document.add_section(WD_SECTION.CONTINUOUS)
        spacing = self.document.paragraphs[-1].paragraph_format  # the empty one that holds the break
        spacing.line_spacing, spacing.space_after = Pt(1), 0
        self.document.sections[-2]._sectPr.find(qn("w:cols")).attrib.update(
            {qn("w:num"): str(columns), qn("w:space"): str(Mm(6).twips)}
        )

    def paragraph(self, *runs: str | tuple[str, bool], style: str = "Normal") -> None:
        """Add a paragraph, unless it is empty. A run in a pair with True is bold."""
        if any(run[0] if isinstance(run, tuple) else run for run in runs):
            self.fill(self.document.add_paragraph(style=style), *runs)

    def fill(self, paragraph: Any, *runs: str | tuple[str, bool]) -> None:
        """Write runs into a paragraph."""
        if self._is_backwards:
            paragraph._p.get_or_add_pPr().insert_element_before(_element("w:bidi"), *_AFTER_DIRECTION)
        for words, is_bold in (run if isinstance(run, tuple) else (run, False) for run in runs):
            # Among Arabic words, the groups of a phone number would change places.
            said = _FENCED_DIGITS.sub(_FORWARDS, self._language(words))
            # Word draws the marks that fence in a name as boxes. It parts directions by runs instead.
            for piece in filter(None, re.split(f"[{_FENCES}]", said)):
                font = paragraph.add_run(piece).font
                font.bold = font.cs_bold = is_bold or None
                font.rtl = self._runs_backwards(piece) or None

    def _runs_backwards(self, piece: str) -> bool:
        """Tell whether a run is read from the right. One without letters follows the document."""
        if piece.startswith(_FORWARDS):
            return False
        return isolated(piece) != piece or (self._is_backwards and not any(map(str.isalpha, piece)))

    def picture(self, png: bytes, description: str, most_mm: tuple[int, int]) -> None:
        """Add a picture, as large as fits."""
        self.fill(paragraph := self.document.add_paragraph())
        paragraph.paragraph_format.line_spacing = 1.0  # an exact line would cut the picture off
        shape = paragraph.add_run().add_picture(io.BytesIO(png))
        scale = min(Mm(most_mm[0]) / shape.width, Mm(most_mm[1]) / shape.height)
        shape.width, shape.height = Emu(round(scale * shape.width)), Emu(round(scale * shape.height))
        shape._inline.attrib.update({"distL": "0", "distR": "0"})  # else LibreOffice shifts it into the margin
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
            cell.paragraphs[0].style = _CELL
            cell.paragraphs[0].paragraph_format.keep_with_next = True
            self.fill(cell.paragraphs[0], words)
        return cells


def _element(tag: str, **attributes: str) -> Any:
    return OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})
