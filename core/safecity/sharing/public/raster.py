"""Measuring words and turning SVG into PNG, both with resvg and this computer's fonts."""

import copy
import io
from collections.abc import Iterable
from itertools import accumulate
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import numpy as np
import regex
from PIL import Image
from resvg_py import svg_to_bytes

FONTS = "Arial, 'Liberation Sans', 'Noto Sans', 'DejaVu Sans', sans-serif"
_OWN_FONTS = {
    r"[\p{Arabic}\u2066-\u2069]": "'DejaVu Sans', Arial, 'Noto Sans Arabic', 'Geeza Pro', sans-serif",
    r"\p{Devanagari}": "'Noto Sans Devanagari', 'Nirmala UI', 'Kohinoor Devanagari', 'Lohit Devanagari', sans-serif",
    r"\p{Kannada}": "'Noto Sans Kannada', 'Nirmala UI', 'Kannada Sangam MN', 'Lohit Kannada', sans-serif",
}
"""Each list has a font that comes with Windows, one of macOS and one of Linux's desktops.

resvg takes the first that it has, and for letters that this lacks, any font of any weight.
"""
SPACE = 0.28
"""The width of a space, in ems."""
_SIZE = 24
_ROW = 48
_MOST_EMS = 50
_TEXT = "{http://www.w3.org/2000/svg}text"
_RUN = regex.compile(r"\p{Common}*\p{Latin}[\p{Latin}\p{Common}\p{Inherited}]*|[^\p{Latin}]+")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")


def widths(texts: Iterable[str], *, bold: bool = False) -> dict[str, float]:
    """Measure texts in ems, by drawing them all in one picture."""
    runs = {text: _runs(text) for text in texts}
    pieces = list(dict.fromkeys(run.strip() for each in runs.values() for run in each))
    rows = (
        f'<text y="{_ROW * (at + 0.7)}" font-family="{_fonts(piece)}">{escape(piece)}</text>'
        for at, piece in enumerate(pieces)
    )
    width = _SIZE * min(max(map(len, pieces), default=0) + 2, _MOST_EMS)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{_ROW * max(len(pieces), 1)}" '
        f'font-size="{_SIZE}" font-weight="{700 if bold else 400}">{"".join(rows)}</svg>'
    )
    ink = np.asarray(Image.open(io.BytesIO(svg_to_bytes(svg))).getchannel("A")).reshape(-1, _ROW, width).any(axis=1)
    ems = dict(zip(pieces, ((ink * np.arange(1, width + 1)).max(axis=1) / _SIZE).tolist(), strict=False))
    return {text: sum(ems[run.strip()] + SPACE * run.endswith(" ") for run in each) for text, each in runs.items()}


def to_png(svg: str, zoom: int = 2) -> bytes:
    """Draw an SVG. resvg shapes one script in each text, so one that mixes Latin with another is drawn in pieces."""
    root = ElementTree.fromstring(svg)
    mixed = [
        (parent, each) for parent in root.iter() for each in parent.findall(_TEXT) if len(_runs(each.text or "")) > 1
    ]
    pieces = [run for _, each in mixed for run in _runs(each.text or "")]
    ems = {bold: widths(pieces, bold=bold) for bold in {each.get("font-weight") == "bold" for _, each in mixed}}
    for parent, text in mixed:
        runs = _runs(text.text or "")
        at = list(parent).index(text)
        starts = list(accumulate((ems[text.get("font-weight") == "bold"][run] for run in runs), initial=0.0))
        shift = starts[-1] * {"start": 0, "middle": 0.5, "end": 1}[text.get("text-anchor", "start")]
        parts = [copy.copy(text) for _ in runs]
        for part, run, start in zip(parts, runs, starts, strict=False):
            part.text = run.strip()
            part.attrib = text.attrib | {"text-anchor": "start", "dx": f"{start - shift:.3f}em"}
        parent[at : at + 1] = parts
    for text in root.iter(_TEXT):
        text.set("font-family", _fonts(text.text or ""))
    return bytes(svg_to_bytes(ElementTree.tostring(root, "unicode"), zoom=zoom))


def _fonts(text: str) -> str:
    return next((fonts for script, fonts in _OWN_FONTS.items() if regex.search(script, text)), FONTS)


def _runs(text: str) -> list[str]:
    """Cut a text where Latin meets another script. resvg parts one that runs from right to left by itself."""
    runs = [text] if _RIGHT_TO_LEFT.search(text) else _RUN.findall(text)
    return runs if all(regex.search(r"\p{L}", run) for run in runs) else [text]
